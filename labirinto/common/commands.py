"""Click, set up for both programs: help is translated, and errors become exit statuses."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from glob import glob
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from labirinto.common.console import note, prepare_streams
from labirinto.common.errors import InputError
from labirinto.common.findings import UNREADABLE, Finding
from labirinto.common.language import _, in_portuguese, translate_click
from labirinto.common.text import Styled


class Status(IntEnum):
    """A command's exit status."""

    DONE = 0
    NO = 1
    UNUSABLE = 2
    INTERRUPTED = 130
    PIPE_CLOSED = 141

    @classmethod
    def of(cls, findings: Sequence[Finding], strict: bool = False) -> "Status":
        """The exit status for a file with these findings. With `strict`, warnings fail too."""
        if any(found.code == UNREADABLE for found in findings):
            return cls.UNUSABLE
        return cls.NO if any(strict or found.is_error for found in findings) else cls.DONE


class Command(click.Command):
    """A command whose usage line is translated too."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.options_metavar = _("[OPTIONS]")


class GameCommand(Command):
    """A command that plays a game. All its messages, even its errors, are in Portuguese."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.find_root().with_resource(in_portuguese())
        return super().parse_args(ctx, args)


class Program(click.Group):
    """A group of subcommands that are imported on demand, and that never end in a traceback.

    The group knows only each subcommand's name and summary. The subcommand itself is the `command`
    in the module of that name in `package`. That module is imported only when the subcommand runs,
    so no command loads the libraries of another.
    """

    def __init__(self, package: str, summaries: dict[str, str], **kwargs: Any) -> None:
        listed = [click.Command(name, short_help=summary) for name, summary in summaries.items()]
        super().__init__(commands=listed, **kwargs)
        self.package = package
        self.options_metavar = _("[OPTIONS]")
        self.subcommand_metavar = _("COMMAND [ARGS]...")
        self.context_settings = {"help_option_names": ["-h", "--help"]}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, listed, rest = super().resolve_command(ctx, args)
        return name, listed and import_module(f"{self.package}.{name}").command, rest

    def main(self, *args: Any, **kwargs: Any) -> Any:
        prepare_streams()
        translate_click()
        with _statuses():
            # Click would expand the * in `--wall *`. `expand_wildcards` expands only file names.
            return super().main(*args, windows_expand_args=False, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        # Click exits with status 1 on Ctrl-C or a closed pipe, but here 1 means `Status.NO`.
        with _statuses():
            return super().invoke(ctx)


@contextmanager
def _statuses() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        note()
        sys.exit(Status.INTERRUPTED)
    except BrokenPipeError:
        _discard_stdout()
        sys.exit(Status.PIPE_CLOSED)
    except InputError as error:
        _fail(str(error))
    except MemoryError:
        _fail(_("This computer does not have enough free memory for the job."))
    except OSError as error:
        if error.filename is None:
            _discard_stdout()
        message = _("The system refused the operation: {reason}.").format(reason=error.strerror)
        _fail(str(InputError(message, file=error.filename)))


def note_error(message: str) -> None:
    """Print on stderr why something cannot be done."""
    note(Styled(_("Error:"), "red"), " ", message)


def note_warning(message: str) -> None:
    """Print on stderr a problem that does not stop the command."""
    note(Styled(_("Warning:"), "yellow"), " ", message)


def _fail(message: str) -> None:
    note_error(message)
    sys.exit(Status.UNUSABLE)


def _discard_stdout() -> None:
    """Send stdout to the null device, so that Python's flush at exit does not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class WholeNumber(click.ParamType[int, str | int]):
    """The type of an option that takes a whole number. Click's own is named only in English."""

    name = "N"

    def __init__(self, minimum: int = 0) -> None:
        self.minimum = minimum

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        digits = str(value).strip()
        if not (digits.isdecimal() and len(digits) <= 30 and int(digits) >= self.minimum):
            message = _("Give a whole number from {minimum} up, not {value!r}.")
            self.fail(message.format(minimum=self.minimum, value=value), param, ctx)
        return int(digits)


def expand_wildcards(names: Iterable[str]) -> list[str]:
    """Expand patterns such as `*.json` into file names, since Windows' shell does not."""

    def expand(name: str) -> list[str]:
        is_pattern = any(wildcard in name for wildcard in "*?") and not Path(name).exists()
        pattern = name.replace("[", "[[]")  # On Windows, only * and ? are wildcards.
        return (is_pattern and sorted(glob(pattern))) or [name]  # noqa: PTH207

    return [match for name in names for match in expand(name)]


version_option = click.version_option(
    package_name="labirinto", message="%(prog)s %(version)s", help=_("Show the version and exit.")
)
force_option = click.option("--force", is_flag=True, help=_("Replace a file that exists."))
json_option = click.option(
    "--json", "as_json", is_flag=True, help=_("Print the result as JSON, for other programs.")
)
