"""Dark mazes: write, check, draw, analyse and play them.

The names in `__all__` are the whole public API. Each loads on first use, so that a command
pays only for the libraries it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from labirinto.analysis.report import analyze as analyze
    from labirinto.analysis.routes import solve as solve
    from labirinto.checks import check as check
    from labirinto.common.errors import InputError as InputError
    from labirinto.files import load as load
    from labirinto.files import save as save
    from labirinto.formats.grid_graph import from_grid as from_grid
    from labirinto.game import Game as Game
    from labirinto.generation import generate as generate
    from labirinto.maze import Maze as Maze
    from labirinto.maze.from_graph import from_networkx as from_networkx
    from labirinto.maze.to_graph import to_networkx as to_networkx
    from labirinto.views.diagram import draw as draw

_HOMES = {
    "Game": "game",
    "InputError": "common.errors",
    "Maze": "maze",
    "analyze": "analysis.report",
    "check": "checks",
    "draw": "views.diagram",
    "from_grid": "formats.grid_graph",
    "from_networkx": "maze.from_graph",
    "generate": "generation",
    "load": "files",
    "save": "files",
    "solve": "analysis.routes",
    "to_networkx": "maze.to_graph",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from labirinto.views.notebook import show_mazes_as_diagrams

    show_mazes_as_diagrams()
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
