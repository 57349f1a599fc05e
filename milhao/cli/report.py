"""The outcome of checking one file, for a person or for a program."""

from typing import NamedTuple

from labirinto.common.commands import Status, note_error
from labirinto.common.console import say, say_finding
from labirinto.common.errors import InputError
from labirinto.common.findings import Finding
from labirinto.common.language import _, ngettext
from labirinto.common.text import Styled, shorten
from milhao.checks import check
from milhao.cli.bank_files import open_bank
from milhao.findings import Code
from milhao.formats.reading import Reading
from milhao.topics import by_topic


class Report(NamedTuple):
    """What a file holds, and what is wrong with it."""

    file: str
    reading: Reading
    findings: list[Finding]

    @classmethod
    def of(cls, file: str) -> "Report":
        """Check the file. One that cannot be read is told of on stderr, and has a report too."""
        try:
            reading = open_bank(file)
        except InputError as error:
            note_error(str(error))
            return cls(file, Reading(), [Finding.unreadable(error)])
        return cls(file, reading, check(reading))

    @property
    def status(self) -> Status:
        """The exit status that this file calls for."""
        if any(finding.code == Code.UNREADABLE for finding in self.findings):
            return Status.UNUSABLE
        return Status.NO if any(finding.is_error for finding in self.findings) else Status.DONE

    @property
    def counts(self) -> dict[str, int]:
        """How many questions of each sort the file has."""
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
        is_ok = self.status is Status.DONE
        return {"file": self.file, "ok": is_ok, **self.counts, "findings": findings}

    def tell(self) -> None:
        """Print the findings, the verdict and the topics covered."""
        if self.status is Status.UNUSABLE:
            return
        for finding in self.findings:
            say_finding(self.file, finding)
        is_ok = self.status is Status.DONE
        verdict = Styled(_("ready to play"), "green") if is_ok else Styled(_("has errors"), "red")
        summary = ngettext(
            "{propositions} proposition (true: {true}, false: {false})",
            "{propositions} propositions (true: {true}, false: {false})",
            self.counts["propositions"],
        )
        say(Styled(self.file), ": ", verdict, "; ", summary.format(**self.counts))
        groups = by_topic(self.reading.bank.propositions)
        if any(groups):
            for group in groups.values():
                say(f"{len(group):6}  ", shorten(group[0].topic, 70) or _("(no topic)"))
