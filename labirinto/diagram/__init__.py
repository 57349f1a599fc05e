"""The numbered diagram. This package knows matplotlib, and nothing else does."""

from collections.abc import Sequence

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.diagram import defaults as defaults  # it must load matplotlib, so it comes first
from labirinto.diagram.files import Page
from labirinto.diagram.sheet import compose
from labirinto.maze import Maze


def draw(
    maze: Maze, *, solution: bool = False, heat: bool = False, trail: Sequence[int] = ()
) -> Page:
    """The maze's floor plan as a matplotlib Figure, with any faults marked.

    Args:
        maze: the maze to draw.
        solution: whether to mark the shortest way.
        heat: whether to colour each crossroads by the chance of winning from it.
        trail: the crossroads of a walk to mark.

    >>> labirinto.draw(labirinto.generate(seed=1), solution=True).savefig("maze.png")
    """
    maze, trail = maze.settled(), list(trail)
    for number in trail:
        if number not in maze.graph:
            raise InputError(_("There is no crossroads {number}.").format(number=number))
    return compose(maze, solution=solution, heat=heat, trail=trail).page
