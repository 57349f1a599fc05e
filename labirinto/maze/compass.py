"""The four directions, and the cells and the passages that they lead to."""

from collections.abc import Collection
from typing import Final, Literal, NamedTuple

from labirinto.common.language import _
from labirinto.common.text import fold

Direction = Literal["N", "S", "L", "O"]
Cell = tuple[int, int]  # column, row; rows grow southward
Passages = dict[int, dict[Direction, int]]  # for each crossroads, where each direction leads

DIRECTIONS: Final[tuple[Direction, ...]] = ("N", "S", "L", "O")
CLOCKWISE: Final[tuple[Direction, ...]] = ("N", "L", "S", "O")
OPPOSITE: Final[dict[Direction, Direction]] = {"N": "S", "S": "N", "L": "O", "O": "L"}
STEP: Final[dict[Direction, Cell]] = {"N": (0, -1), "S": (0, 1), "L": (1, 0), "O": (-1, 0)}
PORTUGUESE_NAME: Final[dict[Direction, str]] = {
    "N": "Norte",
    "S": "Sul",
    "L": "Leste",
    "O": "Oeste",
}
_NAMED = {fold(word): way for way in DIRECTIONS for word in (way, PORTUGUESE_NAME[way])}


class Passage(NamedTuple):
    """One side of a passage: going `way` from `here` reaches `there`."""

    here: int
    way: Direction
    there: int


def name(direction: Direction) -> str:
    """The name of the direction, in the user's language."""
    return {"N": _("north"), "S": _("south"), "L": _("east"), "O": _("west")}[direction]


def direction_named(word: str) -> Direction | None:
    """The direction that a letter or a Portuguese word names, in capitals or not.

    >>> direction_named("n"), direction_named("Leste"), direction_named("W")
    ('N', 'L', None)
    """
    return _NAMED.get(fold(word))


def bearing(origin: Cell, target: Cell) -> Direction | None:
    """The direction in which a straight passage leads from one cell to the other, if any does."""
    (x, y), (to_x, to_y) = origin, target
    if x == to_x:
        return "S" if to_y > y else "N" if to_y < y else None
    if y == to_y:
        return "L" if to_x > x else "O"
    return None


def distance(origin: Cell, target: Cell) -> int:
    """How many cells apart the two are, counting along rows and columns."""
    return abs(origin[0] - target[0]) + abs(origin[1] - target[1])


def is_straight(ways: Collection[Direction]) -> bool:
    """Whether these are the two directions of a straight corridor, and no more."""
    return len(ways) == 2 and ("N" in ways) == ("S" in ways)


def one_sided(passages: Passages) -> list[Passage]:
    """The passages that have no passage straight back, or that lead to a missing crossroads."""
    return [
        Passage(here, way, there)
        for here, ways in passages.items()
        for way, there in ways.items()
        if there not in passages or passages[there].get(OPPOSITE[way]) != here
    ]


def without(passages: Passages, unwanted: Collection[Passage]) -> Passages:
    """The table with both sides of these passages removed. Unchanged rows are not copied."""
    if not unwanted:
        return passages
    table = dict(passages)
    for here, way, there in unwanted:
        for number, side in (here, (way, there)), (there, (OPPOSITE[way], here)):
            if number in table:
                table[number] = dict(item for item in table[number].items() if item != side)
    return table
