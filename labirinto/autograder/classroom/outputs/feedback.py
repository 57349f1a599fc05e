"""The comment that goes back to a student."""

import re
from collections.abc import Collection

from labirinto.autograder.classroom.decisions import Mend
from labirinto.autograder.classroom.grades import GradedClass, Result
from labirinto.autograder.classroom.outputs.privacy import without_classmates
from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.slips import Slip
from labirinto.autograder.message import Message, Value
from labirinto.common.language import _, in_language, ngettext
from labirinto.common.text import printable, shorten

_MOST_SLIPS = 5  # the student's page has all
_MOST_KEYS = 15
_MOST_NOTES = 3
_WIDEST = 300  # characters of a message


def comment(graded: GradedClass, result: Result) -> list[str]:
    """The paragraphs that are sent: the teacher's own words, and then the automatic ones."""
    lines = (result.decision.comment or "").splitlines()
    own = [printable(line) for line in lines if line.strip()]
    return own + (automatic_comment(graded, result) if result.decision.sends_mistakes else [])


def automatic_comment(graded: GradedClass, result: Result) -> list[str]:
    """What to mend, and where. None of it contradicts a grade that the teacher gives."""
    with in_language(graded.language):
        paragraphs = [*_opening(result), *_mistakes(result)]
        if not result.may_quote:
            message = _("Line {line} was mended before judging.")
            paragraphs += [message.format(line=mend.line) for mend in result.mends]
        else:
            paragraphs += [*result.origin, *map(_mend_text, result.mends)]
            if not _is_graded_by_hand(result) or result.grade == 0:
                paragraphs += map(str, result.submission.notes[:_MOST_NOTES])
    return [without_classmates(graded, result, printable(text)) for text in paragraphs]


def told_slips(result: Result) -> list[Slip]:
    """The slips to tell the student. A slip that costs nothing is told only if it has a line."""
    slips = [slip for slip in result.slips if _costs(result, slip) or slip.evidence.source]
    if result.may_quote:
        return slips
    return list(dict.fromkeys(_without_quotes(result, slip) for slip in slips))


def _without_quotes(result: Result, slip: Slip) -> Slip:
    """The slip with its keys and its line's number, but no text or file name of the work."""
    code, evidence = slip.codes[0], slip.evidence
    syllabus = result.exercise.syllabus
    if not any(one.code == code and one.verdict == "fail" for one in result.marked.rules):
        return slip  # it is the teacher's own verdict, which quotes nothing
    message = evidence.message
    if not _is_our_own(message, evidence.crossroads):
        rule = result.exercise.rules[code].title
        message = Message("This rule is broken: {rule}.").format(rule=rule)
    if syllabus and code == syllabus.keys_rule:
        wrong = tuple(n for n, item in enumerate(result.propositions, 1) if item.has_wrong_key)
        questions = Message("Look at question {numbers}.", "Look at questions {numbers}.")
        message += questions.format(numbers=wrong, count=len(wrong))
        return Slip(Evidence(message), slip.codes)
    if evidence.source:
        message += Message("Look at line {line}.").format(line=evidence.source[0].line)
    return Slip(Evidence(message, evidence.keys), slip.codes)


def _is_our_own(value: Value, crossroads: Collection[int]) -> bool:
    """Whether a message is only our words, keys and crossroads, and so holds nothing printed."""
    match value:
        case Message():
            return all(_is_our_own(part, crossroads) for part in value.values.values())
        case tuple():
            return all(_is_our_own(part, crossroads) for part in value)
        case str():
            return len(value) <= 1
    return value in crossroads


def _mistakes(result: Result) -> list[str]:
    slips = told_slips(result)
    paragraphs = [_slip_text(result, slip) for slip in slips[:_MOST_SLIPS]]
    if (count := len(slips) - _MOST_SLIPS) > 0:
        message = ngettext(
            "Your feedback page has {count} more thing to mend.",
            "Your feedback page has {count} more things to mend.",
            count,
        )
        paragraphs.append(message.format(count=count))
    return paragraphs


def _mend_text(mend: Mend) -> str:
    """What was wrong with a line that the teacher mended."""
    old, new = (shorten(line.strip(), _WIDEST) for line in (mend.old, mend.new))
    change = _("Line {line} was “{old}”, and should be “{new}”.")
    fault = _plain(shorten(str(mend.fault or ""), _WIDEST))
    return f"{change.format(line=mend.line, old=old, new=new)} {fault}".strip()


def _plain(text: str) -> str:
    """The text with quotes in place of backticks, since a comment has no markup for code."""
    return re.sub(r"`([^`]+)`", r'"\1"', text)


def _costs(result: Result, slip: Slip) -> bool:
    return "runs" in slip.codes or any(result.weights[code] for code in slip.codes)


def _is_graded_by_hand(result: Result) -> bool:
    if result.decision.grade is not None:
        return result.decision.grade != result.suggested
    # Beside a grade that was given in Moodle, only a comment that the teacher began is sent.
    return result.decision.comment is not None and any(
        row.has_teachers_grade and not row.shows(row.scaled(result.suggested))
        for row in result.participants
    )


def _opening(result: Result) -> list[str]:
    """The outcome in a sentence. If the teacher set the grade, explain only a 0 for no program."""
    explains_a_zero = result.grade == 0 and not result.rulings
    if result.failure or (_is_graded_by_hand(result) and not explains_a_zero):
        return []
    if not result.rulings:
        return [_("No program was found in what you handed in.")]
    if result.verdicts.get("runs") == "unsure":
        return [_("Your program could not be tested automatically.")]
    if result.suggested is not None and not any(result.weights[code] for code in result.charged):
        if result.unread:  # the answers count too, so do not say that all is right
            return [_("The automatic tests found no mistake that counts for the grade.")]
        return [_("Your program kept all the rules that count for the grade.")]
    return []


def _slip_text(result: Result, slip: Slip) -> str:
    evidence = slip.evidence
    sentences = [shorten(str(evidence.message), _WIDEST)]
    if evidence.expected:
        expected = shorten(str(evidence.expected), _WIDEST).rstrip(".")
        sentences.append(f"{_('Expected:')} {expected}.")
    if 0 < len(evidence.keys) <= _MOST_KEYS:
        keys = ", ".join(shorten(key) or "<Enter>" for key in evidence.keys)
        sentences.append(
            _("To see it, type these, with Enter after each: {keys}.").format(keys=keys)
        )
    if evidence.source:
        first = evidence.source[0]
        where = _("Look at line {line} of {file}").format(line=first.line, file=first.file)
        sentences.append(
            f"{where}: {str(first.reason).rstrip('.')}." if first.reason else f"{where}."
        )
    elif "runs" in slip.codes and not evidence.keys and evidence.printed.strip():
        sentences.append(shorten(evidence.printed.strip().splitlines()[0], _WIDEST))
    if not _costs(result, slip):
        sentences.append(_("This does not count for the grade."))
    return _plain(" ".join(sentences))
