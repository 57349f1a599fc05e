"""The command, the addresses, and who may use them."""

import io
import json
import os
import re
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import networkx as nx
import pytest
from PIL import Image

import labirinto
from labirinto.common.loopback import MAX_REQUEST_BYTES, create_app
from labirinto.editor.app import editor_pages
from labirinto.files.shipped import shipped_file
from tests.editor.support import at, dig, editing, wall
from tests.support import ROOT, cistern, put, read, run

pytestmark = pytest.mark.usefixtures("folder")

NAMING = {"do": "name", "text": "Outro nome"}


def client(session):
    """A client that calls the application itself, with no network."""
    return create_app(editor_pages(session), "localhost", "secret").test_client()


def test_the_command_prints_its_address_first_and_serves_there():
    command = [sys.executable, "-m", "labirinto", "edit", "toca", "--no-browser"]
    command += ["--min-crossroads", "12"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as editor:
        try:
            address = editor.stdout.readline().decode().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", address)
            url = urlsplit(address)
            connection = HTTPConnection(url.netloc)
            headers = {"Content-Type": "application/json"}
            connection.request("POST", url.path + "edit", json.dumps(NAMING), headers)
            assert json.load(connection.getresponse())["file"] == "toca.json"
            connection.request("GET", url.path + "checklist")
            assert json.load(connection.getresponse())["needed"] == 12
        finally:
            editor.terminate()
    assert labirinto.load("toca.json").name == "Outro nome"


def test_what_cannot_be_edited_is_refused_before_anything_is_served():
    put("ruim.json", '{"start": ')
    with socket.create_server(("127.0.0.1", 0)) as busy:
        for args, reason in (
            (["--port", busy.getsockname()[1]], "cannot be used"),
            (["--port", 70_000], "cannot be used"),
            (["novo.png"], "must end in .json or .txt"),
            (["nenhuma/novo.json"], "folder does not exist"),
            (["ruim.json"], "ruim.json:1"),
            (["."], "folder"),
        ):
            result = run("edit", "--no-browser", *args)
            assert (result.exit_code, result.stdout) == (2, "")
            assert reason in result.stderr


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/secret/edit", {"Origin": "http://localhost"}, 200),
        ("/edit", {}, 403),
        ("/secreT/edit", {}, 403),
        ("/sécret/edit", {}, 403),
        ("/secret/edit", {"Host": "other.test"}, 403),
        ("/secret/edit", {"Origin": "http://other.test"}, 403),
        ("/secret/edit", {"Origin": "http://localhost:81"}, 403),
        ("/secret/edit", {"Origin": "null"}, 403),
    ],
)
def test_only_its_own_page_may_edit(path, headers, status):
    response = client(editing()).post(path, json=NAMING, headers=headers)
    assert response.status_code == status
    assert Path("meu.json").exists() == (status == 200)


def test_nothing_is_shown_without_the_secret_and_no_other_file_with_it():
    put("notas.txt", "particular")
    page = client(editing())
    for path in "", "static/main.js", "checklist", "export/csv":
        assert [page.get(f"{home}{path}").status_code for home in ("/", "/secret/")] == [403, 200]
    for path in "notas.txt", "static/../app.py", "export/json":
        assert page.get(f"/secret/{path}").status_code == 404
    assert b"secret" not in page.get("/").data


def test_a_form_or_a_large_request_is_refused():
    page = client(editing())
    assert page.post("/secret/edit", data=json.dumps(NAMING)).status_code == 415
    large = NAMING | {"text": "a" * MAX_REQUEST_BYTES}
    assert page.post("/secret/edit", json=large).status_code == 413


@pytest.mark.parametrize(
    "asked",
    [
        [],
        {"do": "fly"},
        {"do": ["dig"]},
        {"do": "name", "text": 7},
        {"do": "grow", "side": ["N"]},
        {"do": "copy"},
        at((8, 0), "start"),
        at((0.5, 0), "exit"),
        at((1, 1), "clue"),
        {"do": "open", "passage": [1, "L", 2]},
        wall((0, 0), (1, 1)),
        wall((0, 0), (0, 0)),
    ],
)
def test_a_malformed_request_changes_nothing(asked):
    assert client(editing()).post("/secret/edit", json=asked).status_code == 400
    assert not Path("meu.json").exists()


def test_a_tab_that_is_behind_is_told_so_and_brought_up_to_date():
    page = client(editing())
    seen = page.post("/secret/edit", json={"do": "look"}).json["revision"]
    page.post("/secret/edit", json=NAMING | {"revision": seen})
    late = page.post("/secret/edit", json={"do": "name", "text": "Velho", "revision": seen}).json
    assert "Another tab" in late["refusal"]
    assert late["board"]["name"] == labirinto.load("meu.json").name == "Outro nome"


@pytest.mark.parametrize("name", ["facil", "medio", "dificil"])
def test_the_figures_are_those_of_the_commands(name):
    maze = labirinto.load(shipped_file(name))
    checklist, analysis = (
        client(editing(shipped_file(name))).get("/secret/checklist").json,
        labirinto.analyze(maze),
    )
    assert checklist["verdict"] == "passes"
    assert (checklist["count"], checklist["difficulty"]) == (
        analysis.crossroads,
        analysis.difficulty,
    )
    assert len(checklist["route"]) - 1 == analysis.shortest_moves
    assert nx.is_path(maze.graph, checklist["route"])


def test_every_finding_is_listed_where_it_is():
    session = editing(
        "meu.json", dig((0, 0), (7, 0), (7, 7)), dig((2, 2), (3, 2)), at((7, 0), "hazard")
    )
    checklist = client(session).get("/secret/checklist").json
    assert [(item["state"], item["crossroads"]) for item in checklist["items"]] == [
        ("error", []),  # too few
        ("error", [3]),  # the hazard blocks the exit
        ("done", []),  # there is a hazard
        ("tip", [1]),
        ("warning", [4, 5]),  # cut off
    ]
    assert (checklist["verdict"], checklist["count"], checklist["route"]) == ("fails", 3, [])


def test_the_downloads_are_the_maze():
    page = client(editing(put("poço.json", cistern())))
    png, pdf, csv, html = (page.get(f"/secret/export/{k}") for k in ("png", "pdf", "csv", "html"))
    assert Image.open(io.BytesIO(png.data)).format == "PNG"
    assert pdf.data.startswith(b"%PDF")
    assert read(csv.data) == read(cistern())
    assert "<h1>O poço</h1>" in html.text
    assert "po%C3%A7o.csv" in csv.headers["Content-Disposition"]
