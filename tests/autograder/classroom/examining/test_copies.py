"""Copies that are easy to miss are named to the teacher, in a whole run of `grade`."""

import json
import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

import pytest

import labirinto
from labirinto.autograder.classroom.examining.code_likeness import alike_contents, contents_of
from labirinto.autograder.classroom.exercise import StudentFiles
from labirinto.autograder.running.sources import SourceFile
from labirinto.files import encode
from labirinto.referee.classwork import exercise
from milhao.bank import pool
from tests.autograder.classroom.game import run_grade
from tests.autograder.classroom.mazes import program
from tests.autograder.classroom.quizzes import quiz, texts
from tests.autograder.classroom.support import Page, grade, moodle, put_all, zipped
from tests.support import ROOT

SAMPLES = ROOT.parent / "shared" / "programs"

pytestmark = pytest.mark.usefixtures("in_process")


def similar(package, files):
    """Whom each student's work is like, and the text of the report."""
    put_all(Path("t"), files)
    result = grade(package, "t", "-o", "out", "--trust", "--json")
    report = Page(Path("out/index.html").read_bytes()).text
    return {row["student"]: row["similar"] for row in json.loads(result.stdout)}, report


def saved(maze):
    return encode(maze, ".json").data


def test_three_copies_of_a_quiz_in_a_class_of_four():
    files = {f"{name}/jogo.py": quiz(texts(name == "d")) for name in "abcd"}
    found, _report = similar("milhao", files)
    assert found == {"a": ["b", "c"], "b": ["a", "c"], "c": ["a", "b"], "d": []}


def test_three_copies_of_a_maze_in_a_class_of_four():
    copied, other = (labirinto.generate(15, seed=seed) for seed in (1, 2))
    files = {f"{name}/mapa.json": saved(copied) for name in "abc"} | {"d/mapa.json": saved(other)}
    found, _report = similar("labirinto", files | {"a/jogo.py": program(copied)})
    assert found == {"a": ["b", "c"], "b": ["a", "c"], "c": ["a", "b"], "d": []}


def test_those_whose_work_is_taken_for_the_template_are_named():
    put_all(Path("t"), {f"{name}/a.py": f"work {name < 'f'}\n# {name}" for name in "abcdef"})
    graded, _judged = run_grade()
    assert not any(result.likenesses for result in graded.results)
    assert "5 of the 6 students have some work in common: a, b, c, d and e." in str(graded.notes[0])


def test_a_disguised_copy_with_a_syntax_error():
    copy = quiz(texts(0)).replace("number", "n").replace("def play():", "# meu\ndef play()")
    stranger = quiz(texts(1)).replace("def play():", "def play()")
    found, report = similar(
        "milhao", {"a/jogo.py": quiz(texts(0)), "b/meu.py": copy, "c/jogo.py": stranger}
    )
    assert found == {"a": ["b"], "b": ["a"], "c": []}
    assert "only their code was compared, and only within this class: b and c." in report
    assert "the strings and numbers in their code were compared" in report


def test_the_code_of_a_maze_is_alike_to_its_copy_and_to_no_stranger():
    programs = [program(labirinto.generate(40, seed=seed), java=True) for seed in range(4)]
    programs.append(re.sub(r"\baqui\b", "pos", programs[1]).replace('"Vitória!"', '"Vitória!'))
    contents = [contents_of([SourceFile(PurePosixPath("Jogo.java"), text)]) for text in programs]
    assert [pair[:2] for pair in alike_contents(contents, range(5))] == [(1, 4)]
    assert list(alike_contents(contents, [0, 2, 3])) == []


@pytest.mark.parametrize("other", ["t", "t.zip", "graded"])
@pytest.mark.parametrize("folder_of", [moodle, "Estudante {}".format])
def test_against_the_same_class_nobody_is_like_themselves(other, folder_of):
    files = {f"{folder_of(n)}/a.py": f"work {n // 2}\n# {n}" for n in (1, 2, 3)}
    put_all(Path("t"), files)
    put_all(Path(), {"t.zip": zipped(files)})
    run_grade(folder="graded")
    put_all(Path("t"), {f"{folder_of(1)}/leia.txt": "Handed in again."})
    graded, _judged = run_grade(against=[Path(other)])
    names = [[one.name for one in result.likenesses] for result in graded.results]
    assert names == [[], ["Estudante 3"], ["Estudante 2"]]


def test_a_group_of_the_same_name_in_another_class_is_compared():
    put_all(Path("t"), {"Grupo 1/a.py": "work 1", "Grupo 2/a.py": "work 2"})
    put_all(Path("2025"), {"Grupo 1/a.py": "work 1", "Grupo 2/a.py": "work 3"})
    first, second = run_grade(against=[Path("2025")])[0].results
    assert ([one.name for one in first.likenesses], second.likenesses) == (["Grupo 1 (2025)"], ())


def test_a_maze_that_comes_with_the_package():
    shipped = replace(labirinto.load(ROOT / "mazes/medio.json"), name="Meu", intro="")
    files = {"a/meu.json": saved(shipped), "b/meu.json": saved(labirinto.generate(seed=1))}
    found, report = similar("labirinto", files)
    assert found == {"a": ['the maze "medio" that comes with labirinto'], "b": []}
    assert "medio.json" in report


def test_the_propositions_of_our_own_game():
    ours = [proposition.text for proposition in pool().propositions[3::8]]
    found, _report = similar("milhao", {"a/jogo.py": quiz(ours), "b/jogo.py": quiz(texts(0))})
    assert found == {"a": ["the propositions of milhao play"], "b": []}


@pytest.mark.parametrize(
    ("changes", "cautions"),
    [({}, 1), ({"author": "Estudante 1"}, 1), ({"intro": ""}, 1), ({"author": "", "intro": ""}, 0)],
)
def test_a_maze_that_generate_wrote_needs_a_look(folder, changes, cautions):
    put_all(folder, {"meu.json": saved(replace(labirinto.generate(8, seed=1), **changes))})
    found = exercise().examine(StudentFiles(folder, [folder / "meu.json"], frozenset(), folder))
    expected = 'meu.json was made by "labirinto generate". Was that allowed?'
    assert list(map(str, found.cautions)) == [expected] * cautions
