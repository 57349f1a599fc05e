"""The `review` command, which is the same for both games except for the exercise."""

from contextlib import closing, suppress
from pathlib import Path

import click

from labirinto.autograder.classroom.exercise import MakeExercise
from labirinto.autograder.classroom.store.folder import BusyError, GradedFolder
from labirinto.autograder.commands.grade import ask_consent
from labirinto.autograder.commands.judge import cleaning_up_if_stopped
from labirinto.autograder.pages.playing import PagePlayer
from labirinto.autograder.pages.report import PAGES
from labirinto.autograder.pages.review.app import review_pages
from labirinto.autograder.running.sandbox.bubblewrap import can_confine
from labirinto.common.commands import Command
from labirinto.common.language import _
from labirinto.common.serving import browser_options, serve


def review_command(make_exercise: MakeExercise) -> click.Command:
    """The `review` command of a game."""

    @click.command(
        "review",
        cls=Command,
        help=_(
            "Finish grading a class in your browser: read and play each program, settle the "
            "doubts, and give grades and comments. FOLDER is the one that grade filled."
        ),
    )
    @click.argument("path", type=click.Path(path_type=Path), metavar=_("FOLDER"))
    @browser_options
    @click.option("--trust", is_flag=True, help=_("Do not ask before running programs unconfined."))
    def command(path: Path, no_browser: bool, port: int, trust: bool) -> None:
        folder = GradedFolder(path, make_exercise, PAGES)
        name = folder.read().name
        if not (trust or can_confine()):
            ask_consent()
        folder.write_outputs()  # a person may have edited the decisions
        message = _("Reviewing {name} at that address. Keep this window open; Ctrl-C ends it.")
        with cleaning_up_if_stopped(), closing(PagePlayer()) as player:
            pages = review_pages(folder, player)
            try:
                serve(pages, message.format(name=name), port=port, no_browser=no_browser)
            finally:
                with suppress(BusyError):  # then `grade` is at work, and writes the report itself
                    folder.write_outputs()

    return command
