"""A comment is ready to send, and stays true whatever grade the teacher gives."""

from dataclasses import replace

import pytest

from labirinto.autograder.classroom.exercise import Examination
from labirinto.autograder.classroom.outputs import feedback
from labirinto.autograder.evidence import Evidence, SourceLine
from labirinto.autograder.judging.verdicts import Ruling
from labirinto.autograder.message import verbatim
from tests.autograder.classroom.game import WEIGHTS, alone, result
from tests.autograder.classroom.test_grades import row

PRAISE = "Your program kept all the rules that count for the grade."
LINE = SourceLine("Jogo.java", 45, "pos = 46;", verbatim("`pos` becomes 46 here."))


def comment(student):
    return feedback.comment(alone(student), student)


def failing(code, *evidence):
    others = [Ruling(other, "pass") for other in WEIGHTS if other != code]
    return result(examination=Examination((Ruling(code, "fail", evidence), *others)))


@pytest.mark.parametrize(
    ("student", "paragraphs"),
    [
        (result(), [PRAISE]),
        (result(grade=10), [PRAISE]),
        (result("", [row("100")]), [PRAISE]),
        (result("fail style"), [PRAISE]),
        (result("fail walls count\nfail win"), ["Slip in walls+count.", "Slip in win."]),
        (result("fail walls\nunsure win"), ["Slip in walls."]),
        (result("unsure win"), []),
        (result("unsure runs"), ["Your program could not be tested automatically."]),
        (result("fail walls", verdicts={"walls": "pass"}), [PRAISE]),
        (
            result("unsure win", verdicts={"win": "fail"}),
            ["The teacher found that this rule is broken: the rule of win."],
        ),
        (result(verdicts={"style": "fail"}), [PRAISE]),
        (result(None), ["No program was found in what you handed in."]),
        (result(None, grade=0), ["No program was found in what you handed in."]),
        (result(grade=0), []),
        (result("fail walls", comment="Um.\n\nDois."), ["Um.", "Dois."]),
        (result("fail walls", comment=""), []),
    ],
)
def test_each_slip_is_told_once(student, paragraphs):
    assert comment(student) == paragraphs


@pytest.mark.parametrize("program", [None, "", "unsure runs"])
def test_beside_a_grade_of_the_teachers_we_say_nothing_that_it_contradicts(program):
    assert comment(result(program, grade=7)) == []
    assert comment(result(program, [row("70")], comment="Bom.", with_mistakes=True)) == ["Bom."]


@pytest.mark.parametrize(
    ("code", "details", "text"),
    [
        (
            "win",
            {"keys": ("N", "")},
            "Bad. To see it, type these, with Enter after each: N, <Enter>.",
        ),
        ("win", {"keys": ("N",)}, "Bad. To see it, type these, with Enter after each: N."),
        ("win", {"keys": ("N",) * 16}, "Bad."),
        ("win", {"printed": "Sala 3"}, "Bad."),
        ("runs", {"keys": ("N",) * 16, "printed": "Sala 3"}, "Bad."),
        ("win", {"expected": verbatim("150 pontos")}, "Bad. Expected: 150 pontos."),
        ("win", {"source": (LINE,)}, 'Bad. Look at line 45 of Jogo.java: "pos" becomes 46 here.'),
        ("runs", {"printed": "\nJogo.java:3: ';' expected\n ^"}, "Bad. Jogo.java:3: ';' expected"),
        (
            "style",
            {"source": (replace(LINE, reason=None),)},
            "Bad. Look at line 45 of Jogo.java. This does not count for the grade.",
        ),
    ],
)
def test_a_slip_comes_with_its_keys_and_its_line(code, details, text):
    assert comment(failing(code, Evidence(verbatim("Bad."), **details)))[-1] == text


def test_of_many_slips_the_first_five_are_told():
    slips = [Evidence(verbatim(f"Slip {n}.")) for n in range(6)]
    assert comment(failing("win", *slips[:5]))[-1] == "Slip 4."
    assert comment(failing("win", *slips))[4:] == [
        "Slip 4.",
        "Your feedback page has 1 more thing to mend.",
    ]


def test_the_student_is_told_what_was_judged_and_what_was_not_opened():
    student = result(examination=replace(result().examination, main="b.py", was_chosen=True))
    submission = replace(student.submission, notes=("a.rar: no.",), copied={"b.py": "b.docx"})
    student = replace(student, record=replace(student.record, submission=submission))
    told = [PRAISE, "The code was taken from b.docx.", "b.docx was judged.", "a.rar: no."]
    assert comment(student) == told
    assert student.remark == "Some files were not opened."
