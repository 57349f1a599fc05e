"""`labirinto generate`."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from labirinto.cli.outputs import write_maze
from labirinto.common.chance import fresh_seed
from labirinto.common.commands import Command, WholeNumber, force_option
from labirinto.common.console import note, progress, say
from labirinto.common.errors import InputError
from labirinto.common.language import _, ngettext
from labirinto.common.writing import ensure_writable, write_bytes
from labirinto.files import encode, writable_suffix
from labirinto.generation import different_mazes, generate
from labirinto.generation.carving import ALGORITHMS
from labirinto.maze import Maze

_MOST_IN_A_FOLDER = 10_000


@click.command(
    "generate", cls=Command, help=_("Generate a maze with the size and difficulty that you choose.")
)
@click.option(
    "--crossroads",
    type=WholeNumber(2),
    default=50,
    show_default=True,
    help=_("How many crossroads."),
)
@click.option("--hazards", type=WholeNumber(), help=_("By default, one for every 10 crossroads."))
@click.option("--loops", type=WholeNumber(), help=_("By default, one for every 25 crossroads."))
@click.option(
    "--difficulty",
    type=click.Choice(["easy", "medium", "hard"]),
    help=_("The difficulty that the maze must have, as rated by labirinto analyze."),
)
@click.option(
    "--algorithm",
    type=click.Choice(list(ALGORITHMS)),
    default="backtracker",
    show_default=True,
    help=_("How the passages are carved."),
)
@click.option("--seed", type=WholeNumber(), help=_("The same seed gives the same maze."))
@click.option(
    "--count", type=WholeNumber(1), help=_("Write this many different mazes to a folder.")
)
@click.option(
    "-o",
    "--output",
    "out",
    metavar=_("OUT"),
    help=_("The file to write, or with --count a folder."),
)
@force_option
def command(
    seed: int | None, count: int | None, out: str | None, force: bool, **order: Any
) -> None:
    out = None if out == "-" else out
    if count is not None and (out is None or count > _MOST_IN_A_FOLDER):
        message = _("--count takes up to {limit} mazes, and a folder for them: add -o FOLDER.")
        raise click.UsageError(message.format(limit=_MOST_IN_A_FOLDER))
    if count is None and out is not None:
        writable_suffix(out)
        ensure_writable(out, force=force)
    if seed is None:
        seed = fresh_seed()
        note(_("Seed: {seed}").format(seed=seed))
    if count is not None and out is not None:
        _write_folder(Path(out), count, different_mazes(seed, **order), force)
        return

    with progress(_("Generating")):
        maze = generate(**order, seed=seed)
    if out is None:
        say(_ascii(encode(maze, ".json").data.decode().rstrip()))
    else:
        write_maze(maze, out)


def _ascii(json_text: str) -> str:
    """JSON with its accents escaped, so that it survives a redirection on Windows."""
    return re.sub(r"[^\x00-\x7f]+", lambda accents: json.dumps(accents[0])[1:-1], json_text)


def _write_folder(folder: Path, count: int, mazes: Iterator[Maze], force: bool) -> None:
    files = [folder / f"labirinto-{n:0{len(str(count))}}.json" for n in range(1, count + 1)]
    if folder.is_file():
        raise InputError(_("With --count, this must be a folder, but it is a file."), file=folder)
    for file in files if folder.is_dir() else ():
        ensure_writable(file, force=force)
    with progress(_("Generating")):
        contents = [encode(next(mazes), ".json").data for _file in files]
        folder.mkdir(parents=True, exist_ok=True)
        for file, content in zip(files, contents, strict=True):
            write_bytes(file, content)
    message = ngettext("Wrote {count} maze to {folder}", "Wrote {count} mazes to {folder}", count)
    note(message.format(count=count, folder=folder))
