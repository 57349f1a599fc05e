"""The maze tools beside mazelib, NetworkX and themselves at another size."""

import io
import subprocess
import sys
from pathlib import Path

import networkx as nx

import labirinto
from labirinto.views.diagram.files import DPI, to_png
from tests.benchmarks.timing import (
    PEAK_MEMORY,
    at_most,
    beside,
    best_of,
    faster,
    ours,
    process,
    python,
)

BARE_GRAPH = """
import json, sys, networkx as nx
graph = nx.MultiDiGraph()
for number, place in json.loads(open(sys.argv[1], "rb").read())["crossroads"].items():
    graph.add_node(int(number))
    for way in "NSLO":
        if way in place:
            graph.add_edge(int(number), place[way], key=way, direction=way)
"""


def generated(crossroads):
    file = Path(f"{crossroads}.json")
    if not file.exists():
        ours("generate", "--crossroads", crossroads, "--seed", 1, "-o", file)()
    return file


def start():
    quiz = process(python("-m", "milhao", "play"))
    at_most("milhao play", 1.5, *best_of(25, quiz, process(python("-c", "import click"))))
    imports = process(python("-c", "import networkx, click"))
    for command in "check", "play":
        at_most(f"labirinto {command}", 1.25, *best_of(15, ours(command, "medio"), imports))


def generate():
    from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
    from mazelib.generate.Kruskal import Kruskal
    from mazelib.generate.Prims import Prims
    from mazelib.generate.Wilsons import Wilsons

    # The sides of the grids that yield 70,000 crossroads. mazelib's Kruskal is quadratic, so it
    # gets a tenth of that, which only flatters it.
    peers = {
        "backtracker": (BacktrackingGenerator, 316, 70_000),
        "prim": (Prims, 298, 70_000),
        "kruskal": (Kruskal, 91, 7_000),
        "wilson": (Wilsons, 290, 70_000),
    }
    for name, (peer, side, crossroads) in peers.items():
        times = best_of(
            3,
            lambda name=name, size=crossroads: labirinto.generate(size, algorithm=name, seed=1),
            lambda peer=peer, side=side: peer(side, side).generate(),
        )
        beside(f"generate {crossroads:,}, {name}", *times)


def solve():
    from mazelib import Maze
    from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
    from mazelib.solve.ShortestPath import ShortestPath

    peer = Maze(1)
    peer.generator, peer.solver = BacktrackingGenerator(100, 100), ShortestPath()
    peer.generate()
    peer.start, peer.end = (0, 1), (200, 199)
    cells = nx.grid_2d_graph(100, 100)
    cells.remove_edges_from(
        [(a, b) for a, b in cells.edges if peer.grid[a[1] + b[1] + 1, a[0] + b[0] + 1]]
    )
    maze = labirinto.from_grid(cells, (0, 0), (99, 99))
    faster("solve 100 x 100 cells", 100, *best_of(3, lambda: labirinto.solve(maze), peer.solve))
    # mazelib counts the blocks between its entrances: each cell, and each gap between two.
    assert 2 * labirinto.solve(maze).length + 1 == len(peer.solutions[0])


def draw():
    from matplotlib.figure import Figure

    for crossroads, goal in (50, 1.5), (1000, 5):
        maze = labirinto.generate(crossroads, seed=1)
        size, graph = labirinto.draw(maze).get_size_inches(), maze.undirected

        def peer(maze=maze, size=size, graph=graph):
            figure = Figure(figsize=size, dpi=DPI)
            nx.draw_networkx(graph, maze.positions(), ax=figure.add_subplot(), with_labels=True)
            figure.savefig(io.BytesIO(), format="png")

        times = best_of(15, lambda maze=maze: to_png(labirinto.draw(maze)), peer)
        faster(f"draw {crossroads:,}", goal, *times)


def check():
    file = generated(100_000)
    commands = python("-m", "labirinto", "check", file), python("-c", BARE_GRAPH, file)
    at_most("check 100,000, time", 2.5, *best_of(5, *map(process, commands)))
    if sys.platform != "win32":
        peaks = [int(subprocess.check_output(python("-c", PEAK_MEMORY, *c))) for c in commands]
        at_most("check 100,000, peak memory", 1.5, *(peak / 1024 for peak in peaks))


def scale():
    commands = {
        "check": lambda size: ("check", generated(size)),
        "solve": lambda size: ("solve", generated(size)),
        "analyze": lambda size: ("analyze", generated(size)),
        "generate": lambda size: ("generate", "--crossroads", size, "--seed", 1),
        "layout": lambda size: ("convert", generated(size), "out.json", "--layout", "--force"),
    }
    for name, command in commands.items():
        runs = [ours(*command(size)) for size in (100_000, 10_000)]
        at_most(f"{name} 100,000 beside 10,000, whole process", 13, *best_of(3, *runs))


def folder():
    ours("generate", "--count", 40, "--seed", 1, "-o", "class")()
    times = best_of(10, ours("check", "class"), ours("check", "class/labirinto-01.json"))
    at_most("check forty mazes beside one", 2, *times)


BENCHMARKS = start, generate, solve, draw, check, scale, folder
