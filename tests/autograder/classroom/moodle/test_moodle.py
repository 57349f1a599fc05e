"""Each grade and page reaches the right participant, and no cell of the teacher's is lost."""

import json
from pathlib import Path

import pytest

from labirinto.common.tables import write_table
from tests.autograder.classroom.game import (
    decide,
    notes,
    opened,
    pages,
    run_grade,
    table,
    write_decisions,
)
from tests.autograder.classroom.support import moodle, put_all
from tests.support import ROOT

CLASSES = ROOT.parent / "shared" / "classes"
HEADER = "Identificador,Nome completo,Grupo,Nota,Nota máxima,Última modificação (nota)"
GRADE, COMMENT = "Nota", "Comentários de feedback"

pytestmark = pytest.mark.usefixtures("in_process")


def filled(programs, *rows, **options):
    """The worksheet after `grade`, from rows of id, team, grade, comment and date."""
    lines = [f"{HEADER},{COMMENT}\n"]
    for number, team, grade, comment, date in ((*row, "", "", "", "")[:5] for row in rows):
        cells = f"Participante{number}", f"Estudante {number % 100}", team, grade, "100,00"
        lines.append(",".join(f'"{cell}"' for cell in (*cells, date or "-", comment)) + "\n")
    files = {f"t/{folder}/a.py": text for folder, text in programs.items()}
    put_all(Path(), files | {"w.csv": "".join(lines)})
    graded, _judged = run_grade(worksheet="w.csv", **options)
    return table("out/planilha.csv"), graded


def test_a_team_keeps_its_folder_and_each_member_gets_the_grade():
    teams = {
        "A amp; B_2_assignsubmission_file": "fail win",
        "C_1_assignsubmission_file": "",
        "Default group_assignsubmission_file": "fail walls",
    }
    rows, graded = filled(teams, (1, "A & B"), (2, "C"), (3, "A & B"), (4, "Grupo padrão"))
    assert [row[GRADE] for row in rows] == ["60,00", "100,00", "60,00", "80,00"]
    assert list(pages()) == [f"{folder}/feedback.html" for folder in teams]
    assert graded.results[0].submission.name == "A & B"
    assert notes(graded) == [
        "Moodle cannot match these pages to anyone, so send them yourself: Default group."
    ]
    assert [name for name, _how in graded.uploads] == ["planilha.csv", "feedback.zip"]


def test_a_folder_made_by_hand_gets_the_number_of_a_participant_but_never_of_a_team():
    filled({"estudante_1": "", "Estudante 9": ""}, (101,))
    assert list(pages()) == [
        "Estudante 9/feedback.html",
        "estudante 1_101_assignsubmission_file/feedback.html",
    ]
    _rows, graded = filled({}, (101, "estudante 1"))
    assert notes(graded)[0].endswith("send them yourself: estudante_1.")
    assert list(pages())[1] == "estudante 1/feedback.html"


@pytest.mark.parametrize(
    ("owner", "rows", "reached", "caution"),
    [
        ("Participante_102", [(101,), (102,)], [102], ""),
        ("Dupla A-Estudante 1_101", [(101, "Dupla A"), (102, "Dupla A")], [101], ""),
        ("Grupo 1.1_7", [(101, "Grupo 11"), (102, "Grupo 1.1")], [102], ""),
        ("Grupo 11_7", [(102, "Grupo 1.1")], [], ""),
        ("Estudante 2_7", [(102,)], [], ""),
        ("Estudante 2_101", [(101,), (102,)], [], "Row 101 of the worksheet is for Estudante 1,"),
        ("Estudante 11_101", [(101,)], [], "is for Estudante 1,"),
        ("Dupla A_101", [(101,), (102,)], [], "is for Estudante 1,"),
        ("Dupla B_101", [(101, "Dupla A")], [], "is for Estudante 1,"),
        ("Grupo 11_7", [(101, "Grupo 11"), (102, "Grupo 1/1")], [], "Several in the worksheet"),
        ("Estudante 1", [(101,), (201,)], [], "Several in the worksheet"),
    ],
)
def test_a_row_is_written_only_if_it_agrees(owner, rows, reached, caution):
    written, graded = filled({f"{owner}_assignsubmission_file": ""}, *rows)
    assert [row["Identificador"] for row in written] == [f"Participante{n}" for n in reached]
    assert caution in graded.results[0].remark
    assert graded.results[0].needs_a_look == bool(caution)
    assert any("No row of the worksheet agrees" in note for note in notes(graded)) != bool(reached)


def test_a_row_with_no_name_takes_no_named_submission():
    sheet = "Identifier,Grade,Maximum grade,Last modified (grade)\nParticipant 101,,10,-"
    put_all(Path(), {"t/Dupla A_101_assignsubmission_file/a.py": "", "w.csv": sheet})
    assert "has no name" in run_grade(worksheet="w.csv")[0].results[0].remark
    assert table("out/planilha.csv") == []


def test_two_submissions_for_one_row_both_wait():
    rows, graded = filled({moodle(1): "", "estudante 1": "fail win"}, (101,))
    assert rows == []
    assert ["neither is sent" in result.remark for result in graded.results] == [True, True]


