"""Bringing a carved tree to exact counts of crossroads, dead ends and loops.

Two small steps do it, and both keep the maze in one piece with its loops intact: filling in a
dead end, and digging one more cell.
"""

import re
from bisect import bisect
from itertools import islice
from math import ceil, sqrt
from typing import NamedTuple

from labirinto.common.chance import Chance
from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.compass import Cell, Passages
from labirinto.generation.carving import ALGORITHMS, DUG, EAST, NORTH, ROCK, SOUTH, WEST, Field

# By a cell's open sides.
_IS_CROSSROADS = bytes(sides not in (0, NORTH | SOUTH, EAST | WEST) for sides in range(256))
_IS_DEAD_END = bytes(sides.bit_count() == 1 for sides in range(256))


class Shape(NamedTuple):
    """Crossroads numbered in reading order, and one crossroads on every loop."""

    cells: dict[int, Cell]
    passages: Passages
    loop_ends: list[int]


def shape(crossroads: int, dead_ends: int, loops: int, algorithm: str, chance: Chance) -> Shape:
    """A maze with exactly these crossroads and loops, and at least these dead ends."""
    carve, density = ALGORITHMS[algorithm]
    area = ceil(crossroads / density)
    rows = max(1, round(sqrt(area * 0.8)))
    field = Field(ceil(area / rows), rows)
    carve(field, chance)
    site = _Site(field, chance, crossroads, dead_ends)
    site.balance()
    opened = site.open_loops(loops)
    site.balance()
    return _numbered(field, opened)


class _Site:
    """A field being worked on, with running counts."""

    def __init__(self, field: Field, chance: Chance, crossroads: int, dead_ends: int) -> None:
        self.field, self.chance = field, chance
        self.surplus = field.sides.translate(_IS_CROSSROADS).count(1) - crossroads
        self.spare_ends = field.sides.translate(_IS_DEAD_END).count(1) - dead_ends

    def balance(self) -> None:
        """Fill and dig until there is no surplus of crossroads and no lack of dead ends."""
        idle_rounds, best = 0, self._shortfall()
        while self._shortfall():
            if self.surplus < 0 or self.spare_ends < 0:
                self._dig()
            if self.surplus > 0:
                self._fill()
            idle_rounds = 0 if self._shortfall() < best else idle_rounds + 1
            best = min(best, self._shortfall())
            if idle_rounds > 10 + 10_000 // len(self.field.cells):
                raise _no_room()

    def _shortfall(self) -> int:
        return abs(self.surplus) + 3 * max(0, -self.spare_ends)

    def _toggle(self, cell: int, other: int) -> None:
        """Open the wall between two cells, or close it again."""
        field = self.field
        for here, there in (cell, other), (other, cell):
            before = field.sides[here]
            after = field.sides[here] = before ^ field.side[there - here]
            field.state[here] = DUG if after else ROCK
            self.surplus += _IS_CROSSROADS[after] - _IS_CROSSROADS[before]
            self.spare_ends += _IS_DEAD_END[after] - _IS_DEAD_END[before]

    def _fill(self) -> None:
        """Shorten dead ends. A whole one goes only if it can be spared, or as a last resort."""
        field, before = self.field, self.surplus
        step_of = {side: step for step, side in field.side.items()}
        ends, stubs = _cells_where(field.sides, _IS_DEAD_END), []
        while ends and self.surplus > 0:
            cell = self.chance.take(ends)
            if not _IS_DEAD_END[field.sides[cell]]:
                continue
            parent = cell + step_of[field.sides[cell]]
            if field.sides[parent].bit_count() > 2 and self.spare_ends <= 0:
                stubs.append((cell, parent))
            elif not _IS_DEAD_END[field.sides[parent]]:
                self._toggle(cell, parent)
                ends.append(parent)
        if stubs and self.surplus == before:
            self._toggle(*self.chance.choice(stubs))

    def _dig(self) -> None:
        """Dig into rock beside the maze, nearest the middle first, so that it stays compact."""
        field = self.field
        rows = len(field.sides) // field.width
        sites = []
        for cell in _cells_where(field.state, bytes(state != DUG for state in range(256))):
            row, column = divmod(cell, field.width)
            if depth := min(row, column, rows - 1 - row, field.width - 1 - column, field.MARGIN):
                sites += [(depth, cell, cell + s) for s in field.steps if field.sides[cell + s]]
        for _depth, cell, parent in sorted(self.chance.shuffled(sites), key=lambda s: -s[0]):
            if self.surplus >= 0 and self.spare_ends >= 0:
                return
            forks = not _IS_DEAD_END[field.sides[parent]]
            if field.state[cell] != DUG and (forks or self.spare_ends >= 0):
                self._toggle(cell, parent)

    def open_loops(self, count: int) -> list[int]:
        """Knock down that many walls, and return a cell beside each.

        A wall between two corners or junctions changes no other count, so those go first.
        """
        sides, width = self.field.sides, self.field.width
        cost = [2 * _IS_DEAD_END[open_] + (not _IS_CROSSROADS[open_]) for open_ in range(16)]
        by_cost: list[list[tuple[int, int]]] = [[] for _cost in range(5)]
        for cell in _cells_where(sides, bytes(map(bool, range(256)))) if count else ():
            for step, side in (1, EAST), (width, SOUTH):
                if sides[cell + step] and not sides[cell] & side:
                    by_cost[cost[sides[cell]] + cost[sides[cell + step]]].append(
                        (cell, cell + step)
                    )
        if sum(map(len, by_cost)) < count:
            raise _no_room()
        drawn = (self.chance.take(walls) for walls in by_cost for _wall in range(len(walls)))
        chosen = list(islice(drawn, count))
        for wall in chosen:
            self._toggle(*wall)
        return [cell for cell, _other in chosen]


def _cells_where(values: bytearray, wanted: bytes) -> list[int]:
    return [match.start() for match in re.finditer(b"\1", values.translate(wanted))]


def _no_room() -> InputError:
    return InputError(
        _(
            "There is no room for that many hazards and loops among so few crossroads. "
            "Ask for fewer of them, or for more crossroads."
        )
    )


def _numbered(field: Field, opened: list[int]) -> Shape:
    found = _cells_where(field.sides, _IS_CROSSROADS)
    sides, width = field.sides, field.width
    top, left = found[0] // width, min(cell % width for cell in found)
    cells: dict[int, Cell] = {}
    passages: Passages = {}
    above = [0] * width
    for number, cell in enumerate(found, 1):
        row, column = divmod(cell, width)
        cells[number] = column - left, row - top
        passages[number] = ways = {}
        if sides[cell] & NORTH:
            ways["N"], passages[above[column]]["S"] = above[column], number
        if sides[cell] & WEST:
            ways["O"], passages[number - 1]["L"] = number - 1, number
        above[column] = number
    loop_ends = []
    for cell in opened:
        # The cell may have become a straight stretch, which leads on to a crossroads.
        while not _IS_CROSSROADS[sides[cell]]:
            cell += 1 if sides[cell] & EAST else width
        loop_ends.append(bisect(found, cell))
    return Shape(cells, passages, loop_ends)
