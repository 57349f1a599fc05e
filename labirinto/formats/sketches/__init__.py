"""Other people's text drawings, whose style has to be guessed.

Each dialect, like our own drawing and each picture, becomes a `Sketch`; `assembly` makes it a maze.
"""

import re

from labirinto.formats.protocol import Content, Hints, NotAMazeError
from labirinto.formats.sketches import blocks, walls
from labirinto.formats.sketches.assembly import captioned_maze
from labirinto.formats.sketches.captions import art_of
from labirinto.formats.sketches.strangers import what_it_seems
from labirinto.maze import Maze

_INNER_LIST = re.compile(r"\[[^\[\]]*\],?")


def read(content: Content, hints: Hints) -> Maze:
    """The maze in a text drawing, with the captions round it."""
    return read_text(_a_row_a_line(content.text), hints)


def read_text(text: str, hints: Hints) -> Maze:
    """The maze drawn in these lines."""
    art = art_of(text)
    grid = (None if hints.wall else walls.read(art)) or blocks.read(art, hints)
    if grid is None:
        raise NotAMazeError(what_it_seems(text))
    return captioned_maze(grid, text, hints)


def _a_row_a_line(text: str) -> str:
    """A program writes a JSON matrix all on one line, or with a line for each cell."""
    if not re.match(r"\s*\[\s*\[", text):
        return text
    rows = _INNER_LIST.findall(text)
    if "\n" not in text.strip() or all("\n" in row for row in rows):
        return "\n".join("".join(row.split("\n")) for row in rows)
    return text
