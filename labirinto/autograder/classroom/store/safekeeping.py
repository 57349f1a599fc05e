"""A hidden copy of `decisoes.json`, so that no decision is lost or passes to other work.

The copy brings the file back if it is deleted. It also knows which person and which files each
decision was made for, even one that was written by hand, so `grade` need not change the file.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from labirinto.autograder.classroom.decisions import (
    Decision,
    Decisions,
    read_decisions,
    save_decisions,
)
from labirinto.autograder.classroom.file_names import DECISIONS, HIDDEN
from labirinto.autograder.classroom.results import Record, read_results
from labirinto.autograder.classroom.store.deciding import bound
from labirinto.common.errors import InputError
from labirinto.common.language import _, listing

_SECTIONS = "students", "weights", "propositions"


def load_decisions(folder: Path, records: Iterable[Record]) -> Decisions:
    """The folder's decisions. One that is new or was edited by hand is for these records."""
    if not (folder / DECISIONS).exists():
        return bound(read_decisions(folder / HIDDEN), records)
    decisions = read_decisions(folder)
    with suppress(InputError):  # a damaged copy is simply made again
        for entry, known in read_decisions(folder / HIDDEN).students.items():
            if entry in decisions.students and (owner := _owner(decisions.students[entry], known)):
                decisions = decisions.with_student(entry, owner)
    return bound(decisions, records)


def _owner(written: Decision, known: Decision) -> dict[str, str]:
    """What the copy knows of a decision, and the teacher's file does not say."""
    names = [name for name in ("name", "files", "trusted_files") if not getattr(written, name)]
    owner = {name: getattr(known, name) for name in names if getattr(known, name)}
    if replace(written, **owner) == known:
        return owner
    # Editing another key does not extend the trust to files that came later.
    if written.trust and known.trust and not written.trusted_files:
        return {"trusted_files": known.trusted_files or known.files}
    return {}


def keep_safe(decisions: Decisions, folder: Path) -> list[str]:
    """Update the copy. If the teacher's file is gone, put it back, and tell so."""
    is_missing = not (folder / DECISIONS).exists()
    if is_missing and not any(map(decisions.document.get, _SECTIONS)):
        return []
    save_decisions(decisions, folder / HIDDEN)
    if not is_missing:
        return []
    save_decisions(decisions, folder)
    message = _(
        "{file} was missing, and was restored. To drop all decisions, leave only {{}} in it."
    )
    return [message.format(file=DECISIONS)]


def adopt_decisions(source: Path, folder: Path, records: Iterable[Record]) -> list[str]:
    """Add the decisions of another graded folder. Where this one has its own, tell so."""
    theirs = load_decisions(source, read_results(source).records)
    own = load_decisions(folder, records)
    document, differing = dict(own.document), []
    for section in _SECTIONS:
        old, new = own.document.get(section) or {}, theirs.document.get(section) or {}
        differing += [key for key in new if old.get(key, new[key]) != new[key]]
        if new:
            document[section] = new | old
    if document != own.document:
        save_decisions(own._replace(document=document), folder)
    message = _("{folder} has other decisions on these, which were not taken: {names}.")
    return [message.format(folder=source, names=listing(differing))] if differing else []
