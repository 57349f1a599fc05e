"""A diagram as PNG, SVG or PDF: signed as ours, and the same bytes every time."""

import io
from collections.abc import Iterable

import matplotlib as mpl
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, PngImagePlugin

from labirinto.common.signature import SIGNATURE
from labirinto.diagram.defaults import stock_settings

DPI = 150


class Page(Figure):
    """A Figure that a notebook shows even if pyplot was never imported."""

    def _repr_png_(self) -> bytes:
        return to_png(self)


@stock_settings()
def to_png(page: Figure) -> bytes:
    """The page as an opaque PNG, which takes half the time of matplotlib's transparent one."""
    canvas = FigureCanvasAgg(page)
    canvas.draw()  # type: ignore[no-untyped-call]
    pixels = canvas.buffer_rgba()  # type: ignore[no-untyped-call]
    image = Image.frombytes("RGB", canvas.get_width_height(), pixels, "raw", "RGBX")
    metadata, buffer = PngImagePlugin.PngInfo(), io.BytesIO()
    metadata.add_text("Software", SIGNATURE)
    image.save(buffer, "PNG", pnginfo=metadata, dpi=(DPI, DPI), compress_level=2)
    return buffer.getvalue()


@stock_settings()
def to_svg(page: Figure) -> bytes:
    """The page as SVG."""
    buffer = io.BytesIO()
    with mpl.rc_context({"svg.hashsalt": SIGNATURE}):
        page.savefig(buffer, format="svg", metadata={"Creator": SIGNATURE, "Date": None})
    return buffer.getvalue()


@stock_settings()
def to_pdf(pages: Iterable[Figure]) -> bytes:
    """The pages as one PDF."""
    from matplotlib.backends.backend_pdf import PdfPages

    buffer = io.BytesIO()
    with PdfPages(buffer, metadata={"Creator": SIGNATURE, "CreationDate": None}) as document:
        for page in pages:
            document.savefig(page)
    return buffer.getvalue()


def render(page: Figure, suffix: str) -> bytes:
    """The page in the format of that suffix."""
    return (
        to_pdf([page]) if suffix == ".pdf" else to_svg(page) if suffix == ".svg" else to_png(page)
    )
