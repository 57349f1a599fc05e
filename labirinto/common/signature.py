"""The words in a diagram's metadata by which we know that we drew it."""

SIGNATURE = "labirinto diagram"

_FIELDS = ("Software\0{}", "<dc:title>{}</dc:title>", "/Creator ({})")  # in PNG, SVG and PDF


def is_signed(data: bytes) -> bool:
    """Whether the file is one of our diagrams."""
    return any(field.format(SIGNATURE).encode() in data for field in _FIELDS)
