"""The JDK's own compiler, kept running, so that hundreds of tests need not each start it.

Starting javac takes several times as long as compiling a small program. The warm compiler gets
the arguments that the real command would get, but it is not confined.
"""

import os
import tempfile
import threading
from base64 import b64decode
from pathlib import Path

from labirinto.autograder.running.java.jdk import tool
from labirinto.autograder.running.sandbox.processes import Child
from labirinto.autograder.running.sandbox.workdir import Workdir

start_real_compiler = Workdir.start_compiler

_SERVER = Path(__file__).with_name("WarmJavac.java")
_SCRATCH = Path(tempfile.gettempdir())
_servers = {}  # by the command that started each; they end with this process, as their input closes
_lock = threading.Lock()


class FinishedJavac:
    """Stands in for the process of a javac that has ended."""

    timed_out = False

    def __init__(self, status, printed):
        self._result = status, printed

    def allow(self, seconds):
        pass

    def finish(self):
        return self._result

    def close(self):
        pass


def start_warm_compiler(workdir, command):
    """A replacement for `Workdir.start_compiler`."""
    javac, *words = command
    java = tool(Path(javac).parent.parent, "java")
    start = java, *(word[2:] for word in words if word.startswith("-J")), str(_SERVER)
    # The warm compiler does not run in the workdir, so it needs full paths.
    arguments = [
        str(workdir.folder / word) if (workdir.folder / word).exists() else word
        for word in words
        if not word.startswith("-J")
    ]
    if not (answer := _ask(start, "\t".join(arguments))):
        return start_real_compiler(workdir, command)  # Java 8 cannot start from a source file
    status, printed, _request = answer.split("\t", 2)
    printed = b64decode(printed).decode().replace(f"{workdir.folder}{os.sep}", "")
    return FinishedJavac(int(status), printed)


def _ask(start, request):
    """The answer to this request, or "" if the compiler has died."""
    with _lock:
        if start not in _servers:
            _servers[start] = Child(start, _SCRATCH, _SCRATCH)
        _servers[start].send(request)
        # A test that was interrupted may have left its own answer unread.
        lines = iter(_servers[start].read_line, "")
        return next((line for line in lines if line.endswith(f"\t{request}\n")), "")
