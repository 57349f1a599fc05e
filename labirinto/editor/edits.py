"""The edits. Each takes a board and returns the next, or refuses with an `InputError`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count, pairwise
from typing import Any, TypeVar

from labirinto.common.errors import InputError
from labirinto.common.language import _, listing
from labirinto.common.text import tidy
from labirinto.editor.board import MIN_SIDE, Board, Contents, limit_size, opening
from labirinto.layout.numbering import reading_numbers
from labirinto.maze.compass import STEP, Cell, Direction, Passage, bearing, distance

T = TypeVar("T")


def dig(board: Board, path: Sequence[Cell]) -> Board:
    """Open every wall along a path of cells side by side."""
    return _changed(board, openings=board.openings | {opening(*step) for step in pairwise(path)})


def toggle_wall(board: Board, cell: Cell, other: Cell) -> Board:
    """Open the wall between two cells side by side, or close it."""
    return _changed(board, openings=board.openings ^ {opening(cell, other)})


def erase(board: Board, cells: Sequence[Cell]) -> Board:
    """Fill the cells with rock. A cell that has a text keeps it, and so stays a crossroads."""
    erased = set(cells)
    contents = {
        cell: held for cell, held in board.contents.items() if cell not in erased or held.has_text
    }
    openings = frozenset(filter(erased.isdisjoint, board.openings))
    return _changed(board, openings=openings, contents=contents, faulty=_away_from(board, erased))


def can_open(board: Board, passage: Passage) -> bool:
    """Whether a straight corridor in the passage's direction would join its two ends."""
    here, way, there = passage
    return there in board.cells and bearing(board.cells[here], board.cells[there]) == way


def open_passage(board: Board, passage: Passage) -> Board:
    """Dig the corridor that a faulty passage describes."""
    (x, y), (dx, dy) = board.cells[passage.here], STEP[passage.way]
    length = distance((x, y), board.cells[passage.there])
    return dig(board, [(x + dx * step, y + dy * step) for step in range(length + 1)])


def remove_passage(board: Board, passage: Passage) -> Board:
    """Remove a faulty passage, from both of its ends."""
    ends = {passage.here, passage.there}
    return _changed(board, faulty=frozenset(p for p in board.faulty if {p.here, p.there} != ends))


def place_start(board: Board, cell: Cell) -> Board:
    """Move the start. If it is put on the exit, the two swap places."""
    _keep_off_hazards(board, cell)
    return _changed(board, start=cell, exit=board.start if cell == board.exit else board.exit)


def place_exit(board: Board, cell: Cell) -> Board:
    """Move the exit. If it is put on the start, the two swap places."""
    _keep_off_hazards(board, cell)
    return _changed(board, exit=cell, start=board.exit if cell == board.start else board.start)


def place_hazard(board: Board, cell: Cell) -> Board:
    """Make a cell deadly. One that is deadly already stays as it is."""
    return board if board.at(cell).hazard else write_death(board, cell, "")


def remove_hazard(board: Board, cell: Cell) -> Board:
    """Make a cell safe."""
    return _with_contents(board, cell, board.at(cell)._replace(hazard=False))


def remove_clue(board: Board, cell: Cell) -> Board:
    """Delete a cell's clue, and any unknown keys that the file had there."""
    return _with_contents(board, cell, Contents(hazard=board.at(cell).hazard))


def write_clue(board: Board, cell: Cell, text: str) -> Board:
    """Set what the player is told on arriving there."""
    return _with_contents(board, cell, board.at(cell)._replace(text=tidy(text)))


def write_death(board: Board, cell: Cell, text: str) -> Board:
    """Set how a hazard kills. If the text is empty, the game uses its standard sentence."""
    if cell in (board.start, board.exit) and not board.at(cell).hazard:
        raise InputError(_("The start and the exit cannot be hazards. Choose another cell."))
    return _with_contents(board, cell, board.at(cell)._replace(hazard=tidy(text) or True))


def write_heading(board: Board, key: str, text: str) -> Board:
    """Set the maze's name, author or intro."""
    return _changed(board, **{key: tidy(text)})


