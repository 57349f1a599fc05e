"""`resultados.json`: all that is needed to rebuild the outputs without running a program."""

import json
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec

from labirinto.autograder.classroom.decisions import JudgingHints, newer_format_error
from labirinto.autograder.classroom.exercise import Examination, Flags, Work
from labirinto.autograder.classroom.file_names import RESULTS
from labirinto.autograder.classroom.likeness import Match
from labirinto.autograder.classroom.submissions import Submission
from labirinto.autograder.message import Text
from labirinto.autograder.running.finding.archives import leads_out
from labirinto.autograder.running.sources import is_source
from labirinto.common.errors import InputError
from labirinto.common.folders import portable
from labirinto.common.language import _, language
from labirinto.common.reading import read_bytes
from labirinto.common.writing import write_bytes

FORMAT = 2

_MAX_MEGABYTES = 500


@dataclass(frozen=True)
class Record:
    """One student's files, and what was found in them."""

    submission: Submission
    templates: tuple[str, ...] = ()  # those of the files that came from the teacher
    hints: JudgingHints = field(default_factory=JudgingHints)  # with which it was judged
    fingerprint: str = ""  # of all that the examination depends on
    examination: Examination = field(default_factory=Examination)
    failure: Text = ""  # why the files could not be examined
    doubtful: tuple[str, ...] = ()  # those of the templates that may be copies instead

    @property
    def handed_out(self) -> set[str]:
        """The files that surely came from the teacher."""
        return set(self.templates) - set(self.doubtful)

    @property
    def own_sources(self) -> list[str]:
        """The source files of the latest version, except those that were handed out."""
        names = set(self.submission.current(self.hints.program)) - self.handed_out
        return sorted(name for name in names if is_source(PurePosixPath(name)))


@dataclass(frozen=True)
class Outsider:
    """A student of another class, or the teacher's template. It is compared, and not graded."""

    name: str
    works: tuple[Work, ...]
    class_name: str = ""
    fingerprint: str = ""  # as in a record
    digests: tuple[str, ...] = ()  # of a template's files


@dataclass(frozen=True)
class Pair:
    """Two alike students, by their places among the records and then the outsiders."""

    first: int
    second: int
    match: Match
    code: tuple[str, ...] = ()  # the contents of the two programs, if their code was compared


@dataclass(frozen=True)
class Results:
    """What a run of `grade` found, and what it was told."""

    format: int
    command: str  # of the game
    code: str  # the digest of the package that made it
    name: str  # of the class
    flags: Flags
    records: tuple[Record, ...]
    worksheet: str = ""  # the text of the newest one that was given
    against: tuple[Outsider, ...] = ()
    template: Outsider | None = None
    pairs: tuple[Pair, ...] = ()
    template_holders: tuple[int, ...] = ()  # their work in common was taken for the teacher's
    notes: tuple[Text, ...] = ()
    language: str = field(default_factory=language)  # of all that goes to students

    def with_record(self, place: int, record: Record) -> "Results":
        return replace(self, records=(*self.records[:place], record, *self.records[place + 1 :]))

    def picture_files(self) -> set[Path]:
        outsiders = filter(None, (*self.against, self.template))
        found = [Examination(works=outsider.works) for outsider in outsiders]
        found += [record.examination for record in self.records]
        return {file for examination in found for file in examination.picture_files()}


@dataclass(frozen=True)
class _Header:
    format: int


def read_results(folder: Path) -> Results:
    """The results in a graded folder. Their paths start with `folder`."""
    file = folder / RESULTS
    data = read_bytes(file, _MAX_MEGABYTES)
    try:
        if msgspec.json.decode(data, type=_Header).format > FORMAT:
            raise newer_format_error(file)
        return msgspec.json.decode(data, type=Results, dec_hook=partial(_path_in, folder))
    except (msgspec.DecodeError, UnicodeError):
        message = _("The file is damaged. Run `grade` with --force and all its flags to remake it.")
        raise DamagedError(message, file=file) from None


class DamagedError(InputError):
    """The results cannot be read, and must be made again."""


def save_results(results: Results, folder: Path) -> None:
    """Paths are saved relative to the folder, so that it can be moved."""
    plain = msgspec.to_builtins(results, enc_hook=lambda path: path.relative_to(folder).as_posix())
    # A program may print half of a surrogate pair, which is no UTF-8.
    write_bytes(folder / RESULTS, json.dumps(plain, ensure_ascii=False).encode(errors="replace"))


def _path_in(folder: Path, _kind: type, name: Any) -> Path:
    parts = PurePosixPath(name).parts
    if leads_out(parts) or any(portable(part) != part for part in parts):
        raise ValueError(name)
    return folder.joinpath(*parts)
