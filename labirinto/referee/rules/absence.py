"""The verdict when something is not in the map: a victory, a defeat, or enough crossroads."""

import re
from collections.abc import Collection
from dataclasses import replace

from labirinto.analysis.routes import reach
from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.verdicts import Remark, doubt, fault
from labirinto.autograder.message import Message
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.learning.state_machine import Door
from labirinto.referee.rules.invalid import invalid_lines

_UP_AND_DOWN = ("u", "d", "up", "down", "subir", "descer")
_ITEMS = re.compile(r"(?i)\b(get|take|pegar) [\"'<\[]|invent[oaá]r")


def absence(facts: Facts, evidence: Evidence, slip: Door | None = None) -> Remark:
    """A fault, unless the map may lack a part of the game. `slip` is the door that causes it."""
    if facts.survey.may_be_cut_short:
        reason = Message("But there may be more, behind a question or a hazard that is not deadly.")
    elif _has_other_commands(facts):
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
    maze, reached = facts.diff.maze, set(facts.numbers.values())
    endings = maze.hazards() | {maze.exit}
    for door, difference in facts.differences.items():
        behind = difference.stated
        if behind in wanted:
            return door
        if behind is None or behind in reached | endings or not facts.ending_texts:
            continue
        if not reach(maze.graph, behind, reached | endings).keys().isdisjoint(wanted):
            return door
    return None


def _has_other_commands(facts: Facts) -> bool:
    """Whether the program has commands for taking items, or for going up and down."""
    player = facts.player
    if _ITEMS.search("\n".join([*player.menus, player.start.text])):
        return True
    keys = player.controls.keys.values()
    if player.controls.has_own_menus or all(map(str.isdecimal, keys)):
        return False
    verb = player.controls.keys["N"].rpartition(" ")[0]
    initials = {key.rpartition(" ")[2][0].lower() for key in keys}
    lines = tuple(f"{verb} {word}".strip() for word in _UP_AND_DOWN if word[0] not in initials)
    nonsense = invalid_lines(player)[:2] * 3
    return any(
        facts.survey.survives(place, nonsense)
        and not all(facts.survey.survives(place, (s,)) for s in lines)
        for place in facts.machine.routes
    )
