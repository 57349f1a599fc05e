"""Where each piece of evidence takes the player, so that it can be drawn on the user's maze."""

from labirinto.maze.compass import DIRECTIONS
from labirinto.referee.driving.keypad import TypedLines
from labirinto.referee.driving.player import Walk
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.learning.state_machine import START, Place

Trail = tuple[int | None, ...]  # the crossroads before the first line typed, and after each


def trails(facts: Facts) -> dict[TypedLines, Trail]:
    """The trail of each evidence, by its keys. There are none unless the maze was matched."""
    return {keys: _trail(facts, walk) for keys, walk in facts.walks.items()} if facts.diff else {}


def _trail(facts: Facts, walk: Walk) -> Trail:
    """An ending is at the crossroads that the maze has there. After a crash, the place is None."""
    place: Place | None = START
    number: int | None = facts.numbers[START]
    trail = [number] * (len(facts.typed(())) + 1)
    for step, turn in zip(walk, facts.player.walk(walk), strict=False):
        way = next((way for way in DIRECTIONS if way == step), None)
        if place is not None and way:
            door, place = (place, way), facts.machine.leads[place, way]
            number = facts.stated(door) if place is None else facts.numbers[place]
        trail += [None if turn.broke else number] * len(turn.typed)
    return tuple(trail)
