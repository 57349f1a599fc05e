"""Small programs, judged from end to end: what has no map, and how slips are joined."""

import pytest

from labirinto.autograder.judging.budget import BudgetExceededError
from labirinto.autograder.judging.slips import slips
from labirinto.autograder.running.transcript import Transcript
from labirinto.referee.judgement import judge_play
from tests.referee.helpers import generated, verdicts
from tests.referee.rules.tiny import (
    CAVE,
    all_four,
    burns_out,
    changed,
    corridor,
    facts_of,
    maze_of,
    offering,
    program_of,
)
from tests.referee.simulated import Simulated, Stop


def test_a_wrong_offer_is_a_slip_of_its_own_only_if_its_door_is_right():
    program = program_of(changed(CAVE, (2, "S", None)), offers=offering({2: "NSLO", 5: "NO"}))
    assert len(slips(judge_play(program, maze_of(CAVE), 0).rules)) == 2


def test_a_program_that_ends_in_its_opening_by_chance_has_no_map():
    program = program_of(opening=(("Seu nome:", bool),))

    def play(keys, seed=0):
        return Transcript(tuple(keys), ("Fechado.",), "finished") if seed else program(keys)

    assert verdicts(judge_play(play, None, 0), "pass") == {"runs"}


def test_a_shut_passage_explains_the_victory_that_lies_far_behind_it():
    rooms = changed(CAVE | {3: {"S": 5}}, (2, "N", None), (5, "N", 3))
    judgement = judge_play(program_of(changed(rooms, (2, "L", None))), maze_of(rooms), 0)
    assert [slip.codes for slip in slips(judgement.rules)] == [("matches-maze", "can-win")]


def test_moves_that_cannot_be_seen_do_not_fail_runs():
    program = program_of({1: {"L": 2}, 2: {"O": 1}}, place="", offers=all_four, wall="")
    assert judge_play(program, None, 0).rules[0].verdict == "unsure"


def test_a_passage_that_halts_the_program_is_told_even_without_a_map():
    def halts(game, _line):
        if game.way in game.ways and game.moves >= 8:
            raise Stop("halted")

    program = Simulated(generated(seed=1), on_turn=halts, opening=(("Seu nome:", bool),))
    judgement = judge_play(program, None, 0)
    assert (judgement.maze, verdicts(judgement, "fail")) == (None, {"passages-match"})


def test_a_far_passage_that_the_torch_hides_is_not_taken_for_a_wall():
    with pytest.raises(BudgetExceededError):
        facts_of(**corridor(32), on_turn=burns_out)
