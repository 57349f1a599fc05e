"""Converting HTML to plain text, without mistaking code such as `List<String>` for a tag.

An ordinary HTML parser treats any name after `<` as a tag. Here a tag must be well formed. It must
also be closed somewhere in the text, or have a quoted attribute, or be one that HTML allows to stay
open.
"""

import html
import re
from html.entities import html5
from typing import NamedTuple

from milhao.formats.elements import CELL, ROW, Element
from milhao.formats.languages import names_in, preferred

ENTITY = re.compile(r"&(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,32});")

_TAG = re.compile(
    r"""<(?P<closing>/?)(?P<name>[a-z][\w:-]*+)
    (?P<attributes>(?:\s*+[\w:-]++(?:\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++))?+)*+)\s*+/?>""",
    re.IGNORECASE | re.VERBOSE,
)
_INVISIBLE = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)[\s>].*?(?:</\1>|\Z)", re.DOTALL)
_BLOCKS = re.compile(r"p|div|br|hr|pre|[uod]l|li|d[td]|table|tr|h[1-6]|blockquote")
_NEVER_CLOSED = {"br", "BR", "hr", "HR", "img", "wbr", "col"}
_OFTEN_LEFT_OPEN = {"p", "li", "tr", "td", "th", "div", "span"}
_TABLE_MARKS = {"tr": ROW, "td": CELL, "th": CELL}
_LABEL_END = "\ud802"  # keeps an item's paragraph on the line of its number
_MAX_DEPTH = 100  # each level copies the text inside it


class PlainText(NamedTuple):
    """A text without its markup, and whether it lost bold, italics, underlining or colour."""

    text: str
    lost_emphasis: bool = False


def html_to_text(source: str) -> PlainText:
    """The text that a browser would show, a line for each paragraph."""
    return _render(source, keep_lines=False)


def mixed_to_text(source: str) -> PlainText:
    """Convert Moodle's auto-format, which keeps its line breaks and may contain some HTML."""
    has_tags = any(tag["closing"] or tag["name"] in _NEVER_CLOSED for tag in _TAG.finditer(source))
    return _render(source, keep_lines=True) if has_tags else PlainText(unescape(source).strip())


def unescape(source: str) -> str:
    """Decode the HTML entities, and replace no-break spaces with ordinary ones."""
    return spell_entities(source).replace("\xa0", " ")


def spell_entities(source: str) -> str:
    """Decode the HTML entities that end in ";". `html.unescape` would also change `a&&not`."""

    def spell(entity: re.Match[str]) -> str:
        is_number = entity[1].startswith("#")
        return html.unescape(entity[0]) if is_number else html5.get(entity[0][1:], entity[0])

    return ENTITY.sub(spell, source)


def _render(source: str, *, keep_lines: bool) -> PlainText:
    source = _INVISIBLE.sub("", source)
    tags = _tags(source)
    page = _Page(preferred(_element(tag).languages for tag in tags), keep_lines)
    position = 0
    for tag in tags:
        page.write(source[position : tag.start()])
        position = tag.end()
        if tag["closing"]:
            page.close(tag["name"].lower(), following=source[position : position + 1])
        else:
            page.open(_element(tag))
    page.write(source[position:])
    # The spaces that matter are no-break spaces by now, so ordinary ones can be collapsed.
    lines = (re.sub(" +", " ", line).strip(" ") for line in page.finish().split("\n"))
    text = "\n".join(filter(None, (line.replace("\xa0", " ").rstrip() for line in lines)))
    return PlainText(text.strip(), page.body.holds_emphasis)


def _element(tag: re.Match[str]) -> Element:
    return Element(tag["name"].lower(), tag["attributes"])


def _tags(source: str) -> list[re.Match[str]]:
    candidates = list(_TAG.finditer(source))
    closed = {tag["name"] for tag in candidates if tag["closing"]}
    names = closed | _NEVER_CLOSED | _OFTEN_LEFT_OPEN

    def is_tag(name: str, attributes: str) -> bool:
        if '="' in attributes:
            return True
        # A real tag's attributes have values, so the comparison "a<b e b>c" contains no tag.
        return name in names and (not attributes or "=" in attributes)

    return [tag for tag in candidates if is_tag(tag["name"], tag["attributes"])]


class _Page:
    """Builds the plain text of some HTML, keeping a stack of the elements that are open."""

    def __init__(self, language: str | None, keep_lines: bool) -> None:
        self._language, self._keep_lines = language, keep_lines
        self.body = Element("")
        self._open = [self.body]

    def write(self, source: str) -> None:
        if self._keep_lines or self._innermost("pre"):
            self._add(spell_entities(source.replace(" ", "\xa0")))
        else:
            self._add(spell_entities(re.sub(r"[\t\n]", " ", source)))

    def open(self, element: Element) -> None:
        name = element.name
        if name in ("p", "li", "td", "th") and self._open[-1].name == name:
            self._pop("")  # In HTML, opening one of these closes the previous one.
        if _BLOCKS.fullmatch(name):
            self._add("\n")
        if name == "li" and (holder := self._innermost("ol", "ul")):
            self._add(holder.next_label() + _LABEL_END)
        self._add(
            spell_entities(element.picture()) if name == "img" else _TABLE_MARKS.get(name, "")
        )
        if name not in _NEVER_CLOSED and len(self._open) < _MAX_DEPTH:
            self._open.append(element)

    def close(self, name: str, following: str) -> None:
        if element := self._innermost(name):
            while self._pop(following) is not element:
                pass
        if _BLOCKS.fullmatch(name):
            self._add("\n")

    def finish(self) -> str:
        while len(self._open) > 1:
            self._pop("")
        text = "".join(self.body.parts).replace(ROW, "").replace(CELL, " ")
        return re.sub(_LABEL_END + r"\s*", "", text)

    def _add(self, text: str) -> None:
        self._open[-1].parts.append(text)

    def _innermost(self, *names: str) -> Element | None:
        return next((element for element in reversed(self._open) if element.name in names), None)

    def _pop(self, following: str) -> Element:
        element = self._open.pop()
        if not element.languages or self._language in names_in(element.languages):
            text = element.text(following)
            self._add(text)
            if element.holds_emphasis or (text.strip() and element.is_emphasis):
                self._open[-1].holds_emphasis = True
        return element
