"""Clean pictures of mazes on a square grid: blocks at any scale, or thin walls."""

import io
from collections.abc import Iterator
from warnings import catch_warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps
from scipy import ndimage

from labirinto.common.errors import InputError
from labirinto.common.language import _, numeral
from labirinto.common.signature import is_signed
from labirinto.formats.pictures.lattice import Ink, find_grid
from labirinto.formats.protocol import Content, Hints, NotAMazeError
from labirinto.formats.sketches.marks import interpret
from labirinto.maze import Maze

MAX_PIXELS = 50_000_000


def read(content: Content, hints: Hints) -> Maze:
    """The maze in a PNG, JPEG, GIF or BMP picture."""
    if is_signed(content.data):
        raise NotAMazeError(_("This is a diagram that labirinto drew. Use the maze's own file."))
    grid = None
    for ink in _readings(_ink(_pixels(content.data))):
        grid = find_grid(_crop(ink)) or grid
        if grid and grid.gaps:
            break
    if grid is None:
        raise NotAMazeError(
            _(
                "The picture is not one clean maze: its walls do not fit a square grid inside an "
                "outer wall. Crop it to the maze alone, upright, with nothing written on it."
            )
        )
    if len(grid.gaps) != 2 and not (hints.start or hints.exit):
        message = _(
            "The outer wall needs two gaps, for the start and the exit, and has {count}. If the "
            "picture shows more than one maze, crop it; if not, add --start and --exit, each "
            "with a column,row (from 0,0 at the top left)."
        )
        raise NotAMazeError(message.format(count=len(grid.gaps)))
    return interpret(grid, hints)


def _readings(ink: Ink) -> Iterator[Ink]:
    """The walls may be the dark pixels, or light ones on a dark ground, or inside a frame."""
    yield ink
    if ink[[0, -1]].all() and ink[:, [0, -1]].all():
        yield ~ink
    shapes = ndimage.label(ink, structure=np.ones((3, 3)))[0]
    heights = [rows.stop - rows.start for rows, _columns in ndimage.find_objects(shapes)]
    if len(heights) > 1:
        tallest = shapes == 1 + heights.index(max(heights))
        if _is_hollow(_crop(tallest)):
            yield ink & ~tallest


def _is_hollow(shape: Ink) -> bool:
    rows, columns = (side // 20 + 1 for side in shape.shape)
    return not shape[rows:-rows, columns:-columns].any()


def _pixels(data: bytes) -> Image.Image:
    """The picture upright, in RGB, on white where it is transparent."""
    too_large = _("The picture has more than the limit of {limit} pixels. Scale it down.")
    try:
        with catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "BMP"))
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
                upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
            colours = upright.convert("RGBA")
    except Image.DecompressionBombError:
        raise InputError(too_large.format(limit=numeral(MAX_PIXELS))) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, IndexError):
        raise InputError(_("The picture is damaged or cut short. Save it again.")) from None
    paper = Image.new("RGB", colours.size, "white")
    paper.paste(colours, mask=colours)
    return paper


def _ink(image: Image.Image) -> Ink:
    """Which pixels are wall: the dark ones, less any coloured marks on black walls."""
    grey: NDArray[np.uint8] = np.asarray(image.convert("L"))
    darkest, lightest = int(grey.min()), int(grey.max())
    if lightest - darkest < 24:
        raise NotAMazeError(_("The picture is blank, or too faint to tell walls from floor."))
    dark: Ink = grey < (darkest + lightest) // 2
    red, green, blue = (np.asarray(band) for band in image.split())
    colour = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    black: Ink = dark & (colour < 96)
    return black if black.sum() > dark.sum() * 0.6 else dark


def _crop(ink: Ink) -> Ink:
    """The box round the big shapes, which leaves out margins, titles and arrows."""
    shapes = ndimage.find_objects(ndimage.label(ink, structure=np.ones((3, 3)))[0])
    boxes = np.array([(rows.start, cols.start, rows.stop, cols.stop) for rows, cols in shapes])
    if not len(boxes):
        return ink
    spans = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    big = boxes[spans * 4 >= spans.max()]
    (top, left), (bottom, right) = big[:, :2].min(axis=0), big[:, 2:].max(axis=0)
    return ink[top:bottom, left:right]
