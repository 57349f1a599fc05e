"""Finding the program in a file, a folder or a ZIP, and reading it into memory."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath

from labirinto.autograder.message import Message
from labirinto.autograder.running.finding.archives import MAX_FILES, unpack
from labirinto.autograder.running.finding.choosing import PROJECT_FILES, choose
from labirinto.autograder.running.finding.linking import linked
from labirinto.autograder.running.finding.portability import short_folder_names
from labirinto.autograder.running.sandbox.workdir import temporary_folder
from labirinto.autograder.running.sources import SourceFile, is_source, read_source, read_sources
from labirinto.common.errors import FilePath, InputError, blaming
from labirinto.common.folders import long_path, walk
from labirinto.common.language import _
from labirinto.common.reading import MEGABYTE, NotTextError, decode, read_bytes

_DATA_MEGABYTES = 20
_NEVER_COPIED = re.compile(r"\.(class|jar|pyc|pyd|pth|exe|dll|so|dylib|bat|cmd|sh)$", re.IGNORECASE)


class NoProgramError(InputError):
    """Nothing that was handed in is a program."""


@dataclass(frozen=True)
class Project:
    """A program's sources, the main one first, and the files that it may read."""

    sources: list[SourceFile]
    data: dict[PurePosixPath, bytes]
    notes: tuple[Message, ...] = ()  # on files that could not be unpacked
    rivals: tuple[str, ...] = ()  # the main files of other programs that could be the game
    is_unclear: bool = False  # whether one of those may be the one that is meant
    left_out: tuple[str, ...] = ()  # the files that the code names, but that were over a limit

    @property
    def main(self) -> SourceFile:
        return self.sources[0]

    @property
    def working_folder(self) -> PurePosixPath:
        """The folder to run in: the one from which most of the code's paths lead to a file."""
        files = set(map(_caseless, self.data))
        names = {file.name for file in files}
        paths = [path for path in _quoted_paths(self.sources) if path.name in names]
        folders = [*self.main.path.parents, *(name.parent for name in self.data)]
        return max(
            dict.fromkeys(folders),
            key=lambda folder: sum(_caseless(folder) / path in files for path in paths),
        )

    def place_of(self, file: PurePosixPath | str) -> PurePosixPath:
        """The path of a file or folder in the copy that is run, where names may be shortened."""
        parts = PurePosixPath(file).parts
        return PurePosixPath(*(self._short_names.get(part, part) for part in parts))

    @cached_property
    def _short_names(self) -> dict[str, str]:
        paths = [*(source.path for source in self.sources), *self.data]
        return short_folder_names(paths, " ".join(source.text for source in self.sources))

    def text_of(self, file: str, number: int) -> str:
        """A line of a source or data file."""
        for source in self.sources:
            if str(source.path) == file:
                return source.lines[number - 1].rstrip()
        text = self.data[PurePosixPath(file)].decode(errors="replace")
        return text.split("\n")[number - 1].rstrip()


def find_project(path: FilePath, keywords: Sequence[str] = (), main: str | None = None) -> Project:
    """Find the program in a file, a folder or a ZIP.

    If there are several, `main` names the file in which the right one starts. Without `main`, the
    likeliest is chosen, with the help of `keywords`: words that the game is likely to contain.
    """
    given = Path(path)
    with blaming(path):
        if given.is_dir():
            return _from_folder(given, keywords, main)
        if is_source(given):
            return _from_file(given)
        if not given.exists():
            message = _(
                "There is no such file or folder. Check the name, and the folder you are in."
            )
            raise NoProgramError(message)
        if given.suffix.lower() != ".zip":
            raise NoProgramError(
                _("Give a .java or .py file, a project's folder, or a ZIP of one.")
            )
    with temporary_folder() as folder:
        notes = unpack(path, folder)
        with blaming(path):
            return _from_folder(folder, keywords, main, notes)


def _from_folder(
    root: Path, keywords: Sequence[str], main: str | None, notes: Sequence[Message] = ()
) -> Project:
    root = long_path(root)
    names = _files_under(root)
    sources = read_sources(root, names)
    programs, is_unclear = choose(sources, _project_files(root, names), keywords)
    if main:
        programs, is_unclear = [linked(_named(main, sources), sources), *programs], False
    if not programs:
        why = (
            _("There is no program here: no source file has a `main` method.")
            if sources
            else _("There is no program here: no .java or .py file. Compiled files are not run.")
        )
        raise NoProgramError(why, excerpt="\n".join(map(str, notes)))
    chosen = programs[0]
    rivals = tuple(str(other[0].path) for other in programs if other[0] is not chosen[0])
    project = Project(chosen, _data(root, names), tuple(notes), rivals, is_unclear)
    return _with_left_out(project, root, names, sources)


