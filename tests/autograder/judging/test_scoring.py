"""The grade that rulings suggest: each mistake costs once, at the heaviest rule that it breaks."""

import pytest

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.scoring import grade_sentence, suggested_grade, weights_of
from labirinto.autograder.judging.verdicts import Rule, Ruling
from labirinto.autograder.message import verbatim


def test_a_rule_has_its_own_weight_unless_the_teacher_gives_another():
    rules = [Rule(code, verbatim(code), verbatim(code), weight=2) for code in "ab"]
    assert weights_of(rules, {"b": 0, "gone": 5}) == {"a": 2, "b": 0}


def test_a_failed_rule_costs_even_with_no_evidence():
    rulings = [Ruling("runs", "pass"), Ruling("can-win", "fail")]
    assert suggested_grade(rulings, {"runs": 3, "can-win": 1}) == 7.5


@pytest.mark.parametrize(("unwritten", "grade"), [(1, 7.5), (2, 5), (45, 2.5)])
def test_each_part_that_is_not_written_costs_a_rule_that_it_breaks(unwritten, grade):
    missing = Evidence(verbatim("No code."), cause="unwritten", mistakes=unwritten)
    rulings = [Ruling("runs", "pass"), *(Ruling(code, "fail", (missing,)) for code in "abc")]
    assert suggested_grade(rulings, dict.fromkeys(["runs", *"abc"], 1)) == grade


@pytest.mark.parametrize(
    ("grade", "sentence"),
    [
        (8.75, "Suggested grade: 8.75. The teacher decides."),
        (0, "Suggested grade: 0.00. The teacher decides."),
        (None, "No grade can be suggested yet: the teacher would have to look at this program."),
    ],
)
def test_what_a_student_is_told(grade, sentence):
    assert grade_sentence(grade) == sentence
