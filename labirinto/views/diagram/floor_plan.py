"""The map itself: walls, floor, routes, badges, faults and numbers."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from math import sqrt

from labirinto.layout.plan import plan
from labirinto.layout.positions import extent, shortened
from labirinto.maze import Maze
from labirinto.views.diagram import style
from labirinto.views.diagram.heat import Heat, colours
from labirinto.views.diagram.pen import DIGIT_WIDTH, Pen, Point, Segment

MOST_NUMBERED = 10_000
_LONGEST_GAP = 3  # cells between neighbouring columns or rows in use
_MOST_PIXELS = 60_000_000
_LONGEST_SIDE = 30_000
_SMALLEST_DIGITS = 8  # pixels
_NUMBER_WIDTH = 0.6  # cells: what fits inside every badge
_DARK_HEAT = 0.55  # the level below which a tile needs a light number


class FloorPlan:
    """A maze's map, scaled to a readable size. `origin` is its top left corner on the page."""

    def __init__(self, maze: Maze) -> None:
        self.maze, self.plan = maze, plan(maze)
        self.origin: Point = (0, 0)
        count = len(maze.graph)
        self._cells = shortened(self.plan.cells, _LONGEST_GAP)
        columns, rows = extent(self._cells)
        if columns * rows > 10_000 + 4 * count:
            self._cells = shortened(self.plan.cells, 1)
            columns, rows = extent(self._cells)
        digits = max(2, len(str(max(maze.graph))))
        legible = digits * DIGIT_WIDTH * 10 / _NUMBER_WIDTH
        wanted = (
            max(legible, min(96, 900 / sqrt(columns * rows), 3000 / max(columns, rows)))
            if count <= MOST_NUMBERED
            else 8
        )
        room = min(sqrt(_MOST_PIXELS / (columns * rows)), _LONGEST_SIDE / max(columns, rows))
        self.cell = float(round(wanted)) if wanted <= room else room
        # Whole pixels, for crisp edges.
        self._wall = round(style.WALL_WIDTH * self.cell) or self.cell / 3
        self._fault_width = max(0.07 * self.cell, 1.5)
        self.size = columns * self.cell + self._wall, rows * self.cell + self._wall
        self._digit_size = self.cell * min(0.36, _NUMBER_WIDTH / (digits * DIGIT_WIDTH))
        self.numbered = count <= MOST_NUMBERED
        self.legible = self._digit_size >= _SMALLEST_DIGITS

    def point(self, number: int) -> Point:
        """The middle of a crossroads, on the page."""
        (column, row), (left, top) = self._cells[number], self.origin
        inset = (self.cell + self._wall) / 2
        return left + column * self.cell + inset, top + row * self.cell + inset

    def _points(self, numbers: Iterable[int]) -> list[Point]:
        return [self.point(number) for number in numbers]

    def _segments(self, pairs: Iterable[tuple[int, int]]) -> list[Segment]:
        return [(self.point(here), self.point(there)) for here, there in pairs]

    def draw_corridors(self, pen: Pen) -> None:
        """Draw the rock and the outer wall, and then the corridors.

        Each corridor is a wide line in the wall's colour, with a narrower one in the floor's colour
        on top.
        """
        (left, top), (width, height) = self.origin, self.size
        middle = top + height / 2
        pen.lines([((left, middle), (left + width, middle))], height, style.ROCK, capstyle="butt")
        west, north = left + self._wall / 2, top + self._wall / 2
        east, south = west + width - self._wall, north + height - self._wall
        corners = [(west, north), (east, north), (east, south), (west, south), (west, north)]
        pen.lines(list(pairwise(corners)), self._wall, style.WALL)
        corridors = self.plan.corridors
        runs = self._segments(
            (a, b) for a in sorted(corridors) for b in sorted(corridors[a].values()) if a < b
        )
        rooms = self._points(number for number, ways in corridors.items() if not ways)
        for side, colour in (self._wall, style.WALL), (-self._wall, style.FLOOR):
            pen.lines(runs, self.cell + side, colour)
            pen.stamp(style.square(0.5), rooms, self.cell + side, colour)

    def draw_heat(self, pen: Pen, heat: Heat) -> None:
        """Colour each crossroads. The start's patch is larger, so that it shows round the badge."""
        hopeless = sorted(self._cells.keys() - heat.levels.keys() - self.maze.hazards())
        pen.stamp(style.square(0.32), self._points(hopeless), self.cell, style.HOPELESS)
        at_start = {n: level for n, level in heat.levels.items() if n == self.maze.start}
        for half, levels in (0.32, heat.levels), (0.42, at_start):
            shades = colours(list(levels.values()))
            pen.stamp(style.square(half), self._points(levels), self.cell, shades)

    def draw_route(self, pen: Pen, route: Sequence[int], colour: str) -> None:
        """Draw a line through these crossroads, with a disc behind each number."""
        steps = self._segments(dict.fromkeys(pairwise(route)))
        pen.lines(steps, (style.ROUTE_WIDTH if self.numbered else 0.9) * self.cell, colour)
        if self.numbered:
            pen.stamp(style.disc(0.32), self._points(dict.fromkeys(route)), self.cell, colour)

    def draw_wrong_passages(self, pen: Pen) -> None:
        """Draw dashed lines for the passages that are one-sided, crooked or crossing."""
        wrong = self._segments((a, b) for a, _way, b in self.plan.broken + self.plan.colliding)
        width = self._fault_width
        pen.lines(wrong, 2 * width, style.FLOOR, capstyle="butt")
        pen.lines(wrong, width, style.FAULT, capstyle="butt", linestyles=[(0, (2.0, 1.2))])
        if wrong and self.numbered:  # so that no dash strikes out a number
            pen.stamp(style.disc(0.3), self._points(sorted(self._cells)), self.cell, style.FLOOR)

    def draw_rings(self, pen: Pen, numbers: Collection[int]) -> None:
        """A ring round each crossroads at fault."""
        points = self._points(sorted(numbers))
        pen.stamp(style.disc(0.42), points, self.cell, style.FAULT, outline=self._fault_width)

    def draw_crossroads(self, pen: Pen, heat: Heat | None) -> None:
        """Draw the badges and the numbers. A number on a dark background is drawn in white."""
        maze = self.maze
        light = {n for n, level in heat.levels.items() if level < _DARK_HEAT} if heat else set()
        start, exit_ = style.ends(heat=bool(heat))
        # Without numbers the cells are tiny, and the start and the exit must still be found.
        large = self.cell if self.numbered else 40
        for badge, numbers, size in (
            (style.HAZARD, maze.hazards(), self.cell),
            (exit_, {maze.exit}, large),
            (start, {maze.start}, large),
        ):
            present = sorted(numbers & self._cells.keys())
            pen.badge(badge, self._points(present), size)
            light.update(present)
        if self.numbered:
            inks = {n: style.PAPER if n in light else style.INK for n in sorted(self._cells)}
            pen.numbers({n: (self.point(n), ink) for n, ink in inks.items()}, self._digit_size)
