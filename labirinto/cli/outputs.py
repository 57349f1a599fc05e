"""Writing mazes and diagrams, for the commands that share the job."""

from collections.abc import Sequence
from pathlib import Path

from labirinto.common.console import note, progress
from labirinto.common.errors import FilePath, InputError
from labirinto.common.language import _
from labirinto.common.writing import ensure_writable, write_bytes
from labirinto.files import save
from labirinto.formats.signature import is_signed
from labirinto.maze import Maze


def ensure_diagram_target(out: str, source: FilePath | None, *, force: bool) -> None:
    """Raise `InputError` unless a diagram may be written under this name.

    An existing file is replaced only with --force, or if it is a diagram that labirinto drew.
    """
    target = Path(out)
    if target.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(_("A diagram's name must end in .png, .svg or .pdf."), file=out)
    ours = target.is_file() and is_signed(target.read_bytes())
    ensure_writable(out, force=force or ours, source=source)


def write_diagram(
    maze: Maze, out: str, *, solution: bool = False, heat: bool = False, trail: Sequence[int] = ()
) -> None:
    """Draw the maze into a file, and say so."""
    with progress(_("Drawing")):
        from labirinto.views.diagram.files import render
        from labirinto.views.diagram.sheet import compose

        diagram = compose(maze, solution=solution, heat=heat, trail=trail)
        write_bytes(out, render(diagram.page, Path(out).suffix.lower()))
    announce(out, diagram.notes)


def write_maze(maze: Maze, out: FilePath) -> None:
    """Save the maze, and print its file's name and anything that the format left out."""
    with progress(_("Writing {file}").format(file=out)):
        losses = save(maze, out)
    announce(out, losses)


def announce(out: FilePath, notes: Sequence[str] = ()) -> None:
    """Say that a file was written, after any notes about it."""
    for line in notes:
        note(line)
    note(_("Wrote {file}").format(file=out))
