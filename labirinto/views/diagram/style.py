"""The diagram's colours and shapes, named by role. Lengths are in cells."""

from itertools import product
from typing import NamedTuple

from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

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


def _star(spikes: int, outer: float, inner: float) -> Path:
    return Path.unit_regular_star(spikes, inner / outer).transformed(Affine2D().scale(outer))


def _chequers(half: float, across: int) -> Path:
    side = 2 * half / across
    middles = [side * (index + 0.5) - half for index in range(across)]
    dark = list(product(middles, repeat=2))[::2]  # `across` is odd, so the rows alternate
    tiles = (square(side / 2).transformed(Affine2D().translate(*at)) for at in dark)
    return Path.make_compound_path(*tiles)


class Badge(NamedTuple):
    """How a special crossroads looks. The shapes differ, so colour is never the only signal."""

    shape: Path
    colour: str
    backing: "Badge | None" = None


START = Badge(disc(0.385), "#0b7a4b")
EXIT = Badge(square(0.36), "#1559b7")
HAZARD = Badge(_star(10, 0.425, 0.325), "#c8321b")
# The legend's samples of a route and of a fault.
DASH = BoxStyle.Round(pad=1 / 6)(-1 / 3, 0, 2 / 3, 0, 1)
RING = Badge(disc(0.315), PAPER, backing=Badge(disc(0.405), FAULT))
# The compass.
NEEDLE = _star(4, 1, 0.283)
NORTH_POINT = _polygon([(0, 1), (0.2, 0.2), (0, 0), (-0.2, 0.2)])


def ends(*, heat: bool) -> tuple[Badge, Badge]:
    """The badges of the start and the exit. On a heat map they get a border, to stand out."""
    if not heat:
        return START, EXIT
    rim, finishing_flag = Badge(disc(0.4), PAPER), Badge(_chequers(0.395, 7), INK)
    return Badge(disc(0.345), START.colour, rim), Badge(square(0.295), EXIT.colour, finishing_flag)
