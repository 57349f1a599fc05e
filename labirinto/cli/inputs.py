"""From the names on a command line to mazes."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from labirinto.common.commands import expand_wildcards
from labirinto.common.console import note, progress
from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.formats import load
from labirinto.formats.protocol import NotAMazeError
from labirinto.formats.shipped import DEFAULT, locate
from labirinto.maze import Maze

F = TypeVar("F", bound=Callable[..., Any])
Hints = dict[str, str | None]


def hint_options(command: F) -> F:
    """Add --start, --exit and --wall, which the command passes on as `**hints`."""
    for flag, metavar, explanation in (
        ("--wall", _("CHARS"), _("The characters that are wall in a block drawing.")),
        ("--exit", "X", _("The exit: a mark, column,row or a number.")),
        ("--start", "X", _("The start: a mark, column,row or a number.")),
    ):
        command = click.option(flag, metavar=metavar, help=explanation)(command)
    return command


def or_default(name: str | None) -> str:
    """The name given or else, saying so, the default maze's."""
    if name is None:
        message = _('No maze was named, so this is "{name}". labirinto list shows the others.')
        note(message.format(name=DEFAULT))
    return DEFAULT if name is None else name


def open_maze(name: str, hints: Hints) -> Maze:
    """The maze in a file or a shipped one, having said how the file was read."""

    with progress(_("Reading {file}").format(file=name)):
        maze = load(locate(name), **hints)
    for line in maze.source.notes:
        note(f"{name}: {line}")
    return maze


class Entry(NamedTuple):
    """A file to work on. Files with one owner are one student's."""

    name: str
    owner: str
    in_folder: bool


def entries(names: Iterable[str]) -> list[Entry]:
    """The files named, and those in the folders named, each once."""
    paths = expand_wildcards(names)
    folders = [Path(p).resolve() if Path(p).is_dir() else Path(p).resolve().parent for p in paths]
    distinct = set(folders)
    found: dict[Path, Entry] = {}
    for name, folder in zip(paths, folders, strict=True):
        # Of several folders side by side, as `turma/*` gives them, each is one student's.
        shared = all(other.is_relative_to(folder) for other in distinct)
        is_folder = Path(name).is_dir()
        for file in _walk(Path(name)) if is_folder else [Path(name)]:
            inside = file.relative_to(name).parts if is_folder else (file.name,)
            owner = folder / inside[0] if shared or len(inside) > 1 else folder
            entry = Entry(str(file) if is_folder else name, str(owner), is_folder)
            found.setdefault(file.resolve(), entry)
    return list(found.values())


def _walk(folder: Path) -> Iterator[Path]:
    def is_shown(name: str) -> bool:
        return not name.startswith((".", "__MACOSX", "~$"))

    for parent, subfolders, files in os.walk(folder):
        subfolders[:] = sorted(filter(is_shown, subfolders), key=str.casefold)
        paths = (Path(parent, name) for name in sorted(filter(is_shown, files), key=str.casefold))
        yield from (path for path in paths if path.is_file())


def open_entry(entry: Entry, hints: Hints) -> Maze | InputError | None:
    """The file's maze, or why it is unreadable; None, saying so, if a folder's file is no maze."""

    try:
        return open_maze(entry.name, hints)
    except InputError as error:
        is_json = entry.name.lower().endswith(".json")
        if entry.in_folder and isinstance(error, NotAMazeError) and not is_json:
            note(_("{file}: skipped. {reason}").format(file=entry.name, reason=error.message))
            return None
        return error


def no_mazes() -> InputError:
    """The error for folders with nothing to work on."""
    return InputError(_("No maze was found there. Unpack any zip archive first."))
