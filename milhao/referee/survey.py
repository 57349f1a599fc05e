"""Discovering the questions and their answers, by trying both answers at each."""

from dataclasses import dataclass

from milhao.referee import prizes, screens
from milhao.referee.mentions import mentions
from milhao.referee.player import KeyReply, QuizPlayer, TypedLines

_EXTRA_QUESTIONS = 20  # how far a game that is too long is followed


@dataclass(frozen=True)
class AskedQuestion:
    """A question, the keys that lead to it, and what each answer does."""

    number: int
    keys: TypedLines
    screen: str
    right: KeyReply
    wrong: KeyReply
    answer: bool | None  # None if the program does not show which is right


def find_questions(player: QuizPlayer, opening: TypedLines) -> list[AskedQuestion]:
    """The questions of a game in which every answer is right.

    Here E is right at the first question, as it goes on, and C at the last, as it pays more:

    >>> from labirinto.autograder.running.transcript import Transcript
    >>> screens = {"": "A JVM é uma IDE.", "E": "O JDK compila.", "EC": "Ganhou 150"}
    >>> def play(keys, seed=0):
    ...     shown = [screens.get("".join(keys[:n]), "Não pontuou") for n in range(len(keys) + 1)]
    ...     return Transcript(keys, tuple(shown), "waiting" if "." in shown[-1] else "finished")
    >>> [(q.screen, q.answer) for q in find_questions(QuizPlayer(play), ())]
    [('A JVM é uma IDE.', False), ('O JDK compila.', True)]
    """
    questions: list[AskedQuestion] = []
    keys, answers = opening, player.rules.answers
    while len(questions) < player.rules.rounds + _EXTRA_QUESTIONS:
        replies = {key: player.answer(keys, key) for key in answers}
        lost = {screens.gist(question.wrong.text) for question in questions}
        merits = {key: _merit(player, keys, reply, lost) for key, reply in replies.items()}
        right, wrong = sorted(answers, key=merits.__getitem__, reverse=True)
        answer = None if merits[right] == merits[wrong] else answers[right]
        screen = player.screen(keys)
        questions.append(
            AskedQuestion(len(questions) + 1, keys, screen, replies[right], replies[wrong], answer)
        )
        if not merits[right][0]:
            break
        keys = replies[right].keys
    return questions


def _merit(
    player: QuizPlayer, keys: TypedLines, reply: KeyReply, lost: set[str]
) -> tuple[int, ...]:
    """How right an answer seems, as signs in order of importance. The greater tuple wins.

    The first sign is whether the answer leads to another question. `lost` has the endings of the
    earlier wrong answers, which a wrong answer is likely to repeat.
    """
    mood = screens.mood(reply.text)
    if reply.outcome == "question" and not player.are_alike(reply.keys, keys):
        stop = player.press(reply.keys, player.rules.stop)
        return True, prizes.likely_prize(stop.result), mood
    if reply.outcome == "question":
        return (False,)
    stated = prizes.stated_prize(reply.result)
    numbers = sorted((one.points for one in mentions(reply.result)), reverse=True)
    is_full, is_new = stated == player.rules.prizes[-1], screens.gist(reply.text) not in lost
    return False, is_full, is_new, stated or 0, stated != 0, mood, *numbers
