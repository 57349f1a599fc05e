"""One run of `grade`: unpack the class, judge those who changed, and store what was found."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from labirinto.autograder.classroom import moodle, outputs
from labirinto.autograder.classroom.assembling import decided, undecided
from labirinto.autograder.classroom.comparing import also_in_class, compared
from labirinto.autograder.classroom.deciding import bound, decision_for
from labirinto.autograder.classroom.decisions import UNDECIDED, read_decisions
from labirinto.autograder.classroom.downloads import (
    INDEX,
    UNPACKED,
    Download,
    open_download,
    unpack_template,
)
from labirinto.autograder.classroom.examining import (
    blank_records,
    code_digest,
    examine_all,
    fingerprint,
)
from labirinto.autograder.classroom.exercise import Examination, Exercise, Flags, Work
from labirinto.autograder.classroom.folder import locked
from labirinto.autograder.classroom.grades import GradedClass, distinct_names
from labirinto.autograder.classroom.ledger import read_ledger
from labirinto.autograder.classroom.pictures import stored
from labirinto.autograder.classroom.results import (
    FORMAT,
    HIDDEN,
    PICTURES,
    RESULTS,
    DamagedError,
    Outsider,
    Record,
    Results,
    read_results,
    save_results,
)
from labirinto.autograder.classroom.submissions import Submission
from labirinto.autograder.classroom.worksheet import parse_worksheet, read_worksheet
from labirinto.autograder.message import Message
from labirinto.autograder.runner.errors import SetupError
from labirinto.common.errors import InputError
from labirinto.common.language import _, in_language, language, listing
from labirinto.common.writing import ensure_writable

_FEWEST_TO_BLAME_US = 3  # if so many are examined, and all fail alike, it is not their fault
_Known = dict[str, Examination]  # by fingerprint


class Progress(NamedTuple):
    """How the caller shows that work is going on."""

    spinner: Callable[[str], AbstractContextManager[None]]  # takes a label
    bar: Callable[[int], AbstractContextManager[Callable[[], None]]]  # takes a count; gives a step


@dataclass(frozen=True)
class Request:
    """What `grade` was asked. Unless `force` is set, what is not given stays as before."""

    source: Path
    folder: Path
    worksheet: Path | None = None
    against: Sequence[Path] = ()
    template: Path | None = None
    language: str | None = None
    force: bool = False


def earlier_results(request: Request, command: str) -> Results | None:
    """What the folder holds. Refuses, before any work, one in which something would be lost."""
    folder, unpacked = request.folder, request.folder / UNPACKED
    if folder.exists() and not folder.is_dir():
        raise InputError(_("This is a file. Name a folder for the results."), file=folder)
    given = request.source, request.worksheet, request.template, *request.against
    inputs = [path.resolve() for path in given if path]
    if any(path == folder.resolve() or path.is_relative_to(unpacked.resolve()) for path in inputs):
        raise InputError(_("The input is here. Name another folder for the results."), file=folder)
    is_ours = (unpacked / INDEX).exists() or (folder / HIDDEN).is_dir()
    if unpacked.exists() and not (is_ours or (folder / RESULTS).exists()):
        message = _(
            "The submissions would be unpacked over this. Name another folder for the results."
        )
        raise InputError(message, file=unpacked)
    before = _stored(request, command) if (folder / RESULTS).exists() else None
    names = [outputs.REPORT, outputs.TABLE, moodle.FEEDBACK]
    for name in [*names, *([moodle.WORKSHEET] if request.worksheet else [])] * folder.is_dir():
        for path in inputs:
            force = request.force or is_ours or before is not None
            ensure_writable(folder / name, force=force, source=path)
    return before


def _stored(request: Request, command: str) -> Results | None:
    try:
        before = read_results(request.folder)
    except DamagedError:
        if request.force:
            return None
        raise
    if before.command != command and not request.force:
        message = _("This class was graded by `{command} grade`. Name another folder.")
        raise InputError(message.format(command=before.command), file=request.folder)
    return before


class Run:
    """The work of one `grade`. Until all are judged, the folder's files stay as they were."""

    def __init__(
        self, request: Request, exercise: Exercise, flags: Flags, stack: ExitStack
    ) -> None:
        """Open the inputs, so that whatever is wrong with them is told before any program runs."""
        self._request, self._exercise, self._flags = request, exercise, flags
        self._folder = request.folder
        self._staging = request.folder / HIDDEN / "novos"
        self._worksheet = read_worksheet(request.worksheet) if request.worksheet else None
        given = request.folder, request.worksheet, request.template, *request.against
        self._download = open_download(request.source, stack, [path for path in given if path])
        self._others = [self._other_class(path, stack) for path in request.against]
        if request.template and not request.template.exists():
            message = _(
                "There is no such file or folder. Check the name, and the folder you are in."
            )
            raise InputError(message, file=request.template)
        read_decisions(request.folder).require_keys(exercise.keys)

    def _other_class(self, path: Path, stack: ExitStack) -> Results | Download:
        if not (path / RESULTS).is_file():
            return open_download(path, stack, [self._folder])
        results = read_results(path)
        if results.command != self._exercise.command:
            message = _("This class was graded by `{command} grade`. Name another folder.")
            raise InputError(message.format(command=results.command), file=path)
        return results

    def grade(self, pages: outputs.Pages, progress: Progress) -> GradedClass:
        with locked(self._folder):
            before = earlier_results(self._request, self._exercise.command)
            self._language = self._class_language(before)
            shutil.rmtree(self._staging, ignore_errors=True)
            try:
                results = self._judged(before, progress)
                with progress.spinner(_("Writing the report")):
                    results = compared(results, self._exercise, before)
                    return self._store(results, before, outputs.Writer(self._folder, pages))
            finally:
                shutil.rmtree(self._staging, ignore_errors=True)

    def _class_language(self, before: Results | None) -> str:
        if self._request.language:
            return self._request.language
        if before:
            return before.language
        return self._worksheet.language if self._worksheet else language()

    def _judged(self, before: Results | None, progress: Progress) -> Results:
        kept = None if self._request.force else before
        template = kept.template if kept else None
        known, known_outside = _known_examinations(before)
        if self._request.template:
            files = unpack_template(self._request.template, self._new_folder("modelo"))
            (found,) = self._examined([Record(files)], known_outside, progress)
            digests = tuple(files.digests.values())
            template = Outsider(files.name, found.examination.works, "", found.fingerprint, digests)
        digests = template.digests if template else ()
        with progress.spinner(_("Unpacking")):
            submissions = self._download.unpack(self._new_folder("turma"))
        records = list(_with_decisions(blank_records(submissions, digests), before, self._folder))
        against = kept.against if kept and not self._others else ()
        for number, other in enumerate(self._others):
            against += self._outsiders(number, other, submissions, digests, known_outside, progress)
        worksheet, warnings = self._newest_worksheet(kept)
        return Results(
            FORMAT,
            self._exercise.command,
            code_digest(self._exercise),
            self._download.name,
            self._flags,
            tuple(self._examined(records, known, progress)),
            worksheet,
            against,
            template,
            notes=(*self._download.notes(), *warnings),
            language=self._language,
        )

    def _newest_worksheet(self, kept: Results | None) -> tuple[str, list[Message]]:
        """The text of the worksheet to use, and a warning if it is not the one that was given."""
        stored = kept.worksheet if kept else ""
        if self._worksheet is None:
            return stored, []
        if stored and self._worksheet.is_older_than(parse_worksheet(stored)):
            message = Message(
                "The worksheet that you gave is older than the one in the folder, "
                "so it was not used."
            )
            return stored, [message]
        return self._worksheet.text, []

    def _new_folder(self, name: str) -> Path:
        (self._staging / name).mkdir(parents=True)
        return self._staging / name

    def _examined(
        self, records: Sequence[Record], known: _Known, progress: Progress
    ) -> list[Record]:
        """The records with their examinations. Only one that is not known runs its program."""
        prints = [fingerprint(record, self._exercise, self._flags) for record in records]
        done = [
            replace(record, fingerprint=its, examination=known.get(its, record.examination))
            for record, its in zip(records, prints, strict=True)
        ]
        places = [place for place, its in enumerate(prints) if its not in known]
        waiting = [done[place] for place in places]
        with progress.bar(len(waiting)) as advance, in_language(self._language):
            for index, record in examine_all(waiting, self._exercise, self._folder / PICTURES):
                done[places[index]] = record
                advance()
        failures = {done[place].failure for place in places}
        if len(places) >= _FEWEST_TO_BLAME_US and len(failures) == 1 and failures != {""}:
            raise SetupError.because(str(failures.pop()))
        return done

    def _outsiders(
        self,
        number: int,
        other: Results | Download,
        own: Sequence[Submission],
        template: Sequence[str],
        known: _Known,
        progress: Progress,
    ) -> tuple[Outsider, ...]:
        """The students of another class, except those who are in this class too."""
        if isinstance(other, Results):
            records = list(other.records)
        else:
            records = blank_records(other.unpack(self._new_folder(str(number))), template)
        repeated = also_in_class([record.submission for record in records], own)
        records = [record for record in records if record.submission.key not in repeated]
        if isinstance(other, Results):
            works = [tuple(map(self._with_own_picture, r.examination.works)) for r in records]
        else:
            records = self._examined(records, known, progress)
            works = [record.examination.works for record in records]
        names = distinct_names([record.submission for record in records])
        return tuple(
            Outsider(name, its_works, other.name, record.fingerprint)
            for name, its_works, record in zip(names, works, records, strict=True)
        )

    def _with_own_picture(self, work: Work) -> Work:
        """The work, with a copy of its picture in this folder."""
        if not (work.picture and work.picture.file.is_file()):
            return replace(work, picture=None)
        file, folder = work.picture.file, self._folder / PICTURES
        folder.mkdir(exist_ok=True)
        copy = stored(work.picture.caption, file.read_bytes(), file.suffix, folder)
        return replace(work, picture=copy)

    def _store(
        self, results: Results, before: Results | None, writer: outputs.Writer
    ) -> GradedClass:
        old = [record.submission for record in before.records] if before else []
        moved = writer.move_in([record.submission for record in results.records], old)
        records = (replace(r, submission=s) for r, s in zip(results.records, moved, strict=True))
        results = replace(results, records=tuple(records))
        if before is None and (self._folder / RESULTS).exists():
            writer.set_aside(self._folder / RESULTS)
        save_results(results, self._folder)
        for unused in set((self._folder / PICTURES).glob("*")) - results.picture_files():
            unused.unlink()
        graded = decided(
            undecided(results, self._exercise, read_ledger(self._folder)),
            read_decisions(self._folder),
        )
        unwritten = writer.write_outputs(graded)
        notes = [*graded.notes, *_missing_notes(old, moved), *writer.notes()]
        return replace(graded, notes=notes, unwritten=unwritten)


