"""The three mazes keep the promises that make them fair."""

import networkx as nx
import pytest

import labirinto
from labirinto.files.shipped import SHIPPED, shipped_file
from tests.analysis.support import few_explorer_games
from tests.support import assert_fair


@few_explorer_games
@pytest.mark.parametrize(("level", "name"), SHIPPED.items())
def test_shipped_maze(level, name, tmp_path):
    maze = labirinto.load(shipped_file(name))
    analysis = labirinto.analyze(maze)
    assert labirinto.check(maze) == []
    assert 40 <= analysis.crossroads <= 99
    assert analysis.difficulty == level
    assert analysis.shortest_moves >= 15
    assert len(set(maze.attribute("hazard").values())) >= 5
    assert not nx.is_forest(maze.undirected)
    assert nx.is_forest(maze.undirected.subgraph(maze.graph.nodes - maze.attribute("text").keys()))
    labirinto.save(maze, tmp_path / "copy.json")
    assert (tmp_path / "copy.json").read_bytes() == shipped_file(name).read_bytes()


@pytest.mark.parametrize("name", ["facil", "medio"])
def test_the_easier_mazes_name_each_deadly_way(name):
    """The hard one leaves them to be worked out: see test_shipped_clues.py."""
    assert_fair(labirinto.load(shipped_file(name)))
