"""The numbered diagram of a maze. This is the only package that imports matplotlib."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.maze import Maze
from labirinto.maze.from_graph import as_maze
from labirinto.maze.graph import AnyGraph
from labirinto.views.diagram import defaults as defaults  # it must be the first to load matplotlib
from labirinto.views.diagram.sheet import compose

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def draw(
    maze: Maze | AnyGraph,
    *,
    solution: bool = False,
    heat: bool = False,
    trail: Sequence[int] = (),
    ax: Axes | None = None,
) -> Figure:
    """The maze's floor plan as a matplotlib Figure, with any faults marked.

    Args:
        maze: the maze, or the NetworkX graph, to draw.
        solution: whether to mark the shortest way.
        heat: whether to colour each crossroads by the chance of winning from it.
        trail: the crossroads of a walk to mark.
        ax: a matplotlib Axes to draw on, whose figure is returned. Its coordinates become the
            crossroads' "at", so NetworkX can draw over the diagram.

    >>> labirinto.draw(labirinto.generate(seed=1), solution=True).savefig("maze.png")
    """
    maze, trail = as_maze(maze), list(trail)
    for number in trail:
        if number not in maze.graph:
            raise InputError(_("There is no crossroads {number}.").format(number=number))
    page = compose(maze, solution=solution, heat=heat, trail=trail, axes=ax).page
    return ax.figure.figure if ax else page  # the whole figure, even if the axes is in a subfigure
