"""`check` and `draw` on a class's folder."""

from pathlib import Path

import pytest

from tests.support import cistern, put, rows, run, without_positions

pytestmark = pytest.mark.usefixtures("folder")


def test_a_teachers_folder():
    put("turma/a/meu.json", cistern() | {"author": "Aluna A"})
    run("convert", "turma/a/meu.json", "turma/a/meu.txt")
    run("draw", "turma/a/meu.json", "-o", "turma/a/meu.png")
    put("turma/a/LEIAME.md", "# Trabalho\nSegue o labirinto.")
    put("turma/a/.vscode/settings.json", "{}")
    assert rows("turma", "--strict")[0] == 0
    put("turma/b/copia.json", without_positions(cistern()))
    put("turma/c/quebrado.json", "{")
    for call in ["turma"], ["turma/a", "turma/b", "turma/c"]:
        found = {name: [f["code"] for f in row["findings"]] for name, row in rows(*call)[1].items()}
        assert found == {
            "turma/a/meu.json": ["same-maze"],
            "turma/a/meu.txt": ["same-maze"],
            "turma/b/copia.json": ["same-maze"],
            "turma/c/quebrado.json": ["unreadable"],
        }
    put("turma/d/trabalho.zip", "PK\x03\x04\0")
    result = run("check", "turma", "--min-crossroads", 5)
    assert result.stderr.count("skipped") == 3
    assert result.stdout.splitlines()[-1].split() == ["d", "-", "-", "no", "maze"]
    assert result.stdout.splitlines()[-5].split()[1:5] == ["Aluna", "A", "5", "passed"]
    assert run("draw", "turma").exit_code == 2
    assert b"/Count 3" in Path("turma.pdf").read_bytes()


def test_files_side_by_side_are_compared_but_not_with_themselves():
    put("a.json", cistern())
    put("b.json", cistern())
    assert rows("a.json", "./a.json", "--strict")[0] == 0
    assert rows("a.json", "b.json", "--strict")[0] == rows(".", "--strict")[0] == 1
