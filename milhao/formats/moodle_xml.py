"""Moodle XML, read only."""

import html
import re
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from labirinto.common.errors import InputError, point_at
from labirinto.common.language import _
from labirinto.common.text import fold, shorten
from milhao.findings import Code
from milhao.formats import categories, moodle, vocabulary
from milhao.formats.markup import PlainText
from milhao.formats.moodle import Option, Question
from milhao.formats.reading import Reading

# Only these tags mark a file as XML, because a GIFT question may begin with an HTML tag.
_OPENING = re.compile(r"\s*<(\?xml|!--|!doctype|(\w+:)?(quiz|question)\b)", re.IGNORECASE)
_HOLDS_TEXT = "questiontext", "generalfeedback", "feedback"


def read(text: str) -> Reading | None:
    """The true/false questions in a text, if it is XML."""
    if not _OPENING.match(text):
        return None
    document = _Document(text)
    if document.root.tag not in ("quiz", "question"):
        message = _("This XML holds <{tag}>, not <quiz>. In Moodle, export as Moodle XML.")
        raise InputError(message.format(tag=shorten(document.root.tag)))
    reading, topic = Reading(), ""
    for element, line in document.questions:
        kind = fold(element.get("type", ""))
        if kind == "category":
            topic = categories.enter(reading, line, _source(element.find("category")), topic)
            continue
        question = _question(element)
        is_choice = kind == "multichoice" and moodle.is_true_or_false(question.options)
        if kind == "truefalse" or is_choice:
            moodle.add_question(reading, line, topic, question)
        else:
            reading.skipped += 1
        if kind == "truefalse" and _is_flipped_by_moodle(element, question):
            message = _(
                'Moodle will swap the right and wrong answers. Name the answers exactly "true" '
                'and "false".'
            )
            reading.report(line, Code.MOODLE_MISREADS, message)
    return reading


def _is_flipped_by_moodle(element: Element, question: Question) -> bool:
    """Whether Moodle would import the opposite answer.

    Moodle looks only at the last answer, and reads it as false unless its text is exactly "true".
    """
    if not moodle.is_true_or_false(question.options):
        return False
    as_typed = _source(element.findall("answer")[-1]).strip()
    return bool(vocabulary.truth(question.options[-1].text)) and as_typed != "true"


def _question(element: Element) -> Question:
    statement = element.find("questiontext")
    inherited = "html" if statement is None else statement.get("format", "html")

    def plain(part: Element | None) -> PlainText:
        text_format = inherited if part is None else part.get("format", inherited)
        return moodle.plain_text(_source(part), text_format)

    options = [
        Option(
            plain(answer).text,
            moodle.is_full_marks(answer.get("fraction", "")),
            plain(answer.find("feedback")),
        )
        for answer in element.iterfind("answer")
    ]
    return Question(plain(statement), options, plain(element.find("generalfeedback")))


def _source(part: Element | None) -> str:
    """The text of a part of a question: that of its <text> child if it has one, or else its own."""
    if part is None:
        return ""
    text = part.find("text")
    return (part if text is None else text).text or ""


class _Document(TreeBuilder):
    """The parsed XML, with names in lower case and the line of each question.

    HTML that was typed into a text without CDATA is put back into that text.
    """

    def __init__(self, text: str) -> None:
        super().__init__()
        self.questions: list[tuple[Element, int]] = []
        self._open = [Element("")]
        self._html_depth = 0
        # XML allows nothing before its declaration, but editors leave blank lines there.
        source = text.lstrip()
        self._lines_above = text.count("\n", 0, len(text) - len(source))
        parser = DefusedXMLParser(target=self)
        self._expat = parser.parser
        try:
            parser.feed(source)
            self.root: Element = parser.close()
        except DefusedXmlException:
            message = _("The XML declares entities, which is unsafe. Remove its <!DOCTYPE>.")
            raise InputError(message, line=self._line()) from None
        except ParseError as error:
            line, column = error.position
            message = _(
                "The XML is invalid here. Close every tag. If a text contains < or &, put it "
                "between <![CDATA[ and ]]>."
            )
            excerpt = point_at(source.split("\n")[line - 1], column)
            raise InputError(message, line=self._lines_above + line, excerpt=excerpt) from None

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        name = _name(tag)
        if not self._is_html(name):
            lowered = {key.lower(): value for key, value in attributes.items()}
            self._open.append(super().start(name, lowered))
            if name == "question":
                self.questions.append((self._open[-1], self._line()))
        elif name == "question":
            message = _(
                "This question starts inside the text of another question. Close the other "
                "question's tags first."
            )
            raise InputError(message, line=self._line())
        else:
            self._html_depth += 1
            pairs = (f' {_name(key)}="{html.escape(value)}"' for key, value in attributes.items())
            self.data(f"<{name}{''.join(pairs)}>")
        return self._open[-1]

    def end(self, tag: str, /) -> Element:
        if self._html_depth:
            self._html_depth -= 1
            self.data(f"</{_name(tag)}>")
            return self._open[-1]
        return super().end(self._open.pop().tag)

    def _is_html(self, name: str) -> bool:
        parent = self._open[-1].tag
        is_part = parent in _HOLDS_TEXT and name in ("text", "file")
        return bool(self._html_depth) or (parent in ("text", *_HOLDS_TEXT) and not is_part)

    def _line(self) -> int:
        return self._lines_above + self._expat.CurrentLineNumber


def _name(qualified: str) -> str:
    return qualified.rpartition("}")[2].lower()
