// Cells are [column, row]. On the map, a cell is one unit wide and its centre is at those numbers.

export const same = (a, b) => String(a) === String(b);

export const isOn = (board, [x, y]) => x >= 0 && y >= 0 && x < board.columns && y < board.rows;

export const crossroadsAt = (board, cell) => board.crossroads.find((it) => same(it.cell, cell));

/** The cell of the board that is nearest to a point. */
export function nearest(board, [x, y]) {
  const within = (value, size) => Math.min(Math.max(Math.round(value), 0), size - 1);
  return [within(x, board.columns), within(y, board.rows)];
}

/** The cell beside this one that is most in the direction of a point. */
export function towards([x, y], [toX, toY]) {
  const [dx, dy] = [toX - x, toY - y];
  return Math.abs(dx) > Math.abs(dy) ? [x + Math.sign(dx), y] : [x, y + Math.sign(dy)];
}

/** How far a point is from a cell's centre: its walls are at 0.5. */
export const offCentre = ([x, y], [toX, toY]) => Math.max(Math.abs(toX - x), Math.abs(toY - y));
