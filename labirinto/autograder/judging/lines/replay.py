"""The traced game that shows a fault, and the games to compare it with."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from labirinto.autograder.evidence import Evidence, SourceLine, Symptom
from labirinto.autograder.message import Message
from labirinto.autograder.running.host import HostedProgram
from labirinto.autograder.running.literals import source_literals
from labirinto.autograder.running.sources import SourceFile, source_named
from labirinto.autograder.running.trace import Change, NumberLiteral, Trace, TurnTrace, Write
from labirinto.autograder.running.transcript import Line

MOST_CHANGES = 16  # literals tried for one value
_WIDEST_LINE = 300
_MOST_LINES = 3000  # of one file, when all are searched

History = list[tuple[int, Write]]  # one variable's writes, each with the number of its turn


def histories(game: Trace) -> dict[str, History]:
    """The history of each variable, by its name."""
    found: dict[str, History] = {}
    for number, turn in enumerate(game.turns):
        for write in turn.writes:
            found.setdefault(write.name, []).append((number, write))
    return found


def counts_up(history: History) -> bool:
    """Whether the variable goes 0, 1, 2 and so on, as a counter does."""
    values = [write.value for _turn, write in history]
    return len(values) > 1 and values == list(range(len(values)))


class ValidKeys(NamedTuple):
    """A game's valid keys, and any other words by which a screen may offer them."""

    keys: tuple[str, ...]
    names: tuple[str, ...] = ()  # in the order of the keys, and then again in any other spelling


@dataclass(frozen=True)
class Replay:
    """A fault, seen from inside the program."""

    program: HostedProgram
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
        return self.lines_not_in(self.alternatives)

    def lines_not_in(self, games: Iterable[Trace]) -> list[Line]:
        """The failing turn's lines that ran in no earlier turn, nor in the last of these games."""
        others = [*self.trace.turns[: self.index], *(game.turns[-1] for game in games)]
        usual = {line for turn in others for line in turn.lines}
        return [line for line in dict.fromkeys(self.turn.lines) if line not in usual]

    @cached_property
    def _data(self) -> dict[str, bytes]:
        """The text files that the code mentions. Others, such as a student's notes, are ignored."""
        return {
            str(name): content
            for name, content in self.program.project.data.items()
            if b"\0" not in content and any(name.name in one.text for one in self.program.sources)
        }

    @cached_property
    def all_lines(self) -> list[Line]:
        """Every line of the sources and of the data files."""
        texts = {str(source.path): source.text.encode() for source in self.program.sources}
        texts |= self._data
        return [
            Line(file, number + 1)
            for file, content in texts.items()
            for number in range(min(content.count(b"\n") + 1, _MOST_LINES))
        ]

    @cached_property
    def numbers(self) -> dict[Line, list[int]]:
        """The numbers that are written on each line of the sources and of the data files."""
        written = [each for one in self.program.sources for each in source_literals(one).values()]
        written += [each for each in self.program.literals if each.line.file in self._data]
        numbers: dict[Line, list[int]] = {}
        for literal in written:
            numbers.setdefault(literal.line, []).append(literal.value)
        return numbers

    @cached_property
    def literals(self) -> list[NumberLiteral]:
        """The numbers that the program can use as values."""
        return [literal for literal in self.program.literals if literal.kind != "name"]

    def literals_behind(self, game: Trace, index: int, write: Write) -> Iterator[NumberLiteral]:
        """The numbers in the code or the data from which a write in that turn takes its value.

        Each literal that equals the value is changed, and the game is played again. The literal is
        yielded if the earlier turns print the same, and the write now has the changed value.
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

    def source(self, line: Line) -> SourceFile:
        return source_named(line.file, self.program.sources)

    def code(self, line: Line) -> str:
        """The line without its comments and strings."""
        return self.source(line).code_lines[line.number - 1]

    def text(self, line: Line) -> str:
        """The line as it was written."""
        return self.program.line_text(line)

    def strings(self, line: Line) -> list[str]:
        """What the strings on a line of source hold."""
        return SourceFile(self.source(line).path, self.text(line)).strings

    def named(self, line: Line, reason: Message) -> SourceLine:
        text = self.text(line).strip()[:_WIDEST_LINE]
        return SourceLine(line.file, line.number, text, reason)

    def variable(self, write: Write) -> str:
        """The variable's name as its line has it: `pos` for `Jogo.main.pos`."""
        parts = write.name.split(".")
        text = self.text(write.line)
        first = next((n for n, part in enumerate(parts) if n and part in text), len(parts) - 1)
        return ".".join(parts[first:])


def _holds(whole: Write, part: Write) -> bool:
    """Whether one write is of an object, and the other of its field.

    If a change still leads to the same object, it has only renumbered a place, and not moved a
    passage.
    """
    return part.name.startswith(f"{whole.name}.") and part.line == whole.line
