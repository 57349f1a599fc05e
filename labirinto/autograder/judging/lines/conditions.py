"""Slips in the conditions that test a key or a place."""

import re
from collections import Counter
from collections.abc import Iterator

from labirinto.autograder.evidence import SourceLine
from labirinto.autograder.judging.lines.replay import MOST_CHANGES, Replay
from labirinto.autograder.message import Message
from labirinto.autograder.running.outline import blocks_around
from labirinto.autograder.running.trace import Change
from labirinto.autograder.running.transcript import Line
from labirinto.common.text import fold

_COMPARED = re.compile(
    r"""(?:==|\bequals\w*\(|\bcase\b)\s*["']([^"']{1,20})["']|"([^"]{1,20})"\s*\.equals"""
)
_LOOKALIKES = {"0": "o", "1": "l", "i": "l", "5": "s", "w": "o", "e": "l"}  # W and E are English
_BRANCH_LINES = 3  # how far below its condition a branch has its move


def never_true(replay: Replay) -> Iterator[SourceLine]:
    """A comparison that was meant to test for the failing key, but tests for another text."""
    key = str(replay.key)
    tests = [(line, text) for line in _tested_lines(replay) for text in _compared(replay, line)]
    texts = Counter(text for _line, text in tests)
    if key in texts:
        return
    reason = Message('This compares the key with "{text}", so it is never true for "{key}".')
    # A program that compares all keys in lower case has lowered the key first.
    if key.lower() in texts and len(texts) > 1 and all(text.islower() for text in texts):
        return
    suspects = [
        (line, text)
        for line, text in tests
        if _looks_like(text, key, replay.valid.keys) or _leads_to_wanted(replay, line)
    ]
    # If there are no more tests than keys, a text that is tested twice was copied by mistake.
    if not suspects and len(tests) <= len(replay.valid.keys):
        suspects = [(line, text) for line, text in reversed(tests) if texts[text] > 1]
    for line, text in suspects[:1]:
        yield replay.named(line, reason.format(text=text, key=key))


def _looks_like(text: str, key: str, keys: tuple[str, ...]) -> bool:
    """Whether the text may be a misspelling of the key, and is no other key."""
    plain = text.strip().lower()
    return _LOOKALIKES.get(plain, plain) == key.lower() and text.upper() not in set(keys) - {key}


def _tested_lines(replay: Replay) -> list[Line]:
    """The lines that the failing turn ran, and the labels of the switches among them."""
    lines = list(dict.fromkeys(replay.turn.lines))
    for line in replay.turn.lines:
        for block in blocks_around(replay.source(line), line.number)[:1]:
            if block.first == line.number:
                lines += [Line(line.file, label) for label in block.labels]
    return list(dict.fromkeys(lines))


def _compared(replay: Replay, line: Line) -> list[str]:
    return ["".join(texts) for texts in _COMPARED.findall(replay.text(line))]


def _leads_to_wanted(replay: Replay, test: Line) -> bool:
    """Whether the branch under this comparison has the number that the key should lead to."""
    for line in (Line(test.file, test.number + below) for below in range(_BRANCH_LINES)):
        if line != test and (line in replay.turn.lines or line not in replay.numbers):
            return False
        if replay.symptom.wanted in replay.numbers.get(line, ()):
            return len(_compared(replay, test)) == 1
    return False


def other_spelling(replay: Replay) -> Iterator[SourceLine]:
    """A comparison with a text that a variable holds in another case, or with other accents."""
    held = {value for value in replay.turn.variables.values() if isinstance(value, str)}
    held -= {replay.key}
    reason = Message('This compares with "{text}", but the program has "{held}".')
    for line in dict.fromkeys(replay.turn.lines):
        for text in set(_compared(replay, line)) - held - set(replay.valid.keys):
            alike = [value for value in held if fold(value) == fold(text)]
            if alike and "IgnoreCase" not in replay.code(line):
                yield replay.named(line, reason.format(text=text, held=alike[0]))


def missing_check(replay: Replay) -> Iterator[SourceLine]:
    """The branch that an invalid key takes or, if it has none, the last line that tests the key."""
    if replay.key in replay.valid.keys:
        return
    if replay.own_lines:
        worded = [line for line in replay.own_lines if replay.strings(line)]
        reason = Message('Typing "{key}" brings the program here.').format(key=str(replay.key))
        yield from (replay.named(line, reason) for line in (worded or replay.own_lines)[:2])
        return
    holders = {replay.variable(w) for w in replay.turn.writes if w.value == replay.key}
    reason = Message('This is the last test of the key, and nothing has refused "{key}".')
    tests = [
        line
        for line in replay.turn.lines
        if re.search(r"\b(if|elif|switch|match)\b", replay.code(line))
        and holders.intersection(re.findall(r"\w+", replay.code(line)))
    ]
    for line in tests[-1:]:
        yield replay.named(line, reason.format(key=str(replay.key)))


def false_ending(replay: Replay) -> Iterator[SourceLine]:
    """The number that ends the game at an ordinary crossroads. If we change it, play goes on."""
    wanted, outputs = replay.symptom.wanted, replay.trace.transcript.outputs[: replay.index]
    if replay.ending != "finished" or not isinstance(wanted, int):
        return
    reason = Message("This {value} makes the game end at that crossroads.").format(value=wanted)
    for literal in [each for each in replay.literals if each.value == wanted][:MOST_CHANGES]:
        change = Change(literal, max(each.value for each in replay.literals) + 1)
        game = replay.program.trace(replay.evidence.keys[: replay.index], change=change)
        if not game or game.transcript.outputs[:-1] != outputs:
            continue
        arrives = wanted in (write.value for write in game.turns[-1].writes)
        if arrives and game.transcript.ending == "waiting":
            yield replay.named(literal.line, reason)
            return


def unlisted_ending(replay: Replay) -> Iterator[SourceLine]:
    """The line that lists the other endings, but lacks the one at which the game goes on."""
    wanted, endings = replay.symptom.wanted, set(replay.symptom.endings)
    if wanted not in endings:
        return
    lists = {
        line: len(endings.intersection(numbers))
        for line, numbers in replay.numbers.items()
        if wanted not in numbers and 2 * len(endings.intersection(numbers)) > len(numbers)
    }
    reason = Message("Other endings are listed here, and {number} is not among them.")
    for line in sorted(lists, key=lambda line: -lists[line])[:2]:
        if lists[line] > 1:
            yield replay.named(line, reason.format(number=str(wanted)))
