"""The worksheet comes back as it was, but for grades and comments that Moodle can read."""

import csv
import io
import shutil
import subprocess
from decimal import Decimal

import pytest

from labirinto.autograder.classroom.moodle.worksheet import NewCells, read_worksheet
from labirinto.common.errors import InputError

ENGLISH = (
    'Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)",'
    '"Feedback comments"\n'
    '"Participant 101","Estudante 1","Submitted; late",,100.00,-,\n'
    '"Participant 102","Estudante 2",Submitted,55.00,100.00,"Monday, 5 May 2025, 9:00 AM",\n'
    '"Participant 103","Estudante 3",Submitted,,100.00,-,"<p>Já ""visto"",\r\nok </p>"\n'
    '"Participant 104","Estudante 4","No submission",,100.00,-,\n'
)
PORTUGUESE = (
    'Identificador,"Nome completo",Status,Nota,"Nota máxima","Última modificação (nota)",'
    '"Comentários de feedback"\n'
    'Participante101,"Estudante 1","Enviado; atrasado",,"2,50",-,\n'
    'Participante102,"Estudante 2",Enviado,"1,00","2,50","segunda, 5 mai. 2025, 09:00",\n'
    'Participante103,"Estudante 3",Enviado,,"2,50",-,"<p>Já ""visto""</p>"\n'
    'Participante104,"Estudante 4","Nenhum envio",,"2,50",-,\n'
)
COMMENT = "<p>um, &lt;dois&gt;</p>"


def filled(sheet):
    """The upload that gives 8.75 and a comment to the first two."""
    changes = [NewCells(row.id, row.scaled(8.75), COMMENT) for row in sheet.participants[:2]]
    return sheet.upload(changes, with_comments=True)


@pytest.fixture
def read(tmp_path):
    def read(content):
        data = content.encode("utf-8-sig") if isinstance(content, str) else content
        (tmp_path / "w.csv").write_bytes(data)
        return read_worksheet(tmp_path / "w.csv")

    return read


def cells(data, separator=","):
    text = data if isinstance(data, str) else data.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def saved(rows, separator):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows(rows)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("text", "grade", "date"),
    [
        (ENGLISH, "87.50", "Monday, 5 May 2025, 9:00 AM"),
        (PORTUGUESE, "2,19", "2025-05-05 09:00:00"),
    ],
)
def test_the_upload_has_only_the_rows_given(read, text, grade, date):
    header, first, second, *_others = cells(text)
    assert cells(filled(read(text))) == [
        header,
        [*first[:3], grade, first[4], "-", COMMENT],
        [*second[:3], grade, second[4], date, COMMENT],
    ]
    assert cells(read(text).upload([], with_comments=True)) == [header]


@pytest.mark.parametrize(("text", "zero"), [(ENGLISH, "0.000001"), (PORTUGUESE, "0,000001")])
def test_an_upload_of_grades_alone_has_no_column_for_comments(read, text, zero):
    changes = [NewCells(103, Decimal("0.00"), None), NewCells(102, None, None)]
    header, second, third = cells(read(text).upload(changes, with_comments=False))
    assert (header, len(third), third[3], second[3]) == (cells(text)[0][:-1], 6, zero, "")


@pytest.mark.parametrize(
    ("date", "sortable"),
    [
        ("sexta-feira, 25 dez. 2026, 14:43", "2026-12-25 14:43"),
        ("terça, 5 Mai 2026, 09:00", "2026-05-05 09:00"),
        ("domingo, 1 de março de 2026, 9:05", "2026-03-01 09:05"),
        ("Friday, 25 December 2026, 2:43 PM", "2026-12-25 14:43"),
        ("Sunday, 1 February 2026, 12:05 AM", "2026-02-01 00:05"),
        ("Sunday, 1 February 2026, 12:05 PM", "2026-02-01 12:05"),
        ("2026-02-01 12:05", "2026-02-01 12:05"),
        ("01/02/2026", ""),
    ],
)
def test_dates(read, date, sortable):
    sheet = read(PORTUGUESE.replace("segunda, 5 mai. 2025, 09:00", date))
    assert sheet.participants[1].modified == sortable
    assert cells(filled(sheet))[2][5] == (f"{sortable}:00" if sortable not in ("", "-") else date)
    assert read(PORTUGUESE).is_older_than(sheet) == bool(sortable)
    assert not sheet.is_older_than(read(PORTUGUESE))


@pytest.mark.parametrize(
    ("grade", "maximum", "is_resaved", "shows"),
    [
        ("8,8", "10,0", False, True),
        ("8,8", "10,0", True, True),
        ("8,7", "10,0", False, False),
        ("8,80", "10,00", False, False),
        ("9", "10", False, True),
        ("9", "10", True, False),  # a spreadsheet saves the teacher's 9,00 like this
        ("8,75", "10", True, True),
        ("Bom", "10", False, False),
    ],
)
def test_whether_a_cell_shows_our_grade_of_8_75(read, grade, maximum, is_resaved, shows):
    text = PORTUGUESE.replace("1,00", grade).replace("2,50", maximum)
    sheet = read(saved(cells(text), ";") if is_resaved else text)
    assert sheet.participants[1].shows(Decimal("8.75")) == shows


