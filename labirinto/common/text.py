"""Text that users wrote: comparing it loosely, storing it and displaying it safely."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

# Control characters other than the line feed, text direction overrides, and lone surrogates.
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Styled(NamedTuple):
    """Text to print in bold, and optionally in colour, if the terminal supports it."""

    text: str
    colour: str | None = None


def fold(word: str) -> str:
    """The word without case, accents or stray spaces: ' Saída ' is 'saida'."""
    if not word.isascii():
        letters = unicodedata.normalize("NFKD", word)
        word = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join(word.casefold().split())


def tidy(text: str) -> str:
    """Prepare a text for storage: trim it, use Unix line ends, and replace invalid characters."""
    return unix_lines(text).strip().encode(errors="replace").decode()


def unix_lines(text: str) -> str:
    """The text with a line feed for every kind of line end."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    """The text with a space in place of each character that could control a terminal."""
    return _UNPRINTABLE.sub(" ", text if text.isascii() else unicodedata.normalize("NFC", text))


def one_line(text: str) -> str:
    """The printable text, with single spaces for its line breaks and runs of blanks."""
    return " ".join(printable(text).split())


def shorten(text: str, width: int = 40) -> str:
    """One line of at most `width` characters, for quoting in a message."""
    line = one_line(text[: width * 4])
    return line if len(line) <= width else line[: width - 3] + "..."


def nearest(word: str, known: Iterable[str]) -> str:
    """The known word that is most like this one."""
    from difflib import get_close_matches

    return get_close_matches(fold(word[:40]), list(known), n=1, cutoff=0)[0]
