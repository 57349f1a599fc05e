"""`labirinto new`."""

import re

import click

from labirinto.cli.outputs import announce
from labirinto.common.commands import Command, force_option
from labirinto.common.console import say
from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.common.writing import ensure_writable, write_bytes
from labirinto.formats.drawing import blank


@click.command(
    "new",
    cls=Command,
    help=_("Write a walled grid to draw a maze in. SIZE is columns x rows, such as 8x8."),
)
@click.argument("size", default="8x8", metavar=_("[SIZE]"))
@click.option("-o", "--output", "out", metavar=_("OUT"), help=_("The .txt file to write."))
@force_option
def command(size: str, out: str | None, force: bool) -> None:
    sides = re.fullmatch(r"\s*(\d{1,3})\s*[xX×]\s*(\d{1,3})\s*", size)
    if sides is None or min(int(sides[1]), int(sides[2])) < 2:
        raise InputError(_("Give the size as columns x rows, each from 2 to 999, such as 8x8."))
    grid = blank(int(sides[1]), int(sides[2]))
    if out is None or out == "-":
        say(grid.decode().rstrip())
        return
    if not out.lower().endswith(".txt"):
        raise InputError(_("A drawing's name must end in .txt."), file=out)
    ensure_writable(out, force=force)
    write_bytes(out, grid)
    announce(out)
