"""The objects of a JSON bank, with their line numbers for error messages."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from labirinto.common.errors import InputError
from labirinto.common.json_text import JsonLines, parse_json, quote
from labirinto.common.language import _
from labirinto.common.text import fold, shorten

# GIFT may begin with "[html]" or "{T}" too.
_OPENING = re.compile(r"""\s*+(\{(?!\s*+([=~#]|\w++\s*+[#}]))|\[\s*+[][{"])""")
# JSON with comments before it is invalid, but the JSON parser can say what to remove.
_AFTER_COMMENTS = re.compile(r"""(?:\s*+(?://|/\*|#|```).*+)++[\s\[]*+\{\s*+["]""")


def looks_like_json(text: str) -> bool:
    """Whether the text seems intended as JSON, even if it is invalid."""
    return bool(_OPENING.match(text) or _AFTER_COMMENTS.match(text))


def is_list(text: str) -> bool:
    """Whether the text starts like a JSON list of objects."""
    return bool(re.match(r"\s*+\[\s*+\{", text))


class JsonObject:
    """A JSON object whose keys may be written in any letter case, or replaced by synonyms."""

    def __init__(
        self, value: Any, lines: JsonLines, address: tuple[int, ...], synonyms: Mapping[str, str]
    ) -> None:
        self._lines, self._address, self._synonyms = lines, address, synonyms
        self.line = lines.line(*address) if address else 1
        if not isinstance(value, tuple):
            message = _("An object in braces should be here, not {value}.")
            raise InputError(message.format(value=quote(value)), line=self.line)
        self._values = [member for _key, member in value]
        self._positions: dict[str, int] = {}
        for position, (written, _member) in enumerate(value):
            key = synonyms.get(fold(written), fold(written))
            if self._positions.setdefault(key, position) != position:
                message = _('"{key}" is stated twice. Remove one of the two.')
                line = lines.line(*address, position)
                raise InputError(message.format(key=shorten(written)), line=line)

    @classmethod
    def parse(cls, text: str, synonyms: Mapping[str, str]) -> "JsonObject":
        """The outermost object of a JSON text."""
        return cls(parse_json(text), JsonLines(text), (), synonyms)

    @classmethod
    def parse_list(cls, text: str) -> list["JsonObject"]:
        """The objects of a JSON text that is a list."""
        lines = JsonLines(text)
        return [cls(value, lines, (index,), {}) for index, value in enumerate(parse_json(text))]

    def __iter__(self) -> Iterator[str]:
        return iter(self._positions)

    def get(self, key: str) -> Any:
        """The key's value, or None."""
        return self._values[self._positions[key]] if key in self._positions else None

    def line_of(self, key: str) -> int:
        """The line of the key, or of the object if the key is missing."""
        if key not in self._positions:
            return self.line
        return self._lines.line(*self._address, self._positions[key])

    def text(self, key: str, *, required: bool = False) -> str:
        """The key's text, which is empty if an optional key is missing."""
        value = self.get(key)
        if isinstance(value, str) or (value is None and not required):
            return value or ""
        raise self.wrong_value(key, _("a text in double quotes"))

    def word(self, key: str, expected: str) -> str:
        """The key's value as a string. It must be a text, a whole number, true or false."""
        value = self.get(key)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if not isinstance(value, str | int):
            raise self.wrong_value(key, expected)
        return str(value).strip()

    def objects(self, key: str) -> Iterator["JsonObject"]:
        """The objects in the key's list."""
        members = self.get(key)
        if not isinstance(members, list):
            raise self.wrong_value(key, _("a list in square brackets"))
        for index, member in enumerate(members):
            address = *self._address, self._positions[key], index
            yield JsonObject(member, self._lines, address, self._synonyms)

    def wrong_value(self, key: str, expected: str) -> InputError:
        """The error for a key that is missing, or has the wrong kind of value."""
        if key in self._positions:
            message = _('"{key}" should be {expected}, not {value}.')
        else:
            message = _('"{key}" is missing here. It should be {expected}.')
        text = message.format(key=key, expected=expected, value=quote(self.get(key)))
        return InputError(text, line=self.line_of(key))
