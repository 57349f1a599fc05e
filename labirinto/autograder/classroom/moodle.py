"""What is uploaded to Moodle: whose grade and page go where, and which cells are ours to change."""

import html
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal

from labirinto.autograder.classroom.grades import GradedClass, Result
from labirinto.autograder.classroom.submissions import Submission, digest_of
from labirinto.autograder.classroom.worksheet import Cells, Participant, Worksheet, letters
from labirinto.common.folders import portable
from labirinto.common.language import _, listing

# For each participant's id, every grade that we wrote, with the digest of its comment.
History = dict[int, list[tuple[str, str]]]

# The first release kept no history, so its comments are known by their paragraphs.
_TALLY = re.compile(r"(?:Rules kept|Regras cumpridas): (\d{1,2}) (?:of|de) (\d{1,2})\.")
_FIRST_RELEASE = re.compile(
    rf"{_TALLY.pattern}|No program was found\.|Nenhum programa foi encontrado\."
    r"|(Left for the teacher to check|A conferir pelo\(a\) professor\(a\)): \d+\."
    r"|(Rule broken|Regra não cumprida): .*"
)


def new_cells(
    graded: GradedClass, worksheet: Worksheet, comments: Sequence[list[str]]
) -> dict[int, Cells]:
    """What to write for each participant. A cell of the teacher's gives way only to a decision."""
    cells = {}
    for result, paragraphs in zip(graded.results, comments, strict=True):
        for one in result.participants:
            takes_grade = not one.grade or result.decision.grade is not None
            is_new = takes_grade and not one.has_grade(result.grade)
            grade = worksheet.grade_text(one, result.grade) if is_new else ""
            takes_comment = not one.comment or result.decision.comment is not None
            cells[one.id] = Cells(grade or None, _as_html(paragraphs) if takes_comment else None)
    return cells


def _as_html(paragraphs: list[str]) -> str:
    """Moodle takes a comment as HTML, and reads CSV as PHP does, where a backslash escapes."""
    return "".join(f"<p>{html.escape(text)}</p>" for text in paragraphs).replace("\\", "&#92;")


def remembered(history: History, cells: Mapping[int, Cells]) -> History:
    """The history, with these cells added."""
    added = {
        id_: list(dict.fromkeys([*history.get(id_, ()), _summary(*own)]))
        for id_, own in cells.items()
    }
    return {**history, **added}


def without_ours(worksheet: Worksheet, history: History, students: Sequence[Submission]) -> str:
    """The text of a worksheet, less what we wrote earlier for these students.

    Anyone else's row stays whole, since uploading an empty comment erases the one in Moodle.
    """
    cells = {}
    for one in (row for student in students for row in worksheet.find(student.name, student.id)):
        grade, comment = _summary(one.grade, one.comment)
        written = history.get(one.id, ())
        beside = [its_grade for its_grade, its_comment in written if its_comment == comment]
        is_our_comment = bool(beside) or _is_of_first_release(one.comment)
        # Beside a comment of ours, any other grade than the one that went with it is the teacher's.
        is_our_grade = grade in (beside or [its_grade for its_grade, _comment in written])
        is_our_grade = is_our_grade or _is_the_tally(one)
        cells[one.id] = Cells("" if is_our_grade else None, "" if is_our_comment else None)
    return worksheet.with_cells(cells)


def _summary(grade: str | None, comment: str | None) -> tuple[str, str]:
    """A row as it comes back from Moodle, which strips the tags and formats the number."""
    words = letters(html.unescape(html.unescape(re.sub(r"</?p>", " ", comment or ""))))
    number = grade or ""
    with suppress(ArithmeticError):
        number = f"{Decimal(number.replace(',', '.')):.2f}"
    return number, words and digest_of(words)[:16]


def _is_of_first_release(comment: str) -> bool:
    paragraphs = [text for text in re.split(r"</?p>|\s{2,}", comment) if text]
    return bool(paragraphs) and all(map(_FIRST_RELEASE.fullmatch, paragraphs))


def _is_the_tally(participant: Participant) -> bool:
    """Whether the grade is the first release's share of the rules, of which one may weigh 0."""
    if not (tally := _TALLY.search(participant.comment)):
        return False
    kept, total = int(tally[1]), int(tally[2])
    shares = [(kept - less) / (total - less) for less in (0, 1) if total > less]
    return any(participant.has_grade(round(10 * share, 2)) for share in shares)


def feedback_folder(result: Result) -> str:
    """The folder of a student's page. Moodle goes by its number: a participant's or a team's."""
    submission = result.submission
    name = portable(submission.name).replace("_", " ")  # Moodle splits the name at each "_"
    if as_downloaded := re.fullmatch(r"(.+?)((_\d+)?_assignsub.*)", submission.moodle_folder):
        return portable(as_downloaded[1]).replace("_", " ") + as_downloaded[2]
    if len(result.participants) == 1 and not result.participants[0].team:
        return f"{name}_{result.participants[0].id}_assignsubmission_file"
    return f"{name} {submission.id}" if submission.id else name


def upload_notes(graded: GradedClass) -> list[str]:
    """What the teacher should know before uploading."""
    from_moodle = [r for r in graded.results if r.participants or r.submission.moodle_folder]
    pageless = [r for r in from_moodle if not re.search(r"_\d+_assign", feedback_folder(r))]
    message = _("Moodle cannot match these pages to anyone, so send them yourself: {names}.")
    notes = [message.format(names=_names(graded, pageless))] if pageless else []
    return notes + (_worksheet_notes(graded, graded.worksheet) if graded.worksheet else [])


def _names(graded: GradedClass, results: list[Result]) -> str:
    return listing([graded.name_of(result.place) for result in results])


def _worksheet_notes(graded: GradedClass, worksheet: Worksheet) -> list[str]:
    everyone = worksheet.participants.values()
    owners = {one.id: result for result in graded.results for one in result.participants}
    counts = Counter(one.id for result in graded.results for one in result.participants)
    matched = [(one, owners[one.id].decision) for one in everyone if one.id in owners]
    cases = {
        _("In the worksheet, with nothing handed in: {names}."): [
            one for one in everyone if one.id not in owners
        ],
        _("With several submissions, of which the worksheet got the last: {names}."): [
            one for one in everyone if counts[one.id] > 1
        ],
        _("Already graded in the worksheet, and left so: {names}."): [
            one for one, decision in matched if one.grade and decision.grade is None
        ],
        _("Your comment in the worksheet stays, but the upload drops its formatting: {names}."): [
            one
            for one in everyone
            if one.comment and (one.id not in owners or owners[one.id].decision.comment is None)
        ],
    }
    notes = []
    if missing := [result for result in graded.results if not result.participants]:
        message = _("Not in the worksheet, so left out of it: {names}.")
        notes.append(message.format(names=_names(graded, missing)))
    for message, rows in cases.items():
        if rows:
            notes.append(message.format(names=listing([one.name or one.id for one in rows])))
    if any(one.maximum is None for one, _decision in matched):
        notes.append(_("The worksheet has no maximum grade, as with a scale, so it got no grades."))
    if not worksheet.takes_comments:
        notes.append(_("The worksheet has no column for comments. Turn them on in the assignment."))
    if worksheet.separator != ",":
        notes.append(
            _("The worksheet is not separated by commas. Tell Moodle so as you upload it.")
        )
    return notes
