"""The text of the review's own templates."""

from labirinto.autograder.classroom.outputs import FEEDBACK, WORKSHEET
from labirinto.common.language import _


def words() -> dict[str, str]:
    return {
        "upload": _("Send to Moodle"),
        "finished": _("Every student has a grade"),
        "not_finished": _("The class is not finished yet"),
        "in_this_order": _("What to upload, in this order"),
        WORKSHEET: _(
            "The grades and the comments. In the assignment's list of submissions, choose “Upload "
            "grading worksheet”. If a student is missing from the changes that Moodle then lists, "
            "upload it again with “Allow updating records…” ticked."
        ),
        FEEDBACK: _(
            "A page for each student. In the assignment's list of submissions, choose to upload "
            "multiple feedback files in a ZIP. "
            "Send it after the grades, or Moodle will skip them."
        ),
        "download": _("Download"),
        "no_worksheet": _(
            "To send the grades too, download the assignment's grading worksheet from Moodle, "
            "and run grade again with --worksheet. Your decisions are kept."
        ),
        "also_in": _("The files are also in"),
        "about_table": _("has the grades and the verdicts, for your own spreadsheet."),
    }
