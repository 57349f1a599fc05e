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


def codes_by_file(*names):
    return {name: [f["code"] for f in row["findings"]] for name, row in rows(*names)[1].items()}


def test_a_wrapping_folder_is_looked_through():
    for name in "a/meu.json", "b/src/meu.json":
        put(f"turma/POO/Trabalho 1/{name}", cistern())
    put("turma/LEIAME.md", "Turma B")
    assert list(codes_by_file("turma").values()) == [["same-maze"]] * 2


def test_a_folder_that_may_be_one_student_or_the_class_is_told():
    put("turma/envios/a.json", cistern())
    put("turma/envios/b.json", cistern())
    assert list(codes_by_file("turma").values()) == [[], []]
    assert 'If "envios" is the class' in run("check", "turma").stderr


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
@pytest.mark.parametrize("call", ["turma", "turma/*"])
def test_in_moodles_layouts_a_student_is_one_owner(joint, call):
    for name in "a.json", "b.json":
        put(f"turma/Estudante 1_101_assignsubmission_file{joint}{name}", cistern())
    for student in "Estudante 1_101", "Estudante 2_102":
        put(f"turma/{student}_assignsubmission_onlinetext{joint}onlinetext.html", "<p>Segue.</p>")
    put(f"turma/Estudante 2_102_assignsubmission_file{joint}Jogo.java", "class Jogo {}")
    found = codes_by_file(call)
    assert [found[name] for name in found if name.endswith(".json")] == [[], []]
    table = run("check", "turma").stdout.splitlines()
    assert [row.split("  ")[0] for row in table if "no maze" in row] == ["Estudante 2 102"]


def test_a_project_named_among_others_is_one_student():
    put("turma/a/meu.json", cistern())
    put("turma/a/src/meu.json", cistern())
    put("turma/b/meu.json", cistern() | {"exit": 4})
    assert "same-maze" not in str(codes_by_file("turma/*"))


@pytest.mark.parametrize(
    ("content", "status"),
    [
        ('{"name": "jogo", "author": "", "scripts": {"start": "node ."}}', 0),
        ('{\n// comment\n"compilerOptions": {}}', 0),
        ("{}", 0),
        ('{"start": 1, "exit": 2}', 2),
        ('{"encruzilhadas": {"1": ', 2),
        ('{"salas": {"1": {"S": 2}, "2": {"N": 1}}}', 2),
        ("", 2),
    ],
)
def test_json_that_is_no_maze_is_skipped_but_a_broken_maze_is_not(content, status):
    put("turma/a/meu.json", cistern())
    put("turma/b/package.json", content)
    assert rows("turma")[0] == status
    assert rows("turma/b/package.json")[0] == 2


def test_a_class_of_programs_is_sent_to_grade_in_few_words():
    for student in range(20):
        put(f"turma/{student}/Jogo.java", "class Jogo {}")
    result = run("check", "turma")
    skipped, error = result.stderr.splitlines()
    assert result.exit_code == 2
    assert skipped.startswith("20 files")
    assert "labirinto grade" in error
    assert "zip" not in error


def test_our_diagram_counts_only_where_the_student_has_no_other_maze():
    put("turma/a/meu.json", cistern())
    put("turma/b/LEIAME.md", "Segue o diagrama.")
    for diagram in "a/diagrama.png", "b/diagrama.png", "b/diagrama.svg":
        run("draw", "turma/a/meu.json", "-o", f"turma/{diagram}")
    found = codes_by_file("turma")
    assert found == {"turma/a/meu.json": ["same-maze"], "turma/b/diagrama.png": ["same-maze"]}
    assert codes_by_file("turma/a") == {"turma/a/meu.json": []}
    assert run("draw", "turma").exit_code == 0
    assert b"/Count 2" in Path("turma.pdf").read_bytes()


def test_a_loose_diagram_of_another_maze_counts():
    put("turma/a.json", cistern())
    run("draw", put("b.json", cistern() | {"author": "B"}), "-o", "turma/b.png")
    assert codes_by_file("turma") == {"turma/a.json": ["same-maze"], "turma/b.png": ["same-maze"]}


def test_what_is_unclear_in_a_drawing_is_told_once():
    put("turma/a/meu.txt", "+---+---+\n| I     |\n+---+   +\n| F   F |\n+---+---+\n")
    found = [f for f in rows("turma")[1]["turma/a/meu.txt"]["findings"] if "unclear" in f["code"]]
    assert found[0]["message"] in run("draw", "turma").stderr
    assert found[0]["message"] not in run("check", "turma").stderr


def test_files_side_by_side_are_compared_but_not_with_themselves():
    put("a.json", cistern())
    put("b.json", cistern())
    assert rows("a.json", "./a.json", "--strict")[0] == 0
    assert rows("a.json", "b.json", "--strict")[0] == rows(".", "--strict")[0] == 1
