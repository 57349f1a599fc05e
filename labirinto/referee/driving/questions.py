"""Getting past a prompt that asks for something other than a direction."""

from collections.abc import Callable, Collection
from enum import IntEnum, auto
from typing import NamedTuple

from labirinto.autograder.judging import prompts
from labirinto.autograder.running.transcript import Transcript, buttons
from labirinto.referee.driving import counts, screen_text
from labirinto.referee.driving.direction_prompts import (
    DirectionPrompts,
    PromptId,
    prompt_id,
)
from labirinto.referee.driving.keypad import TypedLines
from labirinto.referee.driving.mentions import last_named_ways, named_ways

MOST_QUESTIONS = 5  # between one direction and the next
_ATTEMPTS = 10  # at one move, to see whether an answer cancels it


class Answer(NamedTuple):
    """A line that gets past a question."""

    line: str
    is_guess: bool = False  # whether another answer might have led somewhere else
    starts_new_game: bool = False  # then the game was over, and the line is not typed


class _Outcome(IntEnum):
    """Where an answer leads, from the best for mapping the maze to the worst."""

    WALKS_ON = auto()
    WINS = auto()
    ENDS_THE_GAME = auto()
    CANCELS_THE_MOVE = auto()
    QUITS = auto()
    RETURNS_TO_A_QUESTION = auto()


