"""What one student handed in."""

import hashlib
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

import msgspec

from labirinto.autograder.classroom.decisions import Mend
from labirinto.autograder.message import Text
from labirinto.common.errors import InputError
from labirinto.common.folders import long_path, original_name
from labirinto.common.language import _
from labirinto.common.reading import decode, read_bytes

_TEXT_MEGABYTES = 2
_ONLINE_TEXT = ("onlinetext.html", "text.html")  # as Moodle and Canvas save what was typed in


@dataclass(frozen=True)
class Submission:
    """One student's files, unpacked, and a note for each that could not be."""

    name: str
    id: int | None
    folder: Path
    moodle_folder: str = ""  # the name that Moodle gave the folder, which feedback must have too
    notes: tuple[Text, ...] = ()
    key: str = ""  # what `decisoes.json` calls the student: the id or, without one, the name
    digests: dict[str, str] = field(default_factory=dict)  # of each file, by its relative name
    copied: dict[str, str] = field(
        default_factory=dict
    )  # each source that we made, and its document
    earlier: tuple[str, ...] = ()  # the subfolders of versions that a later one replaced
    is_late: bool = False
    is_draft: bool = False

    @cached_property
    def digest(self) -> str:
        """A digest of what the student handed in, without the sources that we copied out."""
        return digest_of({n: d for n, d in self.digests.items() if n not in self.copied})

    def names(self) -> list[str]:
        """The relative names of all files but the hidden ones, in order."""
        return [name for name in self.digests if not re.search(r"(^|/)(\.|~\$)", name)]

    def file(self, name: str) -> Path:
        """The path of one file, in a form that can be opened however long it is."""
        return long_path(self.folder / name)

    def files(self) -> list[Path]:
        """The paths in their plain form, which is the one to show or to link to."""
        return [self.folder / name for name in self.names()]

    def current(self, picked: str | None = None) -> list[str]:
        """The names in the latest version or, if a file was picked, in that file's version."""
        earlier = tuple(f"{folder}/" for folder in self.earlier)
        if its_own := tuple(folder for folder in earlier if (picked or "").startswith(folder)):
            return [name for name in self.names() if name.startswith(its_own)]
        return [name for name in self.names() if not name.startswith(earlier)]

    def text(self, name: str, mends: Sequence[Mend] = ()) -> str:
        """One file's text, with those of the mends that still fit it."""
        if name not in self.digests:
            raise InputError(_("The student handed in no such file."), file=name)
        lines = decode(read_bytes(self.file(name), _TEXT_MEGABYTES)).split("\n")
        for mend in self.fitting([mend for mend in mends if mend.file == name]):
            lines[mend.line - 1] = mend.new
        return "\n".join(lines)

    def with_own_names(self, text: str) -> str:
        """The text, with each file that we made or renamed called as the student knows it."""
        for ours, theirs in self._own_names.items():
            shown = _('"Online text"') if theirs in _ONLINE_TEXT else theirs
            text = shown.join(re.split(rf"(?<![\w.-]){re.escape(ours)}(?!\.?\w)", text))
        return text

    @cached_property
    def _own_names(self) -> dict[str, str]:
        """Copied code keeps the line numbers of its document, so only its name must change."""
        parts = {part for name in self.digests for part in name.split("/")}
        renamed = {part: original_name(part) for part in parts if original_name(part) != part}
        for copy, document in self.copied.items():
            name = PurePosixPath(document).name
            renamed |= {PurePosixPath(copy).name: name, name: original_name(name)}
        return renamed

    def fitting(self, mends: Sequence[Mend]) -> tuple[Mend, ...]:
        """The mends whose lines are still as the teacher saw them."""

        def fits(mend: Mend) -> bool:
            with suppress(InputError, IndexError):
                return self.text(mend.file).split("\n")[mend.line - 1].strip() == mend.old.strip()
            return False

        return tuple(filter(fits, mends))


def digest_of(value: object) -> str:
    """A digest of plain data, dataclasses included."""
    text = json.dumps(msgspec.to_builtins(value), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def file_digest(file: Path) -> str:
    with long_path(file).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:32]


def file_digests(folder: Path) -> dict[str, str]:
    """The digest of each file under the folder, by its relative name, in order."""
    folder = long_path(folder)
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and not path.is_symlink())
    return {file.relative_to(folder).as_posix(): file_digest(file) for file in files}
