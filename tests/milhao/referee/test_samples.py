"""The labelled quizzes in ../shared, where it is present: a few, or all with ALL_SAMPLES=1."""

import csv

import pytest

from milhao.game import QuizRules
from milhao.referee import judge
from tests.autograder.running.helpers import all_samples, needs_jdk
from tests.milhao.referee.quizzes import few_letters
from tests.support import ROOT

SHARED = ROOT.parent / "shared"
SMALL = SHARED / "hard-programs" / "small"
QUICK = ("q07", "t01", "t13")
BUTTONS = "t05"  # no other key can be typed
FIFTEEN = (100, 150, 200, 250, 300, 350, 400, 450, 500, 550, 600, 650, 700, 750, 1000)
MILLION = (1000, 2000, 5000, 10000, 20000, 50000, 100000, 200000, 500000, 1000000)

pytestmark = [needs_jdk, pytest.mark.skipif(not SMALL.is_dir(), reason="needs ../shared")]


def labelled():
    for table in sorted(SHARED.glob("*programs/milhao/expected.csv")):
        for row in csv.DictReader(table.read_text(encoding="utf-8").splitlines()):
            name = row["program"]
            marks = () if name in QUICK else all_samples
            yield pytest.param(table.parent / name, row, id=name, marks=marks)


def having(judgement, verdict):
    return {rule.code for rule in judgement.rules if rule.verdict == verdict} - {"topics"}


def answers(judgement):
    return "".join("C" if item.answer else "E" for item in judgement.propositions)


@pytest.mark.parametrize(("program", "row"), list(labelled()))
def test_a_labelled_quiz_is_decided_rightly(program, row):
    judgement = judge(program)
    failed = having(judgement, "fail")
    assert failed - set(row["may_fail"].split()) == set(row["fails"].split())
    assert not having(judgement, "unsure") or "runs" in failed or program.name == BUTTONS
    if not failed and program.name != BUTTONS:  # a sound quiz gets its grade with no look
        assert {rule.verdict for rule in judgement.rules} == {"pass"}
    assert answers(judgement) == row.get("key") or not row.get("key")


def test_four_choices_is_another_exercise():
    judgement = judge(SMALL / "four-choices")
    assert {rule.verdict for rule in judgement.rules} == {"unsure"}


@few_letters()
def test_points_kept_after_a_wrong_answer():
    assert having(judge(SMALL / "keeps-points"), "fail") == {"wrong-answer"}


@few_letters()
def test_a_prize_that_is_thrown_away_is_not_kept():
    judgement = judge(SMALL / "prize-thrown-away")
    assert having(judgement, "fail") | having(judgement, "unsure") == set()


def test_a_crash_with_no_message_is_named_and_the_proof_types_the_wrong_answer():
    rules = QuizRules((10, 20, 30), ("1", "2", "P"))
    _runs, _count, wrong, stop, *_ = judge(SMALL / "crash-named-java", rules=rules).rules
    assert wrong.evidence[0].keys == ("1",)
    assert "`InputMismatchException`" in str(stop.evidence[0].source[0].reason)


@few_letters()
def test_a_crash_after_the_last_answer():
    judgement = judge(SMALL / "crash-after-last")
    assert (answers(judgement), "full-prize" in having(judgement, "fail")) == ("CECCCCECCE", True)


@all_samples
@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("five-questions", QuizRules((100, 150, 200, 250, 1000))),
        ("fifteen-questions", QuizRules(FIFTEEN)),
        ("other-prizes", QuizRules(MILLION, any_case=True)),
        ("other-keys", QuizRules(keys=("V", "F", "P"))),
    ],
)
def test_another_statement_passes_under_its_own_rules(name, rules):
    judgement = judge(SMALL / name, rules=rules)
    assert having(judgement, "fail") | having(judgement, "unsure") == set()
