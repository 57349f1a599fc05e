"""The map of a program, as an ordinary maze."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from labirinto.common.language import _
from labirinto.common.text import tidy
from labirinto.maze import Maze, build_graph
from labirinto.maze.compass import OPPOSITE, Direction
from labirinto.referee.driving import screen_text
from labirinto.referee.interpreting import fall_through
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.learning.state_machine import START, Place


def recover(facts: Facts) -> Maze:
    """The maze that the program plays.

    Each entrance to a defeat is a hazard of its own, unless the maze or the code shows that two
    lead to the same one.
    """
    stated = {
        door: facts.stated(door)
        if facts.diff and door not in facts.differences
        else facts.ending_number(door)
        for door in facts.ending_texts
    }
    fresh = count(max(*facts.numbers.values(), *filter(None, stated.values()), 0) + 1)
    victories = facts.doors_to("victory")
    places: dict[int, dict[str, Any]] = {}

    def add(number: int | None) -> int:
        number = next(fresh) if number is None or number in places else number
        places[number] = {}
        return number

    numbers: dict[Place, int] = {
        at: add(facts.numbers[at]) for at in facts.machine.routes if at not in facts.copies
    }
    passages: dict[int, dict[Direction, int]] = {number: {} for number in places}
    for here, way in facts.machine.doors:
        there = facts.machine.leads[here, way]
        if there in facts.copies:
            there = fall_through.real_place(facts, there, facts.copies)
        if here in numbers and there in numbers and there != here:
            passages[numbers[here]][way] = numbers[there]
    exit_ = add(facts.diff.maze.exit if facts.diff else next(map(stated.get, victories), None))
    passages[exit_] = {}
    for (here, way), text in facts.ending_texts.items():
        if here not in numbers:
            continue
        ending, known = exit_, stated.get((here, way))
        if facts.roles.get((here, way)) != "victory":
            ending = (
                known if known is not None and "hazard" in places.get(known, {}) else add(known)
            )
            places[ending]["hazard"] = _death(text) or True
        passages[numbers[here]][way] = ending
        passages.setdefault(ending, {}).setdefault(OPPOSITE[way], numbers[here])
    return Maze(build_graph(places, passages), numbers[START], exit_)


def caveats(facts: Facts) -> Iterator[str]:
    """What the recovered maze may have wrong."""
    if not facts.doors_to("victory"):
        yield _("No victory was found. So the exit is drawn apart, and each ending as a hazard.")
    if not (facts.diff or facts.code_numbers.endings) and _may_share_a_hazard(facts):
        yield _("A hazard that has several entrances is drawn as a hazard for each.")
    if facts.copies:
        yield _("Where a `break` is missing, the map is drawn as if it were there.")
    if facts.broken_walls:
        yield _("Walls that move the player or end the game are drawn as plain walls.")
    if facts.breaking_doors:
        yield _("Passages that break the program are left out of the map.")


def _may_share_a_hazard(facts: Facts) -> bool:
    """Whether one death is met from different sides."""
    sides = {(_death(facts.ending_texts[door]), door[1]) for door in facts.doors_to("defeat")}
    return len(sides) > len({death for death, _way in sides})


def _death(text: str) -> str:
    """The first line of an ending that is not the count of moves."""
    lines = (line for line in text.splitlines() if screen_text.has_words(line))
    return tidy(next((line for line in lines if not screen_text.numbers(line)), ""))
