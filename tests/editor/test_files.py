"""What opens, what is written, and what never is."""

import json
from pathlib import Path

import pytest
from PIL import Image

import labirinto
from labirinto import InputError
from labirinto.files.shipped import shipped_file
from tests.editor.support import at, dig, editing, wall
from tests.support import cistern, linked, put, read, run, without_positions

pytestmark = pytest.mark.usefixtures("folder")

NAMING = {"do": "name", "text": "Outro nome"}
DRAWING = "// Turma B\n+----+----+\n| I    7X |\n+    +----+\n|      F  |\n+----+----+\n// fim\n"


def changed(change):
    document = cistern()
    change(document)
    return document


def problem(session):
    return session.state()["problem"] or {}


@pytest.mark.parametrize("content", [None, "", "\r\n"])
def test_a_missing_or_empty_file_is_a_blank_grid_and_looking_writes_nothing(content):
    path = Path("meu.json") if content is None else put("meu.json", content)
    board = editing(path).board
    assert (board.columns, board.rows, board.openings) == (8, 8, frozenset())
    assert path.exists() == (content is not None)


@pytest.mark.parametrize("name", ["meu.json", "meu.txt"])
def test_a_half_finished_maze_comes_back_with_its_empty_rows(name):
    asked = at((2, 2), "exit"), {"do": "grow", "side": "L"}, at((4, 4), "clue", "Só rocha.")
    screen = editing(name, *asked).state()["board"]
    assert (screen["columns"], screen["rows"]) == (9, 8)
    assert editing(name).state()["board"] == screen
    assert "unknown-key" not in run("check", name).output


def test_unknown_keys_and_comments_survive():
    document = cistern() | {"turma": ["B"]}
    document["crossroads"]["4"]["cor"] = "azul"
    session = editing(put("meu.json", document), NAMING, wall((2, 1), (1, 1)))
    saved = json.loads(Path("meu.json").read_bytes())
    assert (saved["name"], saved["turma"]) == ("Outro nome", ["B"])
    assert saved["crossroads"]["4"] == {"at": [2, 1], "N": 2, "L": 5, "O": 6, "cor": "azul"}
    assert '"cor" is not a known key' in str(session.checklist_job()()["items"])
    editing(put("meu.txt", DRAWING + "sala: 12"), NAMING, dig((1, 0), (1, 1)))
    lines = Path("meu.txt").read_text(encoding="utf-8").splitlines()
    assert {"// Turma B", "// fim", "// sala: 12", "nome: Outro nome"} <= set(lines)


def test_a_maze_without_positions_is_laid_out_and_keeps_its_numbers():
    session = editing(put("meu.json", without_positions(cistern())), NAMING)
    assert not problem(session)
    assert labirinto.load("meu.json").passages() == read(cistern()).passages()


def written(name):
    labirinto.save(read(cistern()), name)
    return name


def picture():
    blocks = ["#######", "    # #", "# # # #", "# #   #", "# ### #", "#   #  ", "#######"]
    pixels = bytes(0 if block == "#" else 255 for row in blocks for block in row)
    Image.frombytes("L", (7, 7), pixels).resize((70, 70), Image.Resampling.NEAREST).save("a.png")
    return "a.png"


PROTECTED = {
    "shipped": (lambda: shipped_file("facil"), "comes with the program"),
    "dialect": (lambda: put("a.txt", "#######\n#I   F#\n#######"), "this kind of file"),
    "table": (lambda: written("a.csv"), "this kind of file"),
    "picture": (picture, "this kind of file"),
    "slip": (lambda: put("a.txt", DRAWING.replace("+    +", "+-  -+")), "Line 4: "),
    "no such exit": (lambda: put("a.json", cistern() | {"exit": 9}), "9 is not there"),
    "stated twice": (lambda: put("a.json", cistern() | {"nome": "B"}), "stated twice"),
    "far apart": (
        lambda: put("a.json", changed(lambda d: d["crossroads"]["1"].update(at=[-900, 0]))),
        "moved",
    ),
}


