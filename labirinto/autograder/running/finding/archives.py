"""Unpacking untrusted ZIP archives, within size limits and only into the given folder."""

import io
import os
import re
import shutil
import stat
import tempfile
import time
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import chain, count
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from labirinto.autograder.message import Message
from labirinto.autograder.running.errors import SetupError, is_disk_trouble
from labirinto.autograder.running.sources import is_source
from labirinto.common.errors import FilePath, InputError, blaming
from labirinto.common.folders import (
    CLUTTER,
    ENVIRONMENT_MARK,
    ENVIRONMENT_PARTS,
    long_path,
    portable,
)
from labirinto.common.reading import MEGABYTE
from labirinto.common.text import shorten

# These limits are for one project, or for everything that one student hands in.
MAX_MEGABYTES = 200
MAX_FILES = 5_000
MAX_NESTING = 3  # archives within archives

# An archive inside another is read but not kept, so its limit is higher than that of the files
# unpacked from it.
_MAX_INNER_BYTES = 2_000 * MEGABYTE
_MAX_INNER_ARCHIVES = 50
_MAX_INNER_FILES = 200_000
_LARGE = 20 * MEGABYTE  # Files larger than this are the first to be left out.

_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
_MAX_DIRECTORY = 20 * MEGABYTE  # an archive's list of its files, which is read whole
_MAX_FOLDERS = 40  # in one path
_ENCRYPTED, _UTF8 = 0x1, 0x800  # flags of a ZIP's entry
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
_PORTUGUESE_ACCENT = re.compile("[áàâãçéêíóôõúüºª]|(?<![a-z])[ÁÂÃÇÉÊÍÓÔÕÚ]")

_NOT_ZIP = Message("Only ZIP archives are opened. Unpack this one, or make a ZIP of its files.")
_DAMAGED = Message("The archive is damaged, or is no ZIP. Make it, or download it, again.")


class ArchiveMember(NamedTuple):
    """A file that is yet to be unpacked. Its name is unchecked, and may lead out of the folder."""

    name: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]
    saved_at: float | None = None  # a timestamp; it helps to tell a program from its old copies


class _UnpackingError(InputError):
    """A file cannot be unpacked. `reason` is untranslated, so that it can be stored as a note."""

    def __init__(self, reason: Message) -> None:
        super().__init__(str(reason))
        self.reason = reason


def unpack(archive: FilePath, folder: Path) -> list[Message]:
    """Unpack a ZIP as `extract` does. One that is damaged raises `InputError`."""
    with opened(archive) as members:
        return extract(members, folder)


def extract(members: Iterable[ArchiveMember], folder: Path) -> list[Message]:
    """Write the files into the folder, and return a note for each one that was left out.

    A ZIP among them is unpacked into a folder of the same name, or kept as it is if it cannot be
    opened. If not everything fits within the limits, source files have priority.
    """
    with ExitStack() as stack:
        extractor = _Extractor(stack)
        files = list(extractor.flatten(members, nesting=0))
        for file in extractor.within_limits(files):
            with extractor.noting_trouble(file):
                _write(file, long_path(folder))
        return extractor.notes


@contextmanager
def opened(archive: FilePath) -> Iterator[list[ArchiveMember]]:
    """List the files in a ZIP, except clutter. They can be read until the `with` block ends."""
    with _LimitedReader(io.FileIO(long_path(Path(archive)))) as stream:
        with blaming(archive):
            members = _members(stream)
        yield members


def leads_out(parts: tuple[str, ...]) -> bool:
    """Whether a path of these parts may end outside the folder that it starts from."""
    return any(part == ".." or part.startswith("/") for part in parts)


def unused_name(path: Path) -> Path:
    """The path itself if it is free, or else the path with a number added: `Jogo (2).java`."""
    numbered = (path.with_name(f"{path.stem} ({n}){path.suffix}") for n in count(2))
    return next(other for other in chain([path], numbered) if not long_path(other).exists())


