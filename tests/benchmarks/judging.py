"""Judging a program against its maze, beside compiling it. Both are whole processes."""

import shutil
import tempfile
from pathlib import Path

from tests.benchmarks.timing import at_most, best_of, ours, process
from tests.referee.helpers import generated, write_program
from tests.support import put


def judging():
    document = generated(seed=1, crossroads=60, loops=5)
    with tempfile.TemporaryDirectory() as folder:
        maze = put(Path(folder, "maze.json"), document)
        for name, style in ("Masmorra.java", "a switch"), ("Farol.java", "menus, no numbers"):
            program = write_program(name, document, folder)
            javac = [shutil.which("javac"), "-encoding", "UTF-8", "-d", folder, program]
            jobs = ours("judge", program, "--maze", maze), process(javac)
            at_most(f"judging 60 crossroads: {style}", 6, *best_of(5, *jobs))


BENCHMARKS = (judging,)
