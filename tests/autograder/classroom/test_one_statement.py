"""With one exercise file, a student's `judge`, the panel and the teacher's `grade` all agree."""

import io
import json
import re
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

import labirinto
from labirinto.cli import main as maze_command
from labirinto.common.loopback import create_app
from milhao.cli import main as quiz_command
from tests.autograder.classroom.mazes import program
from tests.autograder.classroom.quizzes import quiz, texts
from tests.support import put

STATEMENT = """
language = "en"
[labirinto]
min-crossroads = 10
skip = ["can-lose"]
weight = { counts-moves = 4 }
[milhao]
bank = "banco.gift"
topics = { "Laços" = ["repetição"], "Máquina virtual" = ["JVM"] }
weight = { answer-keys = 2, topics = 3, runs = 0 }
"""
MAZE = labirinto.generate(12, seed=1)
GAMES = {
    # The count is wrong: it weighs 4, and the other six rules 1 each.
    "maze": (maze_command, program(MAZE).replace("movimentos + 1", "movimentos + 2"), 6.0),
    # The first answer is not the bank's: that weighs 2 of 11.
    "quiz": (quiz_command, quiz(texts(1)), 8.18),
}


@pytest.fixture(autouse=True)
def _statement(in_process):
    put("exercicio.toml", STATEMENT)
    put("banco.gift", f"{texts(1)[0]}{{F}}")
    labirinto.save(MAZE, "meu.json")


def as_json(command, *arguments):
    told = CliRunner().invoke(command, [*arguments, "--trust", "--json"], catch_exceptions=False)
    return json.loads(told.stdout)


def verdicts(found):
    return {rule["code"]: rule["verdict"] for rule in found["rules"]}


def panel_page(game, source, monkeypatch):
    """What the panel answers to an upload, when its command is run in this folder."""
    module, arguments, address = {
        "maze": ("labirinto.cli.edit", ["edit"], "/secret/test/judge"),
        "quiz": ("milhao.cli.panel", ["judge", "--browser"], "/secret/judge"),
    }[game]
    answers = []

    def upload(pages, *_arguments, **_options):
        client = create_app(pages, "localhost", "secret").test_client()
        form = {"file": (io.BytesIO(source.encode()), "jogo.py"), "trust": ""}
        answers.append(client.post(address, data=form).text)

    monkeypatch.setattr(f"{module}.serve", upload)
    CliRunner().invoke(GAMES[game][0], arguments, catch_exceptions=False)
    return answers[0]


@pytest.mark.parametrize("game", GAMES)
def test_the_student_and_the_teacher_get_the_same_grade(game, monkeypatch):
    command, source, grade = GAMES[game]
    put("turma/Estudante 1/jogo.py", source)
    put("turma/Estudante 1/exercicio.toml", "[labirinto]\nskip = ['counts-moves']")
    put("turma/Estudante 2/leia-me.txt", "Não deu tempo.")
    judged = as_json(command, "judge", "turma/Estudante 1/jogo.py")
    graded, _other = as_json(command, "grade", "turma", "-o", "notas")
    assert judged["grade"] == graded["grade"] == grade
    assert verdicts(judged) == verdicts(graded)
    page = panel_page(game, source, monkeypatch)
    with_maze = ["--maze", "meu.json"] if game == "maze" else []  # the editor always has one
    compared = verdicts(as_json(command, "judge", "turma/Estudante 1/jogo.py", *with_maze))
    assert re.findall(r'<li class="(pass|fail|unsure)"', page) == list(compared.values())
    assert re.search(r"Suggested grade: ([\d.]+\d)", page)[1] == f"{grade:.2f}"

    # The file that grade wrote is all that next term needs.
    Path("exercicio.toml").unlink()
    Path("banco.gift").unlink()
    again = as_json(command, "judge", "turma/Estudante 1", "--exercise", "notas/exercicio.toml")
    assert (again["grade"], verdicts(again)) == (grade, verdicts(judged))


def test_the_file_is_the_whole_statement_and_a_typed_weight_wins():
    put("turma/Estudante 1/leia-me.txt", "Não deu tempo.")
    put("turma/Estudante 2/leia-me.txt", "Nem para mim.")
    as_json(maze_command, "grade", "turma", "-o", "notas", "--weight", "can-win=5")
    as_json(maze_command, "grade", "turma", "-o", "notas", "--weight", "runs=2")
    written = tomllib.loads(Path("notas/exercicio.toml").read_text(encoding="utf-8"))
    weights = written["labirinto"]["weight"]
    assert (weights["can-win"], weights["runs"], weights["counts-moves"]) == (1, 2, 4)


def test_a_file_among_the_submissions_never_counts(monkeypatch):
    put("turma/exercicio.toml", "[labirinto]\nmin-crossroads = 2")
    put("turma/Estudante 1/leia-me.txt", "Não deu tempo.")
    monkeypatch.chdir("turma")
    as_json(maze_command, "grade", ".", "-o", "../notas")
    assert "min-crossroads = 40" in Path("../notas/exercicio.toml").read_text(encoding="utf-8")
