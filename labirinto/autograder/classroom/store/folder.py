"""A graded folder that is open: read it, decide, undo, and judge a student again."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from labirinto.autograder.classroom.decisions import Decisions, Mark, save_decisions
from labirinto.autograder.classroom.examining import examine_all, fingerprint
from labirinto.autograder.classroom.examining.comparing import compared
from labirinto.autograder.classroom.exercise import NO_FLAGS, MakeExercise
from labirinto.autograder.classroom.file_names import (
    DECISIONS,
    HIDDEN,
    INDEX,
    PICTURES,
    RESULTS,
    UNPACKED,
)
from labirinto.autograder.classroom.grades import GradedClass, Result
from labirinto.autograder.classroom.moodle.ledger import read_ledger
from labirinto.autograder.classroom.moodle.roster import rows_for
from labirinto.autograder.classroom.moodle.worksheet import Worksheet
from labirinto.autograder.classroom.outputs import Pages, Writer
from labirinto.autograder.classroom.results import Results, read_results, save_results
from labirinto.autograder.classroom.store.assembling import decided, undecided
from labirinto.autograder.classroom.store.deciding import entry_of, stamped
from labirinto.autograder.classroom.store.migration import migrate_format_1
from labirinto.autograder.classroom.store.safekeeping import keep_safe, load_decisions
from labirinto.autograder.classroom.submissions import digest_of, file_digests
from labirinto.common.errors import InputError
from labirinto.common.language import _, in_language
from labirinto.common.text import shorten

WEIGHTS = ""  # in place of a student's key, to undo a change of weights

_SECONDS_TO_WAIT = 2  # for another `review` to finish saving


class StaleError(InputError):
    """The page that the teacher decided on was out of date."""


class BusyError(InputError):
    """Another process is writing to the folder."""


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other processes from changing the folder. The system frees the lock if this one dies."""
    try:
        lock = FileLock(folder / HIDDEN / "lock").acquire(_SECONDS_TO_WAIT)
    except Timeout:
        message = _("`grade` is at work in this folder. Nothing was saved; try again when it ends.")
        raise BusyError(message, file=folder) from None
    with lock:
        yield


