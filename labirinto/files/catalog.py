"""The one table of formats: how a file is recognised, and which functions read and write it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from labirinto.common.workbooks import is_workbook
from labirinto.formats import carried, dot, drawing, graphml, json_file, sketches, table, workbook
from labirinto.formats.picture_kinds import is_picture
from labirinto.formats.protocol import Content, Hints, Written
from labirinto.formats.signature import is_signed
from labirinto.maze import Maze


class Format(NamedTuple):
    """A kind of file that can be read. If we write it too, `suffix` is its key in `WRITERS`."""

    recognises: Callable[[Content], object]
    read: Callable[[Content, Hints], Maze]
    suffix: str = ""


# An object, but not a matrix from a C or Java program, nor a title in braces.
_OBJECT = re.compile(r"""\s*\{(?!\s*(\{|\d\s*,|'.',)|[\w ]+\} *\n+[^\n])""")
_KEY = re.compile(r'"\s*:')
_MATRIX = re.compile(r"\s*\[\s*\[")
_XML = re.compile(r"\s*<([?!]|graphml|html|svg)", re.IGNORECASE)


def _is_json(file: Content) -> bool:
    """Whether the file begins as a JSON object, or is named `.json` and cannot be a drawing."""
    if _OBJECT.match(file.text):
        return True
    if file.suffix != ".json" or _MATRIX.match(file.text):
        return False
    return bool(_KEY.search(file.text)) or "\n" not in file.text.strip()


def _read_picture(content: Content, hints: Hints) -> Maze:
    from labirinto.formats import pictures  # not at the top, since it loads SciPy

    return pictures.read(content, hints)


def _write_page(maze: Maze) -> Written:
    from labirinto.views import page  # not at the top, since it loads matplotlib

    return page.write(maze)


JSON = Format(_is_json, json_file.read, ".json")
DRAWING = Format(drawing.recognises, drawing.read, ".txt")
# The first format that recognises a file reads it. The binary ones come before the text ones.
FORMATS = (
    Format(lambda file: is_signed(file.data), carried.read),
    Format(lambda file: is_workbook(file.data), workbook.read),
    Format(is_picture, _read_picture),
    JSON,
    Format(lambda file: _XML.match(file.text), graphml.read, ".graphml"),
    Format(table.recognises, table.read, ".csv"),
    DRAWING,
    Format(lambda _file: True, sketches.read),
)
WRITERS: dict[str, Callable[[Maze], Written]] = {
    ".json": json_file.write,
    ".graphml": graphml.write,
    ".csv": table.write,
    ".txt": drawing.write,
    ".dot": dot.write,
    ".gv": dot.write,
    ".html": _write_page,
}


def recognise(content: Content) -> Format:
    """The format of a file."""
    return next(entry for entry in FORMATS if entry.recognises(content))
