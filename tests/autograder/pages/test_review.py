"""The review's addresses: what they save, what they refuse, and how they serve students' files."""

import json
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from labirinto.autograder.classroom.outputs import feedback
from labirinto.autograder.classroom.store.folder import GradedFolder
from labirinto.autograder.commands import review as review_command
from labirinto.autograder.pages.playing import PagePlayer
from labirinto.autograder.pages.report import PAGES
from labirinto.autograder.pages.review.app import review_pages
from labirinto.common.language import in_portuguese
from labirinto.common.loopback import create_app
from tests.autograder.classroom import game
from tests.autograder.classroom.support import Page, moodle, put_all
from tests.support import run

SCRIPT = "<script>alert(1)</script>"
FILES = {
    f"{moodle(1)}/a.py": "fail walls count\nwork of two\n",
    f"{moodle(2)}/a.py": "unsure win\n",
    f"{moodle(2)}/p.html": SCRIPT,
    f"{moodle(2)}/p.svg": f"<svg xmlns='http://www.w3.org/2000/svg'>{SCRIPT}</svg>",
    f"{moodle(2)}/p.js": "alert(1)",
    f"{moodle(2)}/falso.pdf": SCRIPT,
    f"{moodle(2)}/relatório #1.pdf": "%PDF-1.4",
    f"{moodle(3)}/a.py": "print('olá', input())\n",
    f"{moodle(4)}/b.py": "work of two\n",
    f"{moodle(5)}/vazio.rar": "Rar!",
}


class Review:
    def __init__(self, player):
        self.folder = GradedFolder(Path("out"), game.exercise, PAGES)
        self.client = create_app(review_pages(self.folder, player), "localhost", "s").test_client()

    def get(self, address):
        return self.client.get(f"/s/{address}", buffered=True)

    def post(self, action, key, **body):
        body = {"seen": self.student(key).revision} | body
        return self.client.post(f"/s/{action}?key={key}", json=body)

    def student(self, key):
        return self.folder.read().find(key)

    def press(self, key, student):
        """Click the button for which a key stands."""
        elements = Page(self.get(f"student?key={student}").text).elements
        (button,) = (found for _tag, found in elements if found.get("data-key") == key)
        self.post("decide", student, **json.loads(button["data-change"]))
        return self.student(student)


@pytest.fixture
def review(folder, in_process):
    put_all(folder / "t", FILES)
    game.run_grade()
    with closing(PagePlayer()) as player:
        yield Review(player)


def test_every_link_of_every_page_leads_somewhere_in_portuguese_too(review):
    waiting, seen = {"./"}, set()
    with in_portuguese():
        while waiting:
            seen.add(address := waiting.pop())
            response = review.get(address.removeprefix("./"))
            assert response.status_code == 200, address
            if response.mimetype == "text/html":
                assert SCRIPT not in response.text
                assert "default-src 'self'" in response.headers["Content-Security-Policy"]
                links = Page(response.text).all("a", "href")
                waiting |= {link for link in links if link[0] != "#"} - seen
    assert {"student?key=105", "feedback?key=105", "outputs/feedback.zip", "index.html"} < seen


@pytest.mark.parametrize("name", ["p.html", "p.svg", "p.js", "falso.pdf", "a.py"])
def test_a_students_file_is_a_download_and_never_a_page(review, name):
    response = review.get(f"envios/estudante-2_102/{name}")
    assert response.mimetype == "application/octet-stream"
    assert response.headers["Content-Disposition"].startswith("attachment")
    assert response.headers["Content-Security-Policy"].startswith("sandbox")


def test_only_a_real_pdf_is_shown(review):
    (address,) = Page(review.get("student?key=102").text).all("iframe", "src")
    response = review.get(address.partition("#")[0])
    assert (response.mimetype, response.data) == ("application/pdf", b"%PDF-1.4")


