"""One game of a program, seen from inside: the lines that ran, and the variables' values.

A variable is named from its class, or Python module: `Jogo.pos` is static or global, and
`Jogo.main.pos` is local. Fields and the items of a small array or dictionary follow, as in
`Jogo.main.atual.numero`, `Jogo.main.posicao[0]` and `jogo.estado['pos']`. Of a recursive
function's locals, those of the innermost call are given.

A value is a number, a boolean, null, or a short text. A `char` is a text, an enum is its name, and
an object is a label such as `Sala#12`, which is the same in every game.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from labirinto.autograder.runner.transcript import Line as Line
from labirinto.autograder.runner.transcript import Transcript

Value = int | float | bool | str | None


class Print(NamedTuple):
    """A piece of the output, and the line that printed it."""

    line: Line
    text: str


class Write(NamedTuple):
    """An assignment, even of the same value. A parameter is written by the line of its call.

    Assigning an object also counts as a write to each of its fields: `atual = outra` writes
    `atual.numero`.
    """

    name: str
    value: Value
    line: Line


class Frame(NamedTuple):
    """A call in progress: a function such as `Jogo.main`, and the line that it has reached."""

    function: str
    line: Line


@dataclass(frozen=True)
class TurnTrace:
    """What happened from one read until the next read, or the end. Long turns keep their end."""

    lines: tuple[Line, ...]
    prints: tuple[Print, ...]
    writes: tuple[Write, ...]
    variables: dict[str, Value]  # when the turn closes
    stack: tuple[Frame, ...]  # when the turn closes, innermost first; at most 20


@dataclass(frozen=True)
class Trace:
    """A game, with a turn for each of its outputs: `turns[n]` follows the nth line typed."""

    transcript: Transcript
    turns: tuple[TurnTrace, ...]


class TraceGame(Protocol):
    """Plays a new game and traces it. None means that the program cannot be traced."""

    def __call__(self, keys: Sequence[str], seed: int = 0) -> Trace | None: ...


LiteralKind = Literal["code", "string", "data", "name"]


class NumberLiteral(NamedTuple):
    """A whole number in the code, a string or a data file, or at the end of a name (`sala7`)."""

    line: Line
    column: int  # from 0
    value: int
    kind: LiteralKind


class Change(NamedTuple):
    """Another value for a literal, for one game."""

    literal: NumberLiteral
    value: int
