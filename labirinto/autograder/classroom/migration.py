"""Bringing a graded folder of format 1 up to date, with the same decisions and grades."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from labirinto.autograder.classroom.decisions import DECISIONS, UNDECIDED, read_decisions
from labirinto.autograder.classroom.ledger import comment_digest, save_ledger, updated, with_offer
from labirinto.autograder.classroom.moodle import WORKSHEET
from labirinto.autograder.classroom.outputs import TABLE, read_log, save_log
from labirinto.autograder.classroom.results import FORMAT, RESULTS, read_results
from labirinto.autograder.classroom.safekeeping import keep_safe
from labirinto.autograder.classroom.submissions import file_digest
from labirinto.autograder.classroom.worksheet import NewCells, parse_worksheet, read_worksheet
from labirinto.common.errors import InputError
from labirinto.common.language import ENGLISH, PORTUGUESE, language
from labirinto.common.reading import decode
from labirinto.common.writing import write_bytes

# These rules did not count then, and must not change a grade that was already given.
_OLD_WEIGHTS = {"milhao": {"topics": 0, "answer-keys": 0}}


def migrate_format_1(folder: Path) -> None:
    """Do nothing to a folder of another format. If this is cut short, it can be done again."""
    if read_results(folder).format != 1:
        return
    results = json.loads((folder / RESULTS).read_bytes())
    _keep_decisions(folder, results["records"])
    with suppress(InputError, OSError):  # then all that Moodle holds counts as the teacher's
        _start_ledger(folder, results["worksheet"])
    flags = results["flags"]
    flags["weights"] = _OLD_WEIGHTS.get(results["command"], {}) | flags["weights"]
    results |= {"format": FORMAT, "language": _language_of_outputs(folder)}
    write_bytes(folder / RESULTS, msgspec.json.encode(results))


def _keep_decisions(folder: Path, records: list[dict[str, Any]]) -> None:
    """Format 1 had no copy of the decisions, and marked a resubmission in the results."""
    if not (folder / DECISIONS).exists():
        # If it was deleted, only the table still has the comments, so have that set aside.
        log = read_log(folder)
        log.digests.pop(TABLE, None)
        save_log(log, folder)
        return
    decisions = read_decisions(folder)
    for key in (one["submission"]["key"] for one in records if one.get("was_resubmitted")):
        decision = decisions.students.get(key, UNDECIDED)
        if decision != UNDECIDED and not decision.files:
            decisions = decisions.with_student(key, {"files": "earlier"})
    keep_safe(decisions, folder)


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
