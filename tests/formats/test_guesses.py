"""A guess that changes the maze is said, or asked; and what is asked can be answered."""

import json
import re
import shlex

import pytest

import labirinto
from labirinto.formats.protocol import NotAMazeError
from tests.formats.test_drawings import BLOCKS, PASSAGES, POSTS, matrix
from tests.support import read, refusal
from tests.workbooks import ods, xlsx


def length(content, **hints):
    return labirinto.solve(read(content, **hints), by="length").length


def said(content, **hints):
    source = read(content, **hints).source
    return " ".join([*source.notes, *(found.message for found in source.findings)])


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        ("S..\n##.\nG..\n", 6),
        ("S\n##\n\n ###\n   G\n", 11),
        ("A;;\n#;#;\nB;;\n", 6),
        (",A,B,C,D,E\n1,início,,,,\n2,#,#,#,#,\n3,fim,,,#,\n4,#,#,,,\n", 12),
        (",0,1,2,3,4\n0,S,.,.,.,.\n1,#,#,#,#,.\n2,G,.,.,.,.\n", 10),
        ("####\n\n####\n", 3),
        ("#S##\n#  #\n  k\n## #\n#G #\n####\n", 6),
        ("  S\n## ##\n#   #\n### #\n   G\n", 3),
    ],
    ids=range(8),
)
def test_no_row_is_dropped_and_no_heading_is_a_row(drawing, expected):
    assert length(drawing) == expected


@pytest.mark.parametrize(
    "saved",
    [
        lambda sheet: '"' + sheet.strip().replace(";", '";"').replace("\n", '"\n"') + '"',
        lambda sheet: sheet.replace("A;B;C;D;E", "a;b;c;d;e"),
        lambda sheet: re.sub(r"(?m)^\d", r"\g<0>.0", sheet),
        lambda sheet: sheet.replace("E\n", "E\nmetros;metros;metros\n"),
    ],
    ids=["quoted", "small letters", "decimals", "a row under the letters"],
)
def test_a_sheets_row_numbers_are_no_corridor_however_it_was_saved(saved):
    assert length(saved(";A;B;C;D;E\n1;I;;;;\n2;#;#;#;#;\n3;F;;;;\n")) == 10


@pytest.mark.parametrize(
    "typed",
    [
        "1 1\n5 3\n7\n" + matrix(" "),
        matrix(" ") + "1 1\n",
        "sep=;\n" + matrix(";").replace("1;1;1;1;1;1;1", "1;1;1;1;1;1;1.0"),
        matrix("  "),
        matrix(" ").replace("1 2 0", "1 2  0"),
        "".join("  ".join(row) + "\n" for row in BLOCKS.replace(".", " ").split("\n")),
        json.dumps([[int(cell) for cell in row] for row in matrix("").split()]),
        json.dumps([[int(cell) for cell in row] for row in matrix("").split()], indent=2),
        xlsx(Notas=[["nome", "nota"]], Mapa=[[], *([None, *row] for row in BLOCKS.split())]),
        ods(Mapa=[[int(cell) for cell in row] for row in matrix("").split()]),
    ],
    ids=range(10),
)
def test_separators_never_become_corridors(typed):
    assert read(typed, ".json").passages() == PASSAGES


@pytest.mark.parametrize("slipped", ["# # #   #    #", "# # #   #  #", "# # #    #   #"])
def test_a_space_too_many_or_too_few_is_named(slipped):
    spaced = "".join(" ".join(row) + "\n" for row in BLOCKS.replace(".", " ").split("\n"))
    maze = read(spaced.replace("# # #   #   #", slipped))
    assert maze.passages() == PASSAGES
    assert [found.line for found in maze.source.findings] == [3]


