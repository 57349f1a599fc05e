"""Checking many files: a report on each, and the copies among them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from labirinto.batch.folders import Opened
from labirinto.batch.owners import InputFile
from labirinto.checks import examine
from labirinto.checks.sameness import fingerprint
from labirinto.common.findings import Finding
from labirinto.common.language import _, listing


@dataclass(frozen=True)
class Report:
    """The findings for one file. The maze is not kept, to save memory in a large folder."""

    entry: InputFile
    findings: list[Finding]
    crossroads: int = 0
    author: str = ""
    fingerprint: bytes | None = None
    excerpt: str = ""


def report_on(entry: InputFile, opened: Opened, minimum: int, *, compare: bool) -> Report | None:
    """Check one file, or return None if it was skipped. `with_copies` needs `compare=True`."""
    if opened.error:
        return Report(entry, [Finding.unreadable(opened.error)], excerpt=opened.error.excerpt)
    if (maze := opened.maze) is None:
        return None
    crossroads, findings = examine(maze, minimum)
    return Report(entry, findings, crossroads, maze.author, fingerprint(maze) if compare else None)


def with_copies(reports: Sequence[Report]) -> list[Report]:
    """The reports, with `same-maze` wherever another student's file has the same maze."""
    groups: dict[bytes | None, list[InputFile]] = {}
    for report in reports:
        groups.setdefault(report.fingerprint, []).append(report.entry)

    def flagged(report: Report) -> Report:
        group = groups[report.fingerprint] if report.fingerprint else []
        copies = [other.name for other in group if other.owner != report.entry.owner]
        message = _(
            "This is the same maze as {files}, though it may be renumbered, turned or mirrored."
        )
        copy = Finding.warning("same-maze", message.format(files=listing(copies)))
        return replace(report, findings=[*report.findings, copy]) if copies else report

    return [flagged(report) for report in reports]


def without_maze(files: Sequence[InputFile], reports: Sequence[Report]) -> list[str]:
    """The students who have no maze, because all of their files were skipped."""
    served = {report.entry.owner for report in reports}
    students = {entry.owner: entry.student for entry in files if entry.owner not in served}
    return sorted(filter(None, students.values()))


def only_student(reports: Sequence[Report]) -> str:
    """The student's name, if all the files are one student's and two hold the same maze.

    Such copies get no `same-maze` warning, so the caller tells the teacher why. Otherwise the
    result is empty.
    """
    prints = [report.fingerprint for report in reports if report.fingerprint]
    is_alone = len({report.entry.owner for report in reports}) == 1
    return reports[0].entry.student if is_alone and len(set(prints)) < len(prints) else ""
