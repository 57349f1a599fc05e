"""Each kind of slip, planted at a random place of a correct program, is found at its line."""

import os
import random

import pytest

import labirinto.referee
from labirinto.autograder.judging.slips import slips
from tests.autograder.judging.lines import students
from tests.autograder.judging.lines.students import (
    MazeWriter,
    QuizWriter,
    Slip,
    hand_in,
    judge_quiz,
    random_slip,
)
from tests.autograder.running.helpers import needs_jdk
from tests.referee.helpers import generated
from tests.support import read

SEED = os.environ.get("PLANTING_SEED", "")  # another one plants the slips elsewhere
MAZES = {
    "switch": "wrong-number missing-break missing-end wrong-offer missing-count",
    "table": "wrong-number missing-passage counts-walls count-starts-at-1 empty-line",
    "data_file": "wrong-number missing-passage",
    "objects": "wrong-number",
    "recursion": "wrong-number wrong-offer missing-count",
    "python": "wrong-number missing-passage counts-walls count-starts-at-1",
}
QUIZZES = {
    "quiz_ifs": "wrong-prize missing-return any-case same-object",
    "quiz_loop": "wrong-prize loop-bound keeps-points leftover-line",
    "quiz_python": "wrong-prize loop-bound keeps-points any-case no-exception",
    "quiz_python_formula": "wrong-formula wrong-prize",
}


def cases(table):
    for style, kinds in table.items():
        marks = () if "python" in style else needs_jdk
        yield from (pytest.param(style, kind, marks=marks) for kind in kinds.split())


def is_found(judgement, name, number):
    """Whether there is one thing to mend, and its lines have the slip's, give or take one."""
    (slip,) = slips(judgement.rules)
    return any(at.file == name and abs(at.line - number) <= 1 for at in slip.evidence.source)


@pytest.mark.parametrize(("style", "kind"), list(cases(MAZES)))
def test_a_slip_in_a_maze_is_found_at_its_line(style, kind, tmp_path):
    rng = random.Random(f"{style} {kind} {SEED}")
    maze = generated(seed=rng.randrange(1000), crossroads=10, loops=1)
    files = getattr(students, style)(MazeWriter(maze, random_slip(kind, maze, rng)))
    where = hand_in(files, tmp_path / "jogo")
    judgement = labirinto.referee.judge(tmp_path / "jogo", maze=read(maze), min_crossroads=2)
    assert is_found(judgement, *where), (where, slips(judgement.rules))


@pytest.mark.parametrize(("style", "kind"), list(cases(QUIZZES)))
def test_a_slip_in_a_quiz_is_found_at_its_line(style, kind, tmp_path):
    rng = random.Random(f"{style} {kind} {SEED}")
    files = getattr(students, style)(QuizWriter(Slip(kind, rng.randint(2, 3))))
    where = hand_in(files, tmp_path / "jogo")
    judgement = judge_quiz(tmp_path / "jogo")
    assert is_found(judgement, *where), (where, slips(judgement.rules))
