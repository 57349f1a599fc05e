"""What generated mazes say, judged from the finished maze."""

import re
from collections import Counter
from dataclasses import astuple
from functools import cache
from itertools import pairwise, product

import networkx as nx
import pytest

import labirinto
from labirinto.generation.carving import ALGORITHMS
from labirinto.generation.setting import SETTING_FILES, pointing, read_setting, spare_perils

SETTINGS = {setting.name: setting for setting in map(read_setting, SETTING_FILES)}
COMPASS_WORD = re.compile(r"(?i)\b(?:norte|sul|leste|oeste)\b")


def texts_in(value):
    return [value] if isinstance(value, str) else [t for part in value for t in texts_in(part)]


@cache
def found_in(text, *choices):
    """Each choice that the text holds, with each direction in which it may be pointing."""
    return [(choice, way) for choice in choices for way in "NSLO" if pointing(choice, way) in text]


def said(text, choices):
    """Those of the choices that the text holds, turned in any direction."""
    return {choice for choice, _way in found_in(text, *choices)}


def shown(text, choices):
    """The directions in which the text points with any of the choices."""
    return {way for _choice, way in found_in(text, *choices)}


def thread_of(setting):
    return [setting.start, *setting.signs, setting.threshold]


def warnings_of(setting):
    return [warning for warning, _death in setting.perils + spare_perils()]


def repeats_in(maze):
    everything = texts_in([vars(SETTINGS[maze.name]).values(), spare_perils()])
    told = [*maze.attribute("text").values(), *maze.attribute("hazard").values()]
    counts = Counter(line for text in told for line in said(text, everything))
    assert counts.total() >= len(told)
    return [line for line, count in counts.items() if count > 1]


@pytest.fixture(
    scope="module", params=list(product(ALGORITHMS, [None, "easy", "medium", "hard"])), ids=str
)
def mazes(request):
    algorithm, level = request.param
    return [labirinto.generate(algorithm=algorithm, difficulty=level, seed=n) for n in range(15)]


def test_a_third_of_the_shortest_way_has_words_and_so_has_the_exit(mazes):
    for maze in mazes:
        route, texts = labirinto.solve(maze).route, maze.attribute("text")
        assert 3 * len(texts.keys() & route) >= len(route)
        assert texts[maze.exit] == SETTINGS[maze.name].ending


def test_nothing_is_said_twice(mazes):
    assert not any(map(repeats_in, mazes))


def test_nothing_is_said_twice_with_as_many_hazards_as_fit():
    assert not repeats_in(labirinto.generate(hazards=26, loops=0, algorithm="prim", seed=1))
    assert all(len(warnings_of(setting)) >= (2 * 50 - 4) // 3 for setting in SETTINGS.values())


def assert_truthful(maze):
    setting, passages = SETTINGS[maze.name], maze.passages()
    to_exit = nx.shortest_path_length(maze.graph, target=maze.exit)
    from_start = nx.shortest_path_length(maze.graph, source=maze.start)
    deaths, death_after = maze.attribute("hazard"), dict(setting.perils + spare_perils())
    for here, text in maze.attribute("text").items():
        for way in shown(text, thread_of(setting)):
            assert to_exit[passages[here][way]] == to_exit[here] - 1
        for warning, way in found_in(text, *death_after):
            assert deaths[passages[here][way]] == death_after[warning]
        if said(text, setting.astray):
            assert from_start[here] + to_exit[here] > to_exit[maze.start]


def test_no_sign_or_warning_lies(mazes):
    for maze in mazes:
        assert_truthful(maze)


def test_a_maze_that_outgrows_its_words_is_still_truthful():
    maze = labirinto.generate(1500, loops=150, seed=1)
    assert repeats_in(maze)
    assert_truthful(maze)


def test_whoever_heeds_the_words_is_never_more_than_a_move_off_the_way(mazes):
    """The player takes every choice that the words leave open, and turns back when told to."""
    for maze in mazes:
        setting, texts, choices = SETTINGS[maze.name], maze.attribute("text"), nx.DiGraph()
        for here, ways in maze.passages().items():
            text = texts.get(here, "")
            open_ways = shown(text, thread_of(setting)) or ways.keys() - shown(
                text, warnings_of(setting)
            )
            if not said(text, setting.astray):
                choices.add_edges_from((here, ways[way]) for way in open_ways)
        seen, route = nx.descendants(choices, maze.start), labirinto.solve(maze).route
        assert maze.exit in seen
        assert not seen & maze.hazards()
        assert seen <= {*route, *nx.node_boundary(maze.graph, route)}


def test_the_first_fork_has_a_sign_and_no_two_in_a_row_are_guesses(mazes):
    kinds = []
    for maze in mazes:
        setting, texts, safe = SETTINGS[maze.name], maze.attribute("text"), maze.undirected
        safe.remove_nodes_from(maze.hazards())
        forks = [texts[number] for number in labirinto.solve(maze).route if safe.degree[number] > 2]
        assert all(said(text, thread_of(setting) + setting.doubts) for text in forks)
        kinds.append("".join("!" if shown(text, thread_of(setting)) else "?" for text in forks))
    assert all(re.fullmatch(r"(!\??)*", forks) for forks in kinds)
    assert "".join(kinds).count("?") >= len(mazes)


def test_the_story_is_told_in_order(mazes):
    for maze in mazes:
        chapters, texts = SETTINGS[maze.name].chapters, maze.attribute("text")
        on_the_way = [texts.get(number) for number in labirinto.solve(maze).route]
        told = [text for text in on_the_way if text in chapters]
        assert told == chapters[: max(len(told), 1)]


def test_every_setting_comes_up():
    assert {labirinto.generate(5, seed=seed).name for seed in range(60)} == SETTINGS.keys()


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=[file.stem for file in SETTING_FILES])
def test_only_signs_and_warnings_name_a_direction_and_only_one(setting):
    pointers = thread_of(setting) + warnings_of(setting)
    for text in texts_in([astuple(setting), spare_perils()]):
        named = [word.lower() for word in COMPASS_WORD.findall(text)]
        assert named == (["norte"] if text in pointers else []), text


def test_no_two_settings_share_a_text():
    everything = sorted(texts_in([*map(astuple, SETTINGS.values()), spare_perils()]))
    assert not [text for text, following in pairwise(everything) if following.startswith(text)]


@pytest.mark.parametrize(
    ("way", "expected"),
    [
        ("N", "Ao norte, um sino. Norte! Vem do norte, rumo ao norte."),
        ("S", "Ao sul, um sino. Sul! Vem do sul, rumo ao sul."),
        ("L", "A leste, um sino. Leste! Vem do leste, rumo a leste."),
        ("O", "A oeste, um sino. Oeste! Vem do oeste, rumo a oeste."),
    ],
)
def test_a_text_is_turned_in_good_portuguese(way, expected):
    assert pointing("Ao norte, um sino. Norte! Vem do norte, rumo ao norte.", way) == expected
