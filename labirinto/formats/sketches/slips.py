"""What a drawing has that its maze does not explain. It opens all the same, with a warning."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from labirinto.common.findings import Finding
from labirinto.common.language import _, listing

_MOST = 20  # more than anyone mends in one go
_LISTED = 8


class Place(NamedTuple):
    """Where a character stands: its line from 1, and its column from 0."""

    line: int
    column: int

    def slip(self, message: str, **fields: object) -> Finding:
        """The warning for this place, whose message may name its {column}."""
        return slip(message.format(column=self.column + 1, **fields), self.line)


def slip(message: str, line: int) -> Finding:
    """The warning for a slip in that line."""
    return Finding.warning("unclear-drawing", message, (), line)


def is_slip(found: Finding) -> bool:
    return found.code == "unclear-drawing"


def thinned(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """The findings with only the first slip of each line, since one slip shows in several ways."""
    others, slips = [], dict[int, Finding]()
    for found in findings:
        if is_slip(found):
            slips.setdefault(found.line or 0, found)
        else:
            others.append(found)
    lines = sorted(slips)
    if len(lines) > _MOST + 1:
        message = _("From here on, {count} more lines have something that was not understood.")
        slips[lines[_MOST]] = slip(message.format(count=len(lines) - _MOST), lines[_MOST])
    return *others, *(slips[line] for line in lines[: _MOST + 1])


def some(items: Sequence[int] | Sequence[str]) -> str:
    """The items in words or, of many, the first few."""
    words = list(map(str, items[: _LISTED + 1]))
    return listing(words) if len(items) <= _LISTED else ", ".join([*words[:-1], "…"])
