"""No verdict without evidence, and one cause for one slip."""

from dataclasses import replace
from itertools import count

import pytest

from labirinto.autograder.judging.slips import slips
from labirinto.autograder.message import Message
from labirinto.autograder.running.errors import NotPlayedError
from labirinto.autograder.running.transcript import Transcript
from labirinto.checks import check
from labirinto.referee.judgement import judge_play
from tests.referee.helpers import (
    evidence,
    generated,
    mistyped,
    not_passed,
    passages,
    places,
    verdicts,
)
from tests.referee.simulated import Simulated, Stop
from tests.referee.styles import NUMBER, asks, each, lives, own_menu
from tests.support import BACK, read

DOCUMENT = generated(seed=3)
MAZE = read(DOCUMENT, ".json")
ENDS = {MAZE.exit, *MAZE.hazards()}
INNER = [(n, way) for n, way in passages(DOCUMENT) if MAZE.ways(n)[way] not in ENDS]


def tracer(program, variables):
    return replace(program, variables=variables).trace


@pytest.mark.parametrize("place", [lambda g: g.at, lambda g: f"SALA_{g.at}"], ids=["int", "enum"])
def test_the_maze_is_recovered_in_the_numbers_of_the_code(place):
    program = Simulated(DOCUMENT)
    # The counter comes first, and is different at each place on the way out.
    trace = tracer(program, lambda g: {"n": g.moves, "e": g.errors, "place": place(g)})
    assert judge_play(program, trace=trace).maze.passages() == MAZE.passages()


def test_a_program_that_cannot_be_traced_is_judged_the_same():
    program = Simulated(mistyped(DOCUMENT, (*INNER[9], None)))
    untraced = judge_play(program, trace=lambda _keys, seed=0: None)
    assert untraced == judge_play(program)
    assert "referee's" in str(untraced.notes[0])


def falls_into(first, second):
    """The `case` of one crossroads has no `break`, so the next key is read by that of another."""

    def on_turn(game, _line):
        if game.at != first:
            return False
        for number in first, second:
            ways = game.places[number]
            if number == second:
                line = game.ask(
                    "Saídas: " + ", ".join(w for w in "NSLO" if w in ways) + "\n> ", second
                )
                game.way = line.upper()
            if game.way in BACK and game.way in ways:
                game.at, game.moves = ways[game.way], game.moves + 1
            else:
                game.say("Não pode.")
        return True

    return on_turn


@pytest.mark.parametrize("maze", [None, MAZE], ids=["alone", "with its maze"])
@pytest.mark.parametrize("index", [4, 15, 27])
def test_a_missing_break_is_one_slip_in_the_numbers_of_the_code(index, maze):
    first, second = INNER[index][0], INNER[index - 12][0]
    program = Simulated(DOCUMENT, on_turn=falls_into(first, second))
    judgement = judge_play(program, maze, 0, trace=tracer(program, lambda g: {"pos": g.at}))
    (slip,) = slips(judgement.rules)
    assert f"at {first}, " in str(slip.evidence.message).lower()
    assert "is a `break` missing?" in str(slip.evidence.message)
    assert judgement.maze.passages() == MAZE.passages()
    assert judgement.crossroads == len(MAZE.graph)


@pytest.mark.parametrize("index", range(0, len(passages(DOCUMENT)), 8))
def test_a_lost_count_is_narrowed_to_its_move(index):
    number, way = passages(DOCUMENT)[index]

    def forgets(game, _line):
        game.moves -= (game.at, game.way) == (number, way)

    program = Simulated(DOCUMENT, place=NUMBER, on_turn=forgets)
    judgement = judge_play(program, trace=tracer(program, lambda g: {"n": g.moves}))
    (found,) = evidence(judgement, "counts-moves")
    assert str(found.message) == f"The count goes wrong when the player takes {way} at {number}."
    assert found.keys[found.symptom.turn - 1] == way


def cell_by_cell(document, every=1):
    """The same maze, with a plain point in the middle of the passages of every nth crossroads."""
    table = {
        str(n): {k: v for k, v in at.items() if k != "at"} for n, at in places(document).items()
    }
    for number, place in list(places(document).items())[::every]:
        for way in set(place) & set("NL"):
            point = len(table) + 1
            table[str(point)] = {way: place[way], BACK[way]: number}
            table[str(number)][way] = table[str(place[way])][BACK[way]] = point
    return document | {"crossroads": table}


@pytest.mark.parametrize("maze", [None, MAZE], ids=["alone", "with its maze"])
def test_plain_points_of_corridors_are_counted_but_do_not_make_up_the_minimum(maze):
    grid = cell_by_cell(DOCUMENT)
    assert not_passed(judge_play(Simulated(grid), maze, 24)) == []
    judgement = judge_play(Simulated(grid), maze, 25)
    assert judgement.crossroads == len(grid["crossroads"])
    assert [(r.code, r.verdict) for r in not_passed(judgement)] == [("enough-crossroads", "unsure")]
    (found,) = evidence(judgement, "enough-crossroads")
    assert len(found.message.values["numbers"]) == len(grid["crossroads"]) - 24
    assert "add junctions" in str(found.message)


