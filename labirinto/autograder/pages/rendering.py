"""Filling in the templates. Whatever a student wrote or printed stays text."""

import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache, partial
from pathlib import Path

import jinja2
from markupsafe import Markup

from labirinto.autograder.evidence import SourceLine
from labirinto.autograder.judging.slips import slips
from labirinto.autograder.judging.verdicts import Ruling
from labirinto.autograder.judging.wording import excerpt
from labirinto.autograder.message import Message
from labirinto.autograder.pages.highlighting import highlighted_lines
from labirinto.common.language import _, language, ngettext, numeral
from labirinto.common.text import printable

STATIC = Path(__file__).with_name("static")
_TEMPLATES = Path(__file__).with_name("templates")


def template(name: str, folder: Path = _TEMPLATES) -> jinja2.Template:
    """A template in the current language. One from another `folder` may extend those in ours.

    If it is rendered with a function `hide_names`, all the text that it prints goes through that.
    """
    return _environment(language(), folder).get_template(name)


@cache
def _environment(code: str, folder: Path) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([folder, _TEMPLATES, STATIC]),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        finalize=_as_text,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {
        "gettext": _,
        "ngettext": ngettext,
        "language": code.replace("_", "-"),
    }
    environment.filters |= {
        "data_url": _data_url,
        "differences": _differences,
        "excerpt": lambda output: "\n".join(excerpt(output)),
        "grade": partial(numeral, decimals=2),
        "highlighted": _highlighted,
        "lines_named_in": _lines_named_in,
        "percent": "{:.0%}".format,
        "slips": slips,
        "weight": lambda weight: numeral(weight, 0 if weight == int(weight) else 2),
    }
    return environment


def _name_filter(context: jinja2.runtime.Context) -> Callable[[str], str]:
    hide_names: Callable[[str], str] = context.get("hide_names", str)
    return hide_names


@jinja2.pass_context
def _as_text(context: jinja2.runtime.Context, value: object) -> object:
    """Every value that a template prints passes here, before it is escaped."""
    if isinstance(value, Markup) or not isinstance(value, str | Message):
        return value
    return _name_filter(context)(printable(str(value)))


@jinja2.pass_context
def _highlighted(context: jinja2.runtime.Context, text: str, file: str) -> tuple[Markup, ...]:
    return highlighted_lines(file, _name_filter(context)(text))


def _lines_named_in(
    rulings: Sequence[Ruling], file: str
) -> dict[int, list[tuple[int, SourceLine]]]:
    """For each line of the file that a slip names: the slip's number, and why it names the line."""
    named = defaultdict(list)
    for number, slip in enumerate(slips(rulings), start=1):
        for source in slip.evidence.source:
            if source.file == file:
                named[source.line].append((number, source))
    return dict(named)


def _differences(text: str, other: str) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether the other text lacks it. Words are not split."""
    ours, theirs = (re.findall(r"\w+|\W", one) for one in (text, other))
    matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
    for kind, start, end, *_theirs in matcher.get_opcodes():
        if start < end:
            yield "".join(ours[start:end]), kind != "equal"


def _data_url(picture: Path) -> Markup:
    """The picture as an address that needs no other file. If it is gone, its caption shows."""
    kind = "webp" if picture.suffix == ".webp" else "svg+xml"
    content = picture.read_bytes() if picture.is_file() else b""
    return Markup(f"data:image/{kind};base64,{b64encode(content).decode()}")
