"""Discovering the questions and their answers, by trying both answers at each."""

from dataclasses import dataclass

from milhao.game import ANSWERS, STOP
from milhao.referee import prizes, words
from milhao.referee.player import Keys, Player, Reply
from milhao.referee.prizes import Force

_MOST_QUESTIONS = 30


@dataclass(frozen=True)
class Question:
    """A question, the keys that lead to it, and what each answer does."""

    number: int
    keys: Keys
    screen: str
    right: Reply
    wrong: Reply
    answer: bool | None  # None if the program does not show which is right


def survey(player: Player, opening: Keys) -> list[Question]:
    """The questions of a game in which every answer is right."""
    player.begin_after(opening)
    questions: list[Question] = []
    keys = opening
    while len(questions) < _MOST_QUESTIONS:
        replies = {key: player.answer(keys, key) for key in ANSWERS}
        merits = _merits(player, keys, replies)
        right, wrong = sorted(ANSWERS, key=merits.__getitem__, reverse=True)
        answer = None if merits[right] == merits[wrong] else ANSWERS[right]
        screen = player.game(keys).outputs[-1]
        questions.append(
            Question(len(questions) + 1, keys, screen, replies[right], replies[wrong], answer)
        )
        if not merits[right][0]:
            break
        keys = replies[right].keys
    return questions


def _merits(player: Player, keys: Keys, replies: dict[str, Reply]) -> dict[str, tuple[int, ...]]:
    """How right each answer seems: it goes on to a new question, or pays more, or is praised."""

    def merit(reply: Reply) -> tuple[int, ...]:
        if reply.outcome == "question" and not player.are_alike(reply.keys, keys):
            stop = player.game((*reply.keys, STOP)).outputs[-1]
            return True, prizes.prize_in(stop) or 0, words.mood(reply.text)
        if reply.outcome == "question":
            return False, 0, False
        awarded, named = prizes.prize_in(reply.text, Force.AWARD), prizes.prize_in(reply.text)
        return False, awarded or 0, named != 0, words.mood(reply.text), named or 0

    return {key: merit(reply) for key, reply in replies.items()}
