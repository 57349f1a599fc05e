"""What both `judge` commands share: their options, their output and their exit status."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

import click

from labirinto.autograder.commands.terminal import say_judgement
from labirinto.autograder.judging.scoring import (
    Weights,
    grade_sentence,
    suggested_grade,
    weights_of,
)
from labirinto.autograder.judging.verdicts import Judgement, MainFile, Rule
from labirinto.autograder.running.sandbox.bubblewrap import why_unconfined
from labirinto.autograder.running.sandbox.processes import STOP_SIGNALS
from labirinto.common.commands import Status
from labirinto.common.console import ask, is_terminal, note, progress, say, say_json
from labirinto.common.language import _

J = TypeVar("J", bound=Judgement)

program_argument = click.argument("program", metavar=_("PROGRAM"))
opening_option = click.option(
    "--opening",
    multiple=True,
    metavar=_("LINE"),
    help=_("What to type before the game begins, such as a name. Repeat it for each line."),
)
main_option = click.option(
    "--main",
    metavar=_("FILE"),
    help=_("The file in which the program starts, if the folder or ZIP has several programs."),
)
trust_option = click.option(
    "--trust",
    is_flag=True,
    help=_("Run a program that writes files or uses the network, even if it cannot be confined."),
)


def judge_as_chosen(
    judge: Callable[[str | None], J], program: str, main: str | None, *, may_ask: bool
) -> J:
    """Call `judge` with the main file. If it is unclear which that is, a person is asked."""

    def judge_from(file: str | None) -> J:
        with cleaning_up_if_stopped(), progress(_("Playing {file}").format(file=program)):
            return judge(file)

    judgement = judge_from(main)
    if not (judgement.main.is_unclear and may_ask and is_terminal(sys.stdin)):
        return judgement
    likeliest, chosen = judgement.main.file, _ask_which(judgement.main)
    if chosen is None:
        return judgement
    if chosen != likeliest:
        return judge_from(chosen)
    return replace(judgement, main=replace(judgement.main, is_unclear=False))


def _ask_which(main: MainFile) -> str | None:
    """The file that the user picks, or None if the input ends first."""
    files = {str(number): file for number, file in enumerate((main.file, *main.others), 1)}
    note(_("There are several programs here. Which is yours? Next time, name it with --main."))
    for number, file in files.items():
        note(f"  {number}. {file}")
    while (answer := ask(_("Type its number: "))) is not None:
        if answer in files:
            return files[answer]
    return None


@contextmanager
def cleaning_up_if_stopped() -> Iterator[None]:
    """Make a request to stop unwind as Ctrl-C does, so that no program or file is left behind."""
    fatal = [number for number in STOP_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda received, _frame: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def exit_status(judgement: Judgement) -> Status:
    """0 if no rule fails, 1 if one does, and 2 if nothing could be tested."""
    if judgement.is_untested:
        return Status.UNUSABLE
    return Status.DONE if judgement.ok else Status.NO


def tell(judgement: Judgement, rules: Sequence[Rule], weights: Weights, *, as_json: bool) -> None:
    """Print the judgement and, if the teacher gave weights, the grade that it suggests."""
    _note_choices(judgement)
    grade = suggested_grade(judgement.rules, weights_of(rules, weights)) if weights else None
    if as_json:
        say_json(judgement.as_json() | {"grade": grade})
        return
    say_judgement(judgement, rules)
    if weights:
        say(grade_sentence(grade))


def _note_choices(judgement: Judgement) -> None:
    """Tell on stderr of the choices made in finding the program, and if it ran unconfined."""
    if judgement.runs and (reason := why_unconfined()):
        note(str(reason))
    for message in judgement.all_notes:
        note(f"{judgement.program}: {message}")
