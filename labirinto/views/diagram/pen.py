"""Fast drawing with matplotlib, in pixels measured from the top left.

matplotlib is slow if every line and number is a separate object. So each call here draws many
shapes as one collection, and each digit is an outline that is built once and then stamped wherever
it is needed.
"""

import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from labirinto.common.text import one_line
from labirinto.views.diagram import style
from labirinto.views.diagram.files import DPI, Page

Point = tuple[float, float]
Segment = tuple[Point, Point]

DIGIT_WIDTH = 0.66  # in font sizes
_DIGIT_HEIGHT = 0.73
_POINTS_PER_PIXEL = 72 / DPI
_VERTICES_PER_PATH = 1_000  # Agg slows down, and then gives up, on one huge path


class Pen:
    """Draws on a new page of that many pixels. What is drawn later lies on top.

    If it is given an axes of the user's figure, it draws there, and its page stays blank.
    """

    def __init__(self, width: int, height: int, axes: Axes | None = None) -> None:
        self.page = Page(figsize=(width / DPI, height / DPI), dpi=DPI, facecolor=style.PAPER)
        self.axes = axes or self.page.add_axes((0, 0, 1, 1))
        self.width, self.height = width, height
        self.axes.set(xlim=(0, width), ylim=(height, 0))
        self.axes.set_axis_off()
        # Like transData, but still in pixels if the axes is given another scale.
        self.pixels = self.axes.transLimits + self.axes.transAxes
        self.zoom = Affine2D()  # scales the stamps when the drawing is shown at another size
        self.collections: list[PathCollection] = []
        self.texts: list[Text] = []

    def _add(self, paths: Sequence[Path], **look: Any) -> None:
        collection = PathCollection(paths, zorder=0, clip_on=False, **look)
        collection.set_snap(False)  # it would round each stroke its own way
        self.axes.add_collection(collection, autolim=False)
        self.collections.append(collection)

    def lines(self, segments: Sequence[Segment], width: float, colour: str, **look: Any) -> None:
        """Straight lines, by default with square ends that reach half a width past each point."""
        points = np.array(segments, dtype=float).reshape(-1, 2)
        codes = np.tile([Path.MOVETO, Path.LINETO], len(segments))
        cuts = range(_VERTICES_PER_PATH, len(points), _VERTICES_PER_PATH)
        paths = list(map(Path, np.split(points, cuts), np.split(codes, cuts)))
        look = {"capstyle": "projecting", "linewidths": width * _POINTS_PER_PIXEL} | look
        if segments:
            self._add(paths, transform=self.pixels, facecolors="none", edgecolors=colour, **look)

    def stamp(
        self, shape: Path, points: Sequence[Point], size: float, colour: Any, *, outline: float = 0
    ) -> None:
        """Draw a shape at each point. `colour` is one colour for all, or a colour for each."""
        if not len(points):
            return
        self._add(
            [shape],
            offsets=points,
            offset_transform=self.pixels,
            transform=Affine2D().scale(size / DPI) + self.zoom + self.axes.figure.dpi_scale_trans,
            facecolors="none" if outline else colour,
            edgecolors=colour if outline else "none",
            linewidths=outline * _POINTS_PER_PIXEL,
        )

    def badge(self, badge: style.Badge, points: Sequence[Point], size: float) -> None:
        """A badge at each point."""
        if badge.backing:
            self.badge(badge.backing, points, size)
        self.stamp(badge.shape, points, size, badge.colour)

    def numbers(self, numbers: Mapping[int, tuple[Point, str]], size: float) -> None:
        """Each number, centred on its point, in its colour."""
        places = defaultdict(list)  # of each digit in each colour
        for number, ((x, y), colour) in numbers.items():
            digits = str(number)
            for index, digit in enumerate(digits):
                shift = (index - (len(digits) - 1) / 2) * DIGIT_WIDTH * size
                places[digit, colour].append((x + shift, y))
        for (digit, colour), points in places.items():
            self.stamp(_outline(digit), points, size, colour)

    def text(
        self, words: str, at: Point, size: float, colour: str = style.INK, **look: Any
    ) -> None:
        """Draw one line of text. By default it starts at the point, centred vertically on it."""
        text = self.axes.text(
            at[0],
            at[1] + size * _DIGIT_HEIGHT / 2,
            words,
            fontproperties=_font(look.pop("weight", "normal")),
            fontsize=size * _POINTS_PER_PIXEL,
            color=colour,
            parse_math=False,
            usetex=False,
            transform=self.pixels,
            zorder=0,
            **look,
        )
        self.texts.append(text)


def _font(weight: str) -> FontProperties:
    # The font that matplotlib ships, so that a diagram is the same on every machine.
    return FontProperties(family=["DejaVu Sans"], weight=weight)


@cache
def _outline(digit: str) -> Path:
    glyph = TextPath((0, 0), digit, size=1, prop=_font("bold"))
    return Path(np.asarray(glyph.vertices) - (0.348, _DIGIT_HEIGHT / 2), glyph.codes)


@cache
def _advance(character: str, weight: str) -> float | None:
    """A character's width in font sizes, or None if the font lacks it."""
    font = get_font(findfont(_font(weight)))
    if not font.get_char_index(ord(character)):
        return None
    font.set_size(100, 72)
    return float(font.load_char(ord(character)).linearHoriAdvance) / 65536 / 100


def text_width(words: str, size: float, weight: str = "normal") -> float:
    """How many pixels a line takes."""
    return size * sum(_advance(character, weight) or 0 for character in words)


def wrap(words: str, size: float, width: float, most: int, weight: str = "normal") -> list[str]:
    """Wrap a text into at most `most` lines of this width. Characters the font lacks become □."""
    most_columns = int(width / size * 2.2)
    # Cut a huge text short, but keep one line too many, so that it still ends in an ellipsis.
    enough = one_line(words)[: (most + 1) * most_columns]
    drawable = "".join(c if _advance(c, weight) is not None else "□" for c in enough)
    for columns in range(most_columns, 0, -1):
        lines = textwrap.wrap(drawable, max(columns, 2), max_lines=most, placeholder="…")
        if all(text_width(line, size, weight) <= width for line in lines):
            return lines
    return []
