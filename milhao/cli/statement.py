"""The options that adapt `play`, `judge` and `grade` to a teacher's version of the exercise."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

from labirinto.common.exercise_option import exercise_option, stated
from labirinto.common.language import _
from milhao.bank import Proposition
from milhao.game import EXERCISE, QuizRules

F = TypeVar("F", bound=Callable[..., Any])

_MOST_QUESTIONS = 50
# A prize cannot start with a zero, so "1,000" is refused instead of being read as two prizes.
_PRIZE = re.compile(r"0|[1-9][0-9]{0,8}|[1-9][0-9]{0,2}(\.[0-9]{3}){1,2}")


def statement_options(command: F) -> F:
    """Add --prizes, --keys, --any-case and --exercise. The first two are None if not given."""
    for option in (
        click.option("--any-case", is_flag=True, help=_("Accept the keys in lower case too.")),
        click.option(
            "--keys",
            metavar="C,E,P",
            callback=_read_keys,
            help=_("The keys for true, false and stop."),
        ),
        click.option(
            "--prizes",
            metavar="100,200,...",
            callback=_read_prizes,
            help=_("The prize after each question. There are as many questions as prizes."),
        ),
        exercise_option("milhao"),
    ):
        command = option(command)
    return command


known_answers_option = click.option(
    "--bank",
    "bank",
    type=click.Path(),
    metavar=_("FILE"),
    help=_("A bank with the right answers. The program's answers are checked against it."),
)


def known_answers(file: str | None) -> tuple[Proposition, ...]:
    """Read the teacher's bank. It is refused if it gives one proposition both answers."""
    if file is None:
        return ()
    # The readers take longer to load than the whole of `milhao play`.
    from milhao.checks import conflicts
    from milhao.cli.bank_files import open_bank, refuse

    reading = open_bank(file)
    refuse(file, reading.unreadable_answers + conflicts(reading))
    return reading.bank.propositions


def teachers_topics() -> dict[str, list[str]] | None:
    """The exercise file's topics with their keywords, or None. No flag sets them."""
    return (stated() or {}).get("topics")


def quiz_rules(
    prizes: tuple[int, ...] | None, keys: tuple[str, str, str] | None, any_case: bool
) -> QuizRules:
    """Build the quiz's rules from the options, using the standard exercise for those not given."""
    return QuizRules(prizes or EXERCISE.prizes, keys or EXERCISE.keys, any_case)


def _read_prizes(_context: object, _option: object, text: str | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    items = _split(text)
    if not all(map(_PRIZE.fullmatch, items)) or items[-1] == "0":
        message = _(
            "Give one whole number for each question, ending with the top prize, as in "
            "100,200,1000."
        )
        raise click.BadParameter(message)
    if len(items) > _MOST_QUESTIONS:
        message = _("A game has at most {count} questions.")
        raise click.BadParameter(message.format(count=_MOST_QUESTIONS))
    return tuple(int(item.replace(".", "")) for item in items)


def _read_keys(_context: object, _option: object, text: str | None) -> tuple[str, str, str] | None:
    if text is None:
        return None
    keys = _split(text)
    different = {key.casefold() for key in keys if key and key.isprintable()}
    if not len(keys) == len(different) == len(EXERCISE.keys):
        raise click.BadParameter(_("Give three different keys, for true, false and stop: V,F,S."))
    true, false, stop = keys
    return true, false, stop


def _split(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]
