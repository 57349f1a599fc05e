"""A quiz's propositions across the class, and the teacher's marks on them.

A mark belongs to a text and not to a student, so the teacher reads each different text once.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from labirinto.autograder.classroom.decisions import UNMARKED, Mark
from labirinto.autograder.classroom.exercise import QuizItem, Standing, Syllabus
from labirinto.autograder.classroom.grades import GradedClass, Result
from labirinto.autograder.classroom.submissions import digest_of


class SharedItem(NamedTuple):
    """One text, and every student who asks it."""

    text: str
    topic: str
    standing: Standing
    holders: Mapping[bool, list[Result]]  # by the answer that their programs take for right

    @property
    def is_contested(self) -> bool:
        """Whether students disagree on the answer, even if the teacher has since settled it."""
        return len(self.holders) > 1


def standings(
    quizzes: Sequence[Sequence[QuizItem]], marks: Mapping[str, Mark], syllabus: Syllabus
) -> list[tuple[Standing, ...]]:
    """For each student, the standing of each of their propositions."""
    copies = defaultdict(list)
    for quiz in quizzes:
        for item in quiz:
            copies[syllabus.wording(item.text)].append(item)
    marked = {syllabus.wording(text): (text, mark) for text, mark in marks.items()}
    by_wording = {}
    for wording, same in copies.items():
        text, mark = marked.get(wording, (same[0].text, UNMARKED))
        truth = syllabus.known.get(wording) if mark.answer is None else mark.answer
        is_disputed = truth is None and len({item.answer for item in same}) > 1
        by_wording[wording] = Standing(digest_of(wording), text, mark, truth, is_disputed)
    return [tuple(by_wording[syllabus.wording(item.text)] for item in quiz) for quiz in quizzes]


def shared_items(graded: GradedClass) -> list[SharedItem]:
    """Each different proposition of the class, under the topic that most of its holders give it."""
    copies = defaultdict(list)
    for result in graded.results:
        for item in result.propositions:
            copies[item.standing.key].append((item, result))
    shared = []
    for same in copies.values():
        holders = defaultdict(list)
        for item, result in same:
            holders[item.answer].append(result)
        ((topic, _count),) = Counter(item.topic for item, _result in same).most_common(1)
        first = same[0][0]
        shared.append(SharedItem(first.text, topic, first.standing, dict(holders)))
    return shared
