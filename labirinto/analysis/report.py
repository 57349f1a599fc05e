"""All the figures about one maze."""

from dataclasses import dataclass

import networkx as nx

from labirinto.analysis.explorer import explorer_odds
from labirinto.analysis.routes import reach, way_to
from labirinto.analysis.structure import LEFT_HAND, RIGHT_HAND, WallWalk, chokepoints, follow_wall
from labirinto.analysis.walker import Difficulty, difficulty, odds, win_chances
from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.maze import Maze
from labirinto.maze.compass import one_sided
from labirinto.maze.from_graph import as_maze
from labirinto.maze.graph import AnyGraph


@dataclass(frozen=True)
class Analysis:
    """The fields are the keys of `labirinto analyze --json`; docs/analysis.md defines them."""

    crossroads: int
    hazards: int
    dead_ends: int
    loops: int
    shortest_moves: int | None
    chokepoints: list[int]
    win_probability: float
    expected_moves: float | None
    hazard_shares: dict[int, float]
    explorer_win_probability: float
    explorer_margin: float
    left_hand: WallWalk
    right_hand: WallWalk
    difficulty: Difficulty
    win_probability_from: dict[int, float]


def analyze(maze: Maze | AnyGraph) -> Analysis:
    """Measure the maze's structure and the chances of winning it.

    Args:
        maze: a maze or NetworkX graph whose passages match, and whose numbers all exist.

    >>> corridor = labirinto.from_grid(nx.grid_2d_graph(3, 1), (1, 0), (2, 0), hazards=[(0, 0)])
    >>> labirinto.analyze(corridor).win_probability
    0.5
    """
    maze = as_maze(maze)
    passages, start, exit_ = maze.stated_passages(), maze.start, maze.exit
    if one_sided(passages) or start not in passages or exit_ not in passages:
        raise InputError(
            _("The maze has unmatched passages or unknown numbers. labirinto check lists them.")
        )
    graph = maze.graph
    joined = {start} | nx.descendants(graph, start)
    hazards = maze.hazards().intersection(joined)
    ends = hazards | {exit_}
    walkable = reach(graph, start, ends)
    route = way_to(walkable, exit_) if exit_ in walkable and exit_ not in hazards else None
    endings, expected_moves = odds(graph, start, ends)
    win_probability = endings[exit_] if route else 0.0
    explorer = explorer_odds(graph, start, exit_, hazards)
    return Analysis(
        crossroads=len(joined),
        hazards=len(hazards),
        dead_ends=sum(len(passages[n]) == 1 and n not in (start, exit_) for n in joined),
        loops=sum(len(passages[number]) for number in joined) // 2 - len(joined) + 1,
        shortest_moves=len(route) - 1 if route else None,
        chokepoints=chokepoints(graph, route, hazards) if route else [],
        win_probability=win_probability,
        expected_moves=expected_moves,
        hazard_shares={number: endings.get(number, 0.0) for number in sorted(hazards)},
        explorer_win_probability=explorer.chance,
        explorer_margin=explorer.margin,
        left_hand=follow_wall(passages, start, exit_, hazards, LEFT_HAND),
        right_hand=follow_wall(passages, start, exit_, hazards, RIGHT_HAND),
        difficulty=difficulty(win_probability),
        win_probability_from=dict(sorted(win_chances(graph, exit_, maze.hazards()).items())),
    )
