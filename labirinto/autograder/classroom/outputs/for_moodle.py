"""What goes to Moodle: the files to upload, each page's folder, and what to know beforehand."""

import re

from labirinto.autograder.classroom.file_names import FEEDBACK, GRADES_ONLY, WORKSHEET
from labirinto.autograder.classroom.grades import GradedClass, Result
from labirinto.autograder.classroom.moodle.worksheet import NewCells, Worksheet
from labirinto.common.folders import portable
from labirinto.common.language import _, listing


def rows_to_upload(graded: GradedClass) -> dict[str, list[NewCells]]:
    """The rows that change, by the name of their file.

    Moodle erases a comment whose cell is empty, and strips the links and lists of one that is sent
    back. So a new grade beside the teacher's comment goes in a file with no column for comments.
    """
    files: dict[str, list[NewCells]] = {WORKSHEET: [], GRADES_ONLY: []}
    for result in graded.results:
        for row, change in zip(result.participants, result.changes, strict=True):
            cells = change.cells
            if cells.comment is None and cells.grade is None:
                continue
            keeps_comment = cells.comment is None and row.comment
            files[GRADES_ONLY if keeps_comment else WORKSHEET].append(cells)
    return files


def uploads(graded: GradedClass) -> list[tuple[str, str]]:
    """The files to send, in order. The pages go last: Moodle takes them for a change to a row."""
    purposes = {
        WORKSHEET: _("the grades and comments that change: upload it to Moodle first"),
        GRADES_ONLY: _("grades that go beside your own comments: upload it as a worksheet too"),
    }
    files = [(name, purposes[name]) for name, rows in rows_to_upload(graded).items() if rows]
    if graded.worksheet or any(result.submission.moodle_folder for result in graded.results):
        return [*files, (FEEDBACK, _("a page for each student: upload it to Moodle last"))]
    return [(FEEDBACK, _("a page for each student"))]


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
    names = [graded.name_of(result.place) for result in pageless]
    message = _("Moodle cannot match these pages to anyone, so send them yourself: {names}.")
    notes = [message.format(names=listing(names))] if names else []
    return notes + (_worksheet_notes(graded, graded.worksheet) if graded.worksheet else [])


def _worksheet_notes(graded: GradedClass, worksheet: Worksheet) -> list[str]:
    matched = [row for result in graded.results for row in result.participants]
    ids = {row.id for row in matched}
    cases = {
        _("No row of the worksheet agrees with these, so they are left out of it: {names}."): [
            graded.name_of(result.place) for result in graded.results if not result.participants
        ],
        _("In the worksheet, with no submission here: {names}."): [
            row.name or str(row.id) for row in worksheet.participants if row.id not in ids
        ],
        _("Moodle's values stay for these, unless you choose otherwise in the review: {names}."): [
            graded.name_of(result.place) for result in graded.results if result.open_conflicts
        ],
    }
    notes = [message.format(names=listing(names)) for message, names in cases.items() if names]
    if any(row.maximum is None for row in matched):
        notes.append(_("The worksheet has no maximum grade, as with a scale, so it got no grades."))
    if not worksheet.takes_comments:
        notes.append(_("The worksheet has no column for comments. Turn them on in the assignment."))
    if worksheet.separator != ",":
        notes.append(
            _("The worksheet is not separated by commas. Tell Moodle so as you upload it.")
        )
    return notes
