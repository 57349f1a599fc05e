"""Reading the maze that our own diagrams store, as JSON, in their metadata."""

from dataclasses import replace

from labirinto.common.language import _
from labirinto.formats import json_file
from labirinto.formats.protocol import Content, Hints, NotAMazeError
from labirinto.formats.signature import carried_maze
from labirinto.maze import Maze, Source


def read(content: Content, hints: Hints) -> Maze:
    """The maze that a PNG, SVG or PDF diagram was drawn from."""
    if (carried := carried_maze(content.data)) is None:
        raise NotAMazeError(
            _(
                "This is a diagram that labirinto drew, but the maze is not stored in it. Use the "
                "maze's own file."
            )
        )
    maze = json_file.read(Content(carried), hints)
    note = _("This is the maze that the diagram was drawn from; any retouching was not read.")
    # The user cannot see the stored JSON, so its line numbers would mean nothing.
    findings = tuple(replace(found, line=None) for found in maze.source.findings)
    return replace(maze, source=Source(findings=findings, notes=(note,), size=maze.source.size))
