"""Excel's .xlsx, through openpyxl's streaming reader."""

import re
import warnings
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils.escape import unescape

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.common.tables import LAST_ROW, RepeatedRow, number_text
from labirinto.common.typography import lowered, raised, struck

_BLACK = 1, "FF000000"  # as Excel saves it, by its number in the theme, and as LibreOffice does
_RAISED_OR_STRUCK = re.compile(rb'<vertAlign val="su|<strike(?! val="(0|false)")')


def sheets(data: bytes) -> Iterator[tuple[str, Iterator[RepeatedRow]]]:
    """The name and rows of each visible sheet. A formula gives the value last saved with it."""
    _refuse_formats_that_would_be_lost(data)
    # openpyxl warns about features that it could not save.
    with warnings.catch_warnings(action="ignore"):
        workbook = load_workbook(
            BytesIO(data), read_only=True, data_only=True, keep_links=False, rich_text=True
        )
        for sheet in workbook.worksheets:
            if sheet.sheet_state == "visible":
                yield sheet.title, _runs(sheet)


def _refuse_formats_that_would_be_lost(data: bytes) -> None:
    """Refuse a workbook in which we would read 2⁸ as 28, or take struck words for good ones.

    Excel and LibreOffice keep all texts in one table. Scripts may write them inside the sheets, and
    there the streaming reader drops their formats.
    """
    archive = ZipFile(BytesIO(data))
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and _RAISED_OR_STRUCK.search(archive.read(name)):
            message = _(
                "This workbook stores its superscripts, subscripts or struck words in a way that "
                "cannot be read. Open it in Excel or LibreOffice, and save it again."
            )
            raise InputError(message)


def _runs(sheet: Any) -> Iterator[RepeatedRow]:
    sheet.reset_dimensions()  # some programs save a wrong size for the sheet
    for number, cells in enumerate(sheet.iter_rows(max_row=LAST_ROW), start=1):
        # An empty row takes time to read too, so it counts as one cell toward the limit.
        texts = list(map(_cell_text, cells)) or [""]
        yield RepeatedRow(number, 1, texts, any(map(_has_emphasis, cells)))


def _has_emphasis(cell: Any) -> bool:
    """Whether parts of the cell's text differ in bold, italics, underlining or colour."""
    if not isinstance(cell.value, CellRichText):
        return False
    fonts = [cell.font if isinstance(piece, str) else piece.font for piece in cell.value]
    return len(set(map(_look, fonts))) > 1


def _look(font: Any) -> tuple[object, ...]:
    colour = font.color.value if font.color and font.color.value not in _BLACK else None
    return bool(font.b), bool(font.i), font.u, colour


def _cell_text(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case CellRichText() as pieces:
            return "".join(map(_piece_text, pieces))
        case str(text):
            return struck(unescape(text)) if cell.font.strike else unescape(text)
        case bool(truth):
            return str(truth).upper()
        case int(number) | float(number):
            return (
                number_text(number * 100) + "%"
                if "%" in cell.number_format
                else number_text(number)
            )
        case datetime() as moment:
            return str(moment).removesuffix(" 00:00:00")
        case other:
            return str(other)


def _piece_text(piece: str | TextBlock) -> str:
    if isinstance(piece, str):
        return unescape(piece)
    text = unescape(piece.text)
    if piece.font.vertAlign == "superscript":
        text = raised(text)
    elif piece.font.vertAlign == "subscript":
        text = lowered(text)
    return struck(text) if piece.font.strike else text
