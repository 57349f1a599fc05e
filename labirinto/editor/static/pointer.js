// The mouse, or a finger, on the map: from movements to strokes and clicks.

import { crossroadsAt, isOn, nearest, offCentre, same, towards } from "./cells.js";
import { part } from "./dom.js";
import { drawAim, sketch } from "./map.js";
import { isOutdated } from "./server.js";

const WALL_FROM = 0.32; // off a cell's centre, a click is on its wall
const LEAVES_AT = 0.65; // a stroke must be well into the next cell, so that a shaky hand digs straight
const WRITERS = ["dig", "clue"]; // the tools with which a click opens a text

export function watchPointer(editor) {
  const map = part("map");
  let stroke;

  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM().inverse());
    return [x, y];
  }

  /**
   * The cell at a point and, if the point is on a wall that the tool acts on, the one behind.
   * `element` is what is drawn there. A badge or a bubble belongs to its cell, even beside a wall.
   */
  function target(point, element) {
    const cell = nearest(editor.board, point);
    const other = towards(cell, point);
    const isWall = offCentre(cell, point) > WALL_FROM && isOn(editor.board, other);
    return isWall && editor.tool === "dig" && !element.matches("#crossroads use") ? [cell, other] : [cell];
  }

  function extend(point) {
    const { cells } = stroke;
    const goal = nearest(editor.board, point);
    while (!same(cells.at(-1), goal) && offCentre(cells.at(-1), point) > LEAVES_AT) {
      const next = towards(cells.at(-1), point);
      cells.push(isOn(editor.board, next) ? next : towards(cells.at(-1), goal));
    }
    if (cells.length > 1) stroke.sketch.draw(cells);
  }

  /** A click is a stroke that never left its cell, however much the hand slipped. */
  function click({ origin, pressed }) {
    const [cell, other] = target(origin, pressed);
    if (other) return editor.send({ do: "wall", cells: [cell, other] });
    if (pressed.matches(".clue") && WRITERS.includes(editor.tool)) return editor.write(cell, "clue");
    if (editor.tool === "dig" && crossroadsAt(editor.board, cell)) return editor.write(cell);
    return editor.useTool([cell]);
  }

  map.onpointerdown = (event) => {
    if (event.button !== 0 || stroke || editor.isTesting()) return;
    const origin = pointOf(event);
    map.setPointerCapture(event.pointerId);
    const cells = [nearest(editor.board, origin)];
    const { target: pressed, timeStamp: began } = event;
    stroke = { origin, pressed, cells, began, sketch: sketch(editor.tool) };
  };

  map.onpointermove = (event) => {
    const point = pointOf(event);
    if (stroke) extend(point);
    const element = stroke?.pressed ?? event.target;
    drawAim(...(stroke?.cells.length > 1 ? [stroke.cells.at(-1)] : target(point, element)));
  };

  map.onpointerup = async () => {
    if (!stroke) return;
    const ended = stroke;
    const { cells, began, sketch: shown } = ended;
    stroke = undefined;
    if (!isOutdated(began)) await (cells.length > 1 ? editor.useTool(cells) : click(ended));
    shown.remove();
  };

  map.onpointercancel = () => {
    stroke?.sketch.remove();
    stroke = undefined;
  };

  map.onpointerleave = () => drawAim();
}
