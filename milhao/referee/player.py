"""Pressing a key as a person would, and answering any prompt up to the next question or the end."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_letters, digits
from typing import Literal

from labirinto.autograder.judging.budget import Budget
from labirinto.autograder.message import Message
from labirinto.autograder.running.errors import NotPlayedError
from labirinto.autograder.running.transcript import Ending, Play, Transcript, buttons
from milhao.game import EXERCISE, QuizRules
from milhao.referee import screens
from milhao.referee.prizes import likely_prize, stated_prize

TypedLines = tuple[str, ...]
# "waiting" is at a prompt that the referee does not understand. "another-game" is when this game
# is over, but the program offers or starts another.
KeyOutcome = Ending | Literal["question", "another-game"]

_MOST_PROMPTS = 4  # between one question and the next
_MOST_GUESSES = 2  # a later prompt is not guessed at, since each guess multiplies the games


@dataclass(frozen=True)
class KeyReply:
    """What a key led to."""

    game: Transcript  # from the start of the program, to the next question or the end
    turn: int  # how many lines had been typed with that key; answers to prompts may follow
    outcome: KeyOutcome
    exceptions: tuple[str, ...]  # those thrown since the key
    menu: frozenset[str]  # the lines that the program shows up to its first question

    @property
    def keys(self) -> TypedLines:
        return self.game.keys

    @property
    def text(self) -> str:
        return "\n".join(filter(None, (*self.game.outputs[self.turn :], self.game.error)))

    @property
    def result(self) -> str:
        """The part of the text that tells how the game ended.

        A confirmation only promises a prize, and the start of another game may explain the prizes.
        """
        skipped = self.menu if self.outcome == "another-game" else frozenset()
        for screen in self.game.outputs[self.turn : -1]:
            if screens.asks_to_confirm(screen):
                skipped |= {*screen.split("\n")} - {*self.game.outputs[-1].split("\n")}
        return "\n".join(line for line in self.text.split("\n") if line not in skipped)

    @property
    def effect(self) -> tuple[KeyOutcome, str]:
        """What two replies share if their keys did the same."""
        return self.outcome, screens.gist(self.text)

    @property
    def ends_game(self) -> bool:
        return self.outcome in ("finished", "crashed", "another-game")


class QuizPlayer:
    """Types keys into one program. It remembers each game, so that none is played twice."""

    def __init__(self, play: Play, rules: QuizRules = EXERCISE) -> None:
        self.rules = rules
        self.budget = Budget(play)
        self.opening: TypedLines = ()  # the lines that lead to the first question

    @cached_property
    def invalid_keys(self) -> list[str]:
        """The other letters, X first, or the other digits if the keys are digits.

        The keys themselves in the other case are left out, since they have a check of their own.
        """
        keys = [key.lower() for key in self.rules.keys]
        others = digits if "".join(keys).isdecimal() else ascii_letters
        return [key for key in dict.fromkeys([others[-3], *others]) if key.lower() not in keys]

    def game(self, keys: TypedLines) -> Transcript:
        """The game in which these lines are typed.

        Its first screens must be those of the game with one line fewer. If they are not, the
        program has chance that cannot be seeded, and it cannot be judged.
        """
        is_new, game = (keys, 0) not in self.budget.played, self.budget.play(keys)
        if is_new and _diverge(self.budget.played.get((keys[:-1], 0), game), game):
            raise NotPlayedError(Message("The same keys give different games. Play it by hand."))
        return game

    def screen(self, keys: TypedLines) -> str:
        return self.game(keys).outputs[-1]

    def press(self, keys: TypedLines, key: str) -> KeyReply:
        """Type the key after these, and whatever else it takes to see where it leads."""
        self.budget.renew()  # the number of keys to try is fixed, so each gets a whole budget
        return self._follow((*keys, key), len(keys) + 1)

    def answer(self, keys: TypedLines, key: str) -> KeyReply:
        """Press a valid key.

        If the first question comes back after a prize or a prompt, that is another game.
        """
        reply = self.press(keys, key)
        is_result = stated_prize(reply.text) is not None or len(reply.keys) > reply.turn
        if reply.outcome == "question" and is_result and self.are_alike(reply.keys, self.opening):
            return replace(reply, outcome="another-game")
        return reply

    def are_alike(self, one: TypedLines, other: TypedLines) -> bool:
        """Whether both lead to the same question. They do if each key then does the same."""

        def effects(keys: TypedLines) -> list[object]:
            *answers, stop = (self.press(keys, key) for key in self.rules.keys)
            going_on = [reply.text.split("\n") for reply in answers if reply.outcome == "question"]
            # The longest line is kept whole, since two propositions may differ in a number alone.
            next_questions = [max(lines, key=len) for lines in going_on]
            return [
                [screens.gist(reply.text) for reply in answers],
                next_questions,
                likely_prize(stop.text),
            ]

        return effects(one) == effects(other)

    def reaction(self, keys: TypedLines, key: str) -> tuple[object, ...]:
        """What the key does, after any confirmation and pause, in a form that can be compared."""
        typed = (*keys, key)
        for _prompt in ("confirmation", "pause"):
            if self.game(typed).ending == "waiting" and not self.knows_each_key(typed):
                ways = screens.keys_to_pass(self.screen(typed))
                typed += tuple(way for way in ways if not self._leads_back(typed, key, way))[:1]
        game = self.game(typed)
        text = "\n".join((*game.outputs[len(keys) + 1 :], game.error))
        points = [] if game.ending == "waiting" else re.findall(r"\d\d+", text)
        return game.ending, screens.gist(text), stated_prize(text), points

    def tells_keys_apart(self, keys: TypedLines) -> bool:
        """Whether the three keys do different things here, as they do at a question."""
        first, *others = self.rules.keys
        return any(self.reaction(keys, key) != self.reaction(keys, first) for key in others)

    def other_buttons(self, keys: TypedLines) -> TypedLines:
        """The labels of the buttons on the screen, unless their initials are the three keys."""
        labels = buttons(self.screen(keys))
        initials = {label[0].upper() for label in labels}
        if not labels or initials >= {key[0].upper() for key in self.rules.keys}:
            return ()
        return labels if only_shows_again(self.game((*keys, "?"))) else ()

    def knows_each_key(self, keys: TypedLines) -> bool:
        """Whether none of the three keys acts as an invalid one. Only a question is like that."""
        games = (self.game((*keys, key)) for key in (self.invalid_keys[0], *self.rules.keys))
        invalid, *valid = ((game.ending, screens.gist(game.outputs[-1])) for game in games)
        return invalid not in valid

    def _follow(self, typed: TypedLines, turn: int) -> KeyReply:
        """The reply to the key at that turn, after answering the prompts that follow it."""
        game = self.game(typed)
        thrown = game.exceptions[len(self.game(typed[: turn - 1]).exceptions) :]
        menu = frozenset("\n".join(self.game(self.opening).outputs).split("\n"))
        reply = KeyReply(game, turn, self._classify(typed), thrown, menu)
        if reply.outcome != "waiting" or len(typed) >= turn + _MOST_PROMPTS:
            return reply
        if ways := self.other_buttons(typed) or screens.keys_to_pass(self.screen(typed)):
            return self._best_reply(reply, ways)
        if len(typed) >= turn + _MOST_GUESSES:
            return reply
        # What follows from a guess is never held against the program.
        after = self._best_reply(reply, (*screens.keys_to_guess(reply.text), *self.rules.keys))
        is_over = after.ends_game and likely_prize(after.text) in (0, self.rules.prizes[-1])
        is_sound = is_over and after.outcome != "crashed"
        return after if self._is_wanted(reply, after) or is_sound else reply

    def _best_reply(self, prompt: KeyReply, ways: TypedLines) -> KeyReply:
        """Try each way to answer the prompt, and keep the one that the player would have meant."""
        typed, key = prompt.keys, prompt.keys[prompt.turn - 1]
        onward = [way for way in dict.fromkeys(ways) if not self._leads_back(typed, key, way)]
        taken = [way for way in onward if not is_refusal(self.game((*typed, way)))]
        replies = []
        for way in taken or onward or ways[:1]:
            replies.append(reply := self._follow((*typed, way), prompt.turn))
            if self._is_wanted(prompt, reply):
                return reply
        return next((reply for reply in replies if reply.outcome != "waiting"), replies[0])

    def _is_wanted(self, prompt: KeyReply, after: KeyReply) -> bool:
        """The player wants the next question, unless they chose to stop or the game is over."""
        has_stopped = self.rules.key_for(prompt.keys[prompt.turn - 1]) == self.rules.stop
        if has_stopped or stated_prize(prompt.text) in (0, self.rules.prizes[-1]):
            return after.ends_game
        return after.outcome == "question"

    def _leads_back(self, typed: TypedLines, key: str, way: str) -> bool:
        """Whether this way takes the key back, as "no" does at "are you sure?".

        It does if typing the key and the way once more brings the very same screen.
        """
        once = self.game((*typed, way))
        if once.ending != "waiting":
            return False
        twice = self.game((*typed, way, key, way))
        return twice.ending == "waiting" and twice.outputs[-1] == once.outputs[-1]

    def _classify(self, typed: TypedLines) -> KeyOutcome:
        """Where the lines lead. It is "waiting" if they lead to a prompt that is no question."""
        game, screen = self.game(typed), self.screen(typed)
        if game.ending != "waiting":
            return game.ending
        if self._is_opening_screen(screen):
            return "another-game"
        if self.knows_each_key(typed):
            return "question"
        if screens.offers_another_game(screen):
            return "another-game"
        if self.other_buttons(typed) or self._is_between_questions(typed):
            return "waiting"
        # A faulty question may take any key for an answer, or none.
        reads_as_question = screens.looks_like_question(screen) and not screens.keys_to_pass(screen)
        return "question" if reads_as_question or self.tells_keys_apart(typed) else "waiting"

    def _is_between_questions(self, typed: TypedLines) -> bool:
        """Whether this prompt stands between two questions.

        It does if another line of the program reads it, and an answer leads to the line that reads
        the questions. If each question is read by a line of its own, only the words can tell.
        """
        screen, first = self.screen(typed), self.game(self.opening)
        if screens.asks_about_the_game(screen, first.outputs[-1], self.rules.keys):
            return True
        if self.game(typed).prompts[-1:] == first.prompts[-1:]:
            return False
        ways = (*self.rules.answers, *screens.keys_to_guess(screen))
        return any(
            game.ending == "waiting"
            and game.prompts[-1:] == first.prompts[-1:]
            and stated_prize(game.outputs[-1]) != 0  # or else it is another game
            for game in (self.game((*typed, way)) for way in ways)
        )

    def _is_opening_screen(self, screen: str) -> bool:
        """Whether the first menu is back. A lone "press Enter" could be any pause, so it is not."""
        for earlier in self.game(self.opening).outputs[:-1]:
            lines = screens.last_lines(earlier, 3)
            is_distinctive = len(lines) > 1 or (lines and screens.pause_key(earlier) is None)
            if is_distinctive and screens.last_lines(screen, len(lines)) == lines:
                return True
        return False


def only_shows_again(game: Transcript) -> bool:
    """Whether the last line pressed none of a dialog's buttons, so that it is still there."""
    return bool(buttons(game.outputs[-1])) and game.outputs[-1] in game.outputs[-2]


def is_refusal(game: Transcript) -> bool:
    """Whether the program did not take the last line."""
    return game.ending == "crashed" or screens.says_invalid(game.outputs[-1])


def _diverge(earlier: Transcript, later: Transcript) -> bool:
    """Whether the longer game's first screens differ from the shorter game's."""
    if earlier.ending != "waiting" or later.outputs[: len(earlier.outputs)] == earlier.outputs:
        return False
    pairs = zip(earlier.outputs, later.outputs, strict=False)
    return any(screens.gist(one) != screens.gist(other) for one, other in pairs)
