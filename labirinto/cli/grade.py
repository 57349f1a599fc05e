"""`labirinto grade`."""

from typing import Any

import click
from click.core import ParameterSource

from labirinto.autograder.commands.grade import grade, grading_options
from labirinto.autograder.commands.rule_options import rule_options
from labirinto.cli.inputs import statement_options
from labirinto.common.commands import Command
from labirinto.common.language import _
from labirinto.referee import rule_table
from labirinto.referee.classwork import exercise


@click.command(
    "grade",
    cls=Command,
    help=_("Grade a class, from Moodle's ZIP or a folder. This runs the students' programs."),
)
@statement_options
@rule_options(rule_table())
@grading_options
def command(min_crossroads: int, **options: Any) -> None:
    source = click.get_current_context().get_parameter_source("min_crossroads")
    given = {} if source is ParameterSource.DEFAULT else {"min_crossroads": min_crossroads}
    grade(exercise, given, **options)