def renumber(board: Board) -> Board:
    """Put the numbers in reading order. No other edit changes a crossroads' number."""
    if board.faulty:
        raise InputError(_("First dig or remove the faulty passages that are on the list."))
    return replace(board, numbers=reading_numbers(board.numbers), former={})


def grow(board: Board, side: Direction) -> Board:
    """Add a row or a column of rock on that side."""
    grown = _resized(board, side, 1)
    limit_size(grown.columns, grown.rows)
    return grown


def shrink(board: Board, side: Direction) -> Board:
    """Remove the row or the column on that side. A start or an exit there moves one cell in."""
    cut = _resized(board, side, -1)
    if min(cut.columns, cut.rows) < MIN_SIDE:
        raise InputError(_("The grid cannot be any smaller."))
    inside = cut.grid.__contains__
    if written := [cut.numbers[c] for c, p in cut.contents.items() if p.has_text and not inside(c)]:
        message = _("That would lose what is written at {numbers}. Delete the text first.")
        raise InputError(message.format(numbers=listing(sorted(written))))
    start, exit_ = (_nearest_inside(cut, cell) for cell in (cut.start, cut.exit))
    moved = {start, exit_} - {cut.start, cut.exit}
    if (start == exit_ and cut.start != cut.exit) or any(cut.at(cell).hazard for cell in moved):
        raise InputError(
            _("The start or the exit would land on a hazard, or on each other. Move it first.")
        )
    return _changed(
        cut,
        start=start,
        exit=exit_,
        openings=frozenset(pair for pair in cut.openings if all(map(inside, pair))),
        contents={cell: held for cell, held in cut.contents.items() if inside(cell)},
        faulty=_away_from(cut, {cell for cell in cut.numbers if not inside(cell)}),
    )


def _resized(board: Board, side: Direction, lines: int) -> Board:
    """The board with that many rows or columns added on one side, or removed if negative."""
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
        contents=moved_keys(board.contents),
        former=moved_keys(board.former),
    )


def _nearest_inside(board: Board, cell: Cell) -> Cell:
    return min(max(cell[0], 0), board.columns - 1), min(max(cell[1], 0), board.rows - 1)


def _away_from(board: Board, cells: set[Cell]) -> frozenset[Passage]:
    """The faulty passages that have neither end in these cells."""
    numbers = {board.numbers.get(cell) for cell in cells}
    return frozenset(p for p in board.faulty if numbers.isdisjoint((p.here, p.there)))


def _keep_off_hazards(board: Board, cell: Cell) -> None:
    if board.at(cell).hazard:
        raise InputError(_("The start and the exit cannot be hazards. Choose another cell."))


def _with_contents(board: Board, cell: Cell, held: Contents) -> Board:
    contents = {**board.contents, cell: held}
    return _changed(board, contents={at: there for at, there in contents.items() if any(there)})


def _changed(before: Board, **changes: Any) -> Board:
    """The board with these changes. Its crossroads keep their numbers; new ones take free ones."""
    after = replace(before, **changes)
    # Digging out of a crossroads replaces the faulty passage that it had on that side.
    if dug := {p for p in after.faulty if p.way in after.grid.ways(after.cells[p.here])}:
        after = replace(after, faulty=after.faulty - dug)
    # A file may number a point on a straight corridor. The number stays until its walls change.
    untouched = [
        cell
        for cell in before.numbers.keys() - before.marked
        if set(before.grid.ways(cell)) == set(after.grid.ways(cell)) and cell in after.grid
    ]
    cells = after.grid.crossroads([*after.marked, *untouched])
    numbers = {cell: before.numbers[cell] for cell in cells if cell in before.numbers}
    taken = {*numbers.values(), *(passage.there for passage in after.faulty)}
    for cell in cells:
        if cell not in numbers and cell in before.former and before.former[cell] not in taken:
            numbers[cell] = before.former[cell]
            taken.add(numbers[cell])
    free = (number for number in count(1) if number not in taken)
    numbers |= {cell: next(free) for cell in cells if cell not in numbers}
    return replace(after, numbers=numbers, former={**before.former, **before.numbers})
