"""Visiting each crossroads of the maze, and deciding whether it is done, wrong or not written."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from labirinto.autograder.judging.budget import BudgetExceededError
from labirinto.autograder.running.errors import NotPlayedError
from labirinto.autograder.running.host import HostedProgram
from labirinto.autograder.running.transcript import Line
from labirinto.maze import Maze
from labirinto.maze.compass import DIRECTIONS, Direction
from labirinto.referee.driving.keypad import TypedLines
from labirinto.referee.driving.mentions import named_ways
from labirinto.referee.driving.player import Controls, Walk
from labirinto.referee.driving.screen_text import sounds_lost, sounds_won, worded_lines
from labirinto.referee.interpreting.maze_diff import NUMBER_ON_MAP
from labirinto.referee.interpreting.trails import Trail
from labirinto.referee.interpreting.variables import FUNCTION, numbers_held
from labirinto.referee.progress.tally import MazeProgress
from labirinto.referee.progress.visits import (
    Placement,
    PositionVariable,
    Step,
    UntraceableError,
    Visit,
    Walker,
    find_position,
    find_start,
)

_FEW_WRONG = 3


class WrongKey(NamedTuple):
    """A key that does not do what the maze says at a crossroads."""

    number: int
    way: Direction
    step: Step
    move: Placement | None  # where it sends the player, if anywhere


def inspect(program: HostedProgram, controls: Controls, maze: Maze) -> "Inspection | None":
    """The inspection, or None if no variable of the program holds the maze's numbers."""
    walker = Walker(program, controls)
    try:
        variable = find_position(walker, maze) or _from_another_start(walker, maze)
        if variable is None:
            return None
        inspection = Inspection(variable, walker, maze)
    except (UntraceableError, BudgetExceededError, NotPlayedError):
        return None
    astray = {key.number for key in inspection.wrong_keys if key.move}
    is_another_maze = len(astray) > max(_FEW_WRONG, len(inspection.written) / 2)
    return None if is_another_maze else inspection


def _from_another_start(walker: Walker, maze: Maze) -> PositionVariable | None:
    """The variable of a program whose author made it start elsewhere, to try out a crossroads."""
    held = {number for _name, number in numbers_held(walker.step(()).turns[-1])}
    rooms = {number for number, ways in MazeProgress.of(maze).passages.items() if ways}
    for start in sorted((held & rooms) - {maze.start}):
        variable = find_position(walker, replace(maze, start=start))
        for way, stated in maze.ways(start).items():
            move = variable and variable.move(start, walker.step((way,)), stated)
            if move and move.number == stated:
                return variable
    return None


