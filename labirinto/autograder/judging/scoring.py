"""The grade that a program's rulings suggest, out of 10."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from heapq import nlargest

from labirinto.autograder.judging.slips import slips
from labirinto.autograder.judging.verdicts import Rule, Ruling
from labirinto.common.language import _, numeral

Weights = Mapping[str, float]  # by the rule's code


def weights_of(rules: Iterable[Rule], given: Weights) -> dict[str, float]:
    """The weight of every rule: the teacher's, or else its own."""
    return {rule.code: float(given.get(rule.code, rule.weight)) for rule in rules}


def grade_sentence(grade: float | None) -> str:
    """What a student is told of the suggested grade."""
    if grade is None:
        return _("No grade can be suggested yet: the teacher would have to look at this program.")
    return _("Suggested grade: {grade}. The teacher decides.").format(grade=numeral(grade, 2))


def suggested_grade(rulings: Sequence[Ruling], weights: Weights) -> float | None:
    """The weighted share of the rules that cost nothing, or None if one that counts is unsure.

    >>> rulings = [Ruling("runs", "pass"), Ruling("can-win", "fail")]
    >>> suggested_grade(rulings, {"runs": 3, "can-win": 1})
    7.5
    """
    if doubts(rulings, weights):
        return None
    return grade_without(charged_rules(rulings, weights), rulings, weights)


def doubts(rulings: Sequence[Ruling], weights: Weights) -> list[Ruling]:
    """The unsure rulings on rules that count for the grade."""
    return [ruling for ruling in rulings if ruling.verdict == "unsure" and weights[ruling.code]]


def charged_rules(rulings: Sequence[Ruling], weights: Weights) -> frozenset[str]:
    """The codes of the rules whose points the student loses.

    A slip costs only one rule: the heaviest that it breaks, among those that are not lost yet.
    Slips that break the very same rules count as one. Unwritten code is reported as one slip, but
    it costs a rule for each part that is missing.
    """
    charged = {one.code for one in rulings if one.verdict == "fail" and not one.evidence}
    costs: Counter[tuple[str, ...]] = Counter()
    for slip in slips(rulings):
        costs[slip.codes] = max(costs[slip.codes], slip.evidence.mistakes)
    for codes in sorted(costs, key=len):
        unpaid = [code for code in codes if code not in charged]
        charged.update(nlargest(costs[codes], unpaid, key=weights.__getitem__))
    return frozenset(charged)


def grade_without(
    lost: Collection[str], rulings: Sequence[Ruling], weights: Weights
) -> float | None:
    """The grade if these rules earn nothing. A program that does not run has none."""
    total = sum(weights[ruling.code] for ruling in rulings)
    if not total or any(one.code == "runs" and one.verdict != "pass" for one in rulings):
        return None
    earned = sum(weights[ruling.code] for ruling in rulings if ruling.code not in lost)
    return round(10 * earned / total, 2)
