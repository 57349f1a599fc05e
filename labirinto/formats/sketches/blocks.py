"""Drawings in which walls take up whole cells: `#`, `█`, or a matrix of 0 and 1."""

import re
from collections import Counter

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.formats.protocol import Hints
from labirinto.formats.sketches.block_rows import Rows, find_rows
from labirinto.formats.sketches.marks import choose_ends, nearest_goal
from labirinto.formats.sketches.sketch import Sketch, block_grid
from labirinto.grid import limit_cells

# The first kind that a drawing is largely made of is its wall.
_WALL_KINDS = ("█▀▄▓▒■⬛🧱", "#", "%", "1", "Xx", "*", "@", "+", "W")
_HARDLY_FLOOR = set("#█▓▒■|-│─▌▐")
_HALVES = str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █")  # a line's upper and lower row


def read(art: list[str], hints: Hints) -> Sketch | None:
    """The grid of a block drawing among these lines, or None if there is none."""
    for wall in [hints.wall] if hints.wall else _WALL_KINDS:
        rows = find_rows(art, wall)
        text = "".join(rows.values())
        walls = sum(map(text.count, wall))
        # A few walls will do in a rectangle that is plainly a grid.
        is_grid = len(rows) > 3 and len(set(map(len, rows.values()))) == 1
        fewest = 0 if hints.wall or is_grid else len(text) / 10
        if len(rows) > 1 and fewest < walls < len(text):
            grid = _grid(rows, wall)
            if not hints.wall:
                _refuse_second_wall(grid)
                if wall == "1":
                    _refuse_if_zero_may_be_wall(rows, hints)
            return grid
    return None


def _grid(rows: Rows, wall: str) -> Sketch:
    inner = Counter(c for line in rows.values() for c in line if c not in wall)
    floor = " " if not inner or inner[" "] == max(inner.values()) else inner.most_common(1)[0][0]
    indexes = _with_blank_rows(rows, wall) if floor == " " else list(rows)
    lines = [rows.get(index, "") for index in indexes]
    width = max(map(len, lines))
    limit_cells(width, len(lines))
    # An editor strips trailing spaces. They were floor if floor is blank, and otherwise nothing.
    if floor == " ":
        lines = [line.ljust(width) for line in lines]
    else:
        lines = [line.lstrip().rjust(len(line), wall[0]).ljust(width, wall[0]) for line in lines]
    used = "".join(c for c in wall if any(c in line for line in rows.values()))
    if not set("▀▄").isdisjoint(used):
        lines = [line.translate(half) for line in lines for half in _HALVES]
        indexes = [index for index in indexes for _half in _HALVES]
        if not lines[-1].strip():
            del lines[-1]
    lines = _narrowed(lines, wall, floor)
    grid = block_grid([bytes(character in wall for character in line) for line in lines])
    grid.wall = used
    grid.lines = [index + 1 for index in indexes]
    grid.span = range(min(rows), max(rows) + 1)
    things = re.compile(f"[^{re.escape(wall + floor)} ]")
    for y, line in enumerate(lines):
        for thing in things.finditer(line):
            grid.marks.setdefault(thing[0], []).append((thing.start(), y))
    if floor not in "Xx":
        grid.hazards.update(cell for cross in "Xx" for cell in grid.marks.get(cross, []))
    return grid


def _with_blank_rows(rows: Rows, wall: str) -> list[int]:
    """The rows' indexes. With no outer wall, an empty line among them is a row of floor."""
    every = range(min(rows), max(rows) + 1)
    is_walled = 2 * sum(line.startswith(tuple(wall)) for line in rows.values()) > len(rows)
    is_double_spaced = len(rows) > 3 and len(every) >= 2 * len(rows) - 1
    return list(rows if is_walled or is_double_spaced else every)


def _narrowed(lines: list[str], wall: str, floor: str) -> list[str]:
    """Blocks are often typed two or three characters wide, to look square."""
    width = len(lines[0])
    for size in 3, 2:
        if width % size or min(len(lines), width // size) < 5:
            continue
        starts = range(0, width, size)
        cell = {
            b: b.strip(floor) or floor for b in {ln[x : x + size] for ln in lines for x in starts}
        }
        if all(
            len(set(b)) == 1 or (len(mark) == 1 and mark not in wall) for b, mark in cell.items()
        ):
            return ["".join(cell[line[x : x + size]][0] for x in starts) for line in lines]
    return lines


def _refuse_second_wall(grid: Sketch) -> None:
    """Any other character is a thing on the floor, but nobody means these so."""
    if others := "".join(sorted(_HARDLY_FLOOR.intersection(grid.marks))):
        message = _(
            'Besides "{wall}", "{others}" may be wall too. '
            'Say which are: --wall "{wall}{others}" or --wall "{wall}".'
        )
        line = grid.lines[grid.marks[others[0]][0][1]]
        raise InputError(message.format(wall=grid.wall, others=others), line=line)


def _refuse_if_zero_may_be_wall(rows: Rows, hints: Hints) -> None:
    """1 is the usual wall, but not if zeros ring the maze and the ones lead through it."""
    lines = list(rows.values())
    border = lines[0] + lines[-1] + "".join(line[:1] + line[-1:] for line in lines)
    if border.count("0") <= border.count("1"):
        return
    grid = _grid(rows, "0")
    try:
        start, exit_ = choose_ends(grid, hints)
    except InputError:
        return
    if start.cells and nearest_goal(grid, start.cells[0], exit_.cells):
        message = _("The walls may be the zeros or the ones. Say which: --wall 0 or --wall 1.")
        raise InputError(message, line=grid.lines[0])
