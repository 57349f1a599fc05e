// The page's own state (a tool and a selected cell), and the wiring of its parts.

import { crossroadsAt, same } from "./cells.js";
import { labels, part, toolLabels } from "./dom.js";
import { watchExports } from "./exports.js";
import { watchKeyboard } from "./keyboard.js";
import { drawBoard, drawChecklist, drawCursor, drawGrid } from "./map.js";
import { focusText, HEADING, showChecklist, showTexts, speak } from "./panels.js";
import { watchPointer } from "./pointer.js";
import { showFile, showStatus, showStopped } from "./saving.js";
import { on, send } from "./server.js";
import { isTesting, outdateTest, retestIfChanged, watchTesting } from "./testing.js";

const editor = { tool: "dig", selected: undefined, send, select, write, useTool, tell, isTesting };
let visit; // the id of this visit to a text field; each visit is one step of undo

function select(cell) {
  const isSame = same(cell, editor.selected); // if so, its fields may hold text that is not saved yet
  editor.selected = cell;
  drawCursor(cell);
  showTexts(editor.board, cell, (id) => isSame || HEADING.includes(id));
  if (cell) speak(editor.board, cell);
}

/** Open a cell's clue or its death. Unless `field` says which, a hazard opens its death. */
function write(cell, field) {
  select(cell);
  focusText(field ?? (crossroadsAt(editor.board, cell)?.hazard ? "death" : "clue"));
}

/** Use the tool on a stroke's cells. The start and the exit are dragged to the last one. */
function useTool(cells) {
  const { tool } = editor;
  if (tool === "clue") return write(cells[0]);
  if (tool === "hazard") return placeHazard(cells[0]);
  const cell = cells.at(-1);
  select(cell);
  return send(["dig", "erase"].includes(tool) ? { do: tool, cells } : { do: tool, cell });
}

/** The field takes the keyboard at once, so that no typed letter can act as a shortcut. */
function placeHazard(cell) {
  const { start, exit } = crossroadsAt(editor.board, cell) ?? {};
  select(cell);
  if (!start && !exit) focusText("death");
  return send({ do: "hazard", cell });
}

function choose(tool) {
  editor.tool = tool;
  for (const button of part("tools").children) {
    button.setAttribute("aria-pressed", button.dataset.tool === tool);
  }
  tell();
}

/** Show a message above the map or, if there is none, how the tool is used. */
function tell(message) {
  part("hint").textContent = message ?? toolLabels(editor.tool).hint;
  part("hint").classList.toggle("alarm", Boolean(message));
}

on.state = (state, edit, isLatest) => {
  const { board, refusal, notice } = state;
  const isResized = board.columns !== editor.board?.columns || board.rows !== editor.board.rows;
  if (JSON.stringify(board) !== JSON.stringify(editor.board)) outdateTest();
  editor.board = board;
  if (isResized) {
    drawGrid(board);
    select(undefined);
  }
  drawBoard(board);
  const typedIn = visit && edit.visit === visit && !refusal ? edit.do : undefined;
  showTexts(board, editor.selected, (id) => !isLatest || id === typedIn);
  part("undo").disabled = !state.canUndo;
  part("redo").disabled = !state.canRedo;
  part("renumber").disabled = !board.canRenumber;
  showFile(state);
  if (refusal || notice || edit.do !== "look") tell(refusal ?? notice);
};
on.checklist = (checklist) => {
  showChecklist(checklist);
  drawChecklist(editor.board, checklist);
};
on.busy = showStatus;
on.failure = (isStopped) => (isStopped ? showStopped() : tell(labels("hint").refused));

choose("dig");
await send({ do: "look" });
watchPointer(editor);
watchKeyboard(editor);
watchExports(editor);
watchTesting(editor);

for (const button of part("tools").children) {
  button.onclick = () => {
    choose(button.dataset.tool);
    part("map").focus({ preventScroll: true });
  };
}
for (const button of document.querySelectorAll("[data-side]")) {
  button.onclick = () => send({ ...button.dataset });
}
for (const id of ["undo", "redo", "renumber"]) part(id).onclick = () => send({ do: id });
for (const id of ["remove-hazard", "remove-clue"]) {
  part(id).onclick = () => {
    send({ do: id, cell: editor.selected });
    part("map").focus({ preventScroll: true });
  };
}
for (const id of [...HEADING, "clue", "death"]) {
  const cell = () => (HEADING.includes(id) ? undefined : editor.selected);
  part(id).onfocus = () => (visit = crypto.randomUUID());
  part(id).oninput = () => send({ do: id, cell: cell(), text: part(id).value, visit });
}
part("show-route").onchange = ({ target }) => part("map").classList.toggle("solved", target.checked);
part("keyboard").onclick = () => part("keys-dialog").showModal();
// Whoever comes back from another tab, or from Notepad, may have changed the maze there.
window.onfocus = async () => {
  await send({ do: "look" });
  retestIfChanged();
};
document.body.classList.add("ready");
