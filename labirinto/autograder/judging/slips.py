"""Grouping the evidence of all rules into a list of mistakes, in which each appears once."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.verdicts import Ruling, Verdict

_Item = tuple[str, Evidence]  # a rule's code, and one piece of its evidence


@dataclass(frozen=True)
class Slip:
    """One mistake in a program, with its clearest evidence and every rule that it breaks."""

    evidence: Evidence
    codes: tuple[str, ...]


def slips(rulings: Sequence[Ruling], verdict: Verdict = "fail") -> tuple[Slip, ...]:
    """The mistakes behind the failed rules or, given "unsure", the doubts.

    They come in the order of the rules, which is also the best order in which to mend them. Here
    one wrong passage breaks two rules:

    >>> from labirinto.autograder.message import verbatim
    >>> door = Evidence(verbatim("At 4, N leads to 9."), cause="4 N")
    >>> no_exit = Evidence(verbatim("No victory."), cause="4 N", explained_in="matches-maze")
    >>> rulings = [Ruling("matches-maze", "fail", (door,)), Ruling("can-win", "fail", (no_exit,))]
    >>> [slip.codes for slip in slips(rulings)]
    [('matches-maze', 'can-win')]
    """
    items = [(r.code, found) for r in rulings if r.verdict == verdict for found in r.evidence]
    own = [item for item in items if not item[1].explained_in]
    groups: list[list[_Item]] = []
    for item in own:
        _join(groups, item)
    for item in items:
        if item[1].explained_in:
            _follow(groups, item, is_needed=verdict == "fail")
    return tuple(map(_slip, groups))


def _join(groups: list[list[_Item]], item: _Item) -> None:
    """Add the item to the first group with the same cause, line or message, or start a group."""
    marks = set(_marks(item[1]))
    for group in groups:
        if any(marks.intersection(_marks(found)) for _code, found in group):
            group.append(item)
            return
    groups.append([item])


def _marks(evidence: Evidence) -> Iterator[Hashable]:
    yield evidence.message, evidence.keys
    if evidence.cause:
        yield evidence.cause
    # The reason is compared as well as the line, since a table's row may have several mistakes.
    yield from evidence.source[:1]


def _follow(groups: list[list[_Item]], item: _Item, *, is_needed: bool) -> None:
    """Add a consequence to the group of its cause, or else to a group of the rule it names."""
    evidence = item[1]

    def has_the_cause(group: list[_Item]) -> bool:
        return any(evidence.cause and evidence.cause == found.cause for _code, found in group)

    def shares_a_crossroads(group: list[_Item]) -> bool:
        return any(set(found.crossroads) & set(evidence.crossroads) for _code, found in group)

    of_the_rule = [group for group in groups if evidence.explained_in in dict(group)]
    if causes := list(filter(has_the_cause, groups)) or of_the_rule:
        max(causes, key=shares_a_crossroads).append(item)
    elif is_needed:  # the rule that explained it was skipped or overruled
        _join(groups, item)


def _slip(group: list[_Item]) -> Slip:
    leading = group[0][1]
    source = next((found.source for _code, found in group if found.source), ())
    return Slip(replace(leading, source=source, explained_in=""), tuple(dict(group)))
