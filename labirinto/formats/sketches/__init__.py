"""Drawn mazes. Each dialect, and each picture, becomes a `Sketch`; one path makes it a maze."""

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.formats import json_file
from labirinto.formats.protocol import Content, Hints, NotAMazeError
from labirinto.formats.sketches import blocks, walls
from labirinto.formats.sketches.captions import caption, is_caption, read_captions
from labirinto.formats.sketches.marks import interpret
from labirinto.maze import Maze


def read(content: Content, hints: Hints) -> Maze:
    """The maze in a text drawing, with the captions round it."""
    try:
        return _read(content.text, hints)
    except InputError as error:
        # Broken from its first character on, or of the wrong shape: JSON's account is clearer.
        is_no_drawing = isinstance(error, NotAMazeError) or content.text.lstrip()[0] == "["
        if content.suffix == ".json" and is_no_drawing:
            return json_file.read(content, hints)
        raise


def _read(text: str, hints: Hints) -> Maze:
    lines = [line.rstrip() for line in text.replace("\xa0", " ").split("\n")]
    art = ["" if is_caption(line) else line for line in lines]
    grid = (None if hints.wall else walls.read(art)) or blocks.read(art, hints)
    if grid is None:
        raise NotAMazeError(
            _(
                "No maze was found: this is not JSON, a drawing, or a table with the columns "
                "N, S, L and O. If it is a drawing with unusual walls, name them with --wall."
            )
        )
    captions = read_captions(text.split("\n"), grid.span)
    stated = Hints(hints.start or captions.get("start"), hints.exit or captions.get("exit"))
    return caption(interpret(grid, stated), captions, grid.taken)
