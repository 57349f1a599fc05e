"""The cells, walls and marks of a drawing, whatever it was drawn with."""

from collections.abc import Iterator, Sequence

from labirinto.common.findings import Finding
from labirinto.compass import OPPOSITE, STEP, Cell, Direction
from labirinto.grid import limit_cells

OPEN: dict[Direction, int] = {"N": 1, "S": 2, "L": 4, "O": 8}
SOLID = 16


class Grid:
    """`sides[row][column]` has a bit from `OPEN` for each side with no wall, or is `SOLID`."""

    def __init__(self, columns: int, rows: int) -> None:
        limit_cells(columns, rows)
        self.columns, self.rows = columns, rows
        self.sides = [bytearray(columns) for _row in range(rows)]
        self.marks: dict[str, list[Cell]] = {}  # by character, as typed
        self.hazards: set[Cell] = set()
        self.numbers: dict[Cell, int] = {}  # those written in
        self.taken: set[int] = set()  # the same numbers, to look up
        self.findings: list[Finding] = []
        self.gaps: list[Cell] = []  # one cell for each opening in the outer wall
        self.wall = ""  # what the walls were taken to be, if it could have been something else
        self.lines: Sequence[int] = ()  # each row's line in the file
        self.span = range(0)  # the indexes of the file's lines that the drawing takes up

    def join(self, cell: Cell, way: Direction) -> None:
        """Take away the wall on that side of the cell."""
        (x, y), (dx, dy) = cell, STEP[way]
        self.sides[y][x] |= OPEN[way]
        self.sides[y + dy][x + dx] |= OPEN[OPPOSITE[way]]

    def is_floor(self, cell: Cell) -> bool:
        x, y = cell
        return 0 <= x < self.columns and 0 <= y < self.rows and self.sides[y][x] != SOLID

    def beside(self, cell: Cell) -> Iterator[Cell]:
        """The cells one step away."""
        x, y = cell
        sides = self.sides[y][x]
        return ((x + dx, y + dy) for way, (dx, dy) in STEP.items() if sides & OPEN[way])

    def border(self) -> list[Cell]:
        """The outermost cells, clockwise from the top left."""
        right, bottom = self.columns - 1, self.rows - 1
        ring = [(x, 0) for x in range(right)] + [(right, y) for y in range(bottom)]
        ring += [(x, bottom) for x in range(right, 0, -1)] + [(0, y) for y in range(bottom, 0, -1)]
        return list(dict.fromkeys(ring))

    def find_gaps(self, open_to_outside: set[Cell]) -> None:
        """Keep one cell of each opening: one that is several cells wide is still one."""
        seen: set[Cell] = set()
        for cell in self.border():
            if cell in open_to_outside and cell not in seen:
                opening = [cell]
                seen.add(cell)
                for member in opening:
                    more = [
                        c for c in self.beside(member) if c in open_to_outside and c not in seen
                    ]
                    seen.update(more)
                    opening += more
                self.gaps.append(sorted(opening)[(len(opening) - 1) // 2])


def block_grid(solid: Sequence[bytes]) -> Grid:
    """The grid in which every block is a cell. Rows hold 1 for a wall and 0 for floor."""
    grid = Grid(len(solid[0]), len(solid))
    outside = b"\1" * grid.columns
    for y, row in enumerate(solid):
        north = solid[y - 1] if y else outside
        south = solid[y + 1] if y + 1 < grid.rows else outside
        around = zip(row, north, south, row[1:] + b"\1", b"\1" + row[:-1], strict=True)
        grid.sides[y][:] = (
            SOLID if wall else 15 - (n + 2 * s + 4 * e + 8 * w) for wall, n, s, e, w in around
        )
    grid.find_gaps({cell for cell in grid.border() if grid.is_floor(cell)})
    return grid


def wall_grid(across: Sequence[Sequence[bool]], down: Sequence[Sequence[bool]]) -> Grid:
    """The grid between thin walls.

    `across[y][x]` tells whether there is a wall above cell (x, y), and `down[y][x]` whether
    there is one to its left. Both go one past the last cell, for the outer wall.
    """
    grid = Grid(len(across[0]), len(down))
    open_to_outside = set()
    for y in range(grid.rows):
        for x in range(grid.columns):
            if y and not across[y][x]:
                grid.join((x, y), "N")
            if x and not down[y][x]:
                grid.join((x, y), "O")
    for x, y in grid.border() or [(0, 0)]:
        outer = [across[edge][x] for edge in (y, y + 1) if edge in (0, grid.rows)]
        outer += [down[y][edge] for edge in (x, x + 1) if edge in (0, grid.columns)]
        if not all(outer):
            open_to_outside.add((x, y))
    grid.find_gaps(open_to_outside)
    return grid
