"""Click set up for both programs: translated help, and exit statuses in place of tracebacks."""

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
        """The status that a file with these findings calls for."""
        if any(found.code == UNREADABLE for found in findings):
            return cls.UNUSABLE
        return cls.NO if any(strict or found.is_error for found in findings) else cls.DONE


class Command(click.Command):
    """A command whose usage line is translated too."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.options_metavar = _("[OPTIONS]")


class GameCommand(Command):
    """A game, which speaks Portuguese until the program ends, its last error included."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.find_root().with_resource(in_portuguese())
        return super().parse_args(ctx, args)


class Program(click.Group):
    """A lazy group of commands that never ends in a traceback.

    It knows only their names and summaries. Each is the `command` in the package's module of its
    name, which is imported when it runs, so a command pays only for the libraries it needs.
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
            # Click would expand `--wall *` too; `expand_wildcards` takes only file names.
            return super().main(*args, windows_expand_args=False, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        # Click itself answers Ctrl-C and a closed pipe with status 1, which here means "no".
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
    """Tell on stderr why something cannot be done."""
    note(Styled(_("Error:"), "red"), " ", message)


def note_warning(message: str) -> None:
    """Tell on stderr of a fault that the command can live with."""
    note(Styled(_("Warning:"), "yellow"), " ", message)


def _fail(message: str) -> None:
    note_error(message)
    sys.exit(Status.UNUSABLE)


def _discard_stdout() -> None:
    """Keep Python from failing again as it flushes stdout on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class WholeNumber(click.ParamType[int, str | int]):
    """An option's number. Click's own types name themselves in English."""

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
    """The names with `*.json` and the like expanded, which Windows leaves to each program."""

    def expand(name: str) -> list[str]:
        is_pattern = any(wildcard in name for wildcard in "*?") and not Path(name).exists()
        pattern = name.replace("[", "[[]")  # on Windows only * and ? are wild
        return (is_pattern and sorted(glob(pattern))) or [name]  # noqa: PTH207

    return [match for name in names for match in expand(name)]


version_option = click.version_option(
    package_name="labirinto", message="%(prog)s %(version)s", help=_("Show the version and exit.")
)
force_option = click.option("--force", is_flag=True, help=_("Replace a file that exists."))
json_option = click.option(
    "--json", "as_json", is_flag=True, help=_("Print the result as JSON, for other programs.")
)
