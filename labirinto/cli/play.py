"""`labirinto play`."""

import click

from labirinto import narrator
from labirinto.cli.inputs import hint_options, open_maze, or_default, warn_of_errors
from labirinto.cli.outputs import ensure_diagram_target, write_diagram
from labirinto.common.commands import Command, force_option, speak_portuguese
from labirinto.common.console import ask, note, say, wrapped
from labirinto.common.errors import InputError, blaming
from labirinto.common.language import _
from labirinto.common.text import Styled
from labirinto.formats.shipped import locate
from labirinto.game import Game
from labirinto.generation import generate
from labirinto.maze import Maze


@click.command("play", cls=Command, help=_("Play a maze in the dark."))
@click.argument("name", required=False, metavar=_("[MAZE]"))
@click.option("--random", "fresh", is_flag=True, help=_("Play a newly generated maze."))
@click.option("--numbers", is_flag=True, help=_("Show each crossroads' number."))
@click.option("--trail", metavar=_("OUT"), help=_("At the end, draw the way you went."))
@force_option
@hint_options
def command(
    name: str | None,
    fresh: bool,
    numbers: bool,
    trail: str | None,
    force: bool,
    **hints: str | None,
) -> None:
    speak_portuguese()
    if fresh and name is not None:
        raise InputError(_("Name a maze or give --random, not both."))
    if trail is not None:
        ensure_diagram_target(trail, name and locate(name), force=force)
    name = "" if fresh else or_default(name)
    maze = _fresh_maze() if fresh else open_maze(name, hints)
    with blaming(name):
        game = Game.begin(maze)
    warn_of_errors(maze)
    visited = _play(game, numbers)
    if trail is not None:
        write_diagram(maze, trail, trail=visited)


def _fresh_maze() -> Maze:
    maze = generate()
    note(_("To get this maze again: {command}").format(command=maze.author))
    return maze


def _play(game: Game, numbers: bool) -> list[int]:
    """Run the game to its end, and return the crossroads visited."""
    colours = {narrator.VERDICTS["won"]: "green", narrator.VERDICTS["lost"]: "red"}
    lines = narrator.opening(game.maze) + narrator.arrival(game, numbers=numbers)
    visited = [game.position]
    while True:
        for line in lines:
            say(Styled(line, colours[line]) if line in colours else wrapped(line))
        if game.outcome:
            return visited
        game, lines = narrator.respond(game, ask("> "), numbers=numbers)
        if game.moves == len(visited):
            visited.append(game.position)
