"""A maze from a NetworkX grid graph."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import networkx as nx

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.maze import Maze, Source, build_graph, limit_crossroads
from labirinto.maze.compass import Cell, distance
from labirinto.maze.grid import Grid
from labirinto.maze.vocabulary import MAZE_TEXTS


def from_grid(
    graph: nx.Graph[Cell],
    start: Cell,
    exit: Cell,
    *,
    hazards: Iterable[Cell] | Mapping[Cell, str] = (),
) -> Maze:
    """The maze of a NetworkX grid graph. Straight stretches become passages.

    Args:
        graph: a node for each cell, (column, row), and an edge for each open wall.
            A cell that has a "text" or a "hazard" always becomes a crossroads.
        start, exit: the cells where the game begins and is won.
        hazards: the deadly cells, or a dict from each one to the message of its death.

    >>> maze = labirinto.from_grid(nx.grid_2d_graph(3, 2), start=(0, 0), exit=(2, 1))
    >>> maze.ways(maze.start)
    {'L': 2, 'S': 4}
    """
    deadly = dict(hazards) if isinstance(hazards, Mapping) else dict.fromkeys(hazards, "")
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
    told = [cell for cell, data in graph.nodes(data=True) if data.get("text") or data.get("hazard")]
    cells = grid.crossroads([start, exit, *deadly, *told])
    limit_crossroads(len(cells))
    numbers = {cell: number for number, cell in enumerate(cells, 1)}
    places = {number: graph.nodes[cell] | {"at": cell} for cell, number in numbers.items()}
    for cell, message in deadly.items():
        place = places[numbers[cell]]
        place["hazard"] = message or place.get("hazard") or True
    maze_graph = build_graph(places, grid.passages(numbers))
    # Several cells and edges become one passage, which has no place for their attributes.
    merged = [data for cell, data in graph.nodes(data=True) if cell not in numbers]
    merged += [data for _cell, _other, data in graph.edges(data=True)]
    left_out = dict.fromkeys(str(key) for data in merged for key in data)
    texts = {key: str(graph.graph[key]) for key in MAZE_TEXTS if key in graph.graph}
    extra = {key: value for key, value in graph.graph.items() if key not in texts}
    source = Source(left_out=tuple(left_out))
    return Maze(maze_graph, numbers[start], numbers[exit], **texts, extra=extra, source=source)