class Questions:
    """Finds an answer to each question by trying several, once, and remembers it."""

    def __init__(
        self, play: Callable[[TypedLines], Transcript], start: Transcript, keys: Collection[str]
    ) -> None:
        self._play, self._start, self._keys = play, start, keys
        self.directions = DirectionPrompts(play, start, keys)
        self._opening = {prompt_id(start, read): line for read, line in enumerate(start.keys)}
        self._answers: dict[PromptId, Answer | None] = {}
        self._being_tried: set[PromptId] = set()

    @property
    def has_guessed(self) -> bool:
        return any(answer and answer.is_guess for answer in self._answers.values())

    def answer(self, game: Transcript, read: int) -> Answer | None:
        """What to type once the game has read so many lines.

        None means that it wants a direction, or that no answer was accepted.
        """
        prompt = prompt_id(game, read)
        if prompt not in self._answers:
            self._being_tried.add(prompt)
            try:
                is_question = not self.directions.asks_for_direction(game, read)
                self._answers[prompt] = self._best_answer(game, read) if is_question else None
            finally:
                self._being_tried.remove(prompt)
        return self._answers[prompt]

    def _best_answer(self, game: Transcript, read: int) -> Answer | None:
        typed, screen, prompt = game.keys[:read], game.outputs[read], prompt_id(game, read)
        asked = screen_text.last_lines(screen, 4)
        listed = _listed_answers(asked, buttons(screen))
        if prompt in self._opening:
            listed.insert(0, self._opening[prompt])
        accepted = self._accepted(typed, listed) or self._accepted(typed, [prompts.NAME, "1"])
        if not accepted:
            return None
        outcomes = {line: self._outcome(after, read) for line, after in accepted.items()}
        line = min(outcomes, key=outcomes.__getitem__)
        told, before = self._since_the_last_key(game, read)
        if counts.sounds_final(told) or self._may_offer_a_game(prompt, asked, before):
            can_stop = any(after.ending == "finished" for after in accepted.values())
            if (can_stop or prompt in self._opening) and any(
                map(self._is_at_the_start, accepted.values())
            ):
                return Answer(line, starts_new_game=True)
            if all(after.ending == "finished" for after in accepted.values()):
                return Answer(line)
        if line not in listed:  # any line may do for a name, but not for a riddle
            return Answer(line, is_guess=not prompts.asks_for_name(asked))
        # "S" and "sim" are one answer, and so are any two answers to a pause.
        ways_on = {key[:1].lower() for key in outcomes if outcomes[key] <= _Outcome.ENDS_THE_GAME}
        return Answer(line, is_guess=len(ways_on) > 1 and screen_text.pause_key(asked) is None)

    def _may_offer_a_game(self, prompt: PromptId, asked: str, before: Transcript) -> bool:
        """Whether the question may follow an ending, judging by more than that ending's words."""
        if prompt not in self._opening:
            # At the start, "Try again?" may only be the reply to a wall.
            return prompts.asks_to_play_again(asked) and not self._is_at_the_start(before)
        # The program has begun again, unless this question comes before every move.
        first_steps = (self._play((*self._start.keys, key)) for key in self._keys)
        return not self._is_at_the_start(before) or any(
            not (self._is_being_tried(game) or self._is_at_the_start(game))
            for game in map(self._past_further_questions, first_steps)
            if game.ending == "waiting"
        )

    def _since_the_last_key(self, game: Transcript, read: int) -> tuple[str, Transcript]:
        """The new lines that came after the last direction, and the game before that direction."""
        last = read - 1
        while last > len(self._start.keys) and not self.directions.asks_for_direction(game, last):
            last -= 1
        usual = screen_text.worded_lines(game.outputs[last])
        shown = screen_text.lines("\n".join(game.outputs[last + 1 : read + 1]))
        news = (line for line in shown if screen_text.masked(line) not in usual)
        return "\n".join(news), self._play(game.keys[:last])

    def _accepted(self, typed: TypedLines, answers: list[str]) -> dict[str, Transcript]:
        """The game after each answer that gets past the question, and past any that follow it."""
        accepted = {}
        for line in answers:
            game = self._play((*typed, line))
            if game.ending == "finished" or (game.ending == "waiting" and not self._refuses(game)):
                accepted[line] = self._past_further_questions(game)
        return accepted

    def _refuses(self, game: Transcript) -> bool:
        """Whether the game puts its question again, after the last line that was typed."""
        read, screen = len(game.keys), game.outputs[-1]
        question, reply = prompt_id(game, read - 1), prompt_id(game, read)
        if not screen.strip():  # a `Scanner` skips an empty line without a word
            return reply.source == question.source
        if reply != question or screen_text.pause_key(screen) is None:
            return reply == question
        # One pause may follow another. Only a refusal says the same when the line is typed again.
        again = self._play((*game.keys, game.keys[-1])).outputs[-1]
        return screen_text.worded_lines(again) == screen_text.worded_lines(screen)

    def _past_further_questions(self, game: Transcript) -> Transcript:
        for _question in range(MOST_QUESTIONS):
            if game.ending != "waiting" or self._is_being_tried(game):
                break
            answer = self.answer(game, len(game.keys))
            if answer is None or answer.starts_new_game:
                break
            game = self._play((*game.keys, answer.line))
        return game

    def _is_being_tried(self, game: Transcript) -> bool:
        return prompt_id(game, len(game.keys)) in self._being_tried

    def _outcome(self, game: Transcript, read: int) -> _Outcome:
        """Where a game got to, after answering the question that came after so many lines."""
        if game.ending != "waiting":
            said = "\n".join(game.outputs[read + 1 :])
            if screen_text.sounds_won(said):
                return _Outcome.WINS
            return _Outcome.ENDS_THE_GAME if counts.sounds_final(said) else _Outcome.QUITS
        if self._is_being_tried(game):
            return _Outcome.RETURNS_TO_A_QUESTION
        return _Outcome.CANCELS_THE_MOVE if self._cancels(game, read) else _Outcome.WALKS_ON

    def _cancels(self, game: Transcript, read: int) -> bool:
        """Whether the player is back before the key that brought the question."""
        if not named_ways(game.outputs[-1]) <= named_ways(game.outputs[read - 1]):
            return False
        question, before = prompt_id(game, read), game.keys[: read - 1]
        if prompt_id(self._play((*before, self.directions.nonsense)), read) == question:
            return False  # a question that follows even an invalid line is not about the move
        # A player who really moves soon comes to a wall, and the question is not asked there.
        attempt = game.keys[read - 1 :]
        longer = self._play(before + attempt * _ATTEMPTS)
        asked_at = range(read, len(longer.keys), len(attempt))
        return all(prompt_id(longer, at) == question for at in asked_at)

    def _is_at_the_start(self, game: Transcript) -> bool:
        """Whether the game waits at its first prompt, with the same offers or last lines."""
        if game.ending != "waiting" or game.prompts[-1:] != self._start.prompts[-1:]:
            return False
        screen, first = game.outputs[-1], self._start.outputs[-1]
        if last_named_ways(screen) == last_named_ways(first) != frozenset():
            return True
        lines, at_first = screen_text.worded_lines(screen), screen_text.worded_lines(first)
        count = min(2, len(lines), len(at_first))
        return lines[len(lines) - count :] == at_first[len(at_first) - count :]


def _listed_answers(asked: str, labels: tuple[str, ...]) -> list[str]:
    """The answers that a question names. Those that leave things as they are come first."""
    if (pause := screen_text.pause_key(asked)) is not None:
        return [pause, "ok"]
    no_then_yes = [prompts.no_key(asked), "n", "não", "sim", "s", prompts.yes_key(asked)]
    answers = no_then_yes if prompts.asks_yes_or_no(asked) else []
    answers += [*prompts.options(asked), *labels][::-1]  # a menu's last option often does least
    return answers[::-1] if prompts.asks_to_confirm(asked) else answers
