"""Merging the states that behave alike, and finding a maze that changes as it is played."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping

import networkx as nx

from labirinto.maze.compass import DIRECTIONS
from labirinto.referee.learning.state_machine import Door, Place, StateMachine

Classes = dict[Place, int]


def minimize(machine: StateMachine) -> StateMachine:
    """Merge the places that differ only in their text, if that makes every passage two-way.

    "You came from the north", repeated at a wall, makes several states of one place. No two
    crossroads of a correct maze have the same walls, passages and endings all around, so none is
    lost. Here state 2 is the start again, in other words:

    >>> moves = {(0, "N"): 1, (1, "S"): 2, (2, "N"): 1, (1, "N"): None}
    >>> minimize(StateMachine.of(moves)).routes
    {0: (), 1: ('N',)}
    """
    if not machine.one_way:
        return machine
    *_coarser, classes = _refinements(
        machine, {door: machine.is_wall(door) for door in machine.doors}
    )
    smaller = StateMachine(
        {
            (classes[here], way): None
            if (there := machine.leads[here, way]) is None
            else classes[there]
            for here, way in machine.doors
        },
        frozenset((classes[here], way) for here, way in machine.stalls if here in classes),
    )
    has_lost_a_move = any(
        smaller.is_wall((classes[here], way)) != machine.is_wall((here, way))
        for here, way in machine.doors
    )
    return machine if smaller.one_way or has_lost_a_move else smaller


def has_repeated_part(machine: StateMachine, shows: Mapping[Door, Hashable], least: int) -> bool:
    """Whether a step with no way back leads into the same maze again, as taking an item does.

    At least so many places must be alike in all that their doors show.
    """
    parts = list(nx.strongly_connected_components(machine.graph.subgraph(machine.routes)))
    if len(parts) == 1:
        return False
    for classes in _refinements(machine, shows):
        if all(len({classes[place] for place in part}) == len(part) for part in parts):
            break
    sizes = Counter(classes.values())
    repeated = [sum(sizes[classes[place]] > 1 for place in part) for part in parts]
    return any(
        count >= max(least, len(part) / 2) for count, part in zip(repeated, parts, strict=True)
    )


def _refinements(machine: StateMachine, shows: Mapping[Door, Hashable]) -> Iterator[Classes]:
    """Ever finer classes of places: alike for one step, then two, and so on (Moore's algorithm)."""
    classes = dict.fromkeys(machine.routes, 0)
    while True:
        numbers: dict[Hashable, int] = {}
        finer = {}
        for place in machine.routes:
            around = [(shows[place, way], machine.leads[place, way]) for way in DIRECTIONS]
            looks = tuple((shown, None if to is None else classes[to]) for shown, to in around)
            finer[place] = numbers.setdefault(looks, len(numbers))
        yield finer
        if finer == classes:
            return
        classes = finer
