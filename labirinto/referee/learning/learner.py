"""Learning the state machine of a program from its behaviour alone.

This is the algorithm of Kearns and Vazirani (1994). A *membership query* plays a walk and observes
it. A *classification tree* sorts walks into places by how they answer a few more steps, a *suffix*.
The machine built so is a *hypothesis*. A test walk that it predicts wrongly is a *counterexample*,
from which a binary search takes a new suffix that splits a place (Rivest and Schapire, 1993).
"""

import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from labirinto.autograder.judging.budget import BudgetExceededError
from labirinto.maze.compass import DIRECTIONS
from labirinto.referee.driving.player import Walk
from labirinto.referee.learning.observer import Observation, Observer
from labirinto.referee.learning.state_machine import START, Door, Place, Route, StateMachine

Outputs = tuple[Observation, ...]

# Any steps would do at first. These try all four keys, and then go on for two more steps.
_FIRST_SUFFIX = ("N", "S", "L", "O", "S", "O")
_TOUR_LENGTH = 60
_TOURS = 10
_TOURS_IN_DOUBT = 40
_LAPS = 8
_MANY_PLACES = 100


def learn(observer: Observer) -> StateMachine:
    """The program's state machine, refined until it predicts a whole round of test walks."""
    learner = _Learner(observer.observe)
    while True:
        machine = StateMachine(dict(learner.leads))
        states = {
            door: observer.player.last(machine.through(door)).state for door in machine.endings
        }
        stalls = (door for door, state in states.items() if state not in ("finished", "crashed"))
        machine = replace(machine, stalls=frozenset(stalls))
        tests = (walk[: observer.longest] for walk in _equivalence_tests(machine))
        counterexamples = list(filter(learner.learn_from, tests))
        if not counterexamples:
            return machine


def passage_tests(machine: StateMachine) -> Iterator[Route]:
    """A walk for each door. It goes there, tries the walls, goes through, and on to an ending."""
    for door in machine.doors:
        (here, way), there = door, machine.leads[door]
        # The passage by which a place is reached is tried on the way to that place's own doors.
        if there != here and (there is None or machine.routes[there] != machine.through(door)):
            onward = () if there is None else machine.ways_out[there]
            yield (*machine.routes[here], *machine.walls(here), way, *onward)


def _equivalence_tests(machine: StateMachine) -> Iterator[Route]:
    """Walks that may be counterexamples: random tours, each passage, and laps of the whole maze."""
    # With no ending, or with one-way passages, `ways_out` tell few places apart: test more.
    in_doubt = machine.one_way or not machine.endings
    rng = random.Random(0)
    tried: Counter[Door] = Counter()
    for _tour in range(_TOURS_IN_DOUBT if in_doubt else _TOURS):
        place = rng.choice(list(machine.routes))
        tour = list(machine.routes[place])
        for _step in range(_TOUR_LENGTH):
            onward = {
                (place, way): there
                for way in DIRECTIONS
                if (there := machine.leads[place, way]) is not None
            }
            if onward:
                door = min(onward, key=lambda door: tried[door] + rng.uniform(0, 4))
                tried[door] += 1
                tour.append(door[1])
                place = onward[door]
        yield (*tour, *machine.ways_out[place])
    yield from passage_tests(machine)
    # Tried in a row, a passage taken for a wall could be undone by the next one.
    for door in filter(machine.is_wall, machine.doors) if in_doubt else ():
        yield (*machine.through(door), door[1], *machine.ways_out[door[0]])
    # An item in one place may open a door in another. That shows only on a whole lap.
    yield machine.lap(START, tries_walls=False) + machine.lap(START, tries_walls=True)
    for door in machine.one_way[:_LAPS]:
        yield machine.through(door) + machine.lap(machine.leads[door] or START, tries_walls=True)


