"""The exact odds of the random walker, a player who picks each direction at random.

The game is an absorbing Markov chain, whose states are the crossroads where the game goes on. Let D
be the diagonal matrix of the number of passages from each state, A the adjacency matrix of the
states, and b the number of passages from each state into the exit. The chances h of winning then
solve the linear system (D - A) h = b.

D - A is an M-matrix, so Gaussian elimination is stable without pivoting, and the substitutions only
add terms of the same sign. A chance as small as 1e-30 is therefore accurate. It would be lost to
rounding if we computed it as 1 minus the chance of losing.
"""

import sys
from collections.abc import Container
from typing import Literal, NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy.sparse.linalg import splu

from labirinto.analysis.routes import reach
from labirinto.maze import Graph

Difficulty = Literal["easy", "medium", "hard"]

# A chance that is real but too small for a float is given as this, never as 0.
SMALLEST_CHANCE = sys.float_info.min
EASY_FROM, MEDIUM_FROM = 0.1, 0.01


class Odds(NamedTuple):
    """The chance that the game ends at each hazard or at the exit, and its mean number of moves."""

    endings: dict[int, float]
    expected_moves: float | None


def difficulty(win_probability: float) -> Difficulty:
    """Easy from 1 win in 10, medium from 1 in 100, and hard below that."""
    if win_probability >= EASY_FROM:
        return "easy"
    return "medium" if win_probability >= MEDIUM_FROM else "hard"


def odds(graph: Graph, start: int, ends: Container[int]) -> Odds:
    """The random walker's odds from the start. Every passage must be stated from both ends."""
    reached = reach(graph, start, ends)
    endings = {number: 0.0 for number in reached if number in ends}
    if start in ends or not endings:
        return Odds({start: 1.0}, 0.0) if endings else Odds({}, None)
    states = [number for number in reached if number not in ends]
    # The matrix is symmetric, so solving for the start's unit vector gives, for each state,
    # how many times on average the walker takes each passage out of it.
    uses = _solve(graph, states, np.eye(1, len(states))[0])
    for end in endings:
        endings[end] = _possible(sum(uses.get(before, 0.0) for _end, before in graph.edges(end)))
    return Odds(endings, sum(uses[number] * count for number, count in graph.out_degree(states)))


def win_chances(graph: Graph, exit: int, hazards: Container[int]) -> dict[int, float]:
    """The chance of winning from each crossroads. Passages may be one-sided."""
    chances = dict.fromkeys(graph, 0.0)
    if exit not in graph or exit in hazards:
        return chances
    before_exit = reach(graph.reverse(copy=False), exit, hazards)
    if states := [number for number in before_exit if number != exit and number not in hazards]:
        into_exit = np.array([graph.number_of_edges(number, exit) for number in states], float)
        chances |= {n: _possible(chance) for n, chance in _solve(graph, states, into_exit).items()}
    return chances | {exit: 1.0}


def _possible(chance: float) -> float:
    """Keep the chance of a possible event above 0 and at most 1, in spite of rounding."""
    return min(1.0, max(chance, SMALLEST_CHANCE))


def _solve(graph: Graph, states: list[int], right: NDArray[np.float64]) -> dict[int, float]:
    """Solve (D - A) x = right. That matrix is the graph's Laplacian, cut down to the states."""
    laplacian = nx.laplacian_matrix(graph, [*states, *set(graph) - set(states)], weight=None)
    matrix = laplacian[: len(states), : len(states)].astype(float).tocsc()
    factors = splu(matrix, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
    return dict(zip(states, factors.solve(right).tolist(), strict=True))
