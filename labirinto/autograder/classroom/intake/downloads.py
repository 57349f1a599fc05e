"""Unpacking a platform's ZIP, or a class's folder, into one folder for each student."""

import io
import json
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath

import msgspec

from labirinto.autograder.classroom.file_names import FEEDBACK, INDEX, UNPACKED
from labirinto.autograder.classroom.intake.layouts import (
    OwnedPath,
    Owner,
    moodle_path,
    one_student_note,
    owned_paths,
)
from labirinto.autograder.classroom.intake.pasted import copy_out_code
from labirinto.autograder.classroom.submissions import Submission, file_digests
from labirinto.autograder.message import Message
from labirinto.autograder.running.finding import archives
from labirinto.autograder.running.finding.archives import ArchiveMember
from labirinto.autograder.running.sources import read_sources
from labirinto.common.errors import InputError
from labirinto.common.folders import long_path, portable, walk
from labirinto.common.language import _
from labirinto.common.reading import MEGABYTE
from labirinto.common.text import fold, one_line
from labirinto.common.writing import move

_INDEX_MEGABYTES = 20
# Files with these names, outside every student's folder, are the teacher's.
_TEACHERS_FILES = re.compile(
    r"(readme|leia-?me|enunciado|classroom_roster|license)\b.*", re.IGNORECASE
)


@dataclass(frozen=True)
class Download:
    """A class's files, sorted by student but not yet unpacked."""

    name: str
    students: dict[Owner, list[tuple[OwnedPath, ArchiveMember]]]
    unowned: list[str] = field(default_factory=list)
    # What a graded folder's index says of its students.
    known: dict[Owner, Submission] = field(default_factory=dict)

    def notes(self) -> list[Message]:
        """What the teacher should know of how the files were sorted."""
        notes = []
        if self.unowned:
            message = Message("Files that are no student's: {files}.")
            notes.append(message.format(files=tuple(self.unowned)))
        (first, *others) = self.students
        if not others and first.id is None and not self.known:
            notes.append(one_student_note(first.name))
        return notes

    def unpack(self, folder: Path) -> list[Submission]:
        """Unpack each student into a subfolder, in name order. The size limits are per student."""
        owners = sorted(self.students, key=lambda owner: name_order(*owner))
        keys = Counter(str(owner.id or one_line(owner.name)) for owner in owners)
        submissions = []
        for owner in owners:
            found = _unpack(owner, self.students[owner], folder)
            if known := self.known.get(owner):
                copied = known.copied | found.copied
                found = replace(known, folder=found.folder, digests=found.digests, copied=copied)
            key = str(found.id or found.name)
            submissions.append(replace(found, key=key if keys[key] == 1 else found.folder.name))
        return submissions


def open_download(source: Path, stack: ExitStack, ignored: Collection[Path] = ()) -> Download:
    """Sort a ZIP's or a folder's files by student. They can be read until the stack is closed."""
    entries = _open(source, stack, ignored)
    # A path that starts with ".." or "/" names no student.
    inside = {entry.name for entry in entries if not archives.leads_out(entry.name.parts[:1])}
    name = source.resolve().name if source.is_dir() else source.stem
    owners, known = _from_index(entries, inside) or (owned_paths(inside, name), {})
    is_platform = any(owned.is_from_platform for owned in owners.values())
    download = Download(name, {}, known=known)
    for entry in entries:
        owned = owners.get(entry.name)
        if owned and (owner := _student(owned, is_platform)):
            download.students.setdefault(owner, []).append((owned, entry))
        elif not any(part.startswith(".") and part != ".." for part in entry.name.parts):
            download.unowned.append(one_line(str(entry.name)))
    if not download.students:
        message = _(
            "No submission was found. Name Moodle's ZIP, or a folder with one for each student."
        )
        raise InputError(message, file=source)
    return download


def open_template(source: Path, stack: ExitStack) -> Download:
    """What the teacher handed out, as if it were a download with one student."""
    is_one_file = source.is_file() and source.suffix.lower() != ".zip"
    entries = [_member(PurePosixPath(source.name), source)] if is_one_file else _open(source, stack)
    owner = Owner("template")
    return Download(owner.name, {owner: [(OwnedPath(owner, one.name), one) for one in entries]})


def name_order(name: str, id_: int | None) -> tuple[str, int]:
    """The key by which students are sorted. "Estudante 2" comes before "Estudante 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), fold(name)), id_ or 0


def index_of(submissions: Sequence[Submission]) -> bytes:
    """The content of `INDEX`, with which an unpacked class can be read like a download."""
    brief = [replace(one, digests={}) for one in submissions]
    return json.dumps(msgspec.to_builtins(brief, enc_hook=lambda folder: folder.name)).encode()


def _from_index(
    entries: list[ArchiveMember], paths: Collection[PurePosixPath]
) -> tuple[dict[PurePosixPath, OwnedPath], dict[Owner, Submission]] | None:
    """The owners of the files, if they are the students' folders that `grade` unpacked."""
    places = PurePosixPath(INDEX), PurePosixPath(UNPACKED, INDEX)
    index = next((entry for entry in entries if entry.name in places), None)
    if index is None or any(map(moodle_path, (path.parent for path in paths))):
        return None
    listed: dict[str, Submission] = {}
    with suppress(msgspec.DecodeError, UnicodeError), index.open() as stream:
        data, kind = stream.read(_INDEX_MEGABYTES * MEGABYTE), list[Submission]
        found = msgspec.json.decode(data, type=kind, dec_hook=lambda _kind, name: Path(name))
        listed = {one.folder.name: one for one in found}
    owners, known, top = {}, {}, index.name.parent
    for path in paths:
        if path.parent != top and path.is_relative_to(top):
            folder, *inside = path.relative_to(top).parts
            one = listed.get(folder) or Submission(folder, None, Path())  # the teacher added it
            known[Owner(one.name, one.id)] = one
            owners[path] = OwnedPath(Owner(one.name, one.id), PurePosixPath(*inside))
    return owners, known


