"""What the teacher decides, and `decisoes.json`, which `review` writes and a person may edit."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta

from labirinto.autograder.classroom.file_names import DECISIONS
from labirinto.autograder.message import Message
from labirinto.common.errors import InputError, blaming
from labirinto.common.json_text import JsonLines, parse_json, plain, quote
from labirinto.common.language import _, listing
from labirinto.common.reading import decode, read_bytes
from labirinto.common.text import shorten
from labirinto.common.writing import write_bytes

FORMAT = 1

_MAX_MEGABYTES = 20
_Words = Annotated[str, Meta(pattern=r"\S")]
_Weight = Annotated[float, Meta(ge=0, le=1_000_000)]


@dataclass(frozen=True)
class Mend:
    """One line that the teacher changed, in a copy of a student's file."""

    file: str
    line: Annotated[int, Meta(ge=1)]
    old: str
    new: str
    fault: Message | None = None  # what the referee had found wrong with the line

    def __post_init__(self) -> None:
        try:
            str(self.fault)
        except (LookupError, AttributeError) as error:  # a person edited the message's fields
            raise ValueError(self.fault) from error


@dataclass(frozen=True)
class JudgingHints:
    """The part of a decision that changes how the program is judged."""

    program: _Words | None = None  # the file to judge
    opening: tuple[str, ...] = ()
    victory: _Words | None = None
    keys: tuple[_Words, ...] | None = None
    trust: bool = False
    mends: tuple[Mend, ...] = ()


@dataclass(frozen=True)
class Decision(JudgingHints):
    """All that the teacher decided about one student."""

    verdicts: dict[str, Literal["pass", "fail", "unsure"]] = field(default_factory=dict)
    grade: Annotated[float, Meta(ge=0, le=10)] | None = None
    comment: str | None = None
    with_mistakes: bool = False  # whether the automatic list of mistakes follows `comment`
    may_quote: bool = False  # whether the feedback may quote work that is alike to another's
    looked: bool = False
    # The review fills in the rest.
    seen: tuple[str, ...] = ()  # a digest of each notice that was on the page at the last look
    replaces: tuple[str, ...] = ()  # the key of each conflict in which Moodle's value gives way
    name: str = ""  # of the student whom this was decided for
    files: str = ""  # the digest of the submission that this was decided on
    trusted_files: str = ""  # the digest of the submission that `trust` and `may_quote` are for

    @property
    def sends_mistakes(self) -> bool:
        """Whether the student's comment has the automatic list of mistakes."""
        return self.comment is None or self.with_mistakes

    @property
    def hints(self) -> JudgingHints:
        return JudgingHints(**{one.name: getattr(self, one.name) for one in fields(JudgingHints)})


@dataclass(frozen=True)
class Mark:
    """What the teacher says of one proposition of a quiz, for every student who has it."""

    answer: bool | None = None  # whether the proposition is true
    topic: str | None = None  # a topic's code, or "" for none of the topics


NO_HINTS, UNDECIDED, UNMARKED = JudgingHints(), Decision(), Mark()


class Decisions(NamedTuple):
    """The whole file. `document` has it as written, with any keys that are not known here."""

    students: Mapping[str, Decision]
    weights: Mapping[str, float]
    marks: Mapping[str, Mark]  # by the proposition's text
    document: dict[str, Any]

    def with_student(self, key: str, changes: Mapping[str, Any]) -> "Decisions":
        """The decisions with some of a student's fields changed. None takes one back."""
        written = self.document.get("students") or {}
        merged = (written.get(key) or {}) | json.loads(json.dumps(msgspec.to_builtins(changes)))
        own = {name: value for name, value in merged.items() if not _is_unset(name, value)}
        document = self.document | {"students": written | {key: own}}
        return self._replace(
            students={**self.students, key: _decision(key, own)}, document=document
        )

    def with_weights(self, changes: Mapping[str, float | None]) -> "Decisions":
        """The decisions with some weights changed. None takes one back."""
        weights = _weights({**self.weights, **changes})
        return self._replace(weights=weights, document=self.document | {"weights": weights})

    def with_marks(self, changes: Mapping[str, Mark]) -> "Decisions":
        """The decisions with new marks on some propositions. `UNMARKED` takes one back."""
        written = dict(self.document.get("propositions") or {})
        for text, mark in changes.items():
            own = written.pop(text, {}) | msgspec.to_builtins(mark)
            if kept := {name: value for name, value in own.items() if value is not None}:
                written[text] = kept
        return self._replace(
            marks=_marks(written), document=self.document | {"propositions": written}
        )

    def require_keys(self, meanings: Sequence[str]) -> None:
        """Refuse a hint of keys unless it has a different key for each action of the game."""
        for student, decision in self.students.items():
            if decision.keys and not len(decision.keys) == len({*decision.keys}) == len(meanings):
                message = _("Student {student} needs a different key for each of {meanings}.")
                text = message.format(student=shorten(student), meanings=listing(meanings))
                raise InputError(text, file=DECISIONS)

    def unknown_keys(self) -> Iterator[str]:
        """The keys that mean nothing here, and may be typing mistakes."""
        yield from sorted(self.document.keys() - {"format", "students", "weights", "propositions"})
        for own in (self.document.get("students") or {}).values():
            yield from (name for name in own or () if name not in _TYPES)
        for mark in (self.document.get("propositions") or {}).values():
            yield from (name for name in mark if name not in ("answer", "topic"))


