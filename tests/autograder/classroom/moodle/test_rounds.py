"""Over a term's rounds with Moodle, our cells are kept up to date and the teacher's are kept."""

import json
import shutil
from decimal import Decimal
from pathlib import Path

import pytest

from labirinto.autograder.classroom.exercise import Flags
from labirinto.autograder.classroom.moodle.worksheet import read_worksheet
from labirinto.common.errors import InputError
from tests.autograder.classroom.game import decide, notes, opened, run_grade, write_decisions
from tests.autograder.classroom.model_moodle import Moodle
from tests.autograder.classroom.support import grade, moodle, put_all

EIGHTHS = Flags(weights={"runs": 4})  # so that "fail walls" gives 8.75
SLIP = "<p>Slip in walls.</p>"
PRAISE = "<p>Your program kept all the rules that count for the grade.</p>"
APPEAL = '<p>Recurso aceito. Veja <a href="regras.html">as regras</a>.</p>'

pytestmark = pytest.mark.usefixtures("in_process")


def hand_in(number, program):
    put_all(Path("t"), {f"{moodle(number)}/a.py": f"{program}\n#{number}"})


def graded(site=None, **options):
    """The first student after `grade`, with a fresh worksheet if the site is given."""
    options |= {"worksheet": site.download()} if site else {}
    return run_grade(flags=EIGHTHS, language="en", **options)[0].find("101")


def cells(student):
    return student.grade and float(student.grade), student.comment


@pytest.fixture
def site():
    """A course with one decimal, after a first round in which both students got 8.75."""
    site = Moodle(2, decimals=1)
    hand_in(1, "fail walls")
    hand_in(2, "fail walls")
    graded(site)
    assert site.upload() == [1, 2]
    assert cells(site[1]) == (8.75, SLIP)
    return site


@pytest.mark.parametrize("force", [False, True])
def test_our_rounded_grade_is_ours_and_only_the_row_that_changes_is_sent(site, force):
    hand_in(1, "")
    assert not graded(site, force=force).needs_a_look
    assert site.upload() == [1]
    assert (cells(site[1]), cells(site[2])) == ((10, PRAISE), (8.75, SLIP))
    graded(site)
    assert site.upload() == []
    assert [name for name, _how in opened().read().uploads] == ["feedback.zip"]


def test_a_change_that_the_rounding_hides_is_sent_with_its_comment(site):
    write_decisions({"101": {"grade": 8.8}})
    graded(site)
    assert (site.upload(), cells(site[1])) == ([1], (8.8, SLIP))


def test_a_row_stays_ours_when_only_its_date_changes(site):
    graded(site)
    site.save(1)  # as uploading the pages does
    hand_in(1, "")
    graded()
    assert not graded(site).needs_a_look
    assert (site.upload(), cells(site[1])) == ([1], (10, PRAISE))


def test_an_upload_is_known_after_grading_again_with_the_old_worksheet(site):
    hand_in(1, "fail win")
    graded(worksheet="w.csv")
    hand_in(1, "")
    graded()
    opened().take_worksheet(read_worksheet(Path(site.download())))
    assert (site.upload(), cells(site[1])) == ([1], (10, PRAISE))


@pytest.mark.parametrize(
    ("appeal", "sent", "conflicts"),
    [
        ({"grade": Decimal("9.25")}, (9.25, SLIP), ["grade"]),
        ({"grade": None}, (None, PRAISE), ["grade"]),
        ({"grade": Decimal(10)}, (10, PRAISE), []),
        ({"comment": APPEAL}, (8.75, APPEAL), ["grade", "comment"]),
        (
            {"comment": "<p>Slip in walls!</p>"},
            (8.75, "<p>Slip in walls!</p>"),
            ["grade", "comment"],
        ),
        ({"comment": ""}, (8.75, ""), ["grade", "comment"]),
    ],
)
@pytest.mark.parametrize("was_seen_before", [False, True])
def test_what_the_teacher_changed_in_moodle_stays(site, appeal, sent, conflicts, was_seen_before):
    if was_seen_before:
        graded(site)
    site.save(1, **appeal)
    hand_in(1, "")
    for _again in range(2):
        result = graded(site)
        assert [one.cell for one in result.conflicts] == conflicts
        assert result.needs_a_look == bool(conflicts)
        site.upload()
        assert cells(site[1]) == sent
        site.save(1)