def test_a_comment_is_html_that_php_can_read():
    filled({moodle(1): ""}, (101,))
    decide(opened(), "101", comment='a<b & "c\\"\nd')
    (row,) = table("out/planilha.csv")
    assert row[COMMENT] == "<p>a&lt;b &amp; &quot;c&#92;&quot;</p><p>d</p>"


def test_the_teacher_is_told_what_the_worksheet_did_not_take():
    rows = [["Identifier", "Full name", "Grade", "Scale", "Last modified (grade)"]]
    rows += [
        ["Participant 101", "Estudante 1", "Bom", "", "-"],
        ["Participant 102", "", "", "", "-"],
    ]
    files = {f"t/{name}/a.py": name for name in (moodle(1), moodle(3))}
    put_all(Path(), files | {"w.csv": write_table(rows)})
    graded, _judged = run_grade(worksheet="w.csv")
    assert [note.split(": ")[-1][:30] for note in notes(graded)] == [
        "Estudante 3.",
        "102.",
        "The worksheet has no maximum g",
        "The worksheet has no column fo",
        "The worksheet is not separated",
    ]
    assert table("out/planilha.csv", ";") == []


TEAMS = {"Equipe A_1": "1, 2", "Equipe Ação amp; Cia_2": "3, 4", "Equipe C_3": "5"}
FLOW = {"Estudante 1_28": "1", "Estudante Conceição 2_30": "2"}
MAZES = {"Estudante 1_17": "1", "Estudante Conceição 2_14": "2", "Estudante DÁvila 3_13": "3"}


@pytest.mark.skipif(not CLASSES.is_dir(), reason="no downloads of a real Moodle")
@pytest.mark.parametrize(
    ("download", "worksheet", "rows_by_folder"),
    [
        ("cega-en", "", {"Participant_24": "1", "Participant_20": "2"}),
        ("cega-pt", "", {"Participante_24": "1", "Participante_20": "2"}),
        ("equipes-en", "", TEAMS | {"Default group": "6"}),
        ("equipes-pt", "", TEAMS | {"Grupo padrão": "6"}),
        ("equipes2-pt", "", TEAMS | {"Grupo padrão": "6"}),
        ("fluxo-en", "", FLOW),
        ("fluxo-pt", "", FLOW),
        ("fluxo-pt", "-aberto-no-avaliador", FLOW),
        ("labirinto-pt", "", MAZES | {"Estudante 4_16": "4"}),
        ("labirinto-pt", "-corrigido", MAZES | {"Estudante 4_16": "4"}),
    ],
)
def test_the_files_of_a_real_moodle(download, worksheet, rows_by_folder):
    sheet = CLASSES / f"moodle/{download}{worksheet}.csv"
    graded, _judged = run_grade(CLASSES / f"moodle/{download}.zip", worksheet=sheet)
    assert [r.remark for r in graded.results if "draft" in r.remark] == (
        ["It is a draft."] if "fluxo" in download else []
    )
    folder = opened()
    for result in graded.results:
        result = decide(folder, result.key, grade=5, comment=f"#{result.place}#")
        for conflict in result.conflicts:
            folder.choose(result.key, conflict.key, replaces=True)
    rows = [list(row.values()) for row in table("out/planilha.csv")]
    numbers = {next(iter(row.values())): str(n) for n, row in enumerate(table(sheet), 1)}
    reached = {
        name.split("_assign")[0]: ", ".join(numbers[row[0]] for row in rows if page in row[-1])
        for name, page in pages().items()
    }
    assert reached == rows_by_folder
    assert not any("dez." in row[-2] for row in rows)
    is_maze = download == "labirinto-pt"
    pasted = [result.submission.copied for result in graded.results if result.submission.copied]
    assert pasted == [{"textoonline.py": "textoonline.html"}] * is_maze


@pytest.mark.skipif(not CLASSES.is_dir(), reason="no downloads of a real Moodle")
def test_a_second_round_with_the_files_of_a_real_moodle():
    """The first round sends what the second worksheet shows, but for the teacher's changes."""
    files = CLASSES / "rounds/appeals"
    comments = {row["Identificador"][-2:]: row[COMMENT] for row in table(files / "planilha-2.csv")}
    sent = {key: {"grade": 8.57, "comment": comments[key]} for key in ("45", "47", "51")}
    sent["48"] = sent["50"] = {"grade": 8.57, "comment": "Nosso."}
    sent["51"]["grade"] = 7.14
    put_all(Path("out"), {"decisoes.json": json.dumps({"students": sent})})
    run_grade(files / "envios-1.zip", worksheet=files / "planilha-1.csv")
    sent["47"]["grade"] = sent["51"]["grade"] = 10
    write_decisions(sent)
    graded, _judged = run_grade(files / "envios-2.zip", worksheet=files / "planilha-2.csv")
    names = [row["Nome completo"] for row in table("out/planilha.csv")]
    assert names == ["Estudante 4", "Estudante 5", "Estudante 8"]
    conflicts = [[one.cell for one in result.conflicts] for result in graded.results]
    assert conflicts == [["grade", "comment"], ["grade"], ["comment"], [], [], [], []]
    assert "locked or overridden" in graded.find("47").remark
    assert "It came 2 minutos 4 segundos late." in graded.find("49").remark
