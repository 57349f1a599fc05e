"""A class of maze programs, with the mazes and pictures that come with them."""

import base64
import csv
import io
import json
import random
import shutil
from dataclasses import replace

import networkx as nx
import pytest
from PIL import Image

import labirinto
from labirinto.autograder.classroom.examining.pictures import handed_in
from labirinto.autograder.classroom.exercise import StudentFiles
from labirinto.files import encode
from labirinto.referee import judge
from labirinto.referee.classwork import exercise
from tests.autograder.classroom.mazes import disguised, program
from tests.autograder.classroom.support import Page, grade, moodle, put_all, tree, zipped
from tests.autograder.running.helpers import all_samples
from tests.support import ROOT, run

SAMPLES = ROOT.parent / "shared" / "programs" / "labirinto"


def maze(seed, crossroads=15):
    """By default, of the least size that is compared with other mazes."""
    return labirinto.generate(crossroads, seed=seed)


def saved(maze):
    return encode(maze, ".json").data


def photograph(size=(1500, 1000)):
    """Taken with the phone on its side."""
    buffer, tags = io.BytesIO(), Image.Exif()
    tags[0x0112] = 6
    Image.new("RGB", size, "tan").save(buffer, "JPEG", exif=tags)
    return buffer.getvalue()


def graded(folder, files, *options, with_a_worker=False):
    put_all(folder, {"t.zip": zipped(files)})
    arguments = folder / "t.zip", "-o", folder / "out", "--trust", "--json", *options
    result = grade("labirinto", *arguments, with_a_worker=with_a_worker)
    assert result.exit_code == 0
    return {row["id"] - 100: row for row in json.loads(result.stdout)}


def verdicts(row):
    return {rule["code"]: rule["verdict"] for rule in row["rules"]}


def test_programs_mazes_copies_and_a_template(tmp_path):
    files = {
        f"{moodle(1)}/jogo.py": program(maze(1)),
        f"{moodle(1)}/foto.jpg": photograph(),
        f"{moodle(2)}/jogo.py": program(maze(2)),
        f"{moodle(2)}/a-rascunho.json": saved(maze(20)),
        f"{moodle(2)}/final.json": saved(maze(2)),
        f"{moodle(3)}/jogo.py": program(maze(3, crossroads=8)),
        f"{moodle(3)}/outro.json": saved(maze(30)),
        f"{moodle(4)}/copia.json": saved(disguised(maze(1), random.Random(1), changes=0)),
        f"{moodle(4)}/quebrado.json": '{"crossroads": ',
        f"{moodle(5)}/leia.txt": "Não deu tempo.",
    }
    files |= {f"{moodle(n)}/exemplo.json": saved(maze(0)) for n in (1, 2, 4, 5)}
    rows = graded(tmp_path, files, "--min-crossroads", 12, with_a_worker=True)
    assert [rows[n]["grade"] for n in range(1, 6)] == [10, 10, 8.75, None, None]
    assert [verdicts(rows[n]).get("matches-maze") for n in (1, 2, 3)] == [None, "pass", "fail"]
    assert [rows[n]["similar"] for n in range(1, 6)] == [
        ["Estudante 4"],
        [],
        [],
        ["Estudante 1"],
        [],
    ]
    page = Page((tmp_path / "out/index.html").read_bytes())
    assert "unreadable" in page.text
    assert "exemplo.json too, so it was taken for the teacher's template" in page.text
    pictures = dict(zip(page.all("img", "alt"), page.all("img", "src"), strict=True))
    assert {"The maze that the program plays, as in final.json.", "The maze in copia.json."} < set(
        pictures
    )
    photo = Image.open(io.BytesIO(base64.b64decode(pictures["Handed in: foto.jpg"].split(",")[1])))
    assert photo.size == (933, 1400)


def student_with(folder, files, templates=()):
    put_all(folder, files)
    paths = [folder / name for name in sorted(tree(folder))]
    return StudentFiles(folder, paths, frozenset(folder / name for name in templates), folder)


