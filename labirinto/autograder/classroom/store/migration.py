"""Bringing a graded folder of format 1 up to date, with the same decisions and grades."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from labirinto.autograder.classroom.decisions import (
    UNDECIDED,
    Decisions,
    read_decisions,
    save_decisions,
)
from labirinto.autograder.classroom.exercise import NO_FLAGS, MakeExercise
from labirinto.autograder.classroom.file_names import DECISIONS, RESULTS, TABLE, WORKSHEET
from labirinto.autograder.classroom.grades import Result
from labirinto.autograder.classroom.moodle.ledger import (
    comment_digest,
    save_ledger,
    updated,
    with_offer,
)
from labirinto.autograder.classroom.moodle.worksheet import (
    NewCells,
    parse_worksheet,
    read_worksheet,
)
from labirinto.autograder.classroom.outputs import read_log, save_log
from labirinto.autograder.classroom.results import FORMAT, Results, save_results
from labirinto.autograder.classroom.store.assembling import decided, undecided
from labirinto.autograder.classroom.store.safekeeping import keep_safe
from labirinto.autograder.classroom.submissions import file_digest
from labirinto.autograder.judging.scoring import grade_without
from labirinto.common.errors import InputError
from labirinto.common.language import ENGLISH, PORTUGUESE, language
from labirinto.common.reading import decode

# These rules did not count then, and must not change a grade that was already given.
_OLD_WEIGHTS: dict[str, dict[str, float]] = {"milhao": {"topics": 0, "answer-keys": 0}}


def migrate_format_1(old: Results, folder: Path, make_exercise: MakeExercise) -> Results:
    """Upgrade the folder that holds these results, and give the new ones.

    A folder of another format or game is left as it is. If this is cut short, it can be run again.
    """
    if old.format != 1 or old.command != make_exercise(NO_FLAGS).command:
        return old
    flags = replace(old.flags, weights=_OLD_WEIGHTS.get(old.command, {}) | old.flags.weights)
    results = replace(old, format=FORMAT, flags=flags, language=_language_of_outputs(folder))
    if not (folder / DECISIONS).exists():
        # If it was deleted, only the table still has the comments, so have the table set aside.
        log = read_log(folder)
        log.digests.pop(TABLE, None)
        save_log(log, folder)
    decisions = _with_resubmissions(read_decisions(folder), folder)
    graded = decided(undecided(results, make_exercise(flags), {}), decisions)
    if changed := [result for result in graded.results if _old_grade(result) != result.grade]:
        for result in changed:
            decisions = decisions.with_student(result.key, {"grade": _old_grade(result)})
        save_decisions(decisions, folder)
    keep_safe(decisions, folder)
    with suppress(InputError, OSError):  # then all that Moodle holds counts as the teacher's
        _start_ledger(folder, old.worksheet)
    save_results(results, folder)
    return results


def _with_resubmissions(decisions: Decisions, folder: Path) -> Decisions:
    """Format 1 marked in the results that the files had changed after a decision."""
    for record in json.loads((folder / RESULTS).read_bytes())["records"]:
        key = record["submission"]["key"]
        decision = decisions.students.get(key, UNDECIDED)
        if record.get("was_resubmitted") and decision != UNDECIDED and not decision.files:
            decisions = decisions.with_student(key, {"files": "earlier"})
    return decisions


def _old_grade(result: Result) -> float | None:
    """In format 1, two mistakes cost only once if they had the same heaviest rule."""
    if result.decision.grade is not None or result.suggested is None:
        return result.grade
    lost = {max(slip.codes, key=result.weights.__getitem__) for slip in result.slips}
    return grade_without(lost, result.rulings, result.weights)


def _start_ledger(folder: Path, stored: str) -> None:
    """Our cells are those in which the file for upload differs from the stored worksheet."""
    if file_digest(folder / WORKSHEET) != read_log(folder).digests.get(WORKSHEET):
        return
    ledger = updated({}, parse_worksheet(stored).participants)
    for sent in read_worksheet(folder / WORKSHEET).participants:
        if entry := ledger.get(sent.id):
            grade = None if sent.grade == entry.row.grade else sent.number
            is_ours = comment_digest(sent.comment) != comment_digest(entry.row.comment)
            cells = NewCells(sent.id, grade, sent.comment if is_ours else None)
            ledger[sent.id] = with_offer(entry, cells, is_editing=False)
    save_ledger(ledger, folder)


def _language_of_outputs(folder: Path) -> str:
    """The table's first heading tells the language that the comments were last written in."""
    with suppress(InputError, OSError):
        return PORTUGUESE if decode((folder / TABLE).read_bytes()).startswith("nome") else ENGLISH
    return language()
