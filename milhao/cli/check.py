"""`milhao check`."""

import sys

import click

from labirinto.common.commands import Command, expand_wildcards, json_option
from labirinto.common.console import say_json
from labirinto.common.language import _
from milhao.cli.report import Report


@click.command(
    "check",
    cls=Command,
    help=_("Tell what is wrong with each bank: JSON, GIFT, Moodle XML, CSV or Open Trivia DB."),
)
@click.argument("files", nargs=-1, required=True, metavar=_("FILE..."))
@json_option
def command(files: tuple[str, ...], as_json: bool) -> None:

    reports = []
    for file in expand_wildcards(files):
        reports.append(report := Report.of(file))
        if not as_json:
            report.tell()
    if as_json:
        say_json([report.as_json() for report in reports])
    sys.exit(max(report.status for report in reports))
