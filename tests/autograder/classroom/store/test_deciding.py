"""A decision belongs to one person, and a permission to the files that the teacher read."""

import json
import shutil
from pathlib import Path

import pytest

from labirinto.autograder.classroom.decisions import UNDECIDED
from tests.autograder.classroom.game import decide, opened, run_grade, write_decisions
from tests.autograder.classroom.support import moodle, put_all


@pytest.fixture(autouse=True)
def graded(in_process):
    hand_in("Estudante 1", "fail walls")


def hand_in(name, program):
    """Grade a download whose one student has the id 101."""
    shutil.rmtree("t", ignore_errors=True)
    put_all(Path("t"), {f"{moodle(1, name)}/a.py": program})
    return run_grade(force=True)[0].find("101")


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_decision_never_passes_to_another_person_with_the_same_id(by_hand):
    decided = {"grade": 3, "comment": "Copiou.", "trust": True}
    if by_hand:
        write_decisions({"101": decided})
    else:
        decide(opened(), "101", **decided)
    stranger = hand_in("Outra Pessoa", "fail count")
    assert (stranger.decision, stranger.record.hints.trust) == (UNDECIDED, False)
    assert any("not in this class: Estudante 1 101" in note for note in opened().read().notes)

    folder = opened()
    decide(folder, "101", grade=5)
    decide(folder, "101", grade=9)
    folder.undo("101", folder.read().find("101").revision)
    assert hand_in("Estudante 1", "fail walls").decision.comment == "Copiou."
    assert hand_in("Outra Pessoa", "fail count").grade == 5
    assert len(json.loads(Path("out/decisoes.json").read_bytes())["students"]) == 2


def test_the_name_decides_who_it_is_unless_blind_marking_hides_it():
    decide(opened(), "101", grade=3)
    assert hand_in("Outra Pessoa", "fail walls").grade == 8
    assert hand_in("Participante", "fail count").grade == 8
    assert hand_in("Participante", "fail walls").grade == 3
    assert hand_in("Estudante 1", "fail walls").grade == 3
    assert hand_in("ESTUDANTE  1", "").grade == 3


@pytest.mark.parametrize("permission", ["trust", "may_quote"])
def test_a_permission_ends_with_a_resubmission_until_it_is_given_again(permission):
    def is_given(result):
        return getattr(result.decision, permission)

    decide(opened(), "101", **{permission: True})
    assert is_given(hand_in("Estudante 1", "fail walls"))
    second = hand_in("Estudante 1", "fail count")
    assert (is_given(second), second.record.hints.trust) == (False, False)
    assert not is_given(decide(opened(), "101", grade=7, looked=True))
    assert not opened().judge_again("101").find("101").record.hints.trust
    assert is_given(decide(opened(), "101", **{permission: True}))


def test_undoing_never_brings_trust_to_new_files():
    folder = opened()
    decide(folder, "101", trust=True)
    decide(folder, "101", trust=False)
    hand_in("Estudante 1", "fail count")
    assert not folder.undo("101", folder.read().find("101").revision).find("101").decision.trust


def test_trust_that_was_written_by_hand_ends_with_a_resubmission_too():
    write_decisions({"101": {"trust": True}})
    assert hand_in("Estudante 1", "fail walls").record.hints.trust
    assert not hand_in("Estudante 1", "fail count").record.hints.trust


def test_trust_may_be_written_before_the_student_is_first_graded():
    write_decisions({"102": {"trust": True}})
    put_all(Path("t"), {f"{moodle(2)}/a.py": ""})
    assert run_grade()[0].find("102").record.hints.trust


def test_a_name_that_blind_marking_reveals_is_kept_for_the_next_resubmission():
    hand_in("Participante", "fail win")
    decide(opened(), "101", grade=3)
    assert hand_in("Estudante 1", "fail win").grade == 3
    assert hand_in("Estudante 1", "").grade == 3


def test_a_decision_with_no_name_still_remembers_its_files():
    write_decisions({"101": {"grade": 3, "trust": True, "files": "of an earlier version"}})
    result = opened().read().find("101")
    assert (result.is_resubmitted, result.decision.trust) == (True, False)
