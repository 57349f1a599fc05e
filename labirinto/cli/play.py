"""`labirinto play`."""

import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import click

from labirinto import narrator
from labirinto.cli.inputs import hint_options, open_maze, or_default, warn_of_errors
from labirinto.cli.outputs import ensure_diagram_target, write_diagram
from labirinto.common.commands import GameCommand, WholeNumber, force_option
from labirinto.common.console import ask, is_terminal, note, say, wrapped
from labirinto.common.errors import InputError, blaming
from labirinto.common.language import _
from labirinto.common.text import Styled
from labirinto.files.shipped import locate
from labirinto.game import Game
from labirinto.maze import Maze


class Played(NamedTuple):
    """The result of a finished game."""

    visited: list[int]
    has_won: bool
    input_ended: bool


@click.command("play", cls=GameCommand, help=_("Play a maze in the dark."))
@click.argument("name", required=False, metavar=_("[MAZE]"))
@click.option("--random", "fresh", is_flag=True, help=_("Play a newly generated maze."))
@click.option("--crossroads", type=WholeNumber(2), help=_("The size of a random maze."))
@click.option(
    "--difficulty",
    type=click.Choice(["easy", "medium", "hard"]),
    help=_("The difficulty of a random maze."),
)
@click.option("--numbers", is_flag=True, help=_("Show each crossroads' number."))
@click.option("--trail", metavar=_("OUT"), help=_("At the end, draw the way you went."))
@force_option
@hint_options
def command(
    name: str | None,
    fresh: bool,
    crossroads: int | None,
    difficulty: str | None,
    numbers: bool,
    trail: str | None,
    force: bool,
    **hints: str | None,
) -> None:
    wishes = {"crossroads": crossroads, "difficulty": difficulty}
    order = {key: value for key, value in wishes.items() if value is not None}
    fresh = fresh or bool(order)
    if fresh and name is not None:
        raise InputError(_("Name a maze or ask for a random one, not both."))
    if trail is not None:
        ensure_diagram_target(trail, name and locate(name), force=force)
    name = "" if fresh else or_default(name)
    maze = _random_maze(order) if fresh else open_maze(name, hints)
    with blaming(name):
        game: Game | None = Game.begin(maze)
    warn_of_errors(maze)
    while game is not None:
        played = _play(game, numbers)
        if trail is not None:
            write_diagram(game.maze, trail, trail=played.visited)
        if played.input_ended or not _is_interactive():
            return
        game = _next_game(game, played, order)


def _is_interactive() -> bool:
    """Whether a person is playing. A script or a redirection gets one game, and no questions."""
    return all(map(is_terminal, (sys.stdin, sys.stdout, sys.stderr)))


def _read(shortcuts: dict[str, str]) -> str | None:
    """Read the player's next line. At a terminal, each key in `shortcuts` types its word."""
    if not _is_interactive():
        return ask("> ")
    from labirinto.cli import keyboard  # not at the top, since a script has no use for it

    return keyboard.read_line("> ", shortcuts)


def _play(game: Game, numbers: bool) -> Played:
    """Run the game to its end."""
    colours = {narrator.VERDICTS["won"]: "green", narrator.VERDICTS["lost"]: "red"}
    tips = [narrator.ABOUT_ARROWS] if _is_interactive() else []
    lines = narrator.opening(game.maze) + tips + narrator.arrival(game, numbers=numbers)
    visited, input_ended = [game.position], False
    while True:
        for line in lines:
            say(Styled(line, colours[line]) if line in colours else wrapped(line))
        if game.outcome:
            return Played(visited, game.outcome == "won", input_ended)
        typed = _read(narrator.ARROWS)
        input_ended = typed is None
        game, lines = narrator.respond(game, typed, numbers=numbers, way_back=_is_interactive())
        if game.moves == len(visited):
            visited.append(game.position)


def _next_game(first_turn: Game, played: Played, order: dict[str, Any]) -> Game | None:
    """Offer the map and another game, until the player picks a game or leaves."""
    while True:
        say()
        say(wrapped(narrator.OFFER_AFTER_WIN if played.has_won else narrator.OFFER))
        match narrator.choice(_read({})):
            case "map":
                _show_map(first_turn.maze, played.visited, reveal=played.has_won)
            case "reveal":
                _show_map(first_turn.maze, played.visited, reveal=True)
            case "again":
                say()
                return first_turn
            case "another":
                say()
                return Game.begin(_random_maze(order, after=first_turn.maze.name))
            case "leave":
                return None


def _show_map(maze: Maze, visited: list[int], *, reveal: bool) -> None:
    from labirinto.views import text_map

    width = shutil.get_terminal_size().columns - 1  # the last column would wrap
    rows, is_whole = text_map.draw(maze, visited, width, reveal=reveal)
    say()
    for row in rows:
        say(*row)
    say(wrapped(text_map.LEGEND if reveal else text_map.LEGEND_OF_WALK))
    if not is_whole:
        say(wrapped(text_map.CROPPED))


def _random_maze(order: dict[str, Any], after: str = "") -> Maze:
    """Generate a maze. At a terminal, its setting (its story) differs from the previous maze's.

    The previous setting is kept in a file, so this holds from one run to the next too.
    """
    from labirinto.generation import generate, generate_unlike

    if _is_interactive():
        last_setting, used = Path(click.get_app_dir("labirinto"), "last-setting.txt"), {after}
        with suppress(OSError, ValueError):  # it is not there before the first game
            used.add(last_setting.read_text(encoding="utf-8"))
        maze = generate_unlike(used, **order)
        with suppress(OSError):  # a read-only home is no reason not to play
            last_setting.parent.mkdir(parents=True, exist_ok=True)
            last_setting.write_text(maze.name, encoding="utf-8")
    else:
        maze = generate(**order)
    note(_("To get this maze again: {command}").format(command=maze.author))
    return maze
