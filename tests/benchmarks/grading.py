"""Grading a class of maze programs, beside merely compiling them."""

import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

import labirinto
from labirinto.autograder.classroom.store.folder import GradedFolder
from labirinto.autograder.pages.report import PAGES
from labirinto.referee.classwork import exercise
from tests.autograder.classroom.mazes import program
from tests.autograder.classroom.support import moodle, put_all, zipped
from tests.benchmarks.timing import PEAK_MEMORY, at_most, best_of, process, python


def sources(students, java=True):
    name = "Jogo.java" if java else "jogo.py"
    mazes = (labirinto.generate(50, seed=seed) for seed in range(students))
    return {f"{moodle(n)}/{name}": program(maze, java=java) for n, maze in enumerate(mazes)}


def grading(students, java=True):
    file = Path(f"class-{students}.zip")
    file.write_bytes(zipped(sources(students, java)))
    rows = [f"Participant {100 + n},Estudante {n},,100,-," for n in range(students)]
    header = "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments"
    put_all(Path(), {f"{file.stem}.csv": "\n".join([header, *rows])})
    options = "-o", file.stem, "--worksheet", f"{file.stem}.csv", "--trust"
    return python("-m", "labirinto", "grade", file, *options)


def grade():
    files = put_all(Path("sources"), sources(40)).rglob("*.java")
    compilers = [process(["javac", "-encoding", "UTF-8", file]) for file in files]
    again = process(grading(40))

    def first():
        shutil.rmtree("class-40", ignore_errors=True)
        again()

    times = best_of(2, first, again, lambda: [javac() for javac in compilers])
    at_most("grade forty programs beside javac on each", 4, times[0], times[2])
    at_most("grade them again, with nothing changed", 0.1, times[1], times[0])
    assert Path("class-40/notas.csv").read_bytes().count(b"10,00") == 40
    decisions(Path("class-40"), 0.2)


def decisions(path, seconds):
    """The median time from a decision until it is saved, and the files to send are written."""
    folder = GradedFolder(path, exercise, PAGES)
    results = folder.write_outputs().results
    changes = {
        "a grade": lambda n: folder.decide(results[n].key, results[n].revision, grade=n),
        "a comment": lambda n: folder.decide(
            results[n + 5].key, results[n + 5].revision, comment="Muito bem."
        ),
        "a weight": lambda n: folder.weigh({"can-win": n % 2}),
    }
    for name, change in changes.items():
        taken = median(best_of(1, *(partial(change, n) for n in range(5))))
        at_most(f"{name} among {len(results)}, beside {seconds} s", 1, taken, seconds)


def grade_scale():
    """The peak is that of the largest process: the command, or one of its workers.

    The programs are in Python, so that the compiler's time does not hide the growth of ours.
    """
    times, peaks = [], []
    shutil.rmtree("class-40", ignore_errors=True)
    for command in grading(400, java=False), grading(40, java=False):
        began = time.perf_counter()
        if sys.platform == "win32":
            process(command)()
        else:
            peaks.append(int(subprocess.check_output(python("-c", PEAK_MEMORY, *command))) / 1024)
        times.append(time.perf_counter() - began)
    at_most("grade 400 programs beside forty, time", 13, *times)
    if peaks:
        at_most("grade 400 programs beside forty, peak memory", 1.25, *peaks)
    decisions(Path("class-400"), 1)


BENCHMARKS = (grade, grade_scale)
