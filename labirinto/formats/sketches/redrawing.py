"""Finding typos in a thin-walled drawing, by comparing it with a redrawing in its own style."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from labirinto.common.findings import Finding
from labirinto.common.language import _
from labirinto.formats.sketches.frame import WallFrame
from labirinto.formats.sketches.typos import typo
from labirinto.formats.sketches.wall_chars import ARMS, BARS, BOX, DASHES, JOINTS, NumberedLine
from labirinto.maze.compass import Direction

_CROSSES = set.intersection(*ARMS.values())


class Style(NamedTuple):
    """The characters that a drawing uses throughout, besides dashes, bars and spaces."""

    posts: Collection[str]  # these stand for a post whatever walls meet there
    bare_posts: Collection[int] = ()  # a post may be blank if this many walls meet there
    stretches: Collection[str] = ()  # between two posts, such as "- -" for an open wall
    doorway: str = " "  # in place of a bar
    height: int = 1  # of a row of cells, in lines


def style_of(frame: WallFrame) -> Style:
    """The style of most of the drawing."""
    posts = defaultdict[int, Counter[str]](Counter)
    stretches = defaultdict[tuple[int, int], Counter[str]](Counter)
    for y, line in enumerate(frame.wall_lines):
        for x, column in enumerate(frame.columns):
            posts[len(_arms(frame, x, y))][line.at(column)] += 1
        for wall, (left, right) in zip(frame.across[y], pairwise(frame.columns), strict=True):
            stretches[wall, right - left][line.between(left, right)] += 1
    inner = (line.at(at) for row in frame.cell_lines for line in row for at in frame.columns[1:-1])
    return Style(
        posts=frame.posts | _CROSSES.intersection(_usual(posts[1] + posts[2])),
        bare_posts={arms for arms, drawn in posts.items() if 2 * drawn[" "] > drawn.total()},
        stretches=set(map(_usual, stretches.values())),
        doorway=_usual(Counter(drawn for drawn in inner if drawn not in BARS)) or " ",
        height=mode(sorted(map(len, frame.cell_lines))),
    )


def _usual(drawn: Counter[str]) -> str:
    """The text that is drawn more than once and in over half of the places, or "" if none is."""
    return next((text for text, count in drawn.items() if count > max(1, drawn.total() / 2)), "")


def differences(frame: WallFrame, style: Style) -> Iterator[Finding]:
    """A warning for each place where the text differs from its own walls redrawn in this style."""
    for y, line in enumerate(frame.wall_lines):
        yield from _in_stretches(frame, style, y, line)
        yield from _in_posts(frame, style, y, line)
    for row in frame.cell_lines:
        for line in row:
            yield from strays(line, frame.columns[1:-1], BARS | {" ", style.doorway})
            yield from strays(line, _unmarked_ends(frame, line), BARS | {" "})
        if len(row) != style.height:
            message = _(
                "This row of cells is not as tall as the others, and was read as one row. "
                "A line of walls is missing, or a line is there twice."
            )
            yield typo(message, row[min(style.height, len(row) - 1)].number)


def strays(line: NumberedLine, columns: list[int], allowed: set[str]) -> Iterator[Finding]:
    """Warn of each unexpected character in these columns, where vertical walls belong."""
    for column in columns:
        if line.at(column) not in allowed:
            message = _(
                'Column {column} has "{text}" where a wall goes, which was read as no wall. '
                "Type | for a wall, or a space."
            )
            yield line.position(column).typo(message, text=line.at(column))


def _unmarked_ends(frame: WallFrame, line: NumberedLine) -> list[int]:
    """The columns of the outer wall that hold an X, or a character that looks like a wall.

    Any other character there is taken for a mark or an arrow in a gap.
    """
    return [at for at in (frame.columns[0], frame.columns[-1]) if line.at(at) in "\\/[]():X"]


def _in_stretches(frame: WallFrame, style: Style, y: int, line: NumberedLine) -> Iterator[Finding]:
    is_outer = y in (0, len(frame.rows) - 1)
    for wall, (left, right) in zip(frame.across[y], pairwise(frame.columns), strict=True):
        text = line.between(left, right)
        redrawn = DASHES if wall else {" "}
        if redrawn.issuperset(text) or text in style.stretches:
            continue
        if is_outer and not wall and not (DASHES | {" "}).issuperset(text):
            continue  # a mark in a gap
        message = (
            _('"{text}" at column {column} was read as a wall. Type only hyphens, or only spaces.')
            if wall
            else _(
                '"{text}" at column {column} stands where a wall goes, and was read as no wall. '
                "Type only hyphens, or only spaces."
            )
        )
        yield line.position(left + 1).typo(message, text=text.strip())


def _in_posts(frame: WallFrame, style: Style, y: int, line: NumberedLine) -> Iterator[Finding]:
    for x, column in enumerate(frame.columns):
        drawn = line.at(column)
        if drawn in style.posts:
            continue
        is_outer = y in (0, len(frame.rows) - 1) or x in (0, len(frame.columns) - 1)
        if not _suits(drawn, _arms(frame, x, y), style, is_outer=is_outer):
            message = (
                _("Column {column} has no post where walls meet. Is the line too short?")
                if drawn == " "
                else _('"{text}" at column {column} does not match the walls that meet there.')
            )
            yield line.position(column).typo(message, text=drawn)


def _suits(drawn: str, arms: set[Direction], style: Style, *, is_outer: bool) -> bool:
    """Whether `drawn` is a valid character for a post with walls in the directions `arms`."""
    if drawn == " ":
        return not arms or len(arms) in style.bare_posts
    if drawn in BOX:
        shown = {way for way, characters in ARMS.items() if drawn in characters}
        # A plain stroke may end a wall, and one of the outer wall may reach into its gap.
        may_overshoot = arms and (is_outer or drawn not in JOINTS)
        return shown >= arms if may_overshoot else shown == arms
    along = {"L", "O"} if drawn in DASHES else {"N", "S"} if drawn in BARS else set()
    return not arms.isdisjoint(along)


def _arms(frame: WallFrame, x: int, y: int) -> set[Direction]:
    """The directions in which walls go off from a post."""
    walls: dict[Direction, int] = {
        "N": y > 0 and frame.down[y - 1][x],
        "S": y < len(frame.down) and frame.down[y][x],
        "L": x < len(frame.across[y]) and frame.across[y][x],
        "O": x > 0 and frame.across[y][x - 1],
    }
    return {way for way, wall in walls.items() if wall}
