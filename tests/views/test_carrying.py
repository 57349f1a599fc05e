"""The maze inside its diagram's file."""

import io
import zipfile
import zlib
from base64 import b64encode

import pytest

import labirinto
from labirinto.formats.signature import MOST_CARRIED, carried_maze, is_signed, pack_maze
from labirinto.views.diagram.files import render, to_pdf
from tests.support import cistern, put, read, run, without_positions

every_format = pytest.mark.parametrize("suffix", [".png", ".svg", ".pdf"])


def carrying(word):
    page = labirinto.draw(read(cistern()))
    page.packed_maze = word
    return render(page, ".svg")


@every_format
def test_a_diagram_carries_its_maze_whole_with_its_faults(suffix):
    document = without_positions(cistern()) | {"name": "(a) <b> \\ ção 🦉", "turma": "B"}
    document["crossroads"]["4"]["S"] = 77
    maze = read(document)
    assert read(carried_maze(render(labirinto.draw(maze, solution=True), suffix))) == maze


@every_format
def test_a_trail_carries_nothing_even_if_its_title_looks_like_a_maze(suffix):
    maze = read(cistern() | {"name": "<dc:description>" + pack_maze(b"{}")})
    data = render(labirinto.draw(maze, trail=[1, 2]), suffix)
    assert is_signed(data)
    assert carried_maze(data) is None


def test_a_pdf_of_many_mazes_stands_for_none():
    assert carried_maze(to_pdf([labirinto.draw(read(cistern())) for _page in range(2)])) is None


def test_an_archive_that_holds_a_diagram_is_not_one():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("image1.png", render(labirinto.draw(read(cistern())), ".png"))
    assert not is_signed(buffer.getvalue())
    assert carried_maze(buffer.getvalue()) is None


@pytest.mark.parametrize("damage", ["A", "AAAA", b64encode(zlib.compress(b"{}")[:-3]).decode()])
def test_a_damaged_maze_is_refused(damage):
    with pytest.raises(labirinto.InputError, match="damaged"):
        carried_maze(carrying(f"labirinto-maze:{damage};"))


def test_what_is_over_the_limit_is_neither_packed_nor_unpacked():
    most = b" " * MOST_CARRIED
    assert carried_maze(carrying(pack_maze(most))) == most
    assert pack_maze(most + b" ") == ""
    with pytest.raises(labirinto.InputError):
        carried_maze(carrying(f"labirinto-maze:{b64encode(zlib.compress(most + b' ')).decode()};"))


@every_format
def test_the_diagram_of_a_diagram_is_the_same_file(suffix, folder):
    assert run("draw", put("meu.json", cistern()), "-o", f"meu{suffix}").exit_code == 0
    assert run("draw", f"meu{suffix}", "-o", f"outro{suffix}").exit_code == 0
    assert (folder / f"outro{suffix}").read_bytes() == (folder / f"meu{suffix}").read_bytes()


@pytest.mark.parametrize(
    ("diagram", "command"),
    [
        ("meu.png", "draw meu.png --heat --force"),
        ("meu.png", "play meu.png --trail meu.png --force"),
        ("meu.pdf", "draw . -o meu.pdf --force"),
    ],
)
def test_a_diagram_that_is_the_input_is_never_drawn_over(diagram, command, folder):
    before = render(labirinto.draw(read(cistern())), diagram[-4:])
    (folder / diagram).write_bytes(before)
    result = run(*command.split())
    assert result.exit_code == 2
    assert ("arquivo de origem" if "play" in command else "the input file") in result.stderr
    assert (folder / diagram).read_bytes() == before
