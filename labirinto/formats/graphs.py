"""What the readers of GraphML and of node-link JSON share."""

from dataclasses import replace

from labirinto.common.language import _, listing
from labirinto.formats.protocol import Hints
from labirinto.maze import Maze
from labirinto.maze.from_graph import from_networkx
from labirinto.maze.graph import AnyGraph


def read_graph(graph: AnyGraph, hints: Hints) -> Maze:
    """The maze in a graph that came from a file, with a note on the attributes that do nothing."""
    maze, notes = from_networkx(graph, start=hints.start, exit=hints.exit).storable()
    if keys := sorted({key for extra in maze.attribute("extra").values() for key in extra}):
        message = _("These attributes of the nodes are kept, but have no effect: {keys}.")
        notes.append(message.format(keys=listing(keys)))
    return replace(maze, source=replace(maze.source, notes=tuple(notes)))
