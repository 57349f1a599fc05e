"""The cells, walls and marks of a drawing, whatever it was drawn with."""

from collections.abc import Iterable, Sequence
from itertools import count, product

import networkx as nx

from labirinto.common.findings import Finding
from labirinto.compass import Cell
from labirinto.grid import Grid
from labirinto.maze import Maze, Source, Spot, build_graph, limit_crossroads


class Sketch(Grid):
    """A grid, what is written on it, and where in the file it stands."""

    def __init__(self, columns: int, rows: int) -> None:
        super().__init__(columns, rows)
        self.solid: Sequence[bytes] = ()  # where walls are whole cells: by row, 1 for each
        self.marks: dict[str, list[Cell]] = {}  # by character, as typed
        self.hazards: set[Cell] = set()
        self.numbers: dict[Cell, int] = {}  # those written in
        self.taken: set[int] = set()  # the same numbers, to look up
        self.findings: list[Finding] = []
        self.gaps: list[Cell] = []  # one cell for each opening in the outer wall
        self.wall = ""  # what the walls were taken to be, if it could have been something else
        self.lines: Sequence[int] = ()  # each row's line in the file
        self.span = range(0)  # the indexes of the file's lines that the drawing takes up

    def is_floor(self, cell: Cell) -> bool:
        x, y = cell
        return cell in self and not (self.solid and self.solid[y][x])

    def border(self) -> list[Cell]:
        """The outermost cells, clockwise from the top left."""
        right, bottom = self.columns - 1, self.rows - 1
        ring = [(x, 0) for x in range(right)] + [(right, y) for y in range(bottom)]
        ring += [(x, bottom) for x in range(right, 0, -1)] + [(0, y) for y in range(bottom, 0, -1)]
        return list(dict.fromkeys(ring))

    def graph(self, cells: Iterable[Cell]) -> "nx.DiGraph[Cell]":
        """These cells, with an edge wherever no wall stands between two of them."""
        graph: nx.DiGraph[Cell] = nx.empty_graph(cells, nx.DiGraph)
        graph.add_edges_from([(a, b) for a in graph for b in self.linked(a) if b in graph])
        return graph

    def find_gaps(self, open_to_outside: Iterable[Cell]) -> None:
        """Keep the middle cell of each opening: one that is several cells wide is still one."""
        openings = nx.weakly_connected_components(self.graph(open_to_outside))
        self.gaps = [sorted(opening)[(len(opening) - 1) // 2] for opening in openings]

    def number(self, ends: Iterable[Cell]) -> dict[Cell, int]:
        """Each crossroads' cell, in reading order, with its written number or the next free one."""
        cells = self.crossroads([*ends, *self.hazards, *self.numbers])
        limit_crossroads(len(cells))
        free = (number for number in count(1) if number not in self.taken)
        return {cell: self.numbers[cell] if cell in self.numbers else next(free) for cell in cells}

    def to_maze(
        self, numbers: dict[Cell, int], start: int, exit: int, notes: Iterable[str] = ()
    ) -> Maze:
        """The maze of the crossroads that `number` gave."""
        graph = build_graph(
            {n: {"at": cell} for cell, n in numbers.items()}, self.passages(numbers)
        )
        graph.add_nodes_from((numbers[cell] for cell in self.hazards), hazard=True)
        lines: dict[Spot, int] = {n: self.lines[y] for (_x, y), n in numbers.items() if self.lines}
        return Maze(graph, start, exit, source=Source(lines, tuple(self.findings), tuple(notes)))


def block_grid(solid: Sequence[bytes]) -> Sketch:
    """The grid in which every block is a cell. Rows hold 1 for a wall and 0 for floor."""
    grid = Sketch(len(solid[0]), len(solid))
    grid.solid = solid
    for y, x in product(range(grid.rows), range(grid.columns)):
        for other in () if solid[y][x] else ((x, y - 1), (x - 1, y)):
            if grid.is_floor(other):
                grid.join((x, y), other)
    grid.find_gaps(filter(grid.is_floor, grid.border()))
    return grid


def wall_grid(across: Sequence[Sequence[bool]], down: Sequence[Sequence[bool]]) -> Sketch:
    """The grid between thin walls.

    `across[y][x]` tells whether there is a wall above cell (x, y), and `down[y][x]` whether
    there is one to its left. Both go one past the last cell, for the outer wall.
    """
    grid = Sketch(len(across[0]), len(down))
    for x, y in grid.cells():
        if y and not across[y][x]:
            grid.join((x, y), (x, y - 1))
        if x and not down[y][x]:
            grid.join((x, y), (x - 1, y))

    def is_open_to_outside(cell: Cell) -> bool:
        x, y = cell
        outer = [across[edge][x] for edge in (y, y + 1) if edge in (0, grid.rows)]
        outer += [down[y][edge] for edge in (x, x + 1) if edge in (0, grid.columns)]
        return not all(outer)

    grid.find_gaps(filter(is_open_to_outside, grid.border() or [(0, 0)]))
    return grid
