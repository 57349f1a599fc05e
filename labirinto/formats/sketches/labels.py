"""What is written inside a wall drawing's cells: numbers and marks."""

import re
from collections.abc import Iterable

from labirinto.common.errors import InputError
from labirinto.common.findings import Finding
from labirinto.common.language import _
from labirinto.common.text import fold, shorten
from labirinto.compass import Cell
from labirinto.formats.protocol import NotAMazeError
from labirinto.formats.sketches.sketch import Sketch
from labirinto.formats.vocabulary import whole_number

_WORDS = {
    **dict.fromkeys(("inicio", "ini", "entrada", "partida", "start", "enter", "in"), "I"),
    **dict.fromkeys(
        ("fim", "saida", "sai", "chegada", "finish", "end", "exit", "goal", "out"), "F"
    ),
    "perigo": "X",
}


def read_labels(grid: Sketch, row: int, line: int, labels: Iterable[tuple[int, str]]) -> None:
    """Put the numbers and marks of one line's labels, such as "18X", into the grid."""
    for column, label in labels:
        cell = column, row
        for token in re.findall(r"\d+|[^\W\d_]+|\S", label):
            if token.isdecimal():
                _write_number(grid, cell, token, line)
                continue
            marks = _WORDS.get(fold(token), token)
            if len(marks) > 3:
                message = _('A cell holds the word "{word}". Cells take a number, and I, F or X.')
                # Words in the very first row are a table's header, not a slip in a maze.
                error = InputError if row else NotAMazeError
                raise error(message.format(word=shorten(token)), line=line)
            for mark in marks:
                if mark in "Xx":
                    grid.hazards.add(cell)
                if cell not in grid.marks.setdefault(mark, [])[-1:]:
                    grid.marks[mark].append(cell)


def _write_number(grid: Sketch, cell: Cell, digits: str, line: int) -> None:
    number = whole_number(digits)
    if number is None or cell in grid.numbers:
        message = _("The cell at {column},{row} holds two numbers, or one too long. Keep one.")
        raise InputError(message.format(column=cell[0], row=cell[1]), line=line)
    if number in grid.taken:
        message = _("Two cells hold the number {number}. Give this one another, or none.")
        grid.findings.append(
            Finding.error("duplicate-key", message.format(number=number), (number,), line)
        )
    else:
        grid.numbers[cell] = number
        grid.taken.add(number)
