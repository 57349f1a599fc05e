"""The referee: from a student's program to the quiz that it plays, and a verdict on each rule."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from labirinto.autograder.judging.lines import ValidKeys, with_lines
from labirinto.autograder.judging.program import judge_program
from labirinto.autograder.judging.verdicts import (
    Judgement,
    Rule,
    Ruling,
    not_played,
    without,
)
from labirinto.autograder.message import Message
from labirinto.autograder.running.errors import BrokenError, NotPlayedError
from labirinto.autograder.running.host import HostedProgram
from labirinto.autograder.running.transcript import Play
from labirinto.common.errors import FilePath
from milhao.bank import Proposition
from milhao.game import EXERCISE, QuizRules
from milhao.referee import content
from milhao.referee.opening import find_opening
from milhao.referee.other_games import refuse_other_game
from milhao.referee.player import QuizPlayer
from milhao.referee.quiz import Quiz
from milhao.referee.rules import checks
from milhao.referee.rulings import rulings_on
from milhao.topics import TOPICS, Topic, topics_from

_KEYWORDS = ("jvm", "jdk", "polimorfismo", "pontuou", "opcao invalida")


@dataclass(frozen=True)
class QuizJudgement(Judgement):
    """The rulings, and those propositions whose answer could be told, in playing order."""

    propositions: tuple[Proposition, ...] = ()
    unchecked: int = 0  # how many of the propositions no bank has an answer for

    @property
    def all_notes(self) -> tuple[Message, ...]:
        """The notes, and a last one on the answers that nothing was compared with."""
        unchecked = Message(
            "The answer to {count} proposition was not checked: only a person can tell if it is "
            "right.",
            "The answers to {count} propositions were not checked: only a person can tell if they "
            "are right.",
        ).format(count=self.unchecked)
        return (*super().all_notes, unchecked) if self.unchecked else super().all_notes

    def as_json(self) -> dict[str, object]:
        found = [
            {"text": item.text, "answer": item.answer, "topic": item.topic or None}
            for item in self.propositions
        ]
        return super().as_json() | {"propositions": found}


def rule_table(rules: QuizRules = EXERCISE, skip: Collection[str] = ()) -> tuple[Rule, ...]:
    """The exercise's rules, in order. A judgement lists `answer-keys` only if it fails."""
    table = (*checks(rules), content.TOPICS_RULE, content.ANSWER_KEYS_RULE)
    return tuple(rule for rule in table if rule.code not in skip)


def judge(
    path: FilePath,
    *,
    rules: QuizRules = EXERCISE,
    topics: Mapping[str, Sequence[str]] | None = None,
    bank: Sequence[Proposition] = (),
    opening: Sequence[str] = (),
    skip: Collection[str] = (),
    main: str | None = None,
    trust: bool = False,
) -> QuizJudgement:
    """Judge the program in a file, a folder or a ZIP.

    `topics` replaces the exercise's topics: it gives the words of each, by its name. `bank` has
    propositions whose answers are known, beside those of the built-in bank. It raises `InputError`
    if there is no program, or no JDK to run it.
    """

    def judge_one(program: HostedProgram) -> QuizJudgement:
        found = examine(program.play, rules, opening, topics_from(topics), bank)
        rulings = with_lines(without(found.rules, skip), program, ValidKeys(rules.keys))
        return replace(found, runs=program.games, rules=rulings)

    def unplayed(error: NotPlayedError) -> QuizJudgement:
        return QuizJudgement("", 0, without(_not_played(error), skip))

    return judge_program(path, judge_one, unplayed, keywords=_KEYWORDS, main=main, trust=trust)


def examine(
    play: Play,
    rules: QuizRules = EXERCISE,
    opening: Sequence[str] = (),
    topics: tuple[Topic, ...] = TOPICS,
    bank: Sequence[Proposition] = (),
) -> QuizJudgement:
    """The rulings on the program that `play` plays, and its propositions.

    This quiz of one question pays 50 points, where its statement asks for 100:

    >>> from labirinto.autograder.running.transcript import Transcript
    >>> endings = {"C": "Você ganhou 50 pontos.", "E": "Não pontuou.", "P": "Não pontuou."}
    >>> def play(keys, seed=0):
    ...     shown = ("A JVM executa bytecode.", *(endings.get(key, "") for key in keys[:1]))
    ...     if keys and keys[0] not in endings:
    ...         return Transcript(keys, shown, "crashed", "Opção inválida", ("Opção inválida",))
    ...     return Transcript(keys, shown, "finished" if keys else "waiting")
    >>> judgement = examine(play, QuizRules(prizes=(100,)))
    >>> [ruling.code for ruling in judgement.rules if ruling.verdict != "pass"]
    ['full-prize']
    """
    player = QuizPlayer(play, rules)
    try:
        player.opening = find_opening(player, tuple(opening))
        quiz = Quiz(player, player.opening)
        refuse_other_game(player, *(question.keys for question in quiz.questions))
        rulings = rulings_on(quiz)
        if rulings[0].verdict == "fail":
            raise BrokenError(rulings[0].evidence[0])
    except NotPlayedError as error:
        return QuizJudgement("", player.budget.games, _not_played(error))
    codes, known = content.assign_topics(quiz.texts, topics, bank), content.known_answers(bank)
    missing = content.missing_topics(codes, topics, rules.rounds)
    rulings += content.topics_ruling(missing, quiz.lost_at), *content.answer_rulings(quiz, known)
    propositions = tuple(
        Proposition(text, question.answer, code)
        for question, text, code in zip(quiz.questions, quiz.texts, codes, strict=True)
        if question.answer is not None
    )
    unchecked = sum(content.wording(item.text) not in known for item in propositions)
    return QuizJudgement(
        "", player.budget.games, rulings, propositions, unchecked, progress=quiz.progress
    )


def _not_played(error: NotPlayedError) -> tuple[Ruling, ...]:
    table = rule_table(skip=[content.ANSWER_KEYS_RULE.code])
    return not_played(error, (rule.code for rule in table))
