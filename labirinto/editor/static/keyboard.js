// Everything that the pointer does, by keys.

import { crossroadsAt, isOn } from "./cells.js";
import { isTextField, part } from "./dom.js";
import { revealCursor } from "./map.js";

const STEPS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const ZOOMS = { "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "zoom-fit" };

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

  function shortcut(event) {
    const button = part("tools").children[Number(event.key) - 1] ?? part(ZOOMS[event.key]);
    return !event.ctrlKey && !event.metaKey && button && (() => button.click());
  }

  function actionFor(event) {
    if (isTextField(event.target)) return inField(event);
    const isForMap = event.key in STEPS || !event.target.matches("button, input");
    return (isForMap && onMap(event)) || shortcut(event);
  }

  /** Whether someone begins to write with a crossroads selected, but outside its field. */
  function beginsText({ key, ctrlKey, metaKey, altKey, target }) {
    const isLetter = /^(\p{L}|Dead)$/u.test(key) && !ctrlKey && !metaKey && !altKey;
    const isOnMap = target === map || target === document.body;
    return isLetter && isOnMap && editor.selected && crossroadsAt(editor.board, editor.selected);
  }

  document.onkeydown = (event) => {
    if (document.querySelector("dialog[open]") || editor.isTesting()) return;
    if (beginsText(event)) return editor.write(editor.selected); // and the letter goes there
    const action = history(event) || actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  };
}
