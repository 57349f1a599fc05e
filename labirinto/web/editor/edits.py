"""The edits. Each takes a board and returns the next, or refuses with an `InputError`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count, pairwise
from typing import Any, TypeVar

from labirinto.common.errors import InputError
from labirinto.common.language import _, listing
from labirinto.common.text import tidy
from labirinto.compass import STEP, Cell, Direction
from labirinto.layout.numbering import reading_numbers
from labirinto.web.editor.board import MIN_SIDE, Board, Place, limit_size, opening

T = TypeVar("T")


def dig(board: Board, path: Sequence[Cell]) -> Board:
    """Open every wall along a path of cells side by side."""
    return _changed(board, openings=board.openings | {opening(*step) for step in pairwise(path)})


def toggle_wall(board: Board, cell: Cell, other: Cell) -> Board:
    """Open the wall between two cells side by side, or close it."""
    return _changed(board, openings=board.openings ^ {opening(cell, other)})


def erase(board: Board, cells: Sequence[Cell]) -> Board:
    """Wall the cells in. What is written in one goes only if it was walled in already."""
    erased = set(cells)
    places = {
        cell: place
        for cell, place in board.places.items()
        if cell not in erased or (_has_words(place) and not board.grid.is_rock(cell))
    }
    openings = frozenset(filter(erased.isdisjoint, board.openings))
    return _changed(board, openings=openings, places=places)


def place_start(board: Board, cell: Cell) -> Board:
    """Move the start. Put on the exit, it changes places with it."""
    _keep_off_hazards(board, cell)
    return _changed(board, start=cell, exit=board.start if cell == board.exit else board.exit)


def place_exit(board: Board, cell: Cell) -> Board:
    """Move the exit. Put on the start, it changes places with it."""
    _keep_off_hazards(board, cell)
    return _changed(board, exit=cell, start=board.exit if cell == board.start else board.start)


def toggle_hazard(board: Board, cell: Cell) -> Board:
    """Make a safe cell deadly, or a deadly one safe."""
    place = board.place(cell)
    if not place.hazard and cell in (board.start, board.exit):
        raise InputError(_("The start and the exit cannot be hazards. Choose another cell."))
    return _holding(board, cell, place._replace(hazard=not place.hazard))


def write_clue(board: Board, cell: Cell, text: str) -> Board:
    """Set what the player is told on arriving there."""
    return _holding(board, cell, board.place(cell)._replace(text=tidy(text)))


def write_death(board: Board, cell: Cell, text: str) -> Board:
    """Set how a hazard kills. With no words, it is the stock death."""
    return _holding(board, cell, board.place(cell)._replace(hazard=tidy(text) or True))


def write_heading(board: Board, key: str, text: str) -> Board:
    """Set the maze's name, author or intro."""
    return _changed(board, **{key: tidy(text)})


def renumber(board: Board) -> Board:
    """Put the numbers in reading order: the one edit that changes any."""
    return replace(board, numbers=reading_numbers(board.numbers), former={})


def grow(board: Board, side: Direction) -> Board:
    """Add a row or a column of rock on that side."""
    grown = _resized(board, side, 1)
    limit_size(grown.columns, grown.rows)
    return grown


def shrink(board: Board, side: Direction) -> Board:
    """Remove the row or the column on that side. The start and the exit step out of its way."""
    cut = _resized(board, side, -1)
    if min(cut.columns, cut.rows) < MIN_SIDE:
        raise InputError(_("The grid cannot be any smaller."))
    inside = cut.grid.__contains__
    if told := [cut.numbers[c] for c, p in cut.places.items() if _has_words(p) and not inside(c)]:
        message = _("That would lose what is written at {numbers}. Delete the text first.")
        raise InputError(message.format(numbers=listing(sorted(told))))
    start, exit_ = (_nearest_inside(cut, cell) for cell in (cut.start, cut.exit))
    return _changed(
        cut,
        start=start,
        exit=exit_,
        openings=frozenset(pair for pair in cut.openings if all(map(inside, pair))),
        places={cell: place for cell, place in cut.places.items() if inside(cell)},
    )


def _resized(board: Board, side: Direction, lines: int) -> Board:
    """The board with its edge on that side moved outward, and all else as it was."""
    dx, dy = STEP[side]

    def moved(cell: Cell) -> Cell:
        return cell[0] + lines * (side == "O"), cell[1] + lines * (side == "N")

    def moved_keys(by_cell: Mapping[Cell, T]) -> dict[Cell, T]:
        return {moved(cell): value for cell, value in by_cell.items()}

    return replace(
        board,
        columns=board.columns + lines * abs(dx),
        rows=board.rows + lines * abs(dy),
        start=moved(board.start),
        exit=moved(board.exit),
        openings=frozenset((moved(cell), moved(other)) for cell, other in board.openings),
        numbers=moved_keys(board.numbers),
        places=moved_keys(board.places),
        former=moved_keys(board.former),
    )


def _nearest_inside(board: Board, cell: Cell) -> Cell:
    return min(max(cell[0], 0), board.columns - 1), min(max(cell[1], 0), board.rows - 1)


def _has_words(place: Place) -> bool:
    return bool(place.text or place.extra) or isinstance(place.hazard, str)


def _keep_off_hazards(board: Board, cell: Cell) -> None:
    if board.place(cell).hazard:
        raise InputError(_("The start and the exit cannot be hazards. Choose another cell."))


def _holding(board: Board, cell: Cell, place: Place) -> Board:
    places = {**board.places, cell: place}
    return _changed(board, places={at: held for at, held in places.items() if any(held)})


def _changed(before: Board, **changes: Any) -> Board:
    """The board with these changes. Its crossroads keep their numbers; new ones take free ones."""
    after = replace(before, **changes)
    # A file may number a plain point on a straight corridor. It lasts as long as its walls.
    untouched = [
        cell
        for cell in before.numbers.keys() - before.marked
        if set(before.grid.ways(cell)) == set(after.grid.ways(cell)) and cell in after.grid
    ]
    cells = after.grid.crossroads([*after.marked, *untouched])
    numbers = {cell: before.numbers[cell] for cell in cells if cell in before.numbers}
    taken = set(numbers.values())
    for cell in cells:
        if cell not in numbers and cell in before.former and before.former[cell] not in taken:
            numbers[cell] = before.former[cell]
            taken.add(numbers[cell])
    free = (number for number in count(1) if number not in taken)
    numbers |= {cell: next(free) for cell in cells if cell not in numbers}
    return replace(after, numbers=numbers, former={**before.former, **before.numbers})
