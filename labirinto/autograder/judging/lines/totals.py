"""Finding why the ending prints a wrong number: the count of moves, or the prize."""

import re
from collections.abc import Iterator
from itertools import pairwise

from labirinto.autograder.evidence import SourceLine
from labirinto.autograder.judging.lines.moves import move_write
from labirinto.autograder.judging.lines.replay import (
    MOST_CHANGES,
    History,
    Replay,
    counts_up,
    histories,
)
from labirinto.autograder.judging.lines.texts import printed_lines
from labirinto.autograder.message import Message
from labirinto.autograder.running.trace import Change, Write
from labirinto.autograder.running.transcript import Line

_RETURNS_A_NUMBER = re.compile(r"\breturn\b.*[\d\[]")


def wrong_count(replay: Replay) -> Iterator[SourceLine]:
    """Where the counter starts wrong, jumps, counts what is no move, or misses a move."""
    got, wanted = replay.symptom.got, replay.symptom.wanted
    history = _holder(replay, got)
    if not (history and isinstance(got, int) and isinstance(wanted, int)) or _is_miscopied(replay):
        yield from _print_of(replay, got)
        return
    first, name = history[0][1], replay.variable(history[-1][1])
    counted = [write for turn, write in history if turn == replay.index]
    if history[0][0] == 0 and first.value == got - wanted:
        reason = Message("`{name}` starts at {value} here, before any move.")
        yield replay.named(first.line, reason.format(name=name, value=got - wanted))
    elif jumps := _jumps(history, replay.index):
        reason = Message("`{name}` becomes {value} here, and does not go up by one.")
        yield replay.named(jumps[0].line, reason.format(name=name, value=str(jumps[0].value)))
    elif got > wanted and _another_counts_right(replay):
        yield from _print_of(replay, got)
    elif got > wanted:
        reason = Message('`{name}` goes up here when "{key}" is typed.')
        for write in counted:
            yield replay.named(write.line, reason.format(name=name, key=str(replay.key)))
        for write in [write for turn, write in history[1:] if turn == 0]:
            early = Message("`{name}` goes up here, before any move.").format(name=name)
            yield replay.named(write.line, early)
    elif not counted:
        reason = Message("The player moves here, but `{name}` does not go up.").format(name=name)
        move = move_write(replay, replay.trace, replay.index)
        for line in [move.line] if move else _branch(replay):
            yield replay.named(line, reason)
        if len(counting := {write.line for _turn, write in history[1:]}) == 1 < len(history) - 2:
            skipped = Message("`{name}` goes up only here, and this move skips the line.")
            yield replay.named(min(counting), skipped.format(name=name))


def count_not_reset(replay: Replay) -> Iterator[SourceLine]:
    """Where the counter gets its first value, and where the second game is set up without it."""
    for turn, first in _holder(replay, replay.symptom.got)[:1]:
        name = replay.variable(first)
        if turn == 0:
            reason = Message("`{name}` is set here once, and not again for the next game.")
            yield replay.named(first.line, reason.format(name=name))
        between = replay.trace.turns[replay.index - 1].variables
        resets = [
            write.line
            for write in replay.turn.writes
            if write in replay.trace.turns[0].writes and between.get(write.name) != write.value
        ]
        reason = Message("The next game is set up here, and `{name}` is not set back to 0.")
        for line in resets[:1]:
            yield replay.named(line, reason.format(name=name))


def _is_miscopied(replay: Replay) -> bool:
    """Whether the count is right in its variable, and goes wrong on the line that prints it."""
    got, wanted = replay.symptom.got, replay.symptom.wanted
    ending = printed_lines(replay, replay.trace.turns[-1])
    printing = [each.line for each in ending if _tells(each.text, got)]
    words = {word for line in printing for word in re.findall(r"\w+", replay.text(line))}
    last_writes = (history[-1][1] for history in histories(replay.trace).values())
    held = {write.value for write in last_writes if replay.variable(write) in words}
    return wanted in held and got not in held


def _another_counts_right(replay: Replay) -> bool:
    """Whether another variable has the right count, so that the wrong variable is printed."""
    history = _holder(replay, replay.symptom.wanted)
    return counts_up(history) and replay.index not in dict(history)


