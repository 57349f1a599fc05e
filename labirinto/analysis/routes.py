"""Where a player can get to, and the shortest way there."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import networkx as nx

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.maze import Graph, Maze
from labirinto.maze.compass import DIRECTIONS, Cell, distance
from labirinto.maze.from_graph import as_maze
from labirinto.maze.graph import AnyGraph


@dataclass(frozen=True)
class Solution:
    """A route: its crossroads, the letters to type, and its length in cells if that is known."""

    route: tuple[int, ...]
    moves: str
    length: int | None


def solve(
    maze: Maze | AnyGraph, *, by: Literal["moves", "length"] = "moves", to: int | None = None
) -> Solution | None:
    """The shortest way that passes no hazard, or None if there is none.

    Args:
        maze: the maze or NetworkX graph, whose start the way leaves from.
        by: what to minimise: "moves", or "length" in cells, which needs every position.
        to: the crossroads to go to, if not the exit.

    >>> labirinto.solve(labirinto.from_grid(nx.grid_2d_graph(9, 1), (0, 0), (8, 0)))
    Solution(route=(1, 2), moves='L', length=8)
    """
    if by not in ("moves", "length"):
        raise InputError(_('"by" takes "moves" or "length", not {value!r}.').format(value=by))
    maze = as_maze(maze)
    graph, goal = maze.graph, maze.exit if to is None else to
    for number in maze.start, goal:
        if number not in graph:
            raise InputError(_("There is no crossroads {number}.").format(number=number))
    cells, hazards = maze.positions(), maze.hazards()
    if by == "moves":
        came_from = reach(graph, maze.start, hazards | {maze.exit})
    elif cells is not None:
        came_from = _reach_by_length(graph, maze.start, hazards | {maze.exit}, cells)
    else:
        raise InputError(
            _(
                'To measure lengths, every crossroads needs a position ("at"). Add them with '
                "labirinto convert --layout."
            )
        )
    if goal not in came_from or (goal == maze.exit and goal in hazards):
        return None
    route = way_to(came_from, goal)
    steps = list(pairwise(route))
    return Solution(
        route=tuple(route),
        moves="".join(next(w for w in DIRECTIONS if graph.has_edge(a, b, w)) for a, b in steps),
        length=None if cells is None else sum(distance(cells[a], cells[b]) for a, b in steps),
    )


def reach(graph: Graph, start: int, stops: Container[int] = ()) -> dict[int, int]:
    """Search breadth first from the start. The search enters a stop, but never goes past it.

    Returns a dict from each crossroads reached, nearest first, to the one that it was reached from.
    The start maps to itself.
    """

    def onward(here: int) -> Iterator[int]:
        return iter(()) if here in stops else graph.successors(here)

    steps = nx.generic_bfs_edges(graph, start, neighbors=onward)
    return {start: start} | {there: here for here, there in steps}


def _reach_by_length(
    graph: Graph, start: int, stops: Container[int], cells: Mapping[int, Cell]
) -> dict[int, int]:
    """Like `reach`, but minimising the cells walked. A tie goes to the lowest number."""

    def length(here: int, there: int, _edges: object) -> int | None:
        return None if here in stops else distance(cells[here], cells[there])

    options, walked = nx.dijkstra_predecessor_and_distance(graph, start, weight=length)
    return {
        there: min((n for n in before if walked[n] < walked[there]), default=before[0])
        for there, before in (options | {start: [start]}).items()
    }


def way_to(came_from: Mapping[int, int], goal: int) -> list[int]:
    """The route from the start to the goal, rebuilt from the dict that `reach` returned."""
    route = [goal]
    while came_from[route[-1]] != route[-1]:
        route.append(came_from[route[-1]])
    return route[::-1]