def _open(source: Path, stack: ExitStack, ignored: Collection[Path] = ()) -> list[ArchiveMember]:
    if source.is_dir():
        root, *others = (long_path(path.resolve()) for path in (source, *ignored))
        entries = list(_entries(root, set(others), stack))
    elif source.exists():
        entries = stack.enter_context(archives.opened(source))
    else:
        message = _("There is no such file or folder. Check the name, and the folder you are in.")
        raise InputError(message, file=source)
    return [entry for entry in entries if entry.name.parts]


def _student(owned: OwnedPath, is_platform: bool) -> Owner | None:
    """The student who owns a file, if any does. `e1.zip` and the folder `e1` have the same one."""
    name = owned.owner.name
    if name.startswith(".") and not owned.moodle_folder:
        return None
    if not owned.is_loose:
        return owned.owner
    is_work = name.lower().endswith((".zip", ".java", ".py"))
    if _TEACHERS_FILES.fullmatch(name) or (is_platform and not is_work):
        return None
    return Owner(PurePosixPath(name).stem)


def _entries(root: Path, ignored: set[Path], stack: ExitStack) -> Iterator[ArchiveMember]:
    paths = walk(root, hidden=True, ignored=ignored)
    files = {PurePosixPath(path.relative_to(root).as_posix()): path for path in paths}
    unpacked = set(map(_moodle_owner, files)) - {None}
    graded = {name.parent.parent for name in files if name.parts[-2:] == (UNPACKED, INDEX)}
    for name, path in files.items():
        # The class's folder may hold our own results, which must not be taken for submissions.
        if graded.intersection(name.parents[:-1]) or (graded and str(name) == FEEDBACK):
            continue
        if path.is_symlink():
            yield ArchiveMember(name, 0, archives.refuse_link)
        elif path.is_dir():  # an empty one, which is a student all the same
            yield ArchiveMember(name / ".empty", 0, io.BytesIO)
        elif not moodle_path(name) and (download := _moodle_download(path, stack)):
            yield from (entry for entry in download if _moodle_owner(entry.name) not in unpacked)
        elif path.is_file():
            yield _member(name, path)


def _member(name: PurePosixPath, file: Path) -> ArchiveMember:
    status = file.stat()
    return ArchiveMember(name, status.st_size, partial(io.FileIO, file), status.st_mtime)


def _moodle_download(file: Path, stack: ExitStack) -> list[ArchiveMember]:
    """The members of a file, if it is Moodle's ZIP of a whole class. Otherwise none."""
    if file.suffix.lower() == ".zip" and file.is_file():
        with suppress(InputError, OSError), ExitStack() as opening:
            entries = opening.enter_context(archives.opened(file))
            if len({_moodle_owner(entry.name) for entry in entries} - {None}) > 1:
                stack.push(opening.pop_all())
                return entries
    return []


def _moodle_owner(path: PurePosixPath) -> Owner | None:
    return owned.owner if (owned := moodle_path(path)) else None


def _unpack(owner: Owner, files: list[tuple[OwnedPath, ArchiveMember]], parent: Path) -> Submission:
    name = one_line(owner.name)
    # Short and plain, since it will be typed in commands.
    plain = "-".join(re.findall(r"[a-z0-9]+", fold(name)))[:40]
    folder = archives.unused_name(parent / portable(f"{plain}_{owner.id}" if owner.id else plain))
    long_path(folder).mkdir()
    notes = archives.extract((entry._replace(name=owned.path) for owned, entry in files), folder)
    paths = [owned for owned, _entry in files]
    _drop_added_numbers(long_path(folder), [one.path for one in paths if one.may_be_numbered])
    submission = Submission(
        name,
        owner.id,
        folder,
        min((owned.moodle_folder for owned in paths if owned.moodle_folder), default=""),
        tuple(notes),
        digests=file_digests(folder),
        earlier=tuple(sorted({owned.earlier for owned in paths if owned.earlier})),
        is_late=any(owned.is_late for owned in paths),
        is_draft=all(owned.is_draft for owned in paths),
    )
    if copied := copy_out_code(folder, submission.current()):
        return replace(submission, copied=copied, digests=file_digests(folder))
    return submission


def _drop_added_numbers(folder: Path, names: list[PurePosixPath]) -> None:
    """Rename `sala-1.py` to `sala.py`, if the code asks for that file and it is missing."""
    sources = read_sources(folder, names)
    modules = {f"{word}.py" for source in sources for word in source.imports}
    quoted = {PurePosixPath(text).name for source in sources for text in source.strings}
    for name in names:
        original = re.sub(r"-\d+(?=\.\w+$)", "", name.name)
        is_wanted = original in modules | quoted and name.name not in quoted
        if is_wanted and (folder / name).exists() and not (folder / original).exists():
            move(folder / name, folder / original)
