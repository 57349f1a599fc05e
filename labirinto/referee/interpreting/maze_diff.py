"""Where a program differs from its maze, in the maze's numbers."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import count

from labirinto.analysis.routes import solve
from labirinto.autograder.message import Message, verbatim
from labirinto.common.text import fold
from labirinto.maze import Maze, build_graph
from labirinto.maze.compass import OPPOSITE, is_straight
from labirinto.referee.driving import screen_text
from labirinto.referee.driving.player import Walk
from labirinto.referee.interpreting.endings import Role, gist
from labirinto.referee.interpreting.survey import Survey
from labirinto.referee.learning.state_machine import START, Door, Place, StateMachine

# In a maze that was given the program's numbers, this marks a crossroads whose number in the
# program is not known. Its value is the number that the user's maze has for it.
NUMBER_ON_MAP = "number-on-map"


def tell_difference(
    maze: Maze, door: tuple[int, str], does: Message, stated: int | None
) -> Message:
    """The sentence on what a key does at a crossroads, and on what it should do."""
    if stated is None:
        message = Message("At {number}, {way} {does}; the maze says that there is a wall.")
        return message.format(number=door[0], way=door[1], does=does)
    message = Message("At {number}, {way} {does}; the maze says {stated}.")
    return message.format(number=door[0], way=door[1], does=does, stated=describe(maze, stated))


def tell_wrong_start(start: int, stated: int) -> Message:
    """The sentence on where the game starts, and on where it should."""
    message = Message("The game starts at {number}; the maze says {stated}.")
    return message.format(number=start, stated=stated)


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
    """A program beside its maze. `texts` and `roles` are those of the program's endings.

    `differences` tells what each door does that does not follow the maze.
    """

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
        wrong = {door: does for door in doors if (does := self._does(door))}
        # A copy only repeats the slip of the place that lacks its `break`.
        of_real_places = {door: does for door, does in wrong.items() if door[0] not in copies}
        self.differences = of_real_places or wrong

    def stated(self, door: Door) -> int | None:
        return self._passages[self.numbers[door[0]]].get(door[1])

    def stated_role(self, door: Door) -> Role | None:
        stated = self.stated(door)
        return None if stated is None else self._endings.get(stated)

    def revealing_steps(self, door: Door) -> Walk:
        """After a wrong turn, the maze's way out, up to the first step that visibly differs."""
        machine, number = self._survey.machine, self.stated(door)
        there = machine.leads[door]
        if there is None or there == door[0] or number is None or number in self._endings:
            return ()
        way_out = solve(replace(self.maze, start=number))
        if way_out is None:
            return ()
        steps = tuple(way_out.moves)
        for taken, tried in enumerate(machine.follow(steps, there), 1):
            should_end = taken == len(steps)
            if machine.is_wall(tried) or (machine.leads[tried] is None) != should_end:
                return steps[:taken]
        return ()

    def _does(self, door: Door) -> Message | None:
        """What the key does, unless that is what the maze says."""
        survey, stated = self._survey, self.stated(door)
        there, turn = survey.machine.leads[door], survey.turn(door)
        if door in self._texts and self.stated_role(door):
            return self._wrong_ending(door)
        if turn.broke:
            return Message("breaks the program")
        if there is None or turn.is_last:
            return Message("ends the game")
        if door in survey.broken_walls:
            return Message("moves the player")
        if there == door[0]:
            is_wall = stated in (None, self.numbers[there])
            return None if is_wall else Message("does not move the player")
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
