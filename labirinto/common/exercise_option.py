"""The `--exercise` option. Each key of the file sets the default of the flag of that name."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from click.decorators import FC

from labirinto.common.commands import note_warning
from labirinto.common.console import note
from labirinto.common.exercise_name import EXERCISE_FILE
from labirinto.common.language import _

_STATED = "labirinto.exercise"  # in the context's `meta`


def exercise_option(game: str) -> Callable[[FC], FC]:
    """Add `--exercise`, which reads the file's section named `game`."""
    return click.option(
        "--exercise",
        type=click.Path(path_type=Path),
        metavar=_("FILE"),
        envvar="LABIRINTO_EXERCISE",
        is_eager=True,
        expose_value=False,
        callback=partial(_set_defaults, game),
        help=_("The teacher's exercise file. By default, exercicio.toml in the current folder."),
    )


def stated() -> dict[str, Any] | None:
    """The exercise file's settings for the running command's game, or None if there is no file."""
    values: dict[str, Any] | None = click.get_current_context().meta.get(_STATED)
    return values


def _set_defaults(game: str, context: click.Context, _option: object, path: Path | None) -> None:
    if context.get_parameter_source("exercise") is not ParameterSource.COMMANDLINE:
        path = _unnamed_file(path or Path(EXERCISE_FILE), context.params.get("source"))
    if path is None:
        return
    from labirinto.common.exercise_file import read_exercise  # most runs have no file

    file = read_exercise(path)
    values = {key: value for key, value in file.values.items() if key[:-1] in ((), (game,))}
    context.meta[_STATED] = {key[-1]: value for key, value in values.items()}
    context.default_map = defaults = {}
    options = {flag: option for option in context.command.params for flag in option.opts}
    for key, value in values.items():
        option = options.get(f"--{key[-1]}")
        if option and option.name:
            defaults[option.name] = _as_typed(value, option, path.parent)
            try:
                option.process_value(context, defaults[option.name])
            except click.BadParameter as error:
                raise file.error(key, error.message) from None


def _unnamed_file(path: Path, submissions: object) -> Path | None:
    """The default exercise file, or None if it is missing or could be a student's.

    A file inside the folder of submissions could be a student's.
    """
    if not path.is_file():
        return None
    if isinstance(submissions, Path) and path.resolve().is_relative_to(submissions.resolve()):
        message = _(
            "{file} is among the submissions, so it was not used. If it is yours, name it with "
            "--exercise."
        )
        note_warning(message.format(file=path))
        return None
    note(_("Following the statement in {file}.").format(file=path))
    return path


def _as_typed(value: Any, option: click.Parameter, folder: Path) -> object:
    """Convert a value from the file to what the user would type after its flag."""
    if isinstance(option.type, click.Path):
        return str(folder / value)
    if isinstance(value, dict):
        return [f"{name}={number}" for name, number in value.items()]
    if isinstance(value, list) and not option.multiple:
        return ",".join(map(str, value))
    return value
