"""Reading Excel and LibreOffice workbooks as sheets of text.

Both formats are zip archives that leave out empty cells or store repeated ones once, so a tiny file
can describe billions of cells. Each format's module yields one row at a time, and this module
checks the size limits before it keeps the row.
"""

from collections.abc import Iterable
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.common.reading import MEGABYTE
from labirinto.common.tables import MAX_ROWS, RepeatedRow, Row, Sheet, check_size
from labirinto.common.text import tidy

MAX_UNPACKED_MEGABYTES = 50

_ODS = b"application/vnd.oasis.opendocument.spreadsheet"


def is_workbook(data: bytes) -> bool:
    """Whether these are the bytes of an .xlsx or .ods file, and not of another archive."""
    return data.startswith(b"PK\x03\x04") and (_is_open_document(data) or _is_excel(data))


def read_sheets(data: bytes, max_rows: int = MAX_ROWS) -> list[Sheet]:
    """The visible, non-empty sheets. `max_rows` limits the rows of all sheets together."""
    # Imported here, because openpyxl takes longer to load than most commands take to run.
    if _is_open_document(data):
        from labirinto.common.workbooks.open_document import sheets
    else:
        from labirinto.common.workbooks.excel import sheets
    budget = _Budget(max_rows)
    try:
        _check_archive(data)
        found = [budget.sheet(name, runs) for name, runs in sheets(data)]
    except InputError:
        raise
    # For a damaged file, zipfile, the XML parser and openpyxl each raise many kinds of error.
    except Exception as error:
        message = _("The workbook is damaged. Open it and save it again, or save it as CSV.")
        raise InputError(message) from error
    return [sheet for sheet in found if sheet.rows]


def _is_open_document(data: bytes) -> bool:
    # An OpenDocument archive begins with its MIME type, uncompressed.
    return _ODS in data[:200]


def _is_excel(data: bytes) -> bool:
    try:
        return "xl/workbook.xml" in ZipFile(BytesIO(data)).namelist()
    except (BadZipFile, NotImplementedError, ValueError):
        return False


def _check_archive(data: bytes) -> None:
    members = ZipFile(BytesIO(data)).infolist()
    # Only with these methods does zipfile stop unpacking at the size that a member declares.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise BadZipFile
    _check_unpacked_size(sum(member.file_size for member in members))


def _check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_MEGABYTES * MEGABYTE:
        message = _("When unpacked, the workbook is larger than the limit of {limit} MB.")
        raise InputError(message.format(limit=MAX_UNPACKED_MEGABYTES))


class _Budget:
    """Counts the rows, cells and characters that a workbook has used, and enforces the limits."""

    def __init__(self, max_rows: int) -> None:
        self._max_rows = max_rows
        self._rows = self._cells = self._characters = 0

    def sheet(self, name: str, runs: Iterable[RepeatedRow]) -> Sheet:
        """Expand the rows of one more sheet. Raise `InputError` if they go over a limit."""
        kept: list[RepeatedRow] = []
        height = width = 0
        for run in runs:
            self._cells += len(run.cells)
            self._characters += sum(map(len, run.cells)) * run.times
            _check_unpacked_size(self._characters)
            if any(cells := [cell and tidy(cell) for cell in run.cells]):
                while not cells[-1]:
                    cells.pop()
                kept.append(run._replace(cells=cells))
                height, width = height + run.times, max(width, len(cells))
            self._require_room(height, width)
        self._rows += height
        self._cells += height * width
        sheet = Sheet(name, [], set())
        for first, times, cells, has_emphasis in kept:
            lines = range(first, first + times)
            sheet.rows.extend(Row(line, cells + [""] * (width - len(cells))) for line in lines)
            sheet.emphasised.update(lines if has_emphasis else ())
        return sheet

    def _require_room(self, height: int, width: int) -> None:
        # The limit on rows does not count the header.
        check_size(self._rows + height - 1, self._cells + height * width, self._max_rows)
