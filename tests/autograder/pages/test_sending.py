"""The review's last step takes a fresh worksheet, and shows both values of each conflict."""

import io
from decimal import Decimal
from pathlib import Path

import pytest
from click.testing import CliRunner

from labirinto.autograder.classroom.store.folder import GradedFolder
from labirinto.autograder.commands import review
from labirinto.autograder.pages.report import PAGES
from labirinto.autograder.pages.review.app import review_pages
from labirinto.common.loopback import create_app
from tests.autograder.classroom import game
from tests.autograder.classroom.model_moodle import HEADER, Moodle
from tests.autograder.classroom.support import Page, moodle, put_all

APPEAL = "<p>Use &lt;script&gt;alert(1)&lt;/script&gt;.</p>"


@pytest.fixture
def client(in_process):
    put_all(Path("t"), {f"{moodle(1)}/a.py": "fail win", f"{moodle(2)}/a.py": "fail walls"})
    game.run_grade()
    folder = GradedFolder(Path("out"), game.exercise, PAGES)
    return create_app(review_pages(folder, None), "localhost", "s").test_client()


def give(client, content, name="Notas.csv"):
    data = {"worksheet": (io.BytesIO(content), name)}
    return client.post("/s/upload", data=data, follow_redirects=True)


def downloads(response):
    links = Page(response.text).all("a", "href")
    return [link.removeprefix("outputs/") for link in links if link.startswith("outputs/")]


def test_a_fresh_worksheet_shows_the_appeal_and_the_teacher_chooses(client):
    assert downloads(client.get("/s/upload")) == ["feedback.zip", "notas.csv"]
    site = Moodle(2)
    site.save(1, grade=Decimal("9.25"), comment=APPEAL)
    response = give(client, Path(site.download()).read_bytes() + b"\n" * 200_000)
    page = Page(response.text)
    for text in "9,25", "6,00", "Use <script>alert(1)</script>.", "Slip in win.", "was read":
        assert text in page.text
    assert "Allow updating" not in page.text
    assert downloads(response) == ["planilha.csv", "feedback.zip", "notas.csv"]
    choices = [one for one in page.all("button", "data-act") if one and "choose" in one]
    _keep_grade, send_grade, keep_comment, _send_comment = choices
    assert send_grade in Page(client.get("/s/student?key=101").text).all("button", "data-act")
    for choice in send_grade, keep_comment:
        assert client.post(f"/s/{choice}").status_code == 200
    response = client.get("/s/upload")
    assert "Every student has a grade" in response.text
    for name in downloads(response):
        sent = client.get(f"/s/outputs/{name}", buffered=True)
        assert sent.data == Path("out", name).read_bytes()
    assert site.upload() == [1, 2]
    assert (site[1].grade, site[1].comment, site[2].grade) == (6, APPEAL, 8)
    assert client.get("/s/outputs/decisoes.json").status_code == 404


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("", "", "Choose the worksheet's file"),
        ("", "a.csv", "a.csv: The file is empty"),
        ("PK\x03\x04\0\0", "a.xlsx", "Save it as CSV"),
        ("name;grade", "notas.csv", "notas.csv:1: Moodle's grading worksheet has"),
        (f"{HEADER}Participante101,Estudante 2,,10,Sim,-,", "a.csv", "another assignment"),
    ],
)
def test_a_file_that_cannot_be_used_is_told_and_changes_nothing(client, content, name, cause):
    before = Path("out/resultados.json").read_bytes()
    response = give(client, content.encode(), name)
    assert (response.status_code, cause in Page(response.text).text) == (422, True)
    assert Path("out/resultados.json").read_bytes() == before


def test_the_report_is_written_when_the_review_is_stopped(client, monkeypatch):
    def decide_and_stop(*_given, **_options):
        game.decide(game.opened(), "101", grade=3.25)
        raise KeyboardInterrupt

    monkeypatch.setattr(review, "serve", decide_and_stop)
    CliRunner().invoke(review.review_command(game.exercise), ["out", "--trust"])
    assert "3.25" in Page(Path("out/index.html").read_bytes()).text