@pytest.mark.parametrize(
    "address",
    ["envios/../resultados.json", "source?key=101&file=../estudante-2_102/a.py", "outputs/envios"],
)
def test_no_other_file_is_served(review, address):
    assert review.get(address).status_code == 404


@pytest.mark.parametrize(
    "body",
    [
        {"grade": 11},
        {"grade": "7"},
        {"verdicts": {"no-such-rule": "pass"}},
        {"files": "x"},
        {"keys": ["a", "a"]},
        {"mend": {"file": "../estudante-2_102/a.py", "line": 1, "text": ""}},
        {"mend": {"file": "a.py", "line": 99, "text": ""}},
        {"grade": 5, "seen": "an earlier revision"},
    ],
)
def test_a_bad_change_is_refused_and_saves_nothing(review, body):
    before = review.student("101").decision
    assert 400 <= review.post("decide", "101", **body).status_code < 500
    assert review.student("101").decision == before


@pytest.mark.parametrize(
    ("student", "key", "code", "verdicts"),
    [
        ("101", "2", "walls", ["pass", "fail"]),
        ("101", "4", "win", ["fail", "pass"]),
        ("102", "4", "win", ["pass", "fail", "unsure"]),
    ],
)
def test_a_rules_key_goes_round_to_the_referees_verdict(review, student, key, code, verdicts):
    assert [review.press(key, student).verdicts[code] for _ in verdicts] == verdicts
    assert review.student(student).decision.verdicts == {}


def test_a_mend_is_played_mended_again_and_undone(review):
    def mend(text):
        review.post("decide", "103", mend={"file": "a.py", "line": 1, "text": text})
        review.post("judge", "103")

    def played():
        return review.post("play", "103", keys=["mundo"]).json["outputs"][-1]

    assert played() == "olá mundo\n"
    mend("print('oi', input())")
    mend("print('ei', input())")
    assert played() == "ei mundo\n"
    (only,) = review.student("103").decision.mends
    assert only.old == "print('olá', input())"
    review.post("undo", "103")
    assert (played(), review.student("103").is_outdated) == ("oi mundo\n", False)
    mend(None)
    assert played() == "olá mundo\n"


def test_done_leads_round_the_class_to_those_who_need_a_look_and_then_to_the_uploads(review):
    visited, address = [], "student?key=104"
    while address != "upload":
        visited.append(key := address[-3:])
        review.post("decide", key, grade=5, looked=True)
        (address,) = filter(None, Page(review.get(address).text).all("button", "data-next"))
    assert visited == ["104", "105", "101", "102"]
    assert "Every student has a grade" in review.get("upload").text


def test_the_report_on_disk_is_written_at_the_last_step(review):
    for grade in "6.13", "3.75":
        review.post("decide", "102", grade=float(grade), comment=f"Note {grade}")
        assert grade not in Page(Path("out/index.html").read_bytes()).text
        review.get("upload")
        report = Page(Path("out/index.html").read_bytes()).text
        assert (report.count(grade), report.count("6.13" if grade == "3.75" else "3.75")) == (3, 0)


def test_the_pages_on_disk_follow_the_weights(review):
    def told():
        return "1 thing to mend" in next(iter(game.pages().values()))

    review.post("write", "101")
    assert told()
    review.client.post("/s/weigh", json={"weights": {"walls": 0, "count": 0, "win": 3}})
    assert not told()
    review.get("upload")
    assert "8.00" not in Page(Path("out/index.html").read_bytes()).text


def test_no_upload_is_offered_while_a_file_is_out_of_date(review):
    Path("out/notas.csv").unlink()
    Path("out/notas.csv").mkdir()  # it cannot be written, as when Excel has it open
    assert review.post("decide", "102", grade=6).status_code == 200
    assert "outputs/" not in review.get("upload").text
    Path("out/notas.csv").rmdir()
    review.post("write", "102")
    assert "outputs/feedback.zip" in review.get("upload").text


