"""The rule on walls and invalid lines."""

import pytest

from labirinto.autograder.evidence import Symptom
from labirinto.referee.rules.invalid import survives_invalid
from tests.referee.faults import (
    CRASH,
    back_to_the_start,
    give_up,
    on_invalid,
    on_wall,
    stop,
    three_strikes,
)
from tests.referee.rules.tiny import (
    CAVE,
    LARGE,
    all_four,
    at,
    briefly,
    changed,
    either,
    no_break,
    offering,
    said,
)

STAYS = "The player stays there, and is asked again."


@pytest.mark.parametrize(
    "choices",
    [{}, {"maze": CAVE}, {"on_turn": at(2, "L", CRASH)}, {"rooms": changed(CAVE, (5, "O", 6))}],
    ids=["alone", "with its maze", "a passage crashes", "a passage goes astray"],
)
def test_invalid_input_that_does_no_harm(choices):
    assert said(survives_invalid, **choices) == []


@pytest.mark.parametrize(
    ("line", "act", "told", "kind"),
    [
        ("K", give_up, '"K" ends the game', "ends"),
        ("kkk", CRASH, '"kkk" crashes the program', "ends"),
        ("7", stop("hung"), '"7" makes the program hang', "ends"),
        ("", back_to_the_start, "an empty line moves the player", "accepted"),
    ],
)
def test_an_invalid_line_is_told_with_what_it_does(line, act, told, kind):
    (found,) = said(survives_invalid, on_turn=at(5, line, act))
    assert found[:6] == ("fail", f"At 5, {told}.", f"L L {line}", (5,), STAYS, Symptom(kind, 3))
    assert bool(found.cause) == ("hang" in told)  # only a loop joins it to other slips


def test_a_line_that_does_harm_everywhere_is_told_once_and_another_line_too():
    harms = either(on_invalid(CRASH, str.isdigit), at(5, "K", give_up))
    assert [found.message for found in said(survives_invalid, on_turn=harms)] == [
        'At 1, "7" crashes the program.',
        'At 5, "K" ends the game.',
    ]


def test_a_run_of_invalid_lines_is_told_once():
    (found,) = said(survives_invalid, on_turn=on_invalid(three_strikes))
    assert (found.message, found.keys) == ("At 1, a run of invalid lines ends the game.", "K kkk 7")


@pytest.mark.parametrize("maze", [None, LARGE], ids=["alone", "with its maze"])
@pytest.mark.parametrize(
    ("act", "does"), [(CRASH, "crashes the program"), (give_up, "ends the game")]
)
def test_walls_that_all_break_are_told_once_under_this_rule(act, does, maze):
    (found,) = said(survives_invalid, LARGE, start=7, on_turn=on_wall(act), maze=maze)
    assert found[:5] == ("fail", f"At 7, S is a wall, but it {does}.", "S", (7,), STAYS)
    assert (found.symptom, found.cause, found.explained_in) == (Symptom("ends", 1), "7 S", "")


def test_a_wall_and_a_line_that_hang_in_one_loop_have_one_cause():
    hangs = either(at(5, "N", stop("hung")), at(6, "K", stop("hung")))
    wall, line = said(survives_invalid, on_turn=hangs)
    assert wall.cause == line.cause != ""


@pytest.mark.parametrize(("maze", "rule"), [(None, ""), (CAVE, "matches-maze")])
def test_a_wall_that_moves_the_player(maze, rule):
    (found,) = said(survives_invalid, on_turn=at(5, "N", back_to_the_start), maze=maze)
    assert briefly([found]) == [("fail", "At 5, N is a wall, but it moves the player.")]
    assert (found.symptom, found.explained_in) == (Symptom("wrong-place", 3, 1), rule)


def test_only_the_maze_tells_whether_a_crash_that_may_be_offered_is_a_wall():
    choices = {"on_turn": at(5, "N", CRASH), "offers": all_four}
    (alone,) = said(survives_invalid, **choices)
    (beside,) = said(survives_invalid, maze=CAVE, **choices)
    assert briefly([alone, beside]) == [
        ("unsure", "At 5, N breaks the program. Is it a wall, or a passage?"),
        ("fail", "At 5, N is a wall, but it crashes the program."),
    ]
    assert (alone.flags, beside.explained_in) == (("--maze",), "matches-maze")


def test_an_ending_that_is_not_offered_is_a_wall_only_if_the_maze_says_so():
    hidden = {"offers": offering({1: "L"})}
    assert briefly(said(survives_invalid, **hidden)) == [
        ("unsure", "At 1, N is not offered, and ends the game. Is it a wall?")
    ]
    assert said(survives_invalid, maze=CAVE, **hidden) == []
    (found,) = said(survives_invalid, maze=changed(CAVE, (1, "N", None)), **hidden)
    assert briefly([found]) == [("fail", "At 1, N is a wall, but it ends the game.")]
    assert found.explained_in == "matches-maze"


def test_all_that_a_missing_break_does_has_one_cause():
    remarks = said(survives_invalid, **no_break(6, 1))
    assert {(found.verdict, found.crossroads, found.cause) for found in remarks} == {
        ("fail", (6,), "6 ")
    }


def test_a_case_that_runs_on_into_a_hazard_has_one_cause():
    def dies(game, _line):
        if game.at == 6:
            game.at, game.moves = 4, game.moves + 1
            return True
        return False

    remarks = said(survives_invalid, on_turn=dies)
    assert {(found.verdict, found.cause) for found in remarks} == {("fail", "6 ")}
    assert {found.message for found in remarks} >= {
        "At 6, S is a wall, but it ends the game.",
        'At 6, "K" ends the game.',
    }


def test_two_lines_that_do_harm_only_together_are_a_run():
    def second_error(game):
        game.errors += 1
        return game.errors == 2 and give_up(game)

    harms = either(on_invalid(CRASH, lambda line: len(line) == 1), on_invalid(second_error))
    assert said(survives_invalid, on_turn=harms)[-1].message == (
        "At 2, a run of invalid lines ends the game."
    )
