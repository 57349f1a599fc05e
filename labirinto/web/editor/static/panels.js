// The panels beside the map: the texts, and the review.

import { crossroadsAt } from "./cells.js";
import { fill, html, part, words } from "./dom.js";
import { stress } from "./map.js";

export const HEADING = ["name", "author", "intro"];

/** Show the texts. One that is being typed is ahead of the board's, so its field is `spared`. */
export function showTexts(board, cell, spared) {
  const crossroads = cell && crossroadsAt(board, cell);
  const title = crossroads ? fill(words.crossroads, crossroads) : words.noCrossroads;
  part("selected").textContent = cell ? title : words.tools.clue[0];
  part("selection-hint").textContent = cell ? (crossroads ? "" : words.wouldNumber) : words.select;
  part("death").parentElement.hidden = !crossroads?.hazard;
  part("clue").parentElement.hidden = !cell || Boolean(crossroads?.hazard && !crossroads.clue);
  const texts = { ...board, ...crossroads };
  for (const id of [...HEADING, "clue", "death"]) {
    const text = texts[id] ?? "";
    if (!spared(id) && part(id).value.trim() !== text) part(id).value = text;
  }
}

/** Tell a screen reader where the cursor is. */
export function speak(board, cell) {
  const crossroads = crossroadsAt(board, cell) ?? {};
  part("spoken").textContent = [
    fill(words.cell, { column: cell[0] + 1, row: cell[1] + 1 }),
    "number" in crossroads ? fill(words.crossroads, crossroads) : words.noCrossroads,
    ...["start", "exit", "hazard"].filter((it) => crossroads[it]).map((it) => words.tools[it][0]),
  ].join(". ");
}

export function showReview(review) {
  part("count").textContent = review.count;
  part("needed").textContent = fill(words.needed, review);
  Object.assign(part("progress"), { max: review.needed, value: review.count });
  part("verdict").textContent = review.passed ? words.passed : words.toDo;
  part("review").classList.toggle("passed", review.passed);
  part("draft").hidden = review.passed;
  part("difficulty").textContent = review.difficulty;
  part("odds").textContent = review.odds;
  part("items").replaceChildren(...review.items.map(item));
}

function item({ state, title, detail }, index) {
  const line = html("li", { class: state }, html("b", {}, title), html("p", {}, detail));
  line.onpointerenter = () => stress(index, true);
  line.onpointerleave = () => stress(index, false);
  return line;
}
