"""What `grade` is asked to do, and making the folder ready for it."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from labirinto.autograder.classroom.exercise import NO_FLAGS, MakeExercise
from labirinto.autograder.classroom.file_names import (
    DECISIONS,
    FEEDBACK,
    GRADES_ONLY,
    HIDDEN,
    INDEX,
    LEDGER,
    LOG,
    REPORT,
    RESULTS,
    TABLE,
    UNPACKED,
    WORKSHEET,
)
from labirinto.autograder.classroom.results import DamagedError, Results, read_results
from labirinto.autograder.classroom.store.migration import migrate_format_1
from labirinto.common.errors import InputError
from labirinto.common.folders import long_path
from labirinto.common.language import _
from labirinto.common.writing import ensure_writable


@dataclass(frozen=True)
class GradeRequest:
    """What `grade` was asked. Unless `force` is set, what is not given stays as before."""

    source: Path
    folder: Path
    worksheet: Path | None = None
    against: Sequence[Path] = ()
    template: Path | None = None
    language: str | None = None
    force: bool = False

    def graded_source(self, command: str) -> Path | None:
        """The folder that this game graded, if the submissions are taken from one."""
        source = self.source.parent if self.source.name == UNPACKED else self.source
        is_graded = (source / RESULTS).is_file() and read_results(source).command == command
        return source if is_graded else None


def prepare_folder(request: GradeRequest, make_exercise: MakeExercise) -> Results | None:
    """Make the folder ready, and give the results that it holds.

    A folder in which something would be lost is refused. If the submissions come from a graded
    folder, a new folder starts as a copy of that one.
    """
    folder, command = request.folder, make_exercise(NO_FLAGS).command
    _refuse_to_overwrite(request)
    if not (folder / RESULTS).exists() and (source := request.graded_source(command)):
        _copy_stored_files(source, folder)
    before = stored_results(request, command)
    return migrate_format_1(before, folder, make_exercise) if before else None


def stored_results(request: GradeRequest, command: str) -> Results | None:
    """The folder's results. Damaged ones, or another game's, are replaced only with --force."""
    folder = request.folder
    if not (folder / RESULTS).exists():
        return None
    try:
        before = read_results(folder)
    except DamagedError:
        if request.force:
            return None
        raise
    if before.command != command and not request.force:
        message = _("This class was graded by `{command} grade`. Name another folder.")
        raise InputError(message.format(command=before.command), file=folder)
    return before


def _refuse_to_overwrite(request: GradeRequest) -> None:
    folder, unpacked = request.folder, request.folder / UNPACKED
    if folder.exists() and not folder.is_dir():
        raise InputError(_("This is a file. Name a folder for the results."), file=folder)
    given = request.source, request.worksheet, request.template, *request.against
    inputs = [path.resolve() for path in given if path]
    if any(path == folder.resolve() or path.is_relative_to(unpacked.resolve()) for path in inputs):
        raise InputError(_("The input is here. Name another folder for the results."), file=folder)
    is_ours = any(path.exists() for path in (unpacked / INDEX, folder / HIDDEN, folder / RESULTS))
    if unpacked.exists() and not is_ours:
        message = _(
            "The submissions would be unpacked over this. Name another folder for the results."
        )
        raise InputError(message, file=unpacked)
    if folder.is_dir():
        uploads = (WORKSHEET, GRADES_ONLY) if request.worksheet else ()
        for name in REPORT, TABLE, FEEDBACK, *uploads:
            for path in inputs:
                ensure_writable(folder / name, force=request.force or is_ours, source=path)


def _copy_stored_files(source: Path, folder: Path) -> None:
    """The results go last, since they are what makes a folder a graded one."""
    pictures = [file.relative_to(source) for file in read_results(source).picture_files()]
    names = DECISIONS, f"{HIDDEN}/{DECISIONS}", LEDGER, LOG, WORKSHEET, TABLE, RESULTS
    for name in *pictures, *map(Path, names):
        original, copy = long_path(source / name), long_path(folder / name)
        if original.is_file() and not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
