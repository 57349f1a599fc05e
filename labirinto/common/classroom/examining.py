"""From a class's submissions to its results."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from labirinto.common.classroom.exercise import Desk, Examination, Exercise, Picture
from labirinto.common.classroom.grades import GradedClass, Likeness, Result, Weights
from labirinto.common.classroom.likeness import is_most
from labirinto.common.classroom.pictures import handed_in
from labirinto.common.classroom.submissions import Submission
from labirinto.common.classroom.workers import Mishap, in_parallel
from labirinto.common.language import _

_Outcome = tuple[Examination, tuple[Picture, ...]]


def examine_class(
    name: str,
    submissions: Sequence[Submission],
    exercise: Exercise,
    weights: Weights,
    scratch: Path,
    on_each: Callable[[], None],
) -> GradedClass:
    """Judge every student, calling `on_each` as each is done, and then compare their works."""
    outcomes: list[_Outcome] = [(Examination(), ())] * len(submissions)
    mishaps = [""] * len(submissions)
    job = partial(_examine, exercise.examine)
    with closing(in_parallel(job, _desks(submissions, scratch))) as done:
        for place, outcome in done:
            if isinstance(outcome, Mishap):
                mishaps[place] = outcome.reason
            else:
                outcomes[place] = outcome
            on_each()
    pairs, with_template = exercise.compare([found.works for found, _pictures in outcomes])
    alike: list[list[Likeness]] = [[] for _submission in submissions]
    for (one, other), share in sorted(pairs.items(), key=lambda pair: (-pair[1], pair[0])):
        alike[one].append(Likeness(other, share))
        alike[other].append(Likeness(one, share))
    results = [
        Result(
            place,
            submissions[place],
            found,
            exercise,
            weights,
            pictures,
            (*alike[place],),
            mishaps[place],
        )
        for place, (found, pictures) in enumerate(outcomes)
    ]
    message = _(
        "{count} of the {total} students have some of their work in common. "
        "It was taken for the teacher's template, and counts as no copy."
    )
    notes = [message.format(count=len(with_template), total=len(results))] if with_template else []
    return GradedClass(name, exercise, results, notes)


def _examine(examine: Callable[[Desk], Examination], desk: Desk) -> _Outcome:
    return examine(desk), handed_in(desk)


def _desks(submissions: Sequence[Submission], scratch: Path) -> list[Desk]:
    digests = [{file: _digest(file) for file in one.files()} for one in submissions]
    holders = Counter(digest for own in digests for digest in set(own.values()))
    common = {digest for digest, count in holders.items() if is_most(count, len(submissions))}
    return [
        Desk(one.folder, list(own), frozenset(f for f in own if own[f] in common), scratch)
        for one, own in zip(submissions, digests, strict=True)
    ]


def _digest(file: Path) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()
