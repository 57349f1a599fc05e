"""How alike two programs are in their code. This is for a program that cannot be played.

Only the words of the strings, and the numbers, are compared. They hold the maze or the quiz, and
they stay the same when a copier renames the variables, rewrites the comments or breaks a line.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from labirinto.autograder.classroom.likeness import SideBySide, is_handed_out
from labirinto.autograder.running.sources import SourceFile
from labirinto.common.language import _
from labirinto.common.text import fold, shorten

_RUN = 5  # so many words and numbers in a row are seldom the same by chance
_FEWEST_RUNS = 30  # a program with fewer has too little to compare
_LEAST_SHARE = 0.6
_MOST_ROWS = 20
_WIDEST = 200  # characters of a line that is shown


def contents_of(sources: Sequence[SourceFile]) -> str:
    """The strings and the numbers of a program, with a line for each line that has some.

    >>> from pathlib import PurePosixPath
    >>> contents_of([SourceFile(PurePosixPath("a.py"), 'sala2 = ("Cripta", 7)  # 1\\nsair()')])
    '"Cripta" 7'
    """
    lines = []
    for source in sources:
        characters = list(source.only_strings)
        for number in re.finditer(r"\b\d+", source.code):
            characters[number.start() : number.end()] = number[0]
        lines += "".join(characters).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def alike_contents(
    contents: Sequence[str], wanted: Collection[int]
) -> Iterator[tuple[int, int, float]]:
    """The places of each two alike programs, of which at least one is wanted, and their share."""
    runs = [_runs(text) for text in contents]
    holders = Counter(run for own in runs for run in own)
    handed_out = {run for run, count in holders.items() if is_handed_out(count, len(contents))}
    runs = [own - handed_out for own in runs]
    for first, second in combinations(range(len(runs)), 2):
        if first in wanted or second in wanted:
            shared = len(runs[first] & runs[second])
            longest = max(len(runs[first]), len(runs[second]))
            if shared >= _FEWEST_RUNS and shared / longest >= _LEAST_SHARE:
                yield first, second, shared / longest


def side_by_side(one: str, other: str) -> SideBySide:
    """The longest lines that the contents of two programs have in common."""
    theirs = set(other.splitlines())
    shared = [line for line in dict.fromkeys(one.splitlines()) if line in theirs]
    shown = [shorten(line, _WIDEST) for line in sorted(shared, key=len, reverse=True)[:_MOST_ROWS]]
    summary = _(
        "One of the programs could not be played, so the strings and numbers in their code "
        "were compared. These are some that both have."
    )
    return SideBySide(summary, rows=tuple((line, line) for line in shown))


def _runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", fold(text))
    return {tuple(words[start : start + _RUN]) for start in range(len(words) - _RUN + 1)}
