"""The next worksheet tells which of a row's cells are ours, the teacher's, or erased."""

from decimal import Decimal

import pytest

from labirinto.autograder.classroom.moodle.ledger import (
    Entry,
    comment_digest,
    read_ledger,
    save_ledger,
    updated,
    with_offer,
)
from labirinto.autograder.classroom.moodle.worksheet import NewCells, Participant

BLANK = Participant(101, "Estudante 1", "", Decimal(10), "", "", "", decimals=1)
OURS, THEIRS, ERASED, EMPTY = "ours", "the teacher's", "erased", "empty"


def offer(grade, comment, is_editing=False):
    """A step in which we write these cells for upload. None leaves a cell as it is."""
    cells = NewCells(101, grade and Decimal(grade), comment and f"<p>{comment}</p>")
    return lambda entry: with_offer(entry, cells, is_editing=is_editing)


def shown(grade, comment, modified="2026-12-01 08:00", name="Estudante 1"):
    """A step in which a worksheet shows this row."""
    row = BLANK._replace(grade=grade, comment=comment, modified=modified, name=name)
    return lambda entry: updated({101: entry}, [row])[101]


def owners(*steps):
    """Whose the grade and the comment are after these steps, starting from a blank row."""
    entry = Entry(BLANK)
    for step in steps:
        entry = step(entry)
    row = entry.row
    grade = {
        OURS: row.our_grade is not None,
        THEIRS: row.has_teachers_grade,
        ERASED: row.is_grade_erased,
    }
    comment = {
        OURS: row.has_our_comment,
        THEIRS: row.has_teachers_comment,
        ERASED: row.is_comment_erased,
    }
    return tuple(" and ".join(filter(cell.get, cell)) or EMPTY for cell in (grade, comment))


@pytest.mark.parametrize(
    ("grade", "comment", "expected"),
    [
        ("8,8", "Bom.", (OURS, OURS)),
        ("9,0", "Bom.", (THEIRS, OURS)),
        ("", "Bom.", (ERASED, OURS)),
        ("8,8", "Bom!", (THEIRS, THEIRS)),  # a grade is ours only beside its own comment
        ("8,8", "", (THEIRS, ERASED)),
        ("9,0", "", (THEIRS, EMPTY)),  # the file may never have been uploaded
        ("", "Bom!", (EMPTY, THEIRS)),
        ("", "", (EMPTY, EMPTY)),
    ],
)
def test_the_first_worksheet_after_an_offer(grade, comment, expected):
    assert owners(offer("8.75", "Bom."), shown(grade, comment)) == expected


@pytest.mark.parametrize(
    ("grade", "comment", "expected"),
    [
        ("8,8", "Bom.", (OURS, OURS)),
        ("9,0", "Bom.", (THEIRS, OURS)),
        ("9,0", "", (THEIRS, ERASED)),
        ("", "Bom!", (ERASED, THEIRS)),
        ("", "", (ERASED, ERASED)),
    ],
)
def test_a_row_that_was_seen_to_be_ours_and_then_changed(grade, comment, expected):
    steps = [offer("8.75", "Bom."), shown("8,8", "Bom.")]
    # The owners stay the same when the worksheet is read again, and when only its date changes.
    for modified in "2026-12-02 08:00", "2026-12-02 08:00", "2026-12-03 08:00":
        steps.append(shown(grade, comment, modified))
        assert owners(*steps) == expected


def test_cells_of_the_teachers_that_the_teacher_erased_are_merely_empty():
    assert owners(shown("5", "Visto."), shown("", "")) == (EMPTY, EMPTY)


def test_a_cell_that_we_offered_alone_leaves_the_other_as_it_was():
    assert owners(offer(None, "Bom."), shown("", "Bom.")) == (EMPTY, OURS)
    assert owners(offer("8", None), shown("8,0", "")) == (OURS, EMPTY)
    steps = offer("8", "Bom."), shown("8,0", "Bom."), offer(None, "Ótimo."), shown("8,0", "Ótimo.")
    assert owners(*steps) == (OURS, OURS)


