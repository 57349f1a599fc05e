"""The commands, as the shell sees them."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import labirinto
from tests.support import ROOT, as_json, cistern, put, rows, run, spawn, without_positions

pytestmark = pytest.mark.usefixtures("folder")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def one_sided():
    document = cistern() | {"turma": "B"}
    del document["crossroads"]["4"]["N"]
    return document


def test_check_statuses_and_json():
    put("ok.json", cistern())
    put("warned.json", cistern() | {"é": 1})
    put("wrong.json", one_sided())
    assert [rows(name)[0] for name in ("ok.json", "warned.json", "wrong.json")] == [0, 0, 1]
    assert rows("warned.json", "--strict")[0] == 1
    assert run("check", "warned.json", "--json").stdout.isascii()
    status, found = rows("gone.json", "wr*.json")
    assert (status, found["gone.json"]["findings"][0]["code"]) == (2, "unreadable")
    assert list(found["wrong.json"]) == ["file", "ok", "crossroads", "findings"]
    first = found["wrong.json"]["findings"][0]
    assert first.pop("message")
    assert first == {
        "code": "unmatched-passage",
        "severity": "error",
        "crossroads": [2, 4],
        "line": 6,
    }
    assert (
        "wrong.json:6: error [unmatched-passage] 2 goes south" in run("check", "wrong.json").stdout
    )


def test_fix_adds_the_missing_side_and_nothing_else():
    file = put("m.json", one_sided())
    assert 'added "N": 2 to crossroads 4' in run("check", file, "--fix", "--start", 2).stderr
    assert json.loads(file.read_bytes()) == cistern() | {"turma": "B"}


def test_fix_leaves_repeated_keys_and_other_formats():
    repeated = put("m.json", as_json(one_sided()).replace('"L": 2', '"L": 2, "L": 2'))
    run("convert", repeated, "m.csv")
    for file in repeated, Path("m.csv"):
        before = file.read_bytes()
        assert "not fixed" in run("check", file, "--fix").stderr
        assert file.read_bytes() == before


def test_only_our_own_diagram_is_replaced_without_force():
    put("sub/meu.json", cistern())
    assert [run("draw", "sub/meu.json").exit_code for _time in range(2)] == [0, 0]
    photo = put("meu.png", "a photo")
    assert (run("draw", "sub/meu.json").exit_code, photo.read_text()) == (2, "a photo")
    assert run("draw", "sub/meu.json", "--force").exit_code == 0
    assert "input file" in run("convert", "sub/meu.json", "sub/../sub/meu.json", "--force").stderr


def test_draw_and_play_say_that_they_took_the_default():
    assert '"medio"' in run("draw").stderr
    assert '"medio"' in run("play", "--trail", "t.svg", typed="n\n").stderr
    assert Path("medio.png").exists()
    assert "Caminho percorrido" in Path("t.svg").read_text(encoding="utf-8")


def test_a_draft_plays_with_a_warning_and_no_control_character():
    put("m.json", one_sided() | {"name": "a\x1b[2Jb\x9b\x07"})
    result = run("play", "m.json", typed="l\ns\nl\n")
    assert (result.exit_code, result.stdout.splitlines()[-2]) == (0, "Vitória!")
    assert "rascunho" in result.stderr
    assert result.stdout.replace("\n", "").isprintable()


def test_a_hidden_suffix_is_suggested():
    put("meu.txt.txt", cistern())
    assert "Did you mean meu.txt.txt?" in run("solve", "meu.txt").stderr


def test_solve():
    put("m.json", cistern())
    assert (
        run("solve", "m.json", "--json").stdout
        == '{"route": [1, 2, 4, 5], "moves": "LSL", "length": 4}\n'
    )
    assert json.loads(run("solve", "m.json", "--json", "--to", 3).stdout)["moves"] == "LL"
    blocked = run("solve", "m.json", "--json", "--exit", "3,0")
    assert (blocked.exit_code, set(json.loads(blocked.stdout).values())) == (1, {None})
    put("bare.json", without_positions(cistern()))
    assert run("solve", "bare.json", "--by", "length").exit_code == 2
    run("convert", "bare.json", "laid.json", "--layout")
    assert json.loads(run("solve", "laid.json", "--json", "--by", "length").stdout)["length"] == 3


def test_analyze_fits_one_screen_and_refuses_unmatched_passages():
    lines = run("analyze", "dificil").stdout.splitlines()
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80
    result = run("analyze", put("m.json", one_sided()))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "labirinto check" in result.stderr


def test_a_generated_mazes_author_repeats_it():
    first = run("generate", "--difficulty", "hard", "--algorithm", "prim")
    author = json.loads(first.stdout)["author"]
    assert first.stdout.isascii()
    assert first.stderr == f"Seed: {author.split()[-1]}\n"
    assert run(*author.split()[1:]).stdout == first.stdout


def test_a_class_gets_different_mazes():
    assert run("generate", "--count", 40, "--seed", 1, "-o", "turma").exit_code == 0
    status, found = rows("turma", "--strict")
    assert (status, len(found)) == (0, 40)
    assert "too few different" in run("generate", "--count", 9, "--crossroads", 2, "-o", "x").stderr


def test_play_random_says_how_to_get_the_maze_again():
    result = run("play", "--random", typed="")
    assert "labirinto generate --crossroads 50" in result.stderr
    assert result.stdout.endswith("Você desistiu.\nMovimentos válidos: 0\n")


def test_a_new_grid_is_already_a_maze_file():
    run("new", "5x3", "-o", "meu.txt")
    maze = labirinto.load("meu.txt")
    assert (maze.positions(), maze.source.findings) == ({1: (0, 0), 2: (4, 2)}, ())


@pytest.mark.parametrize(
    "call",
    [
        "play nowhere/m.json",
        "play .",
        "check .",
        "draw medio -o nowhere/m.png",
        "draw medio -o m.bmp",
        "draw medio -o - --heat",
        "convert medio m.png",
        "solve medio --to 999",
        "solve medio --start x",
        "new 8",
        "new -o m.json",
        "generate --count 3",
        "generate --crossroads 3000000",
        "generate --hazards 45",
        "generate --loops 500",
        "generate --hazards 0 --difficulty hard",
        "play medio --random",
    ],
)
def test_an_unusable_call_is_status_2_with_one_message(call):
    result = run(*call.split())
    assert (result.exit_code, result.stdout, result.stderr.count("Erro")) == (2, "", 1)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("environment", "end"),
    [
        ({"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "1"}, "Vitória!".encode()),
        ({"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, b"ria!"),
        ({"PYTHONIOENCODING": "cp1252"}, "Vitória!".encode("cp1252")),
        ({"PYTHONIOENCODING": "cp850:strict"}, "Vitória!".encode("cp850")),
    ],
)
def test_no_console_encoding_crashes_a_game(environment, end):
    put("m.json", cistern() | {"intro": "→ 🦉 “aspas” —"})
    result = spawn("play", "m.json", typed=b"\xef\xbb\xbfl\r\n\xff\x81\ns\nl\n", **environment)
    assert result.returncode == 0
    assert result.stdout.splitlines()[-2].endswith(end)


@pytest.mark.parametrize(
    ("call", "unwanted"),
    [("--help", "networkx matplotlib"), ("check medio", "numpy matplotlib"), ("play", "numpy")],
)
def test_a_command_loads_only_what_it_needs(call, unwanted):
    report = spawn(*call.split(), PYTHONPROFILEIMPORTTIME="1", PYTHONUTF8="1").stderr.decode()
    loaded = {line.split("|")[-1].strip() for line in report.splitlines()}
    assert "click" in loaded
    assert loaded.isdisjoint(unwanted.split())


@posix_only
@pytest.mark.parametrize(("mishap", "status"), [("ctrl-c", 130), ("closed pipe", 141)])
def test_interruptions_leave_no_traceback(mishap, status):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-m", "labirinto", "play", "medio"],
        cwd=ROOT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as game:
        game.stdout.readline()
        if mishap == "ctrl-c":
            game.send_signal(signal.SIGINT)
        else:
            game.stdout.close()
            game.stdin.close()
        assert (game.wait(), game.stderr.read().strip()) == (status, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on memory")
@pytest.mark.parametrize("kind", ["size", "crossroads", "nesting", "cells"])
def test_above_a_limit_the_refusal_is_cheap(kind):
    import resource

    contents = {
        "size": "",
        "crossroads": '{"crossroads": {' + '"1":{},' * 3_000_000,
        "nesting": '{"a":' * 500_000,
        "cells": "#S" + " " * 100_000 + "G#\n" + "###\n" * 5_000,
    }
    file = put("big", contents[kind])
    if kind == "size":
        os.truncate(file, 10**10)

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (400_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    command = [sys.executable, "-m", "labirinto", "solve", file.resolve()]
    result = subprocess.run(command, cwd=ROOT, preexec_fn=cap, capture_output=True, text=True)
    assert result.returncode == 2
    assert "than the limit of" in result.stderr


def test_draw_takes_its_output_after_the_maze(folder):
    assert run("draw", "facil", "facil.svg").exit_code == 0
    assert labirinto.load("facil.svg") == labirinto.load("facil")
    assert "once" in run("draw", "facil", "a.svg", "-o", "b.svg").stderr


def test_at_a_terminal_check_lists_what_it_checked(folder, monkeypatch):
    monkeypatch.setattr("labirinto.cli.check.is_terminal", lambda _stream: True)
    assert run("check", put("a.json", cistern()), "--min-crossroads", 5).stdout.splitlines() == [
        "  ok  Crossroads  5 joined to the start; the minimum is 5",
        "  ok  Exit        reached in 3 moves",
        "  ok  Passages    4 match at both ends",
        "  ok  Hazards     1",
        "",
        "a.json: 5 crossroads, passed",
    ]
    draft = cistern()
    del draft["crossroads"]["4"]["L"], draft["crossroads"]["3"]["hazard"]
    assert run("check", put("b.json", draft)).stdout.splitlines()[:4] == [
        "  error    Crossroads  5 joined to the start; the minimum is 40",
        "  error    Exit        cannot be reached",
        "  error    Passages    3 match at both ends; sides with no match: 1",
        "  warning  Hazards     0",
    ]
