"""A grid of square cells and walls. Mazes are generated on one, and drawings are read into one."""

from collections.abc import Iterable, Mapping
from itertools import pairwise, product
from operator import itemgetter

from labirinto.common.errors import InputError
from labirinto.common.language import _, numeral
from labirinto.maze.compass import OPPOSITE, STEP, Cell, Direction, Passages, bearing, is_straight

MAX_CELLS = 16_000_000


class Grid:
    """A rectangle of cells that start as solid rock. Passages may also be dug beyond its edge."""

    def __init__(self, columns: int, rows: int) -> None:
        limit_cells(columns, rows)
        self.columns, self.rows = columns, rows
        self._ways: dict[Cell, tuple[Direction, ...]] = {}  # of the cells that are not rock

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.columns and 0 <= cell[1] < self.rows

    def cells(self) -> list[Cell]:
        """Every cell of the rectangle, in reading order."""
        return [(x, y) for y in range(self.rows) for x in range(self.columns)]

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells of the rectangle to the north, south, east and west, walls or not."""
        x, y = cell
        around = [(x, y - 1), (x, y + 1), (x + 1, y), (x - 1, y)]
        is_inner = 0 < x < self.columns - 1 and 0 < y < self.rows - 1
        return around if is_inner else [other for other in around if other in self]

    def ways(self, cell: Cell) -> tuple[Direction, ...]:
        """The sides of the cell that have no wall."""
        return self._ways.get(cell, ())

    def linked(self, cell: Cell) -> list[Cell]:
        """The cells that one step leads to."""
        x, y = cell
        return [(x + dx, y + dy) for way, (dx, dy) in STEP.items() if way in self.ways(cell)]

    def is_rock(self, cell: Cell) -> bool:
        """Whether the cell is walled all round."""
        return cell not in self._ways

    def is_dead_end(self, cell: Cell) -> bool:
        return len(self._ways.get(cell, ())) == 1

    def is_crossroads(self, cell: Cell) -> bool:
        """Whether a walker can change direction there: at a junction, a corner or a dead end."""
        return cell in self._ways and not is_straight(self._ways[cell])

    def dug(self) -> Iterable[Cell]:
        """The cells that are not rock, in no particular order."""
        return self._ways.keys()

    def crossroads(self, marked: Iterable[Cell] = ()) -> list[Cell]:
        """The junctions, corners and dead ends, and the `marked` cells, in reading order."""
        found = [cell for cell, ways in self._ways.items() if not is_straight(ways)]
        return in_reading_order([*found, *(c for c in set(marked) if not self.is_crossroads(c))])

    def join(self, cell: Cell, other: Cell) -> None:
        """Open the wall between two cells side by side."""
        way, ways = bearing(cell, other), self._ways.get(cell, ())
        if way and way not in ways:
            self._ways[cell] = (*ways, way)
            self._ways[other] = (*self._ways.get(other, ()), OPPOSITE[way])

    def dig(self, first: Cell, last: Cell) -> None:
        """Open every wall between two cells of one row or column."""
        (left, top), (right, bottom) = sorted((first, last))
        for cell, other in pairwise(product(range(left, right + 1), range(top, bottom + 1))):
            self.join(cell, other)

    def separate(self, cell: Cell, other: Cell) -> None:
        """Close the wall between two cells side by side."""
        for here, there in (cell, other), (other, cell):
            if left := tuple(w for w in self._ways.pop(here, ()) if w != bearing(here, there)):
                self._ways[here] = left

    def passages(self, numbers: Mapping[Cell, int]) -> Passages:
        """The passages between the crossroads, which `numbers` must list in reading order."""
        passages: Passages = {}
        above: dict[int, int] = {}  # by column, the latest crossroads
        previous = 0
        for cell, number in numbers.items():
            column, sides = cell[0], self.ways(cell)
            passages[number] = ways = {}
            # Corridors are straight, so an open side leads to the last crossroads seen that way.
            if "N" in sides:
                ways["N"], passages[above[column]]["S"] = above[column], number
            if "O" in sides:
                ways["O"], passages[previous]["L"] = previous, number
            above[column] = previous = number
        return passages


def in_reading_order(cells: Iterable[Cell]) -> list[Cell]:
    """The cells row by row from the top, and from left to right."""
    return sorted(sorted(cells, key=itemgetter(0)), key=itemgetter(1))


def limit_cells(columns: int, rows: int) -> None:
    """Raise InputError if a grid of this size would have too many cells."""
    if columns * rows > MAX_CELLS:
        message = _("The grid has more than the limit of {limit} cells.")
        raise InputError(message.format(limit=numeral(MAX_CELLS)))
