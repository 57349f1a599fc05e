"""The `labirinto` command. Each subcommand's module reads arguments and prints results."""

import click

from labirinto.common.commands import Program, version_option
from labirinto.common.language import _


@click.group(
    "labirinto",
    cls=Program,
    package=__name__,
    summaries={
        "play": _("Play a maze in the dark."),
        "list": _("Name the mazes that come with the program."),
        "edit": _("Draw a maze with the mouse, checked as you draw."),
        "new": _("Write a walled grid to draw a maze in."),
        "check": _("Find the faults in mazes."),
        "draw": _("Draw the numbered diagram."),
        "solve": _("Find the shortest way that avoids every hazard."),
        "analyze": _("Work out a maze's odds and difficulty."),
        "generate": _("Generate a maze with the size and difficulty that you choose."),
        "convert": _("Write a maze in another format."),
        "judge": _("Play your own program, and tell which rules it breaks."),
        "grade": _("Grade a class, from Moodle's download."),
        "review": _("Finish grading a class, in your browser."),
    },
    help=_("Write, check, draw, analyse and play dark mazes."),
    epilog=_("To begin: labirinto play, or labirinto edit"),
)
@version_option
def main() -> None:
    pass
