"""The rules on following the maze, and on the way back."""

import pytest

from labirinto.autograder.evidence import Symptom
from labirinto.referee.rules.passages import matches_maze, passages_match
from tests.referee.faults import CRASH, back_to_the_start, hazards_send_back, lives_on, on_wall
from tests.referee.rules.tiny import (
    CAVE,
    DEEP,
    LARGE,
    RING,
    all_four,
    at,
    briefly,
    changed,
    no_break,
    said,
)

HINT = " Other keys go to the same place: is a `break` missing?"


@pytest.mark.parametrize("maze", [None, RING], ids=["alone", "with its maze"])
@pytest.mark.parametrize("rule", [matches_maze, passages_match])
def test_a_right_maze(rule, maze):
    assert said(rule, RING, maze=maze) == []


def test_a_maze_that_is_not_the_programs():
    other = {number: {} for number in RING}
    assert briefly(said(matches_maze, RING, maze=other)) == [
        ("fail", "The program differs from the maze almost everywhere. Is it the right file?")
    ]


def test_a_wrong_start():
    (found,) = said(matches_maze, start=5, maze=CAVE)
    assert found[:4] == ("fail", "The game starts at 5; the maze says 1.", "", (5,))
    assert found.symptom == Symptom("wrong-place", 0, 5, 1)


def test_a_wrong_passage():
    (found,) = said(matches_maze, changed(RING, (5, "S", 6)), maze=RING)
    assert found[:4] == ("fail", "At 5, S leads to 6; the maze says 7.", "L L S", (5,))
    assert found[4:8] == ("The player comes to 7.", Symptom("wrong-place", 3, 6, 7), "5 S", "")


def test_a_wrong_passage_is_not_followed_where_the_screen_tells_the_number():
    (found,) = said(matches_maze, changed(DEEP, (6, "N", 1)), maze=DEEP)
    assert (found.keys, found.expected) == ("L S N", "The player comes to 2.")


def test_in_the_dark_a_wrong_passage_is_followed_until_it_shows():
    (found,) = said(matches_maze, changed(DEEP, (6, "N", 1)), maze=DEEP, place="")
    assert found.keys == "L S N L L"
    assert found.expected == (
        "The player comes to 2. From there the last keys (L, L) would all work. They are typed "
        "only to show that the player is somewhere else."
    )


def test_of_the_open_walls_of_a_room_only_the_first_is_told():
    rooms = changed(RING, (5, "N", 1), (7, "S", 1), (7, "L", 2))
    first, second = said(matches_maze, rooms, maze=RING)
    assert first[:3] == ("fail", "At 5, N leads to 1; the maze says that there is a wall.", "L L N")
    assert (first.expected, first.explained_in) == ("The player stays at 5.", "")
    assert second.cause.startswith("7 ")


def test_a_wrong_passage_does_not_hide_an_open_wall_of_its_room():
    remarks = said(matches_maze, changed(RING, (5, "N", 1), (5, "S", None)), maze=RING)
    assert [found.cause for found in remarks] == ["5 S", "5 N"]


def test_walls_that_all_break_are_told_once_and_follow_from_the_rule_on_walls():
    (found,) = said(matches_maze, LARGE, on_turn=on_wall(CRASH), maze=LARGE)
    assert found.message == "At 1, S breaks the program; the maze says that there is a wall."
    assert found.explained_in == "survives-invalid"


def test_a_missing_break_is_told_by_its_passage_and_not_by_its_walls():
    (found,) = said(matches_maze, maze=CAVE, **no_break(6, 1))
    assert (found.message, found.cause) == ("At 6, N leads to 1; the maze says 2." + HINT, "6 ")


