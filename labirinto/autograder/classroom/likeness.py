"""Which students' works are alike, once the teacher's template is set aside."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, TypeVar

AnyWork = TypeVar("AnyWork")

_TEACHER = -1  # in place of a student
_FEWEST_WITH_A_TEMPLATE = 5  # fewer students with the same work may well have copied it


@dataclass(frozen=True)
class Match:
    """The share that two students have in common, and which work of each has it."""

    share: float
    first: int
    second: int
    left_out: tuple[str, ...] = ()  # parts of the two works that are the teacher's


_NO_MATCH = Match(0, 0, 0)


class _WorkId(NamedTuple):
    """One work: whose it is, and which of theirs."""

    student: int
    number: int


class Resemblances(NamedTuple):
    """The pairs of alike students, and those who have the template. Each is a place in a list."""

    pairs: dict[tuple[int, int], Match]
    with_template: set[int]


class SideBySide(NamedTuple):
    """Two alike works, for the teacher to compare: as two drawings, or as rows of text."""

    summary: str
    drawings: tuple[str, ...] = ()  # in SVG, with no text of a student's
    rows: tuple[tuple[str, str], ...] = ()  # a part that matches none has "" beside it


def is_handed_out(count: int, students: int) -> bool:
    """Whether so many students have something that it must have come from the teacher.

    >>> is_handed_out(3, students=4), is_handed_out(5, students=9), is_handed_out(5, students=10)
    (False, True, False)
    """
    return count >= _FEWEST_WITH_A_TEMPLATE and 2 * count > students


def compare(
    works: Sequence[Sequence[AnyWork]],
    likeness: Callable[[AnyWork, AnyWork], float],
    template: Sequence[AnyWork] = (),
    students: int | None = None,
) -> Resemblances:
    """Compare each student's works with all the others'.

    The first `students` are of this class, and the rest are outsiders. Similarity that comes from
    the teacher's template is ignored: two works are a pair only if they are more like each other
    than like the template. If no template is given, a work that most of the class has is taken
    for one.

    `likeness` gives 1 for the same work and 0 for unrelated ones. It is called many times in a row
    with the same second argument, so it may cache what it works out about that one.
    """
    students = len(works) if students is None else students
    items = {
        _WorkId(student, number): work
        for student, own in [(_TEACHER, template), *enumerate(works)]
        for number, work in enumerate(own)
    }
    shares = {
        (earlier, later): share
        for count, later in enumerate(items)
        for earlier in islice(items, count)
        if earlier.student != later.student
        and earlier.student < students
        and (share := likeness(items[earlier], items[later]))
    }
    like_template = _likeness_to_templates(shares, students, is_given=bool(template))
    pairs: dict[tuple[int, int], Match] = {}
    for (earlier, later), share in shares.items():
        pair = earlier.student, later.student
        explained = like_template[earlier], like_template[later]
        is_their_own = max(explained) < 1 and share > min(explained)
        if is_their_own and share > pairs.get(pair, _NO_MATCH).share:
            pairs[pair] = Match(share, earlier.number, later.number)
    holders = {item.student for item, share in like_template.items() if share == 1}
    return Resemblances(pairs, holders - {_TEACHER})


def _likeness_to_templates(
    shares: dict[tuple[_WorkId, _WorkId], float], students: int, *, is_given: bool
) -> dict[_WorkId, float]:
    """For each work, the share that it has in common with the closest template."""
    alike: dict[_WorkId, dict[_WorkId, float]] = defaultdict(dict)
    for (one, other), share in shares.items():
        alike[one] |= {one: 1, other: share}
        alike[other] |= {other: 1, one: share}
    closest: dict[_WorkId, float] = defaultdict(float)
    for item, others in alike.items():
        holders = {other.student for other, share in others.items() if share == 1}
        is_common = is_handed_out(sum(holder < students for holder in holders), students)
        if item.student == _TEACHER or (is_common and not is_given):
            for other, share in others.items():
                closest[other] = max(closest[other], share)
    return closest
