"""A record of what we wrote for upload. It tells our cells in Moodle from the teacher's.

For each participant, the ledger has the row that Moodle last showed, and what we have offered for
upload since. We never learn which offer was uploaded. The next worksheet tells: a row that has the
comment of an offer came from that offer, and its grade is ours only if it is that offer's too.
"""

import html
import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import msgspec

from labirinto.autograder.classroom.file_names import LEDGER
from labirinto.autograder.classroom.moodle.worksheet import NewCells, Participant
from labirinto.autograder.classroom.submissions import digest_of
from labirinto.common.writing import write_bytes


class Offer(NamedTuple):
    """What a row will hold if the file that we wrote is uploaded."""

    grade: Decimal | None  # None unless it is a grade of ours
    comment: str  # its digest
    has_our_comment: bool


class Entry(NamedTuple):
    """One participant's part of the ledger."""

    row: Participant
    offers: tuple[Offer, ...] = ()  # the oldest first
    is_editing: bool = False  # the last offer was made in the middle of a review


Ledger = dict[int, Entry]  # by the participant's id


def read_ledger(folder: Path) -> Ledger:
    """If there is no ledger, all that Moodle holds counts as the teacher's, so nothing is lost."""
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((folder / LEDGER).read_bytes(), type=Ledger)
    return {}


def save_ledger(ledger: Ledger, folder: Path) -> None:
    write_bytes(folder / LEDGER, msgspec.json.encode(ledger))


def comment_digest(comment: str) -> str:
    """A digest that is the same for our HTML and for the plain text that Moodle makes of it."""
    text = re.sub(r"</?p>", "", comment)
    while (unescaped := html.unescape(text)) != text:
        text = unescaped
    words = "".join(text.split())
    return words and digest_of(words)


def updated(ledger: Ledger, rows: Iterable[Participant]) -> Ledger:
    """The ledger once a worksheet with these rows was seen."""
    return ledger | {row.id: _entry_for(row, ledger.get(row.id)) for row in rows}


def _entry_for(row: Participant, entry: Entry | None) -> Entry:
    if entry is None or (row.name and entry.row.name and row.name != entry.row.name):
        return Entry(row)
    old = entry.row
    if _contents(row) != _contents(old):
        # The offers are void now: Moodle skips a row that has changed since it was downloaded.
        return Entry(_with_owners(row, entry))
    same = row._replace(
        our_grade=old.our_grade,
        has_our_comment=old.has_our_comment,
        is_grade_erased=old.is_grade_erased,
        is_comment_erased=old.is_comment_erased,
    )
    return entry._replace(row=same)


def _contents(row: Participant) -> tuple[str, str, str]:
    return row.grade, comment_digest(row.comment), row.modified


def _with_owners(row: Participant, entry: Entry) -> Participant:
    """The changed row, with each cell marked as ours or as the teacher's."""
    old, comment = entry.row, comment_digest(row.comment)
    # The row came from the last offer that has its comment. If its grade is that of an earlier
    # offer, the teacher may have typed it, so it does not count as ours.
    candidates = _as_offer(old), *entry.offers
    source = next((one for one in reversed(candidates) if one.comment == comment), None)
    our_grade = source.grade if source and row.shows(source.grade) else None
    has_our_comment = bool(source and source.has_our_comment)
    # An empty cell was erased if we once saw our value in it. It was also erased if we offered it
    # together with the row's other cell, and that one has arrived.
    had_grade = old.our_grade is not None or old.is_grade_erased
    if source and comment != comment_digest(old.comment):
        had_grade |= source.grade is not None
    had_comment = old.has_our_comment or old.is_comment_erased
    had_comment |= any(one.has_our_comment for one in entry.offers if row.shows(one.grade))
    return row._replace(
        our_grade=our_grade,
        has_our_comment=has_our_comment,
        is_grade_erased=had_grade and not row.grade,
        is_comment_erased=had_comment and not comment and not has_our_comment,
    )


def _as_offer(row: Participant) -> Offer:
    return Offer(row.our_grade, comment_digest(row.comment), row.has_our_comment)


def with_offer(entry: Entry, cells: NewCells, *, is_editing: bool) -> Entry:
    """The entry once these cells were written for upload.

    Values that the teacher only tried out are forgotten. Those are an offer that is replaced in the
    middle of a review, and every offer between a change and its undoing.
    """
    unchanged = offer = _as_offer(entry.row)
    if cells.grade is not None:
        offer = offer._replace(grade=cells.grade)
    if cells.comment is not None:
        offer = offer._replace(comment=comment_digest(cells.comment), has_our_comment=True)
    earlier = entry.offers[:-1] if entry.is_editing and is_editing else entry.offers
    if offer == unchanged:
        return Entry(entry.row)
    if offer in earlier:
        return Entry(entry.row, earlier[: earlier.index(offer) + 1])
    return Entry(entry.row, (*earlier, offer), is_editing)
