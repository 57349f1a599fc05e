"""However a class's files are laid out, each student gets one folder with all of theirs."""

import sys
from contextlib import ExitStack
from dataclasses import replace

import pytest

from labirinto.autograder.classroom.decisions import JudgingHints
from labirinto.autograder.classroom.examining import program_copy
from labirinto.autograder.classroom.intake.downloads import open_download
from labirinto.common.errors import InputError
from tests.autograder.classroom.game import pages, run_grade
from tests.autograder.classroom.support import moodle, put_all, tree, with_huge_file, zipped
from tests.support import ROOT

CLASSES = ROOT.parent / "shared" / "classes"


@pytest.fixture(params=["zip", "folder", "wrapped zip", "wrapped folder"])
def hand_in(request, tmp_path):
    """Sorts out files that come in each of these forms."""

    def hand_in(files):
        if "wrapped" in request.param:
            files = {f"POO 2026/Trabalho 1/{name}": content for name, content in files.items()}
        if "zip" in request.param:
            return sort_out(put_all(tmp_path, {"turma.zip": zipped(files)}) / "turma.zip")
        return sort_out(put_all(tmp_path / "turma", files))

    return hand_in


def sort_out(source):
    (source.parent / "out").mkdir()
    with ExitStack() as stack:
        download = open_download(source, stack)
        return download.unpack(source.parent / "out"), list(map(str, download.notes()))


def contents(submissions):
    return [(one.name, one.id, tree(one.folder)) for one in submissions]


@pytest.mark.parametrize("joint", ["/", "_/", "_"], ids=["folders", "before 4.1", "flat"])
def test_moodles_layouts(hand_in, joint):
    submissions, notes = hand_in(
        {
            f"{moodle(10)}{joint}meu_jogo.zip": zipped({"src/Jogo.java": ""}),
            f"{moodle(2, 'Estudante 2 Ção')}{joint}Jogo.java": "",
            f"{moodle(2, 'Estudante 2 Ção')}{joint}mapa_1_final.png": "",
            f"{moodle(2, 'Estudante 2 Ção', 'onlinetext')}{joint}onlinetext.html": "",
        }
    )
    assert contents(submissions) == [
        ("Estudante 2 Ção", 102, {"Jogo.java", "mapa_1_final.png", "onlinetext.html"}),
        ("Estudante 10", 110, {"meu_jogo.zip/src/Jogo.java"}),
    ]
    assert notes == []


def test_blind_marking_and_the_default_team(hand_in):
    names = moodle(1, "Participant"), moodle(2, "Participant"), "Grupo padrão_assignsubmission_file"
    submissions, _ = hand_in({f"{name}/a.py": "" for name in names})
    found = [(one.name, one.id) for one in submissions]
    assert found == [("Grupo padrão", None), ("Participant", 101), ("Participant", 102)]


def test_clones_and_loose_projects(hand_in):
    submissions, notes = hand_in(
        {
            "jogo-aluno1/.git/HEAD": "",
            "jogo-aluno1/src/A.java": "",
            "jogo-aluno2/.github/x.yml": "",
            "aluno3.zip": zipped({"A.java": ""}),
            "aluno3.pdf": "",
            ".idea/x.xml": "",
            "README.md": "",
        }
    )
    assert contents(submissions) == [
        ("aluno3", None, {"aluno3.pdf", "aluno3.zip/A.java"}),
        ("jogo-aluno1", None, {"src/A.java"}),
        ("jogo-aluno2", None, {".github/x.yml"}),
    ]
    assert "README.md" in notes[0]


def test_a_late_student_and_the_teachers_files_beside_moodles(hand_in):
    files = {f"{moodle(1)}/a.py": "", "Estudante 2/a.py": "", "Notas.csv": ""}
    submissions, (note,) = hand_in(files)
    assert [one.name for one in submissions] == ["Estudante 1", "Estudante 2"]
    assert "Notas.csv" in note


def test_one_project_is_one_student_and_that_is_said(hand_in):
    submissions, (note,) = hand_in({"src/A.java": "", "nbproject/p.xml": "", "docs/a.pdf": ""})
    assert len(submissions) == 1
    assert "one student's" in note


