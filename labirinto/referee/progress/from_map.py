"""The progress that the survey's map shows, without a look inside the program."""

from labirinto.maze.compass import DIRECTIONS
from labirinto.referee.driving import counts
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.progress.tally import MazeProgress


def progress_on_map(facts: Facts, progress: MazeProgress) -> MazeProgress:
    """The empty `progress`, with each crossroads that the survey reached as done or wrong."""
    if facts.diff is None:
        return progress
    entered = (facts.stated(door) for door in facts.ending_texts if door not in facts.differences)
    places = {facts.numbers[place] for place in facts.machine.routes if place not in facts.copies}
    reached = frozenset(progress.passages.keys() & {*places, *entered})
    # An ending that is a place of the map did not end the game. That is not its entrance's fault.
    endless = {number for number in reached & places if not progress.passages[number]}
    wrong = reached & endless.union(
        facts.numbers[place]
        for place, way in facts.differences
        if facts.stated((place, way)) not in endless
    )
    return MazeProgress(progress.passages, done=reached - wrong, wrong=wrong)


def may_hide_unwritten(facts: Facts) -> bool:
    """Whether the map has a place that no key leaves, or an ending that tells of no end."""
    has_trap = any(len(facts.machine.walls(at)) == len(DIRECTIONS) for at in facts.machine.routes)
    return has_trap or not all(map(counts.sounds_final, facts.ending_texts.values()))
