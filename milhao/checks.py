"""The checks of a bank, whatever its format: one small function for each kind of fault."""

from collections.abc import Iterator

from labirinto.common.findings import Finding
from labirinto.common.language import _, ngettext
from labirinto.common.text import shorten
from milhao.findings import Code
from milhao.formats.elements import FLATTENED, PICTURE
from milhao.formats.reading import Reading
from milhao.game import EXERCISE
from milhao.topics import EXERCISE_TOPICS, by_topic


def check(reading: Reading, rounds: int = EXERCISE.rounds) -> list[Finding]:
    """All the problems in a bank: first those with a line, in order, and then the general ones."""
    rules = _empty_texts, _repetitions, beyond_plain_text, _same_answers, _missing_topics
    findings = [*reading.findings, *_too_few(reading, rounds)]
    findings += [finding for rule in rules for finding in rule(reading)]
    return sorted(findings, key=lambda finding: (finding.line is None, finding.line or 0))


def _too_few(reading: Reading, rounds: int) -> Iterator[Finding]:
    # A proposition with an unreadable answer is reported separately, so it is counted here.
    count = len(reading.entries) + len(reading.unreadable_answers)
    if count < rounds:
        message = ngettext(
            "The bank has {count} true/false proposition, and a game takes {needed}. Add more.",
            "The bank has {count} true/false propositions, and a game takes {needed}. Add more.",
            count,
        )
        yield Code.TOO_FEW.finding(message.format(count=count, needed=rounds))


def _empty_texts(reading: Reading) -> Iterator[Finding]:
    for line, proposition in reading.entries:
        if not proposition.wording:
            message = _("This proposition has no text. Write it, or remove the proposition.")
            yield Code.EMPTY_TEXT.finding(message, line)


def _repetitions(reading: Reading) -> Iterator[Finding]:
    """Report each repeated proposition, whether its answer is the same or the opposite."""
    first_lines: dict[tuple[str, bool], int] = {}
    for line, proposition in reading.entries:
        wording, answer = proposition.wording, proposition.answer
        # The same words about two pictures are two propositions.
        if not wording or PICTURE.search(proposition.text):
            continue
        if earlier := first_lines.get((wording, answer)):
            message = _("This proposition is also on line {line}. Remove one of the two.")
            yield Code.DUPLICATE.finding(message.format(line=earlier), line)
        elif earlier := first_lines.get((wording, not answer)):
            message = _(
                "This proposition is also on line {line}, with the opposite answer. "
                "Remove the wrong one, or reword one of the two."
            )
            yield Code.CONFLICTING_ANSWERS.finding(message.format(line=earlier), line)
        first_lines.setdefault((wording, answer), line)


def conflicts(reading: Reading) -> list[Finding]:
    """The propositions that are repeated with the opposite answer."""
    return [finding for finding in _repetitions(reading) if finding.is_error]


def beyond_plain_text(reading: Reading) -> Iterator[Finding]:
    """Report pictures and formatting, which neither the game nor a converted bank can show."""
    for line, proposition in reading.entries:
        if PICTURE.search(proposition.text):
            message = _("The game cannot show this proposition's picture. Put it into words.")
            yield Code.MISSING_PICTURE.finding(message, line)
        if mark := FLATTENED.search(proposition.text):
            message = _(
                'The game cannot show formatting, so it shows "{text}" instead. Rewrite that part '
                "as plain text."
            )
            shown = shorten("".join(proposition.text[mark.start() :].partition("]")[:2]))
            yield Code.LOST_FORMATTING.finding(message.format(text=shown), line)


def _same_answers(reading: Reading) -> Iterator[Finding]:
    answers = [proposition.answer for _line, proposition in reading.entries]
    if len(answers) < 2 or reading.unreadable_answers:
        return
    if all(answers):
        message = _("Every proposition is true, so C always wins. Add false ones.")
        yield Code.SAME_ANSWERS.finding(message)
    elif not any(answers):
        message = _("Every proposition is false, so E always wins. Add true ones.")
        yield Code.SAME_ANSWERS.finding(message)


def _missing_topics(reading: Reading) -> Iterator[Finding]:
    topics = by_topic(reading.bank.propositions).keys() - {""}
    shared = topics & EXERCISE_TOPICS.keys()
    # One matching name can be a coincidence: a biology bank may have a topic called "classe".
    follows_exercise = len(shared) > 1 or (shared and shared == topics)
    missing = [topic for topic in EXERCISE_TOPICS if topic not in topics]
    if follows_exercise and missing and not reading.unreadable_answers:
        message = _("The bank uses the exercise's topics, but has nothing on: {topics}.")
        yield Code.MISSING_TOPICS.finding(message.format(topics=", ".join(missing)))
