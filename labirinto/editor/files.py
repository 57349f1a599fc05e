"""The file being edited: opening it, and saving it without losing anything."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from os.path import lexists
from pathlib import Path

from labirinto.common.errors import InputError, blaming
from labirinto.common.language import _
from labirinto.common.reading import read_bytes
from labirinto.common.writing import ensure_writable, write_bytes
from labirinto.editor.board import Board, blank
from labirinto.editor.fitting import fit
from labirinto.files import MAX_MEGABYTES, encode, parse, rewrite
from labirinto.files.catalog import recognise
from labirinto.files.shipped import is_shipped
from labirinto.formats.protocol import Content, Hints
from labirinto.formats.sketches.captions import COMMENT
from labirinto.maze import Maze

SUFFIXES = (".json", ".txt")  # only these formats can hold everything on a board

_NO_HINTS = Hints()
# A file name that cannot lead to another folder or, on Windows, to a device such as NUL.
_PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d) *\.)\w[\w .,()+-]{0,100}", re.I)


class ConflictError(InputError):
    """The file is no longer what the editor last read or wrote."""


class ProtectedError(InputError):
    """The file is one that the editor never writes."""


@dataclass(frozen=True)
class File:
    """A path, and what the editor last read or wrote there."""

    path: Path
    data: bytes | None = None  # None while there is no file
    hints: Hints = _NO_HINTS  # how to read the data
    original: Content | None = None  # the file as it was opened, to keep its format and comments
    protected_because: tuple[str, ...] = ()  # why it is never overwritten, and what a copy lacks

    @property
    def folder(self) -> Path:
        """Where a copy goes."""
        return Path.cwd() if is_shipped(self.path) else self.path.parent

    @cached_property
    def maze(self) -> Maze | None:
        """The maze as `check` reads it, or None if the file is empty or not there."""
        if not (self.data and self.data.strip()):
            return None
        with blaming(self.path):
            return parse(self.data, self.hints, self.path.suffix)


def open_file(path: Path, hints: Hints) -> tuple[File, Board]:
    """The file and its board, which is blank if the file is empty or not there."""
    file = File(path, _read(path), hints)
    if file.data is None or file.maze is None:
        _check_suffix(path)
        ensure_writable(path, force=True)
        return file, blank()
    with blaming(path):
        board, losses = fit(file.maze)
    content = Content(file.data, path.suffix.lower())
    if is_shipped(path):
        reasons = [_("This maze comes with the program, and stays as it is.")]
    elif recognise(content).suffix not in SUFFIXES:
        reasons = [_("The editor does not write this kind of file, which stays as it is.")]
    elif losses:
        reasons = [_("The grid cannot hold this file whole, so it stays as it is.")]
    else:
        reasons = []
    return replace(file, original=content, protected_because=(*reasons, *losses)), board


def ensure_replaceable(file: File) -> None:
    """Refuse a file that is protected, or is no longer what the editor last read or wrote."""
    data = _read(file.path)
    if data is None and file.data is not None:
        raise InputError(_("The file was moved, renamed or deleted."))
    if data != file.data:
        raise ConflictError(_("Another program, or another editor, has changed the file."))
    if file.protected_because:
        raise ProtectedError("\n".join(file.protected_because))


def save(file: File, board: Board) -> File:
    """Write the board, whole or not at all. Refuses if another program has changed the file."""
    ensure_replaceable(file)
    rewritten = file.original and rewrite(board.maze, file.original)
    data, losses = rewritten or encode(board.maze, file.path.suffix.lower())
    if losses:
        raise InputError(" ".join([*losses, _("Choose a name that ends in .json.")]))
    write_bytes(file.path, data)
    return replace(file, data=data, hints=_NO_HINTS)


def back_up(file: File) -> tuple[File, Path]:
    """Copy what is on disk now to a new `.bak` file, so that `save` may replace it.

    Returns the file to save, and the path of the copy.
    """
    current = replace(file, data=_read(file.path))
    ensure_replaceable(current)
    endings = (f".{n}.bak" if n > 1 else ".bak" for n in count(1))
    paths = (file.path.with_name(file.path.name + ending) for ending in endings)
    backup = next(path for path in paths if not lexists(path))
    write_bytes(backup, current.data or b"")
    return current, backup


def new_copy(file: File, name: str) -> File:
    """A new file of that name, in the same folder."""
    name = with_suffix(name.strip())
    if not _PLAIN_NAME.fullmatch(name):
        raise InputError(_("Give a plain name, such as meu.json, with no folder."))
    path = file.folder / name
    _check_suffix(path)
    if lexists(path):
        raise InputError(_("There is a file of that name already. Choose another."))
    is_same_format = file.original and path.suffix.lower() == recognise(file.original).suffix
    return File(path, original=file.original if is_same_format else None)


def has_comments(file: File) -> bool:
    """Whether the file had `//` comments when it was opened."""
    text = file.original.text if file.original and file.original.is_text else ""
    return any(line.lstrip().startswith(COMMENT) for line in text.split("\n"))


def free_name(file: File) -> str:
    """A name to offer for a copy. A drawing's copy is a drawing, which can keep its comments."""
    stem = file.path.stem if _PLAIN_NAME.fullmatch(file.path.name) else "meu"
    is_drawing = file.original and recognise(file.original).suffix == ".txt"
    suffix = ".txt" if is_drawing else ".json"
    names = (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in count(1))
    return next(name for name in names if not lexists(file.folder / name))


def with_suffix(name: str) -> str:
    """The name of a new file: "meu" is "meu.json"."""
    return name if Path(name).suffix else f"{name}.json"


def _read(path: Path) -> bytes | None:
    return read_bytes(path, MAX_MEGABYTES) if lexists(path) else None


def _check_suffix(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(_("The name of a new maze must end in .json or .txt."), file=path)
