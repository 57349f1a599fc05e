"""What is written inside a wall drawing's cells: numbers and marks."""

import re
from bisect import bisect

from labirinto.common.errors import InputError
from labirinto.common.findings import Finding
from labirinto.common.language import _
from labirinto.common.text import fold, shorten
from labirinto.formats.protocol import NotAMazeError
from labirinto.formats.sketches.sketch import Sketch
from labirinto.formats.sketches.typos import Position
from labirinto.formats.sketches.wall_chars import NumberedLine
from labirinto.maze.compass import Cell
from labirinto.maze.vocabulary import whole_number

_TOKEN = re.compile(r"\d+|[^\W\d_]+|\S")
_MISTYPED_BARS = set("lIi1")
_WORDS = {
    **dict.fromkeys(("inicio", "ini", "entrada", "partida", "start", "enter", "in"), "I"),
    **dict.fromkeys(
        ("fim", "saida", "sai", "chegada", "finish", "end", "exit", "goal", "out"), "F"
    ),
    "perigo": "X",
}


def read_labels(
    grid: Sketch, row: int, line: NumberedLine, columns: list[int], chars: set[str]
) -> None:
    """Put the numbers and marks in one line's cells, such as "18X", into the grid."""
    text = line.text.translate(dict.fromkeys(map(ord, chars), " "))
    # Where the outer wall is open, a mark in the gap or beyond it belongs to the cell.
    left = columns[0] if line.at(columns[0]) in chars else 0
    right = columns[-1] + 1 if line.at(columns[-1]) in chars else len(text)
    warn_of_outside_text(grid, line, left, right)
    for column in columns[1:-1]:
        if line.at(column) in _MISTYPED_BARS and line.at(column - 1) == " ":
            message = _("Column {column} is where a wall goes. Type | for a wall, or a space.")
            raise line.error(message, column)
        if text[column - 1 : column + 1].isalnum() and column < len(text):
            message = _("What is written at column {column} spills over two cells. Keep it in one.")
            raise line.error(message, column)
    for token in _TOKEN.finditer(text, left, right):
        cell = bisect(columns, token.start(), 1, len(columns) - 1) - 1, row
        if token[0].isdecimal():
            _write_number(grid, cell, token[0], line.number)
        else:
            _write_marks(grid, cell, token[0], line.position(token.start()))


def warn_of_outside_text(grid: Sketch, line: NumberedLine, left: int, right: int) -> None:
    """Record a warning for any text that the line has outside these columns."""
    text = line.text[:left] + " " * (right - left) + line.text[right:]
    if stray := re.search(r"\S+", text):
        message = _('"{text}" at column {column} is outside the outer wall, and has no effect.')
        grid.outside_text.append(line.position(stray.start()).typo(message, text=shorten(stray[0])))


def mark_for(word: str) -> str:
    """The mark that a word such as "início" stands for, or else the word."""
    return _WORDS.get(fold(word), word)


def _write_marks(grid: Sketch, cell: Cell, word: str, position: Position) -> None:
    marks = mark_for(word)
    if len(marks) > 3:
        message = _('A cell holds the word "{word}". Cells take a number, and I, F or X.')
        # Words in the very first row are a table's header, not a typo in a maze.
        error = InputError if cell[1] else NotAMazeError
        raise error(message.format(word=shorten(word)), line=position.line)
    for mark in marks:
        if mark in "Xx":
            grid.hazards.add(cell)
        if (cell, mark) not in grid.mark_positions:
            grid.mark_positions[cell, mark] = position
            grid.marks.setdefault(mark, []).append(cell)


def _write_number(grid: Sketch, cell: Cell, digits: str, line: int) -> None:
    number = whole_number(digits)
    if number is None or cell in grid.numbers:
        message = _(
            "The cell at {column},{row} holds two numbers, or a number with too many digits. "
            "Leave one short number in it."
        )
        raise InputError(message.format(column=cell[0], row=cell[1]), line=line)
    if number in grid.taken:
        message = _(
            "Two cells hold the number {number}. Change the number in this one, or remove it."
        )
        grid.findings.append(
            Finding.error("duplicate-key", message.format(number=number), (number,), line)
        )
    else:
        grid.numbers[cell] = number
        grid.taken.add(number)
