"""No task can stop the others, and none outlives the run."""

import multiprocessing
import sys
import time

import pytest

from labirinto.autograder.classroom.examining import workers
from labirinto.autograder.classroom.examining.workers import TaskFailure, in_parallel
from labirinto.autograder.message import Message
from labirinto.common.errors import InputError
from labirinto.common.language import in_portuguese
from tests.autograder.classroom.jobs import obey


def test_a_death_or_a_fault_costs_one_task_and_workers_speak_the_language_in_force():
    with in_portuguese():
        outcomes = dict(in_parallel(obey, ["die", 0, "speak", "misread", 1]))
    assert [n for n in range(5) if isinstance(outcomes[n], TaskFailure)] == [0, 1, 3]
    assert (outcomes[2], outcomes[4]) == ("erro", 1)
    assert "ZeroDivisionError" in outcomes[1].reason


def test_a_task_that_never_ends_is_ended(tmp_path):
    assert list(in_parallel(obey, [tmp_path / "a"], seconds=0.5)) == [
        (0, TaskFailure(Message("It took too long.")))
    ]
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize(("order", "cause"), [("refuse", "no JDK"), ("fill", "No space left")])
def test_our_own_trouble_ends_the_run(order, cause):
    with pytest.raises(InputError, match=cause):
        list(in_parallel(obey, [order]))
    assert multiprocessing.active_children() == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a worker at once")
def test_on_ctrl_c_a_busy_worker_cleans_up(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    file = tmp_path / "a"
    run = in_parallel(obey, [file, 1])
    assert next(run) == (1, 1)
    while not (file.exists() and file.read_bytes()):
        time.sleep(0.05)
    with pytest.raises(KeyboardInterrupt):
        run.throw(KeyboardInterrupt)
    assert file.read_bytes() == b"cleaned up"
    assert multiprocessing.active_children() == []
