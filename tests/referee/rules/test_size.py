"""The rule on the number of crossroads, and the warning on plain points."""

import pytest

from labirinto.common.language import in_portuguese
from labirinto.referee.rules.size import enough_crossroads, padding_warnings
from tests.referee.rules.tiny import CAVE, LARGE, changed, facts_of, said

#  4 hazard             3 exit
#  |                    |
#  1 start -- 7 -- 8 -- 2 -- 5
#                       |
#                       6
LONG = changed(CAVE | {7: {"O": 1, "L": 8}, 8: {"O": 7, "L": 2}}, (1, "L", 7), (2, "O", 8))
DARK = {"place": ""}


@pytest.mark.parametrize(
    ("maze", "told"),
    [
        (None, "A player can reach 6 crossroads, and the maze needs 7."),
        (CAVE, "The maze has 6 crossroads, and needs 7."),
    ],
)
def test_the_minimum_is_enough_and_one_fewer_is_not(maze, told):
    assert said(enough_crossroads, maze=maze, minimum=6) == []
    (found,) = said(enough_crossroads, maze=maze, minimum=7)
    assert (found.verdict, found.message, found.explained_in) == ("fail", told, "")


@pytest.mark.parametrize(("minimum", "cause"), [(6, "2 L"), (7, "")])
def test_a_shut_door_explains_too_few_crossroads_only_if_the_maze_has_enough(minimum, cause):
    shut = changed(CAVE, (2, "L", None), (6, "N", 1))
    (found,) = said(enough_crossroads, shut, maze=CAVE, minimum=minimum)
    assert found.message == f"A player can reach 5 crossroads, and the maze needs {minimum}."
    assert found.cause == cause


def test_a_wrong_door_to_a_room_that_is_reached_anyway_hides_no_crossroads():
    shut = changed(LARGE, (2, "S", None), (7, "L", None))
    (found,) = said(enough_crossroads, shut, maze=LARGE, minimum=8)
    assert found.cause == "7 L"


@pytest.mark.parametrize(("maze", "crossroads"), [(None, (2, 3)), (CAVE, ())])
def test_plain_cells_that_nobody_numbered_leave_the_minimum_in_doubt(maze, crossroads):
    assert said(enough_crossroads, LONG, maze=maze, minimum=6, **DARK) == []
    facts = facts_of(LONG, maze=maze, minimum=7, **DARK)
    ((verdict, found),) = enough_crossroads(facts)
    assert (verdict, found.keys, found.crossroads) == ("unsure", ("L",), crossroads)
    assert (len(found.message.values["numbers"]), found.message.values["count"]) == (2, 6)
    assert padding_warnings(facts) == ()


@pytest.mark.parametrize(
    "choices",
    [
        {},
        DARK | {"maze": LONG},
        DARK | {"variables": lambda game: {"room": game.at}},
        DARK | {"variables": lambda game: {"room": "a" * game.at}},
    ],
    ids=["on screen", "in the maze", "in a variable", "by name"],
)
def test_plain_points_that_the_student_numbered_count_with_a_warning(choices):
    facts = facts_of(LONG, minimum=8, **choices)
    (warning,) = padding_warnings(facts)
    assert list(enough_crossroads(facts)) == []
    assert (len(warning.values["numbers"]), warning.values["count"]) == (2, 6)


def test_a_maze_that_is_not_the_programs_numbers_no_cell():
    other = {number: {} for number in range(1, 9)}
    (found,) = said(enough_crossroads, LONG, maze=other, minimum=7, **DARK)
    assert found.verdict == "unsure"


@pytest.mark.parametrize("minimum", [6, 9])
def test_plain_points_get_no_warning_unless_they_decide_the_verdict(minimum):
    assert padding_warnings(facts_of(LONG, minimum=minimum)) == ()


def test_crossroads_behind_the_exit_are_in_the_warning_in_the_readers_language():
    rooms = changed(CAVE | {7: {"S": 3}}, (3, "N", 7))
    with in_portuguese():
        (warning,) = padding_warnings(facts_of(rooms, maze=rooms, minimum=7))
        assert str(warning).startswith("O mínimo de 7 só é atingido contando 7,")
    assert str(warning) == (
        "The minimum of 7 is met only by counting 7, which are in the middle of a straight "
        "corridor or cannot be reached. That leaves 6. Add junctions, corners or dead ends."
    )
