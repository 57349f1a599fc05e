"""Choosing one language from a text that Moodle stores in several."""

import re
from collections.abc import Iterable

_BLOCK = re.compile(
    r"\{\s*+mlang\s++(?P<languages>[\w, -]++)\}(?P<text>.*?)(?:\{\s*+mlang\s*+\}|\Z)",
    re.IGNORECASE | re.DOTALL,
)
_PREFERRED = "pt_br", "pt", "other"


def names_in(languages: str) -> list[str]:
    """The languages in a list such as "pt-BR, es", as Moodle spells them."""
    return re.findall(r"\w+", languages.lower().replace("-", "_"))


def preferred(lists: Iterable[str]) -> str | None:
    """Portuguese if any of the lists has it, or else the first language."""
    names = [name for languages in lists for name in names_in(languages)]
    return next((name for name in (*_PREFERRED, *names) if name in names), None)


def in_one_language(source: str) -> str:
    """Keep only the preferred language among the text's `{mlang pt_br}…{mlang}` blocks."""
    language = preferred(block["languages"] for block in _BLOCK.finditer(source))
    return _BLOCK.sub(
        lambda block: block["text"] if language in names_in(block["languages"]) else "", source
    )
