"""`labirinto solve`."""

import sys
from dataclasses import asdict
from typing import Literal

import click

from labirinto.analysis.routes import solve
from labirinto.cli.inputs import hint_options, open_maze
from labirinto.common.commands import Command, Status, WholeNumber, json_option
from labirinto.common.console import progress, say, say_json
from labirinto.common.errors import blaming
from labirinto.common.language import _, ngettext, numeral


@click.command("solve", cls=Command, help=_("Find the shortest way that avoids every hazard."))
@click.argument("name", metavar=_("MAZE"))
@click.option(
    "--by",
    type=click.Choice(["moves", "length"]),
    default="moves",
    help=_("Fewest moves (the default), or fewest cells."),
)
@click.option("--to", type=WholeNumber(), help=_("Go to this crossroads instead of the exit."))
@json_option
@hint_options
def command(
    name: str,
    by: Literal["moves", "length"],
    to: int | None,
    as_json: bool,
    **hints: str | None,
) -> None:
    maze = open_maze(name, hints)
    with blaming(name), progress(_("Solving")):
        solution = solve(maze, by=by, to=to)
    if as_json:
        say_json(asdict(solution) if solution else dict.fromkeys(("route", "moves", "length")))
    elif solution is None:
        message = _("There is no way from {start} to {goal} that avoids every hazard.")
        say(message.format(start=maze.start, goal=maze.exit if to is None else to))
    else:
        say(_("Route: {route}").format(route=" ".join(map(str, solution.route))))
        moves = _("Moves ({count}): {moves}")
        say(moves.format(count=numeral(len(solution.moves)), moves=" ".join(solution.moves)))
        if solution.length is not None:
            length = ngettext("Length: {count} cell", "Length: {count} cells", solution.length)
            say(length.format(count=numeral(solution.length)))
    sys.exit(Status.DONE if solution else Status.NO)
