"""Places that behave alike: one place told in two ways, or a maze that changes as it is played."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping

import networkx as nx

from labirinto.compass import DIRECTIONS
from labirinto.referee.chart import Chart, Door, Place

Classes = dict[Place, int]


def merged(chart: Chart) -> Chart:
    """The map without places that differ only in their text, if that makes every passage two-way.

    "You came from the north", repeated at a wall, makes several places of one. No two crossroads
    of a sound maze have the same walls, passages and endings all around, so nothing is lost.
    """
    if not chart.one_way:
        return chart
    *_coarser, classes = _refinements(chart, {door: chart.is_wall(door) for door in chart.doors})
    smaller = Chart(
        {
            (classes[here], way): None
            if (there := chart.leads[here, way]) is None
            else classes[there]
            for here, way in chart.doors
        },
        frozenset((classes[here], way) for here, way in chart.stalls if here in classes),
    )
    has_lost_a_move = any(
        smaller.is_wall((classes[here], way)) != chart.is_wall((here, way))
        for here, way in chart.doors
    )
    return chart if smaller.one_way or has_lost_a_move else smaller


def has_copies(chart: Chart, shows: Mapping[Door, Hashable]) -> bool:
    """Whether a step with no way back leads into a copy of the maze, as picking up a key does."""
    parts = list(nx.strongly_connected_components(chart.graph.subgraph(chart.routes)))
    if len(parts) == 1:
        return False
    for classes in _refinements(chart, shows):
        if all(len({classes[place] for place in part}) == len(part) for part in parts):
            break
    sizes = Counter(classes.values())
    copied = [sum(sizes[classes[place]] > 1 for place in part) for part in parts]
    return any(count >= max(2, len(part) / 2) for count, part in zip(copied, parts, strict=True))


def _refinements(chart: Chart, shows: Mapping[Door, Hashable]) -> Iterator[Classes]:
    """The places sorted by all that one step shows, then two, and so on (Moore's method)."""
    classes = dict.fromkeys(chart.routes, 0)
    while True:
        numbers: dict[Hashable, int] = {}
        finer = {}
        for place in chart.routes:
            around = [(shows[place, way], chart.leads[place, way]) for way in DIRECTIONS]
            looks = tuple((shown, None if to is None else classes[to]) for shown, to in around)
            finer[place] = numbers.setdefault(looks, len(numbers))
        yield finer
        if finer == classes:
            return
        classes = finer
