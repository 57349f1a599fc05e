"""From a picture's bytes to its grey levels, and a mask of the pixels that are wall."""

import io
from typing import NamedTuple
from warnings import catch_warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from labirinto.common.errors import InputError
from labirinto.common.language import _, numeral
from labirinto.formats.picture_kinds import HEIC, kinds
from labirinto.formats.protocol import NotAMazeError

MAX_PIXELS = 50_000_000

Mask = NDArray[np.bool_]
Grey = NDArray[np.uint8]


class Picture(NamedTuple):
    """Which pixels are taken for wall, and how light each is."""

    mask: Mask
    grey: Grey
    is_faded: bool = False  # whether faint pixels count as wall, as hairlines need


def binarize(data: bytes) -> list[Picture]:
    """Up to two guesses at the walls: only the dark pixels, and then the faint ones as well."""
    image = _opened(data)
    grey: Grey = np.asarray(image.convert("L"))
    darkest, lightest = int(grey.min()), int(grey.max())
    if lightest - darkest < 24:
        raise NotAMazeError(_("The picture is blank, or too faint to tell walls from floor."))
    dark, faint = grey < (darkest + lightest) // 2, grey < (darkest + 3 * lightest) // 4
    if image.mode == "RGB":
        red, green, blue = (np.asarray(band) for band in image.split())
        colour = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
        # Among black walls, what is coloured is a mark.
        if (dark & (colour < 96)).sum() > dark.sum() * 0.6:
            dark, faint = dark & (colour < 96), faint & (colour < 48)
    faded = [Picture(dark | faint, grey, is_faded=True)] if (faint & ~dark).any() else []
    return [Picture(dark, grey), *faded]


def _opened(data: bytes) -> Image.Image:
    """The picture upright, in grey or RGB, on white where it is transparent."""
    try:
        with catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=kinds())
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image = ImageOps.exif_transpose(image)
            if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
                return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            if not image.has_transparency_data:
                return image.convert("L" if image.mode in ("1", "L") else "RGB")
            colours = image.convert("RGBA")
    except Image.DecompressionBombError:
        message = _("The picture has more than the limit of {limit} pixels. Scale it down.")
        raise InputError(message.format(limit=numeral(MAX_PIXELS))) from None
    except Exception as error:  # each of Pillow's readers has its own ways to say "damaged"
        if HEIC.match(data):
            message = _(
                "This is a phone's HEIC or AVIF picture, which cannot be read. Save it as PNG. "
                "A photo will not do: use a screenshot, or the file that the maze was drawn in."
            )
            raise NotAMazeError(message) from None
        raise InputError(_("The picture is damaged or cut short. Save it again.")) from error
    paper = Image.new("RGB", colours.size, "white")
    paper.paste(colours, mask=colours)
    return paper
