"""Slips in the order that lines run: crashes, a missing `break` or `return`, a loop's bound."""

import re
from collections.abc import Iterator
from itertools import pairwise

from labirinto.autograder.evidence import SourceLine
from labirinto.autograder.judging.lines.outline import Block, blocks, blocks_around
from labirinto.autograder.judging.lines.replay import Replay
from labirinto.autograder.message import Message
from labirinto.autograder.runner.trace import Line

_LEAVES = re.compile(r"\b(break|return|exit|quit)\b")
_ONLY_LABELS = re.compile(r"\s*((case\b[^:;]*|default\s*):\s*)*\{?\s*")
_THROWS = re.compile(r"\b(throw|raise)\b")
_PAST_THE_END = re.compile(r"IndexOutOfBounds|IndexError")


def missing_break(replay: Replay) -> Iterator[SourceLine]:
    """A `case` that runs on into the next, in the failing turn or the one before."""
    reason = Message("This `case` ends with no `break`, so the program runs on into line {line}.")
    for index in range(replay.index, max(replay.index - 2, -1), -1):
        resumed = [frame.line for frame in replay.trace.turns[index - 1].stack] if index else []
        for label in _fallen_into(replay, [*resumed[::-1], *replay.trace.turns[index].lines]):
            yield replay.named(_code_before(replay, label), reason.format(line=label.number))
            return


def _fallen_into(replay: Replay, ran: list[Line]) -> Iterator[Line]:
    """Each label whose first statement ran straight after a line of the `case` above it."""
    for file in dict.fromkeys(line.file for line in ran):
        for switch in blocks(replay.source(Line(file, 1))):
            inside = (line for line in ran if line.file == file and line.number in switch)
            for one, other in pairwise(inside):
                passed = [n for n in switch.labels if switch.first < one.number < n <= other.number]
                between = range(min(passed, default=other.number), other.number)
                if passed and all(
                    _ONLY_LABELS.fullmatch(replay.code(Line(file, n))) for n in between
                ):
                    yield Line(file, passed[0])


def _code_before(replay: Replay, line: Line) -> Line:
    earlier = (Line(line.file, number) for number in range(line.number - 1, 0, -1))
    return next(one for one in earlier if replay.code(one).strip())


def crash(replay: Replay) -> Iterator[SourceLine]:
    """Where it was thrown and, for an index past the end, the loop that went too far."""
    if replay.ending != "crashed" or not replay.turn.stack:
        return
    line, error = replay.turn.stack[0].line, replay.trace.transcript.error
    if _THROWS.search(replay.code(line)):
        return  # the program meant to throw, so the slip is in how it came here
    name = re.split(r"[:\s]", error.strip())[0].rpartition(".")[2]
    yield replay.named(
        line, Message("The program crashes here, with `{error}`.").format(error=name)
    )
    for loop in _loops_around(replay, [line])[:1] if _PAST_THE_END.search(error) else ():
        if re.search(r"<=|\brange\b", replay.code(loop)):
            yield replay.named(loop, Message("This loop may go one step too far."))


def early_end(replay: Replay) -> Iterator[SourceLine]:
    """What takes the program out of the loop that read the key."""
    if replay.ending != "finished":
        return
    loops = _loops_around(replay, replay.reading)
    if leaving := [line for line in replay.own_lines if _LEAVES.search(replay.code(line))]:
        yield replay.named(leaving[0], Message("This line ends the game."))
    elif loops:
        yield replay.named(loops[-1], Message("This condition ends the game's loop too soon."))


def missing_end(replay: Replay) -> Iterator[SourceLine]:
    """The branch that tells the ending, and does not leave the game."""
    printing = {printed.line for printed in replay.turn.prints}
    reason = Message("The game should end after this line, but nothing makes it stop.")
    for line in [line for line in replay.own_lines if line in printing][:1]:
        yield replay.named(line, reason)


def missing_case(replay: Replay) -> Iterator[SourceLine]:
    """The switch that has no `case` for the key, and the branch that the key falls to."""
    reason = Message("This `switch` has no `case` for {key}.").format(key=str(replay.key))
    for line in replay.own_lines[:1]:
        for block in blocks_around(replay.source(line), line.number)[:1]:
            if _chose_default(replay, line, block):
                yield replay.named(Line(line.file, block.first), reason)
    yield from own_branch(replay)


def _chose_default(replay: Replay, line: Line, block: Block) -> bool:
    labels = [label for label in block.labels if label <= line.number]
    return bool(labels) and "default" in replay.code(Line(line.file, labels[-1]))


def own_branch(replay: Replay) -> Iterator[SourceLine]:
    """The first line that only this key runs."""
    reason = Message('Typing "{key}" brings the program here.').format(key=str(replay.key))
    for line in replay.own_lines[:1]:
        yield replay.named(line, reason)


def last_print(replay: Replay) -> Iterator[SourceLine]:
    """The line that prints the wrong words."""
    for printed in [printed for printed in replay.turn.prints if printed.text.strip()][-1:]:
        yield replay.named(printed.line, Message("This line prints it."))


def _loops_around(replay: Replay, lines: list[Line]) -> list[Line]:
    """The conditions of the loops that hold these lines, the innermost first."""
    return [
        Line(line.file, block.decision)
        for line in lines
        for block in blocks_around(replay.source(line), line.number)
        if block.is_loop
    ]
