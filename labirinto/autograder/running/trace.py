"""The trace of one game: the lines that ran, and the values of the variables.

A variable's name starts with its class or Python module: `Jogo.pos` is static or global, and
`Jogo.main.pos` is local. Fields, and the items of a small array or dictionary, are appended, as in
`Jogo.main.atual.numero`, `Jogo.main.posicao[0]` and `jogo.estado['pos']`. For a recursive function,
only the innermost call's local variables are given.

A value is a number, a boolean, null or a short string. A `char` becomes a string, and an enum
becomes its name. An object becomes a label such as `Sala#12`, which is the same in every game.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from labirinto.autograder.running.transcript import Line, Transcript

Value = int | float | bool | str | None


class Print(NamedTuple):
    """A piece of the output, and the line that printed it."""

    line: Line
    text: str


class Write(NamedTuple):
    """An assignment, even one that does not change the value.

    A parameter counts as assigned by the line of the call. Assigning an object also counts as a
    write to each of its fields: `atual = outra` writes `atual.numero`.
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
    """What happened from one read to the next, or to the end. Of a long turn, the end is kept."""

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
    """A different value for one literal, which holds for a single game."""

    literal: NumberLiteral
    value: int
