"""`milhao judge --browser`: the "Test my program" panel, alone on a page."""

from collections.abc import Callable, Mapping

from labirinto.autograder.commands.judge import cleaning_up_if_stopped
from labirinto.autograder.judging.scoring import Weights
from labirinto.autograder.judging.verdicts import Judgement
from labirinto.autograder.pages.panel import Referee, panel_pages
from labirinto.autograder.pages.playing import ProgramFiles
from labirinto.common.language import _
from labirinto.common.serving import serve
from milhao.game import QuizRules
from milhao.referee import rule_table


def serve_panel(referee: Referee, weights: Weights) -> None:
    """Open the panel, and serve it until Ctrl-C."""
    with cleaning_up_if_stopped(), panel_pages(referee, weights) as pages:
        serve(pages, _("Test your program at that address. Keep this window open; Ctrl-C ends it."))


def quiz_referee(judge: Callable[..., Judgement], rules: QuizRules) -> Referee:
    """What the panel needs. `judge` is the referee's, with the statement's options filled in."""

    def judge_upload(program: ProgramFiles, typed: Mapping[str, str]) -> Judgement:
        opening = typed["--opening"].splitlines()
        return judge(program.path, opening=opening, main=program.main, trust=program.trust)

    return Referee(rule_table(rules), judge_upload)
