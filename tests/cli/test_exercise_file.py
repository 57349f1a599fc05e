"""The exercise file: how it is read, and which commands follow it."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from milhao.cli import main as quiz
from tests.support import cistern, put, run

STATEMENT = """# Introdução à programação
language = "pt_BR"

[labirinto]
min-crossroads = 5
skip = ["can-lose"]
weight = { counts-moves = 2 }

[milhao]
prizes = [100, 200, 1000]
keys = ["V", "F", "S"]
any-case = true
topics = { "Herança" = ["herança", "extends"], "Vetores" = ["vetor", "array"] }
"""


@pytest.fixture(autouse=True)
def _maze(folder):
    put("meu.json", cistern())


def milhao(*arguments, typed=""):
    return CliRunner().invoke(quiz, arguments, typed, catch_exceptions=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_file_in_the_current_folder_is_used_however_it_was_saved(encoding):
    assert run("check", "meu.json").exit_code == 1
    Path("exercicio.toml").write_text(STATEMENT, encoding=encoding, newline="\r\n")
    checked = run("check", "meu.json")
    assert (checked.exit_code, "exercicio.toml" in checked.stderr) == (0, True)


def test_a_flag_wins_over_the_file_and_a_named_file_over_the_others(monkeypatch):
    put("exercicio.toml", STATEMENT)
    put("outro.toml", "[labirinto]\nmin-crossroads = 6")
    assert run("check", "meu.json", "--min-crossroads", 6).exit_code == 1
    assert run("check", "meu.json", "--exercise", "outro.toml").exit_code == 1
    monkeypatch.setenv("LABIRINTO_EXERCISE", "outro.toml")
    assert "outro.toml" in run("check", "meu.json").stderr
    assert run("check", "meu.json", "--exercise", "exercicio.toml").exit_code == 0


def test_the_quiz_is_played_by_the_statement_with_a_bank_beside_it():
    put("aula/e.toml", STATEMENT + 'bank = "banco.gift"')
    put("aula/banco.gift", "Um.{T}\n\nDois.{F}\n\nTrês.{T}")
    played = milhao("play", "--exercise", "aula/e.toml", typed="v\nf\ns\n")
    assert played.stdout.splitlines() == ["Um.", "Dois.", "Três.", "Você ganhou 200 pontos."]
    put("aula/banco.gift", "Um.{T}")
    played = milhao("play", "--exercise", "aula/e.toml", typed="v\ns\n")
    assert played.stdout.endswith("Você ganhou 100 pontos.\n")
    assert "banco.gift" in played.stderr


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("[labirinto]\n\n# quantas\nmin_crossroad = 30", 4, 'Did you mean "min-crossroads"?'),
        ("\n[labirintos]\nskip = []", 2, 'Did you mean "labirinto"?'),
        ("min-crossroads = 30", 1, "such as [labirinto]"),
        ('[milhao]\nlanguage = "en"', 2, "at the top"),
        ('language = "pt"', 1, 'language = "pt_BR"'),
        ('[labirinto]\nskip = [\n"can-win",\n]\nmin-crossroads = "30"', 5, "min-crossroads = 30"),
        ("[labirinto]\nmin-crossroads = -3", 2, "from 0 up"),
        ('[labirinto]\n\nskip = [\n  "can-loose",\n]', 3, "can-lose"),
        ("[labirinto.weight]\nruns = 1\ncount = 2", 1, "counts-moves"),
        ("[labirinto]\nweight = { runs = nan }", 2, "from 0 up"),
        ("[labirinto]\nweight = { runs = 1,5 }", 2, "1.5"),
        ("\nlanguage = “en”", 2, "straight"),
        ('[labirinto]\nskip = ["can-win"\n', 2, "close every bracket"),
    ],
)
def test_a_fault_is_told_with_its_line(text, line, cause):
    put("e.toml", text)
    refused = run("judge", "Jogo.java", "--exercise", "e.toml")
    assert refused.exit_code == 2
    assert f"e.toml:{line}: " in refused.stderr
    assert cause in refused.stderr


def test_the_game_tells_of_a_fault_in_portuguese():
    put("exercicio.toml", '[milhao]\nkeys = ["V", "F"]')
    refused = milhao("play")
    assert (refused.exit_code, "Erro: exercicio.toml:2: " in refused.stderr) == (2, True)


def test_a_named_file_must_be_there():
    assert "no such file" in run("check", "meu.json", "--exercise", "e.toml").stderr
