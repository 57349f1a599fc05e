"""How much of its maze a program has been written for, and what to write next.

The survey's map shows only what a player can reach, and a half-written program lets a player reach
very little. So this package also looks inside the program. Read in this order:

    tally        the result: which crossroads are done, wrong or not written
    from_map     what the survey's map shows of that
    visits       bringing the player to a crossroads, and trying each key there
    inspection   deciding from those visits what state each crossroads is in
    rulings      telling of unwritten crossroads, in place of blaming the lines that lead there
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from labirinto.autograder.judging.budget import Budget, BudgetExceededError
from labirinto.autograder.running.host import HostedProgram
from labirinto.maze import Maze
from labirinto.maze.compass import DIRECTIONS
from labirinto.referee.driving.controls import games_of_the_opening
from labirinto.referee.driving.player import Controls
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.progress.from_map import may_hide_unwritten, progress_on_map
from labirinto.referee.progress.inspection import Inspection, inspect
from labirinto.referee.progress.rulings import with_inspection
from labirinto.referee.progress.tally import MazeProgress

__all__ = ["Inspection", "MazeProgress", "likely_controls", "measure_progress", "with_inspection"]

_OPENINGS_TRIED = 6


def measure_progress(
    maze: Maze, facts: Facts | None, program: HostedProgram | None, to_try: Iterable[Controls]
) -> tuple[MazeProgress, Inspection | None]:
    """The progress, and the inspection if the map alone could not tell it."""
    on_map = MazeProgress.of(maze)
    if facts:
        on_map = progress_on_map(facts, on_map)
        has_wrong_ending = any(not on_map.passages[number] for number in on_map.wrong)
        if not (on_map.untested or has_wrong_ending or may_hide_unwritten(facts)):
            return on_map, None
    inspections = (inspect(program, controls, maze) for controls in to_try) if program else ()
    inspection = next(filter(None, inspections), None)
    # A crossroads whose keys work has code, so a variable that says otherwise is the wrong one.
    if not inspection or on_map.done & (inspection.unwritten - inspection.endings):
        return on_map, None
    inside = inspection.progress
    # With no map, a key that does not move may be a lock, or a key that the referee misjudged.
    passages = (key for key in inspection.wrong_keys if key.way in inside.passages[key.number])
    is_sure = inside.done and inspection.misleading and all(key.move for key in passages)
    if facts is None and not is_sure:
        return on_map, None
    if inspection.misleading:
        return inside, inspection
    wrong = on_map.wrong | (inside.wrong - on_map.done)
    return replace(inside, done=(inside.done | on_map.done) - wrong, wrong=wrong), inspection


def likely_controls(
    budget: Budget, keys: Sequence[str] | None, opening: Sequence[str]
) -> Iterator[Controls]:
    """The controls to try when no key was seen to work, as when only the start is written."""
    guessed = () if opening else (game.keys for game in games_of_the_opening(budget))
    with suppress(BudgetExceededError):
        for lines in chain([tuple(opening)], islice(guessed, _OPENINGS_TRIED)):
            for four in [keys] if keys else ["NSLO", "nslo"]:
                yield Controls(lines, dict(zip(DIRECTIONS, four, strict=True)))
