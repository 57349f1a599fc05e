"""The result of reading a bank file."""

from dataclasses import dataclass, field
from typing import NamedTuple

from labirinto.common.findings import Finding
from labirinto.common.language import _
from labirinto.common.text import tidy
from milhao.bank import Bank, Proposition
from milhao.findings import Code


class LocatedProposition(NamedTuple):
    """A proposition, and the line of the file on which it begins."""

    line: int
    proposition: Proposition


@dataclass
class Reading:
    """A file's propositions, and what the reader noticed on the way."""

    name: str = ""
    entries: list[LocatedProposition] = field(default_factory=list)
    skipped: int = 0  # the number of questions that are not true/false
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # choices made that the user should know of

    @property
    def bank(self) -> Bank:
        """The propositions whose answer could be read."""
        return Bank(tuple(entry.proposition for entry in self.entries), _stored(self.name))

    @property
    def unreadable_answers(self) -> list[Finding]:
        """A finding for each proposition that is missing from the bank."""
        return [finding for finding in self.findings if finding.code == Code.UNREADABLE_ANSWER]

    def add(self, line: int, proposition: Proposition) -> None:
        """Add a proposition to the bank."""
        stored = Proposition._make(
            _stored(value) if isinstance(value, str) else value for value in proposition
        )
        self.entries.append(LocatedProposition(line, stored))

    def report(self, line: int | None, code: Code, message: str) -> None:
        """Record a problem that does not stop the file from being read."""
        self.findings.append(code.finding(message, line))

    def report_emphasis(self, line: int) -> None:
        """Record that the question on this line had emphasis, which its plain text has lost."""
        message = _(
            "The game cannot show bold, italics, underlining or colour, so this question loses "
            "them. If they change its meaning, say so in words."
        )
        self.report(line, Code.LOST_FORMATTING, message)


def _stored(text: str) -> str:
    # JSON can contain an escaped null character, but a text file cannot contain one.
    return tidy(text.replace("\0", ""))