def test_a_row_that_the_teacher_emptied_stays_empty(site):
    graded(site)
    site.save(1, grade=None, comment="")
    assert "Moodle has the grade —, which stays." in graded(site).remark
    assert site.upload() == []


@pytest.mark.parametrize("comment", [SLIP, PRAISE, ""])
@pytest.mark.parametrize("by_hand", [False, True])
def test_a_grade_that_was_tried_and_undone_is_not_ours(comment, by_hand):
    site = Moodle(1)
    hand_in(1, "fail walls")
    graded(site)
    folder = opened()
    for verdicts in {"walls": "pass"}, {}:
        if by_hand:
            write_decisions({"101": {"verdicts": verdicts}})
            graded()
        else:
            decide(folder, "101", verdicts=verdicts)
    site.upload()
    site.save(1, grade=Decimal(10), comment=comment)
    assert graded(site).needs_a_look
    assert (site.upload(), cells(site[1])) == ([], (10, comment))


def test_a_value_that_was_typed_on_the_way_to_another_is_not_ours(site):
    graded(site)
    folder = opened()
    decide(folder, "101", grade=9, comment="Bom.")
    decide(folder, "101", grade=7, comment="Bom, mas incompleto.")
    site.upload()
    site.save(1, grade=Decimal(9), comment="<p>Bom.</p>")
    assert len(graded(site).conflicts) == 2


def test_what_one_review_offered_is_still_known_in_the_next(site):
    graded(site)
    decide(opened(), "101", grade=9, comment="Bom.")
    site.upload()
    folder = opened()
    folder.write_outputs()
    decide(folder, "101", grade=7, comment="Incompleto.")
    assert graded(site).conflicts == []


def test_an_appeal_may_restore_a_grade_that_we_once_sent(site):
    write_decisions({"101": {"grade": 7}})
    graded(site)
    site.upload()
    site.save(1, grade=Decimal("8.75"))
    graded(site)
    assert (site.upload(), cells(site[1])) == ([], (8.75, SLIP))


@pytest.fixture
def appealed(site):
    """An old decision of 6.5, and a newer grade and comment in Moodle."""
    write_decisions({"101": {"grade": 6.5, "comment": "Faltou muito.", "looked": True}})
    site.save(1, grade=Decimal(9), comment=APPEAL)
    graded(site)
    return opened()


def choose(folder, cell, replaces):
    (conflict,) = (one for one in folder.read().find("101").conflicts if one.cell == cell)
    return folder.choose("101", conflict.key, replaces=replaces).find("101")


def test_an_old_decision_gives_way_and_needs_a_look(site, appealed):
    result = appealed.read().find("101")
    assert (result.needs_a_look, site.upload()) == (True, [])
    assert result.remark == (
        "Moodle has the grade 9,0, which stays. Here it is 6,50. "
        'Moodle has another comment, which stays: "Recurso aceito. Veja as regras."'
    )
    assert notes(appealed.read())[0].endswith("otherwise in the review: Estudante 1.")


@pytest.mark.parametrize("takes_grade", [False, True])
@pytest.mark.parametrize("takes_comment", [False, True])
def test_the_teacher_chooses_each_cell(site, appealed, takes_grade, takes_comment):
    choose(appealed, "grade", not takes_grade)
    assert choose(appealed, "grade", takes_grade).needs_a_look
    assert not choose(appealed, "comment", takes_comment).needs_a_look
    for _again in range(2):
        site.upload()
        comment = "<p>Faltou muito.</p>" if takes_comment else APPEAL
        assert cells(site[1]) == (6.5 if takes_grade else 9, comment)
        assert not graded(site).needs_a_look
    assert not Path("out/planilha-so-notas.csv").exists()
    assert not Path("out/guardados").exists()


def test_a_choice_holds_only_for_the_values_that_were_seen(site, appealed):
    (old, _comment) = choose(appealed, "grade", True).conflicts
    assert decide(appealed, "101", grade=6).needs_a_look
    assert site.upload() == []
    with pytest.raises(InputError, match="choose again"):
        appealed.choose("101", old.key, replaces=True)
    choose(appealed, "grade", True)
    site.upload()
    site.save(1, grade=Decimal(9))
    assert graded(site).needs_a_look
    assert site.upload() == []


