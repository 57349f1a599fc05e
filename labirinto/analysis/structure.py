"""Chokepoints and wall following, which depend only on the maze's shape and not on chance."""

from collections.abc import Container
from typing import Literal

from labirinto.maze import Graph
from labirinto.maze.compass import CLOCKWISE, Passages

RIGHT_HAND = (1, 0, -1, 2)  # the turns tried, in right angles clockwise
LEFT_HAND = (-1, 0, 1, 2)

Fate = Literal["exit", "hazard", "circles"]


def chokepoints(graph: Graph, route: list[int], hazards: Container[int]) -> list[int]:
    """The crossroads that every winning game must pass through, other than the start and exit.

    We walk along one winning route and, at each crossroads, explore everything that branches off
    it. A crossroads is a chokepoint if no earlier branch rejoins the route further on. NetworkX's
    `immediate_dominators` gives the same answer on the graph without its hazards, but is many times
    slower (see docs/performance.md).
    """
    rank = {number: index for index, number in enumerate(route)}
    seen, furthest, found = set(route), 0, []
    for index, number in enumerate(route[:-1]):
        if 0 < index == furthest:
            found.append(number)
        stack = [number]
        while stack:
            for there in graph.successors(stack.pop()):
                furthest = max(furthest, rank.get(there, 0))
                if there not in seen and there not in hazards:
                    seen.add(there)
                    stack.append(there)
    return found


def follow_wall(
    passages: Passages, start: int, ends: Container[int], hand: tuple[int, ...]
) -> tuple[int | None, int]:
    """Play as someone who starts facing north and keeps one hand on the wall.

    Returns the crossroads where the game ends and the number of moves made. The crossroads is None
    if the player would go round in circles for ever, or cannot move at all.
    """
    here, heading, moves = start, 0, 0
    first_step = None
    while here not in ends:
        headings = ((heading + turn) % 4 for turn in hand)
        heading = next((h for h in headings if CLOCKWISE[h] in passages[here]), -1)
        if heading < 0 or (here, heading) == first_step:
            return None, moves
        first_step = first_step or (here, heading)
        here, moves = passages[here][CLOCKWISE[heading]], moves + 1
    return here, moves
