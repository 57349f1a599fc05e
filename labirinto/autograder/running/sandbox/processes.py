"""A child process with a bare environment and a deadline. Closing it kills its descendants."""

import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import cast

from labirinto.autograder.running.errors import SetupError

if sys.platform == "win32":
    from labirinto.autograder.running.sandbox.windows import Job

    STOP_SIGNALS: tuple[signal.Signals, ...] = ()
else:
    # The signals that `kill` and a closed terminal send. By default, Python exits on them without
    # cleaning up.
    STOP_SIGNALS = signal.SIGTERM, signal.SIGHUP

_LONGEST_LINE = 32_000_000


class Child:
    """A process to talk to, line by line. Its stderr comes mixed with its stdout."""

    def __init__(self, command: Sequence[str], folder: Path, scratch: Path) -> None:
        self.timed_out = False
        self._deadline = math.inf
        self._ended = threading.Event()
        self._ending = threading.Lock()
        # bubblewrap exits when the thread that started it ends. The caller's thread may end early,
        # so the process is started from a thread of its own.
        self._thread = ThreadPoolExecutor(1)
        try:
            self._process = self._thread.submit(_start, command, folder, scratch).result()
            if sys.platform == "win32":
                self._job = Job(self._process)
        except OSError as error:
            raise SetupError.because(f"{command[0]}: {error}") from error
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self._input, self._output = self._process.stdin, self._process.stdout
        threading.Thread(target=self._watch, daemon=True).start()

    def allow(self, seconds: float) -> None:
        """Set a deadline. The process is killed unless this is called again before it passes."""
        self._deadline = time.monotonic() + seconds

    def send(self, line: str) -> None:
        with suppress(OSError):  # The process has died, which the next read will show.
            self._input.write(line.encode(errors="replace") + b"\n")
            self._input.flush()

    def read_line(self) -> str:
        """The next line of output, or "" once the process has ended."""
        return self._output.readline(_LONGEST_LINE).decode(errors="replace")

    def read_some(self) -> bytes:
        """The next bytes of output, or b"" once the process has ended."""
        with suppress(OSError, ValueError):  # another thread has closed it
            return cast("BufferedReader", self._output).read1()
        return b""

    def end_input(self) -> None:
        with suppress(OSError):
            self._input.close()

    def finish(self) -> tuple[int, str]:
        """Wait for the process to end by itself. Returns its status and what it printed."""
        printed = self._output.read(_LONGEST_LINE).decode(errors="replace")
        return self._process.wait(), printed

    def close(self) -> None:
        """End the process and all that it started."""
        self._kill()
        self._process.wait()
        self._thread.shutdown()
        self._output.close()
        self.end_input()

    def _watch(self) -> None:
        while not self._ended.wait(0.25):
            if time.monotonic() > self._deadline:
                self.timed_out = True
                self._kill()

    def _kill(self) -> None:
        with self._ending:
            if self._ended.is_set():
                return
            if sys.platform == "win32":
                self._job.end()
                self._process.kill()
            else:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._ended.set()


def _start(command: Sequence[str], folder: Path, scratch: Path) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        command,
        cwd=folder,
        env=_bare_environment(scratch),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _bare_environment(scratch: Path) -> dict[str, str]:
    folders = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(scratch))
    needed = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    return {
        "PATH": "" if sys.platform == "win32" else os.defpath,
        "LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
        "PYTHONHASHSEED": "0",  # Otherwise a set's order would change with each process.
        **folders,
        **needed,
    }