def test_no_grade_is_rounded_past_the_maximum(read):
    row = read(ENGLISH.replace("100.00", "1.005")).participants[0]
    assert (row.scaled(10), row.scaled(5)) == (Decimal("1.005"), Decimal("0.50"))


@pytest.mark.parametrize(
    ("separator", "encoding"),
    [(";", "cp1252"), (";", "utf-8-sig"), ("\t", "utf-16"), (",", "utf-8")],
)
def test_after_a_save_by_excel(read, separator, encoding):
    rows = [[cell.replace("2,50", "2,5") for cell in row] for row in cells(PORTUGUESE)]
    text = saved([*rows[:-1], rows[-1][:-1]], separator) + separator * 6 + "\r\n"
    got = cells(filled(read(text.encode(encoding))), separator)
    expected = cells(filled(read(PORTUGUESE.replace("2,50", "2,5"))))
    assert got == expected


def test_after_excel_in_brazil_took_each_line_for_a_cell(read):
    rows = [[*line.split(";"), ""][:2] for line in PORTUGUESE.splitlines()]
    mangled = saved(rows, ";").encode("cp1252")
    assert cells(filled(read(mangled))) == cells(filled(read(PORTUGUESE)))


def test_an_english_sheet_gets_a_point_even_if_excel_wrote_commas(read):
    text = saved(cells(ENGLISH.replace("100.00", '"100,00"')), ";")
    assert cells(filled(read(text)), ";")[1][3] == "87.50"


@pytest.mark.skipif(not shutil.which("soffice"), reason="no LibreOffice")
def test_after_a_save_by_libreoffice(read, tmp_path):
    ours = filled(read(PORTUGUESE))
    (tmp_path / "filled.csv").write_bytes(ours)
    options = "44,34,76,1,,1046"  # commas, quotes, UTF-8, from line 1, in Brazilian Portuguese
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    command += [
        f"--infilter=CSV:{options}",
        "--convert-to",
        f"csv:Text - txt - csv (StarCalc):{options}",
    ]
    subprocess.run([*command, "--outdir", "out", "w.csv", "filled.csv"], cwd=tmp_path, check=True)

    def values(data):
        rows = cells(data)[1:]
        return [[*r[:3], *(float(n.replace(",", ".") or -1) for n in r[3:5]), *r[5:]] for r in rows]

    assert values((tmp_path / "out/filled.csv").read_bytes()) == values(ours)
    assert values(filled(read((tmp_path / "out/w.csv").read_bytes()))) == values(ours)


def test_php_leaves_a_quote_after_a_backslash_single(read):
    text = ENGLISH.replace('"Submitted; late"', r'"print(""\"a, b, c\""");"')
    assert read(text).participants[0].status == r'print("\"a, b, c\"");'
    assert cells(filled(read(text)))[1][2] == r'print("\ "a, b, c\ "");'


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("Last modified (grade)", "Modified", 1, "has these columns"),
        ("Participant 104", "Estudante", 6, 'writes "Estudante" under Identifier'),
        (",100.00,-,\n", ",cem,-,\n", 2, '"cem" under Maximum Grade'),
        ("55.00", "55,00,0", 3, "more cells"),
        ("Participant 104", "Participant 101", 6, "101 has two rows"),
    ],
)
def test_refusals(read, old, new, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(ENGLISH.replace(old, new))
    assert caught.value.line == line


def test_three_columns_are_enough(read):
    (row,) = read("Identifier,Grade,Last modified (grade)\nParticipant 7,5,-").participants
    assert (row.id, row.name, row.grade, row.maximum) == (7, "", "5", None)


def test_a_spreadsheet_that_quotes_every_text_does_not_tell_the_decimals(read):
    text = '"Identifier","Grade","Maximum grade","Last modified (grade)"\n"Participant 7",9,10,"-"'
    assert not read(text).participants[0].shows(Decimal("8.75"))


def test_a_row_with_no_new_comment_has_an_empty_cell(read):
    _header, row = cells(
        read(ENGLISH).upload([NewCells(101, Decimal(7), None)], with_comments=True)
    )
    assert (row[3], row[6]) == ("7", "")


def test_a_worksheet_that_takes_no_comments_is_uploaded_with_its_own_columns(read):
    sheet = read("Identifier,Grade,Last modified (grade)\nParticipant 7,5,-")
    for with_comments in True, False:
        upload = sheet.upload([NewCells(7, Decimal(8), COMMENT)], with_comments=with_comments)
        assert cells(upload) == [sheet.header, ["Participant 7", "8", "-"]]


@pytest.mark.parametrize(
    ("can_change", "is_locked"), [("Sim", False), ("Yes", False), ("Não", True), ("No", True)]
)
def test_whether_the_gradebook_has_locked_a_grade(read, can_change, is_locked):
    header = "Identifier,Grade,Last modified (grade),Grade can be changed"
    assert read(f"{header}\nParticipant 7,5,-,{can_change}").participants[0].is_locked == is_locked


def test_a_file_that_is_too_large_for_a_worksheet_is_refused(read):
    with pytest.raises(InputError, match="limit of 20 MB"):
        read(bytes(20_000_001))
