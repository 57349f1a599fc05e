import random
from fractions import Fraction
from itertools import permutations
from math import sqrt

import networkx as nx
import pytest
from hypothesis import given
from scipy.stats import binomtest

import labirinto
from labirinto import Game
from labirinto.analysis.phrases import chance_words
from labirinto.analysis.walker import SMALLEST_CHANCE, difficulty, win_chances
from labirinto.files.shipped import shipped_file
from tests.analysis.support import few_explorer_games
from tests.support import cistern, documents, linked, read


def exactly(maze, reward):
    """The mean reward at the end, plus `reward(None)` a move, by elimination on fractions."""
    passages, ends = maze.passages(), maze.hazards() | {maze.exit}
    rows = {}
    for here in passages.keys() - ends:
        share = Fraction(1, len(passages[here]))
        rows[here] = {there: share for there in passages[here].values() if there not in ends}
        rows[here][None] = reward(None) + share * sum(
            map(reward, ends & {*passages[here].values()})
        )
    for here, row in rows.items():
        stay = row.pop(here, 0)
        row.update({key: value / (1 - stay) for key, value in row.items()})
        for other in rows.values():
            if weight := other.pop(here, 0):
                other.update({key: other.get(key, 0) + weight * v for key, v in row.items()})
    return {here: row[None] for here, row in rows.items()}


@pytest.mark.parametrize(("length", "start"), [(2, 1), (10, 3), (5000, 1)])
def test_a_corridor_is_the_gamblers_ruin(length, start):
    corridor = (f"{n} L {n + 1}" for n in range(length))
    analysis = labirinto.analyze(read(linked(*corridor, start=start, exit=length, hazards=[0])))
    assert analysis.win_probability == pytest.approx(start / length, rel=1e-8)
    assert analysis.expected_moves == pytest.approx(start * (length - start), rel=1e-8)


@few_explorer_games
@given(documents(side=5))
def test_odds_match_exact_fractions(document):
    maze = read(document)
    analysis = labirinto.analyze(maze)
    wins = exactly(maze, lambda end: end == maze.exit)
    assert analysis.win_probability == pytest.approx(wins[maze.start], rel=1e-10)
    assert analysis.expected_moves == pytest.approx(exactly(maze, lambda e: e is None)[maze.start])
    for hazard, share in analysis.hazard_shares.items():
        assert share == pytest.approx(exactly(maze, lambda e, h=hazard: e == h)[maze.start])
    from_each = dict.fromkeys(maze.hazards(), 0) | wins | {maze.exit: 1}
    assert analysis.win_probability_from == pytest.approx(from_each)


def comb(teeth):
    spine = [f"{n} L {n + 1}" for n in range(teeth)]
    pits = {n: 10_000 + n for n in range(teeth)}
    stubs = [f"{n} S {pit}" for n, pit in pits.items()]
    return read(linked(*spine, *stubs, start=0, exit=teeth, hazards=pits.values()))


@pytest.mark.parametrize("teeth", [72, 600])
def test_tiny_chances_keep_their_digits(teeth):
    # Along a comb, 3 h(n) = h(n - 1) + h(n + 1): every other Fibonacci number.
    here, ahead = 1, 2
    for _tooth in range(teeth - 1):
        here, ahead = ahead, 3 * ahead - here
    analysis = labirinto.analyze(comb(teeth))
    assert analysis.win_probability == pytest.approx(1 / ahead, rel=1e-10, abs=0)
    assert analysis.win_probability < 1e-29
    assert analysis.explorer_win_probability == 0.5**teeth


def test_a_chance_too_small_for_a_float_is_not_impossible():
    analysis = labirinto.analyze(comb(1200))
    assert analysis.win_probability == analysis.explorer_win_probability == SMALLEST_CHANCE
    assert chance_words(analysis.win_probability) == "under 1 in 10^307"


@few_explorer_games
def test_games_played_by_the_real_rules_agree():
    maze, games, choose = labirinto.load(shipped_file("facil")), 1500, random.Random(1).choice
    wins = moves = 0
    for _game in range(games):
        game = Game.begin(maze)
        while not game.outcome:
            game = game.move(choose(game.directions))
        wins, moves = wins + (game.outcome == "won"), moves + game.moves
    analysis = labirinto.analyze(maze)
    chance = analysis.win_probability
    assert abs(wins / games - chance) < 4 * sqrt(chance * (1 - chance) / games)
    assert moves / games == pytest.approx(analysis.expected_moves, rel=0.1)


