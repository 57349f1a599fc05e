"""The summary that `check` prints: what it checked in a maze, with a figure for each item."""

from collections.abc import Sequence
from typing import NamedTuple

from labirinto.analysis.routes import solve
from labirinto.checks.reachability import Reachability
from labirinto.common.findings import Finding
from labirinto.common.language import _, ngettext, numeral
from labirinto.maze import Maze


class Point(NamedTuple):
    """One thing that was checked. Its severity is that of its worst finding, if it has any."""

    subject: str
    figure: str
    severity: str | None


def summary(maze: Maze, findings: Sequence[Finding], minimum: int) -> list[Point]:
    """The four lines of the summary: crossroads, exit, passages and hazards."""

    def severity(*codes: str) -> str | None:
        return min((found.severity for found in findings if found.code in codes), default=None)

    walk = Reachability(maze)
    has_ends = maze.start in maze.graph and maze.exit in maze.graph
    moves = len(way.moves) if has_ends and (way := solve(maze)) else 0
    size = _("{count} joined to the start; the minimum is {minimum}").format(
        count=numeral(walk.joined_count), minimum=numeral(minimum)
    )
    reached = ngettext("reached in {count} move", "reached in {count} moves", moves)
    way_out = reached.format(count=numeral(moves)) if moves else _("cannot be reached")
    matching = sum(map(len, walk.two_sided.values())) // 2
    passages = ngettext("{count} matches at both ends", "{count} match at both ends", matching)
    passages = passages.format(count=numeral(matching))
    if walk.lone:
        passages += _("; sides with no match: {count}").format(count=numeral(len(walk.lone)))
    drawing = severity("impossible-geometry", "passages-cross")
    return [
        Point(_("Crossroads"), size, severity("too-few-crossroads", "padded-count")),
        Point(_("Exit"), way_out, severity("bad-endpoint") if moves else "error"),
        Point(_("Passages"), passages, "error" if walk.lone else drawing),
        Point(_("Hazards"), numeral(len(maze.hazards())), severity("no-hazard")),
    ]
