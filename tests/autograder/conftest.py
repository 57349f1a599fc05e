import shutil

import pytest

from labirinto.autograder.classroom import examining
from tests.autograder.classroom.quizzes import class_to_read
from tests.autograder.classroom.support import grade, put_all


@pytest.fixture
def in_process(folder, monkeypatch):
    """Students are examined in this process: starting workers would take most of the time."""

    def one_by_one(job, tasks):
        yield from enumerate(map(job, tasks))

    monkeypatch.setattr(examining, "in_parallel", one_by_one)
    return folder


@pytest.fixture(scope="session")
def quizzes_graded_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quizzes")
    source = put_all(folder / "t", class_to_read())
    options = "-o", folder / "out", "--trust", "--language", "en"
    assert grade("milhao", source, *options).exit_code == 0
    return folder / "out"


@pytest.fixture
def graded_quizzes(quizzes_graded_once, tmp_path):
    """A graded folder of `class_to_read`, which the test may change."""
    return shutil.copytree(quizzes_graded_once, tmp_path / "out")
