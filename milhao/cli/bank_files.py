"""Opening a bank for a command, and reporting its problems on stderr."""

from collections.abc import Sequence

from labirinto.common.commands import note_warning
from labirinto.common.console import note, progress
from labirinto.common.errors import InputError, place
from labirinto.common.findings import Finding
from labirinto.common.language import _, ngettext
from milhao.formats import load
from milhao.formats.reading import Reading


def open_bank(file: str) -> Reading:
    """Read a bank, and print a note about each choice that the reader made."""
    with progress(_("Reading {file}").format(file=file)):
        reading = load(file)
    for message in reading.notes:
        note(f"{file}: {message}")
    if count := reading.skipped:
        message = ngettext(
            "Skipped {count} question that is not true/false.",
            "Skipped {count} questions that are not true/false.",
            count,
        )
        note(f"{file}: {message.format(count=count)}")
    return reading


def refuse(file: str, errors: Sequence[Finding]) -> None:
    """Raise `InputError` for the first of the errors, if there are any."""
    if not errors:
        return
    first, *others = errors
    message = ngettext(
        "There is {count} more error; `milhao check` lists all.",
        "There are {count} more errors; `milhao check` lists all.",
        len(others),
    )
    excerpt = message.format(count=len(others)) if others else ""
    raise InputError(first.message, file=file, line=first.line, excerpt=excerpt)


def warn(file: str, findings: Sequence[Finding]) -> None:
    """Print a warning for each problem that does not stop the command."""
    for finding in findings:
        note_warning(f"{place(file, finding.line)}: {finding.message}")
