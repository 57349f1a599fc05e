"""A trace tells what the program did, and a replay changes one number. Both languages alike."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from labirinto.autograder.running import host
from labirinto.autograder.running.host import hosted
from labirinto.autograder.running.trace import Change
from labirinto.autograder.running.transcript import Line
from tests.autograder.running.helpers import SAMPLES, java, needs_jdk
from tests.support import put


@pytest.fixture(
    scope="module", params=[pytest.param("Caverna.java", marks=needs_jdk), "caverna.py"]
)
def program(request):
    with hosted(SAMPLES / request.param) as program:
        yield program


def line(program, comment):
    main = program.project.main
    rows = enumerate(main.text.split("\n"), 1)
    return Line(str(main.path), next(n for n, text in rows if text.endswith(f" {comment}")))


def short(name):
    """The name without its class or module."""
    return name.partition(".")[2]


def variables(turn):
    return {short(name): value for name, value in turn.variables.items()}


@pytest.mark.parametrize("keys", ["", "SN", "NN", "RRx", "D", ["N", ""]])
def test_a_traced_game_is_the_plain_one(program, keys):
    trace = program.trace(keys)
    assert trace.transcript == program.play(keys)
    printed = tuple("".join(text for _line, text in turn.prints) for turn in trace.turns)
    assert printed == trace.transcript.outputs


def test_the_lines_of_a_turn_and_of_its_prints(program):
    turn = program.trace("N").turns[1]
    expected = [line(program, name) for name in ("move", "object", "count", "print", "read")]
    assert [ran for ran in turn.lines if ran in expected] == expected
    assert line(program, "call") not in turn.lines
    assert turn.prints == ((line(program, "print"), "sala 11\n"),)
    assert program.line_text(turn.prints[0].line).endswith(" print")


def test_the_variables_at_each_read_and_at_the_end(program):
    start, moved, end = map(variables, program.trace("NN").turns)
    expected = {"mov": 1, "main.pos": 1, "main.lado": "N", "main.casa[1]": 1}
    assert moved.items() >= (expected | {"main.atual.numero": 11}).items()
    assert (start["mov"], start["main.lado"], end["mov"]) == (0, None, 2)
    assert start["main.atual.vizinha"] == moved["main.atual"] != start["main.atual"]
    assert variables(program.trace("SSN").turns[-1])["main.atual"] == moved["main.atual"]


def test_each_write_has_its_line_even_if_the_value_stays(program):
    writes = {short(name): rest for name, *rest in program.trace("S").turns[1].writes}
    for name, value, comment in [
        ("main.tecla", "S", "read"),
        ("main.pos", 0, "move"),
        ("main.atual.numero", 10, "object"),
        ("main.atual.visitas", 1, "field"),
        ("main.casa[1]", 0, "item"),
        ("mov", 1, "count"),
    ]:
        assert writes[name] == [value, line(program, comment)]


def test_recursion_shows_in_the_stack(program):
    _, called, deeper, back = program.trace("RRx").turns
    inner, call = line(program, "recursion"), line(program, "call")
    stack = [(short(function), at) for function, at in deeper.stack]
    assert stack[:3] == [("descer", inner), ("descer", inner), ("main", call)]
    assert (short(called.writes[-1].name), *called.writes[-1][1:]) == ("descer.andar", 1, call)
    assert variables(deeper)["descer.andar"] == 2
    assert "descer.andar" not in variables(back)


def test_a_crash_and_a_hang_have_their_stack(program, monkeypatch):
    assert program.trace([""]).turns[1].stack[0].line == line(program, "read")
    monkeypatch.setattr(program, "_turn_milliseconds", host._SHORT_TURN_MILLISECONDS)
    hung = program.trace("L")
    assert (hung.transcript.ending, hung.turns[1].lines[-1]) == ("hung", line(program, "loop"))


@pytest.mark.parametrize(
    ("comment", "old", "new", "keys", "last"),
    [
        ("row", 2, 0, "NN", "sala 10\n"),
        ("row", 0, 1, "NS", "sala 11\n"),
        ("objects", 11, 70000, "N", "sala 70000\n"),
        ("constant", 2, 1, "N", "fim:\t7 de 1000.0\n"),
        ("double", 1000, 5, "NN", "fim:\t7 de 5.0\n"),
        ("string", 7, -12, "NN", "fim:\t-12 de 1000.0\n"),
    ],
)
def test_a_literal_is_changed_for_one_game(program, comment, old, new, keys, last):
    before, at = program.play(keys), line(program, comment)
    [literal] = [each for each in program.literals if (each.line, each.value) == (at, old)]
    assert program.play(keys, change=Change(literal, new)).outputs[-1] == last
    assert program.trace(keys, change=Change(literal, new)).transcript.outputs[-1] == last
    assert program.play(keys) == program.trace(keys).transcript == before


def test_a_number_in_a_data_file_is_changed_for_one_game(program):
    in_data = [literal for literal in program.literals if literal.kind == "data"]
    assert [(each.line, each.value) for each in in_data] == [
        (("dados.txt", 1), n) for n in (3, 41, -1)
    ]
    changed = program.play("D", change=Change(in_data[2], 5))
    assert changed.outputs[1].startswith("sala 3: N=41 S=5sala")
    assert program.trace("D").transcript.outputs[1].startswith("sala 3: N=41 S=-1sala")


def test_a_literal_is_where_it_says(program):
    assert (line(program, "negative"), -1) in {(each.line, each.value) for each in program.literals}
    for literal in program.literals:
        assert program.line_text(literal.line)[literal.column :].startswith(str(literal.value))


def test_a_host_outlives_the_thread_that_started_it(folder):
    with hosted(put("jogo.py", "print(input())")) as program:
        for key in "abc":
            with ThreadPoolExecutor(1) as thread:
                game = thread.submit(program.play, [key]).result()
            assert (game.ending, game.outputs[1][-2]) == ("finished", key)


def long_main(cases):
    """A `main` with five lines for each place."""
    case = """case {0}:
        System.out.println("sala {0}");
        if (in.nextLine().equals("N")) {{ pos = {1}; mov++; }}
        else System.out.println("parede");
        break;\n"""
    body = "".join(case.format(n, (n + cases - 1) % cases) for n in range(cases))
    start = "java.util.Scanner in = new java.util.Scanner(System.in); int pos = 0, mov = 0;"
    return put("src/Main.java", java(f"{start} while (true) switch (pos) {{\n{body}}}"))


@needs_jdk
def test_a_main_of_2500_lines_is_traced(folder):
    with hosted(long_main(500)) as program:
        trace = program.trace("NxN")
    assert trace.transcript.outputs[-1] == "sala 498\n"
    assert trace.turns[-1].prints[0].line == ("src/Main.java", 498 * 5 + 3)


@needs_jdk
def test_a_main_with_no_room_for_the_tracer_is_still_played(folder):
    with hosted(long_main(1000)) as program:
        assert program.trace("N") is None
        [literal] = [
            each for each in program.literals if (each.line.number, each.value) == (4, 999)
        ]
        assert program.play("N", change=Change(literal, 7)).outputs[1] == "sala 7\n"
        assert program.play("N").outputs[1] == "sala 999\n"


@pytest.mark.parametrize("name", [pytest.param("Sintaxe.java", marks=needs_jdk), "sintaxe.py"])
def test_rarer_syntax_runs_the_same_when_traced(name):
    with hosted(SAMPLES / name) as program:
        trace = program.trace(["a", "b"])
        assert trace.transcript == program.play(["a", "b"])
    assert (trace.transcript.ending, trace.transcript.outputs[-1]) == ("finished", "b 2 12 ok\n")
    written = {(name.rpartition(".")[2], value) for name, value, _line in trace.turns[1].writes}
    assert written >= {("passos", 1), ("total", 6)}


def test_a_program_that_the_tracer_would_break_is_only_played(folder):
    code = """class Sala:
    nome = property(None, lambda self, valor: None)
sala = Sala()
sala.nome = input()"""
    with hosted(put("jogo.py", code)) as program:
        assert program.trace("a") is None
        assert (program.play("a").ending, program.games) == ("finished", 1)
