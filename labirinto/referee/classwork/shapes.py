"""How alike two mazes are, though renumbered, turned or mirrored, and with a few walls changed.

If two crossroads have the same surroundings for several passages in every direction, they are
probably the same crossroads, so they are paired. The pairing then spreads along the passages that
both mazes have. The likeness is the share of crossroads whose neighbours are all paired with their
partner's neighbours. Hazards, the start and the exit play no part.
"""

from functools import lru_cache
from typing import NamedTuple, Self

from labirinto.maze import Maze
from labirinto.maze.compass import CLOCKWISE, OPPOSITE

_Ways = tuple[int | None, ...]  # a crossroads' neighbours to the north, east, south and west

_SIZES = range(15, 5001)  # smaller mazes are the same by chance; larger ones would slow the class
_DEPTHS = range(3, 6)  # in passages, of the surroundings that are compared
_UNMATCHED = -1
_SYMMETRIES = [
    [(first + step * way) % 4 for way in range(4)] for step in (1, -1) for first in range(4)
]


class Shape:
    """A maze's passages, with tables that find a crossroads by what surrounds it."""

    def __init__(self, ways: dict[int, _Ways]) -> None:
        self.ways = ways
        self.by_surroundings: list[dict[int, int]] = []
        # A crossroads' kind is a hash of its neighbours' kinds. Each round looks a passage further.
        kinds: dict[int | None, int] = {None: 0, **dict.fromkeys(ways, 1)}
        for depth in range(1, _DEPTHS.stop):
            deeper = {n: hash(tuple(map(kinds.__getitem__, ways[n]))) for n in ways}
            kinds.update(deeper.items())
            if depth in _DEPTHS:
                self.by_surroundings.append({kind: number for number, kind in deeper.items()})

    @classmethod
    def of(cls, maze: Maze) -> Self:
        """The maze's shape, in which every passage is two-way."""
        passages = maze.passages()
        for here, there, way in maze.graph.edges(keys=True):
            passages[there].setdefault(OPPOSITE[way], here)
        return cls({number: tuple(map(ways.get, CLOCKWISE)) for number, ways in passages.items()})


class Overlay(NamedTuple):
    """One maze laid over another."""

    share: float  # of the smaller one's crossroads that are the same in both
    symmetry: list[int]  # which of the other's directions becomes north, east, south and west
    turned: Shape  # the other maze, once it is turned or mirrored
    same: dict[int, int]  # from the one's crossroads to the other's that have the same passages


def shape_of(maze: Maze) -> Shape | None:
    """The maze as it is compared; None if it is too small or too large for that."""
    return Shape.of(maze) if len(maze.graph) in _SIZES else None


def likeness(one: Shape, other: Shape) -> float:
    """The share of crossroads that are the same in both, or 0 if chance can explain it."""
    share = overlay(one, other).share
    return share if share >= least_share(min(len(one.ways), len(other.ways))) else 0


def least_share(crossroads: int) -> float:
    """A share that unrelated mazes of that size never reach. See docs/grading.md."""
    return min(1, max(0.6, 0.42 + 10 / crossroads))


def overlay(one: Shape, other: Shape) -> Overlay:
    """Lay the other maze over the one, in the orientation that fits best."""
    known = one.by_surroundings[0].keys()
    symmetry, turned = max(
        zip(_SYMMETRIES, _orientations(other), strict=True),
        key=lambda option: len(known & option[1].by_surroundings[0].keys()),
    )
    small, large = sorted((one, turned), key=lambda shape: len(shape.ways))
    matches = _match_crossroads(small, large)
    same = {
        here: match
        for here, match in matches.items()
        if large.ways[match]
        == tuple(None if to is None else matches.get(to, _UNMATCHED) for to in small.ways[here])
    }
    # A much larger maze has a match for almost any part of a small one.
    share = len(same) / max(len(small.ways), 0.75 * len(large.ways))
    if small is not one:
        same = {match: here for here, match in same.items()}
    return Overlay(share, symmetry, turned, same)


@lru_cache(maxsize=1)  # each maze is compared with many in a row
def _orientations(shape: Shape) -> list[Shape]:
    return [
        Shape({number: tuple(ways[way] for way in order) for number, ways in shape.ways.items()})
        for order in _SYMMETRIES
    ]


def _match_crossroads(one: Shape, other: Shape) -> dict[int, int]:
    """Each crossroads' match in the other maze, the surest pairs first."""
    matches: dict[int, int] = {}
    taken: set[int] = set()

    def spread(candidates: list[tuple[int, int]], *, past_changes: bool) -> None:
        for here, match in candidates:  # a queue: breadth-first search
            if here not in matches and match not in taken:
                matches[here] = match
                taken.add(match)
                onward, is_unchanged = _shared_passages(one.ways[here], other.ways[match])
                if is_unchanged or past_changes:
                    candidates += onward

    for ours, theirs in zip(
        reversed(one.by_surroundings), reversed(other.by_surroundings), strict=True
    ):
        for kind in sorted(ours.keys() & theirs.keys()):
            spread([(ours[kind], theirs[kind])], past_changes=False)
    edges = (
        _shared_passages(one.ways[here], other.ways[match])[0] for here, match in matches.items()
    )
    spread([pair for onward in edges for pair in onward], past_changes=True)
    return matches


def _shared_passages(ours: _Ways, theirs: _Ways) -> tuple[list[tuple[int, int]], bool]:
    """The neighbours in each direction that both have, and whether neither has any other."""
    pairs = [(a, b) for a, b in zip(ours, theirs, strict=True) if a is not None and b is not None]
    return pairs, ours.count(None) == theirs.count(None) == 4 - len(pairs)
