"""The numbered diagram. This package knows matplotlib, and nothing else does."""

from collections.abc import Sequence

from labirinto.diagram.files import Page
from labirinto.diagram.sheet import compose
from labirinto.maze import Maze


def draw(
    maze: Maze, *, solution: bool = False, heat: bool = False, trail: Sequence[int] = ()
) -> Page:
    """The maze's floor plan as a matplotlib Figure, with any faults marked.

    `solution` marks the shortest way, `heat` colours each crossroads by the chance of winning
    from it, and `trail` marks a walk through these crossroads.
    """
    return compose(maze, solution=solution, heat=heat, trail=trail).page
