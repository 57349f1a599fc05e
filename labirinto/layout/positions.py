"""Checking given positions for passages that point the wrong way, cross or overlap.

The work depends on the number of crossroads, never on how far apart they are.
"""

from bisect import bisect_left, insort
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from networkx.utils import groups

from labirinto.maze.compass import Cell, Direction, Passage, Passages, bearing

Cells = Mapping[int, Cell]


class Overrun(NamedTuple):
    """A passage that runs through a crossroads without stopping there."""

    passage: Passage
    crossroads: int


class Crossing(NamedTuple):
    """Two passages that cross where there is no crossroads."""

    eastward: Passage
    southward: Passage
    cell: Cell


def false_passages(passages: Passages, cells: Cells) -> list[Passage]:
    """The passages whose direction contradicts the cells of their two ends.

    Only the eastward and southward sides are listed, so that each passage appears once.
    """
    return [
        Passage(here, way, there)
        for here, cell in cells.items()
        for way, there in sorted(passages[here].items())
        if way in "LS" and there in cells and bearing(cell, cells[there]) != way
    ]


def shared_cells(cells: Cells) -> list[list[int]]:
    """The groups of crossroads that stand in one cell."""
    by_cell = groups(cells)  # type: ignore[no-untyped-call]
    return [sorted(numbers) for numbers in by_cell.values() if len(numbers) > 1]


def collisions(passages: Passages, cells: Cells) -> tuple[list[Overrun], list[Crossing]]:
    """Find the passages that run through a crossroads, and those that cross each other.

    Every passage must agree with the cells of its ends. Only the first overrun of a passage, and
    the first crossing of a southward one, is reported. If two passages overlap, one of them runs
    through an end of the other, so that is found too.
    """
    eastward, southward = _long(passages, cells, "L", 0), _long(passages, cells, "S", 1)
    overruns = [*_overruns(eastward, cells, 0), *_overruns(southward, cells, 1)]
    return overruns, list(_crossings(eastward, southward, cells))


def _long(passages: Passages, cells: Cells, way: Direction, axis: int) -> list[Passage]:
    """The passages that way which are longer than one cell. Only those can run into something."""
    return [
        Passage(here, way, there)
        for here, cell in cells.items()
        if (there := passages[here].get(way)) is not None and cells[there][axis] - cell[axis] > 1
    ]


def _overruns(long: list[Passage], cells: Cells, axis: int) -> Iterator[Overrun]:
    occupied = sorted((cell[1 - axis], cell[axis], number) for number, cell in cells.items())
    for passage in long:
        begin = cells[passage.here]
        _line, stop, number = occupied[bisect_left(occupied, (begin[1 - axis], begin[axis] + 1))]
        if stop < cells[passage.there][axis]:
            yield Overrun(passage, number)


def _crossings(
    eastward: list[Passage], southward: list[Passage], cells: Cells
) -> Iterator[Crossing]:
    """Sweep from west to east, keeping the eastward passages under the sweep in row order."""
    leave, meet, enter = range(3)  # the order of events in one column
    events = [(cells[p.here][0], meet, p) for p in southward]
    events += [(cells[p.here][0], enter, p) for p in eastward]
    events += [(cells[p.there][0], leave, p) for p in eastward]
    events.sort(key=lambda event: event[0] * 3 + event[1])
    swept: list[tuple[int, Passage]] = []
    for column, event, passage in events:
        row = cells[passage.here][1]
        if event == enter:
            insort(swept, (row, passage))
        elif event == leave:
            del swept[bisect_left(swept, (row, passage))]
        elif (index := bisect_left(swept, (row + 1,))) < len(swept):
            crossed_row, crossed = swept[index]
            if crossed_row < cells[passage.there][1]:
                yield Crossing(crossed, passage, (column, crossed_row))


def shortened(cells: Cells, longest_gap: int) -> dict[int, Cell]:
    """Move the cells to start at (0, 0), and cut each gap between them to `longest_gap`."""

    def renumber(used: set[int]) -> dict[int, int]:
        new = {min(used): 0}
        for before, after in pairwise(sorted(used)):
            new[after] = new[before] + min(after - before, longest_gap)
        return new

    xs = renumber({x for x, _y in cells.values()})
    ys = renumber({y for _x, y in cells.values()})
    return {number: (xs[x], ys[y]) for number, (x, y) in cells.items()}


def extent(cells: Cells) -> tuple[int, int]:
    """How many columns and rows it takes to hold these cells, counting from 0, 0."""
    return max(x for x, _y in cells.values()) + 1, max(y for _x, y in cells.values()) + 1
