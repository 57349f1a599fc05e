"""An endless loop is found by its laps, and is told with its line and its cause."""

from pathlib import PurePosixPath

import pytest

import labirinto.referee
import milhao.referee
from labirinto.autograder.judging.budget import Budget
from labirinto.autograder.judging.endless_loops import endless_loop
from labirinto.autograder.running.host import hosted
from labirinto.autograder.running.outline import blocks, loops_in
from labirinto.autograder.running.sources import SourceFile
from tests.autograder.running.helpers import SAMPLES, needs_jdk
from tests.support import put

NEVER = 10**9  # milliseconds: with this limit, only counting laps can end a game


@pytest.fixture(scope="module", params=[pytest.param("Lacos.java", marks=needs_jdk), "lacos.py"])
def program(request):
    with hosted(SAMPLES / request.param) as program:
        yield program


def play(program, keys, milliseconds=NEVER):
    program._turn_milliseconds = milliseconds
    return program.play(keys)


@pytest.mark.parametrize(
    ("key", "ending", "cause"),
    [
        ("no case", "hung", "never waits for a new key"),
        ("semicolon", "hung", ("Remove that `;`", "outside this loop")),
        ("flood", "flooded", "outside this loop"),
    ],
)
def test_an_endless_loop_is_named_with_no_clock(program, key, ending, cause):
    game = play(program, ["", key])
    line = endless_loop(game, program.sources)
    if isinstance(cause, tuple):
        cause = cause[0 if program.project.main.is_java else 1]
    assert (game.ending, line.text.endswith(key), cause in str(line.reason)) == (ending, True, True)
    assert program.trace(["", key]).transcript == game


@needs_jdk
@pytest.mark.parametrize("program", ["Lacos.java"], indirect=True)
def test_a_scanner_that_keeps_a_word_in_place_of_a_number_is_explained(program):
    line = endless_loop(play(program, ["number", "x"]), program.sources)
    assert (line.text.endswith("number"), "`nextLine()`" in str(line.reason)) == (True, True)


def test_a_loop_that_may_be_working_is_timed_only_once(program):
    timed = play(program, ["busy"], milliseconds=250)
    assert program.line_text(timed.loop).endswith("busy")
    if program._plain._host:  # on a busy computer, the host may have been started anew
        assert play(program, ["busy"]) == timed


def test_long_loops_that_end_are_left_alone(program):
    game = play(program, ["long", "long", "clock", "clock"])
    assert (game.ending, game.loop) == ("waiting", None)


def test_hangs_in_a_known_loop_do_not_use_up_the_budget(program):
    budget = Budget(lambda keys, _seed: play(program, keys))
    assert {budget.play([str(n), "no case"]).ending for n in range(30)} == {"hung"}


def test_the_loops_of_java_are_found_with_or_without_braces():
    code = """for (int i = 0; i < 9; i++)
        if (a) f();
        else { g(); }
    do { // while (x) {
        while (!fim) ;
    } while (h(";"));
    for (;;) for (Sala s : salas) f();"""
    loops = loops_in(SourceFile(PurePosixPath("A.java"), code))
    assert [(x.first, x.last, x.has_counter, x.is_empty, x.is_idle) for x in loops] == [
        (1, 3, True, False, False),
        (4, 6, False, False, False),
        (5, 5, False, True, True),
        (7, 7, False, False, False),
        (7, 7, True, False, False),
    ]


def test_a_switch_has_its_own_labels_and_a_do_decides_at_its_end():
    code = """do {
        switch (sala) {
            case 1: case 2:
                switch (tecla) { case 'N': f("case"); }
            default: { g(); }
        }
    } while (a
        && b);"""
    found = blocks(SourceFile(PurePosixPath("A.java"), code))
    assert [(x.is_loop, x.first, x.last, x.decision, x.labels) for x in found] == [
        (True, 1, 8, 7, []),
        (False, 2, 6, 2, [3, 3, 5]),
        (False, 4, 4, 4, [4]),
    ]


@pytest.mark.filterwarnings("error:.*invalid escape")
def test_python_does_not_warn_the_user_of_a_backslash_in_a_drawing():
    source = SourceFile(PurePosixPath("jogo.py"), r"for _ in range(3): print('/\_/')")
    assert [(x.first, x.has_counter, x.is_idle) for x in loops_in(source)] == [(1, True, False)]


@pytest.mark.parametrize("referee", [labirinto.referee, milhao.referee])
def test_a_read_outside_the_loop_fails_runs(referee, folder):
    code = "input('Nome? ')\nd = input('Vamos? ')\nwhile True:\n    print('Sala 1', d)"
    runs = referee.judge(put("jogo.py", code)).rules[0]
    [line] = runs.evidence[0].source
    assert (runs.verdict, line.line, "on line 2" in str(line.reason)) == ("fail", 3, True)