class Inspection:
    """A visit to each crossroads: on foot if the program allows, and else by starting there."""

    def __init__(self, variable: PositionVariable, walker: Walker, maze: Maze) -> None:
        self.variable, self.maze = variable, maze
        self.passages = MazeProgress.of(maze).passages
        self.endings = {number for number, ways in self.passages.items() if not ways}
        self.visits: dict[int, Visit] = {}
        self._walker = walker
        self._nowhere: Visit | None = None  # a game that starts at a number that the maze lacks
        self._walk_everywhere()
        self._start_at_the_others()

    def _walk_everywhere(self) -> None:
        waiting: list[tuple[int, Walk]] = [(self.variable.start, ())]
        for number, walk in waiting:  # the list grows as passages are found
            if number not in self.visits:
                self.visits[number] = self._walker.visit(walk)
                if number not in self.endings and self._has_code(number):
                    ways = self.passages[number].items()
                    waiting += [(to, (*walk, way)) for way, to in ways if self._leads(number, way)]

    def _start_at_the_others(self) -> None:
        rooms = [number for number in list(self.visits)[1:] if number not in self.endings]
        if not rooms:
            return
        other = next(filter(self._has_code, rooms), rooms[0])
        if literal := find_start(self.variable, self._walker, other, self.visits[other]):
            unnumbered = self.maze.attribute(NUMBER_ON_MAP)  # the program's number is not known
            others = self.passages.keys() - self.visits.keys() - unnumbered.keys()
            self.visits |= {at: self._walker.start_at(at, literal) for at in sorted(others)}
            self._nowhere = self._walker.start_at(max(self.maze.graph) + 1, literal)

    def _move(self, number: int, way: Direction) -> Placement | None:
        step, stated = self.visits[number].steps[way], self.passages[number].get(way)
        return self.variable.move(number, step, stated)

    def _leads(self, number: int, way: Direction) -> bool:
        """Whether the key sends the player through the maze's passage, whatever happens there."""
        if way not in self.visits[number].steps:
            return False
        stated, move = self.passages[number][way], self._move(number, way)
        if stated in self.endings and (move is None or move.number not in self.passages):
            # An ending may be written in the passage itself, with no number of its own.
            return self.visits[number].steps[way].state == "finished"
        return move is not None and move.number == stated

    def _has_code(self, number: int) -> bool:
        """Whether a crossroads that is no ending has code: its keys do not all do the same.

        If they do, it still counts as written when its screen offers exactly its passages.
        """
        arrival, steps, _walk = self.visits[number]
        if self.variable.after(arrival) not in (None, number):
            return False  # the program sent the player elsewhere
        moves = [self._move(number, way) for way in steps]
        if len({move and move.number for move in moves}) > 1:
            return True
        if len({step.state for step in steps.values()}) > 1 and not any(moves):
            return any(self._leads(number, way) for way in self.passages[number])
        # A program that reads the key first shows its offers only after it.
        shown = "\n".join(step.text for step in [arrival, *list(steps.values())[:1]])
        offers = (named_ways(line, self._walker.controls.keys) for line in shown.splitlines())
        ways = set[str](self.passages[number])
        return len(ways) < len(DIRECTIONS) and ways in offers

    @cached_property
    def written(self) -> set[int]:
        """The crossroads that have code, the endings aside."""
        rooms = self.visits.keys() - self.endings
        # One that tells of a victory or a defeat has code too, unless an unknown number does so.
        is_telling = self._nowhere is not None and not _tells_an_end(self._nowhere.arrival)
        ended = {at for at in rooms if is_telling and self._ends_on_arrival(at)}
        # A crash also shows code, unless any unknown number crashes too.
        if self._nowhere and self._nowhere.arrival.state != "crashed":
            ended |= {at for at in rooms if self.visits[at].arrival.state == "crashed"}
        return ended.union(filter(self._has_code, rooms))

    def _ends_on_arrival(self, number: int) -> bool:
        arrival = self.visits[number].arrival
        return arrival.state == "finished" and _tells_an_end(arrival)

    @cached_property
    def unwritten(self) -> set[int]:
        rooms = self.visits.keys() - self.endings - self.written
        return rooms | {at for at in self._arrivals if not self._ending_has_code(at)}

    @cached_property
    def _arrivals(self) -> dict[int, Step]:
        """The step into each ending: through a written passage, or else by starting there."""
        started = {at: self.visits[at].arrival for at in self.endings & self.visits.keys()}
        # A program may look for an ending only after a move, and so wait for a key at the start.
        arrivals = {at: step for at, step in started.items() if step.state != "waiting"}
        for number in sorted(self.written, key=lambda at: self.visits[at].walk is not None):
            for way, there in self.passages[number].items():
                if there in self.endings and self._leads(number, way):
                    arrivals[there] = self.visits[number].steps[way]
        return arrivals

    def _ending_has_code(self, number: int) -> bool:
        """Whether the step into an ending shows or does something that unwritten ones do not."""
        step = self._arrivals[number]
        if set(worded_lines(step.text)) - self._usual_lines or number in self.late_endings:
            return True
        sounds_right = sounds_won if number == self.maze.exit else sounds_lost
        # Ending the game in silence shows code too, unless an unknown number also ends it.
        is_special = self._nowhere is not None and self._nowhere.arrival.state != "finished"
        is_special &= self.variable.name != FUNCTION  # there, an empty method ends the game
        return step.state == "finished" and (is_special or sounds_right(step.text))

    @cached_property
    def late_endings(self) -> set[int]:
        """The endings at which the program asks for one more key, and only then ends the game."""

        def any_key_ends(visited: Visit) -> bool:
            return {step.state for step in visited.steps.values()} == {"finished"}

        # A `default` may end the game too. Then only an ending's own words show that it has code.
        is_special = self._nowhere is not None and not any_key_ends(self._nowhere)
        return {
            at
            for at in self.endings & self.visits.keys()
            if any_key_ends(self.visits[at])
            and (is_special or any(map(_tells_an_end, self.visits[at].steps.values())))
        }

    @property
    def misleading(self) -> set[int]:
        """The crossroads that the survey's map shows wrongly, so that the inspection must tell."""
        return self.unwritten | (self.late_endings & self._arrivals.keys())

    @cached_property
    def _usual_lines(self) -> set[str]:
        """The lines that the program shows away from the endings, with numbers masked."""
        rooms = [visited for at, visited in self.visits.items() if at not in self.endings]
        arrivals = [visited.arrival for visited in filter(None, [*rooms, self._nowhere])]
        arrivals += [visited.arrival for visited in self.visits.values() if self._is_trap(visited)]
        return {line for step in arrivals for line in worded_lines(step.text)}

    def _is_trap(self, visited: Visit) -> bool:
        """Whether the program tells of no end here and waits for a key, as at an empty row."""
        return bool(visited.steps) and not _tells_an_end(visited.arrival)

    @cached_property
    def wrong_keys(self) -> list[WrongKey]:
        return [key for number in sorted(self.written) for key in self._wrong_keys_at(number)]

    def _wrong_keys_at(self, number: int) -> Iterator[WrongKey]:
        for way, step in self.visits[number].steps.items():
            stated = self.passages[number].get(way)
            if stated is None:
                is_right = self._waits_at(number, step)
            elif stated in self.written and self.visits[stated].steps:
                is_right = self._leads(number, way) and self._waits_at(stated, step)
            else:
                is_right = self._leads(number, way)
            if not is_right:
                yield WrongKey(number, way, step, self._move(number, way))

    def _waits_at(self, number: int, step: Step) -> bool:
        """Whether the player is at this crossroads, and no other one's code asks for the key."""
        asking = self._own_prompts.get(step.prompt, number)
        return self.variable.after(step) == number == asking

    @cached_property
    def _own_prompts(self) -> dict[tuple[Line, ...], int]:
        """The crossroads that each line asks a key for. Empty if they share such a line."""
        # The first key is often read before the loop, so the start's line proves nothing.
        rooms = {at for at in self.written if self.visits[at].steps} - {self.variable.start}
        prompts = {self.visits[number].arrival.prompt: number for number in rooms}
        return prompts if len(prompts) > max(2, len(rooms) / 2) else {}

    def is_misled(self, keys: TypedLines) -> bool:
        """Whether typing these lines brings the player to a crossroads that misleads the survey."""
        trail = self.trail(keys)
        # A wrong passage may lead to a number that the maze lacks, which has no code either.
        astray = {key.move.number for key in self.wrong_keys if key.move} - self.passages.keys()
        return not self.misleading.isdisjoint(trail) or bool(astray and None in trail)

    def trail(self, keys: TypedLines) -> Trail:
        """The player's crossroads before the first of these lines is typed, and after each."""
        trail: list[int | None] = []
        with suppress(UntraceableError):
            here = self.variable.start
            game = self._walker.trace(keys)
            for turn in game.turns:
                step = Step(keys, "", "waiting", (turn,), game)
                given = [position.number for position in self.variable.given(step)]
                if trail and self.unwritten.intersection(given):
                    here = min(self.unwritten.intersection(given))
                else:
                    here = self.variable.after(step) or [here, *given][-1]
                trail.append(here if here in self.passages else None)
        return tuple(trail)

    @cached_property
    def progress(self) -> MazeProgress:
        wrong = {key.number for key in self.wrong_keys}
        wrong |= {number for number in self.written if not self.visits[number].steps}
        endings = self._arrivals.keys() - self.unwritten
        wrong |= {number for number in endings if self._arrivals[number].state != "finished"}
        done = (self.written | endings) - wrong
        return MazeProgress(self.passages, *map(frozenset, (done, wrong, self.unwritten)))


def _tells_an_end(step: Step) -> bool:
    return sounds_won(step.text) or sounds_lost(step.text)
