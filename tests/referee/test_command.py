"""`labirinto judge` on real programs."""

import json
import pickle
from pathlib import Path

import pytest

import labirinto
from labirinto.autograder.running.transcript import Transcript
from labirinto.checks.sameness import fingerprint
from labirinto.cli import play as our_game
from labirinto.game import Game
from labirinto.referee import judge, rule_table
from labirinto.referee.judgement import judge_play
from tests.autograder.running.helpers import needs_jdk
from tests.referee.helpers import (
    generated,
    mistyped,
    not_passed,
    passages,
    places,
    recovers,
    starting_beside_a_hazard,
    write_program,
)
from tests.support import ROOT, put, read, run, spawn

DOCUMENT = generated(seed=2, crossroads=14, loops=1, hazards=2)
MAZE = read(DOCUMENT, ".json")


@pytest.mark.parametrize(
    "name",
    ["floresta.py", *(pytest.param(f"{n}.java", marks=needs_jdk) for n in ("Farol", "Botoes"))],
)
def test_correct_programs(name, folder):
    judgement = judge(write_program(name, DOCUMENT), min_crossroads=10)
    assert not_passed(judgement) == []
    assert recovers(judgement, MAZE)
    assert pickle.loads(pickle.dumps(judgement)) == judgement


@needs_jdk
@pytest.mark.parametrize("document", [DOCUMENT, starting_beside_a_hazard(DOCUMENT)])
def test_a_return_to_the_main_menu_ends_the_game_whatever_the_ending_says(document, folder):
    program = write_program("Farol.java", document)
    source = Path(program).read_text(encoding="utf-8").replace("remadas.", "braçadas.")
    put(program, source.replace("Terra firme, afinal.", "Areia."))
    judgement = judge(program, maze=read(document), min_crossroads=10)
    assert [ruling.code for ruling in judgement.rules if ruling.verdict == "fail"] == []
    assert judgement.maze_progress.unwritten == frozenset()


@pytest.mark.parametrize("numbers", [False, True])
def test_our_own_game_passes(numbers, monkeypatch):
    maze = labirinto.load(ROOT / "mazes" / "facil.json")

    def play(keys, seed=0):
        """The command's own loop, with the keyboard and the screen taken over."""
        outputs, lines = [""], list(keys)

        def say(line):
            outputs[-1] += getattr(line, "text", line) + "\n"

        def ask(prompt):
            outputs[-1] += prompt
            outputs.extend([""] * bool(lines))
            return lines.pop(0)

        monkeypatch.setattr(our_game, "say", say)
        monkeypatch.setattr(our_game, "ask", ask)
        try:
            our_game._play(Game.begin(maze), numbers)
        except IndexError:
            return Transcript(tuple(keys), tuple(outputs), "waiting")
        return Transcript(tuple(keys), tuple(outputs), "finished")

    judgement = judge_play(play, maze if numbers else None)
    assert not_passed(judgement) == []
    assert recovers(judgement, maze)


@needs_jdk
def test_a_wrong_number_and_a_missing_break_are_both_named(folder):
    ends = {MAZE.exit, *MAZE.hazards()}
    dead_ends = [n for n in places(DOCUMENT) if len(MAZE.ways(n)) == 1 and n not in ends]
    first = next(n for n in dead_ends if n != MAZE.start)
    second, way = next(
        door for door in passages(DOCUMENT) if MAZE.ways(door[0])[door[1]] == MAZE.start
    )
    meant = MAZE.start
    there = next(n for n, _way in passages(DOCUMENT) if n not in (second, meant, first))
    program = write_program("Masmorra.java", mistyped(DOCUMENT, (second, way, there)))
    before, case, after = program.read_text(encoding="utf-8").partition(f"case {first}:")
    put(program, before + case + after.replace(" break;", "", 1))
    result = run(
        "judge", program, "--maze", put("meu.json", DOCUMENT), "--min-crossroads", 10, "--json"
    )
    assert result.exit_code == 1
    said = {
        e["crossroads"][0]: e["message"] for e in json.loads(result.stdout)["rules"][1]["evidence"]
    }
    assert said.keys() == {first, second}
    assert "is a `break` missing?" in said[first]
    assert said[second].startswith(f"At {second}, {way} leads to {there}; the maze says {meant}.")


