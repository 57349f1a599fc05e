"""The terminal. Everything that a command prints or reads from the keyboard passes here."""

import codecs
import errno
import io
import json
import os
import sys
import threading
import time
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

import click

from labirinto.common.errors import place
from labirinto.common.findings import Finding
from labirinto.common.language import _
from labirinto.common.text import Styled, one_line, printable

_PROGRESS_DELAY = 2.0  # seconds of work before progress shows
_OBEY_ESCAPES = 4  # Windows' ENABLE_VIRTUAL_TERMINAL_PROCESSING
_PLAIN_PUNCTUATION = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "—": "-", "–": "-"})


def prepare_streams() -> None:
    """Make sure that no character, typed or printed, can crash a command."""
    codecs.register_error("nearest", _nearest_ascii)
    for stream, errors in (sys.stdin, "replace"), (sys.stdout, "nearest"), (sys.stderr, "nearest"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start].translate(_PLAIN_PUNCTUATION)
    plain = unicodedata.normalize("NFKD", character).encode("ascii", errors="ignore").decode()
    return plain or "?", error.start + 1


def is_terminal(stream: TextIO | None) -> bool:
    """Whether the stream is a terminal, and not a pipe or a file."""
    return stream is not None and stream.isatty()


def say(*parts: str | Styled) -> None:
    """Print a line of results on stdout."""
    _echo(_render(parts, sys.stdout))


def note(*parts: str | Styled, newline: bool = True) -> None:
    """Print a note, a warning or a prompt on stderr."""
    _echo(_render(parts, sys.stderr), err=True, nl=newline)


def wrapped(text: str) -> str:
    """Break long lines between words to fit the terminal. Redirected text is left as it is."""
    try:
        # A character in the last column would make the terminal wrap the line.
        width = os.get_terminal_size(sys.stdout.fileno()).columns - 1
    except (AttributeError, OSError, ValueError):
        return text
    if width < 1:
        return text
    from textwrap import fill  # imported here, so that the quiz starts faster

    return "\n".join(fill(line, width, break_on_hyphens=False) for line in text.split("\n"))


def say_json(value: object) -> None:
    """Print one JSON value, in ASCII so that it survives a redirection on Windows."""
    _echo(json.dumps(value))


def say_finding(file: str, found: Finding) -> None:
    """Print a finding as compilers do, so that an editor can jump to it."""
    label = Styled(_("error"), "red") if found.is_error else Styled(_("warning"), "yellow")
    say(Styled(place(file, found.line)), ": ", label, f" [{found.code}] {found.message}")


def say_columns(header: list[str], rows: list[list[str]]) -> None:
    """Print the rows in aligned columns, under a bold header."""
    table = [[one_line(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    first, *others = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)
    say(Styled(first))
    for line in others:
        say(line)


def _echo(text: str, *, err: bool = False, nl: bool = True) -> None:
    try:
        click.echo(text, err=err, nl=nl)
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        raise BrokenPipeError if error.errno == errno.EINVAL else error from None


def _takes_colour(terminal: TextIO) -> bool:
    """Whether the terminal supports colour codes. On Windows, this first switches them on."""
    if sys.platform != "win32":
        return True
    import ctypes
    import msvcrt

    kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(terminal.fileno()))
    is_console = kernel.GetConsoleMode(handle, ctypes.byref(mode))
    return bool(is_console and kernel.SetConsoleMode(handle, mode.value | _OBEY_ESCAPES))


def _render(parts: Sequence[str | Styled], stream: TextIO | None) -> str:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    colourful = wanted and stream is not None and stream.isatty() and _takes_colour(stream)

    def render(part: str | Styled) -> str:
        if isinstance(part, str):
            return printable(part)
        text = printable(part.text)
        return click.style(text, fg=part.colour, bold=True) if colourful else text

    return "".join(map(render, parts))


def ask(prompt: str) -> str | None:
    """Read a line and trim it, or return None at the end of input.

    The prompt is shown only if the user is at a terminal.
    """
    if sys.stdin is None:
        return None
    prompted = is_terminal(sys.stdin) and is_terminal(sys.stderr)
    if prompted:
        note(prompt, newline=False)
    line = sys.stdin.readline()
    if prompted and not line:
        note()
    # PowerShell starts a pipe with UTF-8's byte order mark, whatever the console's encoding.
    mark = codecs.BOM_UTF8.decode(sys.stdin.encoding, errors="replace")
    return line.removeprefix(mark).strip() if line else None


@contextmanager
def progress(label: str) -> Iterator[None]:
    """Show the label and the elapsed time on a terminal, while a slow `with` block runs.

    The block must not print anything.
    """
    if not is_terminal(sys.stderr):
        yield
        return
    done, began = threading.Event(), time.monotonic()

    def tick() -> None:
        shown = ""
        while not done.wait(0.5 if shown else _PROGRESS_DELAY):
            shown = f"{printable(label)[:64]}... {time.monotonic() - began:.0f} s"
            click.echo(f"\r{shown}", err=True, nl=False)
        if shown:
            click.echo(f"\r{' ' * len(shown)}\r", err=True, nl=False)

    clock = threading.Thread(target=tick, daemon=True)
    clock.start()
    try:
        yield
    finally:
        done.set()
        clock.join()
