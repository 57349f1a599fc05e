"""`labirinto check`."""

import sys
from dataclasses import dataclass
from pathlib import Path

import click

from labirinto.checks import examine
from labirinto.checks.repair import repair
from labirinto.checks.sameness import fingerprint
from labirinto.cli.columns import say_columns
from labirinto.cli.inputs import Entry, Hints, entries, hint_options, no_mazes, open_entry
from labirinto.common.commands import Command, Status, WholeNumber, json_option
from labirinto.common.console import note, progress, say, say_finding, say_json
from labirinto.common.errors import InputError
from labirinto.common.findings import Finding
from labirinto.common.language import _, listing, ngettext, numeral
from labirinto.common.text import Styled, shorten
from labirinto.common.writing import write_bytes
from labirinto.formats import encode, load
from labirinto.formats.catalog import JSON, recognise
from labirinto.formats.protocol import Content
from labirinto.maze import MIN_CROSSROADS, Maze


@dataclass
class Report:
    """What was found in one file. The maze itself is let go, since a folder may hold many."""

    entry: Entry
    findings: list[Finding]
    crossroads: int = 0
    author: str = ""
    fingerprint: bytes | None = None
    excerpt: str = ""

    def status(self, strict: bool) -> Status:
        if any(found.code == "unreadable" for found in self.findings):
            return Status.UNUSABLE
        failed = any(strict or found.severity == "error" for found in self.findings)
        return Status.NO if failed else Status.DONE


@click.command(
    "check",
    cls=Command,
    help=_("Find the faults in mazes. A folder stands for the mazes in it and its subfolders."),
)
@click.argument("names", nargs=-1, required=True, metavar=_("FILE..."))
@click.option(
    "--min-crossroads",
    type=WholeNumber(),
    default=MIN_CROSSROADS,
    show_default=True,
    help=_("The fewest crossroads allowed."),
)
@click.option("--strict", is_flag=True, help=_("Fail on warnings too."))
@click.option("--fix", is_flag=True, help=_("In JSON files, add the missing sides of passages."))
@json_option
@hint_options
def command(
    names: tuple[str, ...],
    min_crossroads: int,
    strict: bool,
    fix: bool,
    as_json: bool,
    **hints: str | None,
) -> None:
    files = entries(names)
    made = (_report(entry, hints, min_crossroads, fix, compare=len(files) > 1) for entry in files)
    reports = [report for report in made if report]
    if not reports:
        raise no_mazes()
    _flag_copies(reports)
    if as_json:
        say_json([_json_row(report, strict) for report in reports])
    else:
        _say_reports(reports, _without_maze(files, reports), strict)
    sys.exit(max(report.status(strict) for report in reports))


def _report(entry: Entry, hints: Hints, minimum: int, fix: bool, *, compare: bool) -> Report | None:

    maze = open_entry(entry, hints)
    if fix and maze and not isinstance(maze, InputError) and _fix(entry.name, maze):
        maze = open_entry(entry, hints)
    if maze is None:
        return None
    if isinstance(maze, InputError):
        return Report(entry, [Finding.unreadable(maze)], excerpt=maze.excerpt)
    with progress(_("Checking {file}").format(file=entry.name)):
        crossroads, findings = examine(maze, minimum)
        report = Report(entry, findings, crossroads, maze.author)
        if compare:
            report.fingerprint = fingerprint(maze)
    return report


def _fix(name: str, maze: Maze) -> bool:
    """Repair a JSON file in place, saying what was done. Returns whether it changed."""

    if not repair(maze)[1]:
        return False
    try:
        if not recognise(Content(Path(name).read_bytes())) is JSON:
            raise InputError(_("--fix rewrites only JSON files."))
        if any(found.code == "duplicate-key" for found in maze.source.findings):
            raise InputError(_("Rewriting it would lose half of what is stated twice."))
        mended, additions = repair(load(name))  # as the file has it, whatever --start says
        write_bytes(name, encode(mended, ".json").data)
    except InputError as error:
        note(_("{file}: not fixed. {reason}").format(file=name, reason=error.message))
        return False
    for here, way, there in additions:
        message = _('{file}: added "{key}": {there} to crossroads {here}.')
        note(message.format(file=name, key=way, there=there, here=here))
    return True


def _flag_copies(reports: list[Report]) -> None:
    groups: dict[bytes, list[Report]] = {}
    for report in reports:
        if report.fingerprint:
            groups.setdefault(report.fingerprint, []).append(report)
    message = _(
        "This is the same maze as {files}, though it may be renumbered, turned or mirrored."
    )
    for group in groups.values():
        for report in group:
            if twins := [
                twin.entry.name for twin in group if twin.entry.owner != report.entry.owner
            ]:
                report.findings.append(
                    Finding.warning("same-maze", message.format(files=listing(twins)))
                )


def _json_row(report: Report, strict: bool) -> dict[str, object]:
    return {
        "file": report.entry.name,
        "ok": report.status(strict) == Status.DONE,
        "crossroads": report.crossroads,
        "findings": [
            found.as_json() | {"crossroads": found.crossroads} for found in report.findings
        ],
    }


def _without_maze(files: list[Entry], reports: list[Report]) -> list[str]:
    """The students' subfolders in which every file was skipped."""
    owners = {entry.owner for entry in files} - {report.entry.owner for report in reports}
    return sorted(Path(owner).name for owner in owners if Path(owner).is_dir())


def _say_reports(reports: list[Report], empty_handed: list[str], strict: bool) -> None:
    for report in reports:
        for found in report.findings:
            say_finding(report.entry.name, found)
        if report.excerpt:
            say(report.excerpt)
    first = reports[0]
    if len(reports) > 1 or first.entry.in_folder:
        if any(report.findings for report in reports):
            say()
        rows = [_table_row(report, strict) for report in reports]
        rows += [[folder, "-", "-", _("no maze")] for folder in empty_handed]
        say_columns([_("file"), _("author"), _("crossroads"), _("verdict")], rows)
    elif first.status(strict) != Status.UNUSABLE:
        count = ngettext("{count} crossroads", "{count} crossroads", first.crossroads)
        colour = "green" if first.status(strict) == Status.DONE else "red"
        say(
            f"{first.entry.name}: {count.format(count=numeral(first.crossroads))}, ",
            Styled(_verdict(first, strict), colour),
        )


def _table_row(report: Report, strict: bool) -> list[str]:
    count = "-" if report.status(strict) == Status.UNUSABLE else numeral(report.crossroads)
    return [report.entry.name, shorten(report.author, 28) or "-", count, _verdict(report, strict)]


def _verdict(report: Report, strict: bool) -> str:
    status = report.status(strict)
    if status == Status.UNUSABLE:
        return _("unreadable")
    errors = sum(found.severity == "error" for found in report.findings)
    warnings = len(report.findings) - errors
    details = [
        form.format(count=count)
        for count, form in (
            (errors, ngettext("{count} error", "{count} errors", errors)),
            (warnings, ngettext("{count} warning", "{count} warnings", warnings)),
        )
        if count
    ]
    if any(found.code == "same-maze" for found in report.findings):
        details.append("same-maze")
    verdict = _("passed") if status == Status.DONE else _("failed")
    return f"{verdict} ({', '.join(details)})" if details else verdict
