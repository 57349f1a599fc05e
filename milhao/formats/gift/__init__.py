"""Reading and writing Moodle's GIFT: `::title::[html]The text.{TRUE####The explanation.}`.

The writer follows Moodle's rules strictly. The reader accepts common mistakes: it reads the
question as its author meant it, and warns that Moodle would read it differently.
"""

from itertools import groupby

from labirinto.common.language import _
from labirinto.common.text import shorten
from milhao.bank import Bank, Proposition
from milhao.findings import Code
from milhao.formats import categories, moodle
from milhao.formats.gift import escapes, misreadings, pieces, question
from milhao.formats.gift.pieces import CATEGORY, Piece
from milhao.formats.reading import Reading

_TITLE_WIDTH = 60


def read(text: str) -> Reading | None:
    """The true/false questions in a text, if it is GIFT."""
    if not pieces.looks_like_gift(text):
        return None
    reading, topic = Reading(), ""
    for block in pieces.blocks(text):
        for index, piece in enumerate(block):
            if not piece.source:
                message = _("For Moodle this line is not blank. Delete its invisible spaces.")
                reading.report(piece.line, Code.MOODLE_MISREADS, message)
                continue
            if index and block[index - 1].source:
                message = _("Put a blank line above this one, or Moodle will join the two.")
                reading.report(piece.line, Code.MOODLE_MISREADS, message)
            if category := CATEGORY.match(piece.source):
                path = escapes.unescape_category(category[1])
                topic = categories.enter(reading, piece.line, path, topic)
                for message in misreadings.of_category(piece.source):
                    reading.report(piece.line, Code.MOODLE_MISREADS, message)
            else:
                _read_question(reading, piece, topic, is_last=piece is block[-1])
    return reading


def _read_question(reading: Reading, piece: Piece, topic: str, *, is_last: bool) -> None:
    try:
        parts = question.split(piece.source)
        meant = parts and question.true_or_false(parts)
    except question.UnreadableError as error:
        reading.report(piece.line, Code.UNREADABLE_ANSWER, str(error))
        return
    if parts and meant:
        moodle.add_question(reading, piece.line, topic, meant)
        for message in misreadings.of_question(parts):
            reading.report(piece.line, Code.MOODLE_MISREADS, message)
    elif not parts and not is_last and piece.source.startswith("::"):
        message = _("This question has no answer. End it with {TRUE} or {FALSE}.")
        reading.report(piece.line, Code.UNREADABLE_ANSWER, message)
    else:
        reading.skipped += 1  # another kind, or what Moodle calls a description


def write(bank: Bank) -> bytes:
    """The bank as GIFT, in its own order, with a category wherever the topic changes."""
    blocks: list[str] = []
    for topic, propositions in groupby(bank.propositions, key=lambda item: item.topic):
        if topic or blocks:
            blocks.append(f"$CATEGORY: {escapes.escape_category(categories.path_of(topic))}")
        blocks += map(_write_question, propositions)
    return ("\n\n".join(blocks) + "\n").encode()


def _write_question(proposition: Proposition) -> str:
    answer = "TRUE" if proposition.answer else "FALSE"
    if proposition.if_wrong or proposition.if_right:
        answer += f"#{_feedback(proposition.if_wrong)}"
    if proposition.if_right:
        answer += f"#{_feedback(proposition.if_right)}"
    if proposition.explanation:
        answer += f"####{_feedback(proposition.explanation)}"
    # Without a title, Moodle uses the question's text as its name, and a line break in a name
    # corrupts Moodle's export.
    title = escapes.escape(shorten(proposition.text, _TITLE_WIDTH))
    return f"::{title}::[plain]{escapes.escape(proposition.text)}{{{answer}}}"


def _feedback(text: str) -> str:
    # Feedback has the format of the question's text, unless it starts with "[" like a format tag.
    escaped = escapes.escape(text)
    return f"[plain]{escaped}" if escaped.startswith("[") else escaped
