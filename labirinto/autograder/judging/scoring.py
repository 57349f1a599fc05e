"""The grade that a program's rulings suggest, out of 10."""

from collections.abc import Collection, Mapping, Sequence

from labirinto.autograder.judging.slips import slips
from labirinto.autograder.judging.verdicts import Ruling

Weights = Mapping[str, float]  # by the rule's code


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
    """The codes of the rules that cost. A slip costs once, at the heaviest rule that it breaks."""
    heaviest = {max(slip.codes, key=weights.__getitem__) for slip in slips(rulings)}
    by_teacher = {one.code for one in rulings if one.verdict == "fail" and not one.evidence}
    return frozenset(heaviest | by_teacher)


def grade_without(
    lost: Collection[str], rulings: Sequence[Ruling], weights: Weights
) -> float | None:
    """The grade if these rules earn nothing. A program that does not run has none."""
    total = sum(weights[ruling.code] for ruling in rulings)
    if not total or any(one.code == "runs" and one.verdict != "pass" for one in rulings):
        return None
    earned = sum(weights[ruling.code] for ruling in rulings if ruling.code not in lost)
    return round(10 * earned / total, 2)
