"""What a notebook's user does: name a shipped maze, look at it, and draw it in their own figure."""

import io
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from PIL import Image

import labirinto
from labirinto.files.shipped import shipped_file
from labirinto.views.diagram import style
from labirinto.views.diagram.files import DPI, to_png
from tests.support import STEP, cistern, documents, put, read, without_positions


def pixels_of(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")) / 255


def saved(figure):
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png")
    return pixels_of(buffer.getvalue())


def test_load_takes_the_names_that_the_commands_take(folder):
    assert labirinto.load("Médio") == labirinto.load(shipped_file("medio"))
    with pytest.raises(labirinto.InputError):
        labirinto.load(Path("medio"))
    put("medio", cistern())
    assert labirinto.load("medio") == read(cistern())


def test_the_repr_is_one_short_line():
    assert repr(read(cistern())) == "<Maze 'O poço': 5 crossroads, start 1, exit 5>"
    assert repr(read(cistern() | {"name": ""})) == "<Maze: 5 crossroads, start 1, exit 5>"
    wordy = repr(read(cistern() | {"name": "Um\nnome " * 50}))
    assert wordy.isprintable()
    assert len(wordy) < 100


def test_a_notebook_gets_the_diagram_of_the_maze_as_it_is_now():
    maze = read(cistern())
    maze.graph.add_edge(3, 5, direction="S")
    png, _metadata = maze._repr_png_()
    assert png == to_png(labirinto.draw(maze))


def test_a_maze_that_is_too_large_or_cannot_be_drawn_shows_as_its_repr():
    assert labirinto.from_grid(nx.grid_2d_graph(45, 45), (0, 0), (1, 1))._repr_png_() is None
    maze = read(cistern())
    maze.graph.add_edge(5, 6)
    assert (maze._repr_png_(), "6 crossroads" in repr(maze)) == (None, True)


@settings(max_examples=20)
@given(documents())
def test_networkx_finds_the_same_shortest_length_as_solve(document):
    maze = read(document)
    length = nx.shortest_path_length(maze.undirected, maze.start, maze.exit, weight="length")
    assert length == labirinto.solve(maze, by="length").length


def test_a_length_is_in_cells_and_needs_positions():
    lengths = nx.get_edge_attributes(read(cistern()).undirected, "length")
    assert lengths == {(1, 2): 2, (2, 3): 1, (2, 4): 1, (4, 5): 1}
    assert nx.get_edge_attributes(read(without_positions(cistern())).undirected, "length") == {}


def test_networkx_reads_the_graphml_that_save_writes(folder):
    maze = read(cistern())
    labirinto.save(maze, "maze.graphml")
    graph = nx.read_graphml("maze.graphml", node_type=int)
    assert sorted(graph.edges(data="direction")) == sorted(maze.graph.edges(keys=True))


@pytest.mark.parametrize("zoom", [0.5, 2])
def test_an_axes_of_any_size_gets_the_same_diagram(zoom):
    maze, marks = read(cistern()), {"solution": True, "heat": True}
    maze.graph.remove_edge(5, 4)
    page = labirinto.draw(maze, **marks)
    figure = Figure(figsize=(1, 1), dpi=DPI / zoom)
    assert labirinto.draw(maze, ax=figure.add_axes((0, 0, 1, 1)), **marks) is figure
    saved(figure)
    figure.set_size_inches(zoom * page.get_size_inches())  # as when a window is resized
    differs = np.abs(saved(figure) - pixels_of(to_png(page))).max(axis=2) > 0.5
    assert differs.mean() < 0.001


def test_the_coordinates_of_the_axes_are_the_positions_even_across_a_long_gap():
    document = cistern()
    for place in document["crossroads"].values():
        column, row = place["at"]
        place["at"] = [column + (50 if column else 7), row + 3]
    maze, figure = read(document), Figure(layout="constrained")
    axes = figure.subfigures(1, 2)[1].add_subplot()
    assert labirinto.draw(maze, ax=axes) is figure
    pixels = saved(figure)

    def has(colour, column, row):
        x, y = axes.transData.transform((column, row))
        return np.allclose(pixels[int(len(pixels) - y), int(x)], to_rgb(colour), atol=0.02)

    assert has(style.START.colour, 7, 3.3)
    assert has(style.EXIT.colour, 53, 4.3)
    for way, (dx, dy) in STEP.items():
        assert has(style.FLOOR if way == "O" else style.WALL, 53 + dx / 2, 3 + dy / 2)
