import shutil

import pytest

from labirinto.common import writing
from tests.autograder.classroom.quizzes import class_to_read
from tests.autograder.classroom.support import grade, in_this_process, put_all


@pytest.fixture
def in_process(folder, monkeypatch):
    """Students are examined in this process, and nothing waits for an open file."""
    monkeypatch.setattr(writing, "_SECONDS_BETWEEN", 0)
    with in_this_process():
        yield folder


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
