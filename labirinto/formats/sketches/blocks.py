"""Drawings in which walls take up whole cells: `#`, `█`, or a matrix of 0 and 1."""

import re
from collections import Counter
from collections.abc import Iterator

from labirinto.common.errors import InputError
from labirinto.common.findings import Finding
from labirinto.common.language import _, listing
from labirinto.formats.protocol import Hints
from labirinto.formats.sketches.block_rows import find_rows
from labirinto.formats.sketches.marks import is_solvable
from labirinto.formats.sketches.separators import UNKNOWN, Rows, unseparated
from labirinto.formats.sketches.sketch import Sketch, block_grid
from labirinto.formats.sketches.typos import typo
from labirinto.maze.grid import limit_cells

# The kinds of wall, in the order in which they are tried.
_WALL_KINDS = ("█▀▄▓▒■⬛🧱", "#", "%", "1", "Xx", "*", "@", "+", "W")
_WALL_LIKE = set("#█▓▒■|-│─▌▐")
_HALVES = str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █")  # a line's upper and lower row


def read(art: list[str], hints: Hints) -> Sketch | None:
    """The grid of a block drawing among these lines, or None if there is none."""
    for wall in [hints.wall] if hints.wall else _WALL_KINDS:
        typed, span = find_rows(art, wall)
        if len(typed) < 2:
            continue
        limit_cells(max(map(len, typed.values())) // 4, len(typed))
        typos: list[Finding] = []
        rows = unseparated(typed, wall, typos)
        if hints.wall or _is_drawing(rows, wall):
            grid = _best_grid(rows, wall, hints)
            grid.span = span
            grid.findings[:0] = typos
            if not hints.wall:
                _refuse_second_wall(grid)
                if wall == "1":
                    _refuse_if_zero_may_be_wall(rows, hints)
            return grid
    return None


def _is_drawing(rows: Rows, wall: str) -> bool:
    """Whether the rows are wall and floor, with a few things on it, rather than data or words."""
    things = Counter("".join(rows.values()))
    total = things.total()
    walls = sum(things.pop(character, 0) for character in wall)
    floor = things.pop(_floor(rows, wall), 0)
    # A few walls will do in a rectangle that is plainly a grid.
    is_grid = len(rows) > 3 and len(set(map(len, rows.values()))) == 1
    return (
        walls > max(things[UNKNOWN], 0 if is_grid else total / 10)
        and things.total() <= max(walls, floor)
        and len(things) <= max(walls, 2)  # kinds of mark; two are always allowed
    )


def _best_grid(rows: Rows, wall: str, hints: Hints) -> Sketch:
    """The first of `_readings` in which the exit can be reached, or else simply the first."""
    grids = _readings(rows, wall)
    if len(grids) == 1:
        return grids[0]
    return next((grid for grid in grids if is_solvable(grid, hints)), grids[0])


def _readings(rows: Rows, wall: str) -> list[Sketch]:
    """The possible grids. If the floor is blank, empty lines and columns may be floor or stray."""
    trimmed = {index: line.rstrip() for index, line in rows.items()}
    grids = [_grid(trimmed, wall)]
    if _floor(trimmed, wall) != " ":
        return grids
    every = {index: trimmed.get(index, "") for index in range(min(rows), max(rows) + 1)}
    empty = [index + 1 for index in every if index not in rows]
    is_double_spaced = len(rows) > 3 and len(empty) >= len(rows) - 1
    if empty and not is_double_spaced:
        packed, spread = grids[0], _grid(every, wall)
        packed.notes.append(_("Empty lines were skipped: {lines}.").format(lines=listing(empty)))
        said = _("Empty lines were read as floor: {lines}.").format(lines=listing(empty))
        if 2 * sum(line.startswith(tuple(wall)) for line in rows.values()) > len(rows):
            spread.findings.append(typo(said, empty[0]))  # they cut through the outer wall
            grids.append(spread)
        else:
            spread.notes.append(said)
            grids = [spread]
    if (width := max(map(len, rows.values()))) > max(map(len, trimmed.values())):
        grids.append(_grid({index: line.ljust(width) for index, line in rows.items()}, wall))
        grids[-1].notes.append(_("The empty cells that end every row were read as floor."))
    return grids


def _floor(rows: Rows, wall: str) -> str:
    """The floor's character: the commonest that is not wall, or a space if none is repeated."""
    inner = Counter(re.sub(f"[{re.escape(wall)}{UNKNOWN}]", "", "".join(rows.values())))
    most = max(inner.values(), default=0)
    return " " if most in (1, inner[" "]) else inner.most_common(1)[0][0]


def _grid(rows: Rows, wall: str) -> Sketch:
    floor = _floor(rows, wall)
    indexes, lines = list(rows), list(rows.values())
    width = max(map(len, lines))
    limit_cells(width, len(lines))
    # Editors strip trailing spaces, so pad short rows: with floor if it is blank, else with wall.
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
    grid = block_grid([bytes(map(set(wall).__contains__, line)) for line in lines])
    grid.wall = used
    grid.lines = [index + 1 for index in indexes]
    grid.findings += _uneven_rows(rows, wall, floor)
    things = re.compile(f"[^{re.escape(wall + floor)} ]")
    for y, line in enumerate(lines):
        for thing in things.finditer(line):
            grid.marks.setdefault(thing[0], []).append((thing.start(), y))
    if floor not in "Xx":
        grid.hazards.update(cell for cross in "Xx" for cell in grid.marks.get(cross, []))
    return grid


def _uneven_rows(rows: Rows, wall: str, floor: str) -> Iterator[Finding]:
    """Warn of each row whose length differs from that of most rows."""
    width, count = Counter(map(len, rows.values())).most_common(1)[0]
    if 2 * count <= len(rows):
        return
    # Blank floor may be trimmed off any row, unless a wall down the right side shows the length.
    ends = [line[-1] for line in rows.values() if len(line) == width and line]
    has_side = floor == " " and all(end in wall for end in ends) and 4 * count >= 3 * len(rows)
    for index, line in rows.items():
        is_off_side = len(line) in (width - 1, width + 1) and line.endswith(tuple(wall))
        if (has_side and is_off_side) if floor == " " else len(line) != width:
            message = _("This row has {count} cells, where most have {usual}.")
            yield typo(message.format(count=len(line), usual=width), index + 1)


def _narrowed(lines: list[str], wall: str, floor: str) -> list[str]:
    """Reduce each block to one character, if all are typed two or three wide to look square."""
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
    """Raise InputError if some marks look like walls, so that the user says whether they are."""
    if others := "".join(sorted(_WALL_LIKE.intersection(grid.marks))):
        message = _(
            'Besides "{wall}", "{others}" may be wall too. '
            'Say which are: --wall "{wall}{others}" or --wall "{wall}".'
        )
        line = grid.lines[grid.marks[others[0]][0][1]]
        raise InputError(message.format(wall=grid.wall, others=others), line=line)


def _refuse_if_zero_may_be_wall(rows: Rows, hints: Hints) -> None:
    """1 is the usual wall. Ask if the border is mostly 0, and the maze is solvable that way."""
    lines = list(rows.values())
    border = lines[0] + lines[-1] + "".join(line[:1] + line[-1:] for line in lines)
    if border.count("0") <= border.count("1"):
        return
    if is_solvable(grid := _grid(rows, "0"), hints):
        message = _("The walls may be the zeros or the ones. Say which: --wall 0 or --wall 1.")
        raise InputError(message, line=grid.lines[0])
