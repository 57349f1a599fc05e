"""One game of a program, as a player saw it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

Ending = Literal[
    "waiting",  # for one more line than was typed
    "finished",  # `main` returned, or the program asked to exit
    "crashed",  # an exception that nothing caught
    "hung",  # it neither read nor ended in time
    "flooded",  # it printed without end
    "out-of-memory",
    "halted",  # it took its host down
]


class Line(NamedTuple):
    """A line of the student's. The file is relative to what was handed in."""

    file: str
    number: int


# Where a program asks for a key: the student's line that reads it, then the line that called that
# method, if any did. The caller tells apart two questions that share a method such as `readKey`.
Prompt = tuple[Line, ...]


@dataclass(frozen=True)
class Transcript:
    """`outputs[0]` came before any key, and `outputs[n]` after the nth line that was read.

    An output is plain text: stdout, stderr and dialogs in the order shown, with line feeds, and
    without colours or the codes that clear a screen. Lines left unread at the end have no output.

    `prompts[n]` is where the program read after `outputs[n]`. So the last output has a prompt only
    if the program is still waiting. A simulated program may have none at all.
    """

    keys: tuple[str, ...]
    outputs: tuple[str, ...]
    ending: Ending
    error: str = ""  # the exception of a crash, and where it was thrown
    exceptions: tuple[str, ...] = ()  # the class and message of each that it caught or crashed with
    prompts: tuple[Prompt, ...] = ()
    loop: Line | None = None  # where the endless loop starts, if the program hung or flooded in one

    @property
    def exception_name(self) -> str:
        """The class of the exception that the program crashed with, without its package.

        >>> Transcript((), ("",), "crashed", "java.lang.Error (Jogo.java:5)").exception_name
        'Error'
        """
        return re.split(r"[:\s]", self.error)[0].rpartition(".")[2]


def buttons(output: str) -> tuple[str, ...]:
    """The buttons of a dialog that ends the output, as in `[Jogar, Sair]`. Type one to press it."""
    shown = re.search(r"^\[(.+, .+)\]\n\Z", output, re.MULTILINE)
    return tuple(shown[1].split(", ")) if shown else ()


class Play(Protocol):
    """Plays a new game, typing these lines. The seed sets the program's random numbers."""

    def __call__(self, keys: Sequence[str], seed: int = 0) -> Transcript: ...
