"""The `milhao` command. Each subcommand has a module that reads arguments and prints results."""

import click

from labirinto.common.commands import Program, version_option
from labirinto.common.language import _


@click.group(
    "milhao",
    cls=Program,
    package=__name__,
    summaries={
        "play": _("Play a game."),
        "check": _("Find the problems in a question bank."),
        "convert": _("Write a bank in another format."),
        "judge": _("Play your own program, and tell which rules it breaks."),
        "grade": _("Grade a class, from Moodle's download."),
        "review": _("Finish grading a class, in your browser."),
    },
    help=_("The Jogo do milhão: ten true/false propositions, on Java or from your own bank."),
)
@version_option
def main() -> None:
    pass
