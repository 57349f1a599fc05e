"""`milhao play`. The exercise's own lines go to stdout; extras go to stderr on a terminal."""

import sys
from typing import Any

import click
from click.core import ParameterSource

from labirinto.common.chance import fresh_seed
from labirinto.common.commands import GameCommand, Status, WholeNumber
from labirinto.common.console import ask, is_terminal, note, say, wrapped
from labirinto.common.language import _
from milhao import narrator
from milhao.bank import Bank, pool
from milhao.cli.statement import quiz_rules, statement_options
from milhao.game import Game, InvalidOptionException
from milhao.shuffle import draw


@click.command(
    "play",
    cls=GameCommand,
    help=_("Play a game. Answer each proposition with C (true), E (false) or P (stop)."),
)
@click.option(
    "--bank",
    "bank_file",
    type=click.Path(),
    metavar=_("FILE"),
    help=_("Play your own bank: a spreadsheet, JSON, GIFT, Aiken or Moodle XML."),
)
@click.option("--shuffle", is_flag=True, help=_("Draw the propositions from the whole bank."))
@click.option(
    "--seed",
    type=WholeNumber(),
    help=_("Shuffle the propositions. The same N always draws the same ones."),
)
@click.option("--explain", is_flag=True, help=_("Explain the right answer after each question."))
@statement_options
def command(
    bank_file: str | None, shuffle: bool, seed: int | None, explain: bool, **statement: Any
) -> None:
    rules = quiz_rules(**statement)
    bank = pool() if bank_file is None else _playable_bank(bank_file, rules.rounds)
    fresh = fresh_seed() if shuffle and seed is None else None
    seed = fresh if seed is None else seed
    propositions = bank.propositions if seed is None else draw(bank, seed, rules.rounds)
    game = Game(propositions[: rules.rounds], rules)
    _show(narrator.opening(rules, bank.name, fresh) + narrator.turn(game))
    try:
        while not game.is_over:
            game, lines = narrator.respond(game, ask(narrator.prompt(rules)), explain=explain)
            _show(lines)
    except InvalidOptionException as error:
        note(f"{type(error).__name__}: {error}")
        sys.exit(Status.NO)
    if seed is None and len(bank.propositions) > rules.rounds:
        _show([narrator.other_questions()])


def _show(lines: list[narrator.Speech]) -> None:
    for parts, is_aside in lines:
        if not is_aside:
            say(*parts)
        elif is_terminal(sys.stderr):
            match parts:
                case [str(prose)]:
                    note(wrapped(prose))
                case _:  # wrapping each piece would drop the spaces between them
                    note(*parts)


def _playable_bank(file: str, rounds: int) -> Bank:
    # The readers take longer to load than the rest of the game.
    from milhao.checks import check
    from milhao.cli.bank_files import open_bank, refuse, warn
    from milhao.findings import UNPLAYABLE

    reading = open_bank(file)
    source = click.get_current_context().get_parameter_source("bank_file")
    if source is ParameterSource.DEFAULT_MAP and len(reading.entries) < rounds:
        # An exercise file's bank is there to check answers, and need not hold a whole game.
        note(_("{file} is too small for a game, so the built-in bank is used.").format(file=file))
        return pool()
    errors = [finding for finding in check(reading, rounds) if finding.is_error]
    refuse(file, [error for error in errors if error.code in UNPLAYABLE])
    warn(file, errors)
    return reading.bank
