"""Fitting a diagram into the user's own figure, where it can be resized and drawn over."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from labirinto.views.diagram import style
from labirinto.views.diagram.files import DPI
from labirinto.views.diagram.floor_plan import FloorPlan
from labirinto.views.diagram.pen import Pen

_FAR = 1e6  # cells

Conversion = Callable[[ArrayLike], ArrayLike]


def embed(pen: Pen, floor_plan: FloorPlan) -> None:
    """Fit what the pen drew to its axes, and give the axes the maze's (column, row) as units."""
    axes = pen.axes
    paper = Rectangle((0, 0), pen.width, pen.height, transform=pen.pixels, zorder=-1)
    paper.set(facecolor=style.PAPER, edgecolor="none")
    axes.add_artist(paper)
    axes.add_artist(_Resizer(pen))
    for artist in [paper, *pen.collections, *pen.texts]:
        artist.set(clip_on=True, in_layout=False)

    places = [(cell, floor_plan.point(n)) for n, cell in floor_plan.plan.cells.items()]
    from_column, to_column = _scale({cell[0]: x for cell, (x, _y) in places}, floor_plan.cell)
    from_row, to_row = _scale({cell[1]: y for cell, (_x, y) in places}, floor_plan.cell)
    axes.set_xscale("function", functions=(from_column, to_column))
    axes.set_yscale("function", functions=(from_row, to_row))
    axes.set(xlim=to_column([0, pen.width]), ylim=to_row([pen.height, 0]), aspect="equal")


def _scale(pixel_of: Mapping[int, float], cell: float) -> tuple[Conversion, Conversion]:
    """Two functions that convert columns (or rows) to pixels, and pixels back.

    They are only piecewise linear, because the diagram shortens long gaps.
    """
    lines, pixels = zip(*sorted(pixel_of.items()), strict=True)
    # Beyond the map, a unit is a cell.
    lines = lines[0] - _FAR, *lines, lines[-1] + _FAR
    pixels = pixels[0] - _FAR * cell, *pixels, pixels[-1] + _FAR * cell
    return partial(np.interp, xp=lines, fp=pixels), partial(np.interp, xp=pixels, fp=lines)


class _Resizer(Artist):
    """Rescales lines, stamps and text when the axes changes size, which matplotlib does not do.

    It paints nothing. It is an Artist only so that matplotlib calls it before every redraw.
    """

    def __init__(self, pen: Pen) -> None:
        super().__init__()
        self.set(zorder=-1, in_layout=False)
        self._pen = pen
        self._widths = {lines: np.array(lines.get_linewidth()) for lines in pen.collections}
        self._sizes = {text: text.get_fontproperties().get_size() for text in pen.texts}

    def draw(self, renderer: RendererBase) -> None:
        pen = self._pen
        (left, _top), (right, _bottom) = pen.pixels.transform([(0, 0), (DPI, 0)])
        zoom = abs(right - left) / pen.axes.figure.dpi
        pen.zoom.clear().scale(zoom)
        for lines, width in self._widths.items():
            lines.set_linewidth(zoom * width)
        for text, size in self._sizes.items():
            text.set_fontsize(zoom * size)
