"""Opening data files: whatever the case or slashes of the path, and whatever the encoding."""

import builtins
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any


def find_files_as_windows_does() -> None:
    """Every way to open a file, or to ask whether it exists, comes down to these functions."""
    if sys.platform != "win32":
        vars(builtins)["open"] = vars(io)["open"] = _finding(io.open)
        vars(os)["stat"] = _finding(os.stat)


def read_all_text_as_utf8() -> None:
    """The copies of the data files are in UTF-8, whichever encoding the program asks for."""
    real_open = io.open

    def in_utf8(
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: Any = None,
        *more: Any,
        **named: Any,
    ) -> Any:
        return real_open(file, mode, buffering, encoding and "utf-8", *more, **named)

    vars(builtins)["open"] = vars(io)["open"] = in_utf8


def _finding(function: Callable[..., Any]) -> Callable[..., Any]:
    def with_found_file(file: object, *arguments: object, **options: object) -> Any:
        if isinstance(file, str | PurePath) and file and not os.path.lexists(file):
            file = str(_in_any_case(Path(str(file).replace("\\", "/"))))
        return function(file, *arguments, **options)

    return with_found_file


def _in_any_case(path: Path) -> Path:
    if os.path.lexists(path) or not path.name:
        return path
    folder = _in_any_case(path.parent)
    with suppress(OSError, StopIteration):
        return next(each for each in folder.iterdir() if each.name.lower() == path.name.lower())
    return folder / path.name
