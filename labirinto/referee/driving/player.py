"""Playing a program by directions, with its opening and its pauses answered along the way."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain

from labirinto.autograder.judging import prompts
from labirinto.autograder.judging.budget import Budget
from labirinto.autograder.runner.transcript import Ending, Transcript
from labirinto.compass import DIRECTIONS
from labirinto.referee.driving import screen_text
from labirinto.referee.driving.keypad import Keypad, MenuKeypad
from labirinto.referee.driving.mentions import labelled_keys, named_ways
from labirinto.referee.driving.questions import Answer, Questions

# Each step is a direction, or any other line to type.
Walk = tuple[str, ...]
Lines = tuple[str, ...]

_MOST_LINES = 5  # of one step: its key, and the answers to pauses and questions


@dataclass(frozen=True)
class Controls:
    """What to type before the game begins, and for each direction."""

    opening: Lines
    keys: Mapping[str, str]
    has_own_menus: bool = False  # each crossroads numbers its options anew


@dataclass(frozen=True, eq=False)
class Turn:
    """One step: the lines typed for it, all that came out, and what the program did next."""

    typed: Lines
    text: str
    state: Ending = "waiting"
    error: str = ""
    guessed: Lines = ()  # the question, if one was met and its answer is a guess
    lives: int = 1  # how many were lost, if it ends the game

    @property
    def is_last(self) -> bool:
        return self.state != "waiting"

    @property
    def broke(self) -> bool:
        return self.state not in ("waiting", "finished")


class Player:
    """Takes walks through a program. Each turn is cached, so a known walk plays no game."""

    def __init__(self, budget: Budget, controls: Controls, seed: int = 0) -> None:
        self.budget = budget
        self.controls = controls
        self._seed = seed
        *self.menus, first = budget.play(controls.opening, seed).outputs
        self.start = Turn(controls.opening, first)
        self._next: dict[tuple[Turn, str], Turn] = {}
        self._keypad = (MenuKeypad if controls.has_own_menus else Keypad)(controls.keys)
        keys = labelled_keys(first) if controls.has_own_menus else controls.keys
        self.questions = Questions(lambda lines: budget.play(lines, seed), first, keys.values())
        self._offers_a_new_game = cache(self._reads_as_a_new_game)
        self._start_lines = screen_text.worded_lines(first)
        self._menu_ends = {screen_text.worded_lines(menu)[-2:] for menu in self.menus} - {()}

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

    def typed(self, steps: Walk) -> Lines:
        """Every line that a person would type to take this walk."""
        return tuple(chain(self.start.typed, *(turn.typed for turn in self.walk(steps))))

    def _play(self, steps: Walk, known: list[Turn]) -> None:
        """Play the walk. Its lines are typed all at once, so misguessed pauses need a replay."""
        self._keypad.follow(self.start.text)
        script = self._guessed([turn.typed for turn in known], steps)
        game, last, read = self._game(script), self.start, len(self.start.typed)
        for index, step in enumerate(steps):
            if (last, step) not in self._next:
                key = self._keypad.line(step)
                while (lines := _lines(answers := self._needed(key, game, read))) != script[index]:
                    script = self._guessed([*script[:index], lines], steps)
                    game = self._game(script)
                self._next[last, step] = self._turn(answers, game, read)
            last = self._next[last, step]
            read += len(last.typed)
            if last.is_last:
                return
            self._keypad.advance(step, last.text)

    def _guessed(self, script: list[Lines], steps: Walk) -> list[Lines]:
        """The script, extended to all the steps with a guess at the pauses after each.

        A step that repeats a to-and-fro gets the pauses that it had before. Any other gets the
        commonest so far.
        """
        keys = self._keypad.lines(steps)
        usual = Counter(lines[1:] for lines in script[::-1]).most_common(1)
        for index in range(len(script), len(steps)):
            repeats = index >= 4 and steps[index - 4 : index - 2] == steps[index - 2 : index]
            pauses = script[-2][1:] if repeats else usual[0][0] if usual else ()
            script.append((keys[index], *pauses))
        return script

    def _game(self, script: list[Lines]) -> Transcript:
        return self.budget.play(tuple(chain(self.start.typed, *script)), self._seed)

    def _needed(self, key: str, game: Transcript, read: int) -> list[Answer]:
        """A step's key, and an answer to each pause or question that the game shows after it."""
        needed = [Answer(key)]
        for at in range(read + 1, read + _MOST_LINES):
            if game.keys[at - 1 : at] != (needed[-1].line,) or _is_over(game, at):
                break
            screen = game.outputs[at]
            if len(needed) > 1 and not screen:  # a Scanner that wants a word skips an empty line
                needed.append(Answer("ok"))
            elif (pause := self._pause_key(screen)) is not None:
                needed.append(Answer(pause))
            elif self._is_menu_between_moves(screen):
                needed.append(Answer(self.start.typed[-1]))
            elif self._offers_a_new_game(screen):
                break
            elif answer := self.questions.answer(game, at):
                needed.append(answer)
            else:
                break
        return needed

    def _pause_key(self, answer: str) -> str | None:
        key = screen_text.pause_key(answer)
        is_prompt = key is None or screen_text.worded_lines(answer)[-1:] == self._start_lines[-1:]
        return None if is_prompt else key

    def _turn(self, answers: list[Answer], game: Transcript, read: int) -> Turn:
        typed, guessed = _lines(answers), tuple(chain(*(each.guessed for each in answers)))
        text = "\n".join(game.outputs[read + 1 : read + 1 + len(typed)])
        if _is_over(game, read + len(typed)):
            state: Ending = "halted" if game.ending == "waiting" else game.ending
            return Turn(typed, text, state, game.error, guessed)
        state = "finished" if self._offers_a_new_game(text) else "waiting"
        return Turn(typed, text, state, "", guessed)

    def _is_menu_between_moves(self, screen: str) -> bool:
        if not self._is_at_last_menu(screen) or screen_text.sounds_won(screen):
            return False
        return self._has_menu_between_moves and not screen_text.sounds_lost(screen)

    def _is_at_last_menu(self, screen: str) -> bool:
        end = screen_text.worded_lines("".join(self.menus[-1:]))[-2:]
        return bool(end) and screen_text.worded_lines(screen)[-2:] == end

    @cached_property
    def _has_menu_between_moves(self) -> bool:
        """Whether the opening's last menu, such as "1 - Walk, 2 - Quit", comes before each move."""
        opening = self.start.typed
        for way in DIRECTIONS:
            keys = (*opening, *self._keypad.lines((way,)), opening[-1])
            *_opening, menu, onward = self.budget.play(keys, self._seed).outputs
            is_elsewhere = named_ways(onward, {}) not in (set(), named_ways(self.start.text, {}))
            if self._is_at_last_menu(menu) and is_elsewhere and not screen_text.sounds_lost(menu):
                return True
        return False

    def _reads_as_a_new_game(self, text: str) -> bool:
        """Whether it asks "Play again?", or is back at a menu of its opening."""
        shown = screen_text.worded_lines(text)
        news = [line for line in shown[-4:] if line not in self._start_lines]
        at_menu = any(shown[-len(end) :] == end for end in self._menu_ends)
        return bool(news) and (at_menu or any(map(prompts.asks_to_play_again, news)))


def _lines(answers: list[Answer]) -> Lines:
    return tuple(answer.line for answer in answers)


def _is_over(game: Transcript, read: int) -> bool:
    """Whether the program had stopped, once it had read so many lines."""
    last = len(game.outputs) - 1
    return read > last or (read == last and game.ending != "waiting")
