import pytest

import labirinto
from labirinto.files import encode
from tests.support import cistern, read, refusal
from tests.workbooks import ods, xlsx

CLEAN = """encruzilhada;N;S;L;O;tipo;perigo;texto
1;;;2;;início;;
2;;4;3;1;;;Vento, muito vento
3;;;;2;;Você cai.;
4;2;;5;;;;
5;;;;4;saída;;
"""


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.encode("cp1252"),
        CLEAN.replace(";", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("Vento, muito vento", '"Vento, muito vento"').replace(";", ","),
        "sep=;\n" + CLEAN.replace("\n", "\n;;;;;;;\n\n"),
        CLEAN.replace(";", " ; "),
        CLEAN.replace(";;", ";-;").replace(";;", ";-;").replace(";\n", ";-\n"),
        CLEAN.replace("encruzilhada;N;S;L;O;tipo", "Nº;Norte (N);SUL;East;w;Type"),
        CLEAN.replace("encruzilhada;", ";").replace("início", "START").replace(";4;", ";4,0;"),
        CLEAN.replace("1;;;2;", "1;0;0;2;0").replace("3;;;", "3;0;0;0"),
    ],
)
def test_as_people_save_and_type_it(typed):
    assert read(typed) == read(CLEAN)
    assert labirinto.solve(read(typed)).moves == "LSL"


def test_columns_lined_up_with_spaces_or_bars():
    spaced = "id  N S L O\n1   - 2 - -\n2   1 - - -\n"
    barred = "| id | N | S | L | O |\n|---|---|---|---|---|\n| 1 | | 2 | | |\n| 2 | 1 | | | |\n"
    for text in spaced, barred:
        assert read(text, start=1, exit=2).passages() == {1: {"S": 2}, 2: {"N": 1}}


def test_a_title_row_names_the_maze_and_findings_point_at_rows():
    maze = read("Meu labirinto;;;\n\n" + CLEAN.replace("4;2;", "4;1;"))
    (found,) = labirinto.check(maze, min_crossroads=0)
    assert (maze.name, found.line) == ("Meu labirinto", 7)


@pytest.mark.parametrize(
    ("wrong", "right", "line", "cause"),
    [
        ("4;dois;", "4;2;", 5, 'not "dois"'),
        ("quatro;2;", "4;2;", 5, "not a crossroads' number"),
        ("Vento; muito", "Vento, muito", 3, "more cells"),
        ('"Vento', "Vento", 3, "does not close"),
        ("final", "saída", 6, "not a kind"),
        ("O;Oeste", "O;tipo", 1, "mean the same"),
        ("S;Lest;", "S;L;", 1, "no column L"),
        (";2;;5", "4;2;;5", 5, "no crossroads' number"),
        ("", "saída", 1, '"saída" in a column "tipo". Add it, or add --exit'),
    ],
)
def test_what_cannot_be_read_is_named(wrong, right, line, cause):
    error = refusal(CLEAN.replace(right, wrong))
    assert error.line == line
    assert cause in error.message


@pytest.mark.parametrize("text", ["=1+1", "-2 graus", "@todos", "007", "1/2", "+55"])
def test_a_spreadsheet_is_told_that_text_is_text(text):
    table = encode(read(cistern() | {"name": text}), ".csv").data
    assert table.startswith(b"\xef\xbb\xbfencruzilhada;N;S;L;O;")
    assert f";'{text};".encode() in table
    assert read(table).name == text


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_workbook_reads_as_its_csv(workbook):
    rows = [line.split(";") for line in CLEAN.splitlines()]
    typed = [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows]
    maze = read(workbook(Capa=[["Trabalho 1"]], Tabela=[[], *typed]))
    assert maze == read(CLEAN)
    assert (maze.source.notes, maze.source.line(1)) == (('Only the sheet "Tabela" was read.',), 3)


def test_blank_cells_lined_up_with_spaces_keep_their_columns():
    header = "id  norte  sul  leste  oeste\n"
    lined_up = header + "1          2\n2   1             3\n3                          2\n"
    assert read(lined_up, start=1, exit=3).passages() == {
        1: {"S": 2},
        2: {"N": 1, "L": 3},
        3: {"O": 2},
    }
    assert refusal(header + "1 - 2 - -\n2 1\n").line == 3


def test_a_column_that_is_guessed_or_ignored_is_named():
    source = read("sala;N;S;L;O;;cor\n1;;2;;;oi;azul\n2;1;;;;;\n", start=1, exit=2).source
    assert source.notes == ("Column 1 was taken for the crossroads' numbers.",)
    assert [found.message[:8] for found in source.findings] == ["Column 6", '"cor" is']
