"""The diagram's colours and shapes, named by role. Lengths are in cells."""

from math import cos, sin, tau
from typing import NamedTuple

from matplotlib.path import Path

PAPER = "#ffffff"
INK = "#23262e"
FAINT_INK = "#5c616e"
WALL = "#2f3440"
ROCK = "#9aa0ab"
FLOOR = "#fdfaf2"
SOLUTION = "#f5b324"
TRAIL = "#8fc9f0"
FAULT = "#c2188b"
HOPELESS = "#d9d9d9"
HEAT = "viridis"  # ordered by lightness, so it reads in grey and to the colour-blind

WALL_WIDTH = 0.15
ROUTE_WIDTH = 0.22


def _polygon(points: list[tuple[float, float]]) -> Path:
    return Path([*points, points[0]], closed=True)


def square(half: float) -> Path:
    return _polygon([(-half, -half), (half, -half), (half, half), (-half, half)])


def disc(radius: float) -> Path:
    return Path.circle((0, 0), radius)


def _burst(spikes: int, outer: float, inner: float) -> Path:
    corners = [(tau * i / (2 * spikes), inner if i % 2 else outer) for i in range(2 * spikes)]
    return _polygon([(radius * sin(angle), radius * cos(angle)) for angle, radius in corners])


class Badge(NamedTuple):
    """How a special crossroads looks. The shapes differ, so colour is never the only signal."""

    shape: Path
    colour: str


START = Badge(disc(0.385), "#0b7a4b")
EXIT = Badge(square(0.36), "#1559b7")
HAZARD = Badge(_burst(10, 0.425, 0.325), "#c8321b")
NEEDLE = _polygon(
    [(0, 1), (0.2, 0.2), (1, 0), (0.2, -0.2), (0, -1), (-0.2, -0.2), (-1, 0), (-0.2, 0.2)]
)
NORTH_POINT = _polygon([(0, 1), (0.2, 0.2), (0, 0), (-0.2, 0.2)])
