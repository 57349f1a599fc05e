"""The mazes among a student's files."""

from dataclasses import dataclass, field
from pathlib import Path

from labirinto.autograder.classroom.examining.pictures import is_picture
from labirinto.autograder.classroom.exercise import Checked
from labirinto.autograder.running.sources import is_source
from labirinto.batch.folders import open_file
from labirinto.batch.owners import InputFile
from labirinto.checks import check
from labirinto.checks.sameness import fingerprint
from labirinto.common.findings import Finding
from labirinto.common.text import shorten
from labirinto.formats.protocol import Hints
from labirinto.maze import Maze

_MOST_OPENED = 60  # files
_MOST_MAZES = 3  # different ones, to try against the program and to compare


@dataclass(frozen=True)
class MazeFiles:
    """What checking each maze file found, and each different maze under its first file."""

    checked: list[Checked] = field(default_factory=list)
    mazes: dict[Path, Maze] = field(default_factory=dict)


def maze_files(folder: Path, files: list[Path], min_crossroads: int) -> MazeFiles:
    """Open and check the files as `check` does in a student's folder, the likeliest first."""
    others = sorted((file for file in files if not is_source(file)), key=_priority)
    names = [str(file) for file in others[:_MOST_OPENED]]
    found = MazeFiles()
    seen: set[bytes | None] = set()
    for name in names:
        file = Path(name)
        shown = file.relative_to(folder).as_posix()
        maze, error, _notes = open_file(InputFile(name, "student", True, "student", names), Hints())
        if maze:
            findings = tuple(check(maze, min_crossroads=min_crossroads))
            found.checked.append(Checked(shown, shorten(maze.author, 100), findings))
            if len(seen) < _MOST_MAZES and (maze_key := fingerprint(maze)) not in seen:
                seen.add(maze_key)
                found.mazes[file] = maze
        elif error and not is_picture(file):  # a photograph need not be meant to be read
            found.checked.append(Checked(shown, "", (Finding.unreadable(error),)))
    return found


def _priority(file: Path) -> tuple[bool, bool, int]:
    return is_picture(file), file.suffix.lower() != ".json", len(file.parts)
