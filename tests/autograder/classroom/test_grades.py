"""The grade that a student's slips and the teacher's decisions give, and who needs a look."""

from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest

from labirinto.autograder.classroom.exercise import Examination
from labirinto.autograder.classroom.grades import distinct_names
from labirinto.autograder.classroom.moodle.worksheet import Participant
from labirinto.autograder.classroom.submissions import Submission
from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.scoring import suggested_grade
from labirinto.autograder.judging.verdicts import Ruling
from labirinto.autograder.message import verbatim
from tests.autograder.classroom.game import WEIGHTS, result


def row(grade="", status=""):
    return Participant(101, "Estudante 1", "", Decimal(100), grade, "", status)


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
    student = result(None)
    student = replace(student, record=replace(student.record, failure="It took too long."))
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
    submission = replace(student.submission, earlier=earlier)
    student = replace(student, record=replace(student.record, submission=submission))
    assert student.origin == ["a.py was judged."] * any([was_chosen, earlier, picked])


def test_under_blind_marking_students_are_told_apart_by_id():
    names = ("Participante", 1), ("Participante", 2), ("Estudante 3", 3)
    assert distinct_names([Submission(*one, Path()) for one in names]) == [
        "Participante 1",
        "Participante 2",
        "Estudante 3",
    ]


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


@pytest.mark.parametrize(("unwritten", "grade"), [(1, 7.5), (2, 5), (45, 2.5)])
def test_each_part_that_is_not_written_costs_a_rule_that_it_breaks(unwritten, grade):
    missing = Evidence(verbatim("No code."), cause="unwritten", mistakes=unwritten)
    rulings = [Ruling("runs", "pass"), *(Ruling(code, "fail", (missing,)) for code in "abc")]
    assert suggested_grade(rulings, dict.fromkeys(["runs", *"abc"], 1)) == grade
