"""A program written against release 0.1.0, using all of its public API. It never changes."""

import json
from dataclasses import asdict

import networkx as nx

import labirinto
from labirinto import Game, InputError, Maze

maze = labirinto.generate(45, hazards=3, loops=2, difficulty=None, algorithm="prim", seed=9)
print(labirinto.save(maze, "maze.json"), maze.author)
maze = labirinto.load("maze.json", start=None, exit=None, wall=None)
print(
    maze.start, maze.exit, sorted(maze.graph.edges(keys=True)), len([*nx.bridges(maze.undirected)])
)
print(sorted(maze.graph.nodes(data="at")), sorted(nx.get_node_attributes(maze.graph, "hazard")))
for by in "moves", "length":
    way = labirinto.solve(maze, by=by, to=None)
    print(way.route, way.moves, way.length)
figures = json.loads(json.dumps(asdict(labirinto.analyze(maze))), parse_float=lambda f: f[:8])
for key in [*figures][:14]:
    print(key, figures[key])
print(len(labirinto.draw(maze, solution=True, heat=True, trail=way.route[:3]).axes))

game = Game.begin(maze)
print(game.position, game.directions, game.moves, game.outcome, game.give_up().outcome)
for direction in way.moves:
    game = game.move(direction)
print(game.position, game.directions, game.moves, game.outcome)

grid = labirinto.from_grid(nx.grid_2d_graph(3, 2), (0, 0), (2, 1), hazards=[(2, 0)])
grid.graph.remove_edge(2, 1, "O")
draft = Maze(grid.graph, grid.start, grid.exit, name="a", author="b", intro="c")
for found in labirinto.check(draft, min_crossroads=7):
    print(found.code, found.severity, found.crossroads, found.line, type(found.message))
try:
    labirinto.load("missing.json")
except InputError as error:
    print(error.file, error.line, type(error.message))
