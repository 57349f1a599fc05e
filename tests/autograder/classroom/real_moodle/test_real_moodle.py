"""Several rounds of grading, through a real Moodle's own export and import, at one decimal.

`MOODLE_SOURCE` names a copy of Moodle's source. The page on development tells what else it needs.
"""

import json
import os
import re
from pathlib import Path

import pytest

from tests.autograder.classroom.quizzes import quiz, texts
from tests.autograder.classroom.real_moodle.server import installed_moodle
from tests.autograder.classroom.support import grade, put_all

STUDENTS = 5
APPEAL = '<p>Recurso aceito. Veja <a href="https://example.com/">o gabarito</a>.</p>'
# With these, the rule that a wrong last prize breaks weighs 1 in 8, and the grade is 8.75.
WEIGHTS = "--weight", "runs=2", "--skip", "topics", "--skip", "answer-keys"

pytestmark = pytest.mark.skipif("MOODLE_SOURCE" not in os.environ, reason="set MOODLE_SOURCE")


@pytest.fixture(scope="module")
def moodle():
    with installed_moodle() as act:
        yield act


@pytest.fixture(params=["pt_br", "en"])
def assignment(request, moodle, in_process):
    """A function that does an action in a new assignment, of a course in that language."""
    if not Path(os.environ["MOODLE_SOURCE"], "lang", request.param).is_dir():
        pytest.skip(f"Moodle's source has no lang/{request.param}")
    id_ = int(moodle("create_assignment", request.param, STUDENTS))
    return lambda action, *arguments: moodle(action, id_, *arguments)


def perfect(number):
    return quiz(texts(number))


def flawed(number):
    return quiz(texts(number), victory="Você ganhou 550 pontos.")


def grade_a_round(assignment, *selected):
    """Download, grade and upload, as the manual says. Returns the gradebook after that."""
    Path("envios.zip").write_bytes(assignment("download_submissions", *selected))
    Path("Notas.csv").write_bytes(assignment("download_worksheet"))
    options = "-o", "notas", "--worksheet", "Notas.csv", "--trust", *WEIGHTS
    result = grade("milhao", "envios.zip", *options)
    assert result.exit_code == 0, result.output
    for worksheet in Path("notas").resolve().glob("planilha*.csv"):
        assignment("upload_worksheet", str(worksheet))
    entries = json.loads(assignment("gradebook", STUDENTS))
    assignment("let_a_week_pass")
    return dict(enumerate(map(tuple, entries), start=1))


def grades(gradebook):
    return [grade for grade, _comment in gradebook.values()]


def test_a_first_round_an_appeal_a_late_student_and_a_resubmission(assignment):
    for number, program in enumerate([flawed, flawed, flawed, perfect], start=1):
        assignment("hand_in", number, program(number))
    first = grade_a_round(assignment)
    assert grades(first) == [8.75, 8.75, 8.75, 10, None]
    assert "550" in first[1][1]

    assignment("grade_by_hand", 2, 9.25, APPEAL)
    assignment("hand_in", 5, flawed(5))
    second = grade_a_round(assignment, 5)
    assert grades(second) == [8.75, 9.25, 8.75, 10, 8.75]
    assert second == first | {2: (9.25, APPEAL), 5: second[5]}
    assert "550" in second[5][1]

    # The worksheet now shows our 8.75 as 8.8, and the teacher's 9.25 as 9.3.
    assignment("hand_in", 1, perfect(1))
    assignment("hand_in", 2, perfect(2))
    third = grade_a_round(assignment)
    praise = first[4][1]
    assert praise
    assert third == second | {1: (10, praise)}

    assert grade_a_round(assignment) == third


def test_a_student_who_was_saved_with_a_comment_and_no_grade(assignment):
    """Moodle skips a plain 0 for such a student, and erases a comment if its cell is empty."""
    for number, program in enumerate([flawed(1), "print("], start=1):
        assignment("hand_in", number, program)
        assignment("grade_by_hand", number, None, APPEAL)
    worksheet = assignment("download_worksheet").decode()
    (id_,) = re.findall(r'(\d+)"?,"Estudante 2"', worksheet)
    put_all(Path("notas"), {"decisoes.json": json.dumps({"students": {id_: {"grade": 0}}})})
    gradebook = grade_a_round(assignment)
    assert (gradebook[1], gradebook[2]) == ((8.75, APPEAL), (0, APPEAL))


def test_teams_whose_names_differ_only_by_a_dot(assignment):
    assignment("form_teams", {"Grupo 1.1": [1, 2], "Grupo 11": [3, 4]})
    assignment("hand_in", 1, flawed(1))
    assignment("hand_in", 3, perfect(3))
    assert grades(grade_a_round(assignment)) == [8.75, 8.75, 10, 10, None]