def _with_decisions(
    records: Sequence[Record], before: Results | None, folder: Path
) -> Iterator[Record]:
    """The records with the teacher's hints, and marked if the files changed after a decision."""
    decisions = bound(read_decisions(folder), before.records if before else ())
    earlier = {record.submission.key: record for record in before.records} if before else {}
    for record in records:
        key = record.submission.key
        decision, old = decision_for(decisions, record.submission), earlier.get(key, record)
        has_changed = old.was_resubmitted or old.submission.digest != record.submission.digest
        yield replace(
            record, hints=decision.hints, was_resubmitted=has_changed and decision != UNDECIDED
        )


def _known_examinations(before: Results | None) -> tuple[_Known, _Known]:
    """Those that can be used again: the students', and the outsiders', which are only works."""
    if before is None:
        return {}, {}
    outsiders = filter(None, (*before.against, before.template))
    return (
        _whole({record.fingerprint: record.examination for record in before.records}),
        _whole({one.fingerprint: Examination(works=one.works) for one in outsiders}),
    )


def _whole(known: _Known) -> _Known:
    return {key: one for key, one in known.items() if all(map(Path.exists, one.picture_files()))}


def _missing_notes(old: Sequence[Submission], new: Sequence[Submission]) -> list[str]:
    keys = {one.key for one in new}
    names = [one.name for one in old if one.key not in keys]
    message = _("Graded before, but not among these submissions, so left out: {names}.")
    return [message.format(names=listing(names))] if names else []
