"""A board as the JSON from which the page draws it."""

from labirinto.common.errors import InputError
from labirinto.editor.board import Board
from labirinto.game import Game
from labirinto.layout.numbering import reading_numbers
from labirinto.maze.compass import Cell


def view(board: Board) -> dict[str, object]:
    """Everything that the page needs to draw the board."""
    return {
        "columns": board.columns,
        "rows": board.rows,
        "name": board.name,
        "author": board.author,
        "intro": board.intro,
        "floor": sorted({*board.grid.dug(), *board.numbers}),
        "openings": sorted(board.openings),
        "crossroads": [_crossroads(board, cell) for cell in sorted(board.numbers)],
        "faulty": [{"cell": board.cells[p.here], "way": p.way} for p in sorted(board.faulty)],
        "canRenumber": not board.faulty and board.numbers != reading_numbers(board.numbers),
        "unplayable": _why_unplayable(board),
    }


def _why_unplayable(board: Board) -> str | None:
    try:
        if board.faulty:
            Game.begin(board.maze)
    except InputError as error:
        return error.message
    return None


def _crossroads(board: Board, cell: Cell) -> dict[str, object]:
    held = board.at(cell)
    return {
        "number": board.numbers[cell],
        "cell": cell,
        "start": cell == board.start,
        "exit": cell == board.exit,
        "hazard": bool(held.hazard),
        "clue": held.text,
        "death": held.hazard if isinstance(held.hazard, str) else "",
        "hasExtra": bool(held.extra),
    }
