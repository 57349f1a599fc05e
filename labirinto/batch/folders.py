"""Opening the files of a folder, where not every file is meant to be a maze."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from labirinto.autograder.running.sources import is_source
from labirinto.batch.owners import InputFile
from labirinto.common.errors import InputError, place
from labirinto.common.language import _
from labirinto.common.reading import decode, read_bytes
from labirinto.files import MAX_MEGABYTES, load
from labirinto.formats.protocol import Hints, NotAMazeError
from labirinto.formats.signature import is_signed
from labirinto.maze import Maze


class Opened(NamedTuple):
    """The result of opening a file: a maze, an error, or neither if the file was skipped."""

    maze: Maze | None = None
    error: InputError | None = None
    notes: tuple[str, ...] = ()


def open_file(entry: InputFile, hints: Hints, *, to_check: bool = False) -> Opened:
    """Load one file. If it was found in a folder and is clearly not a maze, skip it.

    Likely typos in a drawing are added to the notes, unless `to_check` says that `check` is going
    to report them.
    """
    if entry.in_folder and is_source(Path(entry.name)):
        return _skipped(entry, _("This is a program. labirinto judge plays it."))
    try:
        maze = load(entry.name, **hints._asdict())
    except InputError as error:
        if entry.in_folder and isinstance(error, NotAMazeError) and not _is_spoilt_json(entry.name):
            return _skipped(entry, error.message)
        return Opened(error=error)
    if entry.in_folder and _is_diagram(entry.name) and _has_another(entry, maze, hints):
        return _skipped(entry, _("This is a diagram, and the student has another maze."))
    notes = [f"{entry.name}: {line}" for line in maze.source.notes]
    for found in maze.source.findings:
        if found.code == "unclear-drawing" and not to_check:
            notes.append(f"{place(entry.name, found.line)}: {found.message}")
    return Opened(maze, notes=tuple(notes))


def _skipped(entry: InputFile, reason: str) -> Opened:
    return Opened(notes=(_("{file}: skipped. {reason}").format(file=entry.name, reason=reason),))


def _is_spoilt_json(file: str) -> bool:
    """Whether it is an empty or binary `.json` file, which is probably a damaged maze."""
    try:
        if file.lower().endswith(".json"):
            decode(read_bytes(file, MAX_MEGABYTES))
    except InputError:
        return True
    return False


def _is_diagram(file: str) -> bool:
    with suppress(InputError):
        is_picture = file.lower().endswith((".png", ".svg", ".pdf"))
        return is_picture and is_signed(read_bytes(file, MAX_MEGABYTES))
    return False


def _has_another(diagram: InputFile, its_maze: Maze, hints: Hints) -> bool:
    """Whether this diagram can be skipped, because its student has a maze in another file.

    If a student has only diagrams, the first is kept. A file that belongs to no known student is
    skipped only if another maze has the same file name, apart from its suffix, or is the very maze
    that the diagram shows.
    """
    own = diagram.siblings.index(diagram.name)
    for index, file in enumerate(diagram.siblings):
        is_theirs = bool(diagram.student) or Path(file).stem == Path(diagram.name).stem
        if is_source(Path(file)) or (_is_diagram(file) and not (is_theirs and index < own)):
            continue
        with suppress(InputError):
            if load(file, **hints._asdict()) == its_maze or is_theirs:
                return True
    return False


def no_mazes(files: Sequence[InputFile] = ()) -> InputError:
    """The error for folders with nothing to work on."""
    if any(is_source(Path(entry.name)) for entry in files):
        return InputError(
            _("There are programs there, but no maze file. To judge them, use labirinto grade.")
        )
    return InputError(_("No maze was found there. Unpack any zip archive first."))
