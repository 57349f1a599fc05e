"""A maze goes to NetworkX, through its writers, and back."""

import json
import tempfile
from dataclasses import replace
from itertools import product
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import labirinto
from labirinto import InputError, from_networkx, to_networkx
from tests.analysis.support import few_explorer_games
from tests.support import cistern, documents, read, refusal, texts

CLASSES = nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph

values = st.recursive(
    st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=3,
)
# Most of these names mean something to one of the formats.
names = st.sampled_from(["score", "cor da sala", "id", "label", "weight", "type", "viz", "source"])
attributes = st.dictionaries(names, values, max_size=3)


@st.composite
def annotated_mazes(draw):
    maze = read(draw(documents(side=4, words=True)))
    for number in maze.start, maze.exit:
        maze.graph.nodes[number].update(draw(attributes))
    return replace(maze, extra=draw(attributes))


def through(kind, graph):
    """The graph after NetworkX wrote it to a file of that kind and read it again."""
    if kind == "node-link":
        text = json.dumps(nx.node_link_data(graph, edges="edges"))
        return nx.node_link_graph(json.loads(text), edges="edges")
    with tempfile.TemporaryDirectory() as folder:
        getattr(nx, f"write_{kind}")(graph, Path(folder, "maze"))
        return getattr(nx, f"read_{kind}")(Path(folder, "maze"))


@given(annotated_mazes())
def test_a_maze_comes_back_equal(maze):
    graph = to_networkx(maze)
    for kind in "graphml", "gml", "node-link":
        assert from_networkx(through(kind, graph)) == maze, kind
    # GEXF loses the attributes of the whole graph, and only those.
    back = from_networkx(through("gexf", graph), start=maze.start, exit=maze.exit)
    heading = {key: getattr(maze, key) for key in ("name", "author", "intro", "extra")}
    assert replace(back, **heading) == maze


@pytest.mark.parametrize("kind", ["graphml", "gml", "node-link"])
def test_a_draft_keeps_its_mistakes(kind):
    document = cistern()
    document["crossroads"]["5"] |= {"S": 99, "O": 3}
    assert from_networkx(through(kind, to_networkx(read(document)))) == read(document)


@given(documents(side=4))
def test_positions_give_the_directions_in_any_class_with_any_names(document):
    maze = read(document)
    for kind, key in product(CLASSES, ["at", "pos"]):
        assert_positions_give_the_directions(maze, kind, key)


def assert_positions_give_the_directions(maze, kind, key):
    graph, hazards = kind(), maze.hazards()
    for number, (column, row) in maze.positions().items():
        place = (column, row) if key == "at" else np.array([column / 7, -row / 7])
        graph.add_node(f"sala {number}", **{key: place}, hazard=number in hazards)
    edges = maze.graph.edges() if graph.is_directed() else maze.undirected.edges()
    graph.add_edges_from((f"sala {here}", f"sala {there}") for here, there in edges)

    got = from_networkx(graph, start=f"sala {maze.start}", exit=f"sala {maze.exit}")
    old = {number: int(name.split()[1]) for number, name in got.attribute("name").items()}
    assert {
        old[n]: {way: old[to] for way, to in got.ways(n).items()} for n in old
    } == maze.passages()
    assert (old[got.start], old[got.exit]) == (maze.start, maze.exit)
    assert {old[number] for number in got.hazards()} == hazards


@pytest.mark.parametrize("kind", CLASSES)
def test_a_graph_with_no_directions_and_no_positions_is_refused(kind):
    with pytest.raises(InputError, match=r'from a to b needs one "direction".*"at" or a "pos"'):
        from_networkx(kind([("a", "b")]), start="a", exit="b")


@pytest.mark.parametrize(
    ("ends", "cause"), [({}, 'no attribute "start"'), ({"start": 1, "exit": "x"}, "no such node")]
)
def test_the_ends_must_be_nodes(ends, cause):
    with pytest.raises(InputError, match=cause):
        from_networkx(read(cistern()).graph, **ends)


