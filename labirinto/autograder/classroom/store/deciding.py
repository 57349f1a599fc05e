"""Which person and which files a decision belongs to.

An id alone is not enough: Moodle numbers the participants of each assignment anew, and a student
may hand in again. So a decision records the name and the files that it was made for.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from labirinto.autograder.classroom.decisions import UNDECIDED, Decision, Decisions
from labirinto.autograder.classroom.grades import Result
from labirinto.autograder.classroom.moodle.roster import ANONYMOUS
from labirinto.autograder.classroom.results import Record
from labirinto.autograder.classroom.submissions import Submission, digest_of
from labirinto.common.text import fold


def entry_of(decisions: Decisions, submission: Submission) -> str:
    """The key under which this student's decision is stored.

    That is the student's own key, unless it holds a decision on someone else.
    """
    stored = decisions.students.get(submission.key, UNDECIDED)
    if not stored.name or is_same_person(stored.name, stored.files, submission):
        return submission.key
    return f"{submission.key} {submission.name}"


def is_same_person(name: str, files: str, submission: Submission) -> bool:
    """Whether a submission is by the person who had this name and these files.

    The name must agree. Only where blind marking hid one of the names are the same files enough.
    """
    names = fold(name), fold(submission.name)
    if names[0] == names[1]:
        return True
    is_blind = any(one in ANONYMOUS for one in names)
    return is_blind and bool(submission.digests) and files == submission.digest


def decision_for(decisions: Decisions, submission: Submission) -> Decision:
    """The decision on this student. Its permissions are only for the files that were read."""
    decision = decisions.students.get(entry_of(decisions, submission), UNDECIDED)
    trusted = decision.trusted_files or decision.files or submission.digest
    if trusted == submission.digest:
        return decision
    return replace(decision, trust=False, may_quote=False)


def bound(decisions: Decisions, records: Iterable[Record]) -> Decisions:
    """Add the student's name and files to each decision that lacks them, as a typed one does."""
    for record in records:
        submission = record.submission
        entry = entry_of(decisions, submission)
        stored = decisions.students.get(entry, UNDECIDED)
        if stored != UNDECIDED and (stored.name != submission.name or not stored.files):
            files = stored.files or submission.digest
            decisions = decisions.with_student(entry, {"name": submission.name, "files": files})
    return decisions


def stamped(changes: Mapping[str, Any], result: Result) -> dict[str, Any]:
    """The teacher's changes to a decision, with a record of what was on the page at the time."""
    submission = result.submission
    trust = changes.get("trust", result.decision.trust)
    may_quote = changes.get("may_quote", result.decision.may_quote)
    stamps: dict[str, Any] = {
        "name": submission.name,
        "trust": trust,
        "may_quote": may_quote,
        "trusted_files": submission.digest if trust or may_quote else "",
    }
    # A decision on earlier files needs a look until the teacher grades these, or says so.
    if not result.is_resubmitted or changes.get("looked") or "grade" in changes:
        stamps["files"] = submission.digest
    if changes.get("looked"):
        after = replace(result, decision=replace(result.decision, **changes))
        stamps["seen"] = tuple(map(digest_of, after.notices))
    return {**changes, **stamps}
