// "Test my program": the panel in its frame, and its slips and games drawn on the map.
// The messages are described in the panel's own scripts.

import { part, showLabel, svg } from "./dom.js";
import { box, line, ring, WALL } from "./map.js";

const frame = part("panel");

export const isTesting = () => document.body.classList.contains("testing");

const tellPanel = (message) => frame.contentWindow.postMessage(message, location.origin);

/** The board has changed, so the panel's judgement is of another maze. */
export const outdateTest = () => tellPanel({ outdated: true });

export const retestIfChanged = () => isTesting() && tellPanel({ look: true });

export function watchTesting(editor) {
  function setMode(testing) {
    document.body.classList.toggle("testing", testing);
    part("test-mode").ariaPressed = testing;
    part("draw-mode").ariaPressed = !testing;
    editor.select(undefined);
    if (testing && !frame.src) frame.src = "test/";
    retestIfChanged();
  }

  draw(editor.board, {});
  part("draw-mode").onclick = () => setMode(false);
  part("test-mode").onclick = () => setMode(true);
  window.onmessage = ({ source, data }) => source === frame.contentWindow && draw(editor.board, data);
}

function draw(board, { map, slips = [], selected, game }) {
  const cellOf = new Map(board.crossroads.map(({ number, cell }) => [number, cell]));
  const cells = (numbers) => numbers.map((number) => cellOf.get(number)).filter(Boolean);
  drawProgress(Object.entries(map?.progress ?? {}), cellOf);
  // If the program was not compared with this map, the numbers in its slips are not the map's.
  const marked = map ? slips.map((slip) => ({ ...slip, cells: cells(slip.crossroads) })) : [];
  part("slips").replaceChildren(...marked.map((slip, index) => mark(slip, index, selected, marked)));
  const keys = JSON.stringify((game ?? slips[selected])?.keys);
  const trail = (marked.length && map.trails.find((it) => JSON.stringify(it.keys) === keys)?.trail) || [];
  drawTrail(board, cells(trail.slice(0, game ? game.typed + 1 : undefined)), Boolean(game));
  const hint = marked.some((slip) => slip.cells.length) ? "marked" : "compared";
  showLabel("test-hint", map ? hint : "waiting");
}

/** Tint each crossroads by how far its code is, and give it that state's sign. */
function drawProgress(states, cellOf) {
  const places = states.flatMap(([state, numbers]) =>
    numbers.filter((it) => cellOf.has(it)).map((it) => ({ state, number: it, cell: cellOf.get(it) })),
  );
  const tint = ({ state, cell }) => svg("path", { class: state, d: box(cell, 1 - WALL) });
  part("tints").replaceChildren(...places.map(tint));
  part("states").replaceChildren(...places.map(sign));
  for (const entry of part("legend").children) {
    entry.hidden = !places.some(({ state }) => state === entry.dataset.state);
  }
}

function sign({ state, number, cell: [x, y] }) {
  const transform = `translate(${x + 0.28} ${y + 0.28}) scale(.3)`;
  return svg("use", { href: `#${state}-shape`, class: state, transform, "data-for": number });
}

/** Rings round a slip's crossroads, and its number beside the first. */
function mark({ label, cells }, index, selected, all) {
  const group = svg("g", { class: index === selected ? "selected" : "", "data-slip": label });
  if (!cells.length) return group;
  const [x, y] = cells[0];
  const before = all.slice(0, index).filter((slip) => String(slip.cells[0]) === String(cells[0]));
  const transform = `translate(${x - 0.34 + 0.36 * before.length} ${y - 0.36})`;
  group.append(
    svg("path", { d: (index === selected ? cells : [cells[0]]).map(ring).join("") }),
    svg("g", { transform }, svg("circle", { r: 0.2 }), svg("text", { transform: "scale(.0027)" }, label)),
  );
  group.onclick = () => tellPanel({ select: index });
  return group;
}

/** The way that the program takes: whole along corridors, and dashed where it crosses walls. */
function drawTrail(board, cells, isPlaying) {
  const steps = cells.slice(1).map((cell, index) => [cells[index], cell]);
  const path = (wanted) => steps.filter((step) => isCorridor(board, step) === wanted).map(line);
  part("trail").setAttribute("d", path(true).join(""));
  part("jumps").setAttribute("d", path(false).join(""));
  part("walker").setAttribute("d", isPlaying && cells.length ? line([cells.at(-1)]) : "");
}

function isCorridor(board, [[x, y], [toX, toY]]) {
  const isBetween = (value, a, b) => Math.min(a, b) <= value && value <= Math.max(a, b);
  const isOnStep = ([atX, atY]) => isBetween(atX, x, toX) && isBetween(atY, y, toY);
  const openings = board.openings.filter((opening) => opening.every(isOnStep));
  return (x === toX || y === toY) && openings.length === Math.abs(toX - x + toY - y);
}
