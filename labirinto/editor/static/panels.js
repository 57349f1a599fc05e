// The panels beside the map: the texts, and the checklist.

import { crossroadsAt } from "./cells.js";
import { fill, html, labels, part, showLabel, toolLabels } from "./dom.js";
import { highlight } from "./map.js";
import { send } from "./server.js";

export const HEADING = ["name", "author", "intro"];

let shownItems;

/** Show the texts. A field for which `isAhead` holds is newer than the board, and is left alone. */
export function showTexts(board, cell, isAhead) {
  const crossroads = cell && crossroadsAt(board, cell);
  const kind = crossroads ? "crossroads" : "plain";
  for (const id of ["selected", "selection-hint"]) showLabel(id, cell ? kind : "nothing", crossroads);
  part("remove-clue").hidden = !(crossroads?.clue || crossroads?.hasExtra);
  const isShown = {
    death: crossroads?.hazard,
    clue: cell && (!crossroads?.hazard || !part("remove-clue").hidden),
  };
  for (const [id, shown] of Object.entries(isShown)) {
    if (!isAhead(id)) part(`${id}-box`).hidden = !shown;
  }
  const texts = { ...board, ...crossroads };
  for (const id of [...HEADING, "clue", "death"]) {
    const text = texts[id] ?? "";
    if (!isAhead(id) && part(id).value.trim() !== text) part(id).value = text;
  }
}

/** Put the caret at the end of the selected cell's clue or death. */
export function focusText(id) {
  const field = part(id);
  part(`${id}-box`).hidden = false;
  field.focus();
  field.selectionStart = field.value.length;
}

/** Tell a screen reader where the cursor is. */
export function speak(board, cell) {
  const crossroads = crossroadsAt(board, cell) ?? {};
  part("spoken").textContent = [
    fill(labels("spoken").cell, { column: cell[0] + 1, row: cell[1] + 1 }),
    part("selected").textContent,
    ...["start", "exit", "hazard"].filter((it) => crossroads[it]).map((it) => toolLabels(it).label),
  ].join(". ");
}

export function showChecklist(checklist) {
  const { count, needed, verdict, items } = checklist;
  part("count").textContent = count;
  showLabel("needed", "text", checklist);
  Object.assign(part("progress"), { max: needed || 1, value: count });
  showLabel("verdict", verdict);
  part("verdict").className = verdict;
  part("draft").hidden = verdict !== "fails";
  part("difficulty").textContent = checklist.difficulty;
  part("odds").textContent = checklist.odds;
  // A button that is replaced between press and release gets no click.
  if (JSON.stringify(items) !== shownItems) part("items").replaceChildren(...items.map(item));
  shownItems = JSON.stringify(items);
}

function item({ state, title, detail, fixes }, index) {
  const buttons = fixes.map(({ label, request }) =>
    Object.assign(html("button", {}, label), { onclick: () => send(request) }),
  );
  const line = html("li", { class: state }, html("b", {}, title), html("p", {}, detail));
  line.append(html("p", { class: "row" }, ...buttons));
  line.onpointerenter = () => highlight(index, true);
  line.onpointerleave = () => highlight(index, false);
  return line;
}
