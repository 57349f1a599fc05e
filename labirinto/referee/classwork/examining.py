"""One student's program and mazes: judged, checked and drawn."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from labirinto.autograder.classroom.examining.pictures import shrunk
from labirinto.autograder.classroom.exercise import Examination, StoredPicture, StudentFiles, Work
from labirinto.autograder.message import Message, verbatim
from labirinto.autograder.running.finding.project import NoProgramError
from labirinto.files import encode
from labirinto.generation.setting import SETTING_FILES, read_setting
from labirinto.maze import Maze
from labirinto.referee import MazeJudgement, judge
from labirinto.referee.classwork.handed_in import maze_files
from labirinto.referee.classwork.shapes import likeness, shape_of

_MOST_DRAWN = 2000  # crossroads


def examine(student: StudentFiles, min_crossroads: int) -> Examination:
    """Check the student's mazes, and judge their program against the one that it follows."""
    own_files = [file for file in student.files if file not in student.templates]
    own = maze_files(student.folder, own_files, min_crossroads)
    teachers = maze_files(student.folder, sorted(student.templates), min_crossroads)
    handed_in = own if own.checked else teachers
    try:
        judgement, given = _judge(student, handed_in.mazes, min_crossroads)
    except NoProgramError as error:
        judgement, given = MazeJudgement("", 0, (), notes=(verbatim(error.message),)), None
    shown = _to_draw(judgement, given or next(iter(handed_in.mazes), None), handed_in.mazes)
    drawn = {name: _diagram(caption, maze, student) for name, caption, maze in shown}
    note = Message("Most of the class has {file} too, so it was taken for the teacher's template.")
    count = judgement.crossroads
    summary = Message("{count} crossroads", "{count} crossroads").format(count=count or 0)
    progress = judgement.maze_progress
    found = Examination.of(judgement, is_unfinished=bool(progress and progress.unwritten))
    return replace(
        found,
        summary=summary if count else "",
        notes=(*judgement.notes, *(note.format(file=file.name) for file in teachers.checked)),
        cautions=(*found.cautions, *_generated(own.mazes)),
        checked=tuple(handed_in.checked),
        diagrams=tuple(filter(None, drawn.values())),
        works=tuple(
            Work(encode(maze, ".json").data.decode(), name, drawn.get(name))
            for name, maze in _to_compare(student, judgement.maze, own.mazes, teachers.mazes)
        ),
    )


def _generated(mazes: dict[Path, Maze]) -> Iterator[Message]:
    """A caution for each file that `generate` wrote. It signs a maze, and has few introductions."""
    introductions = {read_setting(file).intro for file in SETTING_FILES}
    message = Message('{file} was made by "labirinto generate". Was that allowed?')
    for file, maze in mazes.items():
        if maze.author.startswith("labirinto generate") or maze.intro in introductions:
            yield message.format(file=file.name)


def _judge(
    student: StudentFiles, mazes: dict[Path, Maze], min_crossroads: int
) -> tuple[MazeJudgement, Path | None]:
    """Judge the program against the first maze that it may follow. Also return that maze's file.

    If it follows none, it is judged against the student's first maze. A maze of the teacher's may
    be only an example, so a program never fails for not following it.
    """
    hints = student.hints
    play = partial(
        judge,
        student.folder,
        main=hints.program,
        min_crossroads=min_crossroads,
        keys=hints.keys,
        opening=hints.opening,
        victory=hints.victory,
        trust=hints.trust,
    )
    judged = []
    for file, maze in mazes.items():
        judgement = play(maze=maze)
        if _verdict(judgement, "matches-maze") != "fail":
            # A maze that is too small is not final. Judged without it, the program may have enough
            # crossroads, since each entrance to an ending then counts as one.
            if _verdict(judgement, "enough-crossroads") != "fail":
                return judgement, file
            judged = [(judgement, file)]
            break
        if file not in student.templates:
            judged.append((judgement, file))
    if not judged:
        return play(), None
    # A rule that passes without the maze still passes, since the maze may be the wrong file.
    judgement, file = judged[0]
    alone = play(main=judgement.main.file)
    passes = {ruling.code: ruling for ruling in alone.rules if ruling.verdict == "pass"}
    return replace(judgement, rules=tuple(passes.get(r.code, r) for r in judgement.rules)), file


def _verdict(judgement: MazeJudgement, code: str) -> str:
    return next((ruling.verdict for ruling in judgement.rules if ruling.code == code), "")


def _to_draw(
    judgement: MazeJudgement, file: Path | None, mazes: dict[Path, Maze]
) -> Iterator[tuple[str, Message, Maze]]:
    """The mazes to draw, each after its file's name and its caption. A played maze has no name.

    If the program follows the file, only the file is drawn, since it has the student's positions.
    """
    if file and _verdict(judgement, "matches-maze") == "pass":
        caption = Message("The maze that the program plays, as in {file}.")
        yield file.name, caption.format(file=file.name), mazes[file]
        return
    if judgement.maze:
        caption = Message("The maze that the program plays.")
        yield "", sum(map(verbatim, judgement.caveats), caption), judgement.maze
    if file:
        yield file.name, Message("The maze in {file}.").format(file=file.name), mazes[file]


def _diagram(caption: Message, maze: Maze, student: StudentFiles) -> StoredPicture | None:
    # matplotlib is slow to load, and only a worker draws.
    from labirinto.views.diagram.files import to_png
    from labirinto.views.diagram.sheet import compose

    if len(maze.graph) > _MOST_DRAWN:
        return None
    # The picture goes back to the student, and a copied maze may name its author.
    return shrunk(caption, to_png(compose(replace(maze, name="", author="")).page), student)


def _to_compare(
    student: StudentFiles, played: Maze | None, own: dict[Path, Maze], teachers: dict[Path, Maze]
) -> Iterator[tuple[str, Maze]]:
    """Each different maze that may be the student's work, with the name of its file if it has one.

    A doubtful template counts only if the student has no other maze.
    """
    mazes = {file.name: maze for file, maze in own.items()}
    if played and not student.has_only_template_code:
        mazes[""] = played
    mazes = mazes or {f.name: maze for f, maze in teachers.items() if f in student.doubtful}
    handed_out = (maze for file, maze in teachers.items() if file not in student.doubtful)
    seen = list(filter(None, map(shape_of, handed_out)))
    for name, maze in mazes.items():
        if (shape := shape_of(maze)) and all(likeness(shape, known) < 1 for known in seen):
            seen.append(shape)
            yield name, maze
