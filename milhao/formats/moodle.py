"""What Moodle's formats share: text formats, options and feedback."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from labirinto.common.language import _
from milhao.bank import Proposition
from milhao.findings import Code
from milhao.formats import vocabulary
from milhao.formats.languages import in_one_language
from milhao.formats.markup import PlainText, html_to_text, mixed_to_text
from milhao.formats.reading import Reading

NO_TEXT = PlainText("")


class Option(NamedTuple):
    """One of the answers that a question offers."""

    text: str
    is_right: bool
    feedback: PlainText = NO_TEXT


class Question(NamedTuple):
    """A true/false question, in plain text."""

    statement: PlainText
    options: Sequence[Option]
    general_feedback: PlainText = NO_TEXT


def is_true_or_false(options: Sequence[Option]) -> bool:
    """Whether a multiple-choice question has exactly the two options true and false."""
    meanings = {vocabulary.truth(option.text) for option in options}
    return len(options) == 2 and meanings == {True, False}


def add_question(reading: Reading, line: int, topic: str, question: Question) -> None:
    """Add the question to the bank, or report that its right answer cannot be read."""
    # Use the options' words. Moodle falls back on their position, which inverts the answer if
    # "Falso" comes first.
    right = [option.text for option in question.options if option.is_right]
    wrong = [
        vocabulary.answer_key(option.text) for option in question.options if not option.is_right
    ]
    answer = vocabulary.answer_key(right[0]) if len(right) == 1 else None
    if len(right) != 1 or (answer is not None and answer in wrong):
        message = _("Mark exactly one of true and false as the right answer, worth 100%.")
        reading.report(line, Code.UNREADABLE_ANSWER, message)
    elif answer is None:
        reading.report(line, Code.UNREADABLE_ANSWER, vocabulary.why_unreadable(right[0]))
    else:
        feedback = {option.is_right: option.feedback for option in question.options}
        proposition = Proposition(
            question.statement.text,
            answer,
            topic,
            question.general_feedback.text,
            if_right=feedback[True].text,
            if_wrong=feedback.get(False, NO_TEXT).text,
        )
        reading.add(line, proposition)
        texts = question.statement, question.general_feedback, *feedback.values()
        if any(text.lost_emphasis for text in texts):
            reading.report_emphasis(line)


def is_full_marks(percentage: str) -> bool:
    """Whether an option's weight, such as `100.0000000`, makes it the right one."""
    return bool(re.fullmatch(r"\+?100([.,]0*)? ?%?", percentage.strip()))


def plain_text(source: str, text_format: str) -> PlainText:
    """Convert a text to plain text. `text_format` is Moodle's name for its format."""
    name = text_format.strip().lower()
    if name in ("plain", "plain_text"):
        return PlainText(source.strip())
    source = in_one_language(source)
    if name == "markdown":
        return PlainText(source.strip())
    return (mixed_to_text if name.startswith("moodle") else html_to_text)(source)
