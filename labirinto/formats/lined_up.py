"""Tables whose columns are lined up with spaces, where an empty cell is only more spaces."""

import re
from collections.abc import Callable

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.common.tables import MAX_ROWS, HeaderTest, check_size
from labirinto.common.text import fold

_WORD = re.compile(r'"[^"]*"|\S+')


def with_semicolons(
    text: str, is_header: HeaderTest, last_needed: Callable[[list[str]], int]
) -> str:
    """Convert the table to CSV with semicolons.

    A short row that is not lined up with the header is read from left to right. It is refused
    unless it reaches the column that `last_needed` returns.
    """
    check_size(text.count("\n") - 100, 0, MAX_ROWS)
    lines = text.expandtabs().split("\n")
    first = next((i for i, line in enumerate(lines) if is_header(fold(line).split())), 0)
    titles = list(_WORD.finditer(lines[first]))
    needed = last_needed(fold(lines[first]).split()) + 1
    for index in range(first, len(lines)):
        words = list(_WORD.finditer(lines[index]))
        cells = [word[0] for word in words]
        if len(words) < len(titles) and lines[index].strip(" -:`=+"):
            cells = _under(titles, words) or cells
            if len(cells) < needed:
                message = _(
                    "This row is not lined up with the header, so it is not clear which of "
                    "its cells are empty. Type a - in each empty cell."
                )
                raise InputError(message, line=index + 1)
        lines[index] = ";".join(cells)
    return "\n".join(lines)


def _under(titles: list[re.Match[str]], words: list[re.Match[str]]) -> list[str] | None:
    """The word under each title, or None unless each word is under exactly one title, alone."""
    cells = [""] * len(titles)
    for word in words:
        above = [
            index
            for index, title in enumerate(titles)
            if title.start() < word.end() and word.start() < title.end()
        ]
        if len(above) != 1 or cells[above[0]]:
            return None
        cells[above[0]] = word[0]
    return cells
