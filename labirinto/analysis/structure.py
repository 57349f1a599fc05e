"""Chokepoints and wall following, which depend only on the maze's shape and not on chance."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

import networkx as nx

from labirinto.maze import Graph
from labirinto.maze.compass import CLOCKWISE, Passages

RIGHT_HAND = (1, 0, -1, 2)  # the turns tried, in right angles clockwise
LEFT_HAND = (-1, 0, 1, 2)


@dataclass(frozen=True)
class WallWalk:
    """The result of walking with one hand on the wall: how, where and when the game ends."""

    fate: Literal["exit", "hazard", "circles"]
    crossroads: int | None
    moves: int


def chokepoints(graph: Graph, route: list[int], hazards: set[int]) -> list[int]:
    """The crossroads that every winning game must pass through, other than the start and exit.

    `route` is any winning route. A *block* is a largest part of the maze that no single crossroads
    can cut in two, so inside a block there is always a way round. The chokepoints are the
    crossroads at which the route leaves one block for the next.
    """
    safe = nx.Graph(edge for edge in graph.edges() if hazards.isdisjoint(edge))
    on_route = set(route)
    stretches = (block & on_route for block in nx.biconnected_components(safe))
    blocks_at = Counter(number for stretch in stretches if len(stretch) > 1 for number in stretch)
    return [number for number in route if blocks_at[number] > 1]


def follow_wall(
    passages: Passages, start: int, exit: int, hazards: set[int], hand: tuple[int, ...]
) -> WallWalk:
    """Play as someone who starts facing north and keeps one hand on the wall.

    The fate is "circles" if the player would go round for ever, or cannot move at all.
    """
    here, heading, moves = start, 0, 0
    first_step = None
    while here != exit and here not in hazards:
        headings = ((heading + turn) % 4 for turn in hand)
        heading = next((h for h in headings if CLOCKWISE[h] in passages[here]), -1)
        if heading < 0 or (here, heading) == first_step:
            return WallWalk("circles", None, moves)
        first_step = first_step or (here, heading)
        here, moves = passages[here][CLOCKWISE[heading]], moves + 1
    return WallWalk("hazard" if here in hazards else "exit", here, moves)
