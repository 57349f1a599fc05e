"""The metadata of our diagrams: a signature that marks them as ours, and a copy of the maze."""

import re
import zlib
from base64 import b64decode, b64encode

from labirinto.common.errors import InputError
from labirinto.common.language import _

SIGNATURE = "labirinto diagram"
MOST_CARRIED = 20_000_000  # bytes of JSON, so that a small file cannot unpack into a huge one

# A ZIP or a Word file may hold a diagram's bytes as they are, so check the file's kind too.
_PNG_SVG_OR_PDF = re.compile(rb"\x89PNG|%PDF|(\xef\xbb\xbf)?<(\?xml|svg)")
_SIGNED_FIELDS = ("Software\0{}", "<dc:title>{}</dc:title>", "/Creator ({})")
_PACKED = re.compile(rb"labirinto-maze:([^;]*);")
_PACKED_FIELDS = (b"Description\0", b"<dc:description>", b"/Subject (")


def is_signed(data: bytes) -> bool:
    """Whether the file is one of our diagrams."""
    signed = (field.format(SIGNATURE).encode() in data for field in _SIGNED_FIELDS)
    return bool(_PNG_SVG_OR_PDF.match(data)) and any(signed)


def pack_maze(maze_json: bytes) -> str:
    """A maze's JSON compressed, in Base64; empty if it is over the limit."""
    if len(maze_json) > MOST_CARRIED:
        return ""
    return f"labirinto-maze:{b64encode(zlib.compress(maze_json, 1)).decode()};"


def carried_maze(data: bytes) -> bytes | None:
    """The JSON of the maze in one of our diagrams, or None if the file carries none."""
    if is_signed(data):
        for field in _PACKED_FIELDS:
            if (at := data.find(field)) >= 0 and (found := _PACKED.match(data, at + len(field))):
                return _unpacked(found[1])
    return None


def _unpacked(packed: bytes) -> bytes:
    damaged = InputError(_("The maze inside this diagram is damaged. Use the maze's own file."))
    stream = zlib.decompressobj()
    try:
        maze_json = stream.decompress(b64decode(packed), MOST_CARRIED + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    if not stream.eof or len(maze_json) > MOST_CARRIED:
        raise damaged
    return maze_json
