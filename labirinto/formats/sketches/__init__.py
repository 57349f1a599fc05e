"""Drawn mazes. Each dialect, and each picture, becomes a `Sketch`; one path makes it a maze."""

from labirinto.common.language import _
from labirinto.formats.protocol import Hints, NotAMazeError
from labirinto.formats.sketches import blocks, walls
from labirinto.formats.sketches.captions import caption, is_caption, read_captions
from labirinto.formats.sketches.marks import interpret
from labirinto.maze import Maze


def read(text: str, hints: Hints) -> Maze:
    """The maze in a text drawing, with the captions round it."""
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