@pytest.mark.parametrize(
    ("slip", "told", "keys", "symptom", "cause"),
    [
        (
            (5, "O", 6),
            "At 2, L leads to 5; but at 5, O leads to 6.",
            "L L O",
            Symptom("wrong-place", 3, 6, 2),
            "5 O",
        ),
        (
            (5, "O", None),
            "At 2, L leads to 5; but at 5, O does not move the player.",
            "L L O",
            Symptom("refused", 3, None, 2),
            "5 O",
        ),
        (
            (5, "O", 4),
            "At 2, L leads to 5; but at 5, O ends the game.",
            "L L O",
            Symptom("ends", 3, None, 2),
            "5 O",
        ),
        (
            (5, "S", 1),
            "At 5, S leads to 1; but at 1, N ends the game.",
            "L L S N",
            Symptom("wrong-place", 3, 1),
            "5 S",
        ),
    ],
)
def test_a_passage_that_does_not_lead_back_is_told_once(slip, told, keys, symptom, cause):
    (found,) = said(passages_match, changed(CAVE, slip))
    here, there = found.crossroads
    assert found[:3] == ("fail", told, keys)
    assert told.startswith(f"At {here}, {keys.split()[-2]} leads to {there};")
    assert found[4:8] == (f"The player is back at {here}.", symptom, cause, "")


@pytest.mark.parametrize("slip", [(5, "O", None), (5, "S", 1)])
def test_a_passage_that_does_not_lead_back_follows_from_the_maze(slip):
    (found,) = said(passages_match, changed(CAVE, slip), maze=CAVE)
    assert (found.cause, found.explained_in) == (f"5 {slip[1]}", "matches-maze")


def test_a_missing_break_that_only_its_walls_show_is_not_told_at_its_copies():
    remarks = said(passages_match, CAVE, **no_break(6, 2))
    assert {(found.crossroads[0], found.cause) for found in remarks} == {(6, "6 ")}


def test_a_wall_that_moves_is_told_here_only_if_no_passage_is_wrong():
    moves = at(6, "S", back_to_the_start)
    (alone,) = said(passages_match, on_turn=moves)
    (beside,) = said(passages_match, changed(CAVE, (5, "O", None)), on_turn=moves)
    assert (alone.crossroads, beside.crossroads) == ((6, 1), (2, 5))


@pytest.mark.parametrize(
    ("next_case", "does"), [(1, "leads to 1"), (7, "leads to another crossroads")]
)
def test_a_missing_break_is_told_at_its_own_crossroads(next_case, does):
    (found,) = said(passages_match, CAVE | {7: {"N": 2, "L": 1}}, **no_break(6, next_case))
    assert found.message == f"At 2, S leads to 6; but at 6, N {does}." + HINT


def wins_on(game):
    if game.at == 7:
        game.say("Você venceu!")


@pytest.mark.parametrize(
    "choices",
    [
        {"rooms": DEEP, "on_turn": hazards_send_back},
        {"rooms": changed(CAVE, (4, "S", None)), "on_arrival": lives_on},
        {"rooms": changed(CAVE | {7: {}}, (2, "N", 7)), "on_arrival": wins_on},
    ],
    ids=["a hazard sends back", "a hazard holds", "the exit holds"],
)
def test_an_ending_that_goes_on_is_left_to_its_own_rule(choices):
    assert said(passages_match, **choices) == []


def dies_on(game):
    if game.at == 7:
        game.say("Aqui alguém morreu.")


@pytest.mark.parametrize(
    ("there", "choices"),
    [
        (1, {"place": "Sala {g.at}. Aqui alguém morreu."}),
        (7, {"on_arrival": dies_on}),
        (7, {"on_arrival": wins_on}),
    ],
    ids=["words of the first screen", "not back at the start", "a way on"],
)
def test_words_of_an_ending_do_not_excuse_any_passage(there, choices):
    rooms = changed(CAVE | {7: {"L": 8}, 8: {"O": 7}}, (5, "N", there))
    (found,) = said(passages_match, rooms, **choices)
    assert (found.verdict, found.crossroads) == ("fail", (5, there))


@pytest.mark.parametrize(("maze", "wanted", "rule"), [(None, None, ""), (CAVE, 5, "matches-maze")])
def test_a_passage_that_breaks_the_program(maze, wanted, rule):
    (found,) = said(passages_match, on_turn=at(2, "L", CRASH), maze=maze)
    assert found[:3] == ("fail", "At 2, L leads nowhere: the program breaks.", "L L")
    assert (found.symptom, found.explained_in) == (Symptom("ends", 2, None, wanted), rule)


def test_a_crash_at_a_door_that_may_be_a_wall():
    choices = {"on_turn": at(5, "N", CRASH), "offers": all_four}
    assert briefly(said(passages_match, **choices)) == [
        ("unsure", "At 5, N breaks the program. Is it a wall, or a passage?")
    ]
    assert said(passages_match, maze=CAVE, **choices) == []
