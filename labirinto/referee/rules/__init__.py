"""The exercise's rules. Each is a function that yields its faults and doubts, or nothing."""

from collections.abc import Callable

from labirinto.common.language import _
from labirinto.referee.case import Case
from labirinto.referee.rules.counting import counts_moves
from labirinto.referee.rules.invalid import survives_invalid
from labirinto.referee.rules.outcomes import can_lose, can_win
from labirinto.referee.rules.passages import enough_crossroads, matches_maze, passages_match
from labirinto.referee.rules.remarks import Remarks
from labirinto.referee.rules.screens import offers_valid

# `runs` comes before them all: only a program that runs has a case.
RULES: dict[str, Callable[[Case], Remarks]] = {
    "matches-maze": matches_maze,
    "enough-crossroads": enough_crossroads,
    "passages-match": passages_match,
    "can-win": can_win,
    "can-lose": can_lose,
    "offers-valid": offers_valid,
    "survives-invalid": survives_invalid,
    "counts-moves": counts_moves,
}


def titles() -> dict[str, str]:
    """Each rule's code, in order, and what it asks for."""
    return {
        "runs": _("it compiles, starts, and a valid key advances the game"),
        "matches-maze": _("every key at every crossroads does what the maze says"),
        "enough-crossroads": _("the maze has enough crossroads"),
        "passages-match": _("every passage leads back"),
        "can-win": _("a victory can be reached, and ends the game with a message"),
        "can-lose": _("a defeat can be reached, and ends the game with a message"),
        "offers-valid": _("each crossroads offers exactly the directions that work"),
        "survives-invalid": _("a wall or an invalid line must not end, hang or move the game"),
        "counts-moves": _("each ending tells the number of valid moves"),
    }
