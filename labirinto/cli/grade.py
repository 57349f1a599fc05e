"""`labirinto grade`."""

from typing import Any

import click

from labirinto.common.command_grading import grade, grading_options
from labirinto.common.commands import Command, WholeNumber
from labirinto.common.language import _
from labirinto.grading import exercise
from labirinto.maze import MIN_CROSSROADS


@click.command(
    "grade",
    cls=Command,
    help=_("Grade a class, from Moodle's ZIP or a folder. This runs the students' programs."),
)
@click.option(
    "--min-crossroads",
    type=WholeNumber(),
    default=MIN_CROSSROADS,
    show_default=True,
    help=_("The fewest crossroads allowed."),
)
@grading_options
def command(min_crossroads: int, **options: Any) -> None:
    grade(exercise(min_crossroads), **options)
