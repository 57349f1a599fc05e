"""Where a program differs from its maze, in the maze's numbers."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count
from typing import NamedTuple

import networkx as nx

from labirinto.autograder.message import Message, verbatim
from labirinto.common.text import fold
from labirinto.maze import Maze, build_graph
from labirinto.maze.compass import OPPOSITE, Direction, is_straight
from labirinto.referee.driving import screen_text
from labirinto.referee.interpreting.endings import Role, gist
from labirinto.referee.interpreting.survey import Survey
from labirinto.referee.learning.state_machine import START, Door, Place, Route, StateMachine

# In a maze that was given the program's numbers, this marks a crossroads whose number in the
# program is not known. Its value is the number that the user's maze has for it.
NUMBER_ON_MAP = "number-on-map"


class Difference(NamedTuple):
    """What a key does at a crossroads, and the crossroads that the maze has there, if any."""

    door: Door
    does: Message
    stated: int | None


def tell_difference(
    maze: Maze, door: tuple[int, str], does: Message, stated: int | None
) -> Message:
    """The sentence on what a key does at a crossroads, and on what it should do."""
    if stated is None:
        message = Message("At {number}, {way} {does}; the maze says that there is a wall.")
        return message.format(number=door[0], way=door[1], does=does)
    message = Message("At {number}, {way} {does}; the maze says {stated}.")
    return message.format(number=door[0], way=door[1], does=does, stated=describe(maze, stated))


def describe(maze: Maze, number: int) -> Message:
    """A crossroads of the maze, for a sentence."""
    name = verbatim(str(number))
    if (on_map := maze.graph.nodes[number].get(NUMBER_ON_MAP)) is not None:
        name = Message("{number} (in the map's numbers)").format(number=on_map)
    if number == maze.exit:
        return Message("{number}, the exit").format(number=name)
    if number in maze.hazards():
        return Message("{number}, a hazard").format(number=name)
    return name


def with_corridors(maze: Maze, machine: StateMachine) -> Maze:
    """The maze with a crossroads added for each plain point of a corridor that the program has.

    A program that walks a grid cell by cell stops at many of those.
    """
    passages = {number: dict(ways) for number, ways in maze.passages().items()}
    numbers, fresh = {START: maze.start}, count(max(passages) + 1)
    for here, way in machine.doors:
        there = machine.leads[here, way]
        stated = passages[numbers[here]].get(way) if here in numbers else None
        if there is None or stated is None or there in numbers:
            continue
        if there in machine.plain_points and (
            not is_straight(passages[stated]) or stated in maze.hazards() | {maze.exit}
        ):
            point, back = next(fresh), OPPOSITE[way]
            passages[point] = {way: stated, back: numbers[here]}
            passages[numbers[here]][way] = passages[stated][back] = point
            stated = point
        numbers[there] = stated
    places = {number: dict(maze.graph.nodes.get(number, {})) for number in passages}
    return Maze(build_graph(places, passages), maze.start, maze.exit)


class MazeDiff:
    """A program beside its maze. `texts` and `roles` are those of the program's endings."""

    def __init__(
        self,
        survey: Survey,
        maze: Maze,
        numbers: dict[Place, int],
        texts: Mapping[Door, str],
        roles: Mapping[Door, Role],
        copies: Collection[Place],
    ) -> None:
        self.maze = maze
        self._survey, self.numbers, self._texts, self._roles = survey, numbers, texts, roles
        self._passages = maze.passages()
        self._endings: dict[int, Role] = dict.fromkeys(maze.hazards(), "defeat")
        self._endings[maze.exit] = "victory"
        # Nothing that a hazard or the exit does after failing to end the game counts again.
        doors = [door for door in survey.machine.doors if numbers[door[0]] not in self._endings]
        differences = [
            Difference(door, does, self.stated(door))
            for door in doors
            if (does := self._does(door))
        ]
        self.differences = [
            difference for difference in differences if difference.door[0] not in copies
        ] or differences

    def stated(self, door: Door) -> int | None:
        return self._passages[self.numbers[door[0]]].get(door[1])

    def stated_role(self, door: Door) -> Role | None:
        stated = self.stated(door)
        return None if stated is None else self._endings.get(stated)

    def revealing_steps(self, difference: Difference) -> Route:
        """After a wrong turn, the maze's way out, up to the first step that visibly differs."""
        machine, there, number = (
            self._survey.machine,
            self._survey.machine.leads[difference.door],
            difference.stated,
        )
        if there in (None, difference.door[0]) or number is None or number in self._endings:
            return ()
        steps: list[Direction] = []
        for way, stated in self._way_out(number):
            steps.append(way)
            assert there is not None
            here, there = there, machine.leads[there, way]
            if there == here or (there is None) != (stated in self._endings):
                return tuple(steps)
        return ()

    def _way_out(self, number: int) -> Iterator[tuple[Direction, int]]:
        safe = nx.restricted_view(self.maze.graph, self.maze.hazards() - {self.maze.exit}, [])
        if self.maze.exit in safe and nx.has_path(safe, number, self.maze.exit):
            for here, there in nx.utils.pairwise(nx.shortest_path(safe, number, self.maze.exit)):
                yield next(way for way, to in self._passages[here].items() if to == there), there

    def _does(self, door: Door) -> Message | None:
        """What the key does, unless that is what the maze says."""
        survey, stated = self._survey, self.stated(door)
        there, turn = survey.machine.leads[door], survey.turn(door)
        if there is None and door in self._texts and self.stated_role(door):
            return self._wrong_ending(door)
        if there is None or door in survey.broken_walls:
            if turn.broke:
                return Message("breaks the program")
            return (
                Message("ends the game")
                if turn.is_last or there is None
                else Message("moves the player")
            )
        if there == door[0]:
            return (
                None
                if stated in (None, self.numbers[there])
                else Message("does not move the player")
            )
        if self.numbers[there] != stated:
            return Message("leads to {number}").format(number=self.numbers[there])
        return Message("does not end the game") if stated in self._endings else None

    def _wrong_ending(self, door: Door) -> Message | None:
        role, text, stated = self.stated_role(door), self._texts[door], self.stated(door)
        told = self._roles.get(door, role)
        alike = [other for other, said in self._texts.items() if gist(said) == gist(text)]
        # Roles are guesses. One is believed on clear words, or if the maze agrees on a like ending.
        won = [other for other in self._texts if self._roles.get(other) == "victory"]
        is_plain = (
            screen_text.is_surely_lost(text)
            if role == "victory"
            else screen_text.sounds_won(text) and "victory" not in map(self.stated_role, won)
        )
        if told != role and (is_plain or told in map(self.stated_role, alike)):
            return Message("ends in victory") if told == "victory" else Message("ends in defeat")
        deaths = {n: said for n, said in self.maze.attribute("hazard").items() if said is not True}
        found = [number for number, said in deaths.items() if said and fold(said) in fold(text)]
        if role == told == "defeat" and stated in deaths and found and stated not in found:
            return Message("tells the death of {number}").format(number=found[0])
        return None
