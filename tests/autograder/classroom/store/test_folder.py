"""Each decision is saved at once, shows in every output, can be undone, and is never lost."""

import errno
import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from labirinto.autograder.classroom.decisions import UNDECIDED, Mend
from labirinto.autograder.classroom.store import folder as folder_module
from labirinto.autograder.classroom.store.folder import WEIGHTS, BusyError, StaleError, locked
from labirinto.common.errors import InputError
from tests.autograder.classroom import game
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

FIRST = f"t/{moodle(1)}/a.py"
WORKSHEET = (
    "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments\n"
    "Participant 101,Estudante 1,,100,-,\nParticipant 102,Estudante 2,,100,-,\n"
)


@pytest.fixture
def graded(in_process):
    files = {FIRST: "# 1\nfail walls\nunsure win", f"t/{moodle(1)}/b.py": "fail count\nwork 2"}
    put_all(in_process, files | {f"t/{moodle(2)}/a.py": "fail win\nwork 2", "w.csv": WORKSHEET})
    run_grade(worksheet="w.csv")
    return opened()


def shown(place=0):
    """A student's grade and comment, on which all the outputs and a new process must agree."""
    result, row = opened().read().results[place], table("out/planilha.csv")[place]
    in_table, page = table("out/notas.csv", ";")[place], list(pages().values())[place]
    numbers = [row["Grade"], in_table["grade"].replace(",", ".")]
    numbers = [number and str(round(float(number), 5)) for number in numbers]
    expected = [None] * 2 if result.grade is None else [10 * result.grade, result.grade]
    assert [float(number) if number else None for number in numbers] == expected
    assert in_table["comment"] == page == row["Feedback comments"].replace("</p><p>", " ")[3:-4]
    return result.grade, page


def test_each_decision_shows_everywhere_and_is_undone_in_turn(graded):
    states = [shown()]
    for changes in (
        {"verdicts": {"win": "pass"}},
        {"grade": 0},
        {"comment": "Ótimo"},
        {"grade": None},
    ):
        decide(graded, "101", **changes)
        states.append(shown())
    ours = "Slip in walls. a.py was judged."
    assert states == [(None, ours), (8, ours), (0, ours), (0, "Ótimo"), (8, "Ótimo")]
    while graded.can_undo("101"):
        states.pop()
        graded.undo("101", graded.read().find("101").revision)
        assert shown() == states[-1]
    assert graded.read().find("101").decision == UNDECIDED
    with pytest.raises(InputError, match="nothing to undo"):
        graded.undo("101", graded.read().find("101").revision)
    assert not Path("out/guardados").exists()


def test_weights_change_for_all_at_once(graded):
    graded.weigh({"win": 0})
    assert [result.grade for result in opened().read().results] == [6.67, 10]
    assert [row["Grade"] for row in table("out/planilha.csv")] == ["66.70", "100.00"]
    for refused in {"runs": 0, "walls": 0, "count": 0}, {"runs": -1}:
        with pytest.raises(InputError, match=r"At least one|from 0 up"):
            graded.weigh(refused)
    graded.undo(WEIGHTS, "")
    assert shown(1)[0] == 6


@pytest.mark.parametrize(
    ("hint", "grade", "told"),
    [
        ({"victory": "o sol"}, 8, "a.py was judged."),
        ({"program": "b.py"}, 8, "b.py was judged."),
        ({"mends": [Mend("a.py", 3, "unsure win", "fail win")]}, 4, "Line 3 of a.py was mended"),
    ],
)
def test_a_student_is_judged_again_with_a_hint(graded, hint, grade, told):
    assert decide(graded, "101", **hint).remark.endswith("It was not judged with your hints yet.")
    result = graded.judge_again("101").find("101")
    assert (shown()[0], result.is_outdated) == (grade, False)
    assert told in " ".join(result.origin)
    assert bool(result.likenesses) == ("program" in hint)
    assert Path("out/envios/estudante-1_101/a.py").read_bytes() == Path(FIRST).read_bytes()
    assert run_grade()[1] == 0


def test_a_mend_or_a_pick_that_a_resubmission_outdated_is_left_out_and_told(graded):
    mend = Mend("a.py", 3, "unsure win", "")
    assert decide(graded, "101", mends=[mend]).source("a.py") == "# 1\nfail walls\n"
    decide(graded, "102", program="a.py")
    put_all(Path(), {FIRST: "# 1\n# 2\nfail win"})
    Path(f"t/{moodle(2)}/a.py").rename(f"t/{moodle(2)}/c.py")
    first, second = run_grade()[0].results
    assert (first.grade, second.grade) == (6, 6)
    assert "its mend was left out" in first.remark
    assert "you picked is not among these" in second.remark
    with pytest.raises(InputError, match="no such file"):
        first.source("../../notas.csv")


def test_a_file_changed_by_hand_is_not_taken_for_the_students(graded):
    put_all(Path("out/envios/estudante-2_102"), {"a.py": "# mended"})
    assert graded.judge_again("102").find("102").grade == 10
    assert run_grade()[0].find("102").grade == 6


