"""Grading again judges only what changed, and loses nothing that the teacher did."""

import errno
import json
import shutil
from pathlib import Path

import pytest

from labirinto.autograder.classroom import examining
from labirinto.autograder.classroom.examining.workers import TaskFailure
from labirinto.autograder.classroom.exercise import Flags
from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.verdicts import Ruling
from labirinto.autograder.running.errors import TOO_SLOW
from labirinto.autograder.running.finding import archives
from labirinto.common.errors import InputError
from labirinto.common.language import in_portuguese
from tests.autograder.classroom import game
from tests.autograder.classroom.game import decide, opened, run_grade, table, write_decisions
from tests.autograder.classroom.support import grade, moodle, put_all, tree, zipped

OUTPUTS = "index.html", "notas.csv", "feedback.zip"
FIRST, SECOND = f"t/{moodle(1)}/a.py", f"t/{moodle(2)}/a.py"


@pytest.fixture(autouse=True)
def students(in_process):
    put_all(in_process, {FIRST: "fail walls\nwork 1", SECOND: "unsure win\nwork 2"})


def grades(graded):
    return [result.grade for result in graded.results]


def contents(folder="out"):
    return {name: Path(folder, name).read_bytes() for name in tree(Path(folder))}


def set_aside():
    files = contents("out/guardados")
    return {name.partition("/")[2]: data for name, data in files.items()}


def test_with_nothing_changed_nobody_is_judged_and_no_file_changes():
    assert run_grade()[1] == 2
    before = contents()
    assert (run_grade()[1], run_grade(force=True)[1]) == (0, 0)
    assert contents() == before


def test_only_one_whose_files_or_hints_changed_is_judged():
    run_grade()
    write_decisions({"102": {"victory": "o sol"}})
    graded, judged = run_grade()
    assert (grades(graded), judged) == ([8, 10], 1)
    put_all(Path(), {FIRST: "fail win"})
    graded, judged = run_grade()
    assert (grades(graded), judged) == ([6, 10], 1)
    assert len(list(Path("out/.labirinto/figuras").iterdir())) == 2
    assert not Path("out/guardados").exists()


def test_weights_and_skipped_rules_need_no_judging():
    run_grade()
    graded, judged = run_grade(flags=Flags(skip=("win",), weights={"walls": 2}))
    assert (grades(graded), judged) == ([5, 10], 0)
    assert "win" not in table("out/notas.csv", ";")[0]


def test_another_statement_or_release_judges_all(monkeypatch):
    run_grade()
    assert run_grade(flags=Flags({"prizes": (1, 2)}))[1] == 2
    assert run_grade(flags=Flags({"prizes": [1, 2]}))[1] == 0
    run_grade()
    monkeypatch.setattr(examining, "_package_digest", lambda _package: "newer")
    assert run_grade()[1] == 2


def test_the_class_keeps_its_language_and_changing_it_runs_no_program():
    put_all(Path(), {"w.csv": "Identificador,Nota,Última modificação (nota)\nParticipante7,,-"})
    assert run_grade(worksheet="w.csv")[0].language == "pt_BR"
    assert (run_grade()[0].language, opened().read().language) == ("pt_BR", "pt_BR")
    graded, judged = run_grade(language="en")
    assert (graded.language, judged) == ("en", 0)
    with in_portuguese():
        assert (run_grade()[0].language, opened().read().language) == ("en", "en")
        assert run_grade(folder="other")[0].language == "pt_BR"


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_decision_outlives_a_resubmission_and_needs_a_look(by_hand):
    run_grade()
    if by_hand:
        write_decisions({"101": {"grade": 9.5, "comment": "Ok."}})
    else:
        decide(opened(), "101", grade=9.5, comment="Ok.", looked=True)
    assert not run_grade()[0].find("101").needs_a_look
    decisions = Path("out/decisoes.json").read_bytes()
    put_all(Path(), {FIRST: "", SECOND: "fail win"})
    for force in False, True:
        first, second = run_grade(force=force)[0].results
        assert (first.grade, first.remark) == (9.5, "The files have changed since your decision.")
        assert (first.needs_a_look, second.needs_a_look) == (True, False)
    assert Path("out/decisoes.json").read_bytes() == decisions
    assert decide(opened(), "101", comment="Bom.").needs_a_look
    assert not decide(opened(), "101", looked=True).needs_a_look


