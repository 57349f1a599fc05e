"""The tools' language: Portuguese under a Portuguese locale, English otherwise."""

import gettext
import locale
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

ENGLISH = "en"
PORTUGUESE = "pt_BR"

_CATALOGS = Path(__file__).with_name("locale")
_forced: ContextVar[str | None] = ContextVar("language", default=None)


def language() -> str:
    """The language in force."""
    return _forced.get() or (PORTUGUESE if _user_locale().lower().startswith("pt") else ENGLISH)


def _user_locale() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """Speak this language inside the block, whatever the locale."""
    token = _forced.set(code)
    try:
        yield
    finally:
        _forced.reset(token)


def in_portuguese() -> AbstractContextManager[None]:
    """Speak Portuguese whatever the locale, as the games do."""
    return in_language(PORTUGUESE)


@cache
def _catalog(name: str) -> gettext.NullTranslations:
    """All the catalogs of a language, as one. English has none."""
    catalog = gettext.NullTranslations()
    for file in sorted((_CATALOGS / name).glob("LC_MESSAGES/*.mo")):
        if file.stem != "click":
            catalog.add_fallback(gettext.translation(file.stem, _CATALOGS, [name]))
    return catalog


def _(message: str) -> str:
    """The message in the language in force."""
    return _catalog(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of the message that suits the count, in the language in force."""
    return _catalog(language()).ngettext(singular, plural, count)


def translate(template: str, plural: str, count: int) -> str:
    """As `_` and `ngettext`, for a message that was written down elsewhere."""
    catalog = _catalog(language())
    return catalog.ngettext(template, plural, count) if plural else catalog.gettext(template)


def translate_click() -> None:
    """Make Click's own words follow ours. It asks the process-wide gettext domain."""
    os.environ["LANGUAGE"] = language()
    gettext.bindtextdomain("click", _CATALOGS)
    gettext.textdomain("click")


def numeral(value: float, decimals: int = 0) -> str:
    """A number as its reader writes it: 1,234.5 or 1.234,5."""
    english = f"{value:,.{decimals}f}"
    return english.translate(str.maketrans(",.", ".,")) if language() == PORTUGUESE else english


def listing(items: Sequence[object], most: int = 12) -> str:
    """The items for a sentence: '3, 7 and 9', or the first few and how many more."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(_("{count} more").format(count=len(items) - most))
    if len(words) < 2:
        return "".join(words)
    return _("{others} and {last}").format(others=", ".join(words[:-1]), last=words[-1])
