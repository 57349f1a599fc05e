"""What is missing from the map: when that is a fault, and which slip hides it."""

import pytest

from labirinto.referee.interpreting.commands import has_other_commands, invalid_lines
from labirinto.referee.rules.counting import counts_moves
from labirinto.referee.rules.outcomes import can_lose, can_win
from tests.referee.faults import give_up, on_invalid, three_strikes
from tests.referee.rules.tiny import (
    CAVE,
    DEEP,
    RING,
    at,
    briefly,
    changed,
    facts_of,
    player_of,
    said,
)
from tests.referee.simulated import NAMES
from tests.referee.styles import DIGITS, WASD, asks, each, own_menu

NO_EXIT = changed(CAVE, (2, "N", None))
NO_VICTORY = "No way leads to a victory."


@pytest.mark.parametrize(
    ("choices", "verdict", "reason"),
    [
        ({}, "fail", ""),
        (
            {"on_arrival": asks("Abrir o baú? (S/N)", "SN")},
            "unsure",
            " But there may be more, behind a question or a hazard that is not deadly.",
        ),
        (
            {"intro": "Tecle I para ver o inventário."},
            "unsure",
            " But the program has other commands, which the referee does not use.",
        ),
    ],
)
def test_what_is_missing_is_a_fault_unless_the_map_may_be_partial(choices, verdict, reason):
    (found,) = said(can_win, NO_EXIT, **choices)
    assert (found.verdict, found.message, found.explained_in) == (verdict, NO_VICTORY + reason, "")


def test_a_doubt_does_not_follow_from_another_rule():
    endless = changed(NO_EXIT, (1, "N", None))
    (sure,) = said(counts_moves, endless)
    (unsure,) = said(counts_moves, endless, intro="Veja o inventário.")
    assert briefly([sure]) == [("fail", "No ending was reached, so no count was seen.")]
    assert (sure.explained_in, unsure.verdict, unsure.explained_in) == ("can-win", "unsure", "")


# The exit is two rooms beyond 2, and the hazard is beside the start.
FAR = changed(CAVE | {3: {"S": 5}}, (2, "N", None), (5, "N", 3))


@pytest.mark.parametrize(
    ("maze", "slips", "cause"),
    [
        (CAVE, [(2, "N", None)], "2 N"),
        (FAR, [(2, "L", None)], "2 L"),
        (CAVE, [(1, "S", 6), (2, "N", None)], "2 N"),
        (FAR, [(2, "S", None), (5, "N", None)], "5 N"),
        (FAR, [(1, "N", 2), (5, "N", None)], "5 N"),
        (DEEP, [(5, "L", None), (5, "S", None)], "5 L"),
        (DEEP, [(2, "L", None)], ""),
    ],
    ids=[
        "the door of the exit",
        "a door on the way",
        "not an open wall",
        "not the door of a dead end",
        "not the door of a hazard",
        "the door of the exit, with no ending shown",
        "no door on the way, with no ending shown",
    ],
)
def test_the_slip_that_hides_the_victory(maze, slips, cause):
    (found,) = said(can_win, changed(maze, *slips), maze=maze)
    assert (found.verdict, found.cause) == ("fail", cause)
    assert found.explained_in == ("matches-maze" if cause else "")


def test_a_shut_door_hides_nothing_if_another_way_leads_behind_it():
    maze = changed(RING | {3: {"N": 7}}, (2, "N", None), (7, "S", 3))
    (found,) = said(can_win, changed(maze, (2, "L", None), (7, "S", None)), maze=maze)
    assert found.cause == "7 S"


def test_the_door_of_the_hazard_hides_the_defeat():
    (found,) = said(can_lose, changed(CAVE, (1, "N", None), (2, "S", None)), maze=CAVE)
    assert (found.message, found.cause) == ("No way leads to a defeat that ends the game.", "1 N")


@pytest.mark.parametrize(
    ("choices", "lines"),
    [
        ({}, ("K", "kkk", "7", "")),
        ({"intro": "K mostra o mapa, e 7 salva."}, ("Z", "zzz", "9", "")),
        ({"intro": "Tecle ENTER para sair."}, ("K", "kkk", "7")),
    ],
)
def test_no_invalid_line_is_a_command(choices, lines):
    assert invalid_lines(player_of(**choices)) == lines


def stairs(line):
    return at(5, line, lambda game: setattr(game, "at", 1))


VERBS = {"keys": {way: f"ir {name}" for way, name in NAMES.items()}, "offers": each("{name}")}
MENU = each("{key} - {name}", "\n")


@pytest.mark.parametrize(
    ("choices", "has_more"),
    [
        ({}, False),
        ({"opening": (("Use get 'item'. Seu nome:", bool),)}, True),
        ({"on_turn": stairs("u")}, True),
        ({"on_turn": stairs("descer")}, True),
        (VERBS | {"on_turn": stairs("ir descer")}, True),
        ({"keys": WASD, "offers": each("{key} ({side})")}, False),
        ({"keys": DIGITS, "offers": MENU, "on_turn": stairs("u")}, False),
        ({"keys": own_menu("a"), "offers": MENU, "on_turn": stairs("u")}, False),
        ({"on_turn": on_invalid(give_up)}, False),
        ({"on_turn": on_invalid(give_up, lambda line: len(line) > 1)}, False),
        ({"on_turn": on_invalid(three_strikes)}, False),
    ],
)
def test_other_commands_are_told_from_invalid_lines(choices, has_more):
    assert has_other_commands(facts_of(**choices)) == has_more
