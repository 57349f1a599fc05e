"""The report and a student's page: whom they name, how they print, and their figures."""

import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from labirinto.autograder.classroom.exercise import Checked, Examination, StoredPicture, Work
from labirinto.autograder.classroom.grades import GradedClass, Likeness
from labirinto.autograder.classroom.likeness import SideBySide
from labirinto.autograder.classroom.outputs.feedback import comment
from labirinto.autograder.classroom.store.folder import GradedFolder
from labirinto.autograder.evidence import Evidence, SourceLine
from labirinto.autograder.judging.verdicts import Judgement, MainFile, Ruling
from labirinto.autograder.message import Message, verbatim
from labirinto.autograder.pages.report import PAGES, student_page
from tests.autograder.classroom import game
from tests.autograder.classroom.support import Page, moodle, put_all


def test_a_students_page_has_no_classmate_in_output_source_file_or_author():
    line = SourceLine("JogoCicraoNenhum.java", 3, 'println("por cicrao_nenhum");')
    slip = Evidence(verbatim("Wrong."), printed="Feito por CICRÃO NENHUM", source=(line,))
    found = Examination(
        (Ruling("runs", "pass"), Ruling("walls", "fail", (slip,))),
        checked=(Checked("mapa-cicrao.json", "an author's nickname", ()),),
    )
    student = game.result(examination=found, grade=6.13)
    graded = GradedClass("turma", student.exercise, [student], student.weights)
    text = Page(student_page(replace(graded, outsiders=("Cicrão da Silva Nenhum",)), student)).text
    assert text.count("[...]") == 4
    assert [word for word in ("cicr", "nenhum", "nickname", "6.13") if word in text.lower()] == []


@pytest.fixture
def report(in_process, browser):
    """Two students with the same work. The first has more slips than a sheet holds."""

    def exercise(flags):
        drawings = ("<svg><text y='20'>PAIRED</text></svg>",) * 2
        return replace(game.exercise(flags), side_by_side=lambda *_: SideBySide("", drawings))

    slips = "".join(f"fail {'walls ' * count}\n" for count in range(1, 21))
    files = {f"{moodle(1)}/a.py": f"{slips}work\n", f"{moodle(2)}/b.py": "work\n"}
    files[f"{moodle(1)}/foto.svg"] = game.SQUARE
    put_all(in_process / "t", files)
    game.run_grade()
    GradedFolder(Path("out"), exercise, PAGES).write_outputs()
    page = browser.new_page(viewport={"width": 1366, "height": 650})
    page.goto(Path("out/index.html").resolve().as_uri())
    yield page
    page.close()


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="no Poppler")
def test_in_print_each_sheet_has_its_students_name_and_no_maze_comes_twice(report):
    assert "PAIRED" in report.inner_text("#s0")
    report.pdf(path="r.pdf", prefer_css_page_size=True)
    printed = subprocess.check_output(["pdftotext", "r.pdf", "-"], text=True, encoding="utf-8")
    sheets = [sheet for sheet in printed.split("\f") if "Slip in" in sheet]
    assert len(sheets) > 1
    assert all("Estudante 1" in sheet and "id 101" in sheet for sheet in sheets)
    assert "PAIRED" not in printed


def test_an_enlarged_figure_fits_the_window_and_lets_the_next_click_through(report):
    back = report.locator("#s1 .back")
    back.scroll_into_view_if_needed()
    report.click("#s1 img")
    box, link = report.locator(":popover-open").bounding_box(), back.bounding_box()
    assert 0 <= box["y"] < box["y"] + 550 < box["y"] + box["height"] <= 650
    assert 0 <= box["x"] < box["x"] + box["width"] < link["x"]
    report.mouse.click(link["x"] + 20, link["y"] + 5)
    assert report.evaluate("location.hash") == "#top"
    assert report.locator(":popover-open").count() == 0


def test_the_feedback_on_alike_work_quotes_nothing_until_the_teacher_allows_it():
    secret = "Apelido 2023001 apelido@exemplo.br"
    line = SourceLine("Apelido.java", 3, secret, verbatim(secret))
    number = Message("{count} more").format(count=2023001)
    ours = Message("{count} more").format(count=(7, "N"))
    rulings = (
        Ruling("runs", "pass"),
        Ruling("walls", "fail", (Evidence(verbatim(secret), ("N",), (), secret, number, (line,)),)),
        Ruling("count", "fail", (Evidence(number),)),
        Ruling("win", "fail", (Evidence(ours, crossroads=(7,)),)),
    )
    found = Examination(
        rulings,
        notes=(secret,),
        main="Apelido.java",
        was_chosen=True,
        checked=(Checked("apelido.json", "", ()),),
        diagrams=(StoredPicture(secret, Path("map.svg")),),
    )

    def sent(**decided):
        student = game.result(examination=found, **decided)
        student = replace(student, likenesses=(Likeness(None, "Outro", 1, Work(""), Work("")),))
        graded = game.alone(student)
        return " ".join(comment(graded, student)), Page(student_page(graded, student)).text

    for text in sent():
        assert [word for word in ("apelido", "2023001", "alike") if word in text.lower()] == []
        assert "This rule is broken: the rule of walls. Look at line 3." in text
        assert "7 and N more" in text
    assert all(secret in text for text in sent(may_quote=True))


def test_the_teacher_sees_progress_and_looks_where_the_choice_of_program_is_unclear():
    main = MainFile("b/Jogo.java", ("a/Jogo.java",), is_unclear=True)
    progress = verbatim("12 of 57 crossroads are done.")
    judgement = Judgement("", 1, game.rulings("fail walls"), main=main, progress=progress)
    student = game.result(examination=Examination.of(judgement))
    assert (student.grade, student.needs_a_look) == (8, True)
    assert "b/Jogo.java was judged, and not a/Jogo.java" in student.remark
    graded = game.alone(student)
    assert "".join(PAGES.report(graded, Path())).count(str(progress)) == 2
    assert str(progress) in student_page(graded, student)
    clear = replace(judgement, main=replace(main, is_unclear=False))
    assert not game.result(examination=Examination.of(clear)).needs_a_look


@pytest.mark.parametrize("media", ["screen", "print"])
def test_the_diagram_stands_beside_the_picture_that_was_handed_in(report, media):
    report.emulate_media(media=media)
    ours, theirs = (one.bounding_box() for one in report.locator("#s0 figure").all())
    assert ours["y"] == theirs["y"]
    assert ours["x"] + ours["width"] <= theirs["x"]
