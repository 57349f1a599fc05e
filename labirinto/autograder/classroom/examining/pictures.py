"""Pictures of any size, made fit to go into a page."""

import io
import os
import warnings
from pathlib import Path

from PIL import Image, ImageOps

from labirinto.autograder.classroom.exercise import StoredPicture, StudentFiles
from labirinto.autograder.message import Text
from labirinto.common.reading import MEGABYTE

_MOST_SHOWN = 4  # of one student's; the others are linked
_SIDE = 1400  # pixels
_MAX_PIXELS = 50_000_000
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".gif", ".bmp", ".webp", ".svg")


def is_picture(file: Path) -> bool:
    return file.suffix.lower() in _SUFFIXES


def handed_in(student: StudentFiles) -> tuple[StoredPicture, ...]:
    """The student's own pictures, those nearest the top of their folder first."""
    pictures: list[StoredPicture] = []
    for file in sorted(student.files, key=lambda file: len(file.parts)):
        if is_picture(file) and file not in student.templates:
            name = file.relative_to(student.folder).as_posix()
            # An SVG is shown in an <img>, where its scripts do not run.
            if file.suffix.lower() == ".svg":
                if file.stat().st_size < MEGABYTE:
                    pictures.append(stored(name, file.read_bytes(), ".svg", student.pictures))
            elif picture := shrunk(name, file.read_bytes(), student):
                pictures.append(picture)
        if len(pictures) == _MOST_SHOWN:
            break
    return tuple(pictures)


def shrunk(caption: Text, data: bytes, student: StudentFiles) -> StoredPicture | None:
    """The picture, upright, on white and of modest size; None if it cannot be read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            image.draft("RGB", (_SIDE, _SIDE))  # a JPEG can be read at a fraction of its size
            if image.width * image.height > _MAX_PIXELS:
                return None
            upright = (ImageOps.exif_transpose(image) or image).convert("RGBA")
    except Exception:  # Pillow has a different one for each kind of damage
        return None
    upright.thumbnail((_SIDE, _SIDE))
    page = Image.new("RGB", upright.size, "white")
    page.paste(upright, mask=upright)
    buffer = io.BytesIO()
    page.save(buffer, "WEBP", quality=80, method=1)
    return stored(caption, buffer.getvalue(), ".webp", student.pictures)


def stored(caption: Text, data: bytes, suffix: str, folder: Path) -> StoredPicture:
    """The picture, in a new file in the folder."""
    file = folder / f"{os.urandom(8).hex()}{suffix}"
    file.write_bytes(data)
    return StoredPicture(caption, file)
