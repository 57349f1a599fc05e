"""Warnings about GIFT that Moodle would read differently from what its author meant.

They follow Moodle's importer, question/format/gift/format.php.
"""

import re
from collections.abc import Iterator

from labirinto.common.language import _
from labirinto.common.text import shorten
from milhao.formats.gift.escapes import garbles_category
from milhao.formats.gift.question import FORMAT, GENERAL_FEEDBACK, OPTION, Parts

_KEYS = "T", "TRUE", "F", "FALSE"
_WEIGHT = re.compile(r"-*\d{1,2}\.?\d*")


def of_category(source: str) -> Iterator[str]:
    """Yield a warning for each way in which Moodle would misread a category's line."""
    if not source.startswith("$CATEGORY:"):
        yield _("Moodle reads this line as a question. Begin it with exactly $CATEGORY:")
    if garbles_category(source):
        yield _("Moodle garbles a backslash in a category's name. Type it twice.")


def of_question(parts: Parts) -> Iterator[str]:
    """Yield a warning for each way in which Moodle would misread a true/false question."""
    if {"{", "}"}.intersection(parts.before + parts.after):
        yield _(
            "Moodle reads the first pair of braces as the answer. Put a backslash before each "
            "brace in the text."
        )
    elif parts.after and not parts.has_gap:
        yield _(
            "Moodle shows _____ in place of an answer that has text after it. Put nothing after "
            "the braces."
        )
    if "0" in f"{parts.before}{{{parts.inside}}}{parts.after}".split("\n"):
        yield _(
            "Moodle reads a line that contains only 0 as a blank line. Join it to the line above."
        )
    for text in parts.statement, *re.split("[#=~]", parts.inside):
        if (stated := FORMAT.match(text.lstrip())) and not stated[0].islower():
            message = _("Moodle shows {typed} as part of the text. Type {proper} instead.")
            yield message.format(typed=stated[0], proper=stated[0].lower())
    answers, *general = GENERAL_FEEDBACK.split(parts.inside)
    if len(general) > 1:
        yield _("Moodle begins the feedback at the last ####. Type \\# for a # in the text.")
    yield from _of_options(answers) if parts.truth is None else _of_key(parts, answers)


def _of_key(parts: Parts, answers: str) -> Iterator[str]:
    if "~" in answers:
        yield _("A ~ in the feedback makes this a multiple choice in Moodle. Type \\~ instead.")
    elif "=" in answers and "->" in answers:
        yield _(
            "If the feedback contains both = and ->, Moodle reads this as a matching question. "
            "Type \\= instead of =."
        )
    if parts.key not in _KEYS:
        message = _('Moodle reads "{key}" as a short answer. Type {proper} instead.')
        yield message.format(key=shorten(parts.key), proper=str(parts.truth).upper())


def _of_options(answers: str) -> Iterator[str]:
    weights = [(mark, weight) for mark, weight, *_rest in OPTION.findall(answers) if weight]
    if any(mark == "=" or not _WEIGHT.fullmatch(weight) for mark, weight in weights):
        yield _("Moodle reads this weight as part of the text. Mark the right option with = alone.")
