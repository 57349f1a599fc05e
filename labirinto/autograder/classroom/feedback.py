"""The comment that goes back to a student."""

import re

from labirinto.autograder.classroom.grades import GradedClass, Result
from labirinto.autograder.classroom.privacy import without_classmates
from labirinto.autograder.judging.slips import Slip
from labirinto.common.language import _, ngettext
from labirinto.common.text import printable, shorten

_MOST_SLIPS = 5  # the student's page has all
_MOST_KEYS = 15
_MOST_NOTES = 3
_WIDEST = 300  # characters of a message


def comment(graded: GradedClass, result: Result) -> list[str]:
    """The paragraphs that are sent: the teacher's, or else ours."""
    if result.decision.comment is None:
        return suggested_comment(graded, result)
    return [printable(line) for line in result.decision.comment.splitlines() if line.strip()]


def suggested_comment(graded: GradedClass, result: Result) -> list[str]:
    """What to mend, and where. It says only what stays true whatever grade the teacher gives."""
    slips = told_slips(result)
    paragraphs = [*_opening(result), *(_slip_text(result, slip) for slip in slips[:_MOST_SLIPS])]
    if (count := len(slips) - _MOST_SLIPS) > 0:
        message = ngettext(
            "Your feedback page has {count} more thing to mend.",
            "Your feedback page has {count} more things to mend.",
            count,
        )
        paragraphs.append(message.format(count=count))
    paragraphs += [
        _("Rule broken: {rule}.").format(rule=result.exercise.rules[ruling.code].title)
        for ruling in result.rulings
        if ruling.verdict == "fail" and not ruling.evidence and result.weights[ruling.code]
    ]
    paragraphs += result.origin
    if not _is_graded_by_hand(result) or result.grade == 0:
        paragraphs += map(str, result.submission.notes[:_MOST_NOTES])
    return [without_classmates(graded, result, printable(text)) for text in paragraphs]


def told_slips(result: Result) -> list[Slip]:
    """The slips for the student. One that costs nothing is told only if its line is known."""
    return [slip for slip in result.slips if _costs(result, slip) or slip.evidence.source]


def _costs(result: Result, slip: Slip) -> bool:
    return "runs" in slip.codes or any(result.weights[code] for code in slip.codes)


def _is_graded_by_hand(result: Result) -> bool:
    if result.decision.grade is not None:
        return result.decision.grade != result.suggested
    return any(one.grade and not one.has_grade(result.suggested) for one in result.participants)


def _opening(result: Result) -> list[str]:
    """The outcome in a sentence. Beside the teacher's own grade, it only ever explains a zero."""
    explains_a_zero = result.grade == 0 and not result.rulings
    if result.failure or (_is_graded_by_hand(result) and not explains_a_zero):
        return []
    if not result.rulings:
        return [_("No program was found in what you handed in.")]
    if result.verdicts.get("runs") == "unsure":
        return [_("Your program could not be tested automatically.")]
    if result.suggested is not None and not any(result.weights[code] for code in result.charged):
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
    return re.sub(r"`([^`]+)`", r'"\1"', " ".join(sentences))  # a comment has no markup for code
