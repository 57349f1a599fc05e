"""Slips in the order that lines run: crashes, a missing `break` or `return`, a loop's bound."""

import re
from collections.abc import Iterator
from itertools import pairwise

from labirinto.autograder.evidence import SourceLine
from labirinto.autograder.judging.endless_loops import endless_loop
from labirinto.autograder.judging.lines.replay import Replay
from labirinto.autograder.judging.lines.texts import extra_question, printed_lines
from labirinto.autograder.message import Message
from labirinto.autograder.running.outline import Block, blocks, blocks_around
from labirinto.autograder.running.transcript import Line

_LEAVES = re.compile(r"\b(break|return|exit|quit)\b")
_ONLY_LABELS = re.compile(r"\s*((case\b[^:;]*|default\s*):\s*)*\{?\s*")
_PLAIN_BREAK = re.compile(r"\bbreak\s*;")
_TYPE = re.compile(r"\b(enum|record)\s+[\w$]+\s*[({]")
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
    """The line that crashed, the loop around it if that may have gone too far, and its caller."""
    # A method that the compiler made, such as an enum's `valueOf`, has the line of its type.
    frames = [each.line for each in replay.turn.stack if not _TYPE.search(replay.code(each.line))]
    if replay.ending != "crashed" or not frames:
        return
    line, game = frames[0], replay.trace.transcript
    is_valid = replay.key in replay.valid.keys and replay.symptom.kind != "wrong-text"
    is_wall = replay.evidence.crossroads and replay.symptom.wanted is None
    if _THROWS.search(replay.code(line)) and is_valid and not is_wall:
        return  # the program meant to throw, so the slip is in how it came here
    reason = Message("The program crashes here, with `{error}`.")
    yield replay.named(line, reason.format(error=game.exception_name))
    for loop in _loops_around(replay, [line])[:1] if _PAST_THE_END.search(game.error) else ():
        if re.search(r"<=|\brange\b", replay.code(loop)):
            yield replay.named(loop, Message("This loop may go one step too far."))
    for caller in frames[1:2]:
        if caller not in replay.reading:
            yield replay.named(caller, Message("It is called from here."))


def stuck_loop(replay: Replay) -> Iterator[SourceLine]:
    """The loop in which the program hangs."""
    if replay.ending in ("hung", "flooded"):
        yield from filter(None, [endless_loop(replay.trace.transcript, replay.program.sources)])


def early_end(replay: Replay) -> Iterator[SourceLine]:
    """The line or condition that makes the program leave the loop that read the key."""
    if replay.ending != "finished":
        return
    loops = _loops_around(replay, replay.reading)
    tested = {name for loop in loops for name in re.findall(r"\w+", replay.code(loop))}
    flags = {
        write.line
        for write in replay.turn.writes
        if type(write.value) is bool and replay.variable(write) in tested
    }
    going_on = [game for game in replay.alternatives if game.transcript.ending == "waiting"]
    unusual = replay.lines_not_in(going_on)
    # If the loop's condition was tested again, the lines after that are only the ending.
    if loops and loops[-1] in replay.turn.lines:
        before_test = replay.turn.lines[: replay.turn.lines.index(loops[-1])]
        unusual = [line for line in unusual if line in before_test]
    if leaving := [line for line in unusual if line in flags or _leaves(replay, line)]:
        yield replay.named(leaving[0], Message("This line ends the game."))
    elif loops:
        yield replay.named(loops[-1], Message("This condition ends the game's loop too soon."))


def _leaves(replay: Replay, line: Line) -> bool:
    """Whether the line leaves a loop, a method or the program. Leaving a `switch` is not enough."""
    return bool(_LEAVES.search(replay.code(line))) and not _only_leaves_switch(replay, line)


def _only_leaves_switch(replay: Replay, line: Line) -> bool:
    around = blocks_around(replay.source(line), line.number)
    return bool(_PLAIN_BREAK.search(replay.code(line)) and around and not around[0].is_loop)


def missing_end(replay: Replay) -> Iterator[SourceLine]:
    """The branch that prints the ending, but does not stop the game."""
    printing = {printed.line for printed in printed_lines(replay, replay.turn)}
    asking = [frame.line for frame in replay.turn.stack]
    telling = [line for line in replay.own_lines if line in printing and line not in asking]
    breaks = [line for line in replay.own_lines if _only_leaves_switch(replay, line)]
    reason = Message("The game should end after this line, but nothing makes it stop.")
    for line in telling[:1] or ([] if breaks else replay.own_lines[-1:]):
        yield replay.named(line, reason)
    for line in breaks[:1]:
        yield replay.named(line, Message("This `break` leaves only the `switch`, not the loop."))


def loop_goes_on(replay: Replay) -> Iterator[SourceLine]:
    """The condition of the loop that reads the keys, if it has a number that may be wrong."""
    for loop in _loops_around(replay, replay.reading)[-1:]:
        if re.search(r"\b\d|<=", replay.code(loop)):
            yield replay.named(loop, Message("This condition lets the game go on."))


def too_many_questions(replay: Replay) -> Iterator[SourceLine]:
    """The extra question, and the loop that asks it. The mistake may be in either."""
    yield from extra_question(replay)
    yield from loop_goes_on(replay)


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


def _loops_around(replay: Replay, lines: list[Line]) -> list[Line]:
    """The conditions of the loops that hold these lines, the innermost first."""
    return [
        Line(line.file, block.decision)
        for line in lines
        for block in blocks_around(replay.source(line), line.number)
        if block.is_loop
    ]
