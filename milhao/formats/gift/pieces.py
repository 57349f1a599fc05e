"""Splitting GIFT into categories and questions, even where a blank line was forgotten."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from milhao.formats import vocabulary
from milhao.formats.gift.escapes import hide, reveal

CATEGORY = re.compile(r"\$CATEGORY ?:(.*)", re.IGNORECASE)

_TITLE = re.compile(r"::.*?::")
_BRACES = re.compile(r"\{([^{}]*+)\}")
# Braces that are not an answer, as in `new boolean[] {true};` or in the set `A = {V}` in the middle
# of a line.
_CODE = re.compile(r"[\],({] ?\{[^{}]*+\}(?=[;,)}])|= ?\{[^{}]*+\}(?=.)")
_ENDING_SENTENCE = re.compile(r"[.?!] ?\{[^{}]*+\}(?! ?\w)")
_REST_OF_LINE = re.compile(r"[^\w\n{/]*+(?://[^\n{]*+)?\n")  # punctuation, or a comment
# Moodle's export repeats each title in a comment. If the title has several lines, only the first
# one starts with //.
_LONG_NAME = re.compile(r"(?m)^// question: \d+ +name: (.*(?:\n(?!::).*){1,50})(?=\n::(.*))")

Lines = list[tuple[int, str]]


class Piece(NamedTuple):
    """A category's line, a question with its escapes hidden, or a line of invisible spaces.

    For a line of invisible spaces, `source` is empty.
    """

    line: int
    source: str


def blocks(text: str) -> Iterator[list[Piece]]:
    """Split the text at blank lines, and split each block into pieces.

    Moodle reads a whole block as one question, so a block with several pieces is a mistake.
    """
    lines = enumerate(_LONG_NAME.sub(_as_comment, text).split("\n"), start=1)
    kept = ((number, line) for number, line in lines if not line.lstrip().startswith("//"))
    for is_filled, block in groupby(kept, key=lambda numbered: bool(numbered[1].strip(" \t"))):
        if is_filled:
            yield list(_pieces([(number, line.lstrip().rstrip(" \t")) for number, line in block]))


def _as_comment(found: re.Match[str]) -> str:
    title = reveal(hide(found[2]).partition("::")[0])
    return found[0].replace("\n", "\n//") if title.split() == found[1].split() else found[0]


def _pieces(block: Lines) -> Iterator[Piece]:
    gathered: Lines = []
    for number, line in block:
        stands_alone = not line or CATEGORY.match(line)
        if stands_alone or _TITLE.match(line):
            yield from _questions(gathered)
            gathered = []
        if stands_alone:
            yield Piece(number, line)
        else:
            gathered.append((number, line))
    yield from _questions(gathered)


def _questions(lines: Lines) -> Iterator[Piece]:
    """Split lines into questions. A question ends at an answer that ends its line.

    The lines after the last braces stay with the last question.
    """
    if not lines:
        return
    source = hide("\n".join(line for _number, line in lines))
    last_brace = source.rfind("{")
    start = index = 0
    for answer in answers(source):
        rest = _REST_OF_LINE.match(source, answer.end())
        if rest and answer.start() >= start and rest.end() <= last_brace:
            yield Piece(lines[index][0], source[start : rest.end() - 1])
            index += source.count("\n", start, rest.end())
            start = rest.end()
    yield Piece(lines[index][0], source[start:])


def answers(source: str) -> list[re.Match[str]]:
    """The braces that hold an answer, and not a piece of Java."""
    code = {found.end() for found in _CODE.finditer(source)}
    in_place = {found.end() for found in _ENDING_SENTENCE.finditer(source)}
    return [
        braces
        for braces in _BRACES.finditer(source)
        if braces.end() in in_place or (braces.end() not in code and is_answer(braces[1]))
    ]


def is_answer(inside: str) -> bool:
    """Whether what stands between braces can only be an answer."""
    key = inside.partition("#")[0].strip()
    is_mistyped = key.isupper() and vocabulary.resembles_truth(key)
    is_key = key in ("C", "E") or vocabulary.truth(key) is not None or is_mistyped
    return is_key or inside.lstrip().startswith(("=", "~", "#"))


def looks_like_gift(text: str) -> bool:
    """Whether the text has a title, a category or an answer."""
    marked = re.search(r"^[ \t]*(::|\$CATEGORY)", text, re.MULTILINE | re.IGNORECASE)
    return bool(marked) or any(is_answer(braces[1]) for braces in _BRACES.finditer(hide(text)))
