import csv
import io

import pytest

from labirinto.common.errors import InputError
from labirinto.common.tables import Row, Sheet
from milhao.bank import POOL_FILE, Bank, Proposition
from milhao.formats import load, parse, spreadsheet
from tests.workbooks import needs_libreoffice, ods, through_libreoffice, xlsx


def answers(text):
    return [item.answer for item in spreadsheet.read(text).bank.propositions]


@pytest.mark.parametrize("separator", ";,\t")
@pytest.mark.parametrize(
    "keys", ["C E", "v f", "Certo Errado", "VERDADEIRO FALSO", "true false", "Sim Não", "1 0"]
)
def test_keys_and_separators(separator, keys):
    true, false = keys.split()
    table = f"Prova 1\n\n Afirmação ;V ou F\nA; {true}\n;\nB;{false}\n"
    assert answers(table.replace(";", separator)) == [True, False]


@pytest.mark.parametrize(
    "header",
    [
        "Nº;Comando da questão;Gabarito (C/E)",
        "Questão;Pergunta;Resposta",
        "id;question;correctAnswer",
        "caiu_em_prova;ENUNCIADO;resposta_correta",
        "resposta;texto;gabarito",
    ],
)
def test_columns_are_found_by_name(header):
    assert spreadsheet.read(f"{header}\n1;A;F").bank.propositions == (Proposition("A", False),)


def test_beside_a_statement_the_question_is_its_topic():
    reading = spreadsheet.read("pergunta;afirmacao;correta\nLaços;A;V")
    assert reading.bank.propositions == (Proposition("A", True, "Laços"),)
    assert reading.notes == [
        'Columns taken: "afirmacao" (text), "correta" (answer), "pergunta" (topic).'
    ]


def test_the_letter_of_an_option_is_not_certo_or_errado():
    table = (
        "enunciado;A;B;C;D;E;gabarito\n"
        "Qual?;x;y;z;w;v;C\n"
        "Falso primeiro;Falso;Verdadeiro;;;;a\n"
        "Letra C;;;Errado;Certo;;C\n"
        "Sem opções;;;;;;C\n"
    )
    assert (answers(table), spreadsheet.read(table).skipped) == ([False, False, True], 1)


def test_a_tipo_column_about_something_else_skips_nothing():
    table = "enunciado;gabarito;tipo\nA;V;teoria\nB;F;prática\nC;;Dissertativa"
    assert (answers(table), spreadsheet.read(table).skipped) == ([True, False], 1)


def test_each_unreadable_key_is_an_error_with_its_line():
    table = 'enunciado;gabarito;a;b\n"Duas\nlinhas";V\nB;\nC;talvez\nD;1;Falso;Verdadeiro'
    findings = spreadsheet.read(table).findings
    assert [(item.code, item.line) for item in findings] == [
        ("unreadable-answer", line) for line in (4, 5, 6)
    ]


def test_an_unknown_difficulty_is_left_out_with_a_warning():
    reading = spreadsheet.read("enunciado;gabarito;nível\nA;V;Difícil\nB;V;9")
    assert [item.difficulty for item in reading.bank.propositions] == [3, None]
    assert [(item.code, item.line) for item in reading.findings] == [("unknown-difficulty", 3)]


def test_quotes_typed_at_the_start_of_a_cell_are_kept():
    reading = spreadsheet.read('enunciado;gabarito\n"Oi" é uma String;V\n"a;\nb" ;F')
    assert [item.text for item in reading.bank.propositions] == ['"Oi" é uma String', "a;\nb"]