def test_a_late_student_joins_the_class_and_only_force_drops_the_others():
    run_grade()
    decide(opened(), "102", grade=7)
    put_all(Path("late"), {f"{moodle(0)}/a.py": "fail win\nwork 0"})
    graded, judged = run_grade("late")
    assert (graded.name, grades(graded), judged) == ("t", [6, 8, 7], 1)
    assert graded.notes[-1].endswith("(--force drops them): Estudante 1 and Estudante 2.")
    assert len(tree(Path("out/envios"))) == 4
    graded, judged = run_grade("late", flags=Flags({"prizes": (1, 2)}))
    assert (grades(graded), judged) == ([6, 8, 7], 3)
    assert run_grade("late", force=True)[0].notes == [
        "decisoes.json has students who are not in this class: Estudante 2 102.",
        "Graded before, but not among these submissions, so left out: Estudante 1 and Estudante 2.",
    ]
    assert len(tree(Path("out/envios"))) == 2
    assert grades(run_grade()[0]) == [6, 8, 7]
    assert not Path("out/guardados").exists()


@pytest.mark.parametrize("change", [Path.unlink, lambda file: file.write_text("# mended")])
def test_one_who_stays_is_not_judged_on_files_that_were_changed_by_hand(change):
    run_grade()
    change(Path("out/envios/estudante-1_101/a.py"))
    shutil.rmtree(Path(FIRST).parent)
    graded, judged = run_grade(flags=Flags({"prizes": (1, 2)}))
    assert (grades(graded), judged) == ([8, None], 1)


def test_a_newcomer_does_not_take_the_folder_of_one_who_stays():
    put_all(Path(), {"u/Equipe A/a.py": "fail win", "u/B/a.py": "#", "v/B/a.py": "#"})
    put_all(Path(), {"v/equipe-a/a.py": "fail walls"})
    run_grade("u")
    graded, _judged = run_grade("v")
    assert [one.source("a.py") for one in graded.results] == ["#", "fail win", "fail walls"]


@pytest.mark.parametrize("force", [False, True])
def test_a_decision_does_not_pass_to_another_person_with_the_same_id(force):
    run_grade()
    write_decisions({"101": {"grade": 2, "comment": "Copiado."}})
    put_all(Path("other"), {f"{moodle(1, 'Estudante 9')}/a.py": "work 9"})
    for _again in range(2):
        graded, _judged = run_grade("other", force=force)
        assert graded.find("101").grade == opened().read().find("101").grade == 10
    assert run_grade()[0].find("101").grade == 2
    assert run_grade("other")[0].notes[-1].endswith("left out: Estudante 1.")


def test_trust_that_was_written_by_hand_ends_with_a_resubmission():
    run_grade()
    write_decisions({"101": {"trust": True}})
    assert run_grade()[0].find("101").record.hints.trust
    put_all(Path(), {FIRST: "# version 2"})
    for others in {}, {}, {"comment": "Ok."}, {"comment": "Ok."}:
        write_decisions({"101": {"trust": True} | others})
        assert not run_grade()[0].find("101").record.hints.trust
    decide(opened(), "101", trust=True)
    assert run_grade()[0].find("101").record.hints.trust


@pytest.mark.parametrize("source", ["out", "out/envios"])
def test_grading_a_graded_folder_into_a_new_one_keeps_the_decisions(source):
    run_grade(language="pt_BR")
    decide(opened(), "101", grade=7, comment="Bom.")
    opened().weigh({"win": 0})
    before = contents()
    graded, judged = run_grade(source, "new")
    assert (grades(graded), graded.language, judged) == ([7, 10], "pt_BR", 0)
    assert contents() == before
    assert not Path("new/guardados").exists()
    decide(opened("new"), "101", grade=6)
    decide(opened(), "102", grade=5)
    graded, _judged = run_grade(source, "new")
    assert grades(graded) == [6, 5]
    assert graded.notes[-1] == "out has other decisions on these, which were not taken: 101."


@pytest.mark.parametrize(
    "use", [lambda: run_grade(force=True)[0], lambda: opened().write_outputs()]
)
def test_decisions_that_were_deleted_are_restored(use):
    run_grade()
    assert not Path("out/decisoes.json").exists()
    decide(opened(), "101", grade=7, comment="Bom.")
    saved = Path("out/decisoes.json").read_bytes()
    Path("out/decisoes.json").unlink()
    assert "was restored" in use().notes[-1]
    assert Path("out/decisoes.json").read_bytes() == saved
    assert table("out/notas.csv", ";")[0]["comment"] == "Bom."
    Path("out/decisoes.json").write_text("{}")
    assert grades(use()) == [8, None]


