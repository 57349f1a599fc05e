"""Step 4: the exercise's rules.

To add one, write its check, give it a row in `checks`, and translate its messages in `referee.po`.
It weighs 1 in a grade unless its row says otherwise. Where there is no map it is `unsure`, unless
`unmapped.py` can fail it.
"""

from collections.abc import Callable

from labirinto.autograder.judging.verdicts import Remarks, Rule
from labirinto.autograder.message import Message
from labirinto.maze import MIN_CROSSROADS
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.rules.counting import counts_moves
from labirinto.referee.rules.invalid import survives_invalid
from labirinto.referee.rules.offering import offers_valid
from labirinto.referee.rules.outcomes import can_lose, can_win
from labirinto.referee.rules.passages import matches_maze, passages_match
from labirinto.referee.rules.size import enough_crossroads

MazeCheck = Callable[[Facts], Remarks]  # yields faults and doubts; nothing if the rule is kept


def rule_table(min_crossroads: int = MIN_CROSSROADS) -> tuple[Rule, ...]:
    """The exercise's rules, in the order of a judgement."""
    return tuple(checks(min_crossroads))


def checks(min_crossroads: int) -> dict[Rule, MazeCheck]:
    """Each rule, with the function that checks it."""
    return {
        Rule(
            "runs",
            Message("it compiles, starts, and a valid key advances the game"),
            Message("Runs"),
        ): lambda _facts: iter(()),  # only a program that runs has facts
        Rule(
            "matches-maze",
            Message("every key at every crossroads does what the maze says"),
            Message("Follows its maze"),
            weight=0,
        ): matches_maze,
        Rule(
            "enough-crossroads",
            Message("the maze has enough crossroads"),
            Message("{count} or more crossroads").format(count=min_crossroads),
        ): enough_crossroads,
        Rule(
            "passages-match", Message("every passage leads back"), Message("Passages lead back")
        ): passages_match,
        Rule(
            "can-win",
            Message("a victory can be reached, and ends the game with a message"),
            Message("Victory"),
        ): can_win,
        Rule(
            "can-lose",
            Message("a defeat can be reached, and ends the game with a message"),
            Message("Defeat"),
        ): can_lose,
        Rule(
            "offers-valid",
            Message("each crossroads offers exactly the directions that work"),
            Message("Offers the right ways"),
        ): offers_valid,
        Rule(
            "survives-invalid",
            Message("a wall or an invalid line must not end, hang or move the game"),
            Message("Invalid keys"),
        ): survives_invalid,
        Rule(
            "counts-moves",
            Message("each ending tells the number of valid moves"),
            Message("Counts the moves"),
        ): counts_moves,
    }
