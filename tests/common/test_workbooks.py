"""Workbooks read as their CSV would, and a small file cannot cost much."""

from datetime import date
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font

from labirinto.common.errors import InputError
from labirinto.common.tables import Row, find_table
from labirinto.common.workbooks import is_workbook, read_sheets
from tests.workbooks import needs_libreoffice, ods, saved, through_libreoffice, xlsx

each_kind = pytest.mark.parametrize("make", [xlsx, ods])


def is_header(cells):
    return "saida" in cells


def refusal(data, **limits):
    with pytest.raises(InputError) as caught:
        read_sheets(data, **limits)
    return caught.value.message


def with_member(data, content, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(data), "a", method) as archive:
        archive.writestr("more.xml", content)
    return file.getvalue()


@each_kind
def test_a_sheet_gives_the_table_that_its_csv_gives(make):
    rows = [["Título"], [], [None, "Saída", "b"], [None, 1, " x "], [None, 2, None, "nota"]]
    (sheet,) = read_sheets(make(Vazia=[], Dados=rows))
    assert sheet.name == "Dados"
    assert sheet.table(is_header) == find_table("Título;;;\n\n;Saída;b;\n;1;x\n;2;;nota", is_header)
    assert sheet.table(lambda cells: False) is None


@each_kind
def test_a_workbook_is_told_by_its_bytes(make):
    assert is_workbook(make(a=[[1]]))
    assert not is_workbook(b"PK\x03\x04 and nothing else")
    assert not is_workbook(with_member(b"", "an archive of another kind"))


def piece(text, **font):
    return TextBlock(InlineFont(**font), text)


def workbook_of_values():
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    sheet.append([7, 0.5, 2.5, -3, date(2030, 3, 4), "um  dois\ntrês", "antiga"])
    sheet["A1"].number_format, sheet["B1"].number_format = "0.00", "0%"
    sheet["A1"].comment = Comment("Um comentário.", "")
    sheet["G1"].font = Font(strike=True)
    hidden = workbook.create_sheet("Rascunho")
    hidden["A1"], hidden.sheet_state = "x", "hidden"
    return workbook


def formatted_workbook():
    workbook = workbook_of_values()
    sheet = workbook.active
    sheet["A2"] = CellRichText("2", piece("n+1", vertAlign="superscript"), piece("!", b=True))
    sheet["B2"] = CellRichText("101", piece("2", vertAlign="subscript"))
    sheet["C2"] = CellRichText("É ", piece("não", strike=True), " assim")
    emphases = {"i": True}, {"u": "single"}, {"color": "FFFF0000"}
    for font in emphases:
        sheet.append([CellRichText("Um ", piece("laço", **font))])
    sheet["A6"] = CellRichText("2", piece("8", vertAlign="superscript"))
    return saved(workbook)


FORMATTED = [
    Row(1, ["7", "50%", "2.5", "-3", "2030-03-04", "um  dois\ntrês", "[riscado: antiga]"]),
    Row(2, ["2^(n+1)!", "101_2", "É [riscado: não] assim", "", "", "", ""]),
    *(Row(line, ["Um laço", *[""] * 6]) for line in (3, 4, 5)),
    Row(6, ["2^8", *[""] * 6]),
]


def test_values_and_whole_struck_cells_keep_their_sense():
    assert [sheet.rows for sheet in read_sheets(saved(workbook_of_values()))] == [FORMATTED[:1]]
    assert read_sheets(xlsx(a=[[True, False]]))[0].rows == [Row(1, ["TRUE", "FALSE"])]


def with_formatted_digit(**font):
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = CellRichText("2", piece("8", **font))
    return saved(workbook)


@pytest.mark.parametrize(
    "font", [{"vertAlign": "superscript"}, {"vertAlign": "subscript"}, {"strike": True}]
)
def test_a_format_that_a_script_wrote_is_refused_and_not_misread(font):
    with pytest.raises(InputError, match="save it again"):
        read_sheets(with_formatted_digit(**font))


@pytest.mark.parametrize("font", [{"vertAlign": "baseline"}, {"strike": False}, {"b": True}])
def test_a_format_that_leaves_the_text_as_it_is_is_not_refused(font):
    assert read_sheets(with_formatted_digit(**font))[0].rows == [Row(1, ["28"])]


@needs_libreoffice
@pytest.mark.parametrize("suffix", ["ods", "xlsx"])
def test_formatting_that_libreoffice_saves_keeps_its_sense(suffix, tmp_path):
    (file := tmp_path / "a.xlsx").write_bytes(formatted_workbook())
    sheets = read_sheets(through_libreoffice(file, suffix))
    assert [sheet.rows for sheet in sheets] == [FORMATTED]
    assert sheets[0].emphasised == {2, 3, 4, 5}


def test_one_far_cell_costs_one_row():
    workbook = openpyxl.Workbook()
    workbook.active["A1"], workbook.active["XFD50000"] = "perto", "longe"
    (sheet,) = read_sheets(saved(workbook))
    near, far = sheet.rows
    assert (near.cells[0], far.line, far.cells[-1], len(near.cells)) == (
        "perto",
        50000,
        "longe",
        16384,
    )


def repeated(rows, columns, text):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}"><text:p>{text}</text:p>'
        "</table:table-cell></table:table-row>"
    )


def test_repeated_rows_are_counted_before_they_are_made():
    (sheet,) = read_sheets(ods(a=repeated(10**9, 10**9, "") + repeated(2, 2, "x")))
    assert sheet.rows == [Row(10**9 + 1, ["x", "x"]), Row(10**9 + 2, ["x", "x"])]
    assert "30,000,000 cells" in refusal(ods(a=repeated(10**6, 40, "x")))
    assert "1,000 rows" in refusal(ods(a=repeated(10**6, 1, "x")), max_rows=1000)
    assert "50 MB" in refusal(ods(a=repeated(1000, 1000, "x" * 1000)))


@each_kind
def test_the_limit_of_rows_is_for_all_sheets_and_leaves_out_the_header(make):
    assert len(read_sheets(make(a=[[1]] * 4), max_rows=3)[0].rows) == 4
    assert "3 rows" in refusal(make(a=[[1]] * 4, b=[[1]]), max_rows=3)


@each_kind
def test_the_unpacked_size_is_limited(make):
    assert "50 MB" in refusal(with_member(make(a=[[1]]), bytes(50_000_001)))
    assert "damaged" in refusal(with_member(make(a=[[1]]), b"x", ZIP_BZIP2))


def test_a_damaged_workbook_is_said_to_be():
    assert "damaged" in refusal(ods(a=[[1]])[:-30])
    assert "damaged" in refusal(ods(a="<unclosed>"))
    assert "damaged" in refusal(xlsx(a=[[1]]).replace(b"sheet1.xml", b"sheet9.xml", 1))
