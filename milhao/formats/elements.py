"""Plain-text replacements for the HTML elements that carry meaning, such as lists and tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from labirinto.common.typography import STRUCK, lowered, raised, struck

PICTURE = re.compile(r"\[imagem[]:]")
# Elements that plain text cannot show in full.
FLATTENED = re.compile(rf"{re.escape(STRUCK)}|\[(tabela|fórmula): |\[mídia\]")

# Temporary marks for the start of a table's rows and cells. They are lone surrogates, which never
# occur in decoded text.
ROW, CELL = "\ud800", "\ud801"

_MEDIA = "audio", "video", "iframe", "object", "svg"
_EMPHASES = "b", "strong", "i", "em", "u", "ins", "mark"
_EMPHASIS_IN_STYLE = re.compile(
    r"font-weight: *(bold|[6-9]00)|font-style: *(italic|oblique)|underline", re.IGNORECASE
)
_COLOUR_IN_STYLE = re.compile(r"(?:^|;) *(?:background-)?color:([^;]*)", re.IGNORECASE)
# Word processors state these colours for ordinary text, which is black on white.
_NO_COLOUR = re.compile(
    r"|black|white|#(0+|f+)|rgb\((0,0,0|255,255,255)\)|windowtext|transparent|inherit|initial"
)
_ROMAN = ("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1)
_LIST_TYPES = {"lower-alpha": "a", "upper-alpha": "A", "lower-roman": "i", "upper-roman": "I"}


@dataclass
class Element:
    """An element, and the text gathered inside it so far."""

    name: str
    attributes: str = ""
    parts: list[str] = field(default_factory=list)
    holds_emphasis: bool = False  # whether an element inside it has emphasised some text

    def attribute(self, name: str) -> str:
        """The attribute's value, or "" if the element does not have it."""
        value = r"""(?:"([^"]*)"|'([^']*)'|(\S+))"""
        found = re.search(rf"(?<![\w-]){name}\s*=\s*{value}", self.attributes, re.IGNORECASE)
        return "".join(found.groups("")) if found else ""

    @property
    def languages(self) -> str:
        """The element's languages if it is one translation of a multilingual text, or else ""."""
        is_version = self.name == "lang" or "multilang" in self.attribute("class")
        return self.attribute("lang") if is_version else ""

    @property
    def is_emphasis(self) -> bool:
        """Whether the element puts its text in bold or italics, underlines it or colours it."""
        style = self.attribute("style")
        if self.name in _EMPHASES or _EMPHASIS_IN_STYLE.search(style):
            return True
        colours = self.attribute("color"), *_COLOUR_IN_STYLE.findall(style)
        return not all(_NO_COLOUR.fullmatch(colour.replace(" ", "").lower()) for colour in colours)

    def picture(self) -> str:
        """The text that replaces an <img>."""
        return f"[imagem: {alt}]" if (alt := self.attribute("alt")) else "[imagem]"

    def next_label(self) -> str:
        """The bullet, number or letter of this list's next item."""
        if self.name != "ol":
            return "• "
        return f"{next(self._numerals)}. "

    @cached_property
    def _numerals(self) -> Iterator[str]:
        start = re.fullmatch("[0-9]{1,4}", self.attribute("start"))
        style = self.attribute("style").replace("latin", "alpha")
        styled = (kind for name, kind in _LIST_TYPES.items() if name in style)
        kind = next(styled, self.attribute("type"))
        return (_numeral(number, kind) for number in count(int(start[0]) if start else 1))

    def text(self, following: str) -> str:
        """The whole element in plain text, given the character that follows it."""
        text, style = "".join(self.parts), self.attribute("style")
        if self.name == "sup" or re.search(r"vertical-align: *super", style):
            return raised(text, following)
        if self.name == "sub" or re.search(r"vertical-align: *sub", style):
            return lowered(text, following)
        if self.name in ("s", "del", "strike") or "line-through" in style:
            return struck(text)
        if self.name == "table":
            return _table(text)
        if self.name == "math":
            return f"[fórmula: {text.strip()}]"
        return "[mídia]" if self.name in _MEDIA else text


def _numeral(number: int, kind: str) -> str:
    if kind in ("a", "A") and 1 <= number <= 26:
        return chr(ord(kind) + number - 1)
    if kind not in ("i", "I") or not 1 <= number < 50:
        return str(number)
    letters = ""
    for symbol, worth in _ROMAN:
        times, number = divmod(number, worth)
        letters += symbol * times
    return letters.upper() if kind == "I" else letters


def _table(text: str) -> str:
    if text.count(CELL) < 2:
        return text  # Word processors use a table of one cell only to draw a border.
    rows = (row.split(CELL)[1:] for row in text.split(ROW))
    caption = text.split(CELL)[0].replace(ROW, "").strip()
    lines = [" | ".join(" ".join(cell.split()) for cell in row) for row in rows if row]
    return f"[tabela: {'; '.join(filter(None, [caption, *lines]))}]"