def _jumps(history: History, turn: int) -> list[Write]:
    """The writes that lower a counter or add more than one, or that add nothing in that turn."""
    return [
        write
        for (_earlier, before), (at, write) in pairwise(history)
        if at and write.value != int(before.value or 0) + 1
        if write.value != before.value or at == turn
    ]


def _branch(replay: Replay) -> list[Line]:
    """The first line of the failing turn that has the key in quotes, as `case "N":` does."""
    quoted = re.compile(rf"""(["']){re.escape(str(replay.key))}\1""", re.IGNORECASE)
    return [line for line in replay.turn.lines if quoted.search(replay.text(line))][:1]


def kept_points(replay: Replay) -> Iterator[SourceLine]:
    """The branch that should have cleared the points. The line that awarded them is right."""
    history = _holder(replay, replay.symptom.got)
    if history and history[-1][0] == replay.index:  # the wrong answer itself set them
        yield from wrong_prize(replay)
        return
    reason = Message("Only a wrong answer comes here, and nothing here takes the points away.")
    leaving = [line for line in replay.own_lines if "break" in replay.code(line)]
    for line in (leaving or replay.own_lines)[:1]:
        yield replay.named(line, reason)


def wrong_prize(replay: Replay) -> Iterator[SourceLine]:
    """Where the prize gets its value."""
    got, wanted = replay.symptom.got, replay.symptom.wanted
    if not (history := _holder(replay, got)):
        yield from _literal_printed(replay)
        yield from _print_of(replay, got)
        return
    turn, write = history[-1]
    values = {"name": replay.variable(write), "value": str(got)}
    if wanted != 0:
        reason = Message("The {value} that `{name}` gets comes from here.").format(**values)
        for literal in replay.literals_behind(replay.trace, turn, write):
            if literal.line != write.line and not _has_literal(replay, literal.line, wanted):
                yield replay.named(literal.line, reason)
    yield replay.named(write.line, Message("`{name}` becomes {value} here.").format(**values))


def _holder(replay: Replay, value: int | str | None) -> History:
    """The writes to the variable that ends the game with this value.

    If several do, it is the one written in the most turns.
    """
    ending_so = (
        history
        for history in histories(replay.trace).values()
        if type(history[-1][1].value) is int and history[-1][1].value == value
    )
    return max(ending_so, key=lambda history: len(dict(history)), default=[])


def _literal_printed(replay: Replay) -> Iterator[SourceLine]:
    """The literal that, changed to the right prize, puts the right prize in the ending."""
    got, wanted = replay.symptom.got, replay.symptom.wanted
    reason = Message("The {value} that is printed comes from here.").format(value=str(got))
    for literal in [one for one in replay.literals if one.value == got][:MOST_CHANGES]:
        if isinstance(wanted, int) and wanted and not _has_literal(replay, literal.line, wanted):
            game = replay.program.trace(replay.evidence.keys, change=Change(literal, wanted))
            if game and _tells(game.transcript.outputs[-1], wanted):
                yield replay.named(literal.line, reason)


def _has_literal(replay: Replay, line: Line, value: int | str | None) -> bool:
    """Whether the line has this number. A table that has the right prize is not to blame."""
    return any(one.line == line and one.value == value for one in replay.literals)


def _tells(text: str, value: int | str | None) -> bool:
    """Whether the text has the number, with or without a mark between its thousands."""
    return str(value) in re.findall(r"\d+", re.sub(r"[.,](?=\d{3})", "", text))


def _print_of(replay: Replay, value: int | str | None) -> Iterator[SourceLine]:
    """The line that prints the number. It is to blame if no variable holds that number."""
    for printed in printed_lines(replay, replay.trace.turns[-1]):
        if _tells(printed.text, value):
            yield from _returned_to(replay, printed.line, value)
            reason = Message("{value} is printed here.").format(value=str(value))
            yield replay.named(printed.line, reason)


def _returned_to(replay: Replay, caller: Line, value: int | str | None) -> Iterator[SourceLine]:
    """The `return` of a function that the printing line called, as in `print(premio(acertos))`."""
    ran = replay.trace.turns[-1].lines
    callees = ran[ran.index(caller) + 1 :] if caller in ran else ()
    reason = Message("The {value} may be worked out here.").format(value=str(value))
    for line in [line for line in callees if _RETURNS_A_NUMBER.search(replay.code(line))][:1]:
        yield replay.named(line, reason)
