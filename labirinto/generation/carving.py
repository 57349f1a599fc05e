"""Four ways to carve a grid into a tree, each giving a different kind of maze."""

from networkx.utils import UnionFind

from labirinto.common.chance import Chance
from labirinto.maze.compass import STEP, Cell
from labirinto.maze.grid import Grid


def backtracker(grid: Grid, chance: Chance) -> None:
    """Walk on until stuck, then back up: long winding corridors with few dead ends."""
    trail = [chance.choice(grid.cells())]
    while trail:
        cell = trail[-1]
        if ahead := list(filter(grid.is_rock, grid.neighbours(cell))):
            trail.append(chance.choice(ahead))
            grid.join(cell, trail[-1])
        else:
            trail.pop()


def prim(grid: Grid, chance: Chance) -> None:
    """Grow the maze from one cell, adding a random neighbour each time: many short dead ends."""
    first = chance.choice(grid.cells())
    frontier = grid.neighbours(first)
    tree, seen = {first}, {first, *frontier}
    while frontier:
        cell = chance.take(frontier)
        around = grid.neighbours(cell)
        grid.join(cell, chance.choice([other for other in around if other in tree]))
        tree.add(cell)
        frontier += [other for other in around if other not in seen]
        seen.update(around)


def kruskal(grid: Grid, chance: Chance) -> None:
    """Knock down walls in random order, unless that would close a loop: an even texture."""
    walls = [
        ((x, y), (x + dx, y + dy))
        for dx, dy in (STEP["L"], STEP["S"])
        for x, y in grid.cells()
        if (x + dx, y + dy) in grid
    ]
    trees = UnionFind(grid.cells())
    for cell, other in chance.shuffled(walls):
        if trees[cell] != trees[other]:
            trees.union(cell, other)
            grid.join(cell, other)


def wilson(grid: Grid, chance: Chance) -> None:
    """Add random walks with their loops erased: every possible tree is equally likely."""
    steps = list(STEP.values())
    # Any root gives the same distribution, and walks find a central one soonest.
    tree = {(grid.columns // 2, grid.rows // 2)}
    for first in grid.cells():
        way_out: dict[Cell, Cell] = {}  # a second visit overwrites the first, erasing the loop
        cell = first
        while cell not in tree:
            dx, dy = chance.choice(steps)
            if (other := (cell[0] + dx, cell[1] + dy)) in grid:
                way_out[cell] = other
                cell = other
        cell = first
        while cell not in tree:
            tree.add(cell)
            grid.join(cell, way_out[cell])
            cell = way_out[cell]


# Each algorithm, and the fraction of a large grid's cells that it turns into crossroads.
ALGORITHMS = {
    "backtracker": (backtracker, 0.70),
    "prim": (prim, 0.79),
    "kruskal": (kruskal, 0.84),
    "wilson": (wilson, 0.83),
}
