"""`labirinto list`."""

import json

import click

from labirinto.analysis.phrases import difficulty_word
from labirinto.common.commands import Command
from labirinto.common.console import say_columns
from labirinto.common.language import _
from labirinto.files.shipped import DEFAULT, SHIPPED, shipped_file


@click.command("list", cls=Command, help=_("Name the mazes that come with the program."))
def command() -> None:
    rows = []
    for level, name in SHIPPED.items():
        maze = json.loads(shipped_file(name).read_bytes())
        title = maze["name"] + (" " + _("(default)") if name == DEFAULT else "")
        rows.append([name, difficulty_word(level), str(len(maze["crossroads"])), title])
    say_columns([_("maze"), _("difficulty"), _("crossroads"), _("title")], rows)
