"""`labirinto convert`."""

import click

from labirinto.cli.inputs import hint_options, open_maze, warn_of_errors
from labirinto.cli.outputs import write_maze
from labirinto.common.commands import Command, force_option
from labirinto.common.console import note, progress
from labirinto.common.errors import blaming, place
from labirinto.common.language import _, listing
from labirinto.common.writing import ensure_writable
from labirinto.files import writable_suffix
from labirinto.files.shipped import locate
from labirinto.layout import with_layout
from labirinto.layout.numbering import new_numbers, renumbered
from labirinto.maze import Maze


@click.command(
    "convert",
    cls=Command,
    help=_(
        "Write a maze in another format. IN may be JSON, a drawing, a picture, a table or GraphML;"
        " OUT ends in .json, .txt, .csv, .graphml, .dot or .html (a page to play it in)."
    ),
)
@click.argument("name", metavar=_("IN"))
@click.argument("out", metavar=_("OUT"))
@click.option("--layout", is_flag=True, help=_("Work out the positions afresh, and store them."))
@click.option("--renumber", is_flag=True, help=_("Number the crossroads in reading order, from 1."))
@force_option
@hint_options
def command(
    name: str, out: str, layout: bool, renumber: bool, force: bool, **hints: str | None
) -> None:
    suffix = writable_suffix(out)
    ensure_writable(out, force=force, source=locate(name))
    maze = open_maze(name, hints)
    for found in maze.source.findings:
        if found.code != "unclear-drawing":  # `open_maze` has reported these
            note(f"{place(name, found.line)}: {found.message}")
    if any(found.code == "duplicate-key" for found in maze.source.findings):
        note(_("Where a key appears twice, only its first value was kept."))
    if layout:
        with progress(_("Working out positions")):
            maze = with_layout(maze)
    if renumber:
        maze = _renumber(maze)
    with blaming(name):
        write_maze(maze, out)
    if suffix == ".html":
        warn_of_errors(maze)


def _renumber(maze: Maze) -> Maze:
    """Renumber the crossroads in reading order, and print which numbers change."""
    new = new_numbers(maze)
    if changes := [f"{old} -> {new[old]}" for old in sorted(new) if old != new[old]]:
        message = _("Numbers changed: {changes}. If a program uses the old numbers, update it too.")
        note(message.format(changes=listing(changes)))
    return renumbered(maze, new)
