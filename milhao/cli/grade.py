"""`milhao grade`."""

from typing import Any

import click

from labirinto.autograder.commands.grade import grade, grading_options
from labirinto.autograder.commands.rule_options import rule_options
from labirinto.common.commands import Command
from labirinto.common.language import _
from milhao.classwork import exercise
from milhao.cli.statement import (
    known_answers,
    known_answers_option,
    statement_options,
    teachers_topics,
)
from milhao.referee import rule_table


@click.command(
    "grade",
    cls=Command,
    help=_("Grade a class, from Moodle's ZIP or a folder. This runs the students' programs."),
)
@statement_options
@known_answers_option
@rule_options(rule_table())
@grading_options
def command(prizes: object, keys: object, any_case: bool, bank: str | None, **options: Any) -> None:
    statement = {"prizes": prizes, "keys": keys, "any_case": any_case}
    content = {"bank": known_answers(bank), "topics": teachers_topics()}
    given = {name: value for name, value in (statement | content).items() if value}
    grade(exercise, given, **options)