def test_trouble_is_a_note_for_that_student_alone(tmp_path):
    files = {
        f"{moodle(1)}/a.rar": "Rar!",
        f"{moodle(2)}/a.zip": with_huge_file("video.mp4", {}),
        f"{moodle(3)}/../../a.java": "",
        f"{moodle(4)}/a.zip": "PK",
        f"{moodle(5)}/a.java": "",
        "../../b.java": "",
        "/c.java": "",
    }
    submissions, (unowned,) = sort_out(put_all(tmp_path, {"t.zip": zipped(files)}) / "t.zip")
    assert [len(one.notes) for one in submissions] == [1, 1, 1, 1, 0]
    assert "b.java and /c.java" in unowned
    assert {name for name in tree(tmp_path) if name.endswith("java")} == {
        "out/estudante-5_105/a.java"
    }


@pytest.mark.parametrize("unpacked", [0, 1, 2])
def test_the_download_left_in_the_folder(tmp_path, unpacked):
    files = {f"{moodle(n)}/a.py": "" for n in (1, 2)}
    put_all(tmp_path / "t", {"POO-Tarefa-7.zip": zipped(files)} | dict([*files.items()][:unpacked]))
    submissions, _ = sort_out(tmp_path / "t")
    assert contents(submissions) == [("Estudante 1", 101, {"a.py"}), ("Estudante 2", 102, {"a.py"})]


def test_an_empty_folder_is_a_student(tmp_path):
    (put_all(tmp_path / "t", {"a/a.py": ""}) / "b").mkdir()
    submissions, _ = sort_out(tmp_path / "t")
    assert [(one.name, len(one.files())) for one in submissions] == [("a", 1), ("b", 0)]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_links_are_not_followed(tmp_path):
    put_all(tmp_path, {"t/a/a.py": "", "t/b/b.py": "", "own/secret.txt": ""})
    (tmp_path / "t/a/file").symlink_to(tmp_path / "own/secret.txt")
    (tmp_path / "t/a/folder").symlink_to(tmp_path / "own")
    (first, _), _ = sort_out(tmp_path / "t")
    assert (tree(first.folder), len(first.notes)) == ({"a.py"}, 2)


@pytest.mark.parametrize(
    ("data", "cause"), [(zipped({}), "No submission"), (b"%PDF", "no ZIP"), (None, "no such file")]
)
def test_what_is_no_class(tmp_path, data, cause):
    put_all(tmp_path, {"t.zip": data} if data else {})
    with pytest.raises(InputError, match=cause):
        sort_out(tmp_path / "t.zip")


def test_canvas(hand_in):
    names = "umestudante_101_900_Jogo.java", "umestudante_101_901_minha_sala.java"
    names += "doisestudante_LATE_102_910_jogo-1.py", "doisestudante_LATE_102_text.html"
    submissions, notes = hand_in(dict.fromkeys(names, ""))
    assert contents(submissions) == [
        ("doisestudante", 102, {"jogo-1.py", "text.html"}),
        ("umestudante", 101, {"Jogo.java", "minha_sala.java"}),
    ]
    assert ([one.is_late for one in submissions], notes) == ([True, False], [])


@pytest.mark.parametrize(
    ("start", "name", "id_", "is_late"),
    [
        ("equipe_alfa_77", "equipe_alfa", 77, False),
        ("equipe_alfa_LATE_77", "equipe_alfa", 77, True),
        ("grupo_1_7731", "grupo_1", 7731, False),
        ("grupo_1_late_77", "grupo_1", 77, True),
        ("anon_x7Kq2", "anon_x7Kq2", None, False),
        ("anon_12345", "anon_12345", None, False),
        ("LATE_anon_x7Kq2", "anon_x7Kq2", None, True),
    ],
)
def test_canvas_groups_and_anonymous_names(tmp_path, start, name, id_, is_late):
    names = f"{start}_900_Jogo.java", f"{start}_901_1_2_sala.txt", "outro_102_910_a.py"
    (first, _second), notes = sort_out(put_all(tmp_path / "t", dict.fromkeys(names, "")))
    assert contents([first]) == [(name, id_, {"Jogo.java", "1_2_sala.txt"})]
    assert (first.is_late, notes) == (is_late, [])


