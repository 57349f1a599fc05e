"""Our own text drawing: walls of `+----+` and `|`, the marks I, F and X, and numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from labirinto.common.language import _, listing
from labirinto.formats import sketches
from labirinto.formats.comments import with_comments
from labirinto.formats.protocol import Content, Hints, Written, lost_extras
from labirinto.formats.sketches.assembly import captioned_maze
from labirinto.formats.sketches.captions import COMMENT, art_lines, write_captions
from labirinto.formats.sketches.walls import read_strictly
from labirinto.layout.plan import plan
from labirinto.layout.positions import extent, shortened
from labirinto.maze import Maze
from labirinto.maze.compass import Cell, without
from labirinto.maze.grid import MAX_CELLS, Grid

_CELLS_PER_CROSSROADS = 50  # beyond this, a drawing is mostly empty
_WALL_LINE = re.compile(r" *\+(?:(?:-+| +)\+)+")


def recognises(content: Content) -> bool:
    """Whether it has an I and an F, and most of its lines of walls are as we would write them."""
    lines = art_lines(content.text)
    walls = [line for line in lines if line.lstrip().startswith("+")]
    cells = [line for line in lines if "|" in line and not line.lstrip().startswith("+")]
    sound = [line for line in walls if _WALL_LINE.fullmatch(line)]
    usual = max(Counter(line.replace("-", " ") for line in sound).values(), default=0)
    return (
        2 * usual > len(walls)
        and sum("+-" in line for line in sound) > 1
        and len(cells) <= len(walls)  # each row of cells is one line tall
        and {"I", "F"} <= set("".join(cells))
    )


def read(content: Content, hints: Hints) -> Maze:
    """The maze in the drawing. Anything that differs from how we would draw it is reported."""
    if hints.wall:
        return sketches.read(content, hints)
    return captioned_maze(read_strictly(art_lines(content.text)), content.text, hints)


def rewrite(maze: Maze, original: Content) -> Written:
    """The drawing, with the comments of the one that it replaces, each in its place."""
    walls, losses = _draw(maze)
    lines = with_comments(walls, list(write_captions(maze)), original.text)
    return Written(_encoded(lines), losses)


def write(maze: Maze) -> Written:
    """The drawing, with every number written in, and its captions."""
    walls, losses = _draw(maze)
    return Written(_encoded([*walls, "", *write_captions(maze)]), losses)


def _encoded(lines: list[str]) -> bytes:
    return ("\n".join(lines).rstrip("\n") + "\n").encode()


def _draw(maze: Maze) -> tuple[list[str], list[str]]:
    """The lines of the maze's grid, and a sentence for each thing that a drawing leaves out."""
    sheet = plan(maze)
    losses = lost_extras(maze)
    cells = _fitted(sheet.cells, losses)
    corridors = without(sheet.corridors, sheet.colliding)
    dangling = [(n, to) for n, ways in maze.attribute("dangling").items() for to in ways.values()]
    left_out = [(a, b) for a, _way, b in sheet.broken + sheet.colliding] + dangling
    if left_out:
        message = _(
            "A drawing cannot hold passages that are one-sided, crooked or crossing, "
            "so these were left out: {passages}."
        )
        losses.append(message.format(passages=listing([f"{a}-{b}" for a, b in left_out])))
    size = map(max, extent(cells), maze.source.size if cells is sheet.cells else (0, 0))
    grid = Grid(*size)
    for number, ways in corridors.items():
        for there in ways.values():
            grid.dig(cells[number], cells[there])
    hazards = maze.hazards()
    labels = {
        cell: f"{n}{'I' * (n == maze.start)}{'F' * (n == maze.exit)}{'X' * (n in hazards)}"
        for n, cell in cells.items()
    }
    return list(_walls(grid, labels)), losses


def _fitted(cells: dict[int, Cell], losses: list[str]) -> dict[int, Cell]:
    """The cells, moved closer together if any is negative or the drawing would be too large.

    If they are moved, a sentence that says so is added to `losses`.
    """
    columns, rows = extent(cells)
    room = min(MAX_CELLS, max(10_000, _CELLS_PER_CROSSROADS * len(cells)))
    if min(map(min, cells.values())) >= 0 and columns * rows <= room:
        return cells
    losses.append(_("The positions were moved closer together, to fit a drawing."))
    return shortened(cells, 1)


def _walls(grid: Grid, labels: Mapping[Cell, str]) -> Iterator[str]:
    width = max(4, *map(len, labels.values()))
    wall, gap = "-" * width + "+", " " * width + "+"
    yield "+" + wall * grid.columns
    for y in range(grid.rows):
        row = [(x, y) for x in range(grid.columns)]
        yield "|" + "".join(
            labels.get(cell, "").center(width) + (" " if "L" in grid.ways(cell) else "|")
            for cell in row
        )
        yield "+" + "".join(gap if "S" in grid.ways(cell) else wall for cell in row)


def blank(columns: int, rows: int) -> bytes:
    """A fully walled grid with a start, an exit, and a few lines on what to do with it."""
    guide = _(
        "To open a passage, replace its wall with spaces: one for a |, four for a ----.\n"
        "Every line must keep its length: for each character that you type, delete one.\n"
        "I is the start, F the exit, and X a deadly hazard. Move them as you like.\n"
        "Junctions, corners and dead ends are the crossroads; they are numbered for you.\n"
        "To give one a clue or a death, write any number in its cell (7, or 8X), and then\n"
        "add lines like these two, without the slashes:\n"
        "7 texto: Um ronco vem do leste.\n"
        "8 perigo: O Minotauro acorda.\n"
        "Then run labirinto check, labirinto draw and labirinto play on this file."
    )
    labels = {(0, 0): "I", (columns - 1, rows - 1): "F"}
    comments = [f"{COMMENT} {line}" for line in guide.split("\n")]
    lines = [*_walls(Grid(columns, rows), labels), "", "nome:", "autor:", "", *comments, ""]
    return "\n".join(lines).encode()
