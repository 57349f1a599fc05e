"""Writing a graded folder's files. One that was changed by hand is set aside, never erased."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zipfile import ZipFile, ZipInfo

import msgspec

from labirinto.autograder.classroom.file_names import (
    FEEDBACK,
    LOG,
    REPORT,
    SET_ASIDE,
    TABLE,
    WORKSHEET,
)
from labirinto.autograder.classroom.grades import GradedClass, Result
from labirinto.autograder.classroom.moodle.ledger import (
    read_ledger,
    save_ledger,
    updated,
    with_offer,
)
from labirinto.autograder.classroom.moodle.worksheet import NewCells, Worksheet
from labirinto.autograder.classroom.outputs import feedback, for_moodle
from labirinto.autograder.classroom.outputs.handout import handout
from labirinto.autograder.classroom.submissions import file_digest
from labirinto.autograder.running.finding.archives import unused_name
from labirinto.common.errors import InputError
from labirinto.common.language import _, listing
from labirinto.common.tables import as_text_cell, write_table
from labirinto.common.writing import move, remove, replacing, write_bytes


class Pages(NamedTuple):
    """How the HTML is made. It comes from the caller, since `pages` builds on this package."""

    report: Callable[[GradedClass, Path], Iterable[str]]
    feedback: Callable[[GradedClass, Result], str]


@dataclass
class Log:
    """The digest of each output as we wrote it. A file with another was changed by a person."""

    digests: dict[str, str] = field(default_factory=dict)


def read_log(folder: Path) -> Log:
    """If there is no log, every output counts as changed by hand, so nothing is lost."""
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((folder / LOG).read_bytes(), type=Log)
    return Log()


def save_log(log: Log, folder: Path) -> None:
    write_bytes(folder / LOG, msgspec.json.encode(log))


class Writer:
    """Writes one folder's files, and keeps the names of those that it had to set aside."""

    def __init__(self, folder: Path, pages: Pages) -> None:
        self._folder = folder
        self._pages = pages
        self._log = Log()
        self._aside: Path | None = None
        self._moved: list[str] = []

    def notes(self) -> list[str]:
        if self._aside is None:
            return []
        message = _("These may have changes of yours, so they were moved to {folder}: {files}.")
        return [message.format(folder=self._aside, files=listing(list(dict.fromkeys(self._moved))))]

    def write_outputs(self, graded: GradedClass, *, is_editing: bool = False) -> list[str]:
        """Write each output that can be written, and tell why any other cannot.

        While the teacher is editing, the report is left alone, since the review shows it live.
        """
        self._log = read_log(self._folder)
        steps = [partial(self._write, TABLE, _table(graded)), partial(self._write_feedback, graded)]
        if not is_editing:
            steps.append(partial(self._write_report, graded))
        steps += [partial(self._write, name, data) for name, data in handout(graded).items()]
        if graded.worksheet:
            steps.append(partial(self._record_offers, graded, graded.worksheet, is_editing))
            for name, rows in for_moodle.rows_to_upload(graded).items():
                steps.append(partial(self._write_upload, name, graded.worksheet, rows))
        errors = []
        for step in *steps, partial(save_log, self._log, self._folder):
            try:
                step()
            except InputError as error:
                errors.append(str(error))
        return errors

    def _record_offers(self, graded: GradedClass, worksheet: Worksheet, is_editing: bool) -> None:
        ledger = updated(read_ledger(self._folder), worksheet.participants)
        for result in graded.results:
            for change in result.changes:
                entry = ledger[change.cells.id]
                ledger[change.cells.id] = with_offer(entry, change.cells, is_editing=is_editing)
        save_ledger(ledger, self._folder)

    def _write_upload(self, name: str, worksheet: Worksheet, rows: list[NewCells]) -> None:
        """The second file for upload is seldom needed, and is not kept when it has no rows."""
        if rows or name == WORKSHEET:
            self._write(name, worksheet.upload(rows, with_comments=name == WORKSHEET))
        else:
            self._keep_if_changed(name)
            remove(self._folder / name)

    def _write(self, name: str, data: bytes) -> None:
        with self._replacing(name) as file:
            file.write(data)

    @contextmanager
    def _replacing(self, name: str) -> Iterator[BinaryIO]:
        """Open an output for writing. If a person changed the old one, it is set aside."""
        with replacing(self._folder / name) as file:
            yield file
            self._keep_if_changed(name)
        self._log.digests[name] = _digest_if_readable(self._folder / name)

    def _keep_if_changed(self, name: str) -> None:
        file = self._folder / name
        if file.is_file() and _digest_if_readable(file) != self._log.digests.get(name):
            self.set_aside(file)

    def _write_report(self, graded: GradedClass) -> None:
        with self._replacing(REPORT) as file:
            pieces = self._pages.report(graded, self._folder)
            file.writelines(piece.encode(errors="replace") for piece in pieces)

    def _write_feedback(self, graded: GradedClass) -> None:
        """The ZIP is not compressed, because it is written after every decision."""
        used: Counter[str] = Counter()
        with self._replacing(FEEDBACK) as file, ZipFile(file, "w") as archive:
            for result in graded.results:
                folder = for_moodle.feedback_folder(result)
                used[folder] += 1
                number = f"-{used[folder]}" if used[folder] > 1 else ""
                page = self._pages.feedback(graded, result).encode(errors="replace")
                archive.writestr(ZipInfo(f"{folder}/feedback{number}.html"), page)

    def set_aside(self, file: Path) -> None:
        aside = self._aside or self._folder / SET_ASIDE / time.strftime("%Y-%m-%d-%H%M%S")
        name = file.relative_to(self._folder)
        move(file, unused_name(aside / name))
        self._aside = aside
        self._moved.append(name.as_posix())


def _digest_if_readable(file: Path) -> str:
    """On Windows, a program that has a file open may keep others even from reading it."""
    with suppress(PermissionError):
        return file_digest(file)
    return ""


def _table(graded: GradedClass) -> bytes:
    codes = list(graded.exercise.rules)
    rows = [[_("name"), "id", _("grade"), *codes, _("alike"), _("comment"), _("remarks")]]
    for result in graded.results:
        alike = (f"{one.name} ({one.share:.0%})" for one in result.likenesses)
        rows.append(
            [
                as_text_cell(result.submission.name),
                str(result.submission.id or ""),
                "" if result.grade is None else f"{result.grade:.2f}".replace(".", ","),
                *(result.verdicts.get(code, "") for code in codes),
                as_text_cell(", ".join(alike)),
                as_text_cell(" ".join(feedback.comment(graded, result))),
                as_text_cell(" ".join(filter(None, [result.remark, *result.origin]))),
            ]
        )
    return write_table(rows)
