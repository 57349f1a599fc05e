"""Bringing the player to a crossroads of the maze, and seeing from inside what each key does."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import NamedTuple

from labirinto.autograder.judging.budget import Budget
from labirinto.autograder.judging.lines.replay import MOST_CHANGES
from labirinto.autograder.running.host import HostedProgram
from labirinto.autograder.running.trace import Change, NumberLiteral, Trace, TurnTrace
from labirinto.autograder.running.transcript import Ending, Line
from labirinto.maze import Maze
from labirinto.maze.compass import DIRECTIONS, Direction
from labirinto.referee.driving import screen_text
from labirinto.referee.driving.keypad import TypedLines
from labirinto.referee.driving.lives import LivesPlayer
from labirinto.referee.driving.player import Controls, Walk
from labirinto.referee.interpreting.variables import FUNCTION, number_in, numbers_held


class UntraceableError(Exception):
    """A game could not be seen from inside."""


class Step(NamedTuple):
    """The last step of a walk, seen from inside. For an empty walk, it is the game's opening."""

    keys: TypedLines  # everything that was typed in the game
    text: str  # what the step printed
    state: Ending  # what the program did after the step
    turns: tuple[TurnTrace, ...]  # one for the key, and one for each pause after it
    game: Trace

    @property
    def prompt(self) -> tuple[Line, ...]:
        """The line that waits for the next key, and the line that called it."""
        return tuple(frame.line for frame in self.turns[-1].stack[:2])


class Placement(NamedTuple):
    """Where the program puts the player: the number of a crossroads, and the line that gives it."""

    number: int
    line: Line


class Visit(NamedTuple):
    """The player's arrival at a crossroads, and the step that each key takes from there."""

    arrival: Step
    steps: dict[Direction, Step]  # empty if the program does not wait for a key there
    walk: Walk | None  # the way from the start; None if the start's number was changed


class Walker:
    """Takes traced walks from the start. With a `change`, the program starts somewhere else."""

    def __init__(
        self, program: HostedProgram, controls: Controls, change: Change | None = None
    ) -> None:
        self.program, self.controls = program, controls
        self._trace = cache(partial(program.trace, change=change))
        self._budget = Budget(partial(program.play, change=change))

    def step(self, walk: Walk) -> Step:
        if not walk:
            game = self.trace(self.controls.opening)
            text = "".join(game.transcript.outputs)
            return Step(game.transcript.keys, text, game.transcript.ending, game.turns, game)
        self._budget.renew()
        turn, keys = self._player.last(walk), self._player.typed(walk)
        turns = self.trace(keys).turns[len(keys) - len(turn.typed) + 1 :]
        if not turns:
            raise UntraceableError
        return Step(keys, turn.text, turn.state, turns, self.trace(keys))

    def visit(self, walk: Walk) -> Visit:
        """Take the walk, and try each key at its end."""
        arrival = self.step(walk)
        ways = DIRECTIONS if arrival.state == "waiting" else ()
        return Visit(arrival, {way: self.step((*walk, way)) for way in ways}, walk)

    def start_at(self, number: int, start: NumberLiteral) -> Visit:
        """Visit a crossroads by putting its number in place of the start's, in the code."""
        changed = Walker(self.program, self.controls, Change(start, number))
        return changed.visit(())._replace(walk=None)

    @cached_property
    def _player(self) -> LivesPlayer:
        return LivesPlayer(self._budget, self.controls, trace=self._trace)

    def trace(self, keys: TypedLines) -> Trace:
        game = self._trace(keys)
        if game is None:
            raise UntraceableError
        return game


@dataclass(frozen=True)
class PositionVariable:
    """The variable that holds the number of the player's crossroads.

    Its name is `FUNCTION` if each crossroads is a method with the number in its name.
    """

    program: HostedProgram
    name: str
    prefix: str  # how the names of such methods begin, as "sala" in `sala7`
    start: int  # the number that it has when the game begins

    def after(self, step: Step) -> int | None:
        """The crossroads at which the program waits for the next key, if it waits."""
        held = dict(numbers_held(step.turns[-1]))
        return held.get(self.name) if step.state == "waiting" else None

    def given(self, step: Step) -> list[Placement]:
        """The numbers that the variable gets in the step, in order."""
        if self.name == FUNCTION:
            return list(self._calls(step))
        writes = (write for turn in step.turns for write in turn.writes if write.name == self.name)
        numbered = ((number_in(write.value), write.line) for write in writes)
        return [Placement(number, line) for number, line in numbered if number is not None]

    def move(self, here: int, step: Step, stated: int | None) -> Placement | None:
        """Where the step sends the player from `here`. The maze has `stated` there."""
        moves = [position for position in self.given(step) if position.number != here]
        if self.name == FUNCTION:
            # A line may name several methods, and a trace does not tell which of them it called.
            waits_at = self.after(step)
            called = stated if waits_at in (None, here) else waits_at
            named = [position for position in moves if position.number == called]
            moves = named if waits_at is not None else named or moves
        return moves[0] if moves else None

    def _calls(self, step: Step) -> Iterator[Placement]:
        code = {str(source.path): source.code.split("\n") for source in self.program.sources}
        names = re.compile(rf"\b{re.escape(self.prefix)}(\d{{1,9}})\b")
        for line in (line for turn in step.turns for line in turn.lines):
            for digits in names.findall(code[line.file][line.number - 1]):
                yield Placement(int(digits), line)


def find_position(walker: Walker, maze: Maze) -> PositionVariable | None:
    """The variable that starts at the maze's start, and best follows a player for two steps."""
    opening = walker.step(())
    names = [name for name, number in numbers_held(opening.turns[-1]) if number == maze.start]
    methods = (frame.function.rpartition(".")[2] for frame in opening.turns[-1].stack)
    prefix = next(filter(screen_text.numbers, methods), "").rstrip("0123456789")
    variables = [PositionVariable(walker.program, name, prefix, maze.start) for name in names]
    right: Counter[PositionVariable] = Counter()
    for first, there in maze.ways(maze.start).items() if variables else ():
        moves: dict[Walk, tuple[int, int]] = {(first,): (maze.start, there)}
        if walker.step((first,)).state == "waiting":
            moves |= {(first, way): (there, beyond) for way, beyond in maze.ways(there).items()}
        for walk, (here, stated) in moves.items():
            for variable in variables:
                if move := variable.move(here, walker.step(walk), stated):
                    # Even a wrong move shows that the variable follows the player.
                    right[variable] += 1 + 2 * (move.number == stated)
    return max(right, key=right.__getitem__, default=None)


def find_start(
    variable: PositionVariable, walker: Walker, other: int, walked: Visit
) -> NumberLiteral | None:
    """The number in the code that says where the game starts.

    `walked` is a visit on foot to the crossroads `other`. With that number in the right place,
    the game starts at `other`, and each key does what it did on that visit.
    """
    opening, start = walker.step(()), variable.start
    giving = [position.line for position in variable.given(opening) if position.number == start]
    ran = [line for turn in opening.turns for line in turn.lines]
    likeliest = {line: rank for rank, line in enumerate([*ran, *giving], 1)}
    equal = [literal for literal in walker.program.literals if literal.value == start]
    equal.sort(key=lambda literal: -likeliest.get(literal.line, 0))
    for literal in equal[:MOST_CHANGES]:
        if _places(variable, walker.start_at(other, literal)) == _places(variable, walked):
            return literal
    return None


def _places(variable: PositionVariable, visited: Visit) -> list[int | None]:
    """Where the program waits when the player arrives, and after each key."""
    return [variable.after(step) for step in (visited.arrival, *visited.steps.values())]
