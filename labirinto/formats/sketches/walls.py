"""Drawings with thin walls: `+---+` and `|`, box-drawing characters, or `_` and `|`."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise, takewhile
from math import gcd
from statistics import mode
from typing import NamedTuple

from labirinto.common.errors import InputError, point_at
from labirinto.common.language import _, listing, ngettext
from labirinto.formats.sketches.labels import read_labels
from labirinto.formats.sketches.sketch import Sketch, wall_grid
from labirinto.grid import limit_cells

_DOWN = set("│┃║╽╿┌┏╔╒╓╭┐┓╗╕╖╮├┣╠╞╟┤┫╣╡╢┬┳╦╤╥┼╋╬╪╫╷╻")
_UP = set("│┃║╽╿└┗╚╘╙╰┘┛╝╛╜╯├┣╠╞╟┤┫╣╡╢┴┻╩╧╨┼╋╬╪╫╵╹")
_RIGHT = set("─━═╼╾┌┏╔╒╓╭└┗╚╘╙╰├┣╠╞╟┬┳╦╤╥┴┻╩╧╨┼╋╬╪╫╶╺")
_BOX = _DOWN | _UP | _RIGHT | set("╴╸")
_BARS = set("|¦!│┃║")
_DASHES = set("-=_–—─━═")
_MISTYPED_BARS = set("lIi1")
_POSTS = "+oO*.:#·•"
_BOX_JOINTS = _BOX - _DASHES - _BARS
_WALL_INK = _DASHES | _BOX | set(_POSTS)


class _Line(NamedTuple):
    number: int
    text: str

    def at(self, column: int) -> str:
        return self.text[column : column + 1] or " "

    def columns(self, characters: set[str]) -> list[int]:
        return [column for column, character in enumerate(self.text) if character in characters]

    def error(self, message: str, column: int) -> InputError:
        message = message.format(column=column + 1)
        return InputError(message, line=self.number, excerpt=point_at(self.text, column))


def read(art: list[str]) -> Sketch | None:
    """The grid of a wall drawing among these lines, or None if there is none."""
    lines = [_Line(index + 1, text.expandtabs()) for index, text in enumerate(art)]
    if not any(_BARS.intersection(line.text) for line in lines):
        return None
    for find, parse in (_posted_lines, _read_posted), (_underscored_lines, _read_underscored):
        if len(drawing := find(lines)) > 1:
            limit_cells(max(len(line.text) for line in drawing) // 8, len(drawing))
            grid = parse(drawing)
            grid.span = range(drawing[0].number - 1, drawing[-1].number)
            return grid
    return None


def _posted_lines(lines: list[_Line]) -> list[_Line]:
    """From the first line that is a wall with posts to the last."""

    def is_wall(index: int) -> bool:
        ink = "".join(lines[index].text.split())
        if not (ink and _DASHES.intersection(ink)):
            return False
        if set(ink) <= set("-="):  # a wall with no posts, unless it only underlines a title
            beside = lines[max(index - 1, 0) : index + 2]
            return any(line.text.strip()[:1] in _BARS for line in beside)
        drawn = sum(character in _WALL_INK for character in ink)
        has_post = bool(_BOX_JOINTS.intersection(ink) or re.search(f"[{_POSTS}][-=–—]|[+]_", ink))
        return has_post and drawn >= 0.6 * len(ink)

    walls = [index for index in range(len(lines)) if is_wall(index)]
    return lines[walls[0] : walls[-1] + 1] if walls else []


def _read_posted(drawing: list[_Line]) -> Sketch:
    top = drawing[0].text
    posts = {"+"} | set(_POSTS).intersection(top[1:-1] and top.strip()[:1] + top[-1:])
    joints = posts | _BOX_JOINTS
    boxed = not _BOX.isdisjoint(top)
    drawing, rows = _post_lines(drawing, posts, boxed=boxed)
    compact = boxed and any(after - before == 1 for before, after in pairwise(rows))
    rows = list(range(len(drawing))) if compact else _wall_rows(drawing, rows)
    uprights = joints | _BARS
    witnesses = [drawing[row] for row in rows] if joints.intersection(top) else drawing
    columns = _lattice(witnesses, uprights, narrow=compact)
    wall_rows = set(rows)
    kinds = [uprights if index in wall_rows else _BARS for index in range(len(drawing))]
    _check_alignment(zip(drawing, kinds, strict=True), columns)
    across = [[_dashed(drawing[row], a, b) for a, b in pairwise(columns)] for row in rows]
    down = [[_barred(drawing, a, b, column) for column in columns] for a, b in pairwise(rows)]
    grid = wall_grid(across, down)
    grid.lines = [drawing[a + 1 if b - a > 1 else a].number for a, b in pairwise(rows)]
    for y, (above, below) in enumerate(pairwise(rows)):
        for line in drawing[above + 1 : below]:
            read_labels(grid, y, line.number, _labels(line, columns, _BARS | _DASHES))
    for line in drawing[1:-1] if compact else ():
        if mark := re.search(r"\w", line.text[: columns[-1]]):
            message = _(
                "The mark in column {column} stands between two cells, since this kind of drawing "
                "has no room inside them. Remove it, and add --start and --exit."
            )
            raise line.error(message, mark.start())
    for y, line in (0, drawing[0]), (grid.rows - 1, drawing[-1]):
        read_labels(grid, y, line.number, _labels(line, columns, uprights | _DASHES))
    return grid


def _post_lines(
    drawing: list[_Line], posts: set[str], *, boxed: bool
) -> tuple[list[_Line], list[int]]:
    """The drawing less its stray empty lines, and the indexes there of the lines with posts."""
    telling = _DASHES | _BOX_JOINTS | (posts - set("oO.*:#"))  # those may be marks in a cell

    def has_posts(line: _Line) -> bool:
        ink = re.sub(r"(?<!-)-++>|<-+", "", line.text).strip()  # an arrow is no wall
        return not telling.isdisjoint(ink) or ink[:1] in posts

    posted = {line.number for line in drawing if has_posts(line)}
    # An empty line between two walls is a row of cells with no wall at all.
    kept = [
        line
        for line in drawing
        if line.text or (not boxed and {line.number - 1, line.number + 1} <= posted)
    ]
    return kept, [index for index, line in enumerate(kept) if line.number in posted]


def _wall_rows(drawing: list[_Line], posted: list[int]) -> list[int]:
    """The indexes of the lines between rows of cells, counting those that have no post."""
    if len(posted) > 1 and (pitch := gcd(*posted)) > 1:
        return list(range(0, posted[-1] + 1, pitch))
    for before, after in pairwise(posted):
        if after - before == 1:
            message = _("A row of cells is missing above this wall, or this wall is there twice.")
            raise drawing[after].error(message, 0)
    return posted


def _lattice(lines: list[_Line], uprights: set[str], *, narrow: bool = False) -> list[int]:
    """The columns where walls may stand, going by the lines that reach both outer walls."""
    found = [(line, columns) for line in lines if (columns := line.columns(uprights))]
    if not found:
        raise _out_of_line(lines[0], 0)
    left, right = (mode(at[end] for _line, at in found) for end in (0, -1))
    if left >= right:
        raise _out_of_line(found[0][0], left)
    whole = [at for _line, at in found if (at[0], at[-1]) == (left, right)]
    uses = Counter(column for at in [[left, right], *whole] for column in at)
    pitch = gcd(*(column - left for column in uses))
    if pitch > 1 or narrow:
        return list(range(left, right + 1, pitch))
    # Cells of several widths. Of two columns side by side, the rarer one is a slip.
    return [
        column
        for column in sorted(uses)
        if column in (left, right) or uses[column] > max(uses[column - 1], uses[column + 1])
    ]


def _check_alignment(lines: Iterable[tuple[_Line, set[str]]], columns: list[int]) -> None:
    """Refuse lines whose upright characters, given with each, stand off the columns."""
    strays = ((line, set(line.columns(uprights)).difference(columns)) for line, uprights in lines)
    slips = [(line, min(found)) for line, found in strays if found]
    if slips:
        error = _out_of_line(*slips[0])
        if others := [line.number for line, _column in slips[1:]]:
            more = ngettext("See line {lines} too.", "See lines {lines} too.", len(others))
            error.message += " " + more.format(lines=listing(others))
        raise error


def _out_of_line(line: _Line, column: int) -> InputError:
    message = _(
        "The wall in column {column} is out of line with the others. Something was added or "
        "deleted before it: type over spaces and walls, so that the line keeps its length."
    )
    return line.error(message, column)


def _dashed(line: _Line, left: int, right: int) -> bool:
    """Whether a wall joins two neighbouring posts."""
    if right - left == 1:
        return line.at(left) in _RIGHT
    stretch = line.text[left + 1 : right].ljust(right - left - 1)
    dashes = sum(character in _DASHES for character in stretch)
    # "+- -+" and "+ - +" are styles; a wall rubbed out from one end is a slip.
    if 0 < dashes < len(stretch) and stretch != stretch[::-1]:
        message = _("The wall at column {column} is partly rubbed out. Finish it, or remove it.")
        raise line.error(message, left + 1)
    return dashes > 0 and stretch[len(stretch) // 2] in _DASHES


def _barred(drawing: list[_Line], above: int, below: int, column: int) -> bool:
    """Whether a wall joins a post to the one below it."""
    if below - above == 1:
        return drawing[above].at(column) in _DOWN or drawing[below].at(column) in _UP
    first, *others = drawing[above + 1 : below]
    for line in others:
        if (line.at(column) in _BARS) != (first.at(column) in _BARS):
            message = _(
                "The wall in column {column} begins or ends in the middle of a cell. "
                "Mark its end with a + on a line between two rows of cells."
            )
            raise line.error(message, column)
    return first.at(column) in _BARS


def _labels(line: _Line, columns: list[int], ink: set[str]) -> Iterable[tuple[int, str]]:
    """What is written in each cell. The first and the last take in their gap and what is beyond."""
    text = "".join(" " if character in ink else character for character in line.text)
    bounds = [0, *columns[1:-1], len(text)]
    if line.at(columns[0]) in ink:
        bounds[0] = columns[0]
    if line.at(columns[-1]) in ink:
        bounds[-1] = columns[-1]
    for column in columns[1:-1]:
        if line.at(column) in _MISTYPED_BARS and line.at(column - 1) == " ":
            message = _("Column {column} is where a wall goes. Type | for a wall, or a space.")
            raise line.error(message, column)
        if text[column - 1 : column + 1].isalnum() and column < len(text):
            message = _("What is written at column {column} spills over two cells. Keep it in one.")
            raise line.error(message, column)
    return [(x, label) for x, (a, b) in enumerate(pairwise(bounds)) if (label := text[a:b].strip())]


def _underscored_lines(lines: list[_Line]) -> list[_Line]:
    """A roof of underscores, and the barred lines under it."""
    filled = [line for line in lines if line.text]
    for index, (roof, first) in enumerate(pairwise(filled)):
        ink = "".join(roof.text.split())
        if "_" in ink and len(ink.strip("_.,")) <= len(ink) / 2 and "|" in first.text:
            return [roof, *takewhile(lambda line: "|" in line.text, filled[index + 1 :])]
    return []


def _read_underscored(drawing: list[_Line]) -> Sketch:
    rows = drawing[1:]
    columns = _lattice(rows, _BARS)
    _check_alignment(((line, _BARS) for line in rows), columns)
    across = [["_" in line.text[a + 1 : b] for a, b in pairwise(columns)] for line in drawing]
    grid = wall_grid(across, [[line.at(column) in _BARS for column in columns] for line in rows])
    grid.lines = [line.number for line in rows]
    for y, line in enumerate(rows):
        read_labels(grid, y, line.number, _labels(line, columns, _BARS | set("_.,")))
    return grid
