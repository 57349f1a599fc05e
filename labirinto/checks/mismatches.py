"""Passages whose two ends disagree.

A passage is *one-sided* if the crossroads that it leads to has no passage straight back. One typo
usually leaves two such passages: the mistyped one, and the correct one that comes the other way.
This module pairs them up, so that the typo is reported once, with advice on how to fix it.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from labirinto.common.findings import Finding
from labirinto.common.language import _, listing, ngettext
from labirinto.maze import Maze
from labirinto.maze.compass import OPPOSITE, Passage, Passages, name


class Mismatch(NamedTuple):
    """A one-sided passage, and the passage (`answer`) that its far end has instead, if any."""

    kind: Literal["wrong-number", "sideways", "taken", "missing"]
    passage: Passage
    answer: Passage | None


def diagnose(stated: Passages, lone: list[Passage]) -> Iterator[Mismatch]:
    """The likeliest cause of each one-sided passage to a crossroads that exists."""
    unexplained = dict.fromkeys(lone)

    def answers(passage: Passage) -> list[Passage]:
        return [Passage(passage.there, *side) for side in stated.get(passage.there, {}).items()]

    def pair_up(kind: Literal["wrong-number", "sideways"]) -> Iterator[Mismatch]:
        for passage in lone:
            for answer in answers(passage):
                comes_back = answer.there == passage.here
                fits = comes_back if kind == "sideways" else answer.way == OPPOSITE[passage.way]
                if fits and answer != passage and passage in unexplained and answer in unexplained:
                    del unexplained[passage], unexplained[answer]
                    yield Mismatch(kind, passage, answer)

    yield from pair_up("sideways")
    yield from pair_up("wrong-number")
    for passage in unexplained:
        if passage.there in stated:
            rival = next((a for a in answers(passage) if a.way == OPPOSITE[passage.way]), None)
            yield Mismatch("taken" if rival else "missing", passage, rival)


def mismatch_findings(maze: Maze, stated: Passages, lone: list[Passage]) -> Iterator[Finding]:
    """The `unmatched-passage` findings, and `unknown-crossroads` for passages to nowhere."""
    # The second copy of a repeated key was ignored, which may be why a passage has no match.
    repeated = {n for f in maze.source.findings if f.code == "duplicate-key" for n in f.crossroads}
    meant: dict[Passage, int] = {}
    for mismatch in diagnose(stated, lone):
        _kind, passage, answer = mismatch
        if answer and answer.there not in stated:
            meant[answer] = passage.here
        elif not repeated & {passage.here, passage.there}:
            yield _unmatched(maze, mismatch)
    callers: dict[int, list[Passage]] = {}
    for passage in lone:
        if passage.there not in stated:
            callers.setdefault(passage.there, []).append(passage)
    for calls in callers.values():
        yield _unknown(maze, calls, {meant[call] for call in calls if call in meant})


def _unmatched(maze: Maze, mismatch: Mismatch) -> Finding:
    kind, passage, answer = mismatch
    here, way, there = passage
    blamed = answer if answer and kind == "wrong-number" else passage
    message = _explanation(mismatch).format(
        a=here,
        way=name(way),
        b=there,
        back=name(answer.way if answer else OPPOSITE[way]),
        c=answer.there if answer else None,
        key=OPPOSITE[way],
    )
    numbers = tuple(dict.fromkeys((here, there)))
    return Finding.error(
        "unmatched-passage", message, numbers, maze.source.line(blamed.here, blamed.way)
    )


def _explanation(mismatch: Mismatch) -> str:
    kind, passage, answer = mismatch
    if passage.here == passage.there:
        return _("{a} goes {way} to itself. Type the number of the next crossroads that way.")
    if kind == "wrong-number":
        return _("{a} goes {way} to {b}, but {b} goes {back} to {c}. Did you mean {a}?")
    if kind == "taken":
        return _(
            "{a} goes {way} to {b}, but {b} goes {back} to {c}. "
            "Correct the number in {a}, or remove that passage."
        )
    if answer is None:
        return _(
            '{a} goes {way} to {b}, but {b} has no passage {back}. Add "{key}": {a} to {b}, '
            "or correct the passage in {a}."
        )
    if answer.way == passage.way:
        return _(
            "{a} goes {way} to {b}, and {b} goes {way} to {a} too. "
            'The way back is the opposite one: change one of the two to "{key}".'
        )
    return _(
        "{a} goes {way} to {b}, but {b} comes back going {back}. Passages are straight: "
        "if this one bends, number the corner as a crossroads; if not, correct the direction."
    )


def _unknown(maze: Maze, calls: list[Passage], meant: set[int]) -> Finding:
    here, way, missing = calls[0]
    callers = list(dict.fromkeys(call.here for call in calls))
    fault = ngettext(
        "{callers} goes {way} to {missing}, but there is no crossroads {missing}.",
        "{callers} lead to {missing}, but there is no crossroads {missing}.",
        len(callers),
    ).format(callers=listing(callers), way=name(way), missing=missing)
    if len(meant) != 1:
        remedy = _("Add it, or correct the number.")
    elif len(calls) == 1:
        remedy = _("Did you mean {number}?").format(number=min(meant))
    else:
        remedy = _("Should {number} be numbered {missing}?")
        remedy = remedy.format(number=min(meant), missing=missing)
    line = maze.source.line(here, way)
    return Finding.error("unknown-crossroads", f"{fault} {remedy}", (*callers, missing), line)