@pytest.mark.parametrize(
    ("decision", "comment", "conflicts"),
    [
        ({}, "", ["grade"]),
        ({"comment": "Bom."}, "<p>Bom.</p>", ["grade"]),
        ({"comment": "Bom.", "grade": 5}, "<p>Bom.</p>", []),
        ({"comment": "Bom.", "grade": 6}, "", ["grade", "comment"]),
    ],
)
def test_no_comment_goes_beside_a_grade_that_it_was_not_written_for(decision, comment, conflicts):
    site = Moodle(1)
    site.save(1, grade=Decimal(5))
    hand_in(1, "fail walls")
    graded(site)
    assert [one.cell for one in decide(opened(), "101", **decision).conflicts] == conflicts
    site.upload()
    assert cells(site[1]) == (5, comment)


@pytest.mark.parametrize("comment", ["", APPEAL])
def test_a_zero_reaches_one_who_was_saved_with_no_grade(comment):
    site = Moodle(1)
    site.save(1, comment=comment)
    hand_in(1, "fail walls")
    graded(site)
    decide(opened(), "101", grade=0)
    site.upload()
    assert cells(site[1]) == (0, comment or SLIP)
    write_decisions({"101": {"grade": 3}})
    graded(site)
    site.upload()
    assert cells(site[1]) == (3, comment or SLIP)


def test_a_grade_that_the_gradebook_has_locked_is_told(site):
    site[1].is_locked = True
    assert not graded(site).needs_a_look
    hand_in(1, "")
    assert "locked or overridden" in graded(site).remark
    assert site.upload() == []


def test_an_older_worksheet_does_not_replace_a_newer_one(site):
    shutil.copy("w.csv", "first.csv")
    site.save(1, grade=Decimal(9))
    graded(site)
    again, _judged = run_grade(flags=EIGHTHS, worksheet="first.csv")
    assert "older than the one in the folder" in notes(again)[0]
    with pytest.raises(InputError, match="older"):
        opened().take_worksheet(read_worksheet(Path("first.csv")))
    assert site.upload() == []


def test_what_was_sent_to_one_person_is_not_ours_under_another_name(site):
    site[1].name = "Estudante 9"
    shutil.rmtree(f"t/{moodle(1)}")
    put_all(Path("t"), {f"{moodle(1, 'Estudante 9')}/a.py": ""})
    assert len(graded(site).conflicts) == 2


def test_what_was_sent_stays_ours_when_the_worksheet_hides_the_names(site):
    graded(site)
    site[1].name = ""
    shutil.move(f"t/{moodle(1)}", f"t/{moodle(1, 'Participante')}")
    assert graded(site).participants[0].our_grade == Decimal("8.75")


def test_the_last_offer_of_a_review_that_was_cut_short_is_still_known(site):
    graded(site)
    decide(opened(), "101", grade=9, comment="Bom.")
    site.upload()
    write_decisions({})
    hand_in(1, "")
    graded()
    assert graded(site).conflicts == []


def test_a_comment_that_we_erased_can_be_written_again(site):
    graded(site)
    decide(opened(), "101", comment="")
    site.upload()
    assert cells(site[1]) == (8.75, "")
    write_decisions({})
    assert graded(site).conflicts == []
    assert (site.upload(), cells(site[1])) == ([1], (8.75, SLIP))


def test_a_lock_is_not_told_while_there_is_no_grade_to_send(site):
    site[1].is_locked = True
    hand_in(1, "unsure win")
    assert graded(site).notices == ()


def test_the_command_asks_for_a_fresh_worksheet_when_it_has_only_the_kept_one():
    put_all(Path("t"), {f"{moodle(1)}/a.pdf": ""})
    first = grade("milhao", "t", "-o", "out", "--trust", "--worksheet", Moodle(1).download())
    again = grade("milhao", "t", "-o", "out", "--trust", "--json")
    assert ["fresh worksheet" in run.stderr for run in (first, again)] == [False, True]
    assert json.loads(again.stdout)[0]["needs_look"] is True
