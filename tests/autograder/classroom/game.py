"""A game whose "programs" list their own slips, so that a class is graded with nothing run."""

import csv
import io
import json
from contextlib import ExitStack, nullcontext
from pathlib import Path
from zipfile import ZipFile

from labirinto.autograder.classroom import likeness
from labirinto.autograder.classroom.decisions import Decision
from labirinto.autograder.classroom.examining.pictures import stored
from labirinto.autograder.classroom.exercise import NO_FLAGS, Examination, Exercise, Work
from labirinto.autograder.classroom.grades import GradedClass, Result
from labirinto.autograder.classroom.outputs import Pages, feedback
from labirinto.autograder.classroom.results import Record
from labirinto.autograder.classroom.run.class_run import ClassRun, Progress
from labirinto.autograder.classroom.run.preparing import GradeRequest, prepare_folder
from labirinto.autograder.classroom.store.folder import GradedFolder
from labirinto.autograder.classroom.submissions import Submission
from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.verdicts import Rule, Ruling
from labirinto.autograder.message import verbatim

WEIGHTS = {"runs": 1, "walls": 1, "count": 1, "win": 2, "style": 0}
SQUARE = b"<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>"
PAGES = Pages(
    lambda graded, _folder: [f"{result.key}: {result.grade}\n" for result in graded.results],
    lambda graded, result: " ".join(feedback.comment(graded, result)),
)


def rulings(text):
    """Each line such as "fail walls count" is one slip, or doubt, under those rules."""
    found = {code: Ruling(code, "pass") for code in WEIGHTS}
    for line in text.splitlines():
        verdict, *codes = line.split() or [""]
        evidence = Evidence(verbatim(f"Slip in {'+'.join(codes)}."), flags=("--victory",))
        for code in codes if verdict in ("fail", "unsure") else ():
            found[code] = Ruling(code, verdict, (*found[code].evidence, evidence))
    return tuple(found.values())


def examine(student):
    programs = [file for file in student.files if file.suffix == ".py"]
    if not programs:
        return Examination()
    main = student.folder / student.hints.program if student.hints.program else programs[0]
    text = main.read_text(encoding="utf-8")
    if student.hints.victory:
        text = text.replace("unsure win", "")
    picture = stored("map", SQUARE, ".svg", student.pictures)
    works = [Work(line, picture=picture) for line in text.splitlines() if line.startswith("work")]
    name = main.relative_to(student.folder).as_posix()
    return Examination(
        rulings(text),
        main=name,
        was_chosen=len(programs) > 1,
        diagrams=(picture,),
        works=tuple(works),
    )


def compare(works, template, _students):
    given = {work.text for work in template}
    return likeness.compare(works, lambda a, b: float(a.text == b.text and a.text not in given))


def side_by_side(one, other, _left_out):
    return likeness.SideBySide("The same.", rows=((one.text, other.text),))


def exercise(flags=NO_FLAGS):
    rules = {
        code: Rule(code, verbatim(f"the rule of {code}"), verbatim(code), weight)
        for code, weight in WEIGHTS.items()
        if code not in flags.skip
    }
    return Exercise("Game", "milhao", rules, examine, compare, side_by_side, "", ("left", "right"))


def result(text="", participants=(), examination=None, **decided):
    """One student, with no folder."""
    submission = Submission("Estudante 1", 101, Path(), key="101")
    found = examination or Examination(() if text is None else rulings(text))
    decision = Decision(**decided)
    record = Record(submission, hints=decision.hints, examination=found)
    return Result(0, record, exercise(), WEIGHTS, decision, participants=tuple(participants))


def alone(student):
    return GradedClass("turma", student.exercise, [student], student.weights)


def run_grade(source="t", folder="out", flags=NO_FLAGS, language=None, **paths):
    """The graded class, and how many programs were judged."""

    def bar(count):
        counts.append(count)
        return nullcontext(lambda: None)

    counts = []
    paths = {name: Path(it) if isinstance(it, str) else it for name, it in paths.items()}
    request = GradeRequest(Path(source), Path(folder), language=language, **paths)
    prepare_folder(request, exercise)
    with ExitStack() as stack:
        run = ClassRun(request, exercise(flags), flags, stack)
        graded = run.grade(PAGES, Progress(nullcontext, bar))
    return graded, sum(counts)


def opened(folder="out"):
    return GradedFolder(Path(folder), exercise, PAGES)


def decide(folder, key, **changes):
    return folder.decide(key, folder.read().find(key).revision, **changes).find(key)


def table(file, separator=","):
    text = Path(file).read_bytes().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=separator))


def pages(folder="out"):
    with ZipFile(Path(folder, "feedback.zip")) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def write_decisions(students, folder="out", **others):
    document = {"format": 1, "students": students} | others
    Path(folder, "decisoes.json").write_text(json.dumps(document), encoding="utf-8")


def notes(graded):
    """The notes on the class, but for the one on programs that gave no work to compare."""
    return [note for note in graded.notes if "gave nothing to compare" not in note]
