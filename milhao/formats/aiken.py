"""Moodle's Aiken format, read only: a line of text, `A) Verdadeiro`, `B) Falso`, `ANSWER: A`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from labirinto.common.language import _
from milhao.findings import Code
from milhao.formats import moodle, vocabulary
from milhao.formats.markup import PlainText
from milhao.formats.moodle import Option, Question
from milhao.formats.reading import Reading

_OPTION = re.compile(r"([A-Z][).]|[a-z]\))\s*(.+)")
_ANSWER = re.compile(r"(?:answer|resposta|gabarito)\s*:\s*(.*)", re.IGNORECASE)
_AS_MOODLE_WANTS = re.compile(r"[A-Z][).][ \t].+|ANSWER:\s*[A-Z].*")


@dataclass
class _Lines:
    """The lines of one question, sorted into its text, its options and its answer."""

    first: int
    text: list[str] = field(default_factory=list)
    options: list[re.Match[str]] = field(default_factory=list)
    answer: re.Match[str] | None = None


def read(text: str) -> Reading | None:
    """The true/false questions in a text, if it is Aiken."""
    questions = list(_questions(text))
    if not any(len(lines.options) > 1 and lines.answer for lines in questions):
        return None
    reading = Reading()
    for lines in questions:
        truths = [vocabulary.truth(option[2]) for option in lines.options]
        if len(truths) > 2 or None in truths or not (truths or lines.answer):
            reading.skipped += 1
        else:
            _read_question(reading, lines)
    return reading


def _questions(text: str) -> Iterator[_Lines]:
    current, after_blank = None, False
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if line:
            answer, option = _ANSWER.fullmatch(line), _OPTION.fullmatch(line)
            is_text = not (answer or option)
            if not current or current.answer or (is_text and (current.options or after_blank)):
                if current:
                    yield current
                current = _Lines(number)
            if answer:
                current.answer = answer
            elif option and current.text:
                current.options.append(option)
            else:
                current.text.append(line)
        after_blank = not line
    if current:
        yield current


def _read_question(reading: Reading, lines: _Lines) -> None:
    labels = [option[1][0].upper() for option in lines.options]
    key = lines.answer[1].upper().rstrip(".)") if lines.answer else ""
    # Moodle identifies an option by its position, and a person by its letter, so they must agree.
    if labels != ["A", "B"] or key not in labels or not lines.answer:
        message = _('Give the options as "A) Verdadeiro" and "B) Falso", then "ANSWER: A" or B.')
        reading.report(lines.first, Code.UNREADABLE_ANSWER, message)
        return
    options = [Option(option[2], option[1][0].upper() == key) for option in lines.options]
    question = Question(PlainText("\n".join(lines.text)), options)
    moodle.add_question(reading, lines.first, "", question)
    if len(lines.text) > 1:
        message = _("Moodle takes only one line for a question's text. Join these lines.")
        reading.report(lines.first, Code.MOODLE_MISREADS, message)
    if not all(_AS_MOODLE_WANTS.fullmatch(line[0]) for line in (*lines.options, lines.answer)):
        message = _(
            'Moodle accepts only the forms "A) " and "ANSWER: A", in capitals and with these '
            "spaces."
        )
        reading.report(lines.first, Code.MOODLE_MISREADS, message)
