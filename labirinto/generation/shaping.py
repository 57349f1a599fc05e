"""Adjusting a carved tree until it has the requested crossroads, dead ends and loops.

We repeat two small steps: filling in the last cell of a dead end, and digging one more cell.
Neither step disconnects the maze or breaks a loop.
"""

from collections.abc import Callable
from itertools import islice, product
from math import ceil, sqrt

from labirinto.common.chance import Chance
from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.generation.carving import ALGORITHMS
from labirinto.maze import Graph, build_graph
from labirinto.maze.compass import STEP, Cell
from labirinto.maze.grid import Grid, in_reading_order

_MARGIN = 3  # cells beyond the carved rectangle that may be dug


def shape(
    crossroads: int, dead_ends: int, loops: int, algorithm: str, chance: Chance
) -> tuple[Graph, list[int]]:
    """A maze with exactly these crossroads and loops, and at least these dead ends.

    Returns its graph, numbered in reading order, and one crossroads on every loop.
    """
    carve, density = ALGORITHMS[algorithm]
    area = ceil(crossroads / density)
    rows = max(1, round(sqrt(area * 0.8)))
    grid = Grid(ceil(area / rows), rows)
    carve(grid, chance)
    shaper = _Shaper(grid, chance, crossroads, dead_ends)
    shaper.balance()
    opened = shaper.open_loops(loops)
    shaper.balance()
    numbers = {cell: number for number, cell in enumerate(grid.crossroads(), 1)}
    left, top = map(min, zip(*numbers, strict=True))
    places = {number: {"at": (x - left, y - top)} for (x, y), number in numbers.items()}
    on_loops = [numbers[_next_crossroads(grid, cell)] for cell in opened]
    return build_graph(places, grid.passages(numbers)), on_loops


def _next_crossroads(grid: Grid, cell: Cell) -> Cell:
    while not grid.is_crossroads(cell):
        cell = max(grid.linked(cell))  # along a straight stretch, to the east or the south
    return cell


class _Shaper:
    """Changes a grid while counting how far it is from the request.

    `surplus` is the number of crossroads above the request, and `spare_ends` the number of dead
    ends above it. Either may be negative.
    """

    def __init__(self, grid: Grid, chance: Chance, crossroads: int, dead_ends: int) -> None:
        self.grid, self.chance = grid, chance
        self.surplus = sum(map(grid.is_crossroads, grid.dug())) - crossroads
        self.spare_ends = sum(map(grid.is_dead_end, grid.dug())) - dead_ends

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
            if idle_rounds > 10 + 10_000 // (self.grid.columns * self.grid.rows):
                raise _no_room()

    def _shortfall(self) -> int:
        return abs(self.surplus) + 3 * max(0, -self.spare_ends)

    def _change(self, change: Callable[[Cell, Cell], None], *cells: Cell) -> None:
        """Join or separate two cells, and update the counts."""
        self.surplus -= sum(map(self.grid.is_crossroads, cells))
        self.spare_ends -= sum(map(self.grid.is_dead_end, cells))
        change(*cells)
        self.surplus += sum(map(self.grid.is_crossroads, cells))
        self.spare_ends += sum(map(self.grid.is_dead_end, cells))

    def _fill(self) -> None:
        """Shorten dead ends. Remove one entirely only if it is spare, or nothing else helps."""
        grid, before = self.grid, self.surplus
        ends, stubs = in_reading_order(filter(grid.is_dead_end, grid.dug())), []
        while ends and self.surplus > 0:
            cell = self.chance.take(ends)
            if not grid.is_dead_end(cell):
                continue
            (parent,) = grid.linked(cell)
            if len(grid.ways(parent)) > 2 and self.spare_ends <= 0:
                stubs.append((cell, parent))
            elif not grid.is_dead_end(parent):
                self._change(grid.separate, cell, parent)
                ends.append(parent)
        if stubs and self.surplus == before:
            self._change(grid.separate, *self.chance.choice(stubs))

    def _dig(self) -> None:
        """Dig into rock beside the maze, nearest the middle first, so that it stays compact."""
        grid = self.grid

        def beyond_the_edge(step: tuple[Cell, Cell]) -> int:
            (x, y), _parent = step
            return max(0, -x, -y, x - grid.columns + 1, y - grid.rows + 1)

        rows, columns = (range(-_MARGIN, n + _MARGIN) for n in (grid.rows, grid.columns))
        sites = [
            ((x, y), (x + dx, y + dy))
            for y, x in product(rows, columns)
            if grid.is_rock((x, y))
            for dx, dy in STEP.values()
            if not grid.is_rock((x + dx, y + dy))
        ]
        for cell, parent in sorted(self.chance.shuffled(sites), key=beyond_the_edge):
            if self.surplus >= 0 and self.spare_ends >= 0:
                return
            if grid.is_rock(cell) and (self.spare_ends >= 0 or not grid.is_dead_end(parent)):
                self._change(grid.join, cell, parent)

    def open_loops(self, count: int) -> list[Cell]:
        """Knock down that many walls, and return a cell beside each.

        A wall between two corners or junctions changes no other count, so those go first.
        """
        grid = self.grid
        cells = in_reading_order(grid.dug())
        cost = {cell: 2 * grid.is_dead_end(cell) + (not grid.is_crossroads(cell)) for cell in cells}
        by_cost: list[list[tuple[Cell, Cell]]] = [[] for _cost in range(5)]
        for cell in cells:
            x, y = cell
            for way, other in ("L", (x + 1, y)), ("S", (x, y + 1)):
                if way not in grid.ways(cell) and other in cost:
                    by_cost[cost[cell] + cost[other]].append((cell, other))
        if sum(map(len, by_cost)) < count:
            raise _no_room()
        drawn = (self.chance.take(walls) for walls in by_cost for _wall in range(len(walls)))
        chosen = list(islice(drawn, count))
        for wall in chosen:
            self._change(grid.join, *wall)
        return [cell for cell, _other in chosen]


def _no_room() -> InputError:
    return InputError(
        _(
            "There is no room for that many hazards and loops among so few crossroads. "
            "Ask for fewer of them, or for more crossroads."
        )
    )
