"""How a notebook shows a maze. The model imports no view, so this view adds itself to `Maze`."""

from labirinto.common.errors import InputError
from labirinto.maze import Maze

_MOST_SHOWN = 2_000  # crossroads; a notebook would wait too long for a larger diagram


def show_mazes_as_diagrams() -> None:
    """Give `Maze` the method that notebooks look for."""
    Maze._repr_png_ = _diagram


def _diagram(maze: Maze) -> tuple[bytes, dict[str, int]] | None:
    """The PNG and its size. Given None, a notebook shows the maze's `repr` instead."""
    if len(maze.graph) > _MOST_SHOWN:
        return None
    from labirinto.views.diagram.sheet import compose  # not at the top, since it loads matplotlib

    try:
        return compose(maze.settled()).page._repr_png_()
    except InputError:  # the graph is in the middle of an edit
        return None