def _named(main: str, sources: list[SourceFile]) -> SourceFile:
    for source in sources:
        if source.path == PurePosixPath(main.replace("\\", "/")):
            _require_main(source)
            return source
    raise NoProgramError(_("There is no source file {main} here.").format(main=main))


def _require_main(source: SourceFile) -> None:
    if not source.has_main:
        message = _(
            "This file has no `main` method. Give the file that has it, or the whole folder."
        )
        raise NoProgramError(message)


def _project_files(root: Path, names: list[PurePosixPath]) -> dict[PurePosixPath, str]:
    texts = {}
    for name in names:
        if name.name.lower() in PROJECT_FILES:
            with suppress(InputError):
                texts[name] = read_source(root, name).text
    return texts


def _from_file(file: Path) -> Project:
    """The program that starts in this file. Files around it are used only if it names them."""
    text = read_source(file.parent, PurePosixPath(file.name)).text
    file = file.resolve()
    root = long_path(_project_root(file, SourceFile(PurePosixPath(file.name), text).package))
    main = SourceFile(PurePosixPath(long_path(file).relative_to(root).as_posix()), text)
    _require_main(main)
    names = [name for name in _files_under(root) if name != main.path]
    others = read_sources(root, names)
    sources = linked(main, [main, *others])
    quoted = {path.name for path in _quoted_paths(sources)}
    data = _data(root, [name for name in names if name.name.lower() in quoted])
    return _with_left_out(Project(sources, data), root, names, others)


def _with_left_out(
    project: Project, root: Path, names: list[PurePosixPath], read: list[SourceFile]
) -> Project:
    """Add the names of the files that the program seems to need, and that we did not take."""
    taken = {source.path for source in read if source.text} | project.data.keys()
    quoted = {path.name for path in _quoted_paths(project.sources)}
    words = {word for source in project.sources for word in re.findall(r"\w+", source.code)}
    needed = (
        name
        for name in names
        if (name.stem in words if is_source(name) else name.name.lower() in quoted)
    )
    # A small file that was not taken is empty, or of a kind that is never copied.
    missing = (name for name in needed if name not in taken)
    large = tuple(str(name) for name in missing if (root / name).stat().st_size > MEGABYTE)
    return replace(project, left_out=large)


def _files_under(root: Path) -> list[PurePosixPath]:
    """The files in a folder, breadth first. Links are left out, since they could lead anywhere."""
    paths = islice(walk(root), MAX_FILES)
    files = (path for path in paths if path.is_file() and not path.is_symlink())
    return [PurePosixPath(file.relative_to(root).as_posix()) for file in files]


def _quoted_paths(sources: list[SourceFile]) -> set[PurePosixPath]:
    """Every string in the code, read as a relative path in lower case."""
    strings = {text for source in sources for text in source.strings}
    return {_caseless(text.replace("\\", "/").lstrip("/")) for text in strings}


def _caseless(path: PurePosixPath | str) -> PurePosixPath:
    return PurePosixPath(str(path).lower())


def _project_root(file: Path, package: str) -> Path:
    """The folder above the file's packages, and above `src` or `src/main/java`."""
    root = file.parent
    for name in [*reversed(package.split(".")), "java", "main", "src"]:
        if name and root.name == name:
            root = root.parent
    return root


def _data(root: Path, names: list[PurePosixPath]) -> dict[PurePosixPath, bytes]:
    """The files that the program may read. If they do not all fit, the smallest are taken."""
    wanted = [name for name in names if not (is_source(name) or _NEVER_COPIED.search(name.name))]
    data, room = {}, _DATA_MEGABYTES * MEGABYTE
    for name in sorted(wanted, key=lambda name: (root / name).stat().st_size):
        with suppress(InputError):
            content = read_bytes(root / name, _DATA_MEGABYTES)
            if (room := room - len(content)) < 0:
                break
            data[name] = _in_utf8(content)
    return data


def _in_utf8(content: bytes) -> bytes:
    """Convert a text file to UTF-8, in which a hosted program reads. Leave binary data as it is."""
    try:
        text = decode(content)
    except NotTextError:
        return content
    return text.replace("\n", "\r\n" if b"\r" in content else "\n").encode()
