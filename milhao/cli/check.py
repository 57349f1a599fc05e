"""`milhao check`."""

import sys

import click

from labirinto.common.commands import Command, Status, expand_wildcards, json_option, note_error
from labirinto.common.console import say, say_finding, say_json
from labirinto.common.errors import InputError
from labirinto.common.findings import Finding
from labirinto.common.language import _, ngettext
from labirinto.common.text import Styled, shorten
from milhao.checks import check
from milhao.cli.bank_files import open_bank
from milhao.formats.reading import Reading
from milhao.report import BankReport
from milhao.topics import by_topic


@click.command(
    "check",
    cls=Command,
    help=_(
        "Find the problems in each question bank: a spreadsheet, JSON, GIFT, Aiken or Moodle XML."
    ),
)
@click.argument("files", nargs=-1, required=True, metavar=_("FILE..."))
@json_option
def command(files: tuple[str, ...], as_json: bool) -> None:
    reports = []
    for file in expand_wildcards(files):
        try:
            reading = open_bank(file)
        except InputError as error:
            note_error(str(error))
            reports.append(BankReport(file, Reading(), [Finding.unreadable(error)]))
            continue
        reports.append(BankReport(file, reading, check(reading)))
        if not as_json:
            _tell(reports[-1])
    if as_json:
        say_json([report.as_json() for report in reports])
    sys.exit(max(Status.of(report.findings) for report in reports))


def _tell(report: BankReport) -> None:
    """Print the findings, the verdict and the topics covered."""
    for finding in report.findings:
        say_finding(report.file, finding)
    verdict = Styled(_("ready to play"), "green") if report.ok else Styled(_("has errors"), "red")
    summary = ngettext(
        "{propositions} proposition (true: {true}, false: {false})",
        "{propositions} propositions (true: {true}, false: {false})",
        report.counts["propositions"],
    )
    say(Styled(report.file), ": ", verdict, "; ", summary.format(**report.counts))
    groups = by_topic(report.reading.bank.propositions)
    for group in groups.values() if any(groups) else ():
        say(f"{len(group):6}  ", shorten(group[0].topic, 70) or _("(no topic)"))
