"""Finding a `case` that lacks its `break`.

The program then shows the crossroads of the next `case` and reads a key there, whatever the
variable of its `switch` says. That looks like a new place, which is called a *copy*. A wall of a
copy leads to wherever the variable points.
"""

from collections.abc import Mapping

from labirinto.maze.compass import DIRECTIONS
from labirinto.referee.driving import screen_text
from labirinto.referee.interpreting.survey import Survey
from labirinto.referee.learning.state_machine import Place


def falls_through(survey: Survey, place: Place) -> bool:
    """Whether this crossroads acts like a `case` with no `break`.

    Every key that moves the player then shows the same screen, that of the next `case`. Besides,
    even its walls move the player, or else several of its passages do not lead back.
    """
    machine = survey.machine
    doors = [(place, way) for way in DIRECTIONS if not machine.is_wall((place, way))]
    screens = [screen_text.worded_lines(survey.turn(door).text) for door in doors]
    shortest = min(screens, key=len, default=())
    if any(screen[len(screen) - len(shortest) :] != shortest for screen in screens):
        return False
    walls_leave = not machine.walls(place) and not all(map(survey.offers.has, doors))
    return walls_leave or sum(door in machine.one_way for door in doors) > 1


def copies(survey: Survey) -> dict[Place, Place | None]:
    """Each copy, with the real place whose screen it shows. None if no player gets to that one."""
    machine = survey.machine
    falling = [place for place in machine.routes if falls_through(survey, place)]
    targets = {machine.leads[place, way] for place in falling for way in DIRECTIONS} - {*falling}
    found = [at for at in machine.routes if at in targets and _has_no_walls_that_hold(survey, at)]
    real = [place for place in machine.routes if place not in found]
    return {
        copy: next((at for at in real if _has_same_passages(survey, at, copy)), None)
        for copy in found
    }


def real_place(survey: Survey, copy: Place, shown: Mapping[Place, Place | None]) -> Place | None:
    """Where the variable of the `switch` points at this copy: the place that its walls lead to."""
    walls = ((copy, way) for way in DIRECTIONS if not survey.offers.has((copy, way)))
    return next((survey.machine.leads[door] for door in walls), shown[copy])


def _has_no_walls_that_hold(survey: Survey, place: Place) -> bool:
    is_one_way = any(at == place for at, _way in survey.machine.one_way)
    return is_one_way and not survey.machine.walls(place)


def _has_same_passages(survey: Survey, place: Place, copy: Place) -> bool:
    machine, offers = survey.machine, survey.offers
    ways = [way for way in DIRECTIONS if not machine.is_wall((place, way))]
    same_offers = all(offers.has((place, way)) == offers.has((copy, way)) for way in DIRECTIONS)
    leads = all(machine.leads[place, way] == machine.leads[copy, way] for way in ways)
    return bool(ways) and leads and same_offers
