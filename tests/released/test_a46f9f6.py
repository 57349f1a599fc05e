"""The two promises, for release a46f9f6. It wrote the files in `a46f9f6/`, which never change.

The programs that it judged are in `a46f9f6/programs/`.
"""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import labirinto
import labirinto.cli
import milhao.cli
from tests.autograder.classroom.support import in_this_process
from tests.support import put

FILES = Path(__file__).parent / "a46f9f6"
COMMANDS = {"maze": labirinto.cli.main, "quiz": milhao.cli.main}
# Each breaks one rule: counts-moves, and full-prize.
SLIPS = {"maze": ("{moves}", "{moves + 1}"), "quiz": ("1000", "900")}
CORRECT = "turma/Estudante 1_101_assignsubmission_file/jogo.py"
FAULTY = "turma/Estudante 2_102_assignsubmission_file/jogo.py"
CALLS = {
    "maze-judge": ["judge", FAULTY, "--maze", "maze.json", "--min-crossroads", "5"],
    "maze-grade": ["grade", "turma", "-o", "notas", "--min-crossroads", "5", "--trust"],
    "quiz-judge": ["judge", FAULTY],
    # The changelog gives this weight as the way to grade as before.
    "quiz-grade": ["grade", "turma", "-o", "notas", "--trust", "--weight", "topics=0"],
}
# The number of games played may change, and so may the proof of a fault and its words.
ONLY_TYPE_IS_KEPT = {"runs", "evidence"}


def stored(name):
    return json.loads((FILES / name).read_bytes())


@pytest.mark.parametrize(
    "name", ["maze.json", "maze.txt", "diagram.png", "diagram.svg", "diagram.pdf"]
)
def test_a_stored_maze_or_diagram_opens_whole(name, folder):
    expected = stored("maze.json")
    assert expected["size"] == [5, 3]
    if name == "maze.txt":  # a drawing never held unknown keys
        del expected["turma"]
    labirinto.save(labirinto.load(FILES / name), "again.json")
    assert json.loads(Path("again.json").read_bytes()) == expected


def hand_in(game):
    """Write a class of two into the current folder: a correct program, and one with a slip."""
    source = (FILES / "programs" / f"{game}.py").read_text(encoding="utf-8")
    put(CORRECT, source)
    put(FAULTY, source.replace(*SLIPS[game]))
    shutil.copy(FILES / "maze.json", ".")


def assert_same_types(old, new, path):
    """Every key of the old value is in the new, with a value of the same type."""
    assert type(new) is type(old), path
    if isinstance(old, dict):
        for key in old:
            assert_same_types(old[key], new[key], f"{path}.{key}")
    elif isinstance(old, list) and old:
        assert new, path
        for item in new:
            assert_same_types(old[0], item, f"{path}[]")


def assert_same_values(old, new, path):
    """Every key of the old value is in the new, with the same value. Keys may have been added."""
    assert type(new) is type(old), path
    if isinstance(old, dict):
        for key in old:
            compare = assert_same_types if key in ONLY_TYPE_IS_KEPT else assert_same_values
            compare(old[key], new[key], f"{path}.{key}")
    elif isinstance(old, list):
        for index, pair in enumerate(zip(old, new, strict=True)):
            assert_same_values(*pair, f"{path}[{index}]")
    else:
        assert new == old, path


@pytest.mark.parametrize("call", CALLS)
def test_the_json_keeps_its_keys_verdicts_and_grades(call, folder):
    game, command = call.split("-")
    hand_in(game)
    with in_this_process():
        result = CliRunner().invoke(
            COMMANDS[game], [*CALLS[call], "--json"], catch_exceptions=False
        )
    assert result.exit_code == (1 if command == "judge" else 0)
    expected = stored(f"{call}.json")
    if call == "maze-grade":  # the release missed that one program is a copy of the other
        expected[0]["similar"], expected[1]["similar"] = ["Estudante 2"], ["Estudante 1"]
    assert_same_values(expected, json.loads(result.stdout), call)
