"""Opening the mazes named on the command line, and the options for reading them."""

import click
from click.decorators import FC

from labirinto.checks import check
from labirinto.common.commands import WholeNumber, note_warning
from labirinto.common.console import note, progress
from labirinto.common.errors import place
from labirinto.common.exercise_option import exercise_option
from labirinto.common.language import _, ngettext
from labirinto.files import load
from labirinto.files.shipped import DEFAULT
from labirinto.maze import MIN_CROSSROADS, Maze


def statement_options(command: FC) -> FC:
    """Add --exercise, and --min-crossroads, which the exercise file may set."""
    minimum = click.option(
        "--min-crossroads",
        type=WholeNumber(),
        default=MIN_CROSSROADS,
        show_default=True,
        help=_("The fewest crossroads allowed."),
    )
    return exercise_option("labirinto")(minimum(command))


def hint_options(command: FC) -> FC:
    """Add --start, --exit and --wall, which the command passes on as `**hints`."""
    for flag, metavar, explanation in (
        ("--wall", _("CHARS"), _("The characters that stand for walls in a block drawing.")),
        ("--exit", "X", _("The exit, given as a mark, as column,row or as a number.")),
        ("--start", "X", _("The start, given as a mark, as column,row or as a number.")),
    ):
        command = click.option(flag, metavar=metavar, help=explanation)(command)
    return command


def or_default(name: str | None) -> str:
    """Return the name given. If there is none, tell the user that the default maze is used."""
    if name is None:
        message = _('No maze was named, so this is "{name}". labirinto list shows the others.')
        note(message.format(name=DEFAULT))
    return DEFAULT if name is None else name


def open_maze(name: str, hints: dict[str, str | None]) -> Maze:
    """Open a maze file or a built-in maze, and print any notes on how it was read."""
    with progress(_("Reading {file}").format(file=name)):
        maze = load(name, **hints)
    for line in maze.source.notes:
        note(f"{name}: {line}")
    for found in maze.source.findings:
        if found.code == "unclear-drawing":  # the maze may not be the one that was meant
            note_warning(f"{place(name, found.line)}: {found.message}")
    return maze


def warn_of_errors(maze: Maze) -> None:
    """Warn that a maze about to be played or shared has errors, and print the first one."""
    if errors := [found for found in check(maze) if found.is_error]:
        message = ngettext(
            "This maze is a draft with {count} error, which labirinto check explains.",
            "This maze is a draft with {count} errors, which labirinto check explains.",
            len(errors),
        )
        note_warning(message.format(count=len(errors)))
        note(f"  {errors[0].message}")
