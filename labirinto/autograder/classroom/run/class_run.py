"""One run of `grade`: unpack the class, judge those who changed, and store what was found."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from labirinto.autograder.classroom import outputs
from labirinto.autograder.classroom.decisions import Decisions, read_decisions
from labirinto.autograder.classroom.examining import (
    blank_records,
    code_digest,
    examine_all,
    fingerprint,
)
from labirinto.autograder.classroom.examining.comparing import also_in_class, compared
from labirinto.autograder.classroom.examining.pictures import stored
from labirinto.autograder.classroom.exercise import Examination, Exercise, Flags, Work
from labirinto.autograder.classroom.file_names import HIDDEN, PICTURES, RESULTS, UNPACKED
from labirinto.autograder.classroom.grades import GradedClass, distinct_names
from labirinto.autograder.classroom.intake.downloads import (
    Download,
    name_order,
    open_download,
    open_template,
)
from labirinto.autograder.classroom.intake.moving_in import move_in
from labirinto.autograder.classroom.moodle.ledger import read_ledger
from labirinto.autograder.classroom.moodle.worksheet import parse_worksheet, read_worksheet
from labirinto.autograder.classroom.results import (
    FORMAT,
    Outsider,
    Record,
    Results,
    read_results,
    save_results,
)
from labirinto.autograder.classroom.run.joining import is_intact, joining_notes, staying
from labirinto.autograder.classroom.run.preparing import GradeRequest, stored_results
from labirinto.autograder.classroom.store.assembling import decided, undecided
from labirinto.autograder.classroom.store.deciding import bound, decision_for
from labirinto.autograder.classroom.store.folder import locked
from labirinto.autograder.classroom.store.safekeeping import (
    adopt_decisions,
    keep_safe,
    load_decisions,
)
from labirinto.autograder.classroom.submissions import Submission
from labirinto.autograder.message import Message
from labirinto.autograder.running.errors import TOO_SLOW, SetupError
from labirinto.autograder.running.finding.archives import unused_name
from labirinto.common.errors import InputError
from labirinto.common.folders import long_path
from labirinto.common.language import _, in_language, language

_FEWEST_TO_BLAME_US = 3  # if so many are examined, and all fail alike, it is not their fault
_Known = dict[str, Examination]  # by fingerprint


class Progress(NamedTuple):
    """How the caller shows that work is going on."""

    spinner: Callable[[str], AbstractContextManager[None]]  # takes a label
    bar: Callable[[int], AbstractContextManager[Callable[[], None]]]  # takes a count; gives a step


class ClassRun:
    """One `grade`, in a folder that was prepared. The outputs change only after all are judged."""

    def __init__(
        self, request: GradeRequest, exercise: Exercise, flags: Flags, stack: ExitStack
    ) -> None:
        """Open the inputs, so that whatever is wrong with them is told before any program runs."""
        self._request, self._exercise, self._flags = request, exercise, flags
        self._folder = request.folder
        self._language = language()  # the class's own is known only once the folder is locked
        self._staging = request.folder / HIDDEN / "novos"
        self._worksheet = read_worksheet(request.worksheet) if request.worksheet else None
        given = request.folder, request.worksheet, request.template, *request.against
        self._download = open_download(request.source, stack, [path for path in given if path])
        self._others = [self._other_class(path, stack) for path in request.against]
        self._template = open_template(request.template, stack) if request.template else None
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
        with locked(self._folder), self._staging_area():
            before = stored_results(self._request, self._exercise.command)
            self._language = self._class_language(before)
            earlier = before.records if before else ()
            source = self._request.graded_source(self._exercise.command)
            notes = adopt_decisions(source, self._folder, earlier) if source else []
            decisions = load_decisions(self._folder, earlier)
            with progress.spinner(_("Unpacking")):
                arrived = self._download.unpack(self._new_folder("turma"))
            results = self._judged(arrived, before, decisions, progress)
            notes += joining_notes(earlier, arrived, results.records)
            with progress.spinner(_("Writing the report")):
                results = compared(results, self._exercise, before)
                graded = self._store(results, before, outputs.Writer(self._folder, pages))
            return replace(graded, notes=[*graded.notes, *notes])

    @contextmanager
    def _staging_area(self) -> Iterator[None]:
        """The new files are unpacked here, and moved into `envios/` only when all are judged."""
        shutil.rmtree(long_path(self._staging), ignore_errors=True)
        try:
            yield
        finally:
            shutil.rmtree(long_path(self._staging), ignore_errors=True)

    def _class_language(self, before: Results | None) -> str:
        if self._request.language:
            return self._request.language
        if before:
            return before.language
        return self._worksheet.language if self._worksheet else language()

    def _judged(
        self,
        arrived: list[Submission],
        before: Results | None,
        decisions: Decisions,
        progress: Progress,
    ) -> Results:
        kept = None if self._request.force else before
        template = kept.template if kept else None
        known, known_outside = _known_examinations(before)
        if self._template:
            (files,) = self._template.unpack(self._new_folder("modelo"))
            (found,) = self._examined([Record(files)], known_outside, progress)
            digests = tuple(files.digests.values())
            template = Outsider(files.name, found.examination.works, "", found.fingerprint, digests)
        digests = template.digests if template else ()
        others = staying(kept.records, arrived) if kept else []
        submissions = arrived + [record.submission for record in others]
        # One whose files were changed by hand cannot be judged again, and keeps the last result.
        frozen = {one.submission.key: one for one in others if not is_intact(one.submission)}
        waiting = [
            replace(record, hints=decision_for(decisions, record.submission).hints)
            for record in blank_records(submissions, digests)
            if record.submission.key not in frozen
        ]
        records = [*frozen.values(), *self._examined(waiting, known, progress)]
        records.sort(key=lambda record: name_order(record.submission.name, record.submission.id))
        against = kept.against if kept and not self._others else ()
        for number, other in enumerate(self._others):
            against += self._outsiders(number, other, submissions, digests, known_outside, progress)
        worksheet, warnings = self._newest_worksheet(kept)
        return Results(
            FORMAT,
            self._exercise.command,
            code_digest(self._exercise),
            kept.name if kept and others else self._download.name,
            self._flags,
            tuple(records),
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
        folder = unused_name(self._staging / name)  # an open file may have kept an old one there
        folder.mkdir(parents=True)
        return folder

    def _examined(
        self, records: Sequence[Record], known: _Known, progress: Progress
    ) -> list[Record]:
        """The records with their examinations. A program is run only if its result is not known."""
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
        earlier = before.records if before else ()
        # The teacher may have edited the file while the programs ran.
        decisions = bound(load_decisions(self._folder, earlier), results.records)
        notes = keep_safe(decisions, self._folder)
        moved, in_use = move_in(
            [record.submission for record in results.records],
            [record.submission for record in earlier],
            self._folder / UNPACKED,
            self._new_folder("antigos"),
            writer.set_aside,
        )
        records = (replace(r, submission=s) for r, s in zip(results.records, moved, strict=True))
        results = replace(results, records=tuple(records))
        if before is None and (self._folder / RESULTS).exists():
            writer.set_aside(self._folder / RESULTS)
        save_results(results, self._folder)
        for unused in set((self._folder / PICTURES).glob("*")) - results.picture_files():
            with suppress(PermissionError):  # it is open elsewhere, and can go next time
                unused.unlink()
        graded = decided(undecided(results, self._exercise, read_ledger(self._folder)), decisions)
        unwritten = writer.write_outputs(graded)
        notes = [*graded.notes, *notes, *in_use, *writer.notes()]
        return replace(graded, notes=notes, unwritten=unwritten)


def _known_examinations(before: Results | None) -> tuple[_Known, _Known]:
    """The examinations that can be used again: first the students', then the outsiders'."""
    if before is None:
        return {}, {}
    outsiders = filter(None, (*before.against, before.template))
    return (
        _reusable({record.fingerprint: record.examination for record in before.records}),
        _reusable({one.fingerprint: Examination(works=one.works) for one in outsiders}),
    )


def _reusable(known: _Known) -> _Known:
    return {key: examination for key, examination in known.items() if _is_reusable(examination)}


def _is_reusable(examination: Examination) -> bool:
    """A program may have been too slow only because the computer was busy, so it is tried again."""
    messages = (evidence.message for rule in examination.rules for evidence in rule.evidence)
    return TOO_SLOW not in messages and all(map(Path.exists, examination.picture_files()))
