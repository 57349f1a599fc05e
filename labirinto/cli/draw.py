"""`labirinto draw`."""

import sys
from pathlib import Path

import click

from labirinto.batch.folders import no_mazes, open_file
from labirinto.batch.owners import input_files
from labirinto.cli.inputs import hint_options, open_maze, or_default
from labirinto.cli.outputs import announce, ensure_diagram_target, write_diagram, write_maze
from labirinto.common.commands import Command, Status, force_option, note_error
from labirinto.common.console import note, progress, say
from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.common.writing import ensure_writable, write_bytes
from labirinto.files import encode
from labirinto.files.shipped import locate
from labirinto.formats.protocol import Hints
from labirinto.views.diagram.files import to_pdf
from labirinto.views.diagram.sheet import compose


@click.command(
    "draw",
    cls=Command,
    help=_("Draw the numbered diagram. A folder gives a PDF with a page for each maze."),
)
@click.argument("name", required=False, metavar=_("[MAZE]"))
@click.argument("second", required=False, metavar=_("[OUT]"))
@click.option(
    "-o",
    "--output",
    "out",
    metavar=_("OUT"),
    help=_("A .png, .svg, .pdf or .txt file, or - for the terminal."),
)
@click.option("--solution", is_flag=True, help=_("Mark the shortest way."))
@click.option("--heat", is_flag=True, help=_("Colour each crossroads by the chance of winning."))
@force_option
@hint_options
def command(
    name: str | None,
    second: str | None,
    out: str | None,
    solution: bool,
    heat: bool,
    force: bool,
    **hints: str | None,
) -> None:
    if second is not None and out is not None:
        raise click.UsageError(_("Name the output once: after the maze, or with -o."))
    name, out = or_default(name), second or out
    source = locate(name)
    if source.is_dir():
        out = out or f"{source.resolve().name}.pdf"
        if not out.lower().endswith(".pdf"):
            raise InputError(
                _("A folder is drawn as one PDF: the name must end in .pdf."), file=out
            )
        ensure_diagram_target(out, None, force=force)
        sys.exit(_draw_folder(name, out, Hints(**hints), solution, heat))
    out = out or f"{source.stem}.png"
    if out == "-" or out.lower().endswith(".txt"):
        if solution or heat:
            raise click.UsageError(_("--solution and --heat need a .png, .svg or .pdf file."))
        _draw_as_text(name, out, hints, force)
    else:
        maze = open_maze(name, hints)
        ensure_diagram_target(out, source, force=force)
        write_diagram(maze, out, solution=solution, heat=heat)


def _draw_as_text(name: str, out: str, hints: dict[str, str | None], force: bool) -> None:
    maze = open_maze(name, hints)
    if out != "-":
        ensure_writable(out, force=force, source=locate(name))
        write_maze(maze, out)
        return
    drawing, losses = encode(maze, ".txt")
    say(drawing.decode().rstrip())
    for loss in losses:
        note(loss)


def _draw_folder(folder: str, out: str, hints: Hints, solution: bool, heat: bool) -> Status:
    files, mazes, status = list(input_files([folder])), {}, Status.DONE
    for entry in files:
        maze, error, notes = open_file(entry, hints)
        for line in notes:
            note(line)
        if error:
            note_error(str(error))
            status = Status.UNUSABLE
        elif maze is not None:
            # Never overwrite an input: a diagram may be the only copy of its maze.
            ensure_writable(out, force=True, source=entry.name)
            mazes[Path(entry.name).relative_to(folder).as_posix()] = maze
    if not mazes:
        raise no_mazes(files)
    with progress(_("Drawing")):
        pages = (
            compose(maze, solution=solution, heat=heat, source=file).page
            for file, maze in mazes.items()
        )
        write_bytes(out, to_pdf(pages))
    announce(out)
    return status
