"""The verdict when something is not in the map: a victory, a defeat, or enough crossroads."""

from collections.abc import Collection
from dataclasses import replace

from labirinto.analysis.routes import reach
from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.verdicts import Remark, doubt, fault
from labirinto.autograder.message import Message
from labirinto.referee.interpreting.commands import has_other_commands
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.learning.state_machine import Door


def absence(facts: Facts, evidence: Evidence, slip: Door | None = None) -> Remark:
    """A fault, unless the map may lack a part of the game. `slip` is the door that causes it."""
    if facts.may_be_cut_short:
        reason = Message("But there may be more, behind a question or a hazard that is not deadly.")
    elif has_other_commands(facts):
        reason = Message("But the program has other commands, which the referee does not use.")
    elif slip is None:
        return fault(evidence)
    else:
        return fault(replace(evidence, cause=facts.cause(slip)), explained_in="matches-maze")
    return doubt(replace(evidence, message=evidence.message + reason, explained_in=""))


def slip_that_hides(facts: Facts, wanted: Collection[int]) -> Door | None:
    """The wrong door behind which the maze has one of these crossroads, if there is such a door.

    Only a maze can tell what a slip hides. Without one, a stray passage may as well be a mistake
    of its own. A program that shows no ending at all may have none behind the door either.
    """
    if facts.diff is None:
        return None
    maze = facts.diff.maze
    stops = {*facts.numbers.values(), *maze.hazards(), maze.exit}  # seen already, or an ending
    for door in facts.differences:
        if (behind := facts.stated(door)) is not None:
            hidden = reach(maze.graph, behind, stops) if facts.ending_texts else [behind]
            if any(number in wanted for number in hidden):
                return door
    return None
