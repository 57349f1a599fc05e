"""What the reader of each kind of workbook gives."""

from typing import NamedTuple

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384  # in both Excel and LibreOffice


class Run(NamedTuple):
    """A row's cells from column A, its number, and how many times over it stands there."""

    first: int
    times: int
    cells: list[str]


def number_text(number: float) -> str:
    """A number whatever its cell's format, so that 7 shown as "7,00" is still 7."""
    return f"{number:.15g}"
