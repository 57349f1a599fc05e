"""We fill an empty cell and update our own. Anything else that differs is a conflict."""

from decimal import Decimal

import pytest

from labirinto.autograder.classroom.decisions import Decision
from labirinto.autograder.classroom.moodle.row_changes import row_change
from labirinto.autograder.classroom.moodle.worksheet import Participant

BLANK = Participant(101, "Estudante 1", "", Decimal(10), "", "", "", decimals=1)
OUR_GRADE = {"grade": "8,8", "our_grade": Decimal("8.75")}
OUR_COMMENT = {"comment": "Bom.", "has_our_comment": True}
TEACHERS_GRADE, TEACHERS_COMMENT = {"grade": "5,0"}, {"comment": "Visto."}


def change(cells, grade=None, comment=None, **decided):
    return row_change(BLANK._replace(**cells), grade, comment, Decision(**decided))


def outcome(*arguments, **decided):
    """The grade and the comment to upload, and the cells that are in conflict."""
    found = change(*arguments, **decided)
    return found.cells.grade, found.cells.comment, [one.cell for one in found.conflicts]


@pytest.mark.parametrize(
    ("cells", "grade", "sent", "conflicts"),
    [
        ({}, 7, 7, []),
        ({}, 0, 0, []),
        ({}, None, None, []),
        (OUR_GRADE, 7, 7, []),
        (OUR_GRADE, 8.75, None, []),
        (OUR_GRADE, 8.8, Decimal("8.8"), []),
        (OUR_GRADE, None, None, []),
        (TEACHERS_GRADE, 5.04, None, []),
        (TEACHERS_GRADE, 5.05, None, ["grade"]),
        (TEACHERS_GRADE, None, None, []),
        ({"is_grade_erased": True}, 7, None, ["grade"]),
        ({"maximum": None}, 7, None, []),
    ],
)
def test_the_grade(cells, grade, sent, conflicts):
    assert outcome(cells, grade) == (sent, None, conflicts)


@pytest.mark.parametrize(
    ("cells", "comment", "sent", "conflicts"),
    [
        ({}, ["a < b", "c\\"], "<p>a &lt; b</p><p>c&#92;</p>", []),
        ({}, [], None, []),
        (OUR_COMMENT, ["Bom."], None, []),
        (OUR_COMMENT, ["Ótimo."], "<p>Ótimo.</p>", []),
        (OUR_COMMENT, [], "", []),
        (TEACHERS_COMMENT, ["Visto."], None, []),
        (TEACHERS_COMMENT, ["Bom."], None, ["comment"]),
        (TEACHERS_COMMENT, [], None, []),
        ({"is_comment_erased": True}, ["Bom."], None, ["comment"]),
    ],
)
def test_the_comment(cells, comment, sent, conflicts):
    assert outcome(cells, None, comment) == (None, sent, conflicts)


def test_our_comment_goes_again_with_a_new_grade_but_the_teachers_never_does():
    assert outcome(OUR_GRADE | OUR_COMMENT, 7, ["Bom."]) == (7, "<p>Bom.</p>", [])
    assert outcome(TEACHERS_COMMENT, 7, ["Visto."]) == (7, None, [])


@pytest.mark.parametrize(
    ("cells", "grade", "decided", "is_sent", "conflicts"),
    [
        (TEACHERS_GRADE, 5, {}, True, []),
        (OUR_GRADE, 7, {}, True, []),
        ({"grade": "Ótimo", "maximum": None}, 7, {}, True, []),
        (OUR_GRADE, None, {}, False, []),
        (TEACHERS_GRADE, 7, {}, False, ["grade"]),
        (TEACHERS_GRADE, 7, {"comment": "Bom."}, True, ["grade"]),
        (TEACHERS_GRADE, 7, {"comment": "Bom.", "grade": 7}, False, ["grade", "comment"]),
    ],
)
def test_a_comment_goes_only_beside_its_own_grade(cells, grade, decided, is_sent, conflicts):
    found = row_change(BLANK._replace(**cells), grade, ["Bom."], Decision(**decided))
    assert found.cells.comment == ("<p>Bom.</p>" if is_sent else None)
    assert [one.cell for one in found.conflicts] == conflicts


@pytest.mark.parametrize(
    ("cells", "notice"),
    [
        ({"grade": "5,0"}, "Moodle has the grade 5,0, which stays. Here it is 7,00."),
        ({"grade": "5.0"}, "Moodle has the grade 5.0, which stays. Here it is 7.00."),
        ({"is_grade_erased": True}, "Moodle has the grade —, which stays. Here it is 7.00."),
        ({"comment": "Um.\nDois."}, 'Moodle has another comment, which stays: "Um. Dois."'),
        ({"comment": "a" * 81}, f'Moodle has another comment, which stays: "{"a" * 77}..."'),
    ],
)
def test_the_teacher_is_told_of_a_conflict(cells, notice):
    assert list(map(str, change(cells, 7, ["Bom."]).notices)) == [notice]


def test_the_teacher_may_choose_ours_for_each_cell():
    both = TEACHERS_GRADE | TEACHERS_COMMENT
    grade, comment = change(both, 7, ["Bom."]).conflicts
    chosen = change(both, 7, ["Bom."], replaces=(grade.key,))
    assert (chosen.cells, chosen.notices) == ((101, 7, None), (comment.notice,))
    chosen = change(both, 7, ["Bom."], replaces=(comment.key,))
    assert (chosen.cells, chosen.notices) == ((101, None, "<p>Bom.</p>"), (grade.notice,))


@pytest.mark.parametrize(
    ("cells", "grade"), [({}, 8), ({"grade": "6,0"}, 7), ({"modified": "2026-12-01 08:00"}, 7)]
)
def test_a_choice_ends_when_either_value_or_the_row_changes(cells, grade):
    (conflict,) = change(TEACHERS_GRADE, 7).conflicts
    assert outcome(TEACHERS_GRADE | cells, grade, replaces=(conflict.key,))[0] is None


@pytest.mark.parametrize(("grade", "is_told"), [(7, True), (8.75, False), (None, False)])
def test_a_locked_row_gets_nothing_and_is_told_if_its_grade_differs(grade, is_told):
    found = change(OUR_GRADE | {"is_locked": True}, grade, ["Bom."])
    assert (found.cells, found.conflicts) == ((101, None, None), ())
    assert ["locked or overridden" in str(one) for one in found.notices] == [True] * is_told