class GradedFolder:
    """What `grade` left in a folder. Each change is saved at once, and so are the files to send."""

    def __init__(self, path: Path, make_exercise: MakeExercise, pages: Pages) -> None:
        self.path = path
        self._make_exercise = make_exercise
        self._writer = Writer(path, pages)
        self._notes: list[str] = []  # on what was done to the folder since it was opened
        self._mutex = threading.RLock()
        self._stamps: dict[str, object] = {}  # of the two files, when they were last read
        self._history: dict[str, list[dict[str, Any]]] = defaultdict(list)  # what undoes a change
        if not (path / RESULTS).exists():
            if (path / UNPACKED / INDEX).exists():
                raise InputError(_("Run `grade` into this folder again first."), file=path)
            raise InputError(_("Name the folder that `grade` filled, the one after -o."), file=path)
        migrate_format_1(read_results(path), path, make_exercise)
        self.read()

    def read(self) -> GradedClass:
        """The class as it is now, whoever changed it."""
        with self._mutex:
            stamps = {name: _stamp(self.path / name) for name in (RESULTS, DECISIONS)}
            if stamps != self._stamps:
                if stamps[RESULTS] != self._stamps.get(RESULTS):
                    self._take(read_results(self.path))
                self._apply(load_decisions(self.path, self._results.records))
                self._stamps = stamps
            return self._graded

    def write_outputs(self) -> GradedClass:
        """Make all the outputs agree with the results and the decisions, the report too."""
        with self._changing():
            return self._written(is_editing=False)

    def take_worksheet(self, worksheet: Worksheet) -> GradedClass:
        """Work out the uploads anew, from a worksheet that was just downloaded."""
        with self._changing():
            if self._graded.worksheet and worksheet.is_older_than(self._graded.worksheet):
                message = _("This worksheet is older than the one here. Download a new one.")
                raise InputError(message)
            submissions = [record.submission for record in self._results.records]
            if not any(rows.participants for rows in rows_for(submissions, worksheet.participants)):
                message = _(
                    "No row of this worksheet agrees with a student of this class. "
                    "Is it from another assignment?"
                )
                raise InputError(message)
            save_results(replace(self._results, worksheet=worksheet.text), self.path)
            return self._written(is_editing=False)

    def choose(self, key: str, conflict: str, *, replaces: bool) -> GradedClass:
        """Settle the conflict with that key: replace Moodle's value, or keep it."""
        result = self.read().find(key)
        notices = {one.key: one.notice for one in result.conflicts}
        if conflict not in notices:
            raise InputError(_("These values have changed. Reload the page, and choose again."))
        choices = dict.fromkeys(result.decision.replaces, True) | {conflict: replaces}
        keys = [one for one in notices if choices.get(one)]
        seen = dict.fromkeys([*result.decision.seen, digest_of(notices[conflict])])
        return self.decide(key, result.revision, replaces=tuple(keys), seen=tuple(seen))

    def decide(self, key: str, seen: str, /, **changes: Any) -> GradedClass:
        """Change some fields of a student's `Decision`. `seen` is the `revision` that was shown."""
        with self._changing():
            result = self._as_seen(key, seen)
            changes = stamped(changes, result)
            self._save(self._decisions.with_student(self._entry(result), changes))
            self._history[key].append({name: getattr(result.decision, name) for name in changes})
            return self._written()

    def weigh(self, weights: Mapping[str, float | None]) -> GradedClass:
        """Change the weights of some rules, for the whole class. None takes a change back."""
        with self._changing():
            before = {code: self._decisions.weights.get(code) for code in weights}
            decisions = self._decisions.with_weights(weights)
            given = self._found.weights
            if not any(decisions.weights.get(code, given[code]) for code in given):
                raise InputError(_("At least one rule must count."))
            self._save(decisions)
            self._history[WEIGHTS].append(before)
            return self._written()

    def mark(self, marks: Mapping[str, Mark]) -> GradedClass:
        """Mark some of a quiz's propositions, by their text, for every student who has them."""
        with self._changing():
            self._save(self._decisions.with_marks(marks))
            return self._written()

    def can_undo(self, key: str) -> bool:
        return bool(self._history[key])

    def undo(self, key: str, seen: str) -> GradedClass:
        """Take back the last change to a student, or to the `WEIGHTS`, since this was opened."""
        with self._changing():
            if not self.can_undo(key):
                raise InputError(_("There is nothing to undo."))
            before = self._history[key][-1]
            if key == WEIGHTS:
                self._save(self._decisions.with_weights(before))
            else:
                entry = self._entry(self._as_seen(key, seen))
                self._save(self._decisions.with_student(entry, before))
            self._history[key].pop()
            return self._written()

    def judge_again(self, key: str) -> GradedClass:
        """Run one student's program with the latest hints. The folder is not locked meanwhile."""
        with self._mutex:
            result, before = self.read().find(key), self._results
        record = replace(result.record, hints=result.decision.hints)
        # If a file was changed by hand, the next `grade` restores it, and must not reuse this.
        on_disk = replace(record.submission, digests=file_digests(record.submission.folder))
        depends_on = fingerprint(replace(record, submission=on_disk), result.exercise, before.flags)
        waiting = [replace(record, fingerprint=depends_on)]
        with in_language(before.language):
            ((_index, record),) = examine_all(waiting, result.exercise, self.path / PICTURES)
        # Comparing a large class is slow too, so it is done before the folder is locked.
        ready = compared(before.with_record(result.place, record), result.exercise, before)
        with self._changing():
            now = self._graded.find(key)
            is_unchanged = now.record == result.record and self._results.flags == before.flags
            # A run of `grade` deletes the pictures that its own results do not name.
            if not (is_unchanged and all(map(Path.exists, record.examination.picture_files()))):
                raise StaleError(_("It was judged elsewhere meanwhile. Reload the page."))
            results = self._results.with_record(now.place, record)
            save_results(compared(results, now.exercise, ready), self.path)
            return self._written()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with locked(self.path), self._mutex:
            self.read()
            yield

    def _take(self, results: Results) -> None:
        if results.command != self._make_exercise(NO_FLAGS).command:
            message = _("This class was graded by `{command} grade`. Use `{command} review`.")
            raise InputError(message.format(command=shorten(results.command)), file=self.path)
        exercise = self._make_exercise(results.flags)
        self._results, self._found = results, undecided(results, exercise, read_ledger(self.path))
        self._graded = self._found

    def _apply(self, decisions: Decisions) -> None:
        decisions.require_keys(self._found.exercise.keys)
        self._decisions, self._graded = decisions, decided(self._found, decisions, self._graded)

    def _entry(self, result: Result) -> str:
        return entry_of(self._decisions, result.submission)

    def _as_seen(self, key: str, seen: str) -> Result:
        result = self._graded.find(key)
        if result.revision != seen:
            message = _(
                "This student was changed in another tab or by `grade`. Nothing was saved: "
                "look again, then repeat your change."
            )
            raise StaleError(message)
        return result

    def _save(self, decisions: Decisions) -> None:
        decisions.require_keys(self._found.exercise.keys)
        save_decisions(decisions, self.path)
        self._stamps[DECISIONS] = _stamp(self.path / DECISIONS)
        self._apply(decisions)

    def _written(self, *, is_editing: bool = True) -> GradedClass:
        self.read()
        unwritten = []
        try:
            self._notes += keep_safe(self._decisions, self.path)
        except InputError as error:
            unwritten.append(str(error))
        graded = self.read()
        unwritten += self._writer.write_outputs(graded, is_editing=is_editing)
        notes = list(dict.fromkeys([*graded.notes, *self._notes, *self._writer.notes()]))
        self._graded = replace(graded, notes=notes, unwritten=unwritten)
        return self._graded


def _stamp(file: Path) -> object:
    """Something that changes whenever the file does."""
    try:
        status = file.stat()
    except FileNotFoundError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns
