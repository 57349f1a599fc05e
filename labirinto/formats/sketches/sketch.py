"""The cells, walls and marks of a drawing, whatever it was drawn with."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count, pairwise, product
from operator import or_

import networkx as nx

from labirinto.common.findings import Finding
from labirinto.formats.sketches.typos import Position
from labirinto.maze import Maze, Source, Spot, build_graph, limit_crossroads
from labirinto.maze.compass import DIRECTIONS, Cell, Direction, is_straight
from labirinto.maze.grid import Grid

Walls = Sequence[bytes]  # by row: 1 for a wall, 0 for none

# A cell's ways, by whether it has a wall to the N, S, L and O.
_WAYS: dict[tuple[int, ...], tuple[Direction, ...]] = {
    walls: tuple(way for way, wall in zip(DIRECTIONS, walls, strict=True) if not wall)
    for walls in product((0, 1), repeat=4)
}
_TURNS = {walls for walls, ways in _WAYS.items() if ways and not is_straight(ways)}


class Sketch(Grid):
    """A grid read from a drawing or picture, with its marks and their positions in the file.

    `across[y][x]` is the wall above cell (x, y), and `down[y][x]` the one to its left. Both go one
    past the last cell, for the outer wall. A picture has millions of cells, so these rows of bytes
    are kept, and only the crossroads are stored as cells.
    """

    def __init__(self, across: Walls, down: Walls, solid: Walls = ()) -> None:
        super().__init__(len(across[0]), len(down))
        rim = b"\1" * self.columns
        self._across = [rim, *across[1:-1], rim]
        self._down = [b"\1" + row[1:-1] + b"\1" for row in down]
        self._solid = solid  # in a block drawing, which cells are walls
        self._dig_crossroads()
        self.openings = self._find_openings(across, down)
        self.marks: dict[str, list[Cell]] = {}  # the cells in which each character is typed
        self.hazards: set[Cell] = set()
        self.numbers: dict[Cell, int] = {}  # the numbers that are written in cells
        self.taken: set[int] = set()  # the same numbers, as a set
        self.wall = ""  # in a block drawing, the characters that were read as walls
        self.lines: Sequence[int] = ()  # each row's line in the file
        self.span = range(0)  # the indexes of the file's lines that the drawing takes up
        self.mark_positions: dict[tuple[Cell, str], Position] = {}  # only if the walls are thin
        self.gaps_at: list[tuple[Cell, Position]] = []  # where a thin outer wall is missing
        self.findings: list[Finding] = []
        self.outside_text: list[Finding] = []  # what is written beside the outer wall
        self.notes: list[str] = []
        self.is_strict = False  # whether harmless extras are typos too, as in our own drawing

    def _dig_crossroads(self) -> None:
        """Store the crossroads. They are counted first, so that too many never fill the memory."""
        total = 0
        for y in range(self.rows):
            total += sum(self._turns(y))
            limit_crossroads(total)
        for y in range(self.rows):
            for x in compress(count(), self._turns(y)):
                self._ways[x, y] = self.ways((x, y))

    def _turns(self, y: int) -> Iterator[bool]:
        """Whether each cell of the row is a crossroads."""
        sides = self._across[y], self._across[y + 1], self._down[y][1:], self._down[y]
        return map(_TURNS.__contains__, zip(*sides, strict=False))

    def ways(self, cell: Cell) -> tuple[Direction, ...]:
        (x, y), across, down = cell, self._across, self._down
        return _WAYS[across[y][x], across[y + 1][x], down[y][x + 1], down[y][x]]

    def is_floor(self, cell: Cell) -> bool:
        x, y = cell
        return cell in self and not (self._solid and self._solid[y][x])

    def graph(self, cells: Iterable[Cell]) -> "nx.DiGraph[Cell]":
        """These cells, with an edge wherever no wall stands between two of them."""
        graph: nx.DiGraph[Cell] = nx.empty_graph(cells, nx.DiGraph)
        graph.add_edges_from([(a, b) for a in graph for b in self.linked(a) if b in graph])
        return graph

    def _find_openings(self, across: Walls, down: Walls) -> list[list[Cell]]:
        """Each stretch of cells that has no outer wall."""
        right, bottom = self.columns - 1, self.rows - 1
        cells = [(x, 0) for x, wall in enumerate(across[0]) if not wall]
        cells += [(x, bottom) for x, wall in enumerate(across[-1]) if not wall]
        cells += [(0, y) for y, row in enumerate(down) if not row[0]]
        cells += [(right, y) for y, row in enumerate(down) if not row[-1]]
        return sorted(map(sorted, nx.weakly_connected_components(self.graph(cells))))

    @property
    def gaps(self) -> list[Cell]:
        """The middle cell of each opening in the outer wall. If that wall is mostly open, none."""
        is_mostly_wall = sum(map(len, self.openings)) <= self.columns + self.rows - 2
        if is_mostly_wall and all(map(self._is_gap, self.openings)):
            return [opening[(len(opening) - 1) // 2] for opening in self.openings]
        return []

    def _is_gap(self, opening: list[Cell]) -> bool:
        """A gap neither turns a corner nor takes up a whole side."""
        width, height = (len(set(coordinates)) for coordinates in zip(*opening, strict=True))
        is_across, is_down = height == 1 and width < self.columns, width == 1 and height < self.rows
        return is_across or is_down or len(opening) <= 2

    def number(self, ends: Iterable[Cell]) -> dict[Cell, int]:
        """Number the crossroads in reading order, keeping any number written in a cell."""
        cells = self.crossroads([*ends, *self.hazards, *self.numbers])
        limit_crossroads(len(cells))
        free = (number for number in count(1) if number not in self.taken)
        return {cell: self.numbers[cell] if cell in self.numbers else next(free) for cell in cells}

    def to_maze(self, numbers: dict[Cell, int], start: int, exit: int) -> Maze:
        """The maze of the crossroads that `number` gave."""
        graph = build_graph(
            {n: {"at": cell} for cell, n in numbers.items()}, self.passages(numbers)
        )
        graph.add_nodes_from((numbers[cell] for cell in self.hazards), hazard=True)
        lines: dict[Spot, int] = {n: self.lines[y] for (_x, y), n in numbers.items() if self.lines}
        size = (self.columns, self.rows) if self.is_strict else (0, 0)
        source = Source(lines, tuple(self.findings), tuple(self.notes), size)
        return Maze(graph, start, exit, source=source)


def block_grid(solid: Walls) -> Sketch:
    """The grid in which every block is a cell: a solid one is walled all round."""
    across = [bytes(map(or_, *rows)) for rows in pairwise([solid[0], *solid, solid[-1]])]
    down = [bytes(map(or_, row[:1] + row, row + row[-1:])) for row in solid]
    return Sketch(across, down, solid)
