"""Finding the rows and columns of a thin-walled drawing, and the walls that stand on them.

A *post* is the character at a cell's corner, such as `+`; a *bar* is an upright wall, such as `|`.
"""

import re
from functools import cached_property
from itertools import chain, pairwise
from math import gcd

from labirinto.common.language import _
from labirinto.formats.sketches.columns import find_columns, require_alignment
from labirinto.formats.sketches.labels import read_labels, warn_of_outside_text
from labirinto.formats.sketches.sketch import Sketch
from labirinto.formats.sketches.typos import Position
from labirinto.formats.sketches.wall_chars import (
    ARMS,
    BARS,
    BOX,
    DASHES,
    JOINTS,
    POSTS,
    NumberedLine,
)
from labirinto.maze.grid import limit_cells

_WALL_CHARS = DASHES | BOX | set(POSTS)


def posted_lines(lines: list[NumberedLine]) -> list[NumberedLine]:
    """The lines of the drawing: from the first that looks like a horizontal wall to the last."""

    def is_wall(index: int) -> bool:
        chars = "".join(lines[index].text.split())
        if DASHES.isdisjoint(chars):
            return False
        if set(chars) <= set("-="):  # a wall with no posts, unless it only underlines a title
            beside = lines[max(index - 1, 0) : index + 2]
            return any(line.text.strip()[:1] in BARS for line in beside)
        has_post = JOINTS.intersection(chars) or re.search(f"[{POSTS}][-=–—]|[+]_", chars)
        return bool(has_post) and sum(map(_WALL_CHARS.__contains__, chars)) >= 0.6 * len(chars)

    first = next(filter(is_wall, range(len(lines))), len(lines))
    last = next(filter(is_wall, reversed(range(first, len(lines)))), first)
    return lines[first : last + 1]