def test_the_json_and_the_recovered_file(folder):
    result = run("judge", write_program("floresta.py", DOCUMENT), "--json", "-o", "mapa.json")
    told = json.loads(result.stdout)
    assert result.exit_code == 1
    assert list(told)[:7] == ["program", "main", "ok", "runs", "rules", "crossroads", "progress"]
    assert told["progress"] is None
    assert (told["ok"], told["crossroads"]) == (False, 14)
    assert [rule["code"] for rule in told["rules"]] == [
        r.code for r in rule_table() if r.code != "matches-maze"
    ]
    assert fingerprint(labirinto.load("mapa.json")) == fingerprint(MAZE)
    assert run("check", "mapa.json", "--min-crossroads", 10, "--strict").exit_code == 0


def test_it_speaks_portuguese_and_draws(folder):
    program = write_program("floresta.py", DOCUMENT)
    result = spawn("judge", program, "-o", "mapa.svg", LANGUAGE="pt_BR", PYTHONUTF8="1")
    assert "O jogador alcança 14 encruzilhadas" in result.stdout.decode()
    assert "<svg" in (folder / "mapa.svg").read_text(encoding="utf-8")


def test_no_map_is_written_of_a_program_that_does_not_run(folder):
    result = run("judge", put("jogo.py", "input(\n"), "-o", "mapa.json")
    assert result.exit_code == 1
    assert "mapa.json was not written" in result.stderr
    assert not (folder / "mapa.json").exists()


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (["--keys", "n,s,l"], "four different keys"),
        (["--keys", "n,n,l,o"], "four different keys"),
        (["--victory", " "], "--victory"),
        (["-o", "meu.json"], "already exists"),
        (["--maze", "meu.json", "-o", "meu.json", "--force"], "input file"),
        (["--maze", "falho.json"], "falho.json"),
    ],
)
def test_a_call_that_cannot_be_used(args, complaint, folder):
    put("meu.json", DOCUMENT)
    put("falho.json", DOCUMENT | {"start": 99})
    result = run("judge", put("jogo.py", "input()"), *args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr


def test_a_skipped_rule_is_neither_judged_nor_mentioned(folder):
    number, way = next((n, way) for n, way in passages(DOCUMENT) if MAZE.ways(n)[way] == MAZE.start)
    program = write_program("floresta.py", mistyped(DOCUMENT, (number, way, number)))
    skipped = "matches-maze", "enough-crossroads"
    flags = [word for code in skipped for word in ("--skip", code)]
    result = run("judge", program, "--maze", put("meu.json", DOCUMENT), "--json", *flags)
    assert not any(code in result.stdout for code in skipped)
    assert json.loads(result.stdout)["rules"][1]["verdict"] == "fail"


def test_an_unclear_choice_of_program_is_asked_or_told(folder, monkeypatch):
    write_program("floresta.py", DOCUMENT, "jogos").rename("jogos/um.py")
    put("jogos/outro.py", "1 / 0\n" + (folder / "jogos/um.py").read_text(encoding="utf-8"))
    assert "Name yours with --main" in run("judge", "jogos").stderr
    named = run("judge", "jogos", "--main", "um.py", "--min-crossroads", 10)
    assert (named.exit_code, "--main" in named.stderr) == (0, False)
    monkeypatch.setattr("labirinto.autograder.commands.judge.is_terminal", lambda _stream: True)
    answers = [run("judge", "jogos", "--min-crossroads", 10, typed=f"7\n{n}\n") for n in (1, 2)]
    assert sorted(answer.exit_code == 0 for answer in answers) == [False, True]
    assert not any("Name yours" in answer.stderr for answer in answers)