@pytest.mark.parametrize("value", [(1, 2), {1, 2}, np.float32(1.5), "longe"], ids=str)
def test_a_direction_on_a_node_must_be_a_number(value):
    graph = read(cistern()).graph
    graph.nodes[1]["norte"] = value
    with pytest.raises(InputError, match='"norte" takes a crossroads\' number'):
        from_networkx(graph, start=1, exit=5)


@few_explorer_games
def test_every_function_takes_a_graph(folder):
    maze = labirinto.load("facil")
    labirinto.save(maze, "maze.graphml")
    stored = nx.read_graphml("maze.graphml")
    wrapped = labirinto.Maze(stored, maze.start, maze.exit)
    for graph in stored, nx.DiGraph(to_networkx(maze)), wrapped:
        assert labirinto.check(graph) == []
        assert labirinto.solve(graph) == labirinto.solve(maze)
        assert labirinto.Game.begin(graph).directions == labirinto.Game.begin(maze).directions
        assert labirinto.save(graph, "again.json") == []
        assert labirinto.load("again.json") == from_networkx(to_networkx(graph)) == maze
    chances = labirinto.analyze(maze).win_probability_from
    assert labirinto.analyze(stored).win_probability_from == pytest.approx(chances)
    assert len(labirinto.draw(stored).axes) == len(labirinto.draw(maze).axes)


def test_what_is_no_graph_is_refused():
    with pytest.raises(InputError, match="use load"):
        labirinto.check("facil")


@pytest.mark.parametrize("edges", ["edges", "links"])
def test_load_reads_node_link_json(edges):
    maze = read(cistern())
    assert read(json.dumps(nx.node_link_data(to_networkx(maze), edges=edges)), ".json") == maze


@pytest.mark.parametrize("key", ["node_default", "edge_default"])
def test_defaults_that_are_no_attributes_change_nothing(key):
    maze = read(cistern())
    graph = to_networkx(maze)
    graph.graph[key] = 3
    assert labirinto.from_networkx(graph) == maze


def test_broken_node_link_json_is_refused():
    assert "node-link" in refusal('{"nodes": [1], "edges": [2]}', ".json").message


@pytest.mark.parametrize("suffix", [".json", ".graphml", ".csv", ".txt", ".dot", ".html"])
def test_an_attribute_of_the_users_is_kept_or_named(suffix, folder):
    maze = read(cistern())
    maze.graph.nodes[5]["score"] = 3
    maze.graph.nodes[4]["seen"] = {1, 2}
    maze.graph.edges[1, 2, "L"]["toll"] = 7
    left_out = " ".join(labirinto.save(maze, f"maze{suffix}"))
    written = Path(f"maze{suffix}").read_text(encoding="utf-8")
    assert "seen" in left_out
    assert ("toll" in left_out) == (suffix != ".graphml") == ("toll" not in written)
    if suffix in (".json", ".graphml"):
        assert to_networkx(labirinto.load(f"maze{suffix}")).nodes[5]["score"] == 3
    else:
        assert "score" in left_out


def test_to_networkx_warns_of_what_it_leaves_out():
    maze = read(cistern())
    maze.graph.nodes[4]["seen"] = {1, 2}
    with pytest.warns(UserWarning, match="seen"):
        to_networkx(maze)


def test_from_grid_keeps_texts_and_the_messages_of_hazards(folder):
    grid = nx.grid_2d_graph(1, 9)
    grid.nodes[0, 3]["text"] = "Venta."
    grid.nodes[0, 5]["colour"] = "red"
    maze = labirinto.from_grid(grid, (0, 1), (0, 0), hazards={(0, 8): "Abismo"})
    assert list(maze.attribute("text").values()) == ["Venta."]
    assert list(maze.attribute("hazard").values()) == ["Abismo"]
    assert "colour" in labirinto.save(maze, "maze.json")[0]


@pytest.mark.parametrize("typed", ["L", "l", "leste", "LESTE"])
def test_a_move_is_spelled_as_in_the_game(typed):
    assert labirinto.Game.begin(read(cistern())).move(typed).position == 2
