"""Playing a program by directions, with its opening and its pauses answered along the way."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import chain

from labirinto.autograder.judging.budget import Budget
from labirinto.autograder.running.transcript import Ending, Line, Transcript
from labirinto.referee.driving.direction_prompts import PromptId, prompt_id
from labirinto.referee.driving.keypad import Keypad, MenuKeypad, Path, TypedLines
from labirinto.referee.driving.mentions import labelled_keys
from labirinto.referee.driving.pauses import Pauses
from labirinto.referee.driving.questions import MOST_QUESTIONS, Answer, Questions

# Each step is a direction, or any other line to type.
Walk = tuple[str, ...]


@dataclass(frozen=True)
class Controls:
    """What to type before the game begins, and for each direction."""

    opening: TypedLines
    keys: Mapping[str, str]
    has_own_menus: bool = False  # each crossroads numbers its options anew


@dataclass(frozen=True, eq=False)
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
        self._next: dict[tuple[Turn, str], Turn] = {}
        self._paths: dict[Turn, Path] = {self.start: ()}
        self._pauses = Pauses(first, controls.keys)
        self._keypad = (MenuKeypad if controls.has_own_menus else Keypad)(controls.keys)
        keys = labelled_keys(first) if controls.has_own_menus else controls.keys
        self.questions = Questions(lambda lines: budget.play(lines, seed), start, keys.values())

    def walk(self, steps: Walk) -> list[Turn]:
        """A turn for each step, as far as the game lasts."""
        turns: list[Turn] = []
        last = self.start
        for step in steps:
            if last.is_last:
                break
            if (last, step) not in self._next:
                self._play(steps, turns)
            last = self._next[last, step]
            turns.append(last)
        return turns

    def last(self, steps: Walk) -> Turn:
        """The turn that the walk stops at."""
        return [self.start, *self.walk(steps)][-1]

    def typed(self, steps: Walk) -> TypedLines:
        """Every line that a person would type to take this walk."""
        return tuple(chain(self.start.typed, *(turn.typed for turn in self.walk(steps))))

    def _play(self, steps: Walk, known: list[Turn]) -> None:
        """Play the walk. Its lines are typed all at once, so a wrong prediction needs a replay."""
        self._keypad.follow(self.start.text)
        path = self._paths[known[-1]] if known else ()
        script = self._completed([turn.typed for turn in known], path, steps)
        game, last, read = self._game(script), self.start, len(self.start.typed)
        for index, step in enumerate(steps):
            if (last, step) not in self._next:
                key = self._keypad.line(step)
                while (lines := _lines(answers := self._needed(key, game, read))) != script[index]:
                    path = self._pauses.note(self._paths[last], step, lines[1:], "")
                    script = self._completed([*script[:index], lines], path, steps)
                    game = self._game(script)
                self._next[last, step] = turn = self._turn(answers, game, read)
                self._paths[turn] = self._pauses.note(self._paths[last], step, lines[1:], turn.text)
            last = self._next[last, step]
            read += len(last.typed)
            if last.is_last:
                return
            self._keypad.advance(step, last.text)

    def _completed(self, script: list[TypedLines], path: Path, steps: Walk) -> list[TypedLines]:
        """The script, with the key and the predicted answers of each step that it lacks."""
        keys = self._keypad.lines(steps)[len(script) :]
        answers = self._pauses.predict(path, steps[len(script) :])
        return script + [(key, *more) for key, more in zip(keys, answers, strict=True)]

    def _game(self, script: list[TypedLines]) -> Transcript:
        return self.budget.play(tuple(chain(self.start.typed, *script)), self._seed)

    def _needed(self, key: str, game: Transcript, read: int) -> list[Answer]:
        """A step's key, and an answer to each pause or question that the game shows after it."""
        needed = [Answer(key)]
        for at in range(read + 1, read + 1 + MOST_QUESTIONS):
            if game.keys[at - 1 : at] != (needed[-1].line,) or _is_over(game, at):
                break
            answer = self.questions.answer(game, at)
            if answer is None or answer.starts_new_game:
                break
            needed.append(answer)
        return needed

    def _turn(self, answers: list[Answer], game: Transcript, read: int) -> Turn:
        typed, end = _lines(answers), read + len(answers)
        text = "\n".join(game.outputs[read + 1 : end + 1])
        guesses = (at for at, answer in enumerate(answers, read) if answer.is_guess)
        turn = Turn(typed, text, guessed=frozenset(prompt_id(game, at) for at in guesses))
        if _is_over(game, end):
            state: Ending = "halted" if game.ending == "waiting" else game.ending
            return replace(turn, state=state, error=game.error, loop=game.loop)
        question = self.questions.answer(game, end)
        if question and question.starts_new_game:
            return replace(turn, state="finished")
        return replace(turn, is_stuck=self.questions.is_unanswered(game, end))


def _lines(answers: list[Answer]) -> TypedLines:
    return tuple(answer.line for answer in answers)


def _is_over(game: Transcript, read: int) -> bool:
    """Whether the program had stopped, once it had read so many lines."""
    last = len(game.outputs) - 1
    return read > last or (read == last and game.ending != "waiting")
