"""From the JSON that the page sends to the edit that it means."""

from itertools import pairwise
from typing import Any

from labirinto.compass import DIRECTIONS, Cell
from labirinto.web.editor import edits
from labirinto.web.editor.board import Board

_AT_A_CELL = {"start": edits.place_start, "exit": edits.place_exit, "hazard": edits.toggle_hazard}
_TYPED_AT_A_CELL = {"clue": edits.write_clue, "death": edits.write_death}
_AT_A_SIDE = {"grow": edits.grow, "shrink": edits.shrink}


class MalformedError(ValueError):
    """The request is none that the page would send about this board."""


def apply(board: Board, request: Any) -> Board:
    """The board after the edit that is asked for."""
    match request:
        case {"do": "dig", "cells": list(cells)}:
            return edits.dig(board, _path(board, cells))
        case {"do": "wall", "cells": [one, other]}:
            return edits.toggle_wall(board, *_path(board, [one, other]))
        case {"do": "erase", "cells": list(cells)}:
            return edits.erase(board, [_cell(board, cell) for cell in cells])
        case {"do": str(name), "cell": cell} if name in _AT_A_CELL:
            return _AT_A_CELL[name](board, _cell(board, cell))
        case {"do": str(name), "cell": cell, "text": str(text)} if name in _TYPED_AT_A_CELL:
            return _TYPED_AT_A_CELL[name](board, _cell(board, cell), text)
        case {"do": "name" | "author" | "intro" as key, "text": str(text)}:
            return edits.write_heading(board, key, text)
        case {"do": str(name), "side": side} if name in _AT_A_SIDE and side in DIRECTIONS:
            return _AT_A_SIDE[name](board, side)
        case {"do": "renumber"}:
            return edits.renumber(board)
    raise MalformedError


def field_typed_in(request: dict[str, Any]) -> object:
    """What tells one text field from another, or None if the edit is not typing."""
    return (request["do"], request.get("cell")) if "text" in request else None


def _cell(board: Board, value: Any) -> Cell:
    match value:
        case [int(column), int(row)] if (column, row) in board.grid:
            return int(column), int(row)
    raise MalformedError


def _path(board: Board, values: list[Any]) -> list[Cell]:
    cells = [_cell(board, value) for value in values]
    if any(other not in board.grid.neighbours(cell) for cell, other in pairwise(cells)):
        raise MalformedError
    return cells
