"""Copies of a maze as a student would disguise one: in the drawing, cell by cell."""

from itertools import pairwise

import networkx as nx

import labirinto


def disguised(maze, chance, changes=3):
    """The maze with some walls opened or closed, turned or mirrored, and numbered afresh."""
    at, cells = maze.positions(), nx.Graph()
    for here, there in maze.undirected.edges:
        (x, y), (to_x, to_y) = sorted((at[here], at[there]))
        cells.add_edges_from(
            pairwise((i, j) for i in range(x, to_x + 1) for j in range(y, to_y + 1))
        )
    walls = [(a, b) for a in cells for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in cells]
    for wall in chance.sample(walls, changes):
        (cells.remove_edge if cells.has_edge(*wall) else cells.add_edge)(*wall)
    across, down, swap = (chance.choice((1, -1)) for _ in range(3))
    moved = {(x, y): (99 + across * x, 99 + down * y)[::swap] for x, y in cells}
    ends = moved[at[maze.start]], moved[at[maze.exit]]
    return labirinto.from_grid(nx.relabel_nodes(cells, moved), *ends)
