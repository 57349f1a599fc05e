"""`labirinto check`."""

import sys

import click

from labirinto.autograder.classroom.intake.layouts import one_student_note
from labirinto.batch.folders import no_mazes, open_file
from labirinto.batch.owners import input_files
from labirinto.batch.reports import Report, only_student, report_on, with_copies, without_maze
from labirinto.checks.summary import Point, summary
from labirinto.cli.inputs import hint_options, statement_options
from labirinto.common.commands import Command, Status, expand_wildcards, json_option
from labirinto.common.console import (
    is_terminal,
    note,
    progress,
    say,
    say_columns,
    say_finding,
    say_json,
)
from labirinto.common.language import _, ngettext, numeral
from labirinto.common.text import Styled, shorten
from labirinto.files.fixing import fix_file
from labirinto.formats.protocol import Hints

_MOST_SKIPPED = 3


@click.command(
    "check",
    cls=Command,
    help=_("Find the faults in mazes. A folder stands for the mazes in it and its subfolders."),
)
@click.argument("names", nargs=-1, required=True, metavar=_("FILE..."))
@statement_options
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
    files = input_files(expand_wildcards(names))
    reports = []
    skipped: list[str] = []
    for entry in files:
        with progress(_("Checking {file}").format(file=entry.name)):
            opened, mends = open_file(entry, Hints(**hints), to_check=True), []
            if fix and opened.maze and (mends := fix_file(entry.name, opened.maze)):
                opened = open_file(entry, Hints(**hints), to_check=True)
            if report := report_on(entry, opened, min_crossroads, compare=len(files) > 1):
                reports.append(report)
            else:
                skipped += opened.notes
                continue
        for line in *opened.notes, *mends:
            note(line)
    _note_skipped(skipped)
    if not reports:
        raise no_mazes(files)
    if student := only_student(reports):
        note(str(one_student_note(student)))
    reports = with_copies(reports)
    if as_json:
        say_json([_json_row(report, strict) for report in reports])
    else:
        if len(files) == 1 and opened.maze and is_terminal(sys.stdout):
            _say_summary(summary(opened.maze, reports[0].findings, min_crossroads))
        _say_reports(reports, without_maze(files, reports), strict)
    sys.exit(max(Status.of(report.findings, strict) for report in reports))


def _note_skipped(lines: list[str]) -> None:
    """Print a note for each skipped file or, if there are many, only their number.

    A class's projects have hundreds of other files, whose notes would bury the table.
    """
    message = _(
        "{count} files are not mazes, and were skipped. To see why, check one of them by its name."
    )
    for line in lines if len(lines) <= _MOST_SKIPPED else [message.format(count=len(lines))]:
        note(line)


def _json_row(report: Report, strict: bool) -> dict[str, object]:
    return {
        "file": report.entry.name,
        "ok": Status.of(report.findings, strict) == Status.DONE,
        "crossroads": report.crossroads,
        "findings": [f.as_json() | {"crossroads": f.crossroads} for f in report.findings],
    }


def _say_summary(points: list[Point]) -> None:
    marks = {
        None: Styled(_("ok"), "green"),
        "warning": Styled(_("warning"), "yellow"),
        "error": Styled(_("error"), "red"),
    }
    mark_width = max(len(marks[point.severity].text) for point in points)
    subject_width = max(len(point.subject) for point in points)
    for subject, figure, severity in points:
        gap = " " * (mark_width - len(marks[severity].text))
        say("  ", marks[severity], f"{gap}  {subject:{subject_width}}  {figure}")
    say()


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
        rows += [[student, "-", "-", _("no maze")] for student in empty_handed]
        say_columns([_("file"), _("author"), _("crossroads"), _("verdict")], rows)
    elif Status.of(first.findings, strict) != Status.UNUSABLE:
        count = ngettext("{count} crossroads", "{count} crossroads", first.crossroads)
        colour = "green" if Status.of(first.findings, strict) == Status.DONE else "red"
        say(
            f"{first.entry.name}: {count.format(count=numeral(first.crossroads))}, ",
            Styled(_verdict(first, strict), colour),
        )


def _table_row(report: Report, strict: bool) -> list[str]:
    count = (
        "-" if Status.of(report.findings, strict) == Status.UNUSABLE else numeral(report.crossroads)
    )
    return [report.entry.name, shorten(report.author, 28) or "-", count, _verdict(report, strict)]


def _verdict(report: Report, strict: bool) -> str:
    status = Status.of(report.findings, strict)
    if status == Status.UNUSABLE:
        return _("unreadable")
    errors = sum(found.is_error for found in report.findings)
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
