"""A class of quizzes, from Moodle's ZIP to the files that go back."""

import csv
import io
import json
import re
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

import pytest

from labirinto.autograder.commands import grade as grade_command
from labirinto.common.tables import from_text_cell
from milhao.referee import judge
from tests.autograder.classroom.quizzes import quiz, texts
from tests.autograder.classroom.support import Page, grade, moodle, put_all, tree, zipped

MARKUP = "<img src=x onerror=alert(1)>"
ODD_NAME = f"=1+1 {MARKUP}"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    copied = ["Feito por Estudante 1: " + texts(0)[0], *texts(0)[1:8], *texts(3)[8:]]
    files = {
        f"{moodle(1)}/jogo.py": quiz(texts(0)),
        f"{moodle(2)}/p.zip": zipped({"src/jogo.py": quiz(texts(1), f"{MARKUP} 550 pontos")}),
        f"{moodle(3)}/jogo.py": quiz(copied),
        f"{moodle(4, ODD_NAME)}/jogo.py": f'print("{MARKUP}"',
        f"{moodle(5)}/relatório #1.pdf": "%PDF",
        f"{moodle(6)}/a&amp;b.rar": "Rar!",
    }
    rows = [f'Participante{100 + n},Estudante {n},,"20,00",-,\n' for n in range(1, 8)]
    header = "Identificador,Nome completo,Nota,Nota máxima,Última modificação (nota),"
    put_all(
        folder,
        {"t.zip": zipped(files), "w.csv": header + "Comentários de feedback\n" + "".join(rows)},
    )
    options = "--worksheet", folder / "w.csv", "--weight", "full-prize=2", "--trust", "--json"
    result = grade("milhao", folder / "t.zip", "-o", folder / "out", *options, with_a_worker=True)
    assert result.exit_code == 0
    assert "with no submission here: Estudante 4 and Estudante 7." in result.stderr
    return {row["id"] - 100: row for row in json.loads(result.stdout)}, folder / "out"


def table(file, separator):
    text = file.read_bytes().decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def test_grades_verdicts_and_likenesses(graded):
    rows, out = graded
    assert [rows[n]["grade"] for n in range(1, 7)] == [10, 7.78, 10, None, None, None]
    assert {n: row["similar"] for n, row in rows.items() if row["similar"]} == {
        1: ["Estudante 3"],
        3: ["Estudante 1"],
    }
    assert rows[2]["rules"] == judge(out / "envios/estudante-2_102").as_json()["rules"]


def test_the_table(graded):
    header, *rows = table(graded[1] / "notas.csv", ";")
    cells = {row[1]: dict(zip(header, row, strict=True)) for row in rows}
    assert (cells["102"]["grade"], cells["102"]["full-prize"]) == ("7,78", "fail")
    assert cells["104"]["name"].startswith("'=")
    assert from_text_cell(cells["104"]["name"]) == ODD_NAME
    assert cells["104"]["remarks"].startswith("The program does not run. Row 104 of the")
    assert cells["101"]["alike"].startswith("Estudante 3 (")


def test_the_worksheet(graded):
    _, *rows = table(graded[1] / "planilha.csv", ",")
    assert [row[2] for row in rows] == ["20,00", "15,56", "20,00", "", ""]
    comments = [Page(row[5]) for row in rows]
    assert {tag for comment in comments for tag, _ in comment.elements} == {"p"}
    assert "a&amp;b.rar" in comments[4].text
    assert not any("Estudante" in comment.text for comment in comments)


def test_the_report(graded):
    page = Page((graded[1] / "index.html").read_bytes())
    assert page.all("img", "src") == page.all("script", "src") == []
    for text in ODD_NAME, f"{MARKUP} 550 pontos", f'print("{MARKUP}"', *texts(1):
        assert text in page.text
    assert (
        page.text.index("Estudante 5")
        < page.text.index("Estudante 1")
        < page.text.index("Estudante 2")
    )
    ids = {attributes.get("id") for _, attributes in page.elements}
    links = page.all("a", "href")
    assert all(link[1:] in ids for link in links if link[0] == "#")
    files = {unquote(link) for link in links if link[0] != "#"}
    assert files == {
        name for name in tree(graded[1]) if name.startswith("envios/") and "/." not in name
    }


