"""Maze files. The content tells what a file is; the suffix, what a new one becomes.

Each format is a module, loaded only when needed, with `read(content, hints)`, or
`write(maze)`, or both.
"""

import re
from importlib import import_module
from pathlib import Path

from labirinto.common.errors import FilePath, InputError, blaming
from labirinto.common.language import _
from labirinto.common.reading import NotTextError, decode, read_bytes
from labirinto.common.writing import write_bytes
from labirinto.formats.protocol import Hints, NotAMazeError, Written
from labirinto.maze import Maze

MAX_MEGABYTES = 200

WRITERS = {
    ".json": "formats.json_file",
    ".txt": "formats.sketches.writer",
    ".csv": "formats.table",
    ".graphml": "formats.graphml",
    ".dot": "formats.dot",
    ".gv": "formats.dot",
    ".html": "web.page",
}

_JSON = re.compile(r"\s*\{(?!\s*(\{|\d\s*,|'.',))")  # and not a matrix from a C or Java program
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0", re.DOTALL)


def load(
    path: FilePath,
    *,
    start: int | str | None = None,
    exit: int | str | None = None,
    wall: str | None = None,
) -> Maze:
    """The maze in a file of any readable format.

    `start` and `exit` (a number, a mark or "column,row") and `wall` (characters) settle what
    a drawing or a table leaves open.
    """
    first, last = (None if hint is None else str(hint).strip() for hint in (start, exit))
    hints = Hints(first, last, wall)
    with blaming(path):
        data = read_bytes(path, MAX_MEGABYTES)
        if _PICTURE.match(data):
            from labirinto.formats import pictures

            return pictures.read(data, hints)
        return _read_text(_text(data), Path(path).suffix.lower(), hints)


def _text(data: bytes) -> str:
    try:
        if data.startswith(b"%PDF"):
            raise NotAMazeError(_("A PDF cannot be read as a maze. Use the file it was made from."))
        return decode(data)
    except NotTextError as error:
        raise NotAMazeError(error.message) from None


def is_json_file(path: FilePath) -> bool:
    """Whether a readable maze file is in JSON."""
    data = read_bytes(path, MAX_MEGABYTES)
    return not _PICTURE.match(data) and bool(_JSON.match(_text(data)))


def _read_text(text: str, suffix: str, hints: Hints) -> Maze:
    from labirinto.formats import json_file

    if _JSON.match(text):
        return json_file.read(text, hints)
    if re.match(r"\s*<[?!a-zA-Z]", text):
        from labirinto.formats import graphml

        return graphml.read(text, hints)
    from labirinto.formats import sketches, table

    try:
        return table.read(text, hints) or sketches.read(text, hints)
    except InputError as error:
        # Broken from its first character on, or of the wrong shape: JSON's account is clearer.
        if suffix == ".json" and (isinstance(error, NotAMazeError) or text.lstrip()[0] == "["):
            return json_file.read(text, hints)
        raise


def writable_suffix(path: FilePath) -> str:
    """The suffix of a file to be written, if it names a format."""
    suffix = Path(path).suffix.lower()
    if suffix not in WRITERS:
        message = _("The name must end in one of {suffixes}. For a picture, use labirinto draw.")
        raise InputError(message.format(suffixes=", ".join(WRITERS)), file=path)
    return suffix


def encode(maze: Maze, suffix: str) -> Written:
    """The maze in the format of that suffix."""
    written: Written = import_module(f"labirinto.{WRITERS[suffix]}").write(maze)
    return written


def save(maze: Maze, path: FilePath) -> list[str]:
    """Write the maze in the format that the suffix names. Returns what that format left out."""
    data, losses = encode(maze, writable_suffix(path))
    write_bytes(path, data)
    return losses