class _Learner:
    """Keeps the classification tree and the hypothesis, `leads`.

    A node of the tree is the outputs so far: an inner one has a suffix, and a leaf has a place.
    In this corridor all places look alike, and the fourth step north ends the game:

    >>> def observe(walk):
    ...     norths = [walk[:step].count("N") for step in range(len(walk) + 1)]
    ...     return tuple("dark" if n < 4 else None for m, n in zip(norths, norths[1:]) if m < 4)
    >>> learner = _Learner(observe)
    >>> learner.leads[START, "N"]  # at first, north is taken for a wall
    0
    >>> learner.learn_from(("N",) * 4)  # it is a counterexample
    True
    >>> [learner.leads[place, "N"] for place in range(4)]
    [1, 2, 3, None]
    """

    def __init__(self, observe: Callable[[Walk], Outputs]) -> None:
        self.leads: dict[Door, Place | None] = {}
        self._observe = observe
        self._walks: list[Walk] = []
        self._shows: dict[Door, Observation] = {}
        self._suffixes: dict[tuple[Outputs, ...], Walk] = {(): _FIRST_SUFFIX}
        self._places: dict[tuple[Outputs, ...], Place] = {}
        self._classify(())
        self._try_doors()

    def learn_from(self, walk: Walk) -> bool:
        """Split places until the hypothesis predicts this walk. True for a counterexample."""
        known = len(self._walks)
        while (seen := self._observe(walk)) != (predicted := self._predict(START, walk)):
            self._split(walk[: _first_difference(seen, predicted) + 1])
        return len(self._walks) > known

    def _membership_query(self, walk: Walk, suffix: Walk) -> Outputs:
        return self._observe(walk + suffix)[len(walk) :]

    def _classify(self, walk: Walk) -> Place:
        outputs: tuple[Outputs, ...] = ()
        while outputs in self._suffixes:
            outputs += (self._membership_query(walk, self._suffixes[outputs]),)
        if outputs not in self._places:
            self._places[outputs] = len(self._walks)
            self._walks.append(walk)
        return self._places[outputs]

    def _try_doors(self) -> None:
        for place, walk in enumerate(self._walks):  # the list grows as places are found
            for way in DIRECTIONS:
                if (place, way) not in self.leads:
                    # The same game then serves to classify the place behind the door.
                    shown = self._membership_query(walk, (way, *_FIRST_SUFFIX))[0]
                    self._shows[place, way] = shown
                    self.leads[place, way] = None if shown is None else self._classify((*walk, way))
            if place == _MANY_PLACES and self._two_way_doors() < _MANY_PLACES / 2:
                raise BudgetExceededError  # no step leads back, so each would make a new place

    def _two_way_doors(self) -> int:
        return sum(map(StateMachine(self.leads).is_two_way, self.leads))

    def _predict(self, place: Place, walk: Walk) -> Outputs:
        return tuple(self._shows[door] for door in StateMachine(self.leads).follow(walk, place))

    def _split(self, walk: Walk) -> None:
        """Find the step where the hypothesis goes wrong. The rest of the walk is a new suffix."""
        places = [place for place, _way in StateMachine(self.leads).follow(walk)]

        def holds_from(step: int) -> bool:
            place, rest = places[step], walk[step:]
            return self._membership_query(self._walks[place], rest) == self._predict(place, rest)

        # The prediction fails from the first step, and holds from the last: find where it turns.
        step = bisect_left(range(len(walk) - 1), True, lo=1, key=holds_from)
        mistaken, suffix = places[step], walk[step:]
        outputs = next(key for key, place in self._places.items() if place == mistaken)
        self._suffixes[outputs] = suffix
        output = self._membership_query(self._walks[mistaken], suffix)
        self._places[*outputs, output] = self._places.pop(outputs)
        self.leads = {door: there for door, there in self.leads.items() if there != mistaken}
        self._try_doors()


def _first_difference(seen: Outputs, predicted: Outputs) -> int:
    return next(step for step, (a, b) in enumerate(zip(seen, predicted, strict=False)) if a != b)
