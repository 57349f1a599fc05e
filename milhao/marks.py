"""How the teacher's marks, and classmates' answers, change the rules on what a quiz asks."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from labirinto.autograder.classroom.exercise import (
    Examination,
    MarkedItem,
    MarkedQuiz,
    Standing,
    Syllabus,
)
from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.verdicts import Remark, doubt, fault, ruling
from labirinto.autograder.message import Message
from milhao.bank import Proposition
from milhao.referee import content
from milhao.topics import Topic

_TOPICS, _KEYS = content.TOPICS_RULE.code, content.ANSWER_KEYS_RULE.code


def syllabus(topics: tuple[Topic, ...], bank: Sequence[Proposition], rounds: int) -> Syllabus:
    """What the classroom needs to know to let a teacher read the propositions."""
    # Every student's propositions are looked at again after each mark, so this is cached.
    topics_by_words = cache(partial(content.assign_topics, topics=topics, bank=bank))

    def apply(found: Examination, standings: Sequence[Standing]) -> MarkedQuiz:
        codes = topics_by_words(tuple(item.text for item in found.quiz))
        items = tuple(
            MarkedItem(item.text, item.answer, _topic(standing, code, topics), standing)
            for item, standing, code in zip(found.quiz, standings, codes, strict=True)
        )
        missing = content.missing_topics((item.topic for item in items), topics, rounds)
        rulings = {one.code: one for one in found.rules}
        if [item.topic for item in items] != codes:
            rulings[_TOPICS] = content.topics_ruling(missing)
        proofs = rulings.pop(_KEYS).evidence if _KEYS in rulings else ()
        if remarks := list(_key_remarks(items, proofs)):
            rulings[_KEYS] = ruling(_KEYS, remarks)
        return MarkedQuiz(tuple(rulings.values()), items, tuple(topic.name for topic in missing))

    return Syllabus(
        topics={topic.code: topic.name for topic in topics},
        topics_rule=_TOPICS,
        keys_rule=_KEYS,
        known=content.known_answers(bank),
        wording=content.wording,
        apply=apply,
    )


def _topic(standing: Standing, by_words: str, topics: Sequence[Topic]) -> str:
    """The topic that the teacher chose, unless the exercise no longer has it."""
    chosen = standing.mark.topic
    if chosen is not None and chosen in ("", *(topic.code for topic in topics)):
        return chosen
    return by_words


def _key_remarks(items: Sequence[MarkedItem], proofs: Sequence[Evidence]) -> Iterator[Remark]:
    """The wrong and the disputed keys. `proofs` are the referee's, which have the keys to type."""
    for item in items:
        if item.has_wrong_key:
            message = content.wrong_key(item.text, item.answer)
            same = (proof for proof in proofs if proof.message == message)
            yield fault(next(same, Evidence(message)))
        elif item.standing.is_disputed:
            message = Message('The class does not agree on whether "{text}" is true.')
            yield doubt(Evidence(message.format(text=item.text)))
