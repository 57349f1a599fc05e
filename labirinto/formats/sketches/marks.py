"""Choosing a drawing's start and exit, from the user's word, its marks, or its gaps."""

from typing import NamedTuple

import networkx as nx

from labirinto.common.errors import InputError
from labirinto.common.language import _, listing
from labirinto.common.text import shorten
from labirinto.compass import STEP, Cell, Direction, distance
from labirinto.formats.protocol import Hints
from labirinto.formats.sketches.sketch import Sketch
from labirinto.formats.vocabulary import whole_number
from labirinto.maze import Maze

# Start, then exit. The first pair that a drawing has both of is taken.
_PAIRS = ("IF", "SG", "IS", "SE", "EF", "SF", "AB", "23", "P.")
_LONE_STARTS, _LONE_EXITS = "IEASP2", "FGB3"
ARROWS: dict[str, Direction] = {
    **dict.fromkeys("^↑⇧⬆▲", "N"),
    **dict.fromkeys("vV↓⇩⬇▼", "S"),
    **dict.fromkeys(">→⇨➡▶►", "L"),
    **dict.fromkeys("<←⇦⬅◀◄", "O"),
}


class End(NamedTuple):
    """A start or an exit: how to name it in --start or --exit, and the cells it may be."""

    name: str
    cells: list[Cell]  # none for a number, which is looked up once there are numbers


def interpret(grid: Sketch, hints: Hints) -> Maze:
    """The grid's maze, with a note of each thing that had to be inferred."""
    start, exit_ = choose_ends(grid, hints)
    if len(start.cells) > 1:
        message = _('"{mark}" marks {count} starts: {cells}. Keep one, or add --start column,row.')
        cells = listing([f"({_at(cell).name})" for cell in start.cells])
        raise InputError(
            message.format(mark=start.name, count=len(start.cells), cells=cells),
            line=grid.lines[start.cells[1][1]],
        )
    for end in start, exit_:
        if end.name in ("X", "x"):  # here it marks the spot, not a hazard
            grid.hazards.difference_update(end.cells)
    goal = exit_.cells[:1]
    if start.cells and len(exit_.cells) > 1:
        goal = [nearest_goal(grid, start.cells[0], exit_.cells) or _closest(start, exit_)]
    numbers = grid.number([*start.cells, *goal])
    first = numbers[start.cells[0]] if start.cells else int(start.name)
    last = numbers[goal[0]] if goal else int(exit_.name)
    return grid.to_maze(numbers, first, last, _legend(grid, hints, start, exit_))


def choose_ends(grid: Sketch, hints: Hints) -> tuple[End, End]:
    """The start and the exit. If the user names one of the drawing's two, the other remains."""
    start = _named(grid, "start", hints.start) if hints.start else None
    exit_ = _named(grid, "exit", hints.exit) if hints.exit else None
    first, second = _marked_pair(grid) or _lone_mark_and_gaps(grid, start or exit_)
    swapped = (start and second and start.cells == second.cells) or (
        exit_ and first and exit_.cells == first.cells
    )
    if swapped:
        first, second = second, first
    start, exit_ = start or first, exit_ or second
    if start is None or exit_ is None:
        flags = [flag for flag, end in (("--start", start), ("--exit", exit_)) if end is None]
        message = _(
            "The start and the exit cannot be told: mark them with I and F, leave exactly two "
            "gaps in the outer wall, or add {flags} with a mark or column,row (from 0,0 at the "
            "top left)."
        )
        raise InputError(message.format(flags=listing(flags)), line=next(iter(grid.lines), None))
    return start, exit_


def _at(cell: Cell) -> End:
    return End(f"{cell[0]},{cell[1]}", [cell])


def _mark(grid: Sketch, mark: str) -> End | None:
    """The cells with this mark or, failing any, with it in the other letter case."""
    typed = next((form for form in (mark, mark.swapcase()) if form in grid.marks), None)
    return End(typed, grid.marks[typed]) if typed else None


