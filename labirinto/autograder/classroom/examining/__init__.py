"""From students' files to what the referee finds in them."""

import importlib.resources
import shutil
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path, PurePosixPath

from labirinto.autograder.classroom.decisions import JudgingHints
from labirinto.autograder.classroom.examining.pictures import handed_in
from labirinto.autograder.classroom.examining.workers import TaskFailure, in_parallel
from labirinto.autograder.classroom.exercise import Examination, Exercise, Flags, StudentFiles
from labirinto.autograder.classroom.likeness import is_handed_out
from labirinto.autograder.classroom.results import Record
from labirinto.autograder.classroom.submissions import Submission, digest_of, file_digest
from labirinto.autograder.running.finding.choosing import programs_in
from labirinto.autograder.running.sandbox.workdir import temporary_folder
from labirinto.autograder.running.sources import is_source, read_sources
from labirinto.common.folders import long_path

_FEWEST_WITH_A_COMMON_FILE = 3  # two students with the same file are a copy, in any class


def blank_records(submissions: Sequence[Submission], template: Collection[str]) -> list[Record]:
    """A record for each student, which tells the files that seem to be the teacher's.

    Those are the files of the template, given by their digests, and the files that most of the
    class has. The latter may be copies instead, if the class is small or the template lacks them.
    """
    holders = Counter(digest for one in submissions for digest in set(one.digests.values()))
    total = len(submissions)
    most = max(_FEWEST_WITH_A_COMMON_FILE, total // 2 + 1)
    common = {digest for digest, count in holders.items() if count >= most}
    sure = set(template) or {digest for digest in common if is_handed_out(holders[digest], total)}
    teachers, doubtful = common | sure, common - sure
    return [
        Record(one, _names_with(one, teachers), doubtful=_names_with(one, doubtful))
        for one in submissions
    ]


def _names_with(submission: Submission, digests: Collection[str]) -> tuple[str, ...]:
    return tuple(name for name, digest in submission.digests.items() if digest in digests)


def fingerprint(record: Record, exercise: Exercise, flags: Flags) -> str:
    """A digest of all that an examination depends on. If it is unchanged, so is the result."""
    files = record.submission.digests, record.submission.earlier, record.templates, record.doubtful
    return digest_of((files, record.hints, flags.statement, code_digest(exercise)))


def code_digest(exercise: Exercise) -> str:
    """A digest of our own code. It changes with any upgrade, even if the version does not."""
    return digest_of([_package_digest("labirinto"), _package_digest(exercise.command)])


@cache
def _package_digest(package: str) -> str:
    files = sorted(Path(str(importlib.resources.files(package))).rglob("*"))
    return digest_of([file_digest(file) for file in files if file.suffix in (".py", ".java")])


def examine_all(
    records: Sequence[Record], exercise: Exercise, pictures: Path
) -> Iterator[tuple[int, Record]]:
    """Examine the records on all cores, and yield each with its index as soon as it is done."""
    if not records:
        return
    pictures.mkdir(parents=True, exist_ok=True)
    with closing(in_parallel(partial(examine_one, exercise.examine, pictures), records)) as done:
        for index, outcome in done:
            if isinstance(outcome, TaskFailure):  # with no fingerprint, it is tried again next time
                blank = replace(records[index], examination=Examination(), fingerprint="")
                yield index, replace(blank, failure=outcome.reason)
            else:
                yield index, replace(records[index], examination=outcome, failure="")


def examine_one(
    examine: Callable[[StudentFiles], Examination], pictures: Path, record: Record
) -> Examination:
    """What the game finds in the files that count, with the teacher's hints and mends."""
    submission, hints = record.submission, record.hints
    if hints.program not in submission.digests:  # a resubmission removed the picked file
        hints = replace(hints, program=None)
    examples = () if hints.program else _examples(record)
    with program_copy(submission, hints, examples) as folder:
        names = [name for name in submission.current(hints.program) if name not in examples]
        templates = frozenset(folder / name for name in names if name in record.templates)
        doubtful = frozenset(folder / name for name in record.doubtful)
        files = [folder / name for name in names]
        student = StudentFiles(folder, files, templates, pictures, hints, doubtful)
        return replace(examine(student), pictures=handed_in(student))


def _examples(record: Record) -> set[str]:
    """The main files of the teacher's own programs, if the student has written another."""
    if not any(is_source(PurePosixPath(name)) for name in record.templates):
        return set()
    names = list(map(PurePosixPath, record.submission.current()))
    found = programs_in(read_sources(record.submission.folder, names))
    programs = [[str(source.path) for source in program] for program in found]
    own = [program for program in programs if not set(program) <= set(record.templates)]
    return {program[0] for program in programs}.difference(*own) if own else set()


@contextmanager
def program_copy(
    submission: Submission, hints: JudgingHints, left_out: Collection[str] = ()
) -> Iterator[Path]:
    """A folder with one version of the student's files, mended. The originals never change."""
    if not (hints.mends or submission.earlier or left_out):
        yield long_path(submission.folder)
        return
    mended = {mend.file for mend in submission.fitting(hints.mends)}
    with temporary_folder() as folder:
        for name in set(submission.current(hints.program)).difference(left_out):
            copy = long_path(folder / name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            if name in mended:
                copy.write_bytes(submission.text(name, hints.mends).encode())
            else:
                shutil.copyfile(submission.file(name), copy)
            # The dates help to tell a program from its old copies.
            shutil.copystat(submission.file(name), copy)
        yield long_path(folder)
