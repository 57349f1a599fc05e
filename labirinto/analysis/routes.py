"""The shortest way through a maze."""

from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise
from typing import Literal

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.compass import DIRECTIONS, Cell, distance
from labirinto.maze import Maze
from labirinto.passages import Passages, neighbours, reach, way_to


@dataclass(frozen=True)
class Solution:
    """The crossroads passed, the letters to type, and the length in cells if there are any."""

    route: tuple[int, ...]
    moves: str
    length: int | None


def solve(
    maze: Maze, *, by: Literal["moves", "length"] = "moves", to: int | None = None
) -> Solution | None:
    """The shortest way from the start to the exit, or to `to`, past no hazard; None if none."""
    goal = maze.exit if to is None else to
    for number in maze.start, goal:
        if number not in maze.graph:
            raise InputError(_("There is no crossroads {number}.").format(number=number))
    passages, cells, hazards = maze.passages(), maze.positions(), maze.hazards()
    stops = hazards | {maze.exit}
    if by != "length":
        came_from = reach(neighbours(passages), maze.start, stops)
    elif cells is not None:
        came_from = _nearest_first(passages, cells, maze.start, stops)
    else:
        raise InputError(
            _('Lengths need an "at" for every crossroads. labirinto convert --layout adds them.')
        )
    if goal not in came_from or (goal == maze.exit and goal in hazards):
        return None
    route = way_to(came_from, goal)
    steps = list(pairwise(route))
    return Solution(
        route=tuple(route),
        moves="".join(next(w for w in DIRECTIONS if passages[a].get(w) == b) for a, b in steps),
        length=None if cells is None else sum(distance(cells[a], cells[b]) for a, b in steps),
    )


def _nearest_first(
    passages: Passages, cells: dict[int, Cell], start: int, stops: set[int]
) -> dict[int, int]:
    """Dijkstra's algorithm: like `reach`, but by length."""
    came_from: dict[int, int] = {}
    frontier = [(0, start, start)]
    while frontier:
        length, here, before = heappop(frontier)
        if here in came_from:
            continue
        came_from[here] = before
        for there in () if here in stops else passages[here].values():
            if there not in came_from:
                heappush(frontier, (length + distance(cells[here], cells[there]), there, here))
    return came_from