def test_a_damaged_file_of_decisions_is_told_in_the_page(review):
    Path("out/decisoes.json").write_text('{"students": {"101": {"grade": "dez"}}}')
    assert "should be a number from 0 to 10" in review.get("").text


def test_the_command_refuses_a_folder_that_was_not_graded(folder):
    result = run("review", folder, "--no-browser")
    assert (result.exit_code, "that `grade` filled" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("flags", "typed", "serves"), [([], "n\n", False), ([], "s\n", True), (["--trust"], "", True)]
)
def test_it_asks_before_serving_where_programs_are_not_confined(
    review, monkeypatch, flags, typed, serves
):
    served = []
    monkeypatch.setattr(review_command, "can_confine", lambda: False)
    monkeypatch.setattr(review_command, "serve", lambda *_given, **_options: served.append(True))
    CliRunner().invoke(review_command.review_command(game.exercise), ["out", *flags], typed)
    assert bool(served) == serves


def sent(review, key):
    """The student's comment, and the text of their page."""
    graded = review.folder.read()
    return feedback.comment(graded, graded.find(key)), Page(
        review.get(f"feedback?key={key}").text
    ).text


def test_the_teachers_words_stay_apart_from_the_mistakes(review):
    review.post("decide", "101", comment="Bom começo.")
    assert sent(review, "101")[0] == ["Bom começo.", "This rule is broken: the rule of walls."]
    review.post("decide", "101", with_mistakes=False)
    assert sent(review, "101")[0] == ["Bom começo."]
    review.post("decide", "101", comment="")
    assert sent(review, "101")[0] == []
    review.post("decide", "101", comment="Bom.", with_mistakes=True)
    review.post("decide", "101", verdicts={"walls": "pass", "count": "pass"})
    assert sent(review, "101")[0] == [
        "Bom.",
        "Your program kept all the rules that count for the grade.",
    ]
    review.post("decide", "101", comment=" ")
    assert review.student("101").decision.comment is None


def test_a_rule_that_the_teacher_fails_is_explained_to_the_student(review):
    review.post("decide", "103", verdicts={"win": "fail"})
    comment, page = sent(review, "103")
    assert comment == ["The teacher found that this rule is broken: the rule of win."]
    assert comment[0] in page


def test_a_mend_is_told_to_the_student_only_while_it_is_in_use(review):
    put_all(Path("t"), {f"{moodle(3)}/a.py": "fail runs\n"})
    game.run_grade()
    review.post("decide", "103", mend={"file": "a.py", "line": 1, "text": "mended"})
    review.post("judge", "103")
    comment, page = sent(review, "103")
    assert comment[-1] == "Line 1 was “fail runs”, and should be “mended”. Slip in runs."
    assert "Slip in runs." in page

    put_all(Path("t"), {f"{moodle(3)}/a.py": "all new\n"})
    game.run_grade()
    comment, page = sent(review, "103")
    assert "mended" not in " ".join([*comment, page])
    assert "left out" in Page(review.get("student?key=103").text).text


def test_a_file_that_is_gone_is_named_and_costs_the_student_nothing(review):
    for file in [*Path("out/envios").rglob("*.py"), *Path("out/envios").rglob("*.pdf")]:
        file.unlink()
    for key in "101", "102":
        assert "missing from the graded folder" in review.get(f"student?key={key}").text
        assert "a.py" in review.post("play", key, keys=[]).json["end"]
        assert review.post("judge", key).status_code == 422
    assert review.student("101").grade == 8
    assert [review.get(page).status_code for page in ("index.html", "upload")] == [200, 200]
    assert review.get("source?key=101&file=a.py").status_code == 404
    game.run_grade()
    assert "missing from" not in review.get("student?key=102").text


def test_what_the_student_gets_keeps_the_language_of_the_class(review):
    with in_portuguese():
        assert "1 thing to mend" in sent(review, "101")[1]
        shown = Page(review.get("student?key=101").text).text
    assert "Seu comentário" in shown
    assert "This rule is broken" in shown