def test_a_grade_that_was_offered_beside_the_teachers_comment_may_not_have_been_uploaded():
    steps = shown("", "Visto."), offer("8", None)
    assert owners(*steps, shown("8,0", "Visto.")) == (OURS, THEIRS)
    assert owners(*steps, shown("", "Visto.", "2026-12-02 08:00")) == (EMPTY, THEIRS)


def test_a_comment_that_we_erased_ourselves_stays_ours():
    steps = offer("8", "Bom."), shown("8,0", "Bom."), offer(None, ""), shown("8,0", "")
    assert owners(*steps) == (OURS, OURS)


def test_an_offer_stands_while_moodle_shows_the_same_row():
    steps = shown("", ""), offer("8", "Bom.")
    assert owners(*steps, shown("", ""), shown("8,0", "Bom.")) == (OURS, OURS)
    saved = shown("", "", "2026-12-02 08:00")  # Moodle will now skip our file
    assert owners(*steps, saved, shown("8,0", "Bom.")) == (THEIRS, THEIRS)


@pytest.mark.parametrize(
    ("before", "after", "owner"),
    [("Estudante 1", "Estudante 9", THEIRS), ("Estudante 1", "", OURS), ("", "Estudante 1", OURS)],
)
def test_an_offer_is_for_one_person_whose_name_may_be_hidden(before, after, owner):
    steps = shown("", "", name=before), offer("8", "Bom."), shown("8,0", "Bom.", name=after)
    assert owners(*steps) == (owner, owner)


FIRST, SECOND, THIRD = ("6", "Um."), ("7", "Dois."), ("8", "Três.")
NOTHING = None, None


@pytest.mark.parametrize(
    ("offers", "known"),
    [
        ([offer(*FIRST), offer(*SECOND), offer(*THIRD)], [FIRST, SECOND, THIRD]),
        ([offer(*FIRST), offer(*SECOND, True), offer(*THIRD, True)], [FIRST, THIRD]),
        ([offer(*FIRST, True), offer(*SECOND), offer(*THIRD, True)], [FIRST, SECOND, THIRD]),
        ([offer(*FIRST), offer(*SECOND), offer(*THIRD), offer(*SECOND)], [FIRST, SECOND]),
        ([offer(*FIRST), offer(*NOTHING), offer(*SECOND)], [SECOND]),
    ],
    ids=["all", "tried in a review", "left by a review", "undone", "withdrawn"],
)
def test_which_offers_are_remembered(offers, known):
    cells = FIRST, SECOND, THIRD
    assert [one for one in cells if owners(*offers, shown(*one)) == (OURS, OURS)] == known


def test_of_two_offers_with_one_comment_only_the_last_grade_is_ours():
    steps = offer("6", "Bom."), offer("7", "Bom.")
    assert [owners(*steps, shown(grade, "Bom."))[0] for grade in "67"] == [THEIRS, OURS]


def test_a_comment_is_the_same_after_moodle_has_stripped_it():
    ours = comment_digest("<p>a &amp;lt; b</p><p>Bom.</p>")
    assert ours == comment_digest("a < b   Bom.") != comment_digest("a > b   Bom.")
    assert comment_digest("<p> </p>") == ""


def test_the_ledger_is_kept_and_a_damaged_one_knows_nothing(tmp_path):
    (tmp_path / ".labirinto").mkdir()
    assert read_ledger(tmp_path) == {}
    ledger = {101: offer("8", "Bom.")(updated({}, [BLANK])[101])}
    save_ledger(ledger, tmp_path)
    assert updated(read_ledger(tmp_path), []) == ledger
    (tmp_path / ".labirinto/moodle.json").write_bytes(b"{")
    assert read_ledger(tmp_path) == {}
