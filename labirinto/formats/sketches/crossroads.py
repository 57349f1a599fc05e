"""From a grid's cells to numbered crossroads and the passages between them."""

import re
from collections.abc import Collection, Iterable
from itertools import count
from typing import Any

from labirinto.compass import Cell, Passages
from labirinto.formats.sketches.grid import OPEN, SOLID, Grid
from labirinto.maze import Maze, Source, Spot, build_graph, limit_crossroads

# A cell that is walled all round was never dug out, so it is no crossroads either.
_PLAIN = bytes([0, SOLID, OPEN["N"] | OPEN["S"], OPEN["L"] | OPEN["O"]])
_CROSSROADS = re.compile(b"[^" + re.escape(_PLAIN) + b"]")


def number_cells(grid: Grid, marked: Iterable[Cell]) -> dict[Cell, int]:
    """Each crossroads' cell, in reading order, with its written number or the next free one."""
    limit_crossroads(sum(len(row.translate(None, _PLAIN)) for row in grid.sides))
    columns = [{match.start() for match in _CROSSROADS.finditer(row)} for row in grid.sides]
    for x, y in (*marked, *grid.numbers):
        columns[y].add(x)
    free = (number for number in count(1) if number not in grid.taken)
    cells = ((x, y) for y, xs in enumerate(columns) for x in sorted(xs))
    return {cell: grid.numbers[cell] if cell in grid.numbers else next(free) for cell in cells}


def to_maze(
    grid: Grid,
    numbers: dict[Cell, int],
    start: int,
    exit: int,
    hazards: Collection[Cell],
    notes: Iterable[str] = (),
) -> Maze:
    """The maze of these crossroads, which must come in reading order."""
    places: dict[int, dict[str, Any]] = {}
    passages: Passages = {}
    above: dict[int, int] = {}  # by column, the latest crossroads
    previous = start
    for cell, number in numbers.items():
        x, y = cell
        places[number] = {"at": cell, "hazard": True} if cell in hazards else {"at": cell}
        passages[number] = ways = {}
        sides = grid.sides[y][x]
        # Only straight stretches lie between, so an open side leads to the latest one that way.
        if sides & OPEN["N"]:
            ways["N"], passages[above[x]]["S"] = above[x], number
        if sides & OPEN["O"]:
            ways["O"], passages[previous]["L"] = previous, number
        above[x] = previous = number
    lines: dict[Spot, int] = {}
    if grid.lines:
        lines = {number: grid.lines[y] for (_x, y), number in numbers.items()}
    source = Source(lines, tuple(grid.findings), tuple(notes))
    return Maze(build_graph(places, passages), start, exit, source=source)
