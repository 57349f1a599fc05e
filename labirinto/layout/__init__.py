"""Positions for crossroads, worked out from the directions alone.

The method is that of Vijayan and Wigderson (1985) and Tamassia (1987): trace the faces, cut
them into rectangles, order the columns and the rows, and compact.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import isqrt, prod

from labirinto.layout.compaction import compact
from labirinto.layout.faces import crossed_face, extensions, trace_faces
from labirinto.layout.orders import Axis, order_cycles
from labirinto.layout.positions import extent
from labirinto.layout.skeleton import EAST, SOUTH, Skeleton, mirrored, skeletons
from labirinto.maze import Maze, build_graph
from labirinto.maze.compass import OPPOSITE, Cell, Passages, one_sided, without

_SMALL = 2_000  # crossroads; a larger part is drawn just once


def lay_out(passages: Passages) -> dict[int, Cell]:
    """Give each crossroads a different cell.

    If the maze can be drawn with every passage pointing in its stated direction, it is. If it can
    be drawn with no crossings, there are none. A one-sided passage is treated as two-sided if its
    far end has no other passage in the direction back.
    """
    sound = _two_sided(passages)
    drawable = without(sound, [passage for cycle in order_cycles(sound) for passage in cycle.cut])
    return _side_by_side([_lay_out_part(part) for part in skeletons(drawable)])


def with_layout(maze: Maze) -> Maze:
    """A copy of the maze with every position worked out again from the directions."""
    cells = lay_out(maze.passages())
    places = {number: {**data, "at": cells[number]} for number, data in maze.graph.nodes(data=True)}
    source = replace(maze.source, size=(0, 0))  # forget the old grid's empty margins
    return replace(maze, graph=build_graph(places, maze.passages()), source=source)


def _two_sided(passages: Passages) -> Passages:
    """Complete each one-sided passage if both its ends have room for it, and drop the others."""
    lone = one_sided(passages)
    table = without(passages, lone)
    for here, way, there in lone:
        back = OPPOSITE[way]
        free = way not in table[here] and back not in table[there]
        if free and here != there and there not in table[here].values():
            table[here] = {**table[here], way: there}
            table[there] = {**table[there], back: here}
    return table


def _lay_out_part(part: Skeleton) -> dict[int, Cell]:
    """The smallest of a few drawings: mirrored or not, and with either axis compacted first."""
    drawings = _drawings(part)
    if not 4 < len(part.numbers) <= _SMALL:
        return next(drawings)
    return min(
        [*drawings, *map(_flipped, _drawings(mirrored(part)))], key=lambda d: prod(extent(d))
    )


def _drawings(part: Skeleton) -> Iterator[dict[int, Cell]]:
    """Two drawings of the part: with the columns compacted first, and with the rows first."""
    faces = trace_faces(part)
    flat = crossed_face(faces) is None
    columns, rows = Axis(part, EAST), Axis(part, SOUTH)
    apart = [constraint for face in faces for constraint in extensions(part, face)]
    loose = columns.coordinates(apart, shared=flat), rows.coordinates(apart, shared=flat)
    for columns_first in True, False:
        xs, ys = map(list, loose)
        if columns_first:
            compact(columns, xs, rows, ys)
        else:
            compact(rows, ys, columns, xs)
        lines = zip(part.numbers, columns.line_of, rows.line_of, strict=True)
        yield {number: (xs[column], ys[row]) for number, column, row in lines}


def _flipped(cells: dict[int, Cell]) -> dict[int, Cell]:
    last = extent(cells)[0] - 1
    return {number: (last - x, y) for number, (x, y) in cells.items()}


def _side_by_side(parts: list[dict[int, Cell]]) -> dict[int, Cell]:
    """Pack the disconnected parts in rows, largest first, into a roughly square block."""
    parts = sorted(parts, key=len, reverse=True)
    sizes = [extent(part) for part in parts]
    shelf_width = isqrt(sum(width * height for width, height in sizes)) * 3 // 2
    cells: dict[int, Cell] = {}
    left = top = bottom = 0
    for part, (width, height) in zip(parts, sizes, strict=True):
        if left and left + width > max(shelf_width, sizes[0][0]):
            left, top = 0, bottom
        cells.update({number: (left + x, top + y) for number, (x, y) in part.items()})
        left, bottom = left + width, max(bottom, top + height)
    return cells
