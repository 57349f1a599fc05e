"""`milhao judge --browser`: the "Test my program" panel, alone on a page."""

from collections.abc import Collection, Mapping, Sequence

from labirinto.autograder.commands.judge import cleaning_up_if_stopped
from labirinto.autograder.judging.scoring import Weights
from labirinto.autograder.judging.verdicts import Judgement
from labirinto.autograder.pages.panel import Referee, panel_pages
from labirinto.autograder.pages.playing import ProgramFiles
from labirinto.common.language import _
from labirinto.common.serving import serve
from milhao.bank import Proposition
from milhao.game import EXERCISE, QuizRules
from milhao.referee import judge, rule_table


def serve_panel(referee: Referee, weights: Weights) -> None:
    """Open the panel, and serve it until Ctrl-C."""
    with cleaning_up_if_stopped(), panel_pages(referee, weights) as pages:
        serve(pages, _("Test your program at that address. Keep this window open; Ctrl-C ends it."))


def quiz_referee(
    rules: QuizRules = EXERCISE,
    skip: Collection[str] = (),
    topics: Mapping[str, Sequence[str]] | None = None,
    bank: Sequence[Proposition] = (),
) -> Referee:
    """Wrap the quiz's referee in the interface that the panel needs."""

    def judge_upload(program: ProgramFiles, typed: Mapping[str, str]) -> Judgement:
        opening = typed["--opening"].splitlines()
        path, main, trust = program.path, program.main, program.trust
        return judge(
            path,
            rules=rules,
            topics=topics,
            bank=bank,
            opening=opening,
            skip=skip,
            main=main,
            trust=trust,
        )

    return Referee(rule_table(rules), judge_upload)
