// A judgement in the panel: going from a slip to its line of source, and to its game.
//
// A page that frames the panel is posted { map, slips, selected, game } whenever one changes:
// the referee's data for the map, each slip's label, crossroads and keys, the index of the one that
// is selected, and the keys of the game that is being watched, with how many have been typed.

import "./player.js";
import { showLine } from "./source.js";

const part = (id) => document.getElementById(id);
const pane = document.querySelector("aside");
const slips = () => [...part("result").querySelectorAll(".slip")];
const keysOf = (slip) => JSON.parse(slip.querySelector("[data-keys]")?.dataset.keys ?? "[]");

let game;

/** Put the server's answer on the page, with its first slip selected. */
export function showResult(answer) {
  part("detail").replaceChildren(...(answer.getElementById("detail")?.children ?? []));
  part("result").replaceWith(answer.getElementById("result"));
  select(slips()[0]);
}

export function selectSlip(index) {
  select(slips()[index]);
  slips()[index]?.scrollIntoView({ block: "start" });
}

function select(slip) {
  for (const other of slips()) other.classList.toggle("selected", other === slip);
  closePane();
}

function closePane() {
  pane.hidden = true;
  game = undefined;
  tellFrame();
}

/** Show the game or one source file in the pane, and keep in view the slip that it is about. */
function openPane(title, isShown, slip) {
  part("detail-title").textContent = title;
  for (const element of part("detail").children) element.hidden = !isShown(element);
  pane.hidden = false;
  slip?.scrollIntoView({ block: "start" });
}

export function tellFrame() {
  if (parent === window) return;
  const isCurrent = part("outdated").hidden;
  const current = isCurrent ? slips() : [];
  const described = current.map((slip) => ({
    label: slip.querySelector(".number").textContent,
    crossroads: slip.dataset.crossroads.split(" ").filter(Boolean).map(Number),
    keys: keysOf(slip),
  }));
  const map = isCurrent ? JSON.parse(part("result").dataset.map ?? "null") : null;
  const selected = current.findIndex((slip) => slip.matches(".selected"));
  parent.postMessage({ map, slips: described, selected, game }, location.origin);
}

part("list").onclick = ({ target }) => {
  const slip = target.closest(".slip");
  const player = document.querySelector("program-player");
  const { file, line, keys } = target.closest("button")?.dataset ?? {};
  if (slip && (file || !slip.matches(".selected"))) select(slip);
  if (file) {
    openPane(file, (element) => element.dataset.file === file, slip);
    showLine(pane, file, Number(line));
  } else if (keys || target.id === "play") {
    openPane(target.textContent.replace("▶", ""), (element) => element === player, slip);
    player.start(keys && JSON.parse(keys));
  }
};
pane.addEventListener("step", ({ detail }) => {
  game = pane.hidden || part("detail").firstElementChild.hidden ? undefined : detail;
  tellFrame();
});
part("close").onclick = closePane;
