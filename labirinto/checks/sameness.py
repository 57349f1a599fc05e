"""Detecting that two mazes are the same, even if one is renumbered, rotated or mirrored."""

from collections.abc import Iterator
from hashlib import sha256

import networkx as nx

from labirinto.maze import Maze
from labirinto.maze.compass import CLOCKWISE, OPPOSITE, Direction, one_sided

# The eight rotations and reflections of the compass.
_SYMMETRIES = [
    (compass * 2)[first : first + 4]
    for compass in (CLOCKWISE, CLOCKWISE[::-1])
    for first in range(4)
]


def fingerprint(maze: Maze) -> bytes | None:
    """A hash that is equal for two copies of a maze, or None if the start does not exist.

    Only the part joined to the start counts. A breadth-first search that tries the directions in a
    fixed order renumbers the crossroads, so the author's numbers make no difference. We describe
    the maze in this way for each of its eight rotations and reflections, and hash the smallest
    description.
    """
    if maze.start not in maze.graph:
        return None
    graph, passages, hazards = maze.graph, maze.passages(), maze.hazards()
    for here, way, there in one_sided(passages):
        passages[there].setdefault(OPPOSITE[way], here)

    def describe(compass: tuple[Direction, ...]) -> list[list[int]]:
        def onward(here: int) -> Iterator[int]:
            return (passages[here][way] for way in compass if way in passages[here])

        steps = nx.generic_bfs_edges(graph, maze.start, neighbors=onward)
        order = [maze.start, *(there for _here, there in steps)]
        rank: dict[int | None, int] = {number: index for index, number in enumerate(order, 1)}
        return [
            [n in hazards, n == maze.exit, *(rank.get(passages[n].get(way), 0) for way in compass)]
            for n in order
        ]

    return sha256(repr(min(map(describe, _SYMMETRIES))).encode()).digest()
