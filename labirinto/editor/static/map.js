// Drawing the map, as the diagram does: floor between dark walls, in grey rock.

import { part, svg } from "./dom.js";
import { resizeMap } from "./zoom.js";

export const WALL = 0.15; // in cells
const ANGLES = { L: 0, S: 90, O: 180, N: 270 };
const NEAREST = { block: "nearest", inline: "nearest", container: "nearest" };

const map = part("map");
let badges = new Map();

const shape = (id, commands) => part(id).setAttribute("d", commands.join(""));
export const line = (cells) => `M${cells[0]}L${cells.join(" ")}`;
export const box = ([x, y], width, height = width) =>
  `M${x - width / 2},${y - height / 2}h${width}v${height}h${-width}z`;
export const ring = ([x, y]) => `M${x - 0.44},${y}a.44,.44 0 1 0 .88,0a.44,.44 0 1 0-.88,0`;
const between = ([x, y], [toX, toY]) => [(x + toX) / 2, (y + toY) / 2];
const outline = ({ columns, rows }) => box([(columns - 1) / 2, (rows - 1) / 2], columns, rows);

/** Draw the bare rock. This is slow, so it is done only when the grid changes size. */
export function drawGrid(board) {
  const { columns, rows } = board;
  const corner = -0.5 - WALL / 2;
  map.setAttribute("viewBox", [corner, corner, columns + WALL, rows + WALL].join(" "));
  shape("rock", [outline(board)]);
  shape("lines", [
    ...Array.from({ length: columns - 1 }, (_, x) => `M${x + 0.5},-.5v${rows}`),
    ...Array.from({ length: rows - 1 }, (_, y) => `M-.5,${y + 0.5}h${columns}`),
  ]);
  resizeMap();
}

export function drawBoard(board) {
  shape("walls", [outline(board), ...board.floor.map((cell) => box(cell, 1))]);
  shape("floor", [
    ...board.floor.map((cell) => box(cell, 1 - WALL)),
    ...board.openings.map((cells) => box(between(...cells), 1 - WALL)),
  ]);
  drawBadges(board.crossroads);
  part("faulty").replaceChildren(...board.faulty.map(arrow));
  part("first-step").hidden = board.openings.length > 0;
}

/** An arrow through the wall on one side of a cell, for a passage that is stated and not dug. */
function arrow({ cell, way }) {
  const transform = `translate(${cell}) rotate(${ANGLES[way]})`;
  return svg("use", { href: "#arrow-shape", transform });
}

/** Only the badges that changed are replaced, because making hundreds of them is slow. */
function drawBadges(allCrossroads) {
  const layer = part("crossroads");
  const before = badges;
  badges = new Map();
  for (const crossroads of allCrossroads) {
    const key = JSON.stringify(crossroads);
    badges.set(key, before.get(key) ?? badge(crossroads));
  }
  for (const [key, old] of before) if (!badges.has(key)) old.remove();
  let next = layer.firstChild;
  for (const wanted of badges.values()) {
    if (wanted === next) next = next.nextSibling;
    else layer.insertBefore(wanted, next);
  }
}

function badge(crossroads) {
  const { number, cell, clue, death } = crossroads;
  const roles = ["exit", "start", "hazard"].filter((role) => crossroads[role]);
  const size = Math.min(0.36, 1 / String(number).length);
  const group = svg(
    "g",
    { transform: `translate(${cell})`, "data-number": number, class: roles.length ? "badge" : "" },
    ...roles.map((role) => svg("use", { href: `#${role}-shape`, class: role })),
    // Browsers round tiny font sizes, so the text is set large and scaled down.
    svg("text", { transform: `scale(${size / 100})` }, number),
  );
  const bubble = { href: "#clue-shape", class: "clue", transform: "translate(.3 -.3) scale(.32)" };
  if (clue) group.append(svg("use", bubble));
  if (clue || death) group.append(svg("title", {}, `${clue}\n${death}`.trim()));
  return group;
}

/** Ring the checklist's items and draw the shortest way, where the board has their crossroads. */
export function drawChecklist(board, checklist) {
  const cellOf = new Map(board.crossroads.map(({ number, cell }) => [number, cell]));
  const cells = (numbers) => numbers.map((number) => cellOf.get(number)).filter(Boolean);
  const route = cells(checklist.route);
  shape("route", route.length ? [line(route)] : []);
  shape("stops", route.map((cell) => line([cell])));
  const marks = checklist.items.map(({ state, crossroads }) =>
    svg("path", { class: state, d: cells(crossroads).map(ring).join("") }),
  );
  part("marks").replaceChildren(...marks);
}

/** Turn on or off the highlight of a checklist item's rings. */
export function highlight(index, isOn) {
  const mark = part("marks").children[index];
  mark.classList.toggle("highlighted", isOn);
  if (isOn && mark.getAttribute("d")) mark.scrollIntoView(NEAREST);
}

export const drawCursor = (cell) => shape("cursor", cell ? [box(cell, 0.96 - WALL)] : []);

export const revealCursor = () => part("cursor").scrollIntoView(NEAREST);

/** Show what a click would act on: one cell, the wall between two, or nothing. */
export function drawAim(cell, other) {
  const isUpright = other && cell[1] === other[1];
  const wall = other && box(between(cell, other), ...(isUpright ? [0.24, 1] : [1, 0.24]));
  shape("aim", cell ? [wall || box(cell, 1 - WALL)] : []);
  part("aim").classList.toggle("wall", Boolean(wall));
}

/** A stroke that shows at once, and stays until the board that has it is drawn. */
export function sketch(tool) {
  const path = part("sketches").appendChild(svg("path", { class: tool }));
  return {
    draw: (cells) => path.setAttribute("d", line(cells)),
    remove: () => path.remove(),
  };
}
