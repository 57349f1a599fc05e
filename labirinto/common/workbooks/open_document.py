"""Reading LibreOffice's .ods files directly from the XML inside them.

No library is used, because the libraries expand repeated rows before their number can be checked
against the limits.
"""

from collections.abc import Callable, Iterator, Mapping
from io import BytesIO
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from labirinto.common.tables import LAST_COLUMN, RepeatedRow, number_text
from labirinto.common.typography import lowered, raised, struck

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_FO = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"
# The settings that emphasise words, and the value of each in ordinary text.
_ORDINARY = {
    f"{_FO}font-weight": "normal",
    f"{_FO}font-style": "normal",
    f"{_STYLE}text-underline-style": "none",
    f"{_FO}color": "#000000",
}
_MAX_SPACES = 100  # A single <text:s> element could otherwise ask for billions of spaces.

# For each style that changes meaning, such as superscript, the function that writes it as plain
# text.
Effects = Mapping[str | None, Callable[[str], str]]


def sheets(data: bytes) -> Iterator[tuple[str, Iterator[RepeatedRow]]]:
    """The name and rows of each visible sheet."""
    content = fromstring(ZipFile(BytesIO(data)).read("content.xml"))
    styles = {style.get(f"{_STYLE}name"): style for style in content.iter(f"{_STYLE}style")}
    effects = {name: effect for name, style in styles.items() if (effect := _effect(style))}
    emphases = {name for name, style in styles.items() if _is_emphasis(style)}
    hidden = {
        name for name, style in styles.items() if _setting(style, f"{_TABLE}display") == "false"
    }
    for table in content.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table"):
        if table.get(f"{_TABLE}style-name") not in hidden:
            yield table.get(f"{_TABLE}name", ""), _runs(table, effects, emphases)


def _setting(style: Element, name: str) -> str:
    return next((group.attrib[name] for group in style if name in group.attrib), "")


def _effect(style: Element) -> Callable[[str], str] | None:
    line = {_setting(style, f"{_STYLE}text-line-through-{part}") for part in ("style", "type")}
    if line - {"", "none"}:
        return struck
    height = _setting(style, f"{_STYLE}text-position")  # "super 58%", "-33% 58%", "0% 100%"
    if not height or height.startswith("0%"):
        return None
    return lowered if height.startswith(("sub", "-")) else raised


def _is_emphasis(style: Element) -> bool:
    return any(_setting(style, name) not in ("", usual) for name, usual in _ORDINARY.items())


def _runs(table: Element, effects: Effects, emphases: set[str | None]) -> Iterator[RepeatedRow]:
    number = 1
    for row in table.iter(f"{_TABLE}table-row"):
        cells: list[str] = []
        column = 0
        for cell in row:
            start, column = column, min(column + _repeats(cell, "columns"), LAST_COLUMN)
            if text := _cell_text(cell, effects):
                cells += [""] * (start - len(cells)) + [text] * (column - start)
        times = _repeats(row, "rows")
        spans = {span.get(f"{_TEXT}style-name") for span in row.iterfind(f"*/{_TEXT}p//*")}
        yield RepeatedRow(number, times, cells, bool(spans & emphases))
        number += times


def _repeats(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}-repeated", 1)))


def _cell_text(cell: Element, effects: Effects) -> str:
    if cell.get(f"{_OFFICE}value-type") == "float":
        return number_text(float(cell.attrib[f"{_OFFICE}value"]))
    if truth := cell.get(f"{_OFFICE}boolean-value"):
        return truth.upper()
    # A comment's paragraphs lie deeper, and are left out.
    text = "\n".join(_shown(paragraph, effects) for paragraph in cell.iterfind(f"{_TEXT}p"))
    return effects.get(cell.get(f"{_TABLE}style-name"), str)(text)


def _shown(element: Element, effects: Effects) -> str:
    if element.tag == f"{_TEXT}s":
        return " " * min(int(element.get(f"{_TEXT}c", 1)), _MAX_SPACES)
    if blank := {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}.get(element.tag):
        return blank
    inner = (_shown(child, effects) + (child.tail or "") for child in element)
    text = (element.text or "") + "".join(inner)
    return effects.get(element.get(f"{_TEXT}style-name"), str)(text)