def test_whoever_hands_in_only_the_template_is_compared_with_nobody(tmp_path):
    student = student_with(tmp_path, {"exemplo.py": program(maze(0))}, ["exemplo.py"])
    assert (exercise().examine(student).works, student.has_only_template_code) == ((), True)


@pytest.mark.parametrize("others", [[], ["mapa.json"]])
def test_our_diagram_is_the_students_maze_unless_they_have_another(tmp_path, others):
    put_all(tmp_path, {"a.json": saved(maze(1)), "aluno/leia.md": "Segue."})
    run("draw", tmp_path / "a.json", "-o", tmp_path / "aluno/diagrama.pdf")
    found = exercise().examine(
        student_with(tmp_path / "aluno", dict.fromkeys(others, saved(maze(2))))
    )
    assert [file.name for file in found.checked] == (others or ["diagrama.pdf"])
    assert len(found.works) == 1


def test_a_picture_that_cannot_be_shown_is_only_linked(tmp_path):
    huge = io.BytesIO()
    Image.new("1", (9000, 9000)).save(huge, "PNG")
    files = {"a.png": huge.getvalue(), "b.jpg": photograph()[:900], "c.png": "", "d.svg": "<svg/>"}
    assert [picture.caption for picture in handed_in(student_with(tmp_path, files))] == ["d.svg"]


@all_samples
@pytest.mark.skipif(not (SAMPLES.is_dir() and shutil.which("javac")), reason="no samples or JDK")
def test_a_class_in_many_styles(tmp_path):
    with (SAMPLES / "expected.csv").open(encoding="utf-8") as file:
        expected = dict(enumerate(list(csv.DictReader(file))[:2], 1))
    files = {}
    for number, row in expected.items():
        folder = SAMPLES / row["program"]
        project = {name: (folder / name).read_bytes() for name in tree(folder)}
        files[f"{moodle(number)}/projeto.zip"] = zipped(project)
    others = {
        "r.pdf": "%PDF",
        "p.rar": "Rar!",
        "m.json": (SAMPLES / "m01.json").read_bytes(),
    }
    files |= {f"{moodle(n)}/{name}": others[name] for n, name in enumerate(others, 3)}
    rows = graded(tmp_path, files)
    assert [number for number in rows if rows[number]["grade"] is not None] == [1, 2]
    assert [number for number in range(1, 6) if rows[number]["similar"]] == [1, 5]
    assert [rows[n]["grade"] == 10 for n in expected] == [
        not row["fails"] for row in expected.values()
    ]
    assert rows[2]["rules"] == judge(tmp_path / "out/envios/estudante-2_102").as_json()["rules"]


def test_a_true_maze_one_crossroads_short_does_not_lower_the_grade(tmp_path):
    ring = labirinto.generate(10, loops=1, seed=1)
    plain = ring.undirected
    corner = next(n for n in nx.cycle_basis(plain)[0] if plain.degree[n] == 2)
    ring.graph.nodes[corner]["hazard"] = True  # with two entrances, a player counts it twice
    files = {f"{moodle(n)}/jogo{n}.py": f"{program(ring)}# {n}" for n in (1, 2)}
    rows = graded(tmp_path, files | {f"{moodle(1)}/meu.json": saved(ring)}, "--min-crossroads", 11)
    assert verdicts(rows[1])["matches-maze"] == "pass"
    assert rows[1]["grade"] == rows[2]["grade"] == 10


@pytest.mark.usefixtures("in_process")
def test_an_unfinished_program_shows_its_progress_and_needs_a_look(tmp_path):
    whole = maze(1)
    unfinished = program(whole).replace("\nNOMES", "\nMAPA = MAPA[:9]\nNOMES")
    files = {"a/jogo.py": unfinished, "a/meu.json": saved(replace(whole, author="", intro=""))}
    said = grade(
        "labirinto", put_all(tmp_path / "t", files | {"b/r.pdf": ""}), "-o", "out", "--trust"
    ).stdout
    assert "of 15 crossroads are done" in said
    assert "The program is unfinished." in said
    assert "2 students need a look" in said
