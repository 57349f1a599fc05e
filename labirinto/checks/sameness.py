"""Telling when two mazes are one, though renumbered, turned or mirrored."""

from collections.abc import Iterator
from hashlib import sha256

import networkx as nx

from labirinto.compass import CLOCKWISE, OPPOSITE, Direction, one_sided
from labirinto.maze import Maze

# The compass read from each direction, clockwise and anticlockwise.
_SYMMETRIES = [
    (compass * 2)[first : first + 4]
    for compass in (CLOCKWISE, CLOCKWISE[::-1])
    for first in range(4)
]


def fingerprint(maze: Maze) -> bytes | None:
    """Equal for mazes that are the same in the part joined to the start; None without a start.

    A search from the start that tries directions in a fixed order numbers the crossroads in a
    way that ignores their own numbers. The least of the eight such descriptions ignores turning
    and mirroring too.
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
