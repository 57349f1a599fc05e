"""Opening the files of a folder, where not every file is meant to be a maze."""

from typing import NamedTuple

from labirinto.common.classroom.owners import Entry
from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.formats import load
from labirinto.formats.protocol import Hints, NotAMazeError
from labirinto.formats.shipped import locate
from labirinto.maze import Maze


class Opened(NamedTuple):
    """A file's maze, or why it is unreadable, or neither if it was skipped; and notes on that."""

    maze: Maze | None = None
    error: InputError | None = None
    notes: tuple[str, ...] = ()


def open_entry(entry: Entry, hints: Hints) -> Opened:
    """What the file holds. One that was not named, and is no maze, is skipped."""
    try:
        maze = load(locate(entry.name), **hints._asdict())
    except InputError as error:
        is_json = entry.name.lower().endswith(".json")
        if entry.in_folder and isinstance(error, NotAMazeError) and not is_json:
            skipped = _("{file}: skipped. {reason}").format(file=entry.name, reason=error.message)
            return Opened(notes=(skipped,))
        return Opened(error=error)
    return Opened(maze, notes=tuple(f"{entry.name}: {line}" for line in maze.source.notes))


def no_mazes() -> InputError:
    """The error for folders with nothing to work on."""
    return InputError(_("No maze was found there. Unpack any zip archive first."))
