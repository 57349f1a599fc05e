"""Square cells, and the walls between them."""

from labirinto.common.errors import InputError
from labirinto.common.language import _, numeral

MAX_CELLS = 16_000_000


def limit_cells(columns: int, rows: int) -> None:
    """Refuse a grid with too many cells."""
    if columns * rows > MAX_CELLS:
        message = _("The grid has more than the limit of {limit} cells.")
        raise InputError(message.format(limit=numeral(MAX_CELLS)))
