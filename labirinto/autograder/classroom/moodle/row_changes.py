"""What to change in one row of the worksheet, and where the teacher must choose.

We fill an empty cell, and update a cell of ours. Anything else that differs is a conflict:
Moodle's value stays, unless the teacher has seen both values and chosen ours.
"""

import html
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from labirinto.autograder.classroom.decisions import Decision
from labirinto.autograder.classroom.moodle.ledger import comment_digest
from labirinto.autograder.classroom.moodle.worksheet import NewCells, Participant
from labirinto.autograder.classroom.submissions import digest_of
from labirinto.autograder.message import Message
from labirinto.common.text import one_line, shorten

_WIDEST = 80  # characters of a comment in a notice


class Conflict(NamedTuple):
    """A cell for which Moodle has one value, and the graded folder another."""

    row: Participant
    cell: Literal["grade", "comment"]
    theirs: str
    ours: str

    @property
    def key(self) -> str:
        """The id under which the teacher's choice is stored. It changes with any of the values."""
        return digest_of((self.row.id, self.row.modified, self.cell, self.theirs, self.ours))

    @property
    def notice(self) -> Message:
        if self.cell == "grade":
            message = Message("Moodle has the grade {theirs}, which stays. Here it is {ours}.")
        else:
            message = Message('Moodle has another comment, which stays: "{theirs}"')
        # Both values are in the message, shown or not, so that a change to either needs a look.
        theirs = shorten(one_line(self.theirs), _WIDEST) or "—"
        return message.format(theirs=theirs, ours=self.ours)


class RowChange(NamedTuple):
    """The cells to upload, the conflicts, and what the teacher must be told of the row."""

    cells: NewCells
    conflicts: tuple[Conflict, ...] = ()
    notices: tuple[Message, ...] = ()


def row_change(
    row: Participant, grade: float | None, comment: Sequence[str] | None, decision: Decision
) -> RowChange:
    """Work out what to upload for one row.

    `grade` is out of 10. `comment` has the paragraphs, or is None if Moodle takes no comments.
    """
    wanted = row.scaled(grade)
    if row.is_locked:
        message = Message(
            "The grade is locked or overridden in Moodle's gradebook: nothing is sent."
        )
        differs = wanted is not None and not row.shows(wanted)
        return RowChange(NewCells(row.id, None, None), notices=(message,) if differs else ())
    new_grade, of_grade = _new_grade(row, wanted, decision)
    new_comment, of_comment = None, None
    if comment is not None:
        has_other_grade = bool(row.grade) and new_grade is None and not row.shows(wanted)
        is_misplaced = has_other_grade and row.maximum is not None
        new_comment, of_comment = _new_comment(row, comment, decision, is_misplaced=is_misplaced)
        if new_grade is not None and row.has_our_comment:
            new_comment = as_html(comment)  # even if it is the same, or Moodle would erase it
    conflicts = tuple(filter(None, (of_grade, of_comment)))
    notices = tuple(one.notice for one in conflicts if one.key not in decision.replaces)
    return RowChange(NewCells(row.id, new_grade, new_comment), conflicts, notices)


def _new_grade(
    row: Participant, wanted: Decimal | None, decision: Decision
) -> tuple[Decimal | None, Conflict | None]:
    if wanted is None or wanted == row.our_grade:
        return None, None
    if not (row.has_teachers_grade or row.is_grade_erased):
        return wanted, None
    if row.shows(wanted):
        return None, None
    ours = str(wanted).replace(".", ",") if "," in row.grade else str(wanted)
    conflict = Conflict(row, "grade", row.grade, ours)
    return wanted if conflict.key in decision.replaces else None, conflict


def _new_comment(
    row: Participant, paragraphs: Sequence[str], decision: Decision, *, is_misplaced: bool
) -> tuple[str | None, Conflict | None]:
    """The comment to upload, and the conflict over it. Either may be None.

    `is_misplaced` means that the comment would stand beside a grade that it does not explain.
    """
    ours = as_html(paragraphs)
    if comment_digest(ours) == comment_digest(row.comment):
        return None, None
    if not (row.has_teachers_comment or row.is_comment_erased):
        is_typed = decision.comment is not None
        # A comment that the teacher typed without giving a grade goes with any grade.
        if not is_misplaced or (is_typed and decision.grade is None):
            return ours, None
        if not is_typed:
            return None, None
    if not paragraphs:
        return None, None
    conflict = Conflict(row, "comment", row.comment, "\n".join(paragraphs))
    return ours if conflict.key in decision.replaces else None, conflict


def as_html(paragraphs: Sequence[str]) -> str:
    """Moodle takes a comment as HTML, and reads CSV as PHP does, where a backslash escapes."""
    return "".join(f"<p>{html.escape(text)}</p>" for text in paragraphs).replace("\\", "&#92;")
