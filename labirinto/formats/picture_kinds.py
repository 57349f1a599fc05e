"""Recognising a picture from its bytes, without importing the slow libraries that read it."""

import io
import re
from importlib import import_module
from warnings import catch_warnings

from labirinto.formats.protocol import Content

# Phones' photos, for which Pillow has no reader.
HEIC = re.compile(rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1|avif)", re.DOTALL)
_USUAL = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP|P[1-6]\s+(#[^\n]*\n\s*)*\d+\s+\d+\s",
    re.DOTALL,
)
# Pillow's formats that we skip: vector drawings, video, scientific data, or hard to recognise.
_NOT_PIXELS = {"EPS", "WMF", "MPEG", "BUFR", "GRIB", "HDF5", "IM", "IMT", "IPTC", "PCD", "SPIDER"}


def kinds() -> list[str]:
    """Pillow's names for the kinds of picture that are read."""
    pillow = import_module("PIL.Image")
    pillow.init()
    return [kind for kind in pillow.ID if kind not in _NOT_PIXELS]


def is_picture(content: Content) -> bool:
    """Whether the file starts like a common picture format, or is binary and Pillow can open it."""
    opening = content.data[:200]
    if _USUAL.match(opening) or HEIC.match(opening):
        return True
    if content.is_text:
        return False
    pillow = import_module("PIL.Image")
    try:
        with catch_warnings(action="ignore"):
            pillow.open(io.BytesIO(content.data), formats=kinds())
    except pillow.DecompressionBombError:
        return True
    except Exception:  # each of Pillow's readers has its own ways to decline
        return False
    return True
