"""A submission goes to a row of the worksheet only if the two agree on who it is."""

from pathlib import Path

import pytest

from labirinto.autograder.classroom.moodle.roster import rows_for
from labirinto.autograder.classroom.moodle.worksheet import Participant
from labirinto.autograder.classroom.submissions import Submission

EVERYONE = [
    Participant(id_, name, team, None, "", "", "")
    for id_, name, team in [
        (1, "Estudante 1", "A & B"),
        (2, "Estudante Ç-2", "A & B"),
        (3, "Estudante 3", "Grupo 1.1"),
        (4, "Estudante 3", "Grupo padrão"),
        (5, "Estudante 5", "Grupo 22"),
        (6, "Estudante 6", "Grupo 2/2"),
        (7, "", ""),
    ]
]
AMBIGUOUS = "Several in the worksheet have this name, so nothing is sent to them."


def found(*owners):
    """For each name and id, the ids of its rows and the cautions."""
    return [
        ([row.id for row in rows.participants], " ".join(map(str, rows.cautions)))
        for rows in rows_for([Submission(*owner, Path()) for owner in owners], EVERYONE)
    ]


@pytest.mark.parametrize(
    ("name", "id_", "ids"),
    [
        ("Estudante 3", 4, [4]),
        ("Participante", 7, [7]),
        ("Participant", 1, [1]),
        ("Dupla-A-Estudante C-2", 2, [2]),
        ("estudante_c2", None, [2]),
        ("A amp; B", 5, [1, 2]),
        ("grupo_1.1.", 9, [3]),
        ("Default group", None, [4]),
        ("Grupo 11", 9, []),
        ("Estudante 1", 9, []),
        ("Estudante 9", None, []),
        ("???", None, []),  # an empty name is neither the nameless row's nor the teamless one's
    ],
)
def test_the_rows_of_a_submission(name, id_, ids):
    assert found((name, id_)) == [(ids, "")]


@pytest.mark.parametrize(
    ("name", "id_", "caution"),
    [
        ("Estudante 11", 1, "Row 1 of the worksheet is for Estudante 1, so nothing is sent to it."),
        ("Estudante 7", 7, "Row 7 of the worksheet has no name, so nothing is sent to it."),
        ("Dupla A-", 7, "Row 7 of the worksheet has no name, so nothing is sent to it."),
        ("Estudante 3", None, AMBIGUOUS),
        ("Grupo 22", 9, AMBIGUOUS),
    ],
)
def test_a_doubtful_row_gets_nothing(name, id_, caution):
    assert found((name, id_)) == [([], caution)]


def test_a_row_that_two_claim_goes_to_neither():
    shared = "Another submission is for the same row of the worksheet, so neither is sent."
    claims = ("A & B", 9), ("Estudante 1", 1), ("Estudante 5", 5)
    assert found(*claims) == [([], shared), ([], shared), ([5], "")]
