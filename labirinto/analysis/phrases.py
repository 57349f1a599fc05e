"""Difficulties and probabilities, formatted for people to read."""

import sys
from math import log10

from labirinto.common.language import _, numeral


def difficulty_word(level: str) -> str:
    """The name of a difficulty, in the user's language."""
    return {"easy": _("easy"), "medium": _("medium"), "hard": _("hard")}[level]


def chance_words(chance: float) -> str:
    """A probability as text. It is shown as 0% or 100% only if it is exactly that."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance > 0.999:
        return "> " + percent(0.999)
    if chance >= 0.001:
        return percent(chance)
    if chance <= sys.float_info.min:
        return _("under 1 in {count}").format(count=f"10^{-sys.float_info.min_10_exp}")
    power = int(-log10(chance))
    count = (
        numeral(1 / chance) if power < 9 else f"{numeral(1 / chance / 10**power, 1)} x 10^{power}"
    )
    return _("1 in {count}").format(count=count)


def percent(share: float) -> str:
    """A fraction as a percentage with one decimal place."""
    return f"{numeral(100 * share, 1)}%"
