"""Work that was made on Linux or macOS is graded on Windows too, whatever its paths."""

from pathlib import Path

import pytest

from labirinto.autograder.pages.playing import PagePlayer
from labirinto.autograder.running.host import hosted
from labirinto.common.folders import long_path
from tests.autograder.classroom.game import run_grade
from tests.autograder.classroom.support import Page, moodle, put_all, zipped
from tests.autograder.pages.test_review import Review
from tests.autograder.running.helpers import java, needs_jdk, shown

PROJECT = "Trabalho Final de Programação Orientada a Objetos - Labirinto Escuro - Turma B"
DEEP = f"{PROJECT}/{PROJECT} (1)/{PROJECT} (2)"


def handed_in(folder, files):
    return put_all(folder, {"t.zip": zipped(files)}) / "t.zip"


@pytest.mark.parametrize("form", ["zip", "folder"])
def test_a_student_with_a_long_path_is_graded_and_graded_again(in_process, windows, form):
    files = {f"{moodle(1)}/{DEEP}/a.py": "fail walls", f"{moodle(2)}/a.py": ""}
    source = handed_in(in_process, files) if form == "zip" else Path("t")
    if form == "folder":
        put_all(long_path(source), files)
    for judged in 2, 0:
        graded, count = run_grade(source)
        assert ([result.grade for result in graded.results], count) == ([8, 10], judged)
    assert graded.results[0].source(f"{DEEP}/a.py") == "fail walls"
    assert not Path("out/guardados").exists()


def test_the_report_and_the_review_reach_a_file_in_a_long_path(in_process, windows):
    files = {f"{moodle(1)}/{DEEP}/{name}": "%PDF-1" for name in ("a.py", "r.pdf")}
    run_grade(handed_in(in_process, files))
    review = Review(PagePlayer())
    review.folder.write_outputs()
    for page in Path("out/index.html").read_bytes(), review.get("student?key=101").text:
        (link,) = {link for link in Page(page).all("a", "href") if link.endswith(".pdf")}
        assert review.get(link).data == b"%PDF-1"


def test_a_program_in_a_long_path_finds_its_modules_and_its_data(windows, tmp_path):
    files = {
        "jogo.py": "from salas.cripta import NOME\nprint(NOME, open('dados/mapa.txt').read())",
        "salas/cripta.py": "NOME = 'cripta'",
        "dados/mapa.txt": "12",
    }
    project = handed_in(tmp_path, {f"{DEEP}/{name}": text for name, text in files.items()})
    assert shown(project, main=f"{DEEP}/jogo.py") == "cripta 12\n"


def test_a_module_and_a_package_with_the_names_of_devices(windows, tmp_path):
    files = {
        "jogo.py": "import aux\nfrom con import nul\nprint(aux.A, nul.B, input())",
        "aux.py": "A = 1",
        "con/__init__.py": "",
        "con/nul.py": "B = []\nB.append(2)",
    }
    with hosted(handed_in(tmp_path, files)) as program:
        games = [program.play([key]) for key in "xy"]
    assert ["".join(game.outputs) for game in games] == ["1 [2] x\n", "1 [2] y\n"]


@needs_jdk
def test_a_java_class_and_package_with_the_names_of_devices(windows, tmp_path):
    body = 'int aux = new Con().n; System.out.println("Aux " + Aux.dobro(aux));'
    files = {
        "Jogo.java": "import prn.Aux;\n" + java(body, "Jogo") + "class Con { int n = 2; }",
        "prn/Aux.java": "package prn; public class Aux {"
        " public static int dobro(int n) { return 2 * n; } }",
    }
    project = handed_in(tmp_path, {f"{DEEP}/{name}": text for name, text in files.items()})
    assert shown(project) == "Aux 4\n"
