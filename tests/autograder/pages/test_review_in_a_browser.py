"""A teacher finishes a class in the page, while everything that can go wrong does."""

import csv
import io
import json
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from labirinto.autograder.classroom.store.folder import GradedFolder, locked
from labirinto.autograder.pages.playing import PagePlayer
from labirinto.autograder.pages.report import PAGES
from labirinto.autograder.pages.review.app import review_pages
from milhao.classwork import exercise
from tests.autograder.classroom.quizzes import DISPUTED, UNNAMED, quiz, texts
from tests.autograder.classroom.support import grade, moodle
from tests.autograder.pages.a_class import MARKUP, hand_in, submissions
from tests.editor.support import served
from tests.support import ROOT

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)


@contextmanager
def reviewing(folder):
    """The review's pages, served from this process."""
    graded = GradedFolder(folder / "out", exercise, PAGES)
    with closing(PagePlayer()) as player, served(review_pages(graded, player)) as url:
        yield url


@contextmanager
def running_the_command(folder):
    """The real command. It is killed, so nothing can be saved on the way out."""
    command = [sys.executable, "-m", "milhao", "review", folder / "out", "--no-browser", "--trust"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


@pytest.fixture
def tabs(browser):
    """Opens tabs, and fails on any script's error or pop-up."""
    context, trouble = browser.new_context(viewport={"width": 1366, "height": 650}), []
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    yield context
    context.close()
    assert trouble == []


def run_grade(folder, files):
    hand_in(folder, files)
    options = "-o", folder / "out", "--worksheet", folder / "w.csv", "--trust"
    assert grade("milhao", folder / "t.zip", *options).exit_code == 0


def shows(page, student, *remarks):
    expect(page.locator("h1")).to_contain_text(f"Estudante {student}")
    for text in remarks:
        expect(page.locator("#findings")).to_contain_text(text)
    page.wait_for_load_state()
    assert page.locator("img[src=x]").count() == 0
    assert page.evaluate("document.documentElement.scrollHeight") == 650


def enter(page, field, text):
    """Fill in a field and leave it, which saves it with no pause."""
    page.fill(field, text)
    page.keyboard.press("Escape")


def saved(page):
    expect(page.locator("body")).to_have_attribute("data-state", "saved")


def suggests(page, grade):
    expect(page.locator("#grade")).to_have_attribute("placeholder", grade)


def test_from_the_download_to_a_worksheet_with_every_grade(tmp_path, tabs, in_process, monkeypatch):
    monkeypatch.setattr("labirinto.autograder.classroom.store.folder._SECONDS_TO_WAIT", 0)
    files = submissions()
    run_grade(tmp_path, files)
    page = tabs.new_page()
    with running_the_command(tmp_path) as url:
        page.goto(url)
        page.fill("[name=full-prize]", "2")  # it is saved after a pause in the typing
        saved(page)
        page.keyboard.press("Escape")
        page.keyboard.press("Enter")
        see_a_copy_and_a_draft(page)
        mend_a_program_and_read_a_pdf(page)
        page.goto(f"{url}student?key=103")
        play_a_proof_and_overrule_it(page)

    enter(page, "#comment", "Typed after the server stopped.")
    expect(page.locator("#problem")).to_contain_text("does not answer")
    expect(page.locator("#comment")).to_have_value("Typed after the server stopped.")
    page.close()

    page = tabs.new_page()
    with reviewing(tmp_path) as url:
        page.goto(url)
        page.keyboard.press("Enter")
        pick_another_file(page)
        save_against_grade_and_a_second_tab(page, tabs.new_page(), tmp_path)

        run_grade(tmp_path, files | {f"{moodle(5)}/jogo.py": quiz(texts(5))})
        page.keyboard.press("Control+Enter")
        shows(page, 5, "changed since your decision")
        expect(page.locator("#grade")).to_have_value("3.50")
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("Every student has a grade")
        assert page.locator(".uploads code").all_inner_texts() == ["planilha.csv", "feedback.zip"]
        with page.expect_download() as download:
            page.locator(".uploads a").first.click()
        worksheet = download.value.path().read_text(encoding="utf-8-sig")

    rows = list(csv.DictReader(io.StringIO(worksheet)))
    assert [float(row["Grade"]) for row in rows] == [10, 10, 7.78, 10, 3.5, 10, 5]
    comments = [row["Feedback comments"] for row in rows]
    assert "wrong prize. Expected: the end of the game, with 1000 points." in comments[2]
    assert comments[4] == "<p>Only a PDF &lt;b&gt;came&lt;/b&gt;.</p>"
    assert comments[6] == "<p>From the first tab.</p>"
    assert (tmp_path / "out/envios/estudante-4_104/jogo.py").read_text("utf-8").endswith("play()\n")


def see_a_copy_and_a_draft(page):
    shows(page, 1, "taken from onlinetext.html", "Estudante 7")
    expect(page.locator(".sides .same")).to_have_count(10)
    assert page.locator(".sides mark").all_inner_texts() == [" Certo?"]
    page.keyboard.press("Enter")
    shows(page, 2, "draft", "taken from jogo.docx")
    page.keyboard.press("Enter")


def mend_a_program_and_read_a_pdf(page):
    shows(page, 4, "does not run")
    page.keyboard.press("Enter")  # with no grade, it stays
    expect(page.locator("#grade")).to_be_focused()
    page.locator(".source > li").last.click()
    page.keyboard.press("m")
    page.keyboard.press("End")
    page.keyboard.type(")\n")
    suggests(page, "10.00")
    shows(page, 4, "print(play())", "mended")
    page.keyboard.press("Enter")

    shows(page, 5, "No program")
    expect(page.locator("#files-tab img")).to_be_visible()
    expect(page.locator("#files-tab iframe")).to_have_attribute("title", "trabalho.pdf")
    page.keyboard.type("n12")
    expect(page.locator("#bar .failed")).to_be_visible()
    expect(page.locator("#findings")).to_contain_text("No program was found")  # so no grade of 1
    page.keyboard.press("Escape")
    page.keyboard.type("n3,5")
    page.keyboard.press("Escape")
    page.keyboard.press("c")
    page.keyboard.press("Control+a")
    page.keyboard.type("Only a PDF <b>came</b>.")
    page.keyboard.press("Control+Enter")
    shows(page, 6)


def play_a_proof_and_overrule_it(page):
    shows(page, 3, MARKUP, "taken from jogo.txt")
    suggests(page, "7.78")
    page.keyboard.press("w")
    page.keyboard.press("End")
    expect(page.locator(".screen")).to_contain_text(f"550 pontos {MARKUP}")
    page.click("[data-step=restart]")
    page.keyboard.type("C\nP\n")
    expect(page.locator(".screen")).to_contain_text("100 pontos")
    page.keyboard.press("Escape")
    page.keyboard.press(page.inner_text("[data-rule=full-prize] kbd"))
    suggests(page, "10.00")
    page.keyboard.press("Control+z")
    suggests(page, "7.78")
    shows(page, 3)


def pick_another_file(page):
    shows(page, 6, "late", "not clear which program", "jogo.py was judged", "455")
    page.keyboard.press("d")
    page.select_option("[name=program]", "outro.py")
    page.click("#hints button")
    shows(page, 6, "outro.py was judged", "Every rule that was tested is kept")
    page.keyboard.press("Enter")


def save_against_grade_and_a_second_tab(page, second, folder):
    shows(page, 7)
    with locked(folder / "out"):  # as `grade` holds it while it runs
        page.fill("#comment", "From the first tab.")
        expect(page.locator("#problem")).to_contain_text("is at work")
    second.goto(page.url)
    enter(second, "#grade", "5")
    saved(second)
    page.click("#problem [data-choice=retry].on-failure")
    expect(page.locator("#problem")).to_contain_text("Saved now: grade 5.00")
    expect(page.locator("#comment")).to_have_value("From the first tab.")
    with page.expect_event("load"):
        page.get_by_text("Save mine over it").click()
    expect(page.locator("#grade")).to_have_value("5.00")


def test_keys_that_come_before_the_pages_scripts_are_not_dropped(graded_quizzes, tabs):
    page, held = tabs.new_page(), []
    with reviewing(graded_quizzes.parent) as url:
        page.route("**/saving.js", lambda request: held.append(request))
        with page.expect_request("**/saving.js"):
            page.goto(f"{url}student?key=101", wait_until="commit")
        expect(page.locator("h1")).to_have_text("Estudante 1")
        page.keyboard.type("8n10\n")
        held[0].continue_()
        page.unroute("**/saving.js")
        shows(page, 2)
    decided = json.loads((graded_quizzes / "decisoes.json").read_bytes())["students"]["101"]
    assert (decided["verdicts"], decided["grade"]) == ({"topics": "pass"}, 10)


def test_a_typed_grade_is_never_dropped_and_asks_for_its_reason(graded_quizzes, tabs):
    page = tabs.new_page()
    with reviewing(graded_quizzes.parent) as url:
        page.goto(f"{url}student?key=105")
        page.keyboard.type("n85")
        page.click("[data-key=ArrowRight]")
        expect(page.locator("#grade")).to_be_focused()
        expect(page.locator("#bar .failed")).to_be_visible()
        expect(page.locator("#grade")).to_have_value("85")
        page.fill("#grade", "2,0")
        page.keyboard.press("Enter")
        expect(page.locator("#comment")).to_be_focused()
        shows(page, 5, "write a comment")
        page.keyboard.type("Sem relatório.")
        page.keyboard.press("Control+Enter")
        shows(page, 6)
    decided = json.loads((graded_quizzes / "decisoes.json").read_bytes())["students"]["105"]
    assert (decided["grade"], decided["comment"]) == (2, "Sem relatório.")


def test_the_propositions_are_read_by_keyboard_alone_and_can_be_left(graded_quizzes, tabs):
    page = tabs.new_page()
    focused = page.locator(".proposition:focus")
    with reviewing(graded_quizzes.parent) as url:
        page.goto(f"{url}upload")
        expect(page.locator("main")).to_contain_text("Nobody has read 49 propositions")
        page.keyboard.press("r")
        expect(focused).to_contain_text(DISPUTED)
        page.keyboard.type(" t" + " " * 10)  # a disputed text has no one key to agree with
        expect(focused).to_contain_text(UNNAMED)
        page.keyboard.type("8xx")
        page.keyboard.press("Control+z")
        expect(page.locator("#tally")).to_contain_text("22 of 59")
        place = focused.get_attribute("id")
        page.keyboard.press("l")
        expect(page.locator("#overview")).to_contain_text("Nobody has read 37 propositions")
        page.keyboard.press("r")
        expect(focused).to_have_id(place)
        page.keyboard.type(" " * 37)
        expect(page.locator("#tally")).to_contain_text("59 of 59")

        page.goto(f"{url}student?key=106")
        shows(page, 6, f'takes "{UNNAMED}" for false')
        suggests(page, "8.89")
        page.keyboard.press("ArrowDown")
        page.keyboard.press("2")
        expect(page.locator(".topic-row.missing")).to_contain_text("JVM")
        expect(focused).to_contain_text(texts(6)[0])
        page.keyboard.press("Delete")
        expect(page.locator(".topic-row.missing")).to_have_count(0)
        page.goto(f"{url}student?key=104")
        suggests(page, "8.89")
