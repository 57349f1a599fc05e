"""The slips that every beginner makes once. Each is named only if the failing turn ran into it."""

import re
from collections.abc import Iterator

from labirinto.autograder.evidence import SourceLine
from labirinto.autograder.judging.lines.replay import Replay
from labirinto.autograder.message import Message
from labirinto.autograder.running.transcript import Line

_OPERAND = r'"[^"]*"|[\w.$]+(?:\(\)|\[[^\]]*\])*'
_COMPARISON = re.compile(rf"({_OPERAND})\s*([!=]=)\s*({_OPERAND})")
_READS_A_WORD = re.compile(r"\.\s*next(Int|Long|Short|Byte|Double|Float|Boolean)?\s*\(\s*\)")
_READS_A_LINE = re.compile(r"\.\s*nextLine\s*\(")
_FIRST_LETTER = re.compile(r"charAt\s*\(\s*0\s*\)|\[\s*0\s*\]")
_CHANGES_CASE = re.compile(
    r"\b(to(Upper|Lower)Case|equalsIgnoreCase|upper|lower|casefold)(?=\s*\()"
)


def strings_compared_with_operator(replay: Replay) -> Iterator[SourceLine]:
    """`==` between the key that was typed and a string. The two are never the same object."""
    reason = Message(
        "`{operator}` asks whether two strings are the same object, and what is typed never is. "
        "Compare their letters with `equals`."
    )
    for line in dict.fromkeys([*replay.reading[:1], *replay.turn.lines]):
        if not (replay.key and replay.source(line).is_java):
            continue
        for found in _COMPARISON.finditer(replay.text(line)):
            is_code = replay.code(line)[found.start(2)] != " "
            if is_code and _compares_the_key(replay, line, {found[1], found[3]}):
                yield replay.named(line, reason.format(operator=found[2]))


def _compares_the_key(replay: Replay, line: Line, operands: set[str]) -> bool:
    """Whether the comparison is with the key in quotes, or with a `String` that holds the key."""
    typed = str(replay.key).casefold()
    if quoted := {operand.casefold() for operand in operands if operand.startswith('"')}:
        return f'"{typed}"' in quoted
    holders = {replay.variable(w) for w in replay.turn.writes if str(w.value).casefold() == typed}
    declared = set(re.findall(r"\bString\s+(\w+)", replay.source(line).code))
    return "null" not in operands and bool(operands & holders & declared)


def leftover_end_of_line(replay: Replay) -> Iterator[SourceLine]:
    """`nextInt` leaves the end of its line unread, and the next `nextLine` gets only that."""
    if not (replay.reading and (word := _READS_A_WORD.search(replay.code(replay.reading[0])))):
        return
    got_nothing = [write.line for write in replay.turn.writes if write.value == ""]
    if replay.ending == "crashed":
        got_nothing += [frame.line for frame in replay.turn.stack[:1]]
    for line in [line for line in got_nothing if _READS_A_LINE.search(replay.code(line))][:1]:
        method = f"next{word[1] or ''}"
        leaves = Message("`{method}` reads up to the Enter, and leaves the Enter unread.")
        gets = Message(
            "`nextLine` then gets that Enter, as an empty line, and does not wait. "
            "Discard it first with one more `nextLine`."
        )
        yield replay.named(replay.reading[0], leaves.format(method=method))
        yield replay.named(line, gets)


def first_letter_of_empty_line(replay: Replay) -> Iterator[SourceLine]:
    """A crash on taking the first letter of a line that has none."""
    if replay.ending == "crashed" and replay.key == "":
        reason = Message("An empty line has no first letter. Check its length before `{call}`.")
        for frame in replay.turn.stack[:1]:
            if found := _FIRST_LETTER.search(replay.code(frame.line)):
                yield replay.named(frame.line, reason.format(call=found[0]))


def letter_case(replay: Replay) -> Iterator[SourceLine]:
    """A call that makes a small letter count as the capital."""
    if replay.key not in replay.valid.keys and str(replay.key).upper() in replay.valid.keys:
        reason = Message("`{call}` makes a small letter count as a capital.")
        for line in dict.fromkeys([*replay.reading, *replay.turn.lines]):
            if found := _CHANGES_CASE.search(replay.code(line)):
                yield replay.named(line, reason.format(call=found[0]))
                return
