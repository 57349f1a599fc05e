"""`labirinto judge`."""

import sys
from pathlib import Path

import click

from labirinto.autograder.commands.judge import (
    exit_status,
    judge_as_chosen,
    main_option,
    opening_option,
    program_argument,
    tell,
    trust_option,
)
from labirinto.autograder.commands.rule_options import rule_options
from labirinto.cli.inputs import hint_options, open_maze, statement_options
from labirinto.cli.outputs import ensure_diagram_target, write_diagram, write_maze
from labirinto.common.commands import (
    Command,
    force_option,
    json_option,
    note_warning,
)
from labirinto.common.errors import InputError, blaming
from labirinto.common.language import _
from labirinto.common.writing import ensure_writable
from labirinto.files import writable_suffix
from labirinto.files.shipped import locate
from labirinto.game import Game
from labirinto.maze import Maze
from labirinto.maze.compass import DIRECTIONS
from labirinto.referee import MazeJudgement, judge, rule_table

_DIAGRAMS = (".png", ".svg", ".pdf")


@click.command(
    "judge",
    cls=Command,
    help=_(
        "Play your own maze program, and say where it is wrong. PROGRAM is a .java or .py file, "
        "a project's folder, or a ZIP of one."
    ),
)
@program_argument
@click.option(
    "--maze", "name", metavar=_("MAZE"), help=_("The maze that the program is meant to implement.")
)
@click.option(
    "-o",
    "--output",
    "out",
    metavar=_("OUT"),
    help=_("Save or draw the maze that the program really implements."),
)
@click.option("--keys", metavar="N,S,L,O", help=_("What to type for north, south, east and west."))
@opening_option
@click.option(
    "--victory",
    metavar=_("TEXT"),
    help=_("Words that the program prints only when the player wins."),
)
@statement_options
@rule_options(rule_table())
@main_option
@trust_option
@json_option
@force_option
@hint_options
def command(
    program: str,
    name: str | None,
    out: str | None,
    keys: str | None,
    opening: tuple[str, ...],
    victory: str | None,
    min_crossroads: int,
    skip: tuple[str, ...],
    weights: dict[str, float],
    main: str | None,
    trust: bool,
    as_json: bool,
    force: bool,
    **hints: str | None,
) -> None:
    if out is not None:
        for source in (program, name and locate(name)):
            _ensure_target(out, source, force=force)
    if victory is not None and not victory.strip():
        raise InputError(
            _("--victory needs some words that the program prints when the player wins.")
        )
    four_keys = None if keys is None else _split_keys(keys)
    maze = None if name is None else _open_playable(name, hints)

    def judge_from(file: str | None) -> MazeJudgement:
        return judge(
            program,
            maze=maze,
            min_crossroads=min_crossroads,
            keys=four_keys,
            opening=opening,
            victory=victory,
            skip=skip,
            main=file,
            trust=trust,
        )

    judgement = judge_as_chosen(judge_from, program, main, may_ask=not as_json)
    tell(judgement, rule_table(), weights, as_json=as_json)
    if out is not None:
        _write_map(judgement, out)
    sys.exit(exit_status(judgement))


def _split_keys(keys: str) -> list[str]:
    four = [key.strip() for key in keys.split(",")]
    if len(four) != len(DIRECTIONS) or len(set(four) - {""}) != len(four):
        message = _("--keys takes four different keys, for north, south, east and west: w,s,d,a.")
        raise InputError(message)
    return four


def _open_playable(name: str, hints: dict[str, str | None]) -> Maze:
    maze = open_maze(name, hints)
    with blaming(name):
        return Game.begin(maze).maze


def _ensure_target(out: str, source: str | Path | None, *, force: bool) -> None:
    if Path(out).suffix.lower() in _DIAGRAMS:
        ensure_diagram_target(out, source, force=force)
    else:
        writable_suffix(out)
        ensure_writable(out, force=force, source=source)


def _write_map(judgement: MazeJudgement, out: str) -> None:
    if judgement.maze is None:
        note_warning(
            _("The program's maze could not be mapped reliably, so {file} was not written.").format(
                file=out
            )
        )
        return
    for caveat in judgement.caveats:
        note_warning(caveat)
    if Path(out).suffix.lower() in _DIAGRAMS:
        write_diagram(judgement.maze, out)
    else:
        with blaming(out):
            write_maze(judgement.maze, out)