def test_a_program_that_was_too_slow_is_tried_again(monkeypatch):
    slow = (Ruling("runs", "unsure", (Evidence(TOO_SLOW),)),)
    with monkeypatch.context() as patch:
        patch.setattr(game, "rulings", lambda _text: slow)
        assert grades(run_grade()[0]) == [None, None]
    graded, judged = run_grade()
    assert (grades(graded), judged) == ([8, None], 2)
    assert run_grade()[1] == 0


def test_a_students_file_that_is_open_elsewhere_stops_nothing(windows):
    put_all(Path(FIRST).parent, {"a.pdf": "1", "z.txt": "1"})
    run_grade()
    old = contents("out/envios/estudante-1_101")
    put_all(Path(), {FIRST: "fail win", SECOND: "fail count"})
    put_all(Path(FIRST).parent, {"a.pdf": "2"})
    with windows.holding("out/envios/estudante-1_101/a.pdf"):
        graded, _judged = run_grade()
    assert grades(graded) == [6, 8]
    assert graded.notes[-1].endswith("open in another program: estudante-1_101.")
    assert contents("out/envios/estudante-1_101") == old
    assert opened().read().find("101").source("a.pdf") == "2"
    assert run_grade()[1] == 0
    assert len(list(Path("out/envios").glob("*_*"))) == 2


def test_an_output_that_is_open_elsewhere_keeps_no_other_from_being_written(windows):
    run_grade()
    put_all(Path(), {FIRST: "fail win"})
    with windows.holding("out/notas.csv"):
        (error,) = run_grade()[0].unwritten
    assert "notas.csv: The file is open" in error
    assert "101: 6" in Path("out/index.html").read_text()
    assert run_grade()[0].unwritten == []
    assert not Path("out/guardados").exists()


def test_what_was_changed_by_hand_is_set_aside_and_told():
    run_grade()
    before = contents()
    changed = dict.fromkeys(
        [*OUTPUTS, "envios/estudante-1_101/a.py", "envios/estudante-2_102/.git/x"], b"mine"
    )
    put_all(Path("out"), changed | {"leia.txt": b"mine"})
    graded, judged = run_grade(force=True)
    assert (set_aside(), judged) == (changed, 0)
    assert all(name in graded.notes[-1] for name in [*changed, "guardados"])
    assert before.items() <= contents().items()
    assert Path("out/leia.txt").exists()


def test_a_folder_that_lost_its_results_is_judged_afresh():
    old = {"notas.csv": b"edited", "envios/estudante-2_102/a.py": b"mended"}
    same = {"envios/estudante-1_101/a.py": Path(FIRST).read_bytes(), "envios/.labirinto": b""}
    put_all(Path("out"), old | same)
    with pytest.raises(InputError, match="Run `grade`"):
        opened()
    assert run_grade()[1] == 2
    assert set_aside() == old


def test_a_folder_that_is_not_ours_needs_force():
    put_all(Path("out"), {"notas.csv": b"mine"})
    with pytest.raises(InputError, match="--force"):
        run_grade()
    run_grade(force=True)
    assert set_aside() == {"notas.csv": b"mine"}


def test_a_folder_that_was_moved_opens_whole():
    graded, _judged = run_grade()
    shutil.rmtree("t")
    shutil.move("out", "moved")
    before = contents("moved")
    for name in OUTPUTS:
        Path("moved", name).unlink()
    again = opened("moved").write_outputs()
    assert contents("moved") == before
    assert [one.rulings for one in again.results] == [one.rulings for one in graded.results]
    assert again.results[0].examination.diagrams[0].file.is_file()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"records"', "", "damaged"),
        ('"envios/', '"../', "damaged"),
        ('"envios/', '"C:/', "damaged"),
        ('"command": "milhao"', '"command": "labirinto"', "by `labirinto grade`"),
    ],
)
def test_results_that_cannot_be_used_need_force(old, new, cause):
    run_grade()
    file = Path("out/resultados.json")
    file.write_text(file.read_text().replace(old, new))
    for use in run_grade, opened:
        with pytest.raises(InputError, match=cause):
            use()
    assert grades(run_grade(force=True)[0]) == [8, None]


@pytest.mark.parametrize("name", ["resultados.json", "decisoes.json"])
def test_a_newer_format_is_refused_even_with_force(name):
    run_grade()
    assert json.loads(Path("out/resultados.json").read_bytes())["format"] == 2
    put_all(Path("out"), {name: '{"format": 3}'})
    with pytest.raises(InputError, match="A newer labirinto"):
        run_grade(force=True)


