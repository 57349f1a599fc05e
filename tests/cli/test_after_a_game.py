"""What `play` offers at a terminal once a game has ended."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from itertools import pairwise

import click
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

import labirinto
from labirinto import Game, narrator
from labirinto.cli import keyboard, play
from labirinto.common.console import ask
from labirinto.views import text_map
from tests.support import STEP, cistern, documents, linked, put, read, run

DEFEAT = "L\nL\n"


@pytest.fixture
def terminal(folder, monkeypatch):
    """Plays as if at a terminal of 80 columns, and returns what was printed."""
    monkeypatch.setattr(play, "is_terminal", lambda _stream: True)
    monkeypatch.setattr(keyboard, "read_line", lambda prompt, _shortcuts: ask(prompt))
    monkeypatch.setattr(click, "get_app_dir", lambda name: folder / "home" / name)
    monkeypatch.setenv("COLUMNS", "80")
    put("maze.json", cistern())

    def play_at_terminal(typed, *args):
        result = run("play", *(args or ["maze.json"]), typed=typed)
        assert result.exit_code == 0
        return result.stdout

    return play_at_terminal


def drawn(maze, trail, width=200):
    rows, is_whole = text_map.draw(maze, trail, width)
    return ["".join(getattr(tile, "text", tile) for tile in row) for row in rows], is_whole


def test_after_a_defeat_the_map_shows_only_what_was_walked(terminal):
    assert terminal(DEFEAT + "mapa\n\n").split(narrator.OFFER)[1].strip().splitlines() == [
        "▒▒▒▒▒▒▒▒▒▒▒▒▒▒",
        "▒▒I ······X@▒▒",
        "▒▒▒▒▒▒? ▒▒▒▒▒▒",
        text_map.LEGEND_OF_WALK,
    ]


def test_each_turn_tells_the_way_back(terminal):
    assert "Você veio do norte.\nCaminhos: Norte (N), Leste (L)" in terminal("L\nS\n")


def test_a_random_maze_is_made_to_order_every_time(terminal):
    told = run("play", "--crossroads", 12, "--difficulty", "easy", typed="sair\nT\nsair\n\n")
    assert told.stderr.count("--crossroads 12 --loops 0 --difficulty easy") == 2


@pytest.mark.parametrize(
    ("keys", "line"),
    [("\x1b[A", "norte"), ("\x1b[D", "oeste"), ("sar\x1b[Di\r", "sair"), ("\x04", None)],
)
def test_an_arrow_walks_unless_a_line_is_being_typed(keys, line, monkeypatch):
    monkeypatch.setattr(keyboard, "create_output", lambda _stream: DummyOutput())
    with create_pipe_input() as typing, create_app_session(typing, DummyOutput()):
        typing.send_text(keys)
        # The browser's tests may have left an event loop running in this thread.
        reading = ThreadPoolExecutor().submit(
            copy_context().run, keyboard.read_line, "> ", narrator.ARROWS
        )
        assert reading.result() == line


def test_the_whole_map_is_shown_to_whoever_asks(terminal):
    assert terminal(DEFEAT + "revelar\n\n").split("Derrota!\n")[1].splitlines() == [
        "Movimentos válidos: 2",
        "",
        narrator.OFFER,
        "",
        "▒▒▒▒▒▒▒▒▒▒▒▒▒▒",
        "▒▒I ······X@▒▒",
        "▒▒▒▒▒▒  ▒▒▒▒▒▒",
        "▒▒▒▒▒▒    F ▒▒",
        "▒▒▒▒▒▒▒▒▒▒▒▒▒▒",
        text_map.LEGEND,
        "",
        narrator.OFFER,
    ]


def test_another_game_begins_afresh_with_a_trail_of_its_own(terminal, folder):
    printed = terminal(DEFEAT + "J\nL\nS\nL\nM\nsair\n", "maze.json", "--trail", "last.svg")
    assert "Vitória!\nMovimentos válidos: 3\n" in printed
    assert "▒▒I ····  X ▒▒" in printed
    run("play", "maze.json", "--trail", "won.svg", typed="L\nS\nL\n")
    assert (folder / "last.svg").read_bytes() == (folder / "won.svg").read_bytes()


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        (DEFEAT + "\nM\n", 1),
        (DEFEAT + "Sair\nM\n", 1),
        (DEFEAT, 1),
        (DEFEAT + "N\nS\nL\nO\n\n", 5),
        ("sair\n\n", 1),
        ("L\n", 0),  # the input ended during the game
    ],
)
def test_the_offer_stands_until_the_player_leaves(typed, offers, terminal):
    printed = terminal(typed)
    assert (printed.count(narrator.OFFER), printed.count(narrator.KEYS)) == (offers, 1)
    assert "▒" not in printed


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
def test_a_redirection_of_any_stream_gets_one_game_and_leaves_no_file(
    stream, terminal, folder, monkeypatch
):
    monkeypatch.setattr(play, "is_terminal", lambda other: other is not getattr(play.sys, stream))
    assert terminal("sair\nM\nJ\n", "--random").endswith("Você desistiu.\nMovimentos válidos: 0\n")
    assert not (folder / "home").exists()


@pytest.fixture
def seeds(monkeypatch):
    """Makes each "random" seed come twice, so that a setting repeats unless that is prevented."""
    twice = (seed // 2 for seed in range(1000))
    monkeypatch.setattr("labirinto.generation.fresh_seed", lambda: next(twice))


def names_played(printed):
    lines = printed.splitlines()
    return [lines[index - 2] for index, line in enumerate(lines) if line == narrator.KEYS]


def test_two_random_mazes_in_a_row_differ_in_setting_even_in_two_runs(terminal, seeds):
    names = names_played("".join(terminal("sair\nT\nsair\n\n", "--random") for _run in range(4)))
    assert len(names) == 8
    assert all(before != after for before, after in pairwise(names))


def test_they_differ_too_where_nothing_can_be_stored(terminal, seeds):
    put("home", "A file, where the folder should be.")
    first, second = names_played(terminal("sair\nT\nsair\n\n", "--random"))
    assert first != second


def test_the_command_that_is_told_repeats_the_random_maze(terminal, seeds):
    told = run("play", "--random", typed="sair\nT\nsair\n\n")
    command = told.stderr.splitlines()[-1].split("labirinto ")[-1].split()
    assert json.loads(run(*command).stdout)["name"] == names_played(told.stdout)[-1]


@settings(max_examples=25)
@given(documents(), st.text("NSLO", max_size=30))
def test_the_tiles_round_each_crossroads_are_as_the_maze_and_the_walk_say(document, moves):
    maze = read(document)
    game = Game.begin(maze)
    trail = [game.position]
    for way in moves:
        game = game.move(way)
        trail += [game.position] * (game.position != trail[-1])
    lines, is_whole = drawn(maze, trail)
    assert is_whole
    walked = set(map(frozenset, pairwise(trail)))
    for number, place in document["crossroads"].items():
        x, y = place["at"][0] + 1, place["at"][1] // 3 * 2 + 1
        assert ("@" in lines[y][2 * x : 2 * x + 2]) == (int(number) == game.position)
        for way, (dx, dy) in STEP.items():
            passage = "··" if {int(number), place.get(way)} in walked else "  "
            assert lines[y + dy][2 * (x + dx) :][:2] == (passage if way in place else "▒▒")


def test_a_narrow_terminal_gets_the_part_where_the_player_stopped(terminal, monkeypatch):
    maze = labirinto.generate(600, seed=1)
    for stop in maze.start, maze.exit, 300:
        whole, part = (drawn(maze, [stop], width) for width in (999, 39))
        assert (whole[1], part[1]) == (True, False)
        assert "@" in "".join(part[0])
        assert all(
            len(cut) == 38 and cut in line for line, cut in zip(whole[0], part[0], strict=True)
        )
    monkeypatch.setenv("COLUMNS", "10")
    assert text_map.CROPPED in terminal(DEFEAT + "M\n")


def test_a_draft_has_a_map_too():
    document = linked("1 L 2", exit=9)
    document["crossroads"] |= {"3": {}}
    document["crossroads"]["2"]["S"] = 3  # stated from one end only
    lines, _is_whole = drawn(read(document), [1, 2, 3])
    assert "I ····" in "".join(lines)
    assert "·@" in "".join(lines)