@pytest.mark.parametrize("kind", PROTECTED)
def test_a_file_that_would_lose_something_is_copied_and_never_written(kind):
    make, reason = PROTECTED[kind]
    path = Path(make())
    before = path.read_bytes()
    session = editing(path, NAMING)
    assert problem(session)["kind"] == "protected"
    assert reason in problem(session)["message"]
    with pytest.raises(InputError):
        session.perform({"do": "overwrite"})
    name = problem(session)["freeName"]
    session.perform({"do": "copy", "name": name})
    session.perform({"do": "author", "text": "Estudante 1"})
    assert not problem(session)
    assert editing(name).board == session.board
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "name",
    [
        "meu.json",
        "outro.json",
        "../fora.json",
        "pasta/a.json",
        "pasta\\a.json",
        "C:a",
        "nul",
        "a.py",
        "",
    ],
)
def test_a_copy_is_only_ever_a_new_maze_file_beside_the_first(name, folder):
    put("casa/outro.json", "{}")
    put("casa/pasta/leia.md", "")
    session = editing(put("casa/meu.json", cistern()))
    before = {file: file.read_bytes() for file in folder.rglob("*.*")}
    with pytest.raises(InputError):
        session.perform({"do": "copy", "name": name})
    assert {file: file.read_bytes() for file in folder.rglob("*.*")} == before


def test_a_drawing_cannot_be_the_copy_of_a_maze_with_unknown_keys():
    session = editing(put("meu.json", cistern() | {"turma": "B"}))
    with pytest.raises(InputError, match="turma"):
        session.perform({"do": "copy", "name": "meu.txt"})


@pytest.mark.parametrize("exists", [True, False])
def test_two_editors_of_one_file_do_not_overwrite_each_other(exists):
    if exists:
        put("meu.json", cistern())
    one, other = editing(), editing()
    one.perform(NAMING)
    other.perform({"do": "name", "text": "Segundo"})
    assert problem(other)["kind"] == "conflict"
    assert labirinto.load("meu.json").name == "Outro nome"
    other.perform({"do": "overwrite"})
    assert labirinto.load("meu.json").name == "Segundo"
    assert "changed outside" in one.perform({"do": "look"})
    assert (one.board.name, problem(one)) == ("Segundo", {})
    other.perform({"do": "undo"})
    assert labirinto.load("meu.json").name == "Outro nome"


def test_a_file_that_was_broken_meanwhile_leaves_the_screen_as_it_is():
    session = editing("meu.json", NAMING)
    put("meu.json", '{"start": ')
    session.perform({"do": "look"})
    assert "meu.json:1" in problem(session)["message"]
    with pytest.raises(InputError):
        session.perform({"do": "reload"})
    assert (session.board.name, Path("meu.json").read_bytes()) == ("Outro nome", b'{"start": ')


def test_keeping_the_pages_version_backs_up_each_one_that_undo_cannot_hold():
    session = editing("meu.json", NAMING)
    versions = {"meu.json.bak": '{"start": ', "meu.json.2.bak": cistern() | {"nome": "Repetido"}}
    replaced = {}
    for backup, version in versions.items():
        replaced[backup] = Path(put("meu.json", version)).read_bytes()
        assert backup in session.perform({"do": "overwrite"})
        assert (labirinto.load("meu.json").name, problem(session)) == ("Outro nome", {})
    assert {file.name: file.read_bytes() for file in Path().glob("*.bak")} == replaced


def test_a_protected_file_that_is_mended_elsewhere_can_then_be_written():
    session = editing(put("meu.json", cistern() | {"nome": "B"}))
    put("meu.json", cistern())
    session.perform({"do": "look"})
    session.perform(NAMING)
    assert labirinto.load("meu.json").name == "Outro nome"


def test_a_deleted_file_is_not_called_saved():
    session = editing("meu.json", NAMING)
    Path("meu.json").unlink()
    session.perform({"do": "look"})
    assert (problem(session)["kind"], problem(session)["freeName"]) == ("failed", "meu.json")


@pytest.mark.parametrize(
    ("crossroads", "reason"),
    [(61, "up to 60 by 60 cells, not 61 by 2"), (3601, "up to 60 by 60 cells, not 3,601 cross")],
)
def test_a_maze_that_is_too_big_is_refused_with_the_limit(crossroads, reason):
    corridor = linked(*(f"{number} L {number + 1}" for number in range(1, crossroads)))
    with pytest.raises(InputError, match=reason):
        editing(put("grande.json", corridor))