@few_explorer_games
def test_the_chance_from_each_crossroads_agrees_with_simulation():
    maze, games, choose = labirinto.load("facil"), 400, random.Random(2).choice
    neighbours = {number: list(maze.graph[number]) for number in maze.graph}
    ends = maze.hazards() | {maze.exit}

    def wins_from(number):
        while number not in ends:
            number = choose(neighbours[number])
        return number == maze.exit

    chances = labirinto.analyze(maze).win_probability_from
    assert chances.keys() == neighbours.keys()
    for number, chance in chances.items():
        wins = sum(wins_from(number) for _game in range(games))
        assert binomtest(wins, games, chance).pvalue > 0.01 / len(chances)


def explorer_by_enumeration(maze):
    """The mean over every order in which the explorer could try each crossroads' passages."""
    passages, hazards = maze.passages(), maze.hazards()

    def wins(agenda, seen):
        here, *later = agenda
        if here in seen:
            return wins(later, seen)
        if here == maze.exit or here in hazards:
            return Fraction(here == maze.exit)
        orders = list(permutations(set(passages[here].values()) - seen))
        return sum(wins([*order, *later], seen | {here}) for order in orders) / len(orders)

    return wins([maze.start], frozenset())


@given(documents(side=4, loops=False))
def test_the_explorer_is_exact_without_loops(document):
    analysis = labirinto.analyze(maze := read(document))
    assert analysis.explorer_win_probability == pytest.approx(explorer_by_enumeration(maze))
    assert analysis.explorer_margin == 0


@given(documents(side=3))
def test_the_explorers_estimate_is_near_the_truth(document):
    analysis = labirinto.analyze(maze := read(document))
    error = abs(analysis.explorer_win_probability - explorer_by_enumeration(maze))
    assert error <= 2.5 * analysis.explorer_margin + 1e-12
    assert analysis.explorer_margin < 0.011


@few_explorer_games
@given(documents())
def test_routes_and_structure_match_networkx(document):
    maze = read(document)
    analysis, graph, at = labirinto.analyze(maze), maze.undirected, maze.positions()
    safe, ends = nx.restricted_view(graph, maze.hazards(), []), (maze.start, maze.exit)
    route = nx.shortest_path(safe, *ends)
    cuts = [n for n in route[1:-1] if not nx.has_path(nx.restricted_view(safe, [n], []), *ends)]
    assert analysis.chokepoints == cuts
    assert analysis.loops == len(nx.cycle_basis(graph))
    assert analysis.dead_ends == sum(d == 1 and n not in ends for n, d in graph.degree)
    solution = labirinto.solve(maze)
    assert analysis.shortest_moves == len(solution.moves) == len(route) - 1
    game = Game.begin(maze)
    for way in solution.moves:
        game = game.move(way)
    assert game.outcome == "won"

    def length(a, b, _edge):
        return abs(at[a][0] - at[b][0]) + abs(at[a][1] - at[b][1])

    assert labirinto.solve(maze, by="length").length == nx.dijkstra_path_length(safe, *ends, length)


def test_wall_followers():
    analysis = labirinto.analyze(read(cistern()))
    assert vars(analysis.left_hand) == {"fate": "hazard", "crossroads": 3, "moves": 2}
    assert vars(analysis.right_hand) == {"fate": "exit", "crossroads": 5, "moves": 3}
    # The start is on the west side of a ring, so the right hand rests on the island in its middle.
    ring = linked("1 N 3", "3 L 4", "4 S 5", "5 O 6", "6 N 1", "3 N 2")
    analysis = labirinto.analyze(read(ring))
    assert (analysis.left_hand.fate, analysis.right_hand.fate) == ("exit", "circles")


def test_a_game_that_cannot_end():
    analysis = labirinto.analyze(read(linked("1 L 3", "2 L 4")))
    assert (analysis.win_probability, analysis.explorer_win_probability) == (0, 0)
    assert (analysis.expected_moves, analysis.shortest_moves, analysis.chokepoints) == (
        None,
        None,
        [],
    )


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0, "0%"),
        (1, "100%"),
        (0.99999, "> 99.9%"),
        (0.0004, "1 in 2,500"),
        (4e-31, "1 in 2.5 x 10^30"),
    ],
)
def test_a_chance_in_words(chance, words):
    assert chance_words(chance) == words


def test_the_fewest_moves_and_the_fewest_cells_are_different_ways():
    detour = "1 N 3", "3 L 4", "4 S 2"
    stairs = "1 L 5", "5 S 6", "6 L 7", "7 L 8", "8 N 2"
    document = linked(*detour, *stairs)
    cells = [0, 9], [3, 9], [0, 0], [3, 0], [1, 9], [1, 10], [2, 10], [3, 10]
    for number, cell in enumerate(cells, 1):
        document["crossroads"][str(number)]["at"] = cell
    by_moves, by_length = (labirinto.solve(read(document), by=by) for by in ("moves", "length"))
    assert (by_moves.moves, by_moves.length) == ("NLS", 21)
    assert (by_length.moves, by_length.length) == ("LSLLN", 5)


