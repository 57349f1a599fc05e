"""`milhao judge`."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from labirinto.autograder.commands.judge import (
    exit_status,
    judge_as_chosen,
    main_option,
    opening_option,
    tell,
    trust_option,
)
from labirinto.autograder.commands.rule_options import rule_options
from labirinto.common.commands import Command, force_option, json_option, note_warning
from labirinto.common.console import note
from labirinto.common.language import _, ngettext
from labirinto.common.writing import ensure_writable, write_bytes
from milhao.bank import Bank
from milhao.cli.statement import (
    known_answers,
    known_answers_option,
    quiz_rules,
    statement_options,
    teachers_topics,
)
from milhao.formats import writer_for
from milhao.referee import QuizJudgement, judge, rule_table


@click.command(
    "judge",
    cls=Command,
    help=_(
        "Play your own Jogo do milhão, and tell which of the exercise's rules it breaks. "
        "PROGRAM is a .java or .py file, a project's folder, or a ZIP of one."
    ),
)
@click.argument("program", metavar=_("[PROGRAM]"), required=False)
@click.option("--browser", is_flag=True, help=_("Choose and test the program in your browser."))
@click.option(
    "-o",
    "--output",
    "target",
    metavar=_("OUT"),
    help=_("Write its questions and answers as a bank: .json, .csv or .gift."),
)
@statement_options
@known_answers_option
@rule_options(rule_table())
@opening_option
@main_option
@trust_option
@json_option
@force_option
def command(
    program: str | None,
    browser: bool,
    target: str | None,
    bank: str | None,
    skip: tuple[str, ...],
    weights: dict[str, float],
    opening: tuple[str, ...],
    main: str | None,
    trust: bool,
    as_json: bool,
    force: bool,
    **statement: Any,
) -> None:
    rules, topics = quiz_rules(**statement), teachers_topics()
    judge_quiz = partial(judge, rules=rules, topics=topics, bank=known_answers(bank), skip=skip)
    if browser:
        if program or main or target or opening or trust or as_json:
            message = _("--browser takes no PROGRAM, -o, --json, --main, --opening or --trust.")
            raise click.UsageError(message)
        from milhao.cli.panel import quiz_referee, serve_panel  # only here is Flask needed

        return serve_panel(quiz_referee(judge_quiz, rules), weights)
    if program is None:
        raise click.UsageError(_("Name the PROGRAM, or add --browser to choose it there."))
    if target is not None:
        writer_for(target)
        ensure_writable(target, force=force, source=program)

    def judge_from(file: str | None) -> QuizJudgement:
        return judge_quiz(program, opening=opening, main=file, trust=trust)

    judgement = judge_as_chosen(judge_from, program, main, may_ask=not as_json)
    tell(judgement, rule_table(rules), weights, as_json=as_json)
    if target is not None:
        _write_bank(judgement, target)
    sys.exit(exit_status(judgement))


def _write_bank(judgement: QuizJudgement, target: str) -> None:
    if not (count := len(judgement.propositions)):
        note_warning(_("No question was found, so {file} was not written.").format(file=target))
        return
    bank = Bank(judgement.propositions, Path(judgement.program).resolve().stem)
    write_bytes(target, writer_for(target)(bank))
    message = ngettext(
        "Wrote {count} proposition to {file}.", "Wrote {count} propositions to {file}.", count
    )
    note(message.format(count=count, file=target))
