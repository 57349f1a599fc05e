"""The sample programs of ../shared: a few by default, and all of them with ALL_SAMPLES=1."""

import csv
from functools import cache

import pytest

import labirinto
from labirinto.autograder.judging.slips import slips
from labirinto.autograder.running.host import hosted
from labirinto.referee import judge
from labirinto.referee.judgement import judge_play
from tests.autograder.running.helpers import all_samples, needs_jdk
from tests.referee.helpers import evidence, not_passed, recovers, verdicts
from tests.support import ROOT

SHARED = ROOT.parent / "shared"
SMALL = SHARED / "hard-programs" / "small"
QUICK = ("m07", "s01", "s05")
UNDECIDED = ("s13",)  # a window with buttons
CELLS = ("u05",)  # a grid that reaches the minimum only with plain cells
# Their hazards have several entrances, or their corridors have plain points.
SEEN_OTHERWISE = ("not a dead end", "one cell a move")

pytestmark = pytest.mark.skipif(not SMALL.is_dir(), reason="needs ../shared")


def samples():
    for table in SHARED.glob("*programs/labirinto/expected.csv"):
        for row in csv.DictReader(table.read_text(encoding="utf-8").splitlines()):
            name = row["program"]
            marks = () if name in QUICK else all_samples
            if name not in UNDECIDED:
                yield pytest.param(table.parent / name, row, id=name, marks=marks)


@needs_jdk
@pytest.mark.parametrize(("path", "row"), list(samples()))
def test_a_sample_is_decided_rightly_with_and_without_its_maze(path, row):
    maze = labirinto.load(path.with_suffix(".json"))
    must, may = set(row["fails"].split()), set(row["may_fail"].split())
    with hosted(path, trust=True) as program:
        play = cache(program.play)
        alone, beside = (judge_play(play, given, trace=program.trace) for given in (None, maze))
    assert must - {"matches-maze"} <= verdicts(alone, "fail") <= must | may
    assert must <= verdicts(beside, "fail") <= must | may
    if "runs" not in must:
        assert verdicts(alone, "unsure") == ({"enough-crossroads"} if path.name in CELLS else set())
        assert verdicts(beside, "unsure") == set()
    if row["where"]:
        first = not_passed(beside)[0].evidence[0]
        assert "At {}, {} ".format(*row["where"].split()) in str(first.message)
    if not must and not any(style in row["style"] for style in SEEN_OTHERWISE):
        assert recovers(alone, maze)
    if path.name == "m23":
        assert alone.maze.passages() == maze.passages()


@pytest.mark.parametrize(
    ("name", "keys", "fails", "crossroads"),
    [
        ("question-on-arrival", None, set(), 8),
        ("go-on-question", None, set(), 6),
        ("action-menu", None, {"offers-valid"}, 6),
        ("step-limit-asked", None, set(), 6),
        ("name-prompt", None, set(), 6),
        ("player-drawn-late", None, {"can-lose"}, 20),
        ("never-moves", None, {"runs"}, None),
        ("crash-as-ending", None, {"runs"}, None),
        ("open-border", None, {"offers-valid", "survives-invalid"}, None),
        ("spanish-words", None, set(), 6),
        ("foreign-offers", ("oben", "unten", "rechts", "links"), set(), 9),
        ("spaces-only", None, set(), 11),
    ],
)
def test_a_small_program(name, keys, fails, crossroads):
    judgement = judge(SMALL / name, min_crossroads=4, keys=keys)
    assert (verdicts(judgement, "fail"), judgement.crossroads) == (fails, crossroads)
    assert ("runs" in verdicts(judgement, "pass")) == ("runs" not in fails)
    assert crossroads or verdicts(judgement, "pass") <= {"runs"}


def test_a_stray_passage_hides_no_other_mistake():
    folder = SMALL / "one-slip-hides-three"
    fewer, more = (slips(judge(folder / f"{n}_erros.py").rules) for n in ("menos", "mais"))
    assert {slip.codes for slip in more} == {slip.codes for slip in fewer} | {("passages-match",)}


@needs_jdk
@all_samples
def test_each_slip_of_the_large_switch_is_told_once_in_its_own_numbers():
    (found,) = evidence(judge(SMALL / "count-skipped"), "counts-moves")
    assert found.crossroads == (23,)
    mistakes = slips(judge(SMALL / "missing-break").rules)
    assert [slip.evidence.crossroads for slip in mistakes] == [(7, 17), (30, 31), (1,), (23,)]
