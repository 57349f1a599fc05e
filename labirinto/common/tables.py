"""Reading and writing tables: CSV, saved by a spreadsheet or typed by hand, and sheets."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from labirinto.common.errors import InputError
from labirinto.common.language import _, numeral
from labirinto.common.text import fold

MAX_ROWS = 2_000_000
MAX_CELLS = 30_000_000

_SEPARATORS = ";,\t|"
LAST_ROW, LAST_COLUMN = 1_048_576, 16_384  # in both Excel and LibreOffice
_HEADER_WITHIN = 30  # rows
# LibreOffice's import splits at commas and tabs as well as at semicolons.
_NEEDS_QUOTES = re.compile(r'[;,\t"\n\r]')
_GUARD = "'"
# What a spreadsheet would turn into a formula, a number, a date or a truth value.
_NOT_KEPT_AS_TEXT = re.compile(
    r"[=+\-@].*|(r?\$)?[\d\s.,:/%()e+-]*|(\d+[ /-])?[a-z]{3}[ /-]\d+|\d+[ /-][a-z]{3}"
    r"|true|false|verdadeiro|falso",
    re.DOTALL,
)


class Row(NamedTuple):
    """A row's trimmed cells, and the line of the file on which it begins."""

    line: int
    cells: list[str]


class RepeatedRow(NamedTuple):
    """A workbook's row: its number, how often it is repeated, and its cells from column A."""

    first: int
    times: int
    cells: list[str]
    has_emphasis: bool  # whether part of a cell is in bold, italics, underlined or in colour


class Table(NamedTuple):
    """A table's non-empty rows. Every row under the header has as many cells as the header."""

    above: list[Row]
    header: Row
    rows: list[Row]


HeaderTest = Callable[[list[str]], bool]


class Sheet(NamedTuple):
    """The non-empty rows of a workbook's sheet. All start at column A and have the same width."""

    name: str
    rows: list[Row]
    emphasised: set[int]  # the numbers of the rows that had emphasis, which plain text drops

    def table(self, is_header: HeaderTest) -> Table | None:
        """The table whose header is the first row that passes `is_header`, or None."""
        index = _header_index(self.rows[:_HEADER_WITHIN], is_header)
        if index is None:
            return None
        header = self.rows[index]
        body = [row for row in self.rows[index + 1 :] if row.cells != header.cells]
        return Table(self.rows[:index], header, body)


def find_table(text: str, is_header: HeaderTest, max_rows: int = MAX_ROWS) -> Table | None:
    """Find the table in CSV text, trying each separator. Return None if there is no header.

    The header is the first row that passes `is_header`, which is given the row's cells in lower
    case and without accents.
    """
    lines = io.StringIO(text).readlines()
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    for separator in _SEPARATORS:
        try:
            opening = list(islice(_rows(lines, separator), _HEADER_WITHIN))
        except InputError as error:
            # The error may be due to a wrong separator. If this separator is the right one, the
            # error is raised again below.
            opening = list(_rows(lines[: (error.line or 1) - 1], separator))
        if (index := _header_index(opening, is_header)) is None:
            continue
        header = opening[index]
        count = sum(map(any, csv.reader(lines[header.line :], delimiter=separator)))
        check_size(count, count * len(header.cells), max_rows)
        rows = islice(_rows(lines, separator), index + 1, None)
        body = [_fit(row, header, separator) for row in rows if row.cells != header.cells]
        above = [row for row in opening[:index] if not row.cells[0].startswith("sep=")]
        return Table(above, header, body)
    return None


def _header_index(rows: list[Row], is_header: HeaderTest) -> int | None:
    folded = ([fold(cell[:80]) for cell in row.cells] for row in rows)
    return next((index for index, cells in enumerate(folded) if is_header(cells)), None)


def check_size(rows: int, cells: int, max_rows: int) -> None:
    """Raise `InputError` if a table is too large. Call this before building its rows."""
    if rows > max_rows:
        message = _("The table is longer than the limit of {limit} rows.")
        raise InputError(message.format(limit=numeral(max_rows)))
    # Short rows are padded, so a small file with one very wide row could fill the memory.
    if cells > MAX_CELLS:
        message = _("The table is larger than the limit of {limit} cells.")
        raise InputError(message.format(limit=numeral(MAX_CELLS)))


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    first = 0
    try:
        for cells in reader:
            span = lines[first : reader.line_num]
            if '"' in span[0] and not _is_well_quoted(span, separator):
                cells = _cells_as_typed("".join(span), separator)
            trimmed = [cell.strip() for cell in cells]
            if any(trimmed):
                yield Row(first + 1, trimmed)
            first = reader.line_num
    except csv.Error:
        message = _('A quote (") opens in this row and does not close. Close it, or remove it.')
        raise InputError(message, line=first + 1) from None


def _is_well_quoted(span: list[str], separator: str) -> bool:
    try:
        list(csv.reader(span, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _cells_as_typed(row: str, separator: str) -> list[str]:
    """Split a row such as `"Olá" é uma String;V`, keeping the quotes that `csv` would drop."""
    mark = re.escape(separator)
    cell = re.compile(rf'(?: *+"((?:[^"]|"")*+)" *+|([^{mark}\n]*+))(?:{mark}|\Z)')
    row, cells, position = row.removesuffix("\n"), [], 0
    while position < len(row):
        match = cell.match(row, position)
        # A quote that is never closed would take in all the rows below.
        if match is None or (match[2] or "").count('"') % 2:
            raise csv.Error
        cells.append(match[2] if match[1] is None else match[1].replace('""', '"'))
        position = match.end()
    return cells


def _fit(row: Row, header: Row, separator: str) -> Row:
    width = len(header.cells)
    if any(row.cells[width:]):
        message = _(
            "This row has more cells than the header. "
            'If a text holds "{separator}", put the whole text in double quotes.'
        )
        raise InputError(message.format(separator=separator), line=row.line)
    return Row(row.line, row.cells[:width] + [""] * (width - len(row.cells)))


def write_table(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV as Excel in Brazil opens it: UTF-8 with a byte order mark, and semicolons."""
    return "".join(";".join(map(_written, row)) + "\r\n" for row in rows).encode("utf-8-sig")


def _written(cell: object) -> str:
    # `csv.writer` cannot be used: it quotes either every text, or only the texts that contain its
    # own separator.
    text = "" if cell is None else str(cell)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def as_text_cell(text: str) -> str:
    """Put an apostrophe before a text that a spreadsheet would otherwise compute or reformat."""
    return _GUARD + text if _needs_guard(text) else text


def from_text_cell(cell: str) -> str:
    """Undo `as_text_cell`."""
    return cell[1:] if cell.startswith(_GUARD) and _needs_guard(cell[1:]) else cell


def _needs_guard(text: str) -> bool:
    bare = text.lstrip(_GUARD)
    return bool(bare and _NOT_KEPT_AS_TEXT.fullmatch(bare.lower()))


def number_text(number: float) -> str:
    """A number as text, ignoring its cell's format, so that 7 shown as "7,00" is read as "7"."""
    return f"{number:.15g}"
