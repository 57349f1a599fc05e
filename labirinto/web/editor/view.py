"""A board as the JSON from which the page draws it."""

from labirinto.compass import Cell
from labirinto.layout.numbering import reading_numbers
from labirinto.web.editor.board import Board


def view(board: Board) -> dict[str, object]:
    """The board, with nothing left for the page to work out."""
    return {
        "columns": board.columns,
        "rows": board.rows,
        "name": board.name,
        "author": board.author,
        "intro": board.intro,
        "floor": sorted({*board.grid.dug(), *board.numbers}),
        "openings": sorted(board.openings),
        "crossroads": [_crossroads(board, cell) for cell in sorted(board.numbers)],
        "inOrder": board.numbers == reading_numbers(board.numbers),
    }


def _crossroads(board: Board, cell: Cell) -> dict[str, object]:
    place = board.place(cell)
    return {
        "number": board.numbers[cell],
        "cell": cell,
        "start": cell == board.start,
        "exit": cell == board.exit,
        "hazard": bool(place.hazard),
        "clue": place.text,
        "death": place.hazard if isinstance(place.hazard, str) else "",
    }
