"""A new download joins the class that the folder already has, as when one student is late."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from labirinto.autograder.classroom.results import Record
from labirinto.autograder.classroom.store.deciding import is_same_person
from labirinto.autograder.classroom.submissions import Submission, file_digests
from labirinto.common.language import _, listing


def staying(earlier: Sequence[Record], arrived: Sequence[Submission]) -> list[Record]:
    """The students who were graded before, and are not in the new download."""
    keys = {one.key for one in arrived}
    return [record for record in earlier if record.submission.key not in keys]


def is_intact(submission: Submission) -> bool:
    """Whether the student's files are all there, as they were handed in."""
    with suppress(OSError):
        return submission.digests.items() <= file_digests(submission.folder).items()
    return False


def joining_notes(
    earlier: Sequence[Record], arrived: Sequence[Submission], now: Sequence[Record]
) -> Iterator[str]:
    """Who stayed in the class though the download lacks them, and who left it."""
    by_key = {record.submission.key: record.submission for record in now}
    left = [
        old.name
        for old in (record.submission for record in earlier)
        if old.key not in by_key or not is_same_person(old.name, old.digest, by_key[old.key])
    ]
    stayed = [record.submission.name for record in staying(now, arrived)]
    cases = {
        _("Not in this download, but kept in the class (--force drops them): {names}."): stayed,
        _("Graded before, but not among these submissions, so left out: {names}."): left,
    }
    return (message.format(names=listing(names)) for message, names in cases.items() if names)
