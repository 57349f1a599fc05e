// The page's own state (a tool and a selected cell), and the wiring of its parts.

import { crossroadsAt } from "./cells.js";
import { part, words } from "./dom.js";
import { watchHandingIn } from "./handing.js";
import { watchKeyboard } from "./keyboard.js";
import { on, send } from "./link.js";
import { drawBoard, drawCursor, drawGrid, drawReview } from "./map.js";
import { HEADING, showReview, showTexts, speak } from "./panels.js";
import { watchPointer } from "./pointer.js";
import { showFile, showStatus, showStopped } from "./saving.js";

const editor = { board: undefined, tool: "dig", selected: undefined, send, select, write, useTool };

function select(cell) {
  editor.selected = cell;
  drawCursor(cell);
  showTexts(editor.board, cell, () => false);
  if (cell) speak(editor.board, cell);
}

function write(cell) {
  select(cell);
  part(crossroadsAt(editor.board, cell)?.hazard ? "death" : "clue").focus();
}

/** Use the tool on a stroke's cells. Those that place something go by the last. */
function useTool(cells) {
  const { tool } = editor;
  const cell = cells.at(-1);
  if (tool === "clue") return write(cell);
  select(cell);
  return send(["dig", "erase"].includes(tool) ? { do: tool, cells } : { do: tool, cell });
}

function choose(tool) {
  editor.tool = tool;
  for (const button of part("tools").children) {
    button.setAttribute("aria-pressed", button.dataset.tool === tool);
  }
  hint();
}

/** Say why the latest edit was refused or, if it was not, how the tool is used. */
function hint(refusal) {
  part("hint").textContent = refusal ?? words.tools[editor.tool][1];
  part("hint").classList.toggle("alarm", Boolean(refusal));
}

on.state = (state, edit, isLatest) => {
  const { board, refusal } = state;
  const isResized = board.columns !== editor.board?.columns || board.rows !== editor.board.rows;
  editor.board = board;
  if (isResized) {
    drawGrid(board);
    select(undefined);
  }
  drawBoard(board);
  showTexts(board, editor.selected, (id) => !isLatest || (id === edit.do && !refusal));
  part("undo").disabled = !state.canUndo;
  part("redo").disabled = !state.canRedo;
  part("renumber").disabled = board.inOrder;
  showFile(state);
  if (edit.do !== "look") hint(refusal);
};
on.review = (review) => {
  showReview(review);
  drawReview(editor.board, review);
};
on.busy = showStatus;
on.failure = (isStopped) => (isStopped ? showStopped() : hint(words.refused));

await send({ do: "look" });
choose("dig");
watchPointer(editor);
watchKeyboard(editor);
watchHandingIn(editor);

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
for (const id of HEADING) part(id).oninput = () => send({ do: id, text: part(id).value });
for (const id of ["clue", "death"]) {
  part(id).oninput = () => send({ do: id, cell: editor.selected, text: part(id).value });
}
part("show-route").onchange = ({ target }) => part("map").classList.toggle("solved", target.checked);
part("keyboard").onclick = () => part("keys-dialog").showModal();
// Whoever comes back from another tab, or from Notepad, may have changed the maze there.
window.onfocus = () => send({ do: "look" });
