"""Where the student's program is, and which of its lines are running.

This package is copied next to the folder `files`, which holds the program.
"""

import json
import site
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import FrameType

from .data_files import find_files_as_windows_does

LINES_PER_FILE = 1_000_000  # a line is sent as its file's index times this, plus its own number
MOST_ADDRESS_SPACE = 1_024_000_000

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "files"
SOURCES = [FOLDER / name for name in json.loads((ROOT / "sources.json").read_bytes())]
MAIN = SOURCES[0]
FIRST_LINES = {str(file): index * LINES_PER_FILE for index, file in enumerate(SOURCES)}

Call = tuple[FrameType, int]  # a call of the student's code, and the line that it has reached


def prepare_python() -> None:
    """Set Python up as `python jogo.py` does. Our own arguments are folders of libraries."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_ADDRESS_SPACE, MOST_ADDRESS_SPACE))
    find_files_as_windows_does()
    sys.path = [str(MAIN.parent), str(FOLDER), *sys.path, *sys.argv[1:]]
    sys.argv = [str(MAIN)]
    site.setquit()


def calls_in_progress(frame: FrameType | None) -> Iterator[Call]:
    """The student's calls that led to this frame, the innermost first."""
    while frame:
        if frame.f_code.co_filename in FIRST_LINES:
            yield frame, line_of(frame)
        frame = frame.f_back


def calls_at_crash(error: BaseException) -> list[Call]:
    """The student's calls that an exception went through, the innermost first."""
    return [
        (frame, FIRST_LINES[frame.f_code.co_filename] + number)
        for frame, number in reversed(list(traceback.walk_tb(error.__traceback__)))
        if frame.f_code.co_filename in FIRST_LINES
    ]


def line_of(frame: FrameType) -> int:
    return FIRST_LINES[frame.f_code.co_filename] + frame.f_lineno
