"""Columns and rows, and the order that passages put them in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import networkx as nx

from labirinto.layout.faces import Constraint
from labirinto.layout.skeleton import EAST, SOUTH, WALL, Skeleton, skeletons
from labirinto.maze.compass import CLOCKWISE, Passage, Passages, without


class Axis:
    """The columns from west to east, or the rows from north to south. Each is called a *line*.

    Crossroads joined north-south share a column, and those joined east-west share a row.
    """

    def __init__(self, part: Skeleton, heading: int) -> None:
        self.heading = heading
        self.line_of = [WALL] * len(part.numbers)
        self.ends: list[tuple[int, int]] = []  # each line's first and last crossroads
        leads_to, along = part.leads_to, SOUTH if heading == EAST else EAST
        for seed in range(len(part.numbers)):
            if self.line_of[seed] == WALL:
                first = self._claim(leads_to, seed, (along + 2) % 4)
                self.ends.append((first, self._claim(leads_to, seed, along)))
        self.steps = [
            (here, there) for here, there in enumerate(leads_to[heading::4]) if there != WALL
        ]

    def _claim(self, leads_to: list[int], here: int, heading: int) -> int:
        """Add the crossroads straight ahead to the line being built, and return the last one."""
        line_of, line = self.line_of, len(self.ends)
        line_of[here] = line
        while (there := leads_to[4 * here + heading]) != WALL and line_of[there] == WALL:
            line_of[there] = line
            here = there
        return here

    def order(self, pairs: Iterable[tuple[int, int]]) -> nx.DiGraph[int]:
        """A graph of the lines, with an edge for each pair of crossroads (earlier, later)."""
        graph: nx.DiGraph[int] = nx.empty_graph(len(self.ends), nx.DiGraph)
        graph.add_edges_from((self.line_of[first], self.line_of[second]) for first, second in pairs)
        return graph

    def coordinates(self, apart: Iterable[Constraint], *, shared: bool) -> list[int]:
        """A coordinate for each line, such that every passage points the right way.

        The constraints in `apart` are met too, unless passages must cross anyway. If `shared`, each
        line gets the lowest coordinate that it can, which others may have too. Otherwise all the
        coordinates are different.
        """
        constraints = [
            (first, second) if heading == self.heading else (second, first)
            for first, heading, second in apart
            if heading % 2 == self.heading % 2
        ]
        order = self.order(self.steps + constraints)
        levels = nx.topological_generations(order) if shared else self._one_by_one(order)
        coordinate = {line: rank for rank, lines in enumerate(levels) for line in lines}
        return [coordinate[line] for line in order]

    def _one_by_one(self, order: nx.DiGraph[int]) -> Iterator[list[int]]:
        """The lines in topological order. Within a cycle, only the passages decide the order."""
        rank = {line: i for i, line in enumerate(nx.topological_sort(self.order(self.steps)))}
        circles = nx.condensation(order)
        for circle in nx.topological_sort(circles):
            lines = sorted(circles.nodes[circle]["members"], key=rank.__getitem__)
            yield from ([line] for line in lines)


class OrderCycle(NamedTuple):
    """Passages that all lead east, or all south, and yet come back to their column or row."""

    circle: list[Passage]
    cut: list[Passage]  # without these, the rest can be drawn


def order_cycles(passages: Passages) -> list[OrderCycle]:
    """The loops that make it impossible to draw the maze with straight passages."""
    found: list[OrderCycle] = []
    for heading in EAST, SOUTH:
        uncut = without(passages, [passage for cycle in found for passage in cycle.cut])
        for part in skeletons(uncut):
            found.extend(_cycles_along(part, Axis(part, heading)))
    return found


def _cycles_along(part: Skeleton, axis: Axis) -> Iterator[OrderCycle]:
    order: nx.MultiDiGraph[int] = nx.MultiDiGraph()
    for here, there in axis.steps:
        passage = Passage(part.numbers[here], CLOCKWISE[axis.heading], part.numbers[there])
        order.add_edge(axis.line_of[here], axis.line_of[there], key=passage)
    for lines in nx.strongly_connected_components(order):
        if len(lines) > 1 or order.has_edge(min(lines), min(lines)):
            tangle = order.subgraph(lines).copy()
            # In depth-first postorder, an edge leads to an earlier line unless it closes a cycle.
            finished = {line: i for i, line in enumerate(nx.dfs_postorder_nodes(tangle))}
            yield OrderCycle(
                circle=[edge[2] for edge in nx.find_cycle(tangle, min(lines))],
                cut=[key for a, b, key in tangle.edges(keys=True) if finished[a] <= finished[b]],
            )
