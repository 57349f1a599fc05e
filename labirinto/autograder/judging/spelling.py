"""Reading numbers that are written in words, and banners whose letters are spaced out."""

import re

from text_to_num import alpha2digit  # type: ignore[import-untyped]

from labirinto.common.text import fold

_MULTIPLE = re.compile(r"\b(\d{1,3}|um) (mil|milhao|milhoes)\b")
_SPACED = re.compile(r"(?<!\S)\w(?: \w){2,}(?!\w)")


def in_digits(line: str, smallest: int = 0) -> str:
    """The line without case or accents, with Portuguese numbers from `smallest` up in digits.

    >>> in_digits("Vinte e um passos"), in_digits("Um prêmio de 2 mil", smallest=2)
    ('21 passos', 'um premio de 2000')
    """
    # The library does not read digits, as in "2 mil", nor "milhão" without its accent.
    return _multiplied(alpha2digit(_multiplied(fold(line)), "pt", smallest))


def unspaced(text: str) -> str:
    """The text with the letters of a banner joined.

    >>> unspaced("*** V I T Ó R I A ***")
    '*** VITÓRIA ***'
    """
    return _SPACED.sub(lambda word: word[0].replace(" ", ""), text)


def _multiplied(line: str) -> str:
    return _MULTIPLE.sub(lambda n: n[1].replace("um", "1") + "000" * (1 + (n[2] != "mil")), line)
