from collections import Counter
from hashlib import sha256

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import labirinto
from labirinto.common.chance import Chance
from labirinto.files import encode
from labirinto.generation.carving import ALGORITHMS, wilson
from labirinto.maze.grid import Grid
from tests.analysis.support import few_explorer_games
from tests.support import assert_fair, codes

algorithms, seeds = st.sampled_from(list(ALGORITHMS)), st.integers(0, 10**6)


def assert_as_ordered(maze, crossroads, hazards, loops):
    graph = maze.undirected
    assert nx.is_connected(graph)
    assert (len(graph), len(maze.hazards())) == (crossroads, hazards)
    assert graph.number_of_edges() - crossroads + 1 == loops
    assert maze.positions()
    assert not any(set(ways) in ({"N", "S"}, {"L", "O"}) for ways in maze.passages().values())
    assert codes(maze, crossroads) == ([] if hazards else ["no-hazard"])
    assert_fair(maze)


@given(st.integers(40, 120) | st.integers(40, 5000), st.data(), algorithms, seeds)
def test_no_reasonable_request_is_refused(crossroads, data, algorithm, seed):
    tenth = st.just(crossroads // 10) | st.integers(0, crossroads // 10)
    hazards, loops = data.draw(tenth), data.draw(tenth)
    maze = labirinto.generate(
        crossroads, hazards=hazards, loops=loops, algorithm=algorithm, seed=seed
    )
    assert_as_ordered(maze, crossroads, hazards, loops)


@given(st.integers(0, 60), st.integers(0, 25), st.integers(0, 25), algorithms, seeds)
def test_any_request_is_met_or_refused(crossroads, hazards, loops, algorithm, seed):
    try:
        maze = labirinto.generate(
            crossroads, hazards=hazards, loops=loops, algorithm=algorithm, seed=seed
        )
    except labirinto.InputError:
        assert crossroads < 40 or max(hazards, loops) > crossroads // 10
    else:
        assert_as_ordered(maze, crossroads, hazards, loops)


@few_explorer_games
@settings(max_examples=settings().max_examples // 3)  # each solves for the odds many times
@given(
    st.integers(40, 300), st.sampled_from(["easy", "medium", "hard"]), st.data(), algorithms, seeds
)
def test_analyze_agrees_with_the_difficulty(crossroads, level, data, algorithm, seed):
    loops = data.draw(st.integers(0, crossroads // 10))
    maze = labirinto.generate(
        crossroads, loops=loops, difficulty=level, algorithm=algorithm, seed=seed
    )
    assert labirinto.analyze(maze).difficulty == level
    assert_as_ordered(maze, crossroads, max(1, len(maze.hazards())), loops)


@given(algorithms, seeds)
def test_without_loops_start_and_exit_are_the_furthest_apart(algorithm, seed):
    maze = labirinto.generate(loops=0, algorithm=algorithm, seed=seed)
    assert len(labirinto.solve(maze).moves) == nx.diameter(maze.undirected)


def test_wilson_makes_each_of_the_15_trees_of_a_3_by_2_grid_equally_often():
    chance, trees = Chance(1), Counter()
    for _tree in range(6000):
        wilson(grid := Grid(3, 2), chance)
        trees[tuple(frozenset(grid.ways(cell)) for cell in grid.cells())] += 1
    assert len(trees) == 15
    assert sum((count - 400) ** 2 / 400 for count in trees.values()) < 36.1  # chi-squared, 99.9%


def test_the_algorithms_feel_different():
    ends = {
        name: labirinto.analyze(
            labirinto.generate(2000, hazards=0, loops=0, algorithm=name, seed=1)
        ).dead_ends
        for name in ALGORITHMS
    }
    assert 2 * ends["backtracker"] < ends["wilson"] < ends["prim"]


@pytest.mark.parametrize(
    ("algorithm", "digest"),
    [
        ("backtracker", "f1ce7757aa70"),
        ("prim", "e5bc9340a722"),
        ("kruskal", "c2c318a388e1"),
        ("wilson", "06052a2c7930"),
    ],
)
def test_a_seed_is_the_same_maze_everywhere(algorithm, digest):
    maze = labirinto.generate(algorithm=algorithm, difficulty="medium", seed=2026)
    assert sha256(encode(maze, ".json").data).hexdigest()[:12] == digest


# Worked out by release 0.1.0, for no difficulty, then for easy, medium and hard.
RELEASED = {
    "backtracker": ["fca8d987d245", "2e5a8d425032", "8c583eeb2071", "6ba0e1929227"],
    "prim": ["96c2097cb1ff", "c59c948f7c04", "36170a53f196", "8455f6c0d85b"],
    "kruskal": ["e83e5d66a5ce", "a4b87b55f970", "0bec80acfa44", "4065a568f0fb"],
    "wilson": ["b05506295e4d", "e1374680b7bd", "54064d8d6571", "fd3c15e22017"],
}


@pytest.mark.parametrize("algorithm", RELEASED)
def test_a_seed_keeps_the_passages_ends_and_hazards_that_it_was_released_with(algorithm):
    def digest(level):
        maze = labirinto.generate(algorithm=algorithm, difficulty=level, seed=2026)
        cells, passages = sorted(maze.positions().items()), sorted(maze.graph.edges(keys=True))
        wordless = maze.start, maze.exit, cells, passages, sorted(maze.hazards())
        return sha256(repr(wordless).encode()).hexdigest()[:12]

    assert list(map(digest, [None, "easy", "medium", "hard"])) == RELEASED[algorithm]
