// The map's size on screen. It fits its frame until the user zooms in, and then it scrolls.

import { part } from "./dom.js";

const LARGEST_CELL = 84; // in pixels
const STEP = 1.4;

const map = part("map");
const frame = part("frame");
let zoom = 1; // times the size that fits

export function resizeMap() {
  const { width, height } = map.viewBox.baseVal;
  if (!width) return;
  const room = Math.min((frame.offsetWidth - 1) / width, (frame.offsetHeight - 1) / height);
  const fitting = Math.max(1, Math.min(LARGEST_CELL, Math.floor(room)));
  zoom = Math.max(1, Math.min(zoom, LARGEST_CELL / fitting));
  const cell = Math.round(fitting * zoom);
  map.style.width = `${width * cell}px`;
  map.style.height = `${height * cell}px`;
  part("zoom-in").disabled = cell >= LARGEST_CELL;
  part("zoom-out").disabled = part("zoom-fit").disabled = zoom === 1;
}

/** Zoom, keeping still the point of the map that is under the pointer or else in the middle. */
function zoomBy(factor, pointer) {
  const view = frame.getBoundingClientRect();
  const x = pointer?.clientX ?? view.left + view.width / 2;
  const y = pointer?.clientY ?? view.top + view.height / 2;
  const before = map.getBoundingClientRect();
  zoom *= factor;
  resizeMap();
  const after = map.getBoundingClientRect();
  const scale = after.width / before.width;
  frame.scrollBy(after.left + (x - before.left) * scale - x, after.top + (y - before.top) * scale - y);
}

new ResizeObserver(resizeMap).observe(frame);
part("zoom-in").onclick = () => zoomBy(STEP);
part("zoom-out").onclick = () => zoomBy(1 / STEP);
part("zoom-fit").onclick = () => zoomBy(0);
frame.addEventListener(
  "wheel",
  (event) => {
    if (!event.ctrlKey) return; // a pinch on a touchpad comes as Ctrl + wheel too
    event.preventDefault();
    zoomBy(STEP ** (-event.deltaY / 100), event);
  },
  { passive: false },
);
