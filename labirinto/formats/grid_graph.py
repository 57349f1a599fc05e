"""A maze from a NetworkX grid graph."""

from __future__ import annotations

from collections.abc import Iterable

import networkx as nx

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.compass import Cell, distance
from labirinto.grid import Grid
from labirinto.maze import Maze, build_graph, limit_crossroads


def from_grid(
    graph: nx.Graph[Cell], start: Cell, exit: Cell, *, hazards: Iterable[Cell] = ()
) -> Maze:
    """The maze of a NetworkX grid graph. Straight stretches become passages.

    Args:
        graph: a node for each cell, (column, row), and an edge for each open wall.
        start, exit: the cells where the game begins and is won.
        hazards: the deadly cells.

    >>> maze = labirinto.from_grid(nx.grid_2d_graph(3, 2), start=(0, 0), exit=(2, 1))
    >>> maze.ways(maze.start)
    {'L': 2, 'S': 4}
    """
    deadly = set(hazards)
    for cell in (*graph, start, exit, *deadly):
        is_pair = isinstance(cell, tuple) and len(cell) == 2
        if not (is_pair and cell in graph and all(isinstance(n, int) and n >= 0 for n in cell)):
            message = _("{cell} is not a (column, row) node of the graph, counted from 0.")
            raise InputError(message.format(cell=cell))
    grid = Grid(max(x for x, _y in graph) + 1, max(y for _x, y in graph) + 1)
    for cell, other in graph.edges():
        if distance(cell, other) != 1:
            message = _("The edge from {a} to {b} does not join two cells side by side.")
            raise InputError(message.format(a=cell, b=other))
        grid.join(cell, other)
    cells = grid.crossroads([start, exit, *deadly])
    limit_crossroads(len(cells))
    numbers = {cell: number for number, cell in enumerate(cells, 1)}
    maze = build_graph({n: {"at": cell} for cell, n in numbers.items()}, grid.passages(numbers))
    maze.add_nodes_from((numbers[cell] for cell in deadly), hazard=True)
    return Maze(maze, numbers[start], numbers[exit])
