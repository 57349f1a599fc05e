"""`milhao play`: the transcript goes to stdout, and the show around it to a terminal's stderr."""

import sys

import click

from labirinto.common.chance import fresh_seed
from labirinto.common.commands import Command, Status, WholeNumber, speak_portuguese
from labirinto.common.console import ask, is_terminal, note, say
from labirinto.common.language import _
from labirinto.common.text import Styled, one_line
from milhao import narrator
from milhao.bank import Bank, Proposition, pool
from milhao.game import ROUNDS, STOP, Game, InvalidOptionException
from milhao.lottery import draw


@click.command(
    "play",
    cls=Command,
    help=_("Play a game. Answer each proposition with C (true), E (false) or P (stop)."),
)
@click.option(
    "--bank",
    "bank_file",
    metavar=_("FILE"),
    help=_("Play your own bank: JSON, GIFT, Moodle XML, CSV or Open Trivia DB."),
)
@click.option("--shuffle", is_flag=True, help=_("Draw ten propositions from the whole bank."))
@click.option("--seed", type=WholeNumber(), help=_("Shuffle, with the same draw for the same N."))
@click.option("--explain", is_flag=True, help=_("Tell why, after each answer."))
def command(bank_file: str | None, shuffle: bool, seed: int | None, explain: bool) -> None:
    speak_portuguese()
    bank = pool() if bank_file is None else _playable_bank(bank_file)
    _show(*narrator.title(bank.name))
    _show(narrator.RULES)
    is_shuffled = shuffle or seed is not None
    game = Game(_drawn(bank, seed) if is_shuffled else bank.propositions[:ROUNDS])
    try:
        while not game.is_over:
            game = _turn(game, explain)
    except InvalidOptionException as error:
        note(f"{type(error).__name__}: {error}")
        sys.exit(Status.NO)
    _show()
    say(Styled(narrator.result(game)))


def _playable_bank(file: str) -> Bank:
    from milhao.checks import check
    from milhao.cli.bank_files import open_bank, refuse, warn
    from milhao.findings import UNPLAYABLE

    reading = open_bank(file)
    errors = [finding for finding in check(reading) if finding.is_error]
    refuse(file, [error for error in errors if error.code in UNPLAYABLE])
    warn(file, errors)
    return reading.bank


def _drawn(bank: Bank, seed: int | None) -> tuple[Proposition, ...]:

    if seed is None:
        seed = fresh_seed()
        _show(narrator.how_to_repeat(seed))
    return draw(bank, seed)


def _turn(game: Game, explain: bool) -> Game:
    _show()
    _show(*narrator.stakes(game))
    say(one_line(game.proposition.text))
    after = game.press(_next_key())
    if not after.stopped:
        _show(narrator.verdict(after))
        if explain:
            say(narrator.explanation(game.proposition))
    return after


def _next_key() -> str:
    while (typed := ask(narrator.PROMPT)) == "":
        pass
    return STOP if typed is None else typed


def _show(*parts: str | Styled) -> None:
    if is_terminal(sys.stderr):
        note(*parts)
