"""The finer points of single rules, on small mazes."""

import pytest

from labirinto.autograder.judging.slips import slips
from labirinto.autograder.running.transcript import Transcript
from labirinto.referee.judgement import judge_play
from tests.referee.faults import lives_on
from tests.referee.helpers import evidence, generated, verdicts
from tests.referee.simulated import Simulated, Stop, listed
from tests.referee.styles import NUMBER
from tests.support import read

#  4 (hazard)   3 (exit)
#  1 (start)    2          5 (dead end)
#               6 (dead end)
ROOMS = {
    1: {"N": 4, "L": 2},
    2: {"O": 1, "N": 3, "L": 5, "S": 6},
    3: {"S": 2},
    4: {"S": 1, "hazard": True},
    5: {"O": 2},
    6: {"N": 2},
}


def document(rooms=ROOMS):
    return {"start": 1, "exit": 3, "crossroads": {str(n): room for n, room in rooms.items()}}


def judged(rooms=ROOMS, maze=None, minimum=0, **choices):
    program = Simulated(document(rooms), place=NUMBER, **choices)
    return judge_play(program, maze and read(document(maze), ".json"), minimum, trace=program.trace)


def test_a_count_that_is_always_wrong_blames_no_move():
    (found,) = evidence(judged(count=lambda g: f"Passos: {g.moves + 1}"), "counts-moves")
    assert (str(found.message), found.keys) == ("The count of moves is wrong.", ("N",))


@pytest.mark.parametrize(("number", "way"), [(2, "L"), (5, "O"), (1, "N")])
def test_the_move_that_is_not_counted_is_told_from_the_move_back(number, way):
    def forgets(game, _line):
        game.moves -= (game.at, game.way) == (number, way)

    (found,) = evidence(judged(on_turn=forgets), "counts-moves")
    assert str(found.message) == f"The count goes wrong when the player takes {way} at {number}."


def test_a_count_is_missed_even_if_no_ending_ever_stops():
    def floods(game):
        raise Stop("flooded")

    assert "counts-moves" in verdicts(judged(count=floods), "fail")


def test_crossroads_behind_the_exit_are_in_the_warning_on_padding():
    rooms = ROOMS | {3: {"S": 2, "N": 7}, 7: {"S": 3}}
    (warning,) = judged(rooms, maze=rooms, minimum=7).notes
    assert (warning.values["numbers"], warning.values["count"]) == ((7,), 6)


def test_a_wrong_offer_follows_from_the_maze_only_if_the_door_is_wrong_too():
    def offers(game, ways):
        return listed(game, "NSLO" if game.at == 2 else [*ways, *"N" * (game.at == 5)])

    judgement = judged(ROOMS | {2: {"O": 1, "N": 3, "L": 5}}, maze=ROOMS, offers=offers)
    causes = {each.crossroads: each.explained_in for each in evidence(judgement, "offers-valid")}
    assert causes == {(2,): "matches-maze", (5,): ""}
    assert len(slips(judgement.rules)) == 2


def test_a_program_that_ends_in_its_opening_by_chance_has_no_map():
    program = Simulated(document(), opening=(("Seu nome:", bool),))

    def play(keys, seed=0):
        return Transcript(tuple(keys), ("Fechado.",), "finished") if seed else program(keys)

    assert verdicts(judge_play(play, None, 0), "pass") == {"runs"}


def test_a_shut_passage_explains_the_victory_that_lies_far_behind_it():
    rooms = ROOMS | {2: {"O": 1, "L": 5, "S": 6}, 5: {"O": 2, "N": 3}, 3: {"S": 5}}
    judgement = judged(rooms | {2: {"O": 1, "S": 6}}, maze=rooms)
    assert [slip.codes for slip in slips(judgement.rules)] == [("matches-maze", "can-win")]


def test_a_hazard_that_lets_the_game_go_on_is_one_slip_beside_its_maze():
    (found,) = evidence(judged(maze=ROOMS, on_arrival=lives_on), "can-lose")
    assert found.explained_in == "matches-maze"


def test_moves_that_cannot_be_seen_do_not_fail_runs():
    rooms = {1: {"L": 2}, 2: {"O": 1}, 3: {}}
    program = Simulated(document(rooms), offers=lambda _game, _ways: "N, S, L ou O?", wall="")
    assert judge_play(program, None, 0).rules[0].verdict == "unsure"


def test_a_passage_that_halts_the_program_is_told_even_without_a_map():
    def halts(game, _line):
        if game.way in game.ways and game.moves >= 8:
            raise Stop("halted")

    program = Simulated(generated(seed=1), on_turn=halts, opening=(("Seu nome:", bool),))
    judgement = judge_play(program, None, 0)
    assert (judgement.maze, verdicts(judgement, "fail")) == (None, {"passages-match"})
