"""The grade that a student's slips and the teacher's decisions give, and who needs a look."""

from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest

from labirinto.autograder.classroom.decisions import NO_HINTS, UNMARKED, Mend
from labirinto.autograder.classroom.exercise import (
    Examination,
    Flags,
    MarkedQuiz,
    Standing,
    Syllabus,
    Work,
)
from labirinto.autograder.classroom.grades import Likeness, distinct_names
from labirinto.autograder.classroom.moodle.row_changes import Conflict, RowChange
from labirinto.autograder.classroom.moodle.worksheet import NewCells, Participant, parse_worksheet
from labirinto.autograder.classroom.submissions import Submission, digest_of
from labirinto.autograder.message import verbatim
from labirinto.common.errors import InputError
from tests.autograder.classroom.game import WEIGHTS, alone, exercise, result, rulings
from tests.autograder.classroom.support import put_all


def row(grade="", status=""):
    return Participant(101, "Estudante 1", "", Decimal(100), grade, "", status)


def with_record(student, **changes):
    return replace(student, record=replace(student.record, **changes))


def with_submission(student, **changes):
    return with_record(student, submission=replace(student.submission, **changes))


@pytest.mark.parametrize(
    ("program", "grade"),
    [
        ("", 10),
        ("fail walls", 8),
        ("fail walls count", 8),
        ("fail walls win count", 6),
        ("fail walls\nfail count", 6),
        ("fail walls\nfail walls count", 6),
        ("fail walls count\nfail walls count", 8),
        ("fail walls\nfail count\nfail win", 2),
        ("fail style walls", 8),
        ("fail style", 10),
        ("unsure style", 10),
    ],
)
def test_one_slip_costs_once_at_its_heaviest_rule(program, grade):
    student = result(program)
    assert (student.grade, student.why_no_grade, student.range) == (grade, "", None)
    assert not student.needs_a_look


@pytest.mark.parametrize(
    ("program", "reason"),
    [
        (None, "No program was found."),
        ("fail runs", "The program does not run."),
        ("unsure runs walls", "The program could not be played."),
        ("unsure win count style", "Unsure: count and win."),
    ],
)
def test_there_is_no_grade_until_the_teacher_gives_one(program, reason):
    student = result(program, looked=True)
    assert (student.grade, student.remark, student.needs_a_look) == (None, reason, True)
    student = result(program, grade=0, comment="Nothing works.")
    assert (student.grade, student.remark, student.needs_a_look) == (0, "", False)


def test_a_program_that_does_not_run_has_no_grade_even_if_that_weighs_nothing():
    assert replace(result("fail runs"), weights=WEIGHTS | {"runs": 0}).grade is None
    weightless = replace(result(), weights=dict.fromkeys(WEIGHTS, 0))
    assert weightless.why_no_grade == "No rule with weight applies."


def test_files_that_could_not_be_examined_say_why():
    student = with_record(result(None), failure="It took too long.")
    assert student.why_no_grade == "The files could not be examined. It took too long."


def test_the_grade_has_two_decimals():
    assert replace(result("fail walls"), weights=WEIGHTS | {"win": 3}).grade == 8.33


def test_a_doubt_gives_a_range_and_the_hint_that_may_settle_it():
    student = result("fail walls\nunsure win")
    assert (student.range, student.hints_wanted) == ((4, 8), ("--victory",))
    assert result("fail walls").hints_wanted == ()
    assert result("unsure runs win").range is None


@pytest.mark.parametrize(
    ("program", "verdicts", "grade"),
    [
        ("unsure win", {"win": "pass"}, 10),
        ("unsure win", {"win": "fail"}, 6),
        ("", {"count": "fail", "gone": "fail"}, 8),
        ("fail walls win", {"win": "pass"}, 8),
        ("fail walls win", {"win": "fail", "walls": "fail"}, 6),
        ("fail walls win", {"win": "pass", "walls": "pass"}, 10),
    ],
)
def test_the_teacher_settles_or_overrules(program, verdicts, grade):
    assert result(program, verdicts=verdicts).grade == grade


@pytest.mark.parametrize(
    ("participant", "remark"),
    [
        (row(status="Rascunho (não enviado) - Não avaliado"), "It is a draft."),
        (row(status="Draft (not submitted)"), "It is a draft."),
        (
            row(status="Enviado para avaliação - 2 dias 3 horas atrasado"),
            "It came 2 dias 3 horas late.",
        ),
        (row(status="Submitted for grading - 5 mins late - Graded"), "It came 5 mins late."),
        (row(status="Late"), "It came late."),
        (row(status="Nenhum envio - A tarefa está atrasada há: 5 segundos"), ""),
        (row("100,00", "Enviado para avaliação - Avaliado"), ""),
    ],
)
def test_what_the_worksheet_tells_needs_one_look(participant, remark):
    student = result("", [participant])
    assert (student.grade, student.remark, student.needs_a_look) == (10, remark, bool(remark))
    assert not result("", [participant], looked=True).needs_a_look


