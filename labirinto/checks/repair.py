"""Adding the missing side of a passage, where there is just one possible answer."""

from collections import Counter
from dataclasses import replace
from typing import Any

import networkx as nx

from labirinto.checks.mismatches import diagnose
from labirinto.layout.orders import order_cycles
from labirinto.maze import Maze, build_graph
from labirinto.maze.compass import (
    OPPOSITE,
    Direction,
    Passage,
    Passages,
    bearing,
    one_sided,
    without,
)


def repair(maze: Maze) -> tuple[Maze, list[Passage]]:
    """Add the missing side of each one-sided passage, unless there is any doubt about it.

    Returns the repaired maze and the sides that were added.
    """
    stated = maze.stated_passages()
    lone = one_sided(stated)
    cells = maze.attribute("at")
    claims = Counter((there, way) for _here, way, there in lone)

    def is_certain(here: int, way: Direction, there: int) -> bool:
        placed = here in cells and there in cells
        return (
            claims[there, way] == 1
            and here not in stated[there].values()
            and list(stated[here].values()).count(there) == 1
            and not (placed and bearing(cells[here], cells[there]) != way)
        )

    additions = [
        Passage(there, OPPOSITE[way], here)
        for kind, (here, way, there), _answer in diagnose(stated, lone)
        if kind == "missing" and is_certain(here, way, there)
    ]
    additions = _drawable(stated, additions)
    return replace(maze, graph=build_graph(maze.places(), _adding(stated, additions))), additions


def _drawable(stated: Passages, additions: list[Passage]) -> list[Passage]:
    """The additions, without those that may close a loop that cannot be drawn."""
    mended = _adding(stated, additions)
    if not order_cycles(without(mended, one_sided(mended))):
        return additions
    graph: Any = nx.Graph((here, there) for here, ways in mended.items() for there in ways.values())
    # A passage that lies on no loop cannot be to blame.
    graph.remove_edges_from(list(nx.bridges(graph)))
    return [added for added in additions if not graph.has_edge(added.here, added.there)]


def _adding(passages: Passages, additions: list[Passage]) -> Passages:
    table = dict(passages)
    for here, way, there in additions:
        table[here] = {**table[here], way: there}
    return table
