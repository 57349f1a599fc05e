"""Choosing a drawing's start and exit, from the options, its marks, or its gaps."""

from typing import NamedTuple

import networkx as nx

from labirinto.common.errors import InputError
from labirinto.common.language import _, listing
from labirinto.common.text import shorten
from labirinto.formats.protocol import Hints
from labirinto.formats.sketches.sketch import Sketch
from labirinto.maze.compass import STEP, Cell, Direction, distance
from labirinto.maze.vocabulary import whole_number

# The marks of a start and of an exit. We take the first pair whose two marks are in the drawing.
_PAIRS = ("IF", "SG", "IS", "SE", "EF", "SF", "AB", "23", "P.")
_LONE_STARTS, _LONE_EXITS = "IEASP2", "FGB3"
_STARTS_BEFORE_SAIDA = "CP"  # começo, partida
ARROWS: dict[str, Direction] = {
    **dict.fromkeys("^↑⇧⬆▲", "N"),
    **dict.fromkeys("vV↓⇩⬇▼", "S"),
    **dict.fromkeys(">→⇨➡▶►", "L"),
    **dict.fromkeys("<←⇦⬅◀◄", "O"),
}


class End(NamedTuple):
    """A start or an exit: its name as --start or --exit would give it, and its candidate cells."""

    name: str
    cells: list[Cell]  # empty if the name is a number that no cell has written in it


def choose_ends(grid: Sketch, hints: Hints) -> tuple[End, End]:
    """The start and the exit. An option overrules the drawing, and may swap its two marks."""
    start = _named(grid, "start", hints.start) if hints.start else None
    exit_ = _named(grid, "exit", hints.exit) if hints.exit else None
    pair = _marked_pair(grid)
    if pair and not (start or exit_):
        _refuse_if_s_may_be_the_exit(grid, *pair)
    first, second = pair or _lone_mark_and_gaps(grid, start, exit_)
    swapped = (start and second and start.cells == second.cells) or (
        exit_ and first and exit_.cells == first.cells
    )
    if swapped:
        first, second = second, first
    start, exit_ = start or first, exit_ or second
    if start is None or exit_ is None:
        flags = [flag for flag, end in (("--start", start), ("--exit", exit_)) if end is None]
        message = _(
            "It is not clear where the start and the exit are. Mark them with I and F, leave "
            "exactly two gaps in the outer wall, or add {flags} with a mark or column,row "
            "(from 0,0 at the top left)."
        )
        raise InputError(message.format(flags=listing(flags)), line=next(iter(grid.lines), None))
    return start, exit_


def _at(cell: Cell) -> End:
    return End(f"{cell[0]},{cell[1]}", [cell])


def _mark(grid: Sketch, mark: str) -> End | None:
    """The cells with this mark or, if there are none, with the same letter in the other case."""
    typed = next((form for form in (mark, mark.swapcase()) if form in grid.marks), None)
    return End(typed, grid.marks[typed]) if typed else None


def _named(grid: Sketch, key: str, hint: str) -> End:
    """The end that the option --start or --exit names, by a mark, a number or a cell."""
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
    # Prefer a pair in one letter case: a mark in the other case may be an item on the floor.
    start, exit_ = min(pairs, key=lambda pair: pair[0].name.islower() != pair[1].name.islower())
    if (start.name + exit_.name).upper() == "SE":
        # Start and End, or Entrada and Saída? A start is single, and usually to the left.
        start, exit_ = sorted((start, exit_), key=lambda end: (len(end.cells), end.cells))
    return start, exit_


def _refuse_if_s_may_be_the_exit(grid: Sketch, start: End, exit_: End) -> None:
    """Ask the user if S could mean Saída (exit) rather than Start.

    That is likely if a C (começo) or a P (partida) is further from the S than the exit's mark is.
    """
    if start.name not in "Ss" or exit_.name not in "FfGg":
        return
    here = start.cells[0]
    reach = max(distance(here, cell) for cell in exit_.cells)
    for rival in filter(None, (_mark(grid, mark) for mark in _STARTS_BEFORE_SAIDA)):
        if len(rival.cells) == 1 and distance(here, rival.cells[0]) > reach:
            message = _(
                'The mark "{s}" may be the start or the exit. Say which: '
                "--start {s} --exit {exit}, or --start {start} --exit {s}."
            )
            message = message.format(s=start.name, exit=exit_.name, start=rival.name)
            raise InputError(message, line=grid.lines[here[1]])


def _lone_mark_and_gaps(
    grid: Sketch, named_start: End | None, named_exit: End | None
) -> tuple[End | None, End | None]:
    """Guess the start and the exit from unpaired marks and from the gaps in the outer wall."""
    # There is only one start, so a letter that is in several cells is a thing on the floor.
    starts = [end for mark in _LONE_STARTS if (end := _mark(grid, mark)) and len(end.cells) == 1]
    start = min(starts, key=lambda end: end == named_exit, default=None)
    exit_ = next(filter(None, (_mark(grid, mark) for mark in _LONE_EXITS)), None)
    if start and exit_:
        return start, exit_
    if known := start or exit_:
        gaps = [_at(gap) for gap in grid.gaps if gap not in known.cells]
        other = gaps[0] if len(gaps) == 1 else None
        return start or other, exit_ or other
    if len(grid.gaps) == 1 and (named := named_start or named_exit):
        return (None, _at(grid.gaps[0])) if named.cells != grid.gaps else (None, None)
    if len(grid.gaps) != 2:
        return None, None
    first, second = sorted(grid.gaps, key=lambda gap: (-_arrow_sign(grid, gap), sum(gap), gap[1]))
    return _at(first), _at(second)


def _arrow_sign(grid: Sketch, gap: Cell) -> int:
    """1 if an arrow at the gap points into the maze, -1 if out of it, 0 if there is none."""
    for arrow, way in ARROWS.items():
        if gap in grid.marks.get(arrow, ()):
            (x, y), (dx, dy) = gap, STEP[way]
            return 1 if (x + dx, y + dy) in grid else -1
    return 0


def nearest_goal(grid: Sketch, start: Cell, goals: list[Cell]) -> Cell | None:
    """The goal that takes the fewest steps to walk to, if any can be walked to."""
    safe = (cell for cell in grid.cells() if grid.ways(cell) and cell not in grid.hazards)
    floor = grid.graph([start, *safe])
    nearest_first = nx.single_source_shortest_path_length(floor, start)
    return next(filter(set(goals).__contains__, nearest_first), None)


def is_solvable(grid: Sketch, hints: Hints) -> bool:
    """Whether the grid has a start, an exit and a way between them, as a maze is meant to."""
    try:
        start, exit_ = choose_ends(grid, hints)
    except InputError:
        return False
    return bool(start.cells and nearest_goal(grid, start.cells[0], exit_.cells))
