"""`labirinto edit`."""

from pathlib import Path

import click

from labirinto.autograder.commands.judge import cleaning_up_if_stopped
from labirinto.autograder.commands.rule_options import rule_options
from labirinto.cli.inputs import hint_options, statement_options
from labirinto.common.commands import Command, note_warning
from labirinto.common.console import note, progress
from labirinto.common.language import _
from labirinto.common.serving import browser_options, serve
from labirinto.editor.app import editor_with_panel
from labirinto.editor.files import with_suffix
from labirinto.editor.session import Session
from labirinto.files.shipped import locate
from labirinto.formats.protocol import Hints
from labirinto.referee import rule_table


@click.command(
    "edit",
    cls=Command,
    help=_(
        "Draw a maze with the mouse, in your browser. It is checked and saved as you draw. "
        "FILE is meu.json unless you name another; if it is not there, it starts as an 8x8 grid."
    ),
)
@click.argument("name", default="meu.json", metavar=_("[FILE]"))
@browser_options
@statement_options
@rule_options(rule_table())
@hint_options
def command(
    name: str,
    no_browser: bool,
    port: int,
    min_crossroads: int,
    skip: tuple[str, ...],
    weights: dict[str, float],
    **hints: str | None,
) -> None:
    path = locate(name) if locate(name).exists() else Path(with_suffix(name))
    with progress(_("Reading {file}").format(file=name)):
        session = Session(path, Hints(**hints), min_crossroads)
    for line in session.file.maze.source.notes if session.file.maze else ():
        note(f"{name}: {line}")  # how the file was read, which may name a flag
    message = _("Editing {file} at that address. Keep this window open; Ctrl-C ends it.")
    with cleaning_up_if_stopped(), editor_with_panel(session, skip, weights) as pages:
        try:
            serve(pages, message.format(file=path.name), port=port, no_browser=no_browser)
        finally:
            if session.has_unsaved_work:
                note_warning(_("The latest changes could not be saved."))
