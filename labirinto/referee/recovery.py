"""The map of a program, as an ordinary maze."""

from itertools import count
from typing import Any

from labirinto.common.language import _
from labirinto.common.text import tidy
from labirinto.compass import OPPOSITE, Direction
from labirinto.maze import Maze, build_graph
from labirinto.referee import wording
from labirinto.referee.case import Case
from labirinto.referee.chart import START, Place


def recover(case: Case) -> Maze:
    """Each entrance to a defeat is a hazard of its own, unless a maze that was given joins them."""
    stated = {door: case.stated(door) for door in case.texts if door not in case.slips}
    fresh = count(max(*case.numbers.values(), *filter(None, stated.values()), 0) + 1)
    places: dict[int, dict[str, Any]] = {}

    def add(number: int | None) -> int:
        number = next(fresh) if number is None or number in places else number
        places[number] = {}
        return number

    numbers: dict[Place, int] = {place: add(case.numbers[place]) for place in case.chart.routes}
    passages: dict[int, dict[Direction, int]] = {number: {} for number in places}
    for here, way in case.chart.doors:
        there = case.chart.leads[here, way]
        if there is not None and there != here:
            passages[numbers[here]][way] = numbers[there]
    exit_ = add(case.comparison.maze.exit if case.comparison else None)
    passages[exit_] = {}
    for (here, way), text in case.texts.items():
        ending, known = exit_, stated.get((here, way))
        if case.roles.get((here, way)) != "victory":
            ending = known if known and "hazard" in places.get(known, {}) else add(known)
            places[ending]["hazard"] = _death(text) or True
        passages[numbers[here]][way] = ending
        passages.setdefault(ending, {}).setdefault(OPPOSITE[way], numbers[here])
    return Maze(build_graph(places, passages), numbers[START], exit_)


def caveats(case: Case) -> list[str]:
    """What the recovered maze may have wrong."""
    said = []
    if not case.doors_to("victory"):
        said.append(
            _("No victory is known: the map's exit stands apart, and each ending is a hazard.")
        )
    if not case.comparison and _may_share_a_hazard(case):
        said.append(_("A hazard that has several entrances is drawn as a hazard for each."))
    if case.survey.stumbles:
        said.append(_("Walls that move the player or end the game are drawn as plain walls."))
    if len(case.chart.endings) > len(case.texts):
        said.append(_("Passages that break the program are left out of the map."))
    return said


def _may_share_a_hazard(case: Case) -> bool:
    """Whether one death is met from different sides."""
    sides = {(_death(case.texts[door]), door[1]) for door in case.doors_to("defeat")}
    return len(sides) > len({death for death, _way in sides})


def _death(text: str) -> str:
    """Its first line that is no count of moves."""
    lines = (line for line in text.splitlines() if wording.has_words(line))
    return tidy(next((line for line in lines if not wording.numbers(line)), ""))
