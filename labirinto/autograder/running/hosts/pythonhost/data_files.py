"""Letting a program open its data files with any letter case, slashes or encoding."""

import builtins
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any


def find_files_as_windows_does() -> None:
    """Patch `open` and `os.stat`, through which Python opens files and checks that they exist."""
    if sys.platform != "win32":
        vars(builtins)["open"] = vars(io)["open"] = _finding(io.open)
        vars(os)["stat"] = _finding(os.stat)


def read_all_text_as_utf8() -> None:
    """Make `open` ignore the encoding that it is given, since all data files are now in UTF-8."""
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
