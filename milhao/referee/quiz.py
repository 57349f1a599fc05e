"""What is known of a program. The rules read this, and each part is played when first needed."""

from contextlib import suppress
from functools import cached_property

from labirinto.autograder.message import Message
from labirinto.autograder.running.errors import NotPlayedError
from milhao.referee import prizes, screens
from milhao.referee.faults import check_refusal
from milhao.referee.opening import find_opening
from milhao.referee.player import KeyReply, QuizPlayer, TypedLines
from milhao.referee.propositions import texts_of
from milhao.referee.survey import AskedQuestion, find_questions


class Quiz:
    """One game's questions and endings. `opening` has the lines typed before its first question."""

    def __init__(self, player: QuizPlayer, opening: TypedLines) -> None:
        self.player = player
        self.rules = player.rules
        self.questions = find_questions(player, opening)

    @cached_property
    def texts(self) -> list[str]:
        endings = [asked.wrong.text if asked.wrong.ends_game else "" for asked in self.questions]
        return texts_of([asked.screen for asked in self.questions], endings)

    @cached_property
    def stops(self) -> list[KeyReply]:
        """The reply to stopping at each question that the statement has a prize for."""
        asked = self.questions[: self.rules.rounds]
        return [self.player.answer(question.keys, self.rules.stop) for question in asked]

    @cached_property
    def reader(self) -> prizes.PrizeReader:
        """Reads the prize where this program tells it."""
        endings = [reply.result if reply.ends_game else "" for reply in self.stops]
        return prizes.compare_endings(endings, self.rules)

    @cached_property
    def refusals(self) -> list[tuple[AskedQuestion, KeyReply]]:
        """The replies to the invalid keys. At each question, they stop at the first faulty one."""
        replies = []
        for question in self.questions:
            for key in self.player.invalid_keys:
                replies.append((question, reply := self.player.press(question.keys, key)))
                if check_refusal(reply):
                    break
        return replies

    @cached_property
    def second_game(self) -> "Quiz | None":
        """The game that follows one in which points were won, if the program offers it."""
        for reply in (self.stops[:3][-1], self.questions[-1].right):
            if reply.outcome == "another-game":
                with suppress(NotPlayedError):
                    return Quiz(self.player, find_opening(self.player, reply.keys))
        return None

    @cached_property
    def is_shuffled(self) -> bool:
        """Whether other random numbers bring another first question."""
        first, budget = self.questions[0], self.player.budget
        budget.renew()
        others = {budget.play(first.keys, seed).outputs[-1] for seed in (1, 2, 3)} - {first.screen}
        return any(screens.gist(self.texts[0]) not in screens.gist(screen) for screen in others)

    @property
    def lost_at(self) -> KeyReply | None:
        """The reply that the referee could not get past before the last question, if any."""
        last = self.questions[-1]
        unknown = [reply for reply in (last.right, last.wrong) if reply.outcome == "waiting"]
        return unknown[0] if unknown and last.number < self.rules.rounds else None

    @property
    def progress(self) -> Message | None:
        """How many questions there are, if the game is known to have too few."""
        count, rounds = len(self.questions), self.rules.rounds
        message = Message(
            "The game has {count} of {rounds} questions so far. That one was tested.",
            "The game has {count} of {rounds} questions so far. Those were tested.",
        ).format(count=count, rounds=rounds)
        return message if count < rounds and not self.lost_at else None

    def knows_answers_up_to(self, number: int) -> bool:
        return all(question.answer is not None for question in self.questions[:number])
