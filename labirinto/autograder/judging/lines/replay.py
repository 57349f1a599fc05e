"""The traced game that shows a fault, and the games to compare it with."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

from labirinto.autograder.evidence import Evidence, SourceLine, Symptom
from labirinto.autograder.message import Message
from labirinto.autograder.runner.sources import Source
from labirinto.autograder.runner.trace import Change, Line, NumberLiteral, Trace, TurnTrace, Write

MOST_CHANGES = 16  # literals tried for one value
_WIDEST_LINE = 300


class Program(Protocol):
    """What the search needs of a hosted program."""

    @property
    def sources(self) -> Sequence[Source]: ...

    @property
    def literals(self) -> Sequence[NumberLiteral]: ...

    def line_text(self, line: Line) -> str: ...

    def trace(
        self, keys: Sequence[str], seed: int = 0, change: Change | None = None
    ) -> Trace | None: ...


class ValidKeys(NamedTuple):
    """A game's valid keys, and any other words by which a screen may offer them."""

    keys: tuple[str, ...]
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Replay:
    """A fault, seen from inside the program."""

    program: Program
    valid: ValidKeys
    evidence: Evidence
    symptom: Symptom
    trace: Trace

    @property
    def index(self) -> int:
        """The number of the failing turn. Turn 0 comes before any key."""
        return min(self.symptom.turn, len(self.trace.turns) - 1)

    @property
    def turn(self) -> TurnTrace:
        return self.trace.turns[self.index]

    @property
    def key(self) -> str | None:
        """What was typed for the failing turn."""
        return self.evidence.keys[self.index - 1] if self.index else None

    @property
    def reading(self) -> list[Line]:
        """The source line that read the key, then the lines that had called it."""
        before = self.trace.turns[: self.index]
        return [frame.line for frame in before[-1].stack] if before else []

    @property
    def ending(self) -> str:
        """How the failing turn ends."""
        is_last = self.index == len(self.trace.turns) - 1
        return self.trace.transcript.ending if is_last else "waiting"

    @cached_property
    def alternatives(self) -> list[Trace]:
        """The games in which each other valid key is typed for the failing turn."""
        before = self.evidence.keys[: self.index - 1]
        others = [key for key in self.valid.keys if self.index and key != self.key]
        return [trace for key in others if (trace := self.program.trace((*before, key)))]

    @cached_property
    def own_lines(self) -> list[Line]:
        """The lines that the failing turn ran, and no earlier turn or other key did."""
        others = [*self.trace.turns[: self.index], *(game.turns[-1] for game in self.alternatives)]
        usual = {line for turn in others for line in turn.lines}
        return [line for line in dict.fromkeys(self.turn.lines) if line not in usual]

    @cached_property
    def writes(self) -> list[tuple[int, Write]]:
        """Every write of the game, with the number of its turn."""
        return [(n, write) for n, turn in enumerate(self.trace.turns) for write in turn.writes]

    @cached_property
    def literals(self) -> list[NumberLiteral]:
        """The numbers that the program can use as values."""
        return [literal for literal in self.program.literals if literal.kind != "name"]

    def literals_behind(self, game: Trace, index: int, write: Write) -> Iterator[NumberLiteral]:
        """The numbers in the code or the data from which a write in that turn takes its value.

        Each literal equal to the value is changed, and the game is played again. It is the one
        if all is the same before that turn, and the write then has the new value.
        """
        keys, shown = game.transcript.keys[:index], game.transcript.outputs[:index]
        equal = [literal for literal in self.literals if literal.value == write.value]
        for literal in equal[:MOST_CHANGES]:
            other = literal.value - 1 if literal.value > 1 else literal.value + 1
            changed = self.program.trace(keys, change=Change(literal, other))
            if changed and changed.transcript.outputs[:-1] == shown:
                writes = changed.turns[-1].writes
                is_same_object = any(
                    _holds(w, write) for w in set(writes) & {*game.turns[index].writes}
                )
                if write._replace(value=other) in writes and not is_same_object:
                    yield literal

    def source(self, line: Line) -> Source:
        return next(one for one in self.program.sources if str(one.path) == line.file)

    def code(self, line: Line) -> str:
        """The line without its comments and strings."""
        return _code_lines(self.source(line))[line.number - 1]

    def named(self, line: Line, reason: Message) -> SourceLine:
        text = self.program.line_text(line).strip()[:_WIDEST_LINE]
        return SourceLine(line.file, line.number, text, reason)

    def variable(self, write: Write) -> str:
        """The variable's name as its line has it: `pos` for `Jogo.main.pos`."""
        parts = write.name.split(".")
        text = self.program.line_text(write.line)
        first = next((n for n, part in enumerate(parts) if n and part in text), len(parts) - 1)
        return ".".join(parts[first:])


@lru_cache(maxsize=16)
def _code_lines(source: Source) -> list[str]:
    return source.code.split("\n")


def _holds(whole: Write, part: Write) -> bool:
    """Whether one write is of an object, and the other of its field.

    If the object is the same after a change, only its number was changed, and no passage.
    """
    return part.name.startswith(f"{whole.name}.") and part.line == whole.line
