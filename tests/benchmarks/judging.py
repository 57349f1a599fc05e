"""Judging a program against its maze, beside compiling it. Both are whole processes."""

import random
import tempfile
from pathlib import Path

from labirinto.autograder.running.java.jdk import find_jdk, tool
from tests.autograder.judging.lines import students
from tests.benchmarks.timing import at_most, best_of, ours, process
from tests.referee import half_written
from tests.referee.helpers import generated, write_program
from tests.support import put, read


def judging():
    document = generated(seed=1, crossroads=60, loops=5)
    with tempfile.TemporaryDirectory() as folder:
        maze = put(Path(folder, "maze.json"), document)
        for name, style in ("Masmorra.java", "a switch"), ("Farol.java", "menus, no numbers"):
            _compare(f"correct, {style}", 4, write_program(name, document, folder), maze)
        for style, kind in ("switch", "missing-break"), ("table", "wrong-number"):
            slip = students.random_slip(kind, document, random.Random(1))
            files = getattr(students, style)(students.MazeWriter(document, slip))
            students.hand_in(files, Path(folder, style))
            _compare(f"{kind} in a {style}", 6, Path(folder, style, "Jogo.java"), maze, status=1)
        whole = read(document)
        half = half_written.HalfWriter(whole, {whole.start, *sorted(whole.graph)[:30]})
        source = "\n".join(half_written.java_switch(half)["Jogo.java"])
        program = put(Path(folder, "half", "Jogo.java"), source)
        _compare("half of a switch, which hangs", 6, program, maze, status=1)


def _compare(what, goal, program, maze, status=0):
    javac = [tool(find_jdk(), "javac"), "-encoding", "UTF-8", "-d", Path(program).parent, program]
    jobs = ours("judge", program, "--maze", maze, status=status), process(javac)
    at_most(f"judging 60 crossroads: {what}", goal, *best_of(5, *jobs))


BENCHMARKS = (judging,)
