"""Saving a diagram as PNG, SVG or PDF.

The file's metadata holds our signature and the maze itself. It holds no date, so the same maze
always gives the same bytes.
"""

import io
from collections.abc import Callable, Iterable
from itertools import chain

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, PngImagePlugin

from labirinto.formats.signature import SIGNATURE
from labirinto.views.diagram.defaults import stock_settings

DPI = 150
_NOTEBOOK_DPI = 96  # so that a page has its printed size on the screen


class Page(Figure):
    """A Figure that a notebook shows even if pyplot was never imported."""

    packed_maze = ""  # the maze, packed for the file's metadata
    appendix: Callable[[], Iterable[Figure]] = tuple  # draws the pages that follow it in a PDF

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return to_png(self), {"width": round(self.get_figwidth() * _NOTEBOOK_DPI)}


@stock_settings
def to_png(page: Page) -> bytes:
    """The page as an opaque PNG, which takes half the time of matplotlib's transparent one."""
    canvas = FigureCanvasAgg(page)
    canvas.draw()  # type: ignore[no-untyped-call]
    pixels = canvas.buffer_rgba()  # type: ignore[no-untyped-call]
    image = Image.frombytes("RGB", canvas.get_width_height(), pixels, "raw", "RGBX")
    metadata, buffer = PngImagePlugin.PngInfo(), io.BytesIO()
    metadata.add_text("Software", SIGNATURE)
    if page.packed_maze:
        metadata.add_text("Description", page.packed_maze)
    image.save(buffer, "PNG", pnginfo=metadata, dpi=(DPI, DPI), compress_level=2)
    return buffer.getvalue()


@stock_settings
def to_svg(page: Page) -> bytes:
    """The page as SVG."""
    buffer = io.BytesIO()
    metadata = {"Creator": SIGNATURE, "Date": None, "Description": page.packed_maze or None}
    page.savefig(buffer, format="svg", metadata=metadata)
    return buffer.getvalue()


@stock_settings
def to_pdf(pages: Iterable[Figure], packed_maze: str = "") -> bytes:
    """The pages as one PDF, with the packed maze in its metadata if one is given."""
    from matplotlib.backends.backend_pdf import PdfPages

    buffer = io.BytesIO()
    metadata = {"Creator": SIGNATURE, "CreationDate": None, "Subject": packed_maze or None}
    with PdfPages(buffer, metadata=metadata) as document:
        for page in pages:
            document.savefig(page)
    return buffer.getvalue()


def render(page: Page, suffix: str) -> bytes:
    """The page in the format of that suffix."""
    if suffix == ".pdf":
        return to_pdf(chain([page], page.appendix()), page.packed_maze)
    return to_svg(page) if suffix == ".svg" else to_png(page)