@pytest.mark.parametrize("by", ["moves", "length"])
def test_no_way_goes_through_a_hazard_or_the_exit(by):
    corridor = nx.grid_2d_graph(5, 1)
    maze = labirinto.from_grid(corridor, (2, 0), (3, 0), hazards=[(1, 0)])
    found = [labirinto.solve(maze, by=by, to=number) for number in range(1, 6)]
    assert [way and way.moves for way in found] == [None, "O", "", "L", None]


def test_the_explorers_margin_is_wilsons_at_95_percent():
    ring = linked("1 L 3", "3 S 4", "4 O 5", "5 N 1", "3 L 2", "5 S 6", hazards=[6])
    analysis = labirinto.analyze(read(ring))
    share = analysis.explorer_win_probability
    low, high = binomtest(round(share * 10_000), 10_000).proportion_ci(0.95, "wilson")
    assert analysis.explorer_margin == pytest.approx(max(share - low, high - share), rel=1e-4)


def test_there_is_no_chance_behind_a_hazard_or_with_a_deadly_exit():
    graph = read(linked("1 L 2", "1 O 3", "3 O 4")).graph
    assert win_chances(graph, 2, {3}) == {1: 0.5, 2: 1, 3: 0, 4: 0}
    assert (
        set(win_chances(graph, 2, {2}).values()) == set(win_chances(graph, 9, ()).values()) == {0}
    )


def test_crossroads_that_share_a_cell_have_a_way_of_no_length():
    document = linked("3 L 1", "1 L 2", start=3)
    for place in document["crossroads"].values():
        place["at"] = [0, 0]
    assert vars(labirinto.solve(read(document), by="length")) == {
        "route": (3, 1, 2),
        "moves": "LL",
        "length": 0,
    }


def test_without_positions_a_way_has_no_length():
    maze = read(linked("1 L 2"))
    assert labirinto.solve(maze).length is None
    with pytest.raises(labirinto.InputError, match="--layout"):
        labirinto.solve(maze, by="length")
    with pytest.raises(labirinto.InputError, match="no crossroads 9"):
        labirinto.solve(maze, to=9)


def test_nothing_behind_a_hazard_is_reached():
    analysis = labirinto.analyze(read(linked("1 L 3", "3 L 4", "4 L 2", "4 S 5", hazards=[3, 5])))
    assert (analysis.shortest_moves, analysis.win_probability) == (None, 0)
    assert (analysis.hazard_shares, analysis.expected_moves) == ({3: 1, 5: 0}, 1)
    assert (analysis.explorer_win_probability, analysis.explorer_margin) == (0, 0)


def test_with_no_hazard_in_reach_everybody_wins():
    analysis = labirinto.analyze(read(linked("1 L 2", "1 S 4", "2 L 3", hazards=[3])))
    assert analysis.win_probability == pytest.approx(1)
    assert (analysis.explorer_win_probability, analysis.explorer_margin) == (1, 0)


def test_a_passage_between_two_ends_is_never_walked():
    ring = linked("1 L 2", "1 S 4", "4 L 3", "3 N 2", hazards=[3])
    analysis = labirinto.analyze(read(ring))
    assert analysis.win_probability == pytest.approx(2 / 3)  # the gambler's ruin again
    assert (analysis.explorer_win_probability, analysis.explorer_margin) == (0.5, 0)


@pytest.mark.parametrize(("ends", "wins"), [({"exit": 1}, 1), ({"hazards": [1]}, 0)])
def test_a_game_that_begins_at_an_end_takes_no_move(ends, wins):
    analysis = labirinto.analyze(read(linked("1 L 2", **ends)))
    assert (analysis.win_probability, analysis.expected_moves) == (wins, 0)
    assert sum(analysis.hazard_shares.values()) == 1 - wins


def test_a_wall_follower_who_is_walled_in_goes_nowhere():
    document = linked("2 L 3")
    document["crossroads"]["1"] = {}
    analysis = labirinto.analyze(read(document))
    assert vars(analysis.left_hand) == {"fate": "circles", "crossroads": None, "moves": 0}


def test_a_one_sided_passage_or_a_missing_end_gets_no_figures():
    one_sided = cistern()
    one_sided["crossroads"]["4"]["N"] = 1
    for document in one_sided, cistern() | {"start": 9}, cistern() | {"exit": 9}:
        with pytest.raises(labirinto.InputError, match="labirinto check lists them"):
            labirinto.analyze(read(document))


def test_each_difficulty_begins_at_its_stated_chance():
    chances = 0.1, 0.0999, 0.01, 0.00999
    assert list(map(difficulty, chances)) == ["easy", "medium", "medium", "hard"]


def test_the_explorers_estimate_is_the_same_every_time():
    maze = labirinto.load(shipped_file("medio"))
    assert (first := labirinto.analyze(maze)).explorer_margin > 0
    assert labirinto.analyze(maze) == first