class WallFrame:
    """Where the walls of a drawing can be.

    `lines` are the drawing's lines of text, `rows` the indexes of those that hold horizontal walls,
    and `columns` the text columns that hold vertical walls.
    """

    def __init__(self, lines: list[NumberedLine]) -> None:
        limit_cells(max(len(line.text) for line in lines) // 8, len(lines))
        top = lines[0].text
        self.posts = {"+"} | set(POSTS).intersection(top[1:-1] and top.strip()[:1] + top[-1:])
        boxed = not BOX.isdisjoint(top)
        self.uprights = self.posts | JOINTS | BARS
        if boxed and sum("+" in line.text for line in lines) == 1:
            self.posts.remove("+")  # a typo, not a style
        self.lines, posted = _post_lines(lines, self.posts, boxed=boxed)
        self.is_compact = boxed and self._lacks_cell_lines(posted)
        self.rows = list(range(len(self.lines))) if self.is_compact else self._wall_rows(posted)
        self.wall_lines = [self.lines[row] for row in self.rows]
        self.cell_lines = [self.lines[above + 1 : below] for above, below in pairwise(self.rows)]
        self.columns = self._find_columns()
        self._require_alignment()

    def _lacks_cell_lines(self, posted: list[int]) -> bool:
        """Whether the lines of walls have no lines between them, as in compact box drawings."""
        touching = [after - before == 1 for before, after in pairwise(posted)]
        has_marks = any(re.search(r"│.*\w.*│", line.text) for line in self.lines)
        # Marks need lines of cells. One stray dash in such a line makes two pairs of walls touch.
        return 2 * sum(touching) > len(touching) if has_marks else any(touching)

    def _find_columns(self) -> list[int]:
        joints = self.posts | JOINTS
        cells = self.lines if self.is_compact else chain.from_iterable(self.cell_lines)
        barred = {column for line in cells for column in line.columns(BARS)}
        samples = self.lines if joints.isdisjoint(self.lines[0].text) else self.wall_lines
        return find_columns(samples, joints | BARS, barred, narrow=self.is_compact)

    def _require_alignment(self) -> None:
        """Raise InputError if a character was added or deleted, so that walls have moved."""
        # A line of walls that begins and ends in the right columns has not moved, so it is skipped.
        ends = [self.columns[0], self.columns[-1]]
        kinds = {line: BARS for row in self.cell_lines for line in row}
        for line in self.wall_lines:
            at = line.columns(self.uprights)
            if at[:1] + at[-1:] != ends:
                kinds[line] = self.uprights
        require_alignment(sorted(kinds.items()), self.columns)

    def _wall_rows(self, posted: list[int]) -> list[int]:
        """The indexes of the lines between rows of cells, counting those that have no post."""
        if len(posted) > 1 and (pitch := gcd(*posted)) > 1:
            return list(range(0, posted[-1] + 1, pitch))
        for before, after in pairwise(posted):
            if after - before == 1:
                message = _(
                    "A row of cells is missing above this wall, or this wall is there twice."
                )
                raise self.lines[after].error(message, 0)
        return posted

    @cached_property
    def across(self) -> list[bytes]:
        """Whether a wall joins each post to the next."""
        spans = list(pairwise(self.columns))
        return [bytes(self._is_dashed(line, *span) for span in spans) for line in self.wall_lines]

    @cached_property
    def down(self) -> list[bytes]:
        """Whether a wall joins each post to the one below."""
        if self.is_compact:
            return [
                bytes(above.at(at) in ARMS["S"] or below.at(at) in ARMS["N"] for at in self.columns)
                for above, below in pairwise(self.lines)
            ]
        return [self._bars(*row) for row in self.cell_lines]

    def _is_dashed(self, line: NumberedLine, left: int, right: int) -> bool:
        if right - left == 1:
            return line.at(left) in ARMS["L"]
        stretch = line.between(left, right)
        if DASHES.isdisjoint(stretch):
            return False
        if DASHES.issuperset(stretch) or not self.uprights.isdisjoint(stretch):
            return True
        # A symmetric wall, such as "+- -+", may be the author's style. "+-- +" must be a typo.
        if stretch != stretch[::-1]:
            message = _(
                "The wall at column {column} is partly rubbed out. Finish it, or remove it."
            )
            raise line.error(message, left + 1)
        return stretch[len(stretch) // 2] in DASHES

    def _bars(self, first: NumberedLine, *others: NumberedLine) -> bytes:
        bars = bytes(first.at(column) in BARS for column in self.columns)
        for line in others:
            for column, is_barred in zip(self.columns, bars, strict=True):
                if (line.at(column) in BARS) != is_barred:
                    message = _(
                        "The wall in column {column} begins or ends in the middle of a cell. "
                        "Mark its end with a + on a line between two rows of cells."
                    )
                    raise line.error(message, column)
        return bars

    def sketch(self) -> Sketch:
        """The grid, with what is written in its cells and in the gaps of its outer wall."""
        grid = Sketch(self.across, self.down)
        grid.span = range(self.lines[0].number - 1, self.lines[-1].number)
        grid.lines = [self.lines[row + (not self.is_compact)].number for row in self.rows[:-1]]
        for y, row in enumerate(self.cell_lines):
            for line in row:
                read_labels(grid, y, line, self.columns, BARS | DASHES)
        for line in self.lines[1:-1] if self.is_compact else ():
            if mark := re.search(r"\w", line.text[: self.columns[-1]]):
                message = _(
                    "The mark in column {column} stands between two cells, since this kind of "
                    "drawing has no room inside them. Remove it, and add --start and --exit."
                )
                raise line.error(message, mark.start())
        for y, line in (0, self.lines[0]), (grid.rows - 1, self.lines[-1]):
            read_labels(grid, y, line, self.columns, self.uprights | DASHES)
        for line in self.wall_lines[1:-1]:
            warn_of_outside_text(grid, line, self.columns[0], self.columns[-1] + 1)
        record_gaps(grid, self.across, self.down, self.columns)
        return grid


def record_gaps(grid: Sketch, across: list[bytes], down: list[bytes], columns: list[int]) -> None:
    """Record where in the text each cell's outer wall is missing."""
    top, bottom = grid.span.start + 1, grid.span.stop
    for y, line, walls in (0, top, across[0]), (grid.rows - 1, bottom, across[-1]):
        for x in (x for x, wall in enumerate(walls) if not wall):
            grid.gaps_at.append(((x, y), Position(line, columns[x] + 1)))
    for x, side in (0, 0), (grid.columns - 1, -1):
        for y in (y for y, walls in enumerate(down) if not walls[side]):
            grid.gaps_at.append(((x, y), Position(grid.lines[y], columns[side])))


def _post_lines(
    lines: list[NumberedLine], posts: set[str], *, boxed: bool
) -> tuple[list[NumberedLine], list[int]]:
    """The drawing's lines without stray empty ones, and the indexes of those that have posts."""
    wall_only = DASHES | JOINTS | (posts - set("oO.*:#"))  # those may be marks in a cell

    def has_posts(line: NumberedLine) -> bool:
        chars = re.sub(r"(?<!-)-++>|<-+", "", line.text).strip()  # an arrow is no wall
        return not wall_only.isdisjoint(chars) or chars[:1] in posts

    posted = {line.number for line in lines if has_posts(line)}
    # An empty line between two walls is a row of cells with no wall at all.
    kept = [
        line
        for line in lines
        if line.text or (not boxed and {line.number - 1, line.number + 1} <= posted)
    ]
    return kept, [index for index, line in enumerate(kept) if line.number in posted]