def test_a_grade_given_in_moodle_is_final_for_one_who_has_no_program():
    assert not result(None, [row("70")], looked=True).needs_a_look
    assert result(None, [row("70"), row()], looked=True).needs_a_look
    assert result(None, [row("70")._replace(our_grade=Decimal(70))], looked=True).needs_a_look


@pytest.mark.parametrize(
    ("was_chosen", "earlier", "picked"),
    [(False, (), None), (True, (), None), (False, ("Version 1",), None), (False, (), "a.py")],
)
def test_the_file_is_named_wherever_there_was_a_choice(was_chosen, earlier, picked):
    student = result(examination=Examination(main="a.py", was_chosen=was_chosen), program=picked)
    student = with_submission(student, earlier=earlier)
    assert student.origin == ["a.py was judged."] * any([was_chosen, earlier, picked])


def test_under_blind_marking_students_are_told_apart_by_id():
    names = ("Participante", 1), ("Participante", 2), ("Estudante 3", 3)
    told_apart = ["Participante 1", "Participante 2", "Estudante 3"]
    assert distinct_names([Submission(*one, Path()) for one in names]) == told_apart
    assert distinct_names([Submission("Grupo", None, Path())] * 2) == ["Grupo", "Grupo"]


@pytest.mark.parametrize(
    ("program", "decided", "is_wanted"),
    [
        ("", {"grade": 2}, True),
        ("", {"grade": 2, "comment": " "}, True),
        ("", {"grade": 2, "comment": "Copiou."}, False),
        ("fail walls", {"grade": 8}, False),
        ("fail walls", {"grade": 0}, True),
        ("unsure runs", {"grade": 0}, True),
        ("fail runs", {"grade": 0}, False),
        ("fail runs", {"grade": 4}, True),
        (None, {"grade": 0}, False),
    ],
)
def test_a_grade_that_the_verdicts_do_not_explain_asks_for_a_comment(program, decided, is_wanted):
    student = result(program, **decided)
    assert (student.wants_comment, student.needs_a_look) == (is_wanted, is_wanted)
    assert not result(program, looked=True, **decided).needs_a_look


def test_no_file_is_said_to_be_judged_where_there_is_no_program():
    assert result(None, program="a.py").origin == []


def test_files_that_could_not_be_examined_do_not_explain_a_zero():
    assert with_record(result(None, grade=0), failure="It took too long.").wants_comment


def test_of_many_doubts_three_are_named():
    student = replace(result("unsure walls count win style"), weights=dict.fromkeys(WEIGHTS, 1))
    assert student.why_no_grade == "Unsure: walls, count, win and 1 more."


def test_a_rule_that_is_skipped_does_not_count():
    student = replace(result("fail win\nfail walls"), exercise=exercise(Flags(skip=("win",))))
    assert (student.grade, "win" in student.verdicts) == (6.67, False)


TEMPLATE = "The code is the teacher's template, or most of the class has it."


@pytest.mark.parametrize(
    ("files", "templates", "remark"),
    [
        (["a.py", "leia.txt"], ["a.py"], TEMPLATE),
        (["a.py", "mapa.txt"], ["a.py", "mapa.txt"], TEMPLATE),
        (["a.py", "b.py"], ["a.py"], ""),
        (["mapa.txt"], ["mapa.txt"], ""),
    ],
)
def test_code_that_is_all_the_templates_is_told(files, templates, remark):
    student = with_submission(result(), digests=dict.fromkeys(files, ""))
    assert with_record(student, templates=templates).remark == remark


@pytest.mark.parametrize(
    ("submission", "remark"),
    [
        ({"is_draft": True}, "It is a draft."),
        ({"is_late": True}, "It came late."),
        ({"notes": ("a.rar",)}, "Some files were not opened."),
    ],
)
def test_what_the_download_tells_needs_one_look(submission, remark):
    student = with_submission(result(), **submission)
    assert (student.remark, student.needs_a_look) == (remark, True)
    assert not with_submission(result(looked=True), **submission).needs_a_look


def test_a_team_is_a_draft_if_any_members_row_says_so():
    assert result("", [row(), row(status="Draft")]).remark == "It is a draft."


@pytest.mark.parametrize(
    ("picked", "remark"), [("a.py", ""), ("b.py", "The file that you picked is not among these.")]
)
def test_a_picked_file_that_is_gone_is_told(picked, remark):
    assert with_submission(result(program=picked), digests={"a.py": ""}).remark == remark


def test_a_look_does_not_settle_new_files_or_new_hints():
    assert not result(looked=True, files=result().submission.digest).needs_a_look
    student = result(looked=True, files="of an earlier version")
    assert student.needs_a_look
    assert student.remark == "The files have changed since your decision."
    student = with_record(result(looked=True, victory="o sol"), hints=NO_HINTS)
    assert student.needs_a_look
    assert student.remark == "It was not judged with your hints yet."


