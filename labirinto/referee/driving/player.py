"""Playing a program by directions, with its opening and its pauses answered along the way."""

from collections.abc import Mapping
from dataclasses import dataclass

from labirinto.autograder.judging.budget import Budget
from labirinto.autograder.running.transcript import Ending, Line, Transcript
from labirinto.referee.driving.direction_prompts import PromptId, prompt_id
from labirinto.referee.driving.keypad import TypedLines
from labirinto.referee.driving.mentions import labelled_keys
from labirinto.referee.driving.questions import MOST_QUESTIONS, Questions
from labirinto.referee.driving.screen_text import tells_of_items
from labirinto.referee.driving.script import ScriptWriter

# Each step is a direction, or any other line to type.
Walk = tuple[str, ...]


@dataclass(frozen=True)
class Controls:
    """What to type before the game begins, and for each direction."""

    opening: TypedLines
    keys: Mapping[str, str]
    has_own_menus: bool = False  # each crossroads numbers its options anew


@dataclass(eq=False, slots=True)
class Turn:
    """One step: the lines typed for it, what the program printed, and what it did next."""

    typed: TypedLines
    text: str
    state: Ending = "waiting"
    error: str = ""
    loop: Line | None = None  # where the endless loop starts, if it hangs
    guessed: frozenset[PromptId] = frozenset()  # the questions whose answers were guesses
    is_stuck: bool = False  # whether it stops at a question that took none of the answers
    lives: int = 1  # how many were lost, if it ends the game

    @property
    def is_last(self) -> bool:
        return self.state != "waiting"

    @property
    def broke(self) -> bool:
        return self.state not in ("waiting", "finished")


class MazePlayer:
    """Takes walks through a program. Each turn is cached, so a known walk plays no game."""

    def __init__(self, budget: Budget, controls: Controls, seed: int = 0) -> None:
        self.budget = budget
        self.controls = controls
        self._seed = seed
        start = budget.play(controls.opening, seed)
        *self.menus, first = start.outputs
        self.start = Turn(controls.opening, first)
        self.has_items = any(map(tells_of_items, start.outputs))
        self._next: dict[tuple[Turn, str], Turn] = {}
        self._writer = ScriptWriter(controls.keys, has_own_menus=controls.has_own_menus)
        self._keypads = {self.start: self._writer.keypad_at((), first)}
        keys = labelled_keys(first) if controls.has_own_menus else controls.keys
        self.questions = Questions(lambda lines: budget.play(lines, seed), start, keys.values())

    def walk(self, steps: Walk) -> list[Turn]:
        """A turn for each step, as far as the game lasts."""
        turns = [self.start]
        for step in steps:
            while (turns[-1], step) not in self._next:
                if turns[-1].is_last:
                    return turns[1:]
                self._play(turns, steps[len(turns) - 1 :])
            turns.append(self._next[turns[-1], step])
        return turns[1:]

    def last(self, steps: Walk) -> Turn:
        """The turn that the walk stops at."""
        return [self.start, *self.walk(steps)][-1]

    def typed(self, steps: Walk) -> TypedLines:
        """Every line that a person would type to take this walk."""
        return _lines_of([self.start, *self.walk(steps)])

    def _play(self, known: list[Turn], steps: Walk) -> None:
        """Play one game of the known turns and then these steps. Cache each new turn.

        The lines are typed all at once, so this stops at the first step for which they were
        predicted wrongly. The next game will have the right lines for that step.
        """
        last, typed = known[-1], _lines_of(known)
        keypad, read = self._keypads[last], len(typed)
        game = self.budget.play(typed + self._writer.script(keypad, steps), self._seed)
        for step in steps:
            key = keypad.keys.get(step, step)
            if game.keys[read : read + 1] != (key,):
                return
            turn = self._read_turn(game, read)
            self._writer.note_answers(keypad, step, turn.typed[1:])
            if game.keys[read : read + len(turn.typed)] != turn.typed:
                return
            self._next[last, step] = turn
            if turn.is_last:
                return
            keypad = self._writer.keypad_at(keypad.path_after(step), turn.text, keypad)
            self._keypads[turn] = keypad
            last, read = turn, read + len(turn.typed)

    def _read_turn(self, game: Transcript, read: int) -> Turn:
        """The turn that begins once the game has read so many lines.

        Its lines are the key and an answer to each question after it. If the game was given
        other lines, the turn goes only as far as the first line that differs.
        """
        end = read + 1
        turn = Turn(game.keys[read:end], "")
        while game.keys[read:end] == turn.typed:
            turn.text = "\n".join(game.outputs[read + 1 : end + 1])
            if _is_over(game, end):
                turn.state = "halted" if game.ending == "waiting" else game.ending
                turn.error, turn.loop = game.error, game.loop
                break
            answer = self.questions.answer(game, end)
            if answer is None or len(turn.typed) > MOST_QUESTIONS:
                turn.is_stuck = not self.questions.directions.has_source(game, end)
                break
            if answer.starts_new_game:
                turn.state = "finished"
                break
            if answer.is_guess:
                turn.guessed |= {prompt_id(game, end)}
            turn.typed += (answer.line,)
            end += 1
        return turn


def _lines_of(turns: list[Turn]) -> TypedLines:
    return tuple(line for turn in turns for line in turn.typed)


def _is_over(game: Transcript, read: int) -> bool:
    """Whether the program had stopped, once it had read so many lines."""
    last = len(game.outputs) - 1
    return read > last or (read == last and game.ending != "waiting")
