"""A graph that a program has edited means what the same maze would mean in a file."""

from functools import cache

import networkx as nx
import numpy as np
import pytest

import labirinto
from labirinto import Game, InputError, Maze
from labirinto.views.diagram.files import to_png
from tests.support import cistern, codes, read

pytestmark = pytest.mark.usefixtures("folder")


def saved(maze):
    labirinto.save(maze, "saved.json")
    return labirinto.load("saved.json")


USES = {
    "check": lambda maze: codes(maze, 5),
    "solve": lambda maze: labirinto.solve(maze, by="length"),
    "analyze": labirinto.analyze,
    "draw": lambda maze: to_png(labirinto.draw(maze, solution=True, heat=True)),
    "save": saved,
    "play": lambda maze: Game.begin(maze).move("L").move("S").move("L").outcome,
    "undirected": lambda maze: sorted(map(sorted, maze.undirected.edges)),
}


@cache
def unedited(use):
    return USES[use](read(cistern()))


def with_the_exit_added_later():
    document = cistern()
    del document["crossroads"]["5"]
    maze = read(document)
    maze.graph.add_node(5, at=(3, 1))
    maze.graph.add_edge(5, 4, "O", direction="O")
    return maze


def with_a_wrong_number_mended():
    document = cistern()
    document["crossroads"]["4"]["L"] = 55
    maze = read(document)
    maze.graph.add_edge(4, 5, "L", direction="L")
    return maze


def with_edges_of_every_kind():
    maze = read(cistern())
    maze.graph.remove_edges_from([(2, 4), (4, 5)])
    maze.graph.add_edge(2, 4, direction="S")
    maze.graph.add_edge(4, 5, key="L")
    maze.graph.add_edge(1, 2, direction="L")  # the same passage again
    return maze


def with_other_types():
    maze = read(cistern())
    graph = nx.relabel_nodes(maze.graph, np.int64)
    graph.nodes[1].update(at=[0, 0], text=None)
    graph.nodes[2]["at"] = np.array([2, 0])
    graph.nodes[4]["at"] = np.int64(2), np.int64(1)
    return Maze(graph, 1, 5, maze.name, intro=maze.intro)


def with_only_a_numpy_position():
    maze = read(cistern())
    maze.graph.nodes[4]["at"] = np.int64(2), np.int64(1)
    return maze


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    "edited",
    [
        with_the_exit_added_later,
        with_a_wrong_number_mended,
        with_edges_of_every_kind,
        with_other_types,
        with_only_a_numpy_position,
    ],
)
def test_an_edited_graph_is_the_maze_that_it_states(edited, use):
    maze = edited()
    before = list(maze.graph.edges(keys=True))
    assert USES[use](maze) == unedited(use)
    assert list(maze.graph.edges(keys=True)) == before


def test_of_two_edges_in_one_direction_the_first_counts_and_the_second_is_named():
    maze = read(cistern())
    maze.graph.add_edge(1, 5, "L", direction="L")
    assert codes(maze) == ["duplicate-key"]
    assert labirinto.solve(maze).moves == "LSL"
    assert "twice" in " ".join(labirinto.save(maze, "m.json"))


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda graph: graph.add_edge(1, 5), "from 1 to 5"),
        (lambda graph: graph.add_edge(1, 5, direction="up"), "from 1 to 5"),
        (lambda graph: graph.add_edge(1, 5, "N", direction="S"), "from 1 to 5"),
        (lambda graph: graph.add_node("sala"), '"sala"'),
        (lambda graph: graph.add_node(-1), '"-1"'),
        (lambda graph: graph.add_node(2, at=(1.5, 0)), "crossroads 2"),
        (lambda graph: graph.add_node(2, at=7), "crossroads 2"),
        (lambda graph: graph.add_node(2, dangling=True), '"dangling" of crossroads 2'),
        (lambda graph: graph.add_node(2, dangling={"up": 9}), '"dangling" of crossroads 2'),
        (lambda graph: graph.add_node(2, dangling={"N": "sala"}), '"sala"'),
        (lambda graph: graph.clear(), "at least one"),
    ],
)
def test_an_edit_that_states_no_maze_is_refused(edit, cause, use):
    maze = read(cistern())
    edit(maze.graph)
    with pytest.raises(InputError, match=cause):
        USES[use](maze)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda maze: labirinto.solve(maze, by="lenght"), "lenght"),
        (lambda maze: labirinto.draw(maze, trail=[1, 999]), "999"),
        (lambda maze: labirinto.check(Maze(nx.path_graph(5), 1, 4)), '"direction"'),
    ],
)
def test_a_wrong_argument_is_refused(call, cause):
    with pytest.raises(InputError, match=cause):
        call(read(cistern()))
