"""Parsing hand-written JSON: repeated keys are kept, and syntax errors are explained."""

import json
import re
from bisect import bisect
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from labirinto.common.errors import InputError, point_at
from labirinto.common.language import _
from labirinto.common.text import shorten

MAX_NESTING = 32

# An object, as its keys and values in the order written. A dict would drop a repeated key.
Pairs = tuple[tuple[str, Any], ...]

_CURLY_QUOTES = "“”‘’„«»"


def parse_json(text: str) -> Any:
    """The value in the text, with each object as `Pairs`."""
    try:
        return json.loads(text, object_pairs_hook=tuple, strict=False)
    except json.JSONDecodeError as error:
        raise _explain(text, error) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise InputError(_("The file holds a number with thousands of digits.")) from None


def plain(value: Any, depth: int = 0) -> Any:
    """Convert the `Pairs` in a parsed value to dicts, so that `json.dumps` can write it."""
    if depth > MAX_NESTING:
        raise _too_deep()
    if isinstance(value, tuple):
        return {key: plain(member, depth + 1) for key, member in value}
    if isinstance(value, list):
        return [plain(member, depth + 1) for member in value]
    return value


def quote(value: Any) -> str:
    """A parsed value as a short text, to quote in a message."""
    return shorten(json.dumps(plain(value), ensure_ascii=False))


def _too_deep() -> InputError:
    message = _("The brackets are nested deeper than the limit of {limit} levels.")
    return InputError(message.format(limit=MAX_NESTING))


class Member(NamedTuple):
    """One member of an object or array: its key, if any, and where it and its value begin."""

    key: str
    offset: int
    value_offset: int


class JsonLines:
    """Finds the line of any value in valid JSON. It scans only the parts that it is asked about.

    A value's address is a list of positions, one for each level of nesting. For example, (2, 0) is
    the first member of the third member of the outermost object or array.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._members: dict[tuple[int, ...], list[Member]] = {}

    def line(self, *address: int) -> int:
        """The line on which the member at this address begins."""
        return bisect(self._line_starts, self.members(*address[:-1])[address[-1]].offset)

    def members(self, *address: int) -> list[Member]:
        """The members of the object or array at this address."""
        if address not in self._members:
            if address:
                bracket = self.members(*address[:-1])[address[-1]].value_offset
            else:
                bracket = self._skip(0)
            self._members[address] = list(self._scan(bracket))
        return self._members[address]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self._text))]

    def _scan(self, bracket: int) -> Iterator[Member]:
        text, read = self._text, json.JSONDecoder(strict=False).raw_decode
        offset = self._skip(bracket + 1)
        while text[offset] not in "}]":
            key, end = read(text, offset) if text[bracket] == "{" else ("", offset)
            value_offset = self._skip(end)
            yield Member(key, offset, value_offset)
            offset = self._skip(read(text, value_offset)[1])

    def _skip(self, offset: int) -> int:
        while self._text[offset] in " \t\n,:":
            offset += 1
        return offset


def _explain(text: str, error: json.JSONDecodeError) -> InputError:
    # `parse_json` allows line breaks in strings, so it notices a missing quote only much later.
    # Parsing again in strict mode finds the right line.
    try:
        json.loads(text)
    except json.JSONDecodeError as first:
        error = first
    position, cause = _likely_cause(text, error.pos, error.msg)
    line_start = text.rfind("\n", 0, position) + 1
    column = position - line_start
    line = text[line_start : position + 80].partition("\n")[0]
    return InputError(
        _("The JSON is invalid at column {column}. {cause}").format(column=column + 1, cause=cause),
        line=text.count("\n", 0, position) + 1,
        excerpt=point_at(line, column),
    )


def _likely_cause(text: str, position: int, complaint: str) -> tuple[int, str]:
    """The likely position and cause of the typo, which may be before where the parser stopped."""
    before = text[:position].rstrip()
    here = text[position : position + 1]
    if complaint.startswith(("Invalid control", "Unterminated")):
        if any(mark in before.rpartition('"')[2] for mark in _CURLY_QUOTES):
            return position, _curly_quotes()
        return position, _('A text must end with " on the line where it begins.')
    if "escape" in complaint:
        return position, _("Inside a text, type a backslash twice: \\\\.")
    if not here:
        return len(before), _("The file ends too soon: a closing } or ] is missing.")
    if "trailing comma" in complaint:
        return position, _("Remove the comma after the last item.")
    if here in "}]" and before.endswith(","):
        return len(before) - 1, _("Remove the comma after the last item.")
    if cause := _foreign_character(here):
        return position, cause
    if complaint.startswith("Extra data"):
        return position, _("There is more text after the final }. Look for an extra } above.")
    if "','" in complaint:
        return _missing_comma(before, position, here)
    if "':'" in complaint:
        return position, _("A colon is missing after the key, or a quote is missing before it.")
    if "property name" in complaint:
        return position, _('A key in double quotes should come here, such as "N".')
    return position, _(
        "A value should come here: a number, a text in double quotes, true, false or null."
    )


def _foreign_character(here: str) -> str | None:
    if here in _CURLY_QUOTES:
        return _curly_quotes()
    if here == "'":
        return _("JSON takes double quotes (\"), not single ones (').")
    if here in "/#":
        return _("JSON has no comments. Remove this one.")
    if here.isspace() or not here.isprintable():
        return _("An invisible character came in with pasted text. Type the spaces here again.")
    return None


def _curly_quotes() -> str:
    return _('Curly quotes come from a word processor. Type straight ones (") in a text editor.')


def _missing_comma(before: str, position: int, here: str) -> tuple[int, str]:
    if here in "}]":
        return position, _("This bracket does not match the one that is open.")
    if here.isdigit() and before.endswith("0") and len(before) == position:
        return position - 1, _("Write the number without a zero in front.")
    if here.isalpha() and before.endswith('"'):
        return len(before) - 1, _(
            'A quote is missing before this one. If it is part of the text, type it as \\".'
        )
    return len(before), _("A comma is missing here.")
