"""Writing a graded folder's files. One that was changed by hand is set aside, never erased."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zipfile import ZipFile, ZipInfo

import msgspec

from labirinto.autograder.classroom import feedback, moodle
from labirinto.autograder.classroom.downloads import INDEX, UNPACKED, index_of
from labirinto.autograder.classroom.grades import GradedClass, Result
from labirinto.autograder.classroom.ledger import read_ledger, save_ledger, updated, with_offer
from labirinto.autograder.classroom.moodle import FEEDBACK, WORKSHEET
from labirinto.autograder.classroom.results import HIDDEN
from labirinto.autograder.classroom.submissions import Submission, file_digest, file_digests
from labirinto.autograder.classroom.worksheet import NewCells, Worksheet
from labirinto.autograder.runner.archives import unused_name
from labirinto.common.errors import InputError
from labirinto.common.language import _, listing
from labirinto.common.tables import as_text_cell, write_table
from labirinto.common.writing import move, remove, replacing, write_bytes

REPORT, TABLE = "index.html", "notas.csv"
SET_ASIDE = "guardados"

LOG = f"{HIDDEN}/escritos.json"


class Pages(NamedTuple):
    """How the HTML is made. It comes from the caller, since `pages` builds on this package."""

    report: Callable[[GradedClass, Path], Iterable[str]]
    feedback: Callable[[GradedClass, Result], str]


@dataclass
class Log:
    """The digest of each output as we wrote it, by which a person's changes are noticed."""

    digests: dict[str, str] = field(default_factory=dict)


def read_log(folder: Path) -> Log:
    """Without a log, nothing is taken for ours, so nothing is lost."""
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((folder / LOG).read_bytes(), type=Log)
    return Log()


class Writer:
    """Writes one folder's files, and keeps the names of those that it had to set aside."""

    def __init__(self, folder: Path, pages: Pages) -> None:
        self._folder = folder
        self._pages = pages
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
        log = read_log(self._folder)
        contents: dict[str, Callable[[BinaryIO], object]] = {
            TABLE: lambda file: file.write(_table(graded)),
            FEEDBACK: lambda file: self._write_feedback(graded, file),
        }
        if not is_editing:
            contents[REPORT] = lambda file: self._write_report(graded, file)
        steps = [partial(self._replace, name, write, log) for name, write in contents.items()]
        if graded.worksheet:
            steps.append(partial(self._record_offers, graded, graded.worksheet, is_editing))
            for name, rows in moodle.rows_to_upload(graded).items():
                steps.append(partial(self._write_upload, name, graded.worksheet, rows, log))
        errors = []
        for step in *steps, lambda: write_bytes(self._folder / LOG, msgspec.json.encode(log)):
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

    def _write_upload(
        self, name: str, worksheet: Worksheet, rows: list[NewCells], log: Log
    ) -> None:
        """The second file for upload is seldom needed, and is not kept when it has no rows."""
        if rows or name == WORKSHEET:
            data = worksheet.upload(rows, with_comments=name == WORKSHEET)
            self._replace(name, lambda file: file.write(data), log)
        else:
            self._keep_if_changed(name, log)
            remove(self._folder / name)

    def _replace(self, name: str, write: Callable[[BinaryIO], object], log: Log) -> None:
        with replacing(self._folder / name) as stream:
            write(stream)
            self._keep_if_changed(name, log)
        log.digests[name] = _digest_if_readable(self._folder / name)

    def _keep_if_changed(self, name: str, log: Log) -> None:
        file = self._folder / name
        if file.is_file() and _digest_if_readable(file) != log.digests.get(name):
            self.set_aside(file)

    def _write_report(self, graded: GradedClass, file: BinaryIO) -> None:
        pieces = self._pages.report(graded, self._folder)
        file.writelines(piece.encode(errors="replace") for piece in pieces)

    def _write_feedback(self, graded: GradedClass, file: BinaryIO) -> None:
        """Not compressed: the pages are mostly pictures, and it is done on every decision."""
        used: Counter[str] = Counter()
        with ZipFile(file, "w") as archive:
            for result in graded.results:
                folder = moodle.feedback_folder(result)
                used[folder] += 1
                number = f"-{used[folder]}" if used[folder] > 1 else ""
                page = self._pages.feedback(graded, result).encode(errors="replace")
                archive.writestr(ZipInfo(f"{folder}/feedback{number}.html"), page)

    def move_in(self, new: Sequence[Submission], old: Sequence[Submission]) -> list[Submission]:
        """Make `envios/` hold the new submissions, which were unpacked somewhere else."""
        unpacked = self._folder / UNPACKED
        unpacked.mkdir(exist_ok=True)
        wanted, known, present = _digests(new), _digests(old), file_digests(unpacked)
        for path in sorted(unpacked.rglob("*"), reverse=True):  # a folder after its files
            name = path.relative_to(unpacked).as_posix()
            if path.is_dir() and not path.is_symlink():
                with suppress(OSError):  # it is not empty
                    path.rmdir()
            elif name == INDEX or present.get(name, "") == wanted.get(name):
                continue
            elif present.get(name, "") == known.get(name):
                path.unlink()
            else:
                self.set_aside(path)
        moved = [replace(one, folder=unpacked / one.folder.name) for one in new]
        write_bytes(unpacked / INDEX, index_of(moved))
        for source, target in zip(new, moved, strict=True):
            target.folder.mkdir(exist_ok=True)
            for name in source.digests:
                if not (file := target.folder / name).exists():
                    file.parent.mkdir(parents=True, exist_ok=True)
                    (source.folder / name).rename(file)
        return moved

    def set_aside(self, file: Path) -> None:
        aside = self._aside or self._folder / SET_ASIDE / time.strftime("%Y-%m-%d-%H%M%S")
        name = file.relative_to(self._folder)
        move(file, unused_name(aside / name))
        self._aside = aside
        self._moved.append(name.as_posix())


def _digests(submissions: Sequence[Submission]) -> Mapping[str, str]:
    return {f"{one.folder.name}/{n}": d for one in submissions for n, d in one.digests.items()}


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
