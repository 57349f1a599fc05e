"""Warnings about likely typos in a drawing. The drawing is still read."""

from collections.abc import Iterable
from typing import NamedTuple

from labirinto.common.findings import Finding
from labirinto.common.language import _

_MOST = 20  # typos to list; nobody mends more than this in one go


class Position(NamedTuple):
    """Where a character stands: its line from 1, and its column from 0."""

    line: int
    column: int

    def typo(self, message: str, **fields: object) -> Finding:
        """The warning for this position, whose message may name its {column}."""
        return typo(message.format(column=self.column + 1, **fields), self.line)


def typo(message: str, line: int) -> Finding:
    """The warning for a typo in that line."""
    return Finding.warning("unclear-drawing", message, (), line)


def is_typo(found: Finding) -> bool:
    return found.code == "unclear-drawing"


def one_per_line(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """The findings with only the first typo of each line, since one typo shows in several ways."""
    others, typos = [], dict[int, Finding]()
    for found in findings:
        if is_typo(found):
            typos.setdefault(found.line or 0, found)
        else:
            others.append(found)
    lines = sorted(typos)
    if len(lines) > _MOST + 1:
        message = _("From here on, {count} more lines have something that was not understood.")
        typos[lines[_MOST]] = typo(message.format(count=len(lines) - _MOST), lines[_MOST])
    return *others, *(typos[line] for line in lines[: _MOST + 1])
