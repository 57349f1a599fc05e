"""Running one job for many students, on every core, so that none can stop the others."""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, NamedTuple, TypeVar

from pebble import ProcessExpired, ProcessPool

from labirinto.autograder.message import Message, Text
from labirinto.autograder.running.errors import SetupError, is_disk_trouble
from labirinto.common.language import language

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

MAX_SECONDS = 600  # for one task; a referee's own limits come well before
_MAX_WORKERS = 32


class TaskFailure(NamedTuple):
    """Why a task has no outcome."""

    reason: Text


def in_parallel(
    job: Callable[[Task], Outcome], tasks: Sequence[Task], seconds: float = MAX_SECONDS
) -> Generator[tuple[int, Outcome | TaskFailure], None, None]:
    """Run the job on each task, and yield the task's index and outcome as soon as it ends.

    A task that fails gives a `TaskFailure`. Trouble with this computer, such as a full disk,
    raises `SetupError`. Pebble is used because Python's own pools cannot stop a task, and break
    when a worker dies.
    """
    context: Any = multiprocessing.get_context("spawn")  # as on Windows, so that all are alike
    # Windows gives a stopped worker no time to clean up, so its temporary files go in here.
    with tempfile.TemporaryDirectory(prefix="labirinto-", ignore_cleanup_errors=True) as scratch:
        workers = min(_cores(), len(tasks))
        pool = ProcessPool(workers, 0, _prepare, [language(), scratch], context)
        try:
            places: dict[Future[Outcome], int] = {
                pool.schedule(_run, [job, task], {}, seconds): n for n, task in enumerate(tasks)
            }
            while places:
                # A short wait, because on Windows it does not notice Ctrl-C.
                for future in wait(places, 0.2, FIRST_COMPLETED).done:
                    yield places.pop(future), _outcome(future)
        finally:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()


def _cores() -> int:
    if sys.platform == "linux":
        return min(len(os.sched_getaffinity(0)), _MAX_WORKERS)
    return min(os.cpu_count() or 1, _MAX_WORKERS)


def _outcome(future: Future[Outcome]) -> Outcome | TaskFailure:
    try:
        return future.result()
    except TimeoutError:
        return TaskFailure(Message("It took too long."))
    except ProcessExpired:
        return TaskFailure(Message("The process that was examining it died."))
    except SetupError:
        raise
    except Exception as error:  # a bug of ours must not cost the rest of the class its grades
        if isinstance(error, OSError) and is_disk_trouble(error):
            raise SetupError.because(str(error)) from None
        return TaskFailure(f"{type(error).__name__}: {error}")


def _prepare(spoken: str, scratch: str) -> None:
    os.environ["LANGUAGE"], tempfile.tempdir = spoken, scratch
    if sys.platform != "win32":  # the parent gets it too, and stops the pool
        signal.signal(signal.SIGHUP, lambda *_args: None)
    threading.Thread(target=_stop_with_parent, daemon=True).start()


def _stop_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _run(job: Callable[[Task], Outcome], task: Task) -> Outcome:
    """Pebble stops a worker with SIGTERM. Unwind the job first, so that it ends its programs."""
    usual = signal.signal(signal.SIGTERM, _unwind)
    try:
        return job(task)
    except SystemExit:
        os._exit(1)
    finally:
        signal.signal(signal.SIGTERM, usual)


def _unwind(*_args: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a second one must not interrupt the cleanup
    raise SystemExit