@pytest.mark.parametrize(("module", "name"), [(game, "stored"), (archives, "_write")])
def test_a_full_disk_stops_the_run_and_changes_nothing(monkeypatch, module, name):
    def full(*_args):
        raise OSError(errno.ENOSPC, "No space left on device")

    run_grade()
    before = contents()
    put_all(Path(), {FIRST: "new"})
    monkeypatch.setattr(module, name, full)
    with pytest.raises((OSError, InputError), match="No space"):
        run_grade()
    assert contents() == before


def test_one_who_could_not_be_examined_is_tried_again_but_a_whole_class_stops_the_run(monkeypatch):
    def failing(_job, tasks):
        yield from enumerate([TaskFailure("It died.")] * len(tasks))

    with monkeypatch.context() as patch:
        patch.setattr(examining, "in_parallel", failing)
        assert "It died." in run_grade()[0].results[0].why_no_grade
        put_all(Path(), {f"t/{moodle(3)}/a.py": ""})
        with pytest.raises(InputError, match="It died"):
            run_grade()
    assert grades(run_grade()[0]) == [8, None, 10]


def test_the_teachers_example_is_left_out_but_a_shared_launcher_is_each_students_main():
    given = {"exemplo.py": "input()\nfail win", "main.py": "import sala\nfail count"}
    given |= {"Sala.java": "class Sala {}"}
    for n in 1, 2, 3:
        put_all(Path(f"u/{n}"), given | {"sala.py": f"input()\n#{n}"})
    found = run_grade("u")[0].results[0]
    assert (found.examination.main, found.grade) == ("main.py", 8)
    assert found.programs == ["exemplo.py", "main.py", "sala.py"]


def alike(graded):
    return [[(one.other, one.name) for one in result.likenesses] for result in graded.results]


@pytest.mark.parametrize("other", ["2025", "2025.zip", "graded"])
def test_another_class_is_compared_and_remembered(other):
    files = {f"{moodle(7)}/b.py": "work 2", f"{moodle(8)}/b.py": "work 8"}
    put_all(Path("2025"), files)
    put_all(Path(), {"2025.zip": zipped(files)})
    run_grade("2025", "graded")
    expected = [[], [(None, "Estudante 7 (2025)")]]
    assert alike(run_grade(against=[Path(other)])[0]) == expected
    assert run_grade(against=[Path(other)])[1] == 0
    shutil.rmtree("graded")
    graded, judged = run_grade()
    assert (alike(graded), judged) == (expected, 0)
    assert graded.results[1].likenesses[0].theirs.picture.file.is_file()
    assert "Estudante 8" in graded.names
    assert alike(run_grade(force=True)[0]) == [[], []]


@pytest.mark.parametrize("template", ["modelo", "modelo/a.py", "modelo.zip"])
def test_the_template_is_no_likeness(template):
    files = {FIRST: "work 0", SECOND: "work 0\n# mine", "modelo/a.py": "work 0"}
    put_all(Path(), files | {"modelo.zip": zipped({"src/a.py": "work 0"})})
    assert alike(run_grade()[0]) == [[(1, "Estudante 2")], [(0, "Estudante 1")]]
    run_grade(template=template)
    for graded, judged in run_grade(template=template), run_grade():
        assert (alike(graded), judged) == ([[], []], 0)
        assert ["template" in result.remark for result in graded.results] == [True, False]


def test_the_command_keeps_its_flags_until_force_and_names_the_review():
    def flags(*options):
        result = grade("milhao", "pdfs", "-o", "as notas", "--trust", *options)
        assert result.stdout.endswith('milhao review "as notas"\n')
        return json.loads(Path("as notas/resultados.json").read_bytes())["flags"], result.stderr

    put_all(Path("pdfs"), {"a/a.pdf": "", "b/b.pdf": ""})
    flags("--prizes", "1,2", "--any-case", "--weight", "runs=2", "--skip", "topics")
    kept, told = flags("--prizes", "1,2,3", "--weight", "full-prize=0,5")
    assert kept == {
        "statement": {"prizes": [1, 2, 3], "any_case": True},
        "skip": ["topics"],
        "weights": {"runs": 2, "full-prize": 0.5},
    }
    assert "--any-case, --skip topics, --weight runs=2\n" in told
    write_decisions({}, "as notas", weights={"runs": 3})
    kept, told = flags("--force", "--weight", "runs=4")
    assert kept == {"statement": {}, "skip": [], "weights": {"runs": 4}}
    assert "overrule --weight: runs." in told
