"""The exercise file: a small TOML file in which a teacher states the exercise once."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec

from labirinto.common.errors import InputError, blaming, point_at
from labirinto.common.language import _
from labirinto.common.reading import decode, read_bytes
from labirinto.common.text import nearest, shorten

KeyPath = tuple[str, ...]  # a key, after the name of its section if it has one

_MOST_LINES = 500
_Word = str | int  # A game's key may be a digit, which people write without quotes.
# Every key, with the type of its value and an example for the error message.
_KEYS: dict[KeyPath, tuple[Any, str]] = {
    ("language",): (Literal["en", "pt_BR"], '"pt_BR"'),
    ("labirinto", "min-crossroads"): (int, "30"),
    ("labirinto", "skip"): (list[str], '["can-lose"]'),
    ("labirinto", "weight"): (dict[str, float], "{ counts-moves = 2 }"),
    ("milhao", "prizes"): (list[int], "[100, 200, 1000]"),
    ("milhao", "keys"): (list[_Word], '["V", "F", "S"]'),
    ("milhao", "any-case"): (bool, "true"),
    ("milhao", "bank"): (str, '"respostas.gift"'),
    ("milhao", "topics"): (dict[str, list[str]], '{ "Vetores" = ["vetor", "array"] }'),
    ("milhao", "skip"): (list[str], '["topics"]'),
    ("milhao", "weight"): (dict[str, float], "{ topics = 2 }"),
}
_SECTIONS = {path[0] for path in _KEYS if len(path) > 1}


@dataclass(frozen=True)
class ExerciseFile:
    """A file whose keys are all known, and whose values all have the right type."""

    path: Path
    text: str
    values: Mapping[KeyPath, Any]

    def error(self, key: KeyPath, message: str) -> InputError:
        """Build the error for a value that cannot be used, pointing at the line of its key."""
        return InputError(message, file=self.path, line=_line_of(key, self.text))


def read_exercise(path: Path) -> ExerciseFile:
    """Read an exercise file. A mistake in it raises `InputError`, with the line number."""
    with blaming(path):
        text = decode(read_bytes(path, max_megabytes=1))
        if text.count("\n") > _MOST_LINES:
            message = _("An exercise file has at most {limit} lines.")
            raise InputError(message.format(limit=_MOST_LINES))
        file = ExerciseFile(path, text, dict(_entries(_parse(text))))
    for key, value in file.values.items():
        if key not in _KEYS:
            raise file.error(key, _why_unknown(key))
        kind, example = _KEYS[key]
        try:
            msgspec.convert(value, kind)
        except msgspec.ValidationError:
            message = _("This value cannot be used. Write it as in this example: {key} = {example}")
            raise file.error(key, message.format(key=key[-1], example=example)) from None
    return file


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        # Before Python 3.14, the line and column appear only in the error's message. If the message
        # has none, the error is at the end of the file.
        lines = text.rstrip().split("\n")
        place = re.search(r"line (\d+), column (\d+)", str(error))
        line, column = map(int, place.groups()) if place else (len(lines), len(lines[-1]) + 1)
        message = _(
            "This is not valid TOML. Write each key only once, and close every bracket. Put "
            'straight quotes (") around each text, and around any name that has accents or '
            "spaces. Use / in paths, and a decimal point in numbers such as 1.5."
        )
        excerpt = point_at(text.split("\n")[line - 1], column - 1)
        raise InputError(message, line=line, excerpt=excerpt) from None


def _entries(document: Mapping[str, Any]) -> Iterator[tuple[KeyPath, Any]]:
    for name, value in document.items():
        if name in _SECTIONS and isinstance(value, dict):
            yield from (((name, key), inner) for key, inner in value.items())
        else:
            yield (name,), value


def _why_unknown(key: KeyPath) -> str:
    homes = [known[:-1] for known in _KEYS if known[-1] == key[-1]]
    if homes == [()]:
        return _('"{key}" goes at the top of the file, before any section.').format(key=key[-1])
    if homes or key[-1] in _SECTIONS:
        message = _('"{key}" must be in a section. Put a line such as [{section}] above it.')
        return message.format(key=key[-1], section=homes[0][0] if homes else key[-1])
    siblings = {known[len(key) - 1] for known in _KEYS if known[: len(key) - 1] == key[:-1]}
    message = _('"{key}" is not a key of an exercise file. Did you mean "{known}"?')
    return message.format(key=shorten(key[-1]), known=nearest(key[-1], sorted(siblings)))


def _line_of(key: KeyPath, text: str) -> int | None:
    """The line on which a key is stated.

    TOML's parser does not tell, so it is given one more line at a time, until the key appears.
    """
    lines, first = text.split("\n"), 1
    for count in range(1, len(lines) + 1):
        with suppress(tomllib.TOMLDecodeError):
            if key in dict(_entries(tomllib.loads("\n".join(lines[:count])))):
                return first
            first = count + 1
    return None