def test_each_notice_must_be_seen_and_a_new_one_changes_the_revision():
    old, new = verbatim("Old."), verbatim("New.")
    student = replace(result(looked=True, seen=(digest_of(old),)), class_cautions=(old,))
    later = replace(student, class_cautions=(old, new))
    assert (student.needs_a_look, later.needs_a_look) == (False, True)
    assert (later.remark, later.revision == student.revision) == ("Old. New.", False)


def test_a_conflict_is_open_until_the_teacher_chooses_ours():
    grade, comment = Conflict(row(), "grade", "5", "7"), Conflict(row(), "comment", "a", "b")
    change = RowChange(NewCells(101, None, None), (grade, comment))
    student = replace(result(replaces=(grade.key,)), changes=(change,))
    assert (student.conflicts, student.open_conflicts) == ([grade, comment], [comment])


def test_alike_work_needs_a_look_and_is_quoted_only_if_the_teacher_allows_it():
    alike = (Likeness(1, "Estudante 2", 1, Work(""), Work("")),)
    student = replace(result(), likenesses=alike)
    assert (student.needs_a_look, student.may_quote, result().may_quote) == (True, False, True)
    student = replace(result(looked=True, may_quote=True), likenesses=alike)
    assert (student.needs_a_look, student.may_quote) == (False, True)


def handed_in(student, folder, files):
    return with_submission(student, folder=put_all(folder, files), digests=dict.fromkeys(files, ""))


def test_the_teacher_may_pick_any_source_that_starts_a_program(tmp_path):
    files = {"a.py": "input()", "Sala.java": "class Sala {}", "vazio.py": "", "leia.txt": "Oi."}
    assert handed_in(result(), tmp_path, files).programs == ["a.py"]


@pytest.mark.parametrize(
    ("line", "source", "origin", "remark"),
    [
        ("old", "new", ["Line 1 of a.py was mended before judging."], ""),
        ("other", "other", [], "A line that you mended is not there, so its mend was left out."),
    ],
)
def test_a_mend_holds_while_its_line_is_there(tmp_path, line, source, origin, remark):
    student = handed_in(result(mends=(Mend("a.py", 1, "old", "new"),)), tmp_path, {"a.py": line})
    assert (student.source("a.py"), student.origin, student.remark) == (source, origin, remark)


def test_code_that_was_copied_out_of_a_document_names_it():
    student = result(examination=Examination(main="a.py"))
    student = with_submission(student, copied={"a.py": "a.docx"})
    assert student.origin == ["The code was taken from a.docx."]


def quiz_student(*truths, missing=(), **decided):
    """A student of a quiz in which "walls" is the rule on topics, and "count" that on the keys."""

    def apply(_examination, _standings):
        return MarkedQuiz(rulings("fail count"), missing_topics=missing)

    game = replace(exercise(), syllabus=Syllabus({}, "walls", "count", {}, str, apply))
    standings = (Standing(str(n), "", UNMARKED, truth, False) for n, truth in enumerate(truths))
    return replace(result(**decided), exercise=game, standings=tuple(standings))


def test_marks_count_only_for_a_quiz_that_has_propositions():
    assert (quiz_student(True).grade, quiz_student().grade) == (8, 10)


def test_excused_answer_keys_neither_cost_nor_earn():
    student = quiz_student(True, verdicts={"count": "pass", "win": "fail"})
    assert (student.grade, "count" in student.verdicts) == (5, False)


@pytest.mark.parametrize(
    ("code", "missing", "ending"),
    [
        ("walls", ("JVM", "JDK"), "the rule of walls. No question is about: JVM and JDK."),
        ("walls", (), "the rule of walls."),
        ("win", ("JVM",), "the rule of win."),
    ],
)
def test_failing_the_topics_names_those_that_are_missing(code, missing, ending):
    student = quiz_student(True, missing=missing, verdicts={code: "fail"})
    (slip,) = (slip for slip in student.slips if slip.codes == (code,))
    assert str(slip.evidence.message) == f"The teacher found that this rule is broken: {ending}"


def test_a_proposition_is_unread_until_someone_gives_its_answer():
    student = quiz_student(None, True, False)
    graded = replace(alone(student), results=[student, student])
    assert (student.unread, graded.unread) == (1, 1)


def test_a_page_must_name_nobody_of_the_class_the_worksheet_or_another_class():
    header = "Identifier,Full name,Grade,Last modified (grade)"
    sheet = parse_worksheet(f"{header}\nP 101,Estudante 1,,-\nP 102,Estudante 2,,-\nP 103,,,-")
    graded = replace(alone(result()), worksheet=sheet, outsiders=("Estudante 9",))
    assert graded.names == ("Estudante 1", "Estudante 2", "Estudante 9")
    assert alone(result()).names == ("Estudante 1",)


def test_a_student_is_found_by_key():
    graded = alone(result())
    assert (graded.find("101").place, graded.name_of(0)) == (0, "Estudante 1")
    with pytest.raises(InputError, match="no such student"):
        graded.find("102")
