"""Making a drawing smaller, by pushing its columns and rows together.

A *line* is a column or a row of crossroads that passages join. Two columns *face* each other if
some row passes through both. As long as no two facing columns meet or change order, every passage
keeps its direction and no new crossing appears. The same holds for rows.
"""

from bisect import bisect_left, bisect_right

from labirinto.layout.orders import Axis

Spans = list[tuple[int, int]]  # for each line, the range that it covers on the other axis


def compact(first: Axis, along: list[int], second: Axis, across: list[int]) -> None:
    """Shrink the drawing along each axis in turn, twice. `along` and `across` are changed."""
    turns = 2 * [(first, along, second, across), (second, across, first, along)]
    for axis, coordinates, other, levels in turns:
        _centre(coordinates, _spans(axis, other, levels))
    for axis, coordinates, other, levels in turns:
        _squeeze(coordinates, _spans(axis, other, levels), _pulls(axis))


def _spans(axis: Axis, other: Axis, levels: list[int]) -> Spans:
    line_of = other.line_of
    return [(levels[line_of[first]], levels[line_of[last]] + 1) for first, last in axis.ends]


def _centre(coordinates: list[int], spans: Spans) -> None:
    """Pack the lines, leaving each in the middle of the range in which it is free to move.

    There it is least likely to get in the way when the other axis is packed.
    """
    order = sorted(range(len(coordinates)), key=coordinates.__getitem__)
    from_start, from_end, every = coordinates[:], coordinates[:], [True] * len(order)
    _slide_back(from_start, spans, order, every)
    _slide_back(from_end, spans, order[::-1], every)
    last = max(from_start)
    coordinates[:] = [(a + last - b) // 2 for a, b in zip(from_start, from_end, strict=True)]


def _pulls(axis: Axis) -> list[int]:
    """For each line, by how much passages get shorter if it moves one cell forward."""
    pulls = [0] * len(axis.ends)
    for here, there in axis.steps:
        pulls[axis.line_of[here]] += 1
        pulls[axis.line_of[there]] -= 1
    return pulls


def _squeeze(coordinates: list[int], spans: Spans, pulls: list[int]) -> None:
    """Pack every line backward; then let each slide the way that shortens its passages."""
    order = sorted(range(len(coordinates)), key=coordinates.__getitem__)
    _slide_back(coordinates, spans, order, [True] * len(order))
    for movable in [pull >= 0 for pull in pulls], [pull <= 0 for pull in pulls]:
        # To slide forward: mirror the coordinates, slide back, and mirror them again.
        last = max(coordinates)
        coordinates[:] = [last - coordinate for coordinate in coordinates]
        order.reverse()
        _slide_back(coordinates, spans, order, movable)


def _slide_back(
    coordinates: list[int], spans: Spans, order: list[int], movable: list[bool]
) -> None:
    """Move each movable line back until it meets a line that comes before it in `order`.

    The lines placed so far form a skyline: between `edges[i]` and `edges[i + 1]` on the other axis,
    `free[i]` is the first free coordinate. Placing a line merges the steps that it covers into one,
    so a long line takes no more time than a short one.
    """
    edges, free = [-1], [0]
    for line in order:
        begin, end = spans[line]
        first, last = bisect_left(edges, begin), bisect_right(edges, end)
        if movable[line]:
            coordinates[line] = max(free[bisect_right(edges, begin) - 1 : bisect_left(edges, end)])
        edges[first:last] = begin, end
        free[first:last] = coordinates[line] + 1, free[last - 1]
