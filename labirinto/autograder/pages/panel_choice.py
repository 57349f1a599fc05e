"""When the panel must ask which program in a folder is the one to test.

The panel keeps to one program from test to test. It never changes to another by itself, because
an old copy that passes would then hide the mistakes of the program that is being written.
"""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from labirinto.autograder.judging.verdicts import MainFile
from labirinto.common.language import _


class KeptProgram(NamedTuple):
    """The main file of the program that the panel has been testing, and when that began."""

    file: str
    since: float  # a timestamp


def reason_to_ask(
    main: MainFile, kept: KeptProgram | None, dates: Mapping[str, datetime]
) -> str | None:
    """Why the program that starts in `main` may be the wrong one, or None if there is no doubt.

    `dates` tells when each uploaded file was saved.
    """
    if kept is None:
        return _("There is more than one program here.") if main.is_unclear else None
    if kept.file != main.file:
        return _("{file} was being tested, but it is no longer there.").format(file=kept.file)
    latest = max((main.file, *main.others), key=dates.__getitem__) if main.others else main.file
    if latest != main.file and dates[latest].timestamp() > kept.since:
        message = _("{file} was being tested, but the one that you saved last is {other}.")
        return message.format(file=main.file, other=latest)
    return None


def saving_dates(folder: Path) -> dict[str, datetime]:
    """When each file under the folder was saved, by its path from that folder."""
    return {
        file.relative_to(folder).as_posix(): datetime.fromtimestamp(file.stat().st_mtime)
        for file in folder.rglob("*")
    }
