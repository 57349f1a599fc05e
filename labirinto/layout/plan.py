"""The positions and passages to draw, for any maze, even a faulty one."""

from typing import NamedTuple

from labirinto.layout import lay_out
from labirinto.layout.positions import collisions, false_passages, shared_cells
from labirinto.maze import Maze
from labirinto.maze.compass import Cell, Passage, Passages, one_sided, without


class Plan(NamedTuple):
    """A cell for each crossroads, and the passages grouped by how they can be drawn."""

    cells: dict[int, Cell]
    corridors: Passages  # stated from both ends, and straight
    broken: list[Passage]  # all the others
    colliding: list[Passage]  # corridors to leave out, so that the rest do not cross or overlap


def plan(maze: Maze) -> Plan:
    """Plan the drawing. The maze's positions are used unless some are missing or repeated."""
    passages = maze.passages()
    cells = maze.positions()
    if cells is None or shared_cells(cells):
        cells = lay_out(passages)
    lone = one_sided(passages)
    two_sided = without(passages, lone)
    false = false_passages(two_sided, cells)
    corridors = without(two_sided, false)
    overruns, crossings = collisions(corridors, cells)
    colliding = [overrun.passage for overrun in overruns] + [c.southward for c in crossings]
    return Plan(cells, corridors, lone + false, list(dict.fromkeys(colliding)))