@pytest.mark.parametrize("is_same_server", [True, False])
def test_a_second_tab_is_told_and_overwrites_nothing(graded, is_same_server):
    other = graded if is_same_server else opened()
    seen = [result.revision for result in other.read().results]
    decide(graded, "101", comment="First.")
    with pytest.raises(StaleError):
        other.decide("101", seen[0], comment="Second.")
    other.decide("102", seen[1], grade=5)
    assert (shown(0)[1], shown(1)[0]) == ("First.", 5)
    assert not Path("out/guardados").exists()


def test_decisions_from_many_threads_are_all_kept(graded):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda code: graded.weigh({code: 3}), game.WEIGHTS))
    assert opened().read().weights == dict.fromkeys(game.WEIGHTS, 3)


def test_a_run_of_grade_meanwhile_is_told(graded, monkeypatch):
    monkeypatch.setattr(folder_module, "_SECONDS_TO_WAIT", 0)
    seen = graded.read().find("101").revision
    with ThreadPoolExecutor() as pool, locked(Path("out")):
        assert isinstance(pool.submit(graded.decide, "101", seen, grade=1).exception(), BusyError)
        assert isinstance(pool.submit(run_grade).exception(), BusyError)
    put_all(Path(), {FIRST: "fail count"})
    run_grade()
    with pytest.raises(StaleError):
        graded.decide("101", seen, grade=1)
    assert graded.read().find("101").grade == 8


def test_a_run_of_grade_while_one_is_judged_again_wins(graded, monkeypatch):
    def overtaken(*args):
        found = list(examine_all(*args))
        put_all(Path(), {FIRST: "fail count"})
        run_grade()
        return found

    examine_all = folder_module.examine_all
    monkeypatch.setattr(folder_module, "examine_all", overtaken)
    with pytest.raises(StaleError):
        graded.judge_again("101")
    assert shown()[0] == 8


def test_a_failed_save_changes_nothing(graded, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "")

    decide(graded, "101", grade=5)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(InputError, match="disk is full"):
            decide(graded, "101", grade=6)
    assert graded.read().find("101").grade == shown()[0] == 5
    assert graded.undo("101", graded.read().find("101").revision).find("101").grade is None


def test_an_output_that_is_open_in_excel_is_told_until_it_is_written(graded, monkeypatch):
    def locked_by_excel(path, target):
        if Path(target).name == "notas.csv":
            raise PermissionError
        return os.replace(path, target)  # noqa: PTH105

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", locked_by_excel)
        decide(graded, "101", grade=5)
    assert "notas.csv: The file is open in another program" in graded.read().unwritten[0]
    assert graded.write_outputs().unwritten == []
    assert shown()[0] == 5
    assert not Path("out/guardados").exists()


def test_what_a_person_wrote_is_taken_and_unknown_keys_are_kept(graded):
    students = {"101": {"nota": None, "verdicts": {"wim": "pass"}}, "7": {"grade": "9,5"}}
    write_decisions(students, lembrete=["x"])
    assert notes(graded.read()) == [
        "decisoes.json has students who are not in this class: 7.",
        "decisoes.json has rules that are not judged: wim.",
        "decisoes.json has keys that mean nothing here: lembrete and nota.",
    ]
    digest = decide(graded, "101", grade=9).submission.digest
    students["101"] |= {"grade": 9, "name": "Estudante 1", "files": digest}
    saved = json.loads(Path("out/decisoes.json").read_bytes())
    assert saved == {"format": 1, "students": students, "lembrete": ["x"]}


@pytest.mark.parametrize(
    ("entry", "line", "cause"),
    [
        ('"grade": 11', 3, '"grade" should be a number from 0 to 10, not 11.'),
        ('"grade": true', 3, '"grade" should be a number'),
        ('"grade": NaN', 3, '"grade" should be a number'),
        ('"grade": 9,5', 3, "The JSON is invalid"),
        ('"grade": 9,\n"grade": 8', 4, '"grade" is here twice.'),
        ('"comment": 5', 3, "a text in double quotes"),
        ('"victory": " "', 3, "a text in double quotes"),
        ('"opening": "abre-te"', 3, "a list of lines"),
        ('"verdicts": {"win": "ok"}', 3, '"pass" or "fail"'),
        ('"mends": [{"file": "a.py"}]', 3, '"file", "line", "old" and "new"'),
        ('"keys": ["a", "a"]', None, "a different key for each of left and right"),
        ('"keys": ["a", "b", "c"]', None, "a different key for each of left and right"),
        ('}, "102": [], "103": {', 3, '"102" should be {...}'),
    ],
)
def test_a_mistake_in_the_file_is_told_and_the_file_is_left_alone(graded, entry, line, cause):
    text = f'{{"format": 1,\n"students": {{"101": {{\n{entry}}}}}}}'
    seen = graded.read().find("102").revision
    put_all(Path("out"), {"decisoes.json": text})
    for use in lambda: graded.decide("102", seen, grade=1), lambda: run_grade(force=True):
        with pytest.raises(InputError) as caught:
            use()
        assert cause in caught.value.message
        assert (Path(caught.value.file).name, caught.value.line) == ("decisoes.json", line)
    assert Path("out/decisoes.json").read_text() == text


@pytest.mark.parametrize("changes", [{"grade": 10.5}, {"keys": ["a"]}, {"verdicts": {"win": "?"}}])
def test_a_bad_decision_is_not_saved(graded, changes):
    with pytest.raises(InputError):
        decide(graded, "101", **changes)
    assert (Path("out/decisoes.json").exists(), graded.can_undo("101")) == (False, False)
