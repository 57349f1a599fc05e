// Everything that the pointer does, by keys.

import { isOn } from "./cells.js";
import { part } from "./dom.js";
import { revealCursor } from "./map.js";

const STEPS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

export function watchKeyboard(editor) {
  const map = part("map");

  function step(event, cell) {
    map.focus({ preventScroll: true });
    const [dx, dy] = STEPS[event.key];
    const next = [cell[0] + dx, cell[1] + dy];
    if (!isOn(editor.board, next)) return;
    if (event.ctrlKey || event.altKey || event.metaKey) {
      editor.send({ do: "wall", cells: [cell, next] });
      return;
    }
    if (event.shiftKey) editor.send({ do: "dig", cells: [cell, next] });
    editor.select(next);
    revealCursor();
  }

  /** What a key does on the map, if anything. */
  function onMap(event) {
    const cell = editor.selected ?? editor.board.crossroads.find((it) => it.start).cell;
    if (event.key in STEPS) return () => step(event, cell);
    return {
      " ": () => editor.useTool([cell]),
      Enter: () => editor.write(cell),
      Delete: () => editor.send({ do: "erase", cells: [cell] }),
    }[event.key];
  }

  function inField(event) {
    const isDone = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
    return isDone && !event.isComposing && (() => map.focus());
  }

  function history(event) {
    const name = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    return (event.ctrlKey || event.metaKey) && name && (() => editor.send({ do: name }));
  }

  function tool(event) {
    const button = part("tools").children[Number(event.key) - 1];
    return !event.ctrlKey && !event.metaKey && button && (() => button.click());
  }

  function actionFor(event) {
    if (event.target.matches("textarea, input:not([type])")) return inField(event);
    const isForMap = event.key in STEPS || !event.target.matches("button, input");
    return (isForMap && onMap(event)) || tool(event);
  }

  document.onkeydown = (event) => {
    const action = !document.querySelector("dialog[open]") && (history(event) || actionFor(event));
    if (!action) return;
    event.preventDefault();
    action();
  };
}