@pytest.mark.parametrize(
    ("drawing", "words"),
    [
        (BLOCKS.replace("###.#.#", "###.#.##"), "This row has 8 cells, where most have 7."),
        (matrix(";").replace("1;0;0;0;1", "1;0;17;0;1"), 'Cell 3 holds "17"'),
        (matrix(";").replace("1", "muro", 1), 'Cell 1 holds "muro"'),
        (matrix(";").replace("1;2;0", "1;20"), '"20" was read as several cells'),
        (BLOCKS.replace("#...#G", "#.Q.#G"), 'floor: "Q" (from line 4)'),
        (BLOCKS.replace("#...#G", "....#G"), "The gap in the outer wall at (0,3)"),
        ("1 1\n" + matrix(" "), "Line 1 is no part of the drawing"),
        ("Mapa\nTurma B\n" + POSTS, "Line 2 is no part of the drawing"),
        (xlsx(Vazia=[["oi"]], Mapa=[list(row) for row in BLOCKS.split()]), 'sheet "Mapa"'),
    ],
    ids=range(9),
)
def test_what_was_not_used_is_said(drawing, words):
    assert words in said(drawing)


@pytest.mark.parametrize(
    "drawing", ["...#\n.#..\n..#.\n#...\n", ".....\n#.#.#\n#.#.#\n#...#\n##.##\n"]
)
def test_an_open_border_is_not_two_gaps(drawing):
    assert "not clear where the start" in refusal(drawing).message


@pytest.mark.parametrize(
    "drawing",
    [
        BLOCKS,
        BLOCKS.replace("G", "E"),
        "+ +-+-+\n|     |\n+-+-+ +\n",
        matrix(" ", "0", "1"),
        BLOCKS.replace("S..", "S.|"),
        "#######\n#C..F.#\n#####.#\n#....S#\n#######\n",
    ],
    ids=range(6),
)
def test_every_flag_that_a_message_spells_out_works(drawing):
    try:
        message = said(drawing)
    except labirinto.InputError as error:
        message = error.message
    offers = re.findall(r'--start \S+ --exit [\w,]*\w|--wall (?:"[^"]+"|\d)', message)
    assert offers
    for offer in map(shlex.split, offers):
        hints = {flag[2:]: value for flag, value in zip(offer[::2], offer[1::2], strict=True)}
        assert read(drawing, **hints).graph


def test_the_end_that_is_asked_for_is_enough():
    drawing = "#######\n#P.A.A#\n#####.#\n#S....#\n#######\n"
    assert "add --exit with" in refusal(drawing).message
    assert length(drawing, exit="S") == length(drawing, exit="P") == 10


@pytest.mark.parametrize(
    ("text", "seems"),
    [
        ("1 2\n2 3\n3 4\n2 5\n", "list of edges"),
        ("1,2,7\n2,13,1\n13,4,1\n4,21,5\n", "list of edges"),
        ("1;-;2;-;-\n2;1;3;-;-\n3;2;-;4;-\n4;-;-;-;3\n", "no header"),
        ("digraph {\n  1 -> 2\n}\n", "Graphviz"),
        ("import java.util.*;\nclass Jogo {}\n", "a program"),
        (xlsx(Folha=[["nome", "nota"], ["Estudante 1", 10]]), "Colours and borders"),
    ],
    ids=range(6),
)
def test_where_nothing_fits_it_says_what_the_file_seems(text, seems):
    error = refusal(text)
    assert isinstance(error, NotAMazeError)
    assert seems in error.message


@pytest.mark.parametrize("drawing", [POSTS, BLOCKS])
@pytest.mark.parametrize("title", ["<Meu labirinto>", "{Meu labirinto}", "Ande por N, S, L, O"])
def test_a_title_or_a_caption_does_not_change_the_format(drawing, title):
    maze = read(f"{title}\n{drawing}intro: Digite N, S, L, O ou sair.\n// norte;sul;leste;oeste\n")
    assert (maze.passages(), maze.name) == (PASSAGES, title)


def test_a_death_after_two_colons_and_a_victory():
    maze = read(POSTS + "4: perigo: Cai.\n6 vitória: Livre!\n5: Cuidado: degrau.\n2 vitória: Oi\n")
    assert maze.attribute("hazard") == {4: "Cai."}
    assert maze.attribute("text") == {6: "Livre!", 5: "Cuidado: degrau."}
    assert [found.line for found in maze.source.findings] == [9]
