"""What the "Test my program" panel needs in order to judge a program against the editor's maze."""

from collections.abc import Collection, Mapping

from labirinto.autograder.judging.verdicts import Judgement
from labirinto.autograder.pages.panel import Referee
from labirinto.autograder.pages.playing import ProgramFiles
from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.editor.session import Session
from labirinto.maze.compass import DIRECTIONS
from labirinto.referee import MazeJudgement, judge, rule_table


def maze_referee(session: Session, skip: Collection[str] = ()) -> Referee:
    """The maze's referee. Each test compares the program with the board as it is at that time."""

    def judge_against_board(program: ProgramFiles, typed: Mapping[str, str]) -> Judgement:
        return judge(
            program.path,
            maze=session.board.maze,
            min_crossroads=session.min_crossroads,
            keys=_four_keys(typed["--keys"]) if typed["--keys"] else None,
            opening=typed["--opening"].splitlines(),
            victory=typed["--victory"] or None,
            skip=skip,
            main=program.main,
            trust=program.trust,
        )

    fields = {
        "--keys": _("The keys for north, south, east and west, such as w,s,d,a"),
        "--victory": _("Some words that only the winning ending has"),
    }
    return Referee(rule_table(), judge_against_board, fields, _for_map)


def _four_keys(typed: str) -> list[str]:
    keys = [key.strip() for key in typed.split("," if "," in typed else None)]
    if not len(keys) == len(set(keys) - {""}) == len(DIRECTIONS):
        raise InputError(_("Give four different keys, for north, south, east and west: w,s,d,a."))
    return keys


def _for_map(judgement: Judgement) -> object:
    """What the page draws on its map, or None if the program was not compared with that map."""
    assert isinstance(judgement, MazeJudgement)
    progress, trails = judgement.maze_progress, judgement.trails
    if not (progress and (progress.passages or trails)):
        return None
    states = ("done", "wrong", "unwritten", "untested")
    return {
        "progress": {state: sorted(getattr(progress, state)) for state in states},
        # For each proof, its keys and the crossroads that the player is at after each.
        "trails": [{"keys": keys, "trail": trail} for keys, trail in trails.items()],
    }