def _members(stream: IO[bytes]) -> list[ArchiveMember]:
    try:
        zipped = ZipFile(stream)
    except (*_DAMAGE, OSError):
        stream.seek(0)
        is_foreign = stream.read(4) in (b"Rar!", b"7z\xbc\xaf")
        raise _UnpackingError(_NOT_ZIP if is_foreign else _DAMAGED) from None
    named = ((_name(info), info) for info in zipped.infolist())
    return _without_environments(
        [
            ArchiveMember(
                PurePosixPath(name), info.file_size, partial(_open, zipped, info), _saved_at(info)
            )
            for name, info in named
            if not name.endswith("/") and CLUTTER.isdisjoint(name.split("/"))
        ]
    )


def _saved_at(info: ZipInfo) -> float | None:
    with suppress(OverflowError, ValueError):
        return time.mktime((*info.date_time, 0, 0, -1))  # a ZIP has the local time
    return None


def _without_environments(members: list[ArchiveMember]) -> list[ArchiveMember]:
    """The members that are not part of one of Python's virtual environments."""
    folders = {one.name.parent for one in members if one.name.name == ENVIRONMENT_MARK}
    if not folders:
        return members
    parts = {folder / part for folder in folders for part in ENVIRONMENT_PARTS}
    return [one for one in members if parts.isdisjoint([one.name, *one.name.parents])]


class _LimitedReader(io.BufferedReader):
    def read(self, size: int | None = -1) -> bytes:
        if (size or 0) > _MAX_DIRECTORY:
            raise BadZipFile
        return super().read(size)


def _name(info: ZipInfo) -> str:
    name = info.orig_filename
    if not info.flag_bits & _UTF8:
        name = _decode_name(name.encode("cp437"))
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _decode_name(raw: bytes) -> str:
    """Decode a file name that the archive does not mark as UTF-8.

    macOS writes UTF-8 without marking it. Windows uses one of two code pages, so the one that gives
    more Portuguese accents is chosen.
    """
    with suppress(UnicodeDecodeError):
        return raw.decode()
    readings = (raw.decode(page, errors="replace") for page in ("cp850", "cp1252"))
    return max(readings, key=lambda name: len(_PORTUGUESE_ACCENT.findall(name)))


def _open(zipped: ZipFile, info: ZipInfo) -> IO[bytes]:
    if stat.S_ISLNK(info.external_attr >> 16):
        refuse_link()
    if info.flag_bits & _ENCRYPTED:
        raise _UnpackingError(Message("It is protected by a password. Make a ZIP without one."))
    # Only with these two methods is memory use sure to stay within the entry's declared size.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise _UnpackingError(Message("It is compressed in an unusual way. Make an ordinary ZIP."))
    return zipped.open(info)


def refuse_link() -> IO[bytes]:
    """Raise an error instead of opening a link, which could point to any of the user's files."""
    raise _UnpackingError(Message("It is a link to another file, and was left out."))


