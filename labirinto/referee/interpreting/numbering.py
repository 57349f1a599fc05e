"""Giving each place its number: the maze's, or the one that the program shows."""

from collections.abc import Mapping
from functools import cache

from labirinto.maze import Maze
from labirinto.maze.compass import DIRECTIONS, Direction
from labirinto.referee.driving import screen_text
from labirinto.referee.interpreting.survey import Survey
from labirinto.referee.learning.state_machine import START, Place, StateMachine

_LOOK_AHEAD = 3
_MOST = 0.8
# Hints that only break ties: together they weigh less than one passage.
_SHOWN, _TAKEN = 0.5, -0.25


def printed_numbers(survey: Survey) -> dict[Place, int]:
    """The number on each place's screen. Empty unless it tells the places apart."""
    on_screen = {
        place: screen_text.labelled_numbers(survey.offers.screens[place])
        for place in survey.machine.routes
    }
    for label in survey.observer.labels:
        shown = {place: found[label] for place, found in on_screen.items() if label in found}
        if len(shown) == len(on_screen) and len(set(shown.values())) > _MOST * len(on_screen):
            return shown
    return {}


def maze_numbers(machine: StateMachine, maze: Maze, shown: Mapping[Place, int]) -> dict[Place, int]:
    """The crossroads that each place is, such that as few passages as possible are wrong.

    This program follows the corridor 5 - 6 - 7 - 8, except that south from 7 leads to 5:

    >>> from labirinto.maze import build_graph
    >>> passages = {5: {"N": 6}, 6: {"S": 5, "N": 7}, 7: {"S": 6, "L": 8}, 8: {"O": 7}}
    >>> maze = Maze(build_graph({number: {} for number in passages}, passages), 5, 8)
    >>> moves = {(0, "N"): 1, (1, "S"): 0, (1, "N"): 2, (2, "S"): 0, (2, "L"): None}
    >>> maze_numbers(StateMachine.of(moves), maze, shown={})
    {0: 5, 1: 6, 2: 7}
    """
    numbers = _Matching(machine, maze, shown).numbers
    if not shown or not set(shown.values()) <= set(maze.graph):
        return numbers
    own = {**numbers, **shown}
    wrong, wrong_in_own = (_count_wrong(machine, maze, each) for each in (numbers, own))
    agree = sum(shown.get(place) == number for place, number in numbers.items())
    # If nothing is wrong, then the few numbers that disagree were only changed on the map.
    is_numbered_alike = wrong > 0 and agree > _MOST * len(numbers)
    return own if is_numbered_alike or wrong_in_own <= wrong else numbers


def _count_wrong(machine: StateMachine, maze: Maze, numbers: Mapping[Place, int]) -> int:
    """How many keys do not do what the maze says, in these numbers. A wrong start counts too."""
    count = int(numbers[START] != maze.start)
    for here, way in machine.doors:
        there, stated = machine.leads[here, way], maze.ways(numbers[here]).get(way)
        if there is None:
            count += stated is None
        else:
            count += numbers[there] != (numbers[here] if stated is None else stated)
    return count


class _Matching:
    """Matches places to numbers, surest first, so that a wrong passage misleads no match."""

    def __init__(self, machine: StateMachine, maze: Maze, shown: Mapping[Place, int]) -> None:
        self.numbers: dict[Place, int] = {}
        self._machine, self._passages, self._shown = machine, maze.passages(), shown
        self._endings = maze.hazards() | {maze.exit}
        self._likeness = cache(self._measure_likeness)
        # For each place next to those matched, the numbers that the maze expects there.
        self._expected: dict[Place, list[int]] = {START: [maze.start]}
        while self._expected:
            self._match(max(self._expected, key=self._best_fit))

    def _best_fit(self, place: Place) -> float:
        return max((self._fit(place, number) for number in self._expected[place]), default=0)

    def _match(self, place: Place) -> None:
        expected = self._expected[place]
        # One that fits on all four sides, and is led to, cannot be bettered.
        is_settled = self._best_fit(place) > len(DIRECTIONS) + _SHOWN
        rivals = (
            []
            if is_settled or (expected and self._has_keys_to_one_place(place))
            else self._passages
        )
        taken = set(self.numbers.values())
        self.numbers[place] = number = max(
            [*expected, *rivals],
            key=lambda number: (
                self._fit(place, number)
                + _SHOWN * (self._shown.get(place) == number)
                + _TAKEN * (number in taken)
            ),
        )
        del self._expected[place]
        for way in DIRECTIONS:
            there = self._machine.leads[place, way]
            if there is not None and there not in self.numbers:
                stated = self._passages[number].get(way)
                self._expected.setdefault(there, []).extend([] if stated is None else [stated])

    def _has_keys_to_one_place(self, place: Place) -> bool:
        """Whether several keys lead to one place. Then only the way in tells which this is."""
        theres = [self._machine.leads[place, way] for way in DIRECTIONS]
        return any(theres.count(there) > 1 for there in theres if there not in (None, place))

    def _fit(self, place: Place, number: int) -> float:
        """How many of the passages into it and out of it would be right."""
        fit: float = self._expected[place].count(number)
        for way in DIRECTIONS:
            there = self._machine.leads[place, way]
            if there in self.numbers:
                fit += self.numbers[there] == self._passages[number].get(way)
            else:
                fit += self._side_likeness(place, number, way, _LOOK_AHEAD)
        return fit

    def _measure_likeness(self, place: Place, number: int, depth: int) -> float:
        sides = [self._side_likeness(place, number, way, depth) for way in DIRECTIONS]
        return sum(sides) / len(sides)

    def _side_likeness(self, place: Place, number: int, way: Direction, depth: int) -> float:
        """From 0 to 1: whether both are a wall, an ending, or a passage to much the same."""
        there, stated = self._machine.leads[place, way], self._passages[number].get(way)
        if there == place or stated is None:
            return there == place and stated is None
        if there is None or stated in self._endings:
            return there is None and stated in self._endings
        return (1 + self._likeness(there, stated, depth - 1)) / 2 if depth else 1
