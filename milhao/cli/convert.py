"""`milhao convert`."""

import click

from labirinto.common.commands import Command, force_option
from labirinto.common.console import note, progress, say
from labirinto.common.errors import InputError
from labirinto.common.language import _, ngettext
from labirinto.common.writing import ensure_writable, write_bytes
from milhao.checks import beyond_plain_text, conflicts
from milhao.cli.bank_files import open_bank, refuse, warn
from milhao.formats import losses, writer_for


@click.command(
    "convert",
    cls=Command,
    help=_(
        "Write the true/false questions of IN to OUT, whose suffix picks the format: "
        ".json, .csv, or .gift or .txt for Moodle."
    ),
)
@click.argument("source", metavar=_("IN"))
@click.argument("target", metavar=_("OUT"))
@force_option
def command(source: str, target: str, force: bool) -> None:
    write = writer_for(target)
    ensure_writable(target, force=force, source=source)
    reading = open_bank(source)
    refuse(source, reading.unreadable_answers)
    warn(source, [*reading.findings, *conflicts(reading), *beyond_plain_text(reading)])
    bank = reading.bank
    if not bank.propositions:
        raise InputError(_("There is no true/false question to convert."), file=source)
    with progress(_("Writing {file}").format(file=target)):
        written = write(bank)
        lost = losses(bank, written)
        write_bytes(target, written)
    if lost:
        message = _("{file}: This format cannot hold: {lost}.")
        note(message.format(file=target, lost=", ".join(lost)))
    count = len(bank.propositions)
    message = ngettext(
        "Wrote {count} proposition to {file}.", "Wrote {count} propositions to {file}.", count
    )
    say(message.format(count=count, file=target))