@pytest.mark.parametrize(
    ("table", "line", "cause"),
    [
        ("texto;gabarito;Gabarito\nA;V;F", 1, "could hold the answers"),
        ("texto;gabarito\nfor (;;);V", 2, "more cells"),
        ('texto;gabarito\n"A;V\nB;F', 2, "does not close"),
        ("texto;gabarito" + ";" * 10_000 + "\nA" * 10_000, None, "limit"),
    ],
    ids=["two keys", "bare separator", "open quote", "too wide"],
)
def test_an_ambiguous_table_is_refused(table, line, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        spreadsheet.read(table)
    assert refusal.value.line == line


def test_excel_gets_a_bom_semicolons_and_no_formula():
    written = spreadsheet.write(Bank((Proposition("=1+1", False, "1/2", 'a;"b"', 2),)))
    assert list(csv.reader(io.StringIO(written.decode()), delimiter=";")) == [
        ["\ufefftópico", "enunciado", "gabarito", "explicação", "dificuldade"],
        ["'1/2", "'=1+1", "F", 'a;"b"', "2"],
    ]


@pytest.mark.parametrize("boxes", ["V;F", "C;E"])
def test_boxes_to_tick_are_no_options(boxes):
    true, false = boxes.split(";")
    assert answers(f"texto;{boxes};gabarito\nA;x;;{true}\nB;;x;{false}") == [True, False]


@pytest.mark.parametrize(
    "table",
    [
        "texto;gabarito;explicação\nImprime 0;1;F\nB;V;x",
        "texto,gabarito,tema,fonte\nVale 2,0,V,jvm\nB,F,jvm\nC,V,jvm",
        "texto;gabarito;comentário\nImprime a;true;false\nB;false",
        "texto;gabarito;explicação\nImprime 2;1;0\nB;0;x",
    ],
)
def test_a_separator_in_a_text_cannot_flip_the_key(table):
    reading = spreadsheet.read(table)
    assert [(item.code, item.line) for item in reading.findings] == [("unreadable-answer", 2)]
    assert reading.entries[0].line == 3


@pytest.mark.parametrize(
    "rest", ["caiu em prova\nA;1;0\nB;0;1", "pontos\nA;1;2\nB;0;1", "feedback\nA;V;Não\nB;F;Certo!"]
)
def test_other_columns_may_look_like_keys(rest):
    assert answers(f"texto;gabarito;{rest}") == [True, False]


def test_an_explanation_that_is_only_a_letter_comes_back():
    bank = Bank((Proposition("Java veio do Pascal.", False, explanation="C"),))
    assert parse(spreadsheet.write(bank)).bank == bank


def test_ignored_columns_are_named_unless_empty():
    reading = spreadsheet.read("nº;texto;gabarito;vazia;\n1;A;V;;rever")
    assert reading.notes[-1] == 'Columns ignored: "nº", "column 5".'


@pytest.mark.parametrize(
    ("item", "text", "left_out"),
    [("Java tem classes.", "Java tem classes.", "enunciado"), ("Lista 2", "Julgue.", "item")],
)
def test_of_two_columns_of_text_the_other_is_named(item, text, left_out):
    reading = spreadsheet.read(f"enunciado;item;gabarito\nJulgue.;{item};C")
    assert reading.bank.propositions == (Proposition(text, True),)
    (finding,) = reading.findings
    assert f'"{left_out}" was ignored' in finding.message


@pytest.mark.parametrize(
    ("header", "missing"), [("texto;chave", "the answers"), ("dizeres;gabarito", "the statements")]
)
def test_a_missing_column_is_named(header, missing):
    rows = [["Prova"], header.split(";"), ["A", "V"]]
    for data in "\n".join(map(";".join, rows)).encode(), xlsx(a=rows):
        with pytest.raises(InputError, match=f"None of the columns .* holds {missing}") as refusal:
            parse(data)
        assert refusal.value.line == 2


@pytest.mark.parametrize("make", [xlsx, ods])
def test_a_workbook_gives_its_first_table_and_names_the_others(make):
    header = ["Enunciado", "Gabarito", "Nível"]
    rows = [header, ["A; B", True, 2], [], ["C", "talvez"]]
    reading = parse(make(Capa=[["Prova"]], Java=rows, Outra=[header, ["D", "V"]]))
    assert reading.bank.propositions == (Proposition("A; B", True, difficulty=2),)
    assert reading.notes[0] == 'Sheet taken: "Java".'
    assert [(f.code, f.line) for f in reading.findings] == [
        ("unreadable-answer", 4),
        ("left-out", None),
    ]
    with pytest.raises(InputError, match="No sheet has"):
        parse(make(Capa=[["Prova"]]))


def test_a_proposition_whose_row_had_emphasis_gets_a_warning():
    cells = ["texto", "gabarito"], ["A", "V"], ["B", "F"]
    rows = [Row(line, row) for line, row in enumerate(cells, start=1)]
    (found,) = spreadsheet.read_workbook([Sheet("a", rows, emphasised={1, 3})]).findings
    assert (found.code, found.line) == ("lost-formatting", 3)


@needs_libreoffice
def test_the_pool_comes_back_from_libreoffice(tmp_path):
    bank = load(POOL_FILE).bank
    (file := tmp_path / "banco.csv").write_bytes(spreadsheet.write(bank))
    for suffix in "ods", "xlsx":
        saved = through_libreoffice(file, suffix, "--infilter=CSV:44/59/9,34,76")
        assert parse(saved).bank.propositions == bank.propositions, suffix


@pytest.mark.parametrize(
    ("marks", "answers", "lines"),
    [("0E+00", [False], []), ("-33,3%", [False], []), ("", [False], [2]), ("nan", [False], [2])],
)
def test_an_option_is_the_key_only_if_it_earns_marks(marks, answers, lines):
    reading = spreadsheet.read(f"text;answer;fraction\nA.;true;{marks}\nA.;false;1.0000000")
    assert [item.answer for item in reading.bank.propositions] == answers
    assert [finding.line for finding in reading.unreadable_answers] == lines
