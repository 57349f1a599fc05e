"""`--skip` and `--weight`: which of a game's rules count, and how much."""

import re
from collections.abc import Callable, Sequence
from functools import partial

import click
from click.decorators import FC

from labirinto.autograder.judging.verdicts import Rule
from labirinto.common.language import _, listing


def rule_options(rules: Sequence[Rule]) -> Callable[[FC], FC]:
    """Add `skip`, a tuple of codes, and `weights`, a dict by code."""
    codes = [rule.code for rule in rules]
    # Without `runs`, nothing can be judged.
    skippable = click.Choice([code for code in codes if code != "runs"], case_sensitive=False)
    skip = click.option(
        "--skip",
        multiple=True,
        type=skippable,
        metavar=_("CODE"),
        help=_("A rule that your statement does not have. May be repeated."),
    )
    weight = click.option(
        "--weight",
        "weights",
        multiple=True,
        callback=partial(_read_weights, codes),
        metavar=_("CODE=N"),
        help=_("How much a rule counts in the grade. May be repeated."),
    )
    return lambda command: skip(weight(command))


def _read_weights(
    codes: list[str], context: click.Context, _option: object, typed: Sequence[str]
) -> dict[str, float]:
    """A weight that is typed wins over the exercise file's, whose other weights still hold."""
    weights = {}
    for text in (*(context.default_map or {}).get("weights", ()), *typed):
        match = re.fullmatch(r"\s*([a-z-]+)\s*=\s*(\d{1,6}(?:[.,]\d+)?)\s*", text.lower())
        if not match or match[1] not in codes:
            message = _("Give a rule and a number from 0 up, as in runs=2. The rules are {rules}.")
            raise click.BadParameter(message.format(rules=listing(codes)))
        weights[match[1]] = float(match[2].replace(",", "."))
    return weights