class _Extractor:
    """Chooses the files to write, and keeps a note on each that it leaves out."""

    def __init__(self, stack: ExitStack) -> None:
        self.notes: list[Message] = []
        self._stack = stack  # it keeps the inner archives open
        self._inner_bytes = self._inner_archives = self._inner_files = 0

    def flatten(self, members: Iterable[ArchiveMember], nesting: int) -> Iterator[ArchiveMember]:
        """Yield the members, replacing each inner ZIP with the files inside it."""
        for member in members:
            inner = []
            with self.noting_trouble(member):
                if member.name.suffix.lower() in _OTHER_ARCHIVES:
                    raise _UnpackingError(_NOT_ZIP)
                if member.name.suffix.lower() == ".zip":
                    inner = self._inner_members(member, nesting)
            yield from self.flatten(inner, nesting + 1) if inner else [member]

    def _inner_members(self, archive: ArchiveMember, nesting: int) -> list[ArchiveMember]:
        if nesting == MAX_NESTING:
            message = Message("It lies within {limit} other archives, and was not unpacked.")
            raise _UnpackingError(message.format(limit=MAX_NESTING))
        if (
            self._inner_bytes + archive.size > _MAX_INNER_BYTES
            or self._inner_archives >= _MAX_INNER_ARCHIVES
            or self._inner_files >= _MAX_INNER_FILES
        ):
            raise _UnpackingError(Message("It is too large, or there are too many archives."))
        self._inner_bytes += archive.size
        self._inner_archives += 1
        copy = self._stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        with archive.open() as source:
            shutil.copyfileobj(source, copy)
        copy.flush()
        members = _members(_LimitedReader(io.FileIO(copy.fileno(), closefd=False)))
        self._inner_files += len(members)
        if members and not any(map(_can_open, members)):
            members[0].open()  # this raises the reason, such as a password
        return [one._replace(name=archive.name / one.name) for one in members]

    def within_limits(self, files: list[ArchiveMember]) -> list[ArchiveMember]:
        """The files that fit: source files first, then the others, least nested first."""
        by_need = sorted(
            files, key=lambda one: (one.size > _LARGE, not is_source(one.name), len(one.name.parts))
        )
        room, kept, left_out = MAX_MEGABYTES * MEGABYTE, list[ArchiveMember](), []
        for file in by_need:
            if file.size <= room and len(kept) < MAX_FILES:
                room -= file.size
                kept.append(file)
            else:
                left_out.append(file)
        if left_out:
            message = Message(
                "{count} file did not fit in the limit of {size} MB and {files} files: {file}.",
                "{count} files did not fit in the limit of {size} MB and {files} files, "
                "such as {file}.",
            )
            largest = _shown(max(left_out, key=lambda one: one.size))
            limits = {"size": MAX_MEGABYTES, "files": MAX_FILES}
            self.notes.append(message.format(count=len(left_out), file=largest, **limits))
        return kept

    @contextmanager
    def noting_trouble(self, member: ArchiveMember) -> Iterator[None]:
        """Turn an error with this file into a note. A full disk still stops everything."""
        try:
            yield
        except _UnpackingError as error:
            self._note(member, error.reason)
        except _DAMAGE:
            self._note(member, _DAMAGED)
        except OSError as error:
            if is_disk_trouble(error):
                raise SetupError.because(f"{member.name}: {error.strerror}") from error
            message = Message("The file cannot be written: {reason}.")
            self._note(member, message.format(reason=str(error.strerror)))

    def _note(self, member: ArchiveMember, reason: Message) -> None:
        note = Message(template="{file}: {reason}").format(file=_shown(member), reason=reason)
        # An archive that cannot be read fails when it is opened, and again when it is written.
        if not (member.name.suffix.lower() == ".zip" and note in self.notes):
            self.notes.append(note)


def _can_open(member: ArchiveMember) -> bool:
    with suppress(_UnpackingError, OSError, *_DAMAGE), member.open():
        return True
    return False


def _shown(member: ArchiveMember) -> str:
    return shorten(str(member.name), 120)


def _write(member: ArchiveMember, folder: Path) -> None:
    """Write the whole file, or none of it."""
    parts = member.name.parts
    if leads_out(parts) or not 0 < len(parts) <= _MAX_FOLDERS:
        message = Message("Its path leads out of the folder, or too deep. It was left out.")
        raise _UnpackingError(message)
    target = unused_name(folder.joinpath(*map(portable, parts)))
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with member.open() as source, target.open("xb") as copy:
            shutil.copyfileobj(source, copy)
    except BaseException:
        target.unlink(missing_ok=True)
        raise
    if member.saved_at is not None:
        with suppress(OSError, OverflowError, ValueError):  # a date that this disk cannot hold
            os.utime(target, (member.saved_at, member.saved_at))
