"""The one table of formats: how each is known, and which module reads and writes it."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from labirinto.formats import drawing
from labirinto.formats.protocol import Content, Hints, Written
from labirinto.formats.table import is_table
from labirinto.maze import Maze


class Format(NamedTuple):
    """A module with `read`, if files can be recognised as its own, and `write`, if it has suffixes.

    It is imported only then, since some need NumPy or matplotlib.
    """

    module: str
    recognises: Callable[[Content], object] = lambda _content: False
    suffixes: tuple[str, ...] = ()

    def read(self, content: Content, hints: Hints) -> Maze:
        maze: Maze = import_module(self.module).read(content, hints)
        return maze

    def write(self, maze: Maze) -> Written:
        written: Written = import_module(self.module).write(maze)
        return written


_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0", re.DOTALL)
_JSON = re.compile(r"\s*\{(?!\s*(\{|\d\s*,|'.',))")  # and not a matrix from a C or Java program
_XML = re.compile(r"\s*<[?!a-zA-Z]")

JSON = Format("labirinto.formats.json_file", lambda file: _JSON.match(file.text), (".json",))
DRAWING = Format("labirinto.formats.drawing", drawing.recognises, (".txt",))
# The first that recognises a file reads it.
FORMATS = (
    Format("labirinto.formats.pictures", lambda file: _PICTURE.match(file.data)),
    JSON,
    Format("labirinto.formats.graphml", lambda file: _XML.match(file.text), (".graphml",)),
    Format("labirinto.formats.table", lambda file: is_table(file.text), (".csv",)),
    DRAWING,
    Format("labirinto.formats.sketches", lambda _file: True),
    Format("labirinto.formats.dot", suffixes=(".dot", ".gv")),
    Format("labirinto.web.page", suffixes=(".html",)),
)
WRITERS = {suffix: entry for entry in FORMATS for suffix in entry.suffixes}


def recognise(content: Content) -> Format:
    """The format of a file."""
    return next(entry for entry in FORMATS if entry.recognises(content))