def _named(grid: Sketch, key: str, hint: str) -> End:
    if marked := _mark(grid, hint):
        return marked
    if hint.isdecimal() and whole_number(hint) is not None and hint not in grid.wall:
        return End(hint, [cell for cell, number in grid.numbers.items() if number == int(hint)])
    column, _comma, row = hint.partition(",")
    x, y = whole_number(column), whole_number(row)
    if x is None or y is None:
        message = _('--{key} takes a mark, a number or column,row; the drawing has no "{hint}".')
    elif grid.is_floor((x, y)):
        return _at((x, y))
    else:
        message = _(
            "--{key} {hint} is a wall, or outside the drawing, which has {columns} columns and "
            "{rows} rows, counted from 0,0 at the top left. Check it, and --wall too."
        )
    raise InputError(
        message.format(key=key, hint=shorten(hint), columns=grid.columns, rows=grid.rows)
    )


def _marked_pair(grid: Sketch) -> tuple[End, End] | None:
    found = [(_mark(grid, first), _mark(grid, second)) for first, second in map(tuple, _PAIRS)]
    pairs = [(start, exit_) for start, exit_ in found if start and exit_]
    if not pairs:
        return None
    # A pair in one letter case comes before one made up with a thing lying on the floor.
    start, exit_ = min(pairs, key=lambda pair: pair[0].name.islower() != pair[1].name.islower())
    if (start.name + exit_.name).upper() == "SE":
        # Start and End, or Entrada and Saída? A start is single, and usually to the left.
        start, exit_ = sorted((start, exit_), key=lambda end: (len(end.cells), end.cells))
    return start, exit_


def _lone_mark_and_gaps(grid: Sketch, named: End | None) -> tuple[End | None, End | None]:
    start = next(filter(None, (_mark(grid, mark) for mark in _LONE_STARTS)), None)
    exit_ = next(filter(None, (_mark(grid, mark) for mark in _LONE_EXITS)), None)
    if start and exit_:
        return start, exit_
    if known := start or exit_:
        gaps = [_at(gap) for gap in grid.gaps if gap not in known.cells]
        other = gaps[0] if len(gaps) == 1 else None
        return start or other, exit_ or other
    if len(grid.gaps) == 1 and named:
        return (None, _at(grid.gaps[0])) if named.cells != grid.gaps else (None, None)
    if len(grid.gaps) != 2:
        return None, None
    first, second = sorted(grid.gaps, key=lambda gap: (-_inwardness(grid, gap), sum(gap), gap[1]))
    return _at(first), _at(second)


def _inwardness(grid: Sketch, gap: Cell) -> int:
    """1 if an arrow at the gap points into the maze, -1 if out of it, 0 if there is none."""
    for arrow, way in ARROWS.items():
        if gap in grid.marks.get(arrow, ()):
            (x, y), (dx, dy) = gap, STEP[way]
            return 1 if 0 <= x + dx < grid.columns and 0 <= y + dy < grid.rows else -1
    return 0


def nearest_goal(grid: Sketch, start: Cell, goals: list[Cell]) -> Cell | None:
    """The goal that takes the fewest steps to walk to, if any can be walked to."""
    floor = grid.graph(c for c in (start, *grid.dug()) if c == start or c not in grid.hazards)
    nearest_first = nx.single_source_shortest_path_length(floor, start)
    return next(filter(set(goals).__contains__, nearest_first), None)


def _closest(start: End, exit_: End) -> Cell:
    return min(exit_.cells, key=lambda cell: distance(start.cells[0], cell))


def _legend(grid: Sketch, hints: Hints, start: End, exit_: End) -> list[str]:
    """One line that says how the drawing was read, unless nothing was in doubt."""
    names = (start.name + exit_.name).upper()
    if not grid.wall and (names == "IF" or (hints.start and hints.exit)):
        return []
    several = len(exit_.cells) > 1
    parts = [_('wall "{name}"').format(name=grid.wall)] if grid.wall else []
    parts.append(_('start "{name}"').format(name=start.name))
    exit_part = _('exit at the nearest "{name}"') if several else _('exit "{name}"')
    parts.append(exit_part.format(name=exit_.name))
    if grid.hazards:
        parts.append(_('hazard "X"'))
    legend = _("Read with {legend}.").format(legend=listing(parts))
    if not (hints.start or hints.exit or several):
        swap = _("Add --start {exit} --exit {start} to swap the two.")
        legend += " " + swap.format(start=start.name, exit=exit_.name)
    return [legend]