def test_a_map_that_never_closes_has_no_size_and_its_missing_wall_is_named(monkeypatch):
    monkeypatch.setattr("labirinto.referee.judgement.GAMES", 1500)
    number = INNER[12][0]
    way = next(way for way in "NSLO" if way not in MAZE.ways(number))

    def walks_off(game, _line):
        game.outside = getattr(game, "outside", 0)
        if game.outside or (game.at, game.way) == (number, way):
            game.outside += (game.way == way) - (game.way == BACK[way])
            return True
        return False

    def offers(game, ways):
        return "" if getattr(game, "outside", 0) else " ".join(ways)

    program = Simulated(DOCUMENT, on_turn=walks_off, offers=offers)
    judgement = judge_play(program)
    assert (judgement.crossroads, verdicts(judgement, "pass")) == (None, {"runs"})
    (found,) = evidence(judgement, "survives-invalid")
    at = MAZE.start
    for key in found.keys[:-1]:
        at = MAZE.ways(at)[key]
    assert (at, found.keys[-1]) == (number, way)


@pytest.mark.parametrize("numbered", ["on screen", "in the maze", "in a variable", "by name"])
def test_plain_points_that_the_student_numbered_count_with_a_warning(numbered):
    padded = cell_by_cell(DOCUMENT, every=5)
    size, program = len(padded["crossroads"]), Simulated(padded)
    held = {"in a variable": lambda g: {"pos": g.at}, "by name": lambda g: {"room": "a" * g.at}}
    judgement = judge_play(
        replace(program, place=NUMBER * (numbered == "on screen")),
        read(padded) if numbered == "in the maze" else None,
        size,
        trace=tracer(program, held.get(numbered, program.variables)),
    )
    assert not_passed(judgement) == []
    (warning,) = [found for found in check(judgement.maze, min_crossroads=size) if found.crossroads]
    assert list(map(str, judgement.notes)) == [warning.message]


def test_a_numbered_point_that_the_maze_lacks_is_a_slip():
    judgement = judge_play(Simulated(cell_by_cell(DOCUMENT, 12), place=NUMBER), MAZE, 0)
    assert "matches-maze" in verdicts(judgement, "fail")


def test_a_missing_victory_follows_only_from_a_slip_that_is_known_to_hide_it():
    last = next(door for door in passages(DOCUMENT) if MAZE.ways(door[0])[door[1]] == MAZE.exit)
    astray = Simulated(mistyped(DOCUMENT, (*last, MAZE.start)))
    alone, beside = (slips(judge_play(astray, maze, 0).rules) for maze in (None, MAZE))
    assert [slip.codes for slip in alone] == [("passages-match",), ("can-win",)]
    assert [slip.codes for slip in beside] == [("matches-maze", "passages-match", "can-win")]
    back = next(door for door in INNER if MAZE.ways(door[0])[door[1]] == MAZE.start)
    both = judge_play(Simulated(mistyped(DOCUMENT, (*last, None), (*back, None))), MAZE, 0)
    hiding = [slip.evidence.crossroads for slip in slips(both.rules) if "can-win" in slip.codes]
    assert hiding == [last[:1]]


def test_a_program_that_runs_out_of_time_has_still_run():
    program, games = Simulated(DOCUMENT), count()

    def play(keys, seed=0):
        if next(games) > 100:
            raise NotPlayedError(Message("Too slow."))
        return program(keys, seed)

    judgement = judge_play(play)
    assert (verdicts(judgement, "pass"), verdicts(judgement, "fail")) == ({"runs"}, set())
    assert str(judgement.rules[1].evidence[0].message) == "Too slow."


def test_a_hang_without_a_map_is_no_wrong_passage_where_the_maze_has_a_wall():
    def hangs(game, _line):
        if game.way and game.way not in game.ways:
            raise Stop("halted")

    judgement = judge_play(Simulated(DOCUMENT, on_turn=hangs), MAZE)
    assert (judgement.maze, "matches-maze" in verdicts(judgement, "fail")) == (None, False)


def test_a_game_of_yes_and_no_is_not_taken_for_a_maze():
    def play(keys, seed=0):
        replies = [{"S": "Isso!", "N": "Que pena."}.get(key, "Como?") for key in keys]
        screens = [f"{reply} Java é bom? (S/N)" for reply in ["", *replies]]
        return Transcript(tuple(keys), tuple(screens), "waiting")

    assert {ruling.verdict for ruling in judge_play(play).rules} == {"unsure"}


def test_a_crash_after_a_name_and_an_age_fails_runs():
    def crash(_game):
        raise Stop("crashed", "java.lang.StringIndexOutOfBoundsException (Jogo.java:9)")

    opening = ("Seu nome:", bool), ("Sua idade:", str.isdigit)
    (found,) = evidence(judge_play(Simulated(DOCUMENT, opening=opening, prompt=crash)), "runs")
    assert (found.keys, found.symptom.kind) == (("Aluno", "1"), "ends")


def test_an_option_that_names_no_direction_leaves_the_map_unsure():
    def offers(game, ways):
        return each("{key} - {name}", "\n")(game, ways).replace("Oeste", "Porta azul")

    judgement = judge_play(Simulated(DOCUMENT, keys=own_menu(), offers=offers))
    assert (verdicts(judgement, "fail"), judgement.maze) == (set(), None)


@pytest.mark.parametrize("on_arrival", [asks("Abrir o baú? (S/N)", "SN"), lives(-1)])
def test_what_may_lie_behind_a_question_or_a_hazard_is_not_called_missing(on_arrival):
    def arrives(game):
        on_arrival(game)
        if game.death and game.lives in (1, 2):  # the player walks on, wounded
            game.places = game.places | {game.at: game.places[game.at] | {"hazard": None}}
        elif not game.death:
            game.places = places(DOCUMENT)

    program = Simulated(DOCUMENT, on_arrival=arrives)
    judgement = judge_play(program, None, 99, trace=program.trace)
    assert [(r.code, r.verdict) for r in not_passed(judgement)] == [("enough-crossroads", "unsure")]
