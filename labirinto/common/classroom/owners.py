"""Whose file is whose, among the files and folders that a teacher names."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple


class Entry(NamedTuple):
    """A file to work on. Files with one owner are one student's."""

    name: str
    owner: str
    in_folder: bool


def entries(paths: Sequence[str]) -> list[Entry]:
    """The files named, and those in the folders named, each once."""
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
