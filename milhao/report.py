"""The outcome of checking one bank."""

from typing import NamedTuple

from labirinto.common.findings import Finding
from milhao.formats.reading import Reading


class BankReport(NamedTuple):
    """What a file holds, and what is wrong with it."""

    file: str
    reading: Reading
    findings: list[Finding]

    @property
    def ok(self) -> bool:
        return not any(finding.is_error for finding in self.findings)

    @property
    def counts(self) -> dict[str, int]:
        """The numbers of propositions, of true ones, of false ones and of skipped questions."""
        answers = [proposition.answer for _line, proposition in self.reading.entries]
        return {
            "propositions": len(answers),
            "true": answers.count(True),
            "false": answers.count(False),
            "skipped": self.reading.skipped,
        }

    def as_json(self) -> dict[str, object]:
        """The file's row in `check --json`."""
        findings = [finding.as_json() for finding in self.findings]
        return {"file": self.file, "ok": self.ok, **self.counts, "findings": findings}
