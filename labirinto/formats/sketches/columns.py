"""The columns of the text in which a drawing's upright walls may stand."""

from collections import Counter
from collections.abc import Iterable
from math import gcd
from statistics import mode

from labirinto.common.errors import InputError
from labirinto.common.language import _, listing, ngettext
from labirinto.formats.sketches.wall_chars import BARS, NumberedLine


def find_columns(
    lines: list[NumberedLine], uprights: set[str], barred: set[int], *, narrow: bool = False
) -> list[int]:
    """The text columns where vertical walls can be.

    Only the lines that begin and end in the usual columns count, since the others may have typos.
    `uprights` are the characters that count as a post or a bar. `barred` has the columns in which
    some row of cells has a bar. In a `narrow` drawing, walls may be in neighbouring columns.
    """
    found = [(line, at) for line in lines if (at := _wall_columns(line, uprights, barred))]
    if not found:
        raise _out_of_line(lines[0], 0)
    left, right = (mode(at[end] for _line, at in found) for end in (0, -1))
    if left >= right:
        raise _out_of_line(found[0][0], left)
    whole = [tuple(at) for _line, at in found if (at[0], at[-1]) == (left, right)]
    uses = Counter(column for at in [(left, right), *whole] for column in at)
    for posts, count in Counter(whole).most_common(1):
        # If most lines have the same posts, an extra post with no wall attached is a typo.
        if len(posts) > 2 and 2 * count > len(whole) and not narrow:
            uses = Counter({at: uses[at] for at in barred.intersection(uses).union(posts)})
    pitch = gcd(*(column - left for column in uses))
    if pitch > 1 or narrow:
        return list(range(left, right + 1, pitch))
    # Cells of several widths. Of two columns side by side, the rarer one is a typo.
    return [
        column
        for column in sorted(uses)
        if column in (left, right) or uses[column] > max(uses[column - 1], uses[column + 1])
    ]


def _wall_columns(line: NumberedLine, uprights: set[str], barred: set[int]) -> list[int]:
    return [at for at in line.columns(uprights) if at in barred or line.at(at) not in BARS]


def require_alignment(lines: Iterable[tuple[NumberedLine, set[str]]], columns: list[int]) -> None:
    """Raise InputError if a line has a wall outside these columns.

    Each line comes with the set of characters that count as a vertical wall in it.
    """
    strays = ((line, set(line.columns(uprights)).difference(columns)) for line, uprights in lines)
    typos = [(line, min(found)) for line, found in strays if found]
    if typos:
        error = _out_of_line(*typos[0])
        if others := [line.number for line, _column in typos[1:10]]:
            more = ngettext("See line {lines} too.", "See lines {lines} too.", len(others))
            error.message += " " + more.format(lines=listing(others))
        raise error


def _out_of_line(line: NumberedLine, column: int) -> InputError:
    if "\t" in line.typed.lstrip():
        message = _("The tab in column {column} puts the walls out of line. Type spaces instead.")
        return line.error(
            message, line.typed.index("\t", len(line.typed) - len(line.typed.lstrip()))
        )
    if long_dashes := line.columns("–—"):
        message = _(
            "Column {column} has a long dash, which a word processor makes of two hyphens. "
            "Type the hyphens again, in a text editor."
        )
        return line.error(message, long_dashes[0])
    message = _(
        "The wall in column {column} is out of line with the others. Something was added or "
        "deleted before it: type over spaces and walls, so that the line keeps its length."
    )
    return line.error(message, column)
