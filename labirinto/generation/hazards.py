"""Choosing the dead ends that become the start, the exit and the hazards."""

from bisect import bisect_left

import networkx as nx

from labirinto.analysis.routes import reach, way_to
from labirinto.common.chance import Chance
from labirinto.maze import Graph


def far_apart(graph: Graph, share: float) -> tuple[int, int]:
    """Choose two dead ends as the start and the exit, at least `share` of the longest route apart.

    In a tree, the dead end that is furthest from any given crossroads is one end of the longest
    route. That dead end becomes the exit.
    """
    ends = set(_dead_ends(graph))

    def moves_to_ends(origin: int) -> dict[int, int]:
        nearest_first = nx.single_source_shortest_path_length(graph, origin)
        return {number: moves for number, moves in nearest_first.items() if number in ends}

    *_others, exit_ = moves_to_ends(min(graph))
    moves = moves_to_ends(exit_)
    enough = share * max(moves.values())
    return next(end for end in moves if moves[end] >= enough), exit_


def _dead_ends(graph: Graph) -> list[int]:
    return [number for number, neighbours in graph.adjacency() if len(neighbours) == 1]


def place_hazards(
    graph: Graph,
    start: int,
    exit: int,
    count: int,
    level: str | None,
    any_count: bool,
    chance: Chance,
) -> list[int] | None:
    """Choose `count` dead ends as hazards, so that the maze has the difficulty `level`, if given.

    With `any_count`, more or fewer hazards may be chosen to reach that difficulty. Returns None if
    no suitable choice is found.
    """
    ends = [number for number in _dead_ends(graph) if number not in (start, exit)]
    if level is None:
        return [chance.take(ends) for _hazard in range(count)]
    ranked = _by_harm(graph, start, exit, ends)
    scale = _mild_to_harsh(len(ranked) - count, count, any_count)
    # SciPy is slow to load, and only a difficulty needs it.
    from labirinto.analysis.walker import EASY_FROM, MEDIUM_FROM, difficulty, odds

    def win_chance(part: slice) -> float:
        return odds(graph, start, {exit, *ranked[part]}).endings[exit]

    # Search for the mildest hazards that bring the chance of winning below our aim.
    aim = {"easy": EASY_FROM * 1.5, "medium": MEDIUM_FROM * 3, "hard": MEDIUM_FROM / 4}[level]
    below = bisect_left(scale, True, key=lambda part: win_chance(part) < aim)
    if level == "hard":
        to_try = scale[below : below + 1] + scale[-1:]  # those hazards, or else the harshest
    else:
        to_try = scale[max(below - 1, 0) : below + 1]  # the ones on either side of the aim
    return next((ranked[part] for part in to_try if difficulty(win_chance(part)) == level), None)


def _by_harm(graph: Graph, start: int, exit: int, ends: list[int]) -> list[int]:
    """The dead ends, sorted by how much a hazard there would lower the chance of winning.

    Suppose that a maze has no loops and one hazard, `depth` moves off the route, on a branch that
    leaves the route `ahead` moves before the exit. A random walker then wins with probability depth
    / (depth + ahead). The least harmful dead end comes first.
    """
    came_from = reach(graph, exit)
    route = way_to(came_from, start)
    place = {number: (0, ahead) for ahead, number in enumerate(route)}
    for number, before in came_from.items():
        if number not in place:
            depth, ahead = place[before]
            place[number] = depth + 1, ahead
    return sorted(ends, key=lambda end: place[end][1] / place[end][0])


def _mild_to_harsh(spare: int, count: int, any_count: bool) -> list[slice]:
    """Slices of the ranked dead ends, ordered from the easiest set of hazards to the hardest.

    There are `count + spare` dead ends. A window of `count` of them slides from the least harmful
    to the most harmful. With `any_count`, smaller sets come before those, and larger sets after
    them.
    """
    fewer = [slice(size) for size in range(1, count)]
    traded = [slice(first, first + count) for first in range(spare + 1)]
    more = [slice(first, None) for first in reversed(range(spare))]
    return fewer + traded + more if any_count else traded
