"""Turning the JSON that the page sends into an edit, and into a notice for the user."""

from itertools import pairwise
from typing import Any

from labirinto.common.language import _, listing
from labirinto.common.text import one_line, shorten
from labirinto.editor import edits
from labirinto.editor.board import Board
from labirinto.maze.compass import DIRECTIONS, Cell, Passage

_AT_A_CELL = {
    "start": edits.place_start,
    "exit": edits.place_exit,
    "hazard": edits.place_hazard,
    "remove-hazard": edits.remove_hazard,
    "remove-clue": edits.remove_clue,
}
_TYPED_AT_A_CELL = {"clue": edits.write_clue, "death": edits.write_death}
_AT_A_SIDE = {"grow": edits.grow, "shrink": edits.shrink}


class MalformedError(ValueError):
    """The page would never send this request for this board."""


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
        case {"do": "open", "passage": value} if edits.can_open(board, _faulty(board, value)):
            return edits.open_passage(board, _faulty(board, value))
        case {"do": "remove", "passage": value}:
            return edits.remove_passage(board, _faulty(board, value))
        case {"do": "renumber"}:
            return edits.renumber(board)
    raise MalformedError


def typing_visit(request: dict[str, Any]) -> object:
    """An id of the user's visit to a text field, or None if the edit is not typing."""
    return (request["do"], request.get("cell"), request.get("visit")) if "text" in request else None


def notice(request: dict[str, Any], before: Board, after: Board) -> str | None:
    """A notice for the user if the edit removed a text, or if the eraser kept one."""
    if request["do"] == "erase":
        cells = {_cell(after, cell) for cell in request["cells"]}
        if kept := sorted(after.numbers[cell] for cell in cells if after.at(cell).has_text):
            message = _("The text at {numbers} was kept. To remove it, use the button under it.")
            return message.format(numbers=listing(kept))
    elif "text" not in request and (removed := before.texts - after.texts):
        message = _('"{text}" was removed. Undo brings it back.')
        return message.format(text=shorten(one_line(min(removed))))
    return None


def _faulty(board: Board, value: Any) -> Passage:
    for passage in board.faulty:
        if list(passage) == value:
            return passage
    raise MalformedError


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
