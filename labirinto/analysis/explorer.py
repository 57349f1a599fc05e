"""The odds of the explorer, a player who searches depth first, in random order."""

from collections.abc import Collection
from math import prod, sqrt
from typing import NamedTuple

from labirinto.analysis.routes import reach, way_to
from labirinto.analysis.walker import SMALLEST_CHANCE
from labirinto.common.chance import Chance
from labirinto.maze import Graph

_GAMES = 10_000
_FEWEST_GAMES = 50
_STEPS = 2_000_000  # in a big maze, games stop being added after this many steps in all
_SEED = 1
_Z = 1.96  # for 95% confidence


class Estimate(NamedTuple):
    """A probability and its margin of error, which is 0 if the probability is exact."""

    chance: float
    margin: float


def explorer_odds(graph: Graph, start: int, exit: int, hazards: set[int]) -> Estimate:
    """The chance of finding the exit before any hazard."""
    ends = hazards | {exit}
    reached = reach(graph, start, ends)
    if exit not in reached or exit in hazards:
        return Estimate(0.0, 0.0)
    if hazards.isdisjoint(reached):
        return Estimate(1.0, 0.0)
    maze = _without_harmless_branches(graph, reached, start, ends)
    if sum(map(len, maze.values())) == 2 * (len(maze) - 1):
        return Estimate(_in_a_tree(maze, way_to(reached, exit)), 0.0)
    return _by_playing(maze, start, exit, hazards)


def _without_harmless_branches(
    graph: Graph, reached: Collection[int], start: int, ends: set[int]
) -> dict[int, list[int]]:
    """The adjacency lists of the maze, without the branches that end in harmless dead ends.

    The explorer always comes back from such a branch, so it cannot change the result. NetworkX's
    `k_core` prunes in the same way, but it would also remove the start, the exit and the hazards.
    """
    maze = {
        here: sorted(b for a, b in graph.edges(here) if b in reached and not {a, b} <= ends)
        for here in reached
    }
    for here in reached:
        while here in maze and len(maze[here]) == 1 and here != start and here not in ends:
            (before,) = maze.pop(here)
            maze[before].remove(here)
            here = before
    return maze


def _in_a_tree(maze: dict[int, list[int]], route: list[int]) -> float:
    """The exact chance of winning in a pruned maze that has no loops.

    Every side branch that is left holds a hazard, so the explorer wins only by trying the right
    branch first at every fork.
    """
    choices = [len(maze[number]) - (number != route[0]) for number in route[:-1]]
    return max(prod(1 / count for count in choices), SMALLEST_CHANCE)


def _by_playing(maze: dict[int, list[int]], start: int, exit: int, hazards: set[int]) -> Estimate:
    """Estimate the chance of winning by simulating many games."""
    take = Chance(_SEED).take
    games = wins = steps = 0
    while games < _GAMES and (steps < _STEPS or games < _FEWEST_GAMES):
        seen, untried, here = {start}, [list(maze[start])], start
        while here != exit and here not in hazards:
            if not untried[-1]:
                untried.pop()
            elif (there := take(untried[-1])) not in seen:
                here = there
                seen.add(here)
                untried.append(list(maze[here]))
        games, wins, steps = games + 1, wins + (here == exit), steps + len(seen)
    return Estimate(wins / games, _wilson_margin(wins / games, games))


def _wilson_margin(share: float, games: int) -> float:
    """The distance from the observed share to the far end of Wilson's confidence interval.

    Unlike the usual normal approximation, this margin is not 0 when no game was won.
    """
    weight = _Z**2 / games
    centre = (share + weight / 2) / (1 + weight)
    radius = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return abs(centre - share) + radius
