"""Which quizzes are alike, and which of their propositions are the same."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from labirinto.autograder.classroom import likeness
from labirinto.autograder.classroom.exercise import Work
from labirinto.autograder.classroom.likeness import Resemblances, SideBySide
from labirinto.autograder.message import Message
from labirinto.common.language import _
from labirinto.common.text import fold
from milhao.bank import pool

# A proposition as a set of words, ignoring their order, case, accents and punctuation.
Words = frozenset[str]

_SAME_WORDS = 0.75  # Two propositions match if they share this fraction of their words.
_FEWEST_SHARED = 4


def as_work(propositions: Iterable[str]) -> Work:
    return Work(json.dumps(list(propositions)))


def shipped() -> list[tuple[Message, Work]]:
    """The game's own propositions, which a student can copy by playing it."""
    texts = [proposition.text for proposition in pool().propositions]
    return [(Message("the propositions of milhao play"), Work(json.dumps(texts), "milhao"))]


def compare(
    works: Sequence[Sequence[Work]], template: Sequence[Work], students: int
) -> Resemblances:
    """Find the pairs of quizzes that share most propositions, ignoring the teacher's examples."""
    texts = [[json.loads(work.text) for work in own] for own in works]
    examples = _examples(
        texts, [text for work in template for text in json.loads(work.text)], students
    )
    quizzes = [[{_words(t) for t in quiz if t not in examples} for quiz in own] for own in texts]
    pairs, with_template = likeness.compare(quizzes, _share, students=students)
    for (one, other), match in pairs.items():
        both = {*texts[one][match.first], *texts[other][match.second]}
        pairs[one, other] = replace(match, left_out=tuple(sorted(both & examples)))
    with_examples = {n for n, own in enumerate(texts) if any(examples & set(quiz) for quiz in own)}
    return Resemblances(pairs, with_template | with_examples)


def side_by_side(one: Work, other: Work, left_out: Sequence[str]) -> SideBySide:
    """List the matching propositions of two quizzes in pairs, followed by the unmatched ones."""
    ours, theirs = (
        [t for t in json.loads(work.text) if t not in left_out] for work in (one, other)
    )
    same, own = [], []
    for text in ours:
        if matches := [match for match in theirs if _is_same(_words(text), _words(match))]:
            closest = min(matches, key=lambda match: len(_words(text) ^ _words(match)))
            theirs.remove(closest)
            same.append((text, closest))
        else:
            own.append((text, ""))
    summary = _("{count} propositions are the same, except for the marked words.")
    if left_out:
        summary += " " + _("Propositions from the teacher's template are not shown.")
    others = [("", text) for text in theirs[: len(ours)]]  # a whole bank would fill the page
    return SideBySide(summary.format(count=len(same)), rows=(*same, *own, *others))


def _examples(texts: list[list[list[str]]], given: list[str], students: int) -> set[str]:
    """The teacher's examples: the propositions that come from the template.

    If no template was given, those that most of the class has are assumed to be examples.
    """
    of_each = [{text for quiz in own for text in quiz} for own in texts]
    holders = Counter(words for own in of_each[:students] for words in set(map(_words, own)))
    common = {
        words
        for words, count in holders.items()
        if not given and likeness.is_handed_out(count, students)
    }
    return {
        text
        for text in set[str]().union(*of_each)
        if _words(text) in common or any(_is_same(_words(text), _words(one)) for one in given)
    }


@lru_cache(maxsize=4096)
def _words(text: str) -> Words:
    """The words of a proposition. Digits are left out, since it may start with its number."""
    return frozenset(re.findall(r"[^\W\d]+", fold(text)))


def _share(one: set[Words], other: set[Words]) -> float:
    """The fraction of the shorter quiz that is also in the longer, or 0 if they share little."""
    shorter, longer = sorted((one, other), key=len)
    shared = sum(any(_is_same(ours, theirs) for theirs in longer) for ours in shorter)
    return shared / len(shorter) if shared >= _FEWEST_SHARED and 2 * shared > len(shorter) else 0


def _is_same(one: Words, other: Words) -> bool:
    return len(one & other) >= _SAME_WORDS * max(len(one), len(other))
