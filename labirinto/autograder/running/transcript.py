"""One game of a program, as a player saw it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

Ending = Literal[
    "waiting",  # it wanted one more line than was typed
    "finished",  # `main` returned, or the program asked to exit
    "crashed",  # an exception that nothing caught
    "hung",  # it neither read nor ended in time
    "flooded",  # it printed without end
    "out-of-memory",
    "halted",  # it killed its host
]


class Line(NamedTuple):
    """A line of the student's code or data. The file's path is relative to the submission."""

    file: str
    number: int


# The place where a program asks for a key: the student's line that reads it, followed by the line
# that called that method, if there is one. The caller distinguishes two questions that share a
# method such as `readKey`.
Prompt = tuple[Line, ...]


@dataclass(frozen=True)
class Transcript:
    """The keys typed in one game, what the program printed, and how the game ended.

    `outputs[0]` was printed before any key, and `outputs[n]` after the nth key was read. Keys that
    the program never read have no output. An output is plain text: stdout, stderr and dialogs in
    the order shown, with Unix line ends, and without colours or codes that clear the screen.

    `prompts[n]` is where the program read input after `outputs[n]`. So the last output has a prompt
    only if the program is still waiting. A simulated program may have no prompts at all.
    """

    keys: tuple[str, ...]
    outputs: tuple[str, ...]
    ending: Ending
    error: str = ""  # the exception of a crash, and where it was thrown
    # The class and message of each exception that the program caught or crashed with.
    exceptions: tuple[str, ...] = ()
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