def test_the_number_that_canvas_adds_goes_where_the_code_needs_the_old_name(tmp_path):
    code = "import sala\nopen('mapa.txt'), open('fase-1.txt'), open('fase.txt', 'w')"
    files = {"jogo-2.py": code, "sala-1.py": "", "mapa-3.txt": "", "fase-1.txt": "", "a-1.png": ""}
    put_all(tmp_path / "t", {f"um_101_900_{name}": text for name, text in files.items()})
    (student,), _ = sort_out(tmp_path / "t")
    assert student.names() == ["a-1.png", "fase-1.txt", "jogo-2.py", "mapa.txt", "sala.py"]


def test_groups_whose_names_differ_only_in_punctuation_stay_apart(hand_in):
    names = moodle(1, "Grupo 1.1"), moodle(2, "Grupo 11"), "Grupo 2.1", "Grupo 2-1", "Grupo 21"
    submissions, _ = hand_in({f"{name}/a.py": "" for name in names})
    assert len({one.key for one in submissions}) == len({one.folder for one in submissions}) == 5


def test_a_students_dated_pictures_are_not_canvas(hand_in):
    names = "src/Jogo.java", "foto_2026_05_a.png", "foto_2026_05_b.png"
    assert [len(one.files()) for one in hand_in(dict.fromkeys(names, ""))[0]] == [3]


def test_teams_versions_are_told_apart(hand_in):
    names = [f"Submitted files/Estudante 1/Jogo/Version {n}/a.py" for n in (9, 10)]
    names += [f"Working files/Estudante {n}/Jogo/a.py" for n in (1, 2)]
    (first, second), notes = hand_in(dict.fromkeys(names, ""))
    assert (first.name, second.name, notes) == ("Estudante 1", "Estudante 2", [])
    assert (first.current(), second.current()) == (["Version 10/a.py"], ["a.py"])
    assert first.current("Version 9/a.py") == ["Version 9/a.py"]
    assert (first.is_draft, second.is_draft) == (False, True)
    with program_copy(first, JudgingHints()) as folder:
        assert tree(folder) == {"Version 10/a.py"}


def test_each_student_has_a_key_of_their_own(hand_in):
    names = moodle(1), moodle(1, "Outro nome"), moodle(2), "Sem id"
    keys = [one.key for one in hand_in({f"{name}/a.py": "" for name in names})[0]]
    assert keys == ["estudante-1_101", "102", "outro-nome_101", "Sem id"]


@pytest.mark.parametrize("source", ["out", "out/envios"])
def test_our_own_folder_gives_the_same_students(in_process, source):
    files = {f"{moodle(1, 'Estudante Ç')}/a.txt": "print(input())", f"{moodle(2)}/b.py": ""}
    put_all(in_process / "t", files)
    first, second = run_grade()[0], run_grade(source, "again")[0]
    before, after = ([replace(r.submission, folder=0) for r in c.results] for c in (first, second))
    assert before == after
    assert pages("again") == pages("out")


def test_a_graded_folder_among_the_students_is_none_of_them(in_process):
    put_all(in_process / "t", {f"{moodle(n)}/a.py": "" for n in (1, 2)})
    run_grade(folder="t/notas")
    assert [result.key for result in run_grade()[0].results] == ["101", "102"]


def test_a_folder_that_the_teacher_added_to_ours_is_a_student(in_process):
    put_all(in_process / "t", {f"{moodle(n)}/a.py": "" for n in (1, 2)})
    run_grade()
    submissions, _ = sort_out(put_all(in_process / "out/envios", {"Estudante 3/a.py": ""}))
    assert [(one.name[-1], one.id) for one in submissions] == [("1", 101), ("2", 102), ("3", None)]


@pytest.mark.skipif(not CLASSES.is_dir(), reason="no downloads of other platforms")
@pytest.mark.parametrize(
    ("download", "students"),
    [
        (
            "canvas",
            {"doisestudante": "jogo-1.py print.png", "umestudante": "Pergunta.java Tela.java"},
        ),
        ("teams", {"Estudante 1": "Version 2/jogo.py", "Estudante 2": "Version 1/jogo.py"}),
        ("teams-root", {"Estudante 1": "Version 1/jogo.py", "Estudante 2": "Version 1/jogo.py"}),
    ],
)
def test_the_layouts_of_other_platforms(tmp_path, download, students):
    put_all(tmp_path, {"t.zip": (CLASSES / f"{download}.zip").read_bytes()})
    submissions, notes = sort_out(tmp_path / "t.zip")
    assert ({one.name: " ".join(one.current()) for one in submissions}, notes) == (students, [])