@pytest.mark.parametrize(("media", "width"), [("screen", 1280), ("screen", 380), ("print", 695)])
def test_the_report_fits_a_screen_a_phone_and_a_sheet(graded, browser, media, width):
    page = browser.new_page(viewport={"width": width, "height": 800})
    complaints = []
    page.on("console", lambda message: complaints.append(message))
    page.emulate_media(media=media)
    page.goto((graded[1] / "index.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.locator("article").count() == len(graded[0])
    assert complaints == []
    page.close()


def test_each_page_reaches_its_student_and_names_no_other(graded):
    rows, out = graded
    with ZipFile(out / "feedback.zip") as archive:
        pages = {name: Page(archive.read(name)) for name in archive.namelist()}
    assert len(pages) == len(rows)
    for name, page in pages.items():
        _, id_, kind, plugin = name.split("/")[0].split("_")  # as Moodle splits it
        assert (kind, plugin) == ("assignsubmission", "file")
        named = [number for number, row in rows.items() if row["student"] in page.text]
        assert named == [int(id_) - 100]
        assert page.all("img", "src") == page.all("a", "href") == []


@pytest.mark.usefixtures("in_process")
def test_a_login_is_blanked_in_anothers_feedback_but_a_plain_word_or_number_is_not(folder):
    ending = "Vitória! 550 pontos. Feito por Estudante-1 e estudante-12."
    files = {f"t/{name}/r.pdf": "" for name in ("estudante-1", "Vitória", "550")}
    put_all(folder, files | {"t/estudante-12/jogo.py": quiz(texts(0), ending)})
    assert grade("milhao", "t", "-o", "out", "--trust").exit_code == 0
    with ZipFile("out/feedback.zip") as archive:
        page = Page(archive.read("estudante-12/feedback.html"))
    assert "Vitória! 550 pontos. Feito por [...] e estudante-12." in page.text


def test_the_statement_the_hints_and_the_choice_of_a_file_reach_the_referee(in_process):
    theirs = quiz(texts(0)).replace("1000", "900")
    own_keys = re.sub(r"(?<=[\"'(/])C(?=[\"'/])", "V", theirs)
    files = {"t/a/jogo.py": theirs, "t/a/antigo.py": quiz(texts(0)), "t/b/jogo.txt": own_keys}
    put_all(
        in_process, files | {"out/decisoes.json": '{"students": {"b": {"keys": ["V", "E", "P"]}}}'}
    )
    prizes = "100,150,200,250,300,350,400,450,500,900"
    lines = grade("milhao", "t", "-o", "out", "--trust", "--prizes", prizes).stdout.splitlines()
    assert lines[0].startswith("a  10.00  jogo.py was judged.")
    assert lines[1].startswith("b  10.00  The code was taken from jogo.txt.")
    assert table(Path("out/notas.csv"), ";")[1][-1] == "jogo.py was judged."


@pytest.fixture
def small_class(in_process):
    return put_all(in_process, {"t/a/a.pdf": "", "t/b/b.pdf": ""})


@pytest.mark.parametrize(("typed", "status"), [("", 2), ("n\n", 2), ("s\n", 0), ("Y\n", 0)])
def test_it_asks_before_running_programs_unconfined(small_class, monkeypatch, typed, status):
    monkeypatch.setattr(grade_command, "can_confine", lambda: False)
    result = grade("milhao", "t", "-o", "out", typed=typed)
    assert "runs the students' programs" in result.stderr
    assert (result.exit_code, Path("out").exists()) == (status, not status)


def test_a_second_run_does_not_grade_the_first(small_class):
    call = "milhao", "t", "-o", "t/out", "--trust", "--json"
    first = grade(*call)
    assert grade(*call).stdout == grade(*call, "--force").stdout == first.stdout
    assert len(json.loads(first.stdout)) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("t -o out --weight topic=1", "The rules are runs, "),
        ("t -o out --weight runs=-1", "from 0 up"),
        ("t -o t", "The input is here"),
        ("envios -o . --force", "The input is here"),
        ("t -o . --force", "unpacked over this"),
        ("t -o t/a/a.pdf", "This is a file"),
        ("t -o out --worksheet t/a/a.pdf", "empty"),
        ("t -o w --worksheet w/planilha.csv --force", "input file"),
    ],
)
def test_refusals_change_nothing(small_class, arguments, cause):
    put_all(
        small_class,
        {"envios/c/c.pdf": "", "w/planilha.csv": "Identifier,Grade,Last modified (grade)"},
    )
    before = tree(small_class)
    result = grade("milhao", *arguments.split(), "--trust")
    assert (result.exit_code, tree(small_class)) == (2, before)
    assert cause in result.stderr


def test_a_quiz_of_four_questions_shows_its_progress_and_needs_a_look(in_process):
    put_all(in_process, {"t/a/jogo.py": quiz(texts(0)[:4], keys="CECC"), "t/b/r.pdf": ""})
    said = grade("milhao", "t", "-o", "out", "--trust", "--skip", "topics").stdout
    assert "4 of 10 questions" in said
    assert "The program is unfinished." in said
    assert "2 students need a look" in said
