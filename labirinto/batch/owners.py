"""Working out which student each file belongs to, in the files and folders that a teacher names."""

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from labirinto.autograder.classroom.intake.layouts import is_class, moodle_path, owned_paths
from labirinto.common.folders import walk


class InputFile(NamedTuple):
    """A file to work on. Files with the same `owner` belong to the same student.

    `student` is that student's name, and `siblings` are all of their files. A *loose* file lies
    directly in the class's folder, so its student is unknown: `student` is empty, and its siblings
    are all the loose files.
    """

    name: str
    owner: str
    in_folder: bool
    student: str = ""
    siblings: Sequence[str] = ()


def input_files(paths: Sequence[str]) -> list[InputFile]:
    """The files named, and those in the folders named, each once."""
    folders = [Path(p).resolve() if Path(p).is_dir() else Path(p).resolve().parent for p in paths]
    distinct = set(folders)
    found: dict[Path, InputFile] = {}
    for name, folder in zip(paths, folders, strict=True):
        is_folder = Path(name).is_dir()
        files = _files(Path(name)) if is_folder else [Path(name)]
        top = Path(name) if is_folder else Path(name).parent
        inside = [PurePosixPath(file.relative_to(top).as_posix()) for file in files]
        is_whole = all(other.is_relative_to(folder) for other in distinct)
        for file, (owner, student) in zip(files, _owners(folder, inside, is_whole), strict=True):
            entry = InputFile(str(file) if is_folder else name, owner, is_folder, student)
            found.setdefault(file.resolve(), entry)
    groups: dict[str, list[str]] = {}
    for file, entry in found.items():
        siblings = groups.setdefault(entry.owner if entry.student else "", [])
        siblings.append(entry.name)
        found[file] = entry._replace(siblings=siblings)
    return list(found.values())


def _owners(folder: Path, paths: list[PurePosixPath], is_whole: bool) -> Iterator[tuple[str, str]]:
    """The `owner` and the `student` of each file in the folder.

    When several folders are named, as with `turma/*`, each is taken for one student's, unless it
    looks like a whole class.
    """
    owners = owned_paths(paths, folder.name) if is_whole or is_class(paths) else {}
    for path in paths:
        owned = owners.get(path)
        if in_moodle := moodle_path(PurePosixPath(folder.as_posix()) / path):
            student = f"{in_moodle.owner.name} {in_moodle.owner.id or ''}".strip()
            yield student, student
        elif owned is None or (owned.is_loose and not is_whole):
            yield str(folder), "" if owned else folder.name
        else:
            yield str(folder / owned.owner.name), "" if owned.is_loose else owned.owner.name


def _files(folder: Path) -> list[Path]:
    """In name order, a folder's own files before its subfolders'."""

    def order(file: Path) -> tuple[list[str], str]:
        return [part.casefold() for part in file.parent.parts], file.name.casefold()

    return sorted(filter(Path.is_file, walk(folder)), key=order)
