"""The rules that a correct maze follows. They are checked on the graph, in any file format."""

from labirinto.checks.geometry import geometry_findings
from labirinto.checks.mismatches import mismatch_findings
from labirinto.checks.reachability import Reachability, reachability_findings
from labirinto.common.findings import Finding
from labirinto.maze import MIN_CROSSROADS, Maze
from labirinto.maze.from_graph import as_maze
from labirinto.maze.graph import AnyGraph


def check(maze: Maze | AnyGraph, *, min_crossroads: int = MIN_CROSSROADS) -> list[Finding]:
    """The maze's faults, with errors before warnings, then in line order. Each is reported once.

    Args:
        maze: the maze, or the NetworkX graph, to check.
        min_crossroads: the fewest crossroads that may be joined to the start.

    >>> [found.code for found in labirinto.check(labirinto.generate(30, seed=1))]
    ['too-few-crossroads']
    """
    return examine(as_maze(maze), min_crossroads)[1]


def examine(maze: Maze, min_crossroads: int) -> tuple[int, list[Finding]]:
    """How many crossroads are joined to the start, and the findings."""
    walk = Reachability(maze)
    findings = [
        *maze.source.findings,
        *mismatch_findings(maze, walk.stated, walk.lone),
        *geometry_findings(maze, walk.two_sided),
        *reachability_findings(walk, min_crossroads),
    ]
    findings.sort(key=lambda found: (found.severity, found.line is None, found.line or 0))
    return walk.joined_count, findings
