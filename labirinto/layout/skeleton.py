"""One connected part of a maze, as flat lists that the layout can index."""

from collections.abc import Iterator
from typing import NamedTuple

import networkx as nx

from labirinto.maze.compass import CLOCKWISE, Passages

# Headings count right angles clockwise from north, so that adding 1 turns right.
NORTH, EAST, SOUTH, WEST = range(4)
WALL = -1


class Skeleton(NamedTuple):
    """A connected part of a maze, in which a crossroads is an index into `numbers`.

    A *dart* is a passage taken in one direction, encoded as `4 * crossroads + heading`.
    `leads_to[dart]` is the crossroads at its far end, or WALL if there is no such passage.
    """

    numbers: list[int]
    leads_to: list[int]


def skeletons(passages: Passages) -> Iterator[Skeleton]:
    """The connected parts of a maze whose passages are all stated from both ends."""
    graph: nx.DiGraph[int] = nx.empty_graph(passages, nx.DiGraph)
    graph.add_edges_from((here, there) for here in passages for there in passages[here].values())
    for first in sorted(map(min, nx.weakly_connected_components(graph))):
        numbers = list(nx.single_source_shortest_path_length(graph, first))  # nearest first
        index: dict[int | None, int] = {None: WALL} | {n: i for i, n in enumerate(numbers)}
        yield Skeleton(numbers, [index[passages[n].get(way)] for n in numbers for way in CLOCKWISE])


def mirrored(part: Skeleton) -> Skeleton:
    """The part with east and west swapped."""
    leads_to = part.leads_to[:]
    leads_to[EAST::4], leads_to[WEST::4] = leads_to[WEST::4], leads_to[EAST::4]
    return Skeleton(part.numbers, leads_to)