_TYPES = {one.name: one.type for one in fields(Decision)}


class _ValueError(InputError):
    """A value that cannot be used, and the keys that lead to it."""

    def __init__(self, path: tuple[str, ...], value: Any, wanted: str) -> None:
        message = _('"{key}" should be {wanted}, not {value}.')
        key = shorten(path[-1], 60)
        super().__init__(message.format(key=key, wanted=wanted, value=quote(value)))
        self.path = path


def read_decisions(folder: Path) -> Decisions:
    """The decisions in a graded folder. They are empty if it has no file of decisions."""
    file = folder / DECISIONS
    if not file.exists():
        return Decisions({}, {}, {}, {"format": FORMAT})
    with blaming(file):
        text = decode(read_bytes(file, _MAX_MEGABYTES))
        pairs, lines = parse_json(text), JsonLines(text)
        if not isinstance(pairs, tuple):
            raise InputError(_('The file should hold {"format": 1, "students": {...}}.'), line=1)
        document = plain(pairs)
        _refuse_repeated_keys(pairs, lines, ())
        try:
            return _decisions(document)
        except _ValueError as error:
            raise InputError(error.message, line=_line(error.path, lines)) from None


def save_decisions(decisions: Decisions, folder: Path) -> None:
    text = json.dumps({"format": FORMAT} | decisions.document, indent=2, ensure_ascii=False)
    write_bytes(folder / DECISIONS, f"{text}\n".encode(errors="backslashreplace"))


def newer_format_error(file: Path | None = None) -> InputError:
    return InputError(_("A newer labirinto wrote this. Upgrade, and try again."), file=file)


def _decisions(document: dict[str, Any]) -> Decisions:
    if _checked(("format",), document.get("format", FORMAT), int, "1") > FORMAT:
        raise newer_format_error()
    students = _object(("students",), document.get("students"))
    return Decisions(
        {key: _decision(key, _object(("students", key), own)) for key, own in students.items()},
        _weights(_object(("weights",), document.get("weights"))),
        _marks(_object(("propositions",), document.get("propositions"))),
        document,
    )


def _decision(key: str, written: dict[str, Any]) -> Decision:
    values = {
        name: _checked(("students", key, name), value, _TYPES[name], _wanted(name))
        for name, value in written.items()
        if name in _TYPES and not _is_unset(name, value)
    }
    return Decision(**values)


def _weights(written: dict[str, Any]) -> dict[str, float]:
    return {
        code: _checked(("weights", code), weight, _Weight, _("a number from 0 up"))
        for code, weight in written.items()
        if weight is not None
    }


def _marks(written: dict[str, Any]) -> dict[str, Mark]:
    wanted = _('true or false for "answer", and a text for "topic"')
    return {
        text: _checked(("propositions", text), mark, Mark, wanted) for text, mark in written.items()
    }


def _object(path: tuple[str, ...], value: Any) -> dict[str, Any]:
    return {} if value is None else dict(_checked(path, value, dict, "{...}"))


def _checked(path: tuple[str, ...], value: Any, kind: Any, wanted: str) -> Any:
    is_number = path[-1] == "grade" or path[0] == "weights"
    typed = value.strip().replace(",", ".") if is_number and isinstance(value, str) else value
    try:
        return msgspec.convert(typed, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        raise _ValueError(path, value, wanted) from None


def _is_unset(name: str, value: Any) -> bool:
    """Whether a value means that nothing was decided. A 0 and an empty comment are decisions."""
    if name not in _TYPES:
        return False
    is_empty = value is False or value in ([], (), {}) or (value == "" and name != "comment")
    return value is None or is_empty


def _wanted(name: str) -> str:
    if _TYPES[name] is bool:
        return _("true or false")
    return {
        "grade": _("a number from 0 to 10"),
        "opening": _('a list of lines, such as ["Estudante 1", ""]'),
        "keys": _('a list of keys, such as ["w", "s", "d", "a"]'),
        "verdicts": _('"pass" or "fail" for each rule, such as {"runs": "pass"}'),
        "mends": _('a list of objects, each with "file", "line", "old" and "new"'),
        "seen": _("a list of texts"),
        "replaces": _("a list of texts"),
    }.get(name) or _("a text in double quotes")


def _refuse_repeated_keys(value: Any, lines: JsonLines, address: tuple[int, ...]) -> None:
    """Refuse a key that appears twice: the next save would erase all but the last one."""
    seen = set()
    for index, (key, member) in enumerate(value if isinstance(value, tuple) else ()):
        if key in seen:
            message = _('"{key}" is here twice. Join the two.').format(key=shorten(key))
            raise InputError(message, line=lines.line(*address, index))
        seen.add(key)
        _refuse_repeated_keys(member, lines, (*address, index))


def _line(path: tuple[str, ...], lines: JsonLines) -> int:
    address: list[int] = []
    for key in path:
        address.append([member.key for member in lines.members(*address)].index(key))
    return lines.line(*address)
