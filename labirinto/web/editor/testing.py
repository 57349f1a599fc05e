"""What the "Test my program" panel needs in order to judge a program against the editor's maze."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from labirinto.autograder.judging.verdicts import Judgement
from labirinto.autograder.message import Message
from labirinto.autograder.pages.panel import Referee
from labirinto.autograder.pages.panel_words import opening_label
from labirinto.autograder.pages.playing import Program
from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.compass import DIRECTIONS
from labirinto.referee import MazeJudgement, judge, rule_table
from labirinto.web.editor.session import Session


def maze_referee(session: Session, skip: Collection[str] = ()) -> Referee:
    """The maze's referee, which compares a program with whatever is on the board by then."""

    def judge_against_board(program: Program, typed: Mapping[str, str]) -> Judgement:
        board = session.board
        judgement = judge(
            program.path,
            maze=board.maze if board.openings else None,
            min_crossroads=session.min_crossroads,
            keys=_four_keys(typed["--keys"]) if typed["--keys"] else None,
            opening=typed["--opening"].splitlines(),
            victory=typed["--victory"] or None,
            skip=skip,
            main=program.main,
            trust=program.trust,
        )
        if board.openings:
            return judgement
        note = Message("Nothing is dug yet, so the program was not compared with a map.")
        return replace(judgement, notes=(note, *judgement.notes))

    fields = {
        "--opening": opening_label(),
        "--keys": _("The keys for north, south, east and west, such as w,s,d,a"),
        "--victory": _("Some words that only the winning ending has"),
    }
    return Referee(rule_table(), judge_against_board, fields, _trails)


def _four_keys(typed: str) -> list[str]:
    keys = [key.strip() for key in typed.split("," if "," in typed else None)]
    if not len(keys) == len(set(keys) - {""}) == len(DIRECTIONS):
        raise InputError(_("Give four different keys, for north, south, east and west: w,s,d,a."))
    return keys


def _trails(judgement: Judgement) -> object:
    """For each proof, its keys and the crossroads after each. None if the map is another's."""
    if not (isinstance(judgement, MazeJudgement) and judgement.trails):
        return None
    return [{"keys": keys, "trail": trail} for keys, trail in judgement.trails.items()]
