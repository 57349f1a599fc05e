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
    """The current language: the one set by `in_language`, or else that of the user's locale."""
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
    """Use this language for messages inside the `with` block, whatever the locale."""
    token = _forced.set(code)
    try:
        yield
    finally:
        _forced.reset(token)


def in_portuguese() -> AbstractContextManager[None]:
    """Use Portuguese inside the `with` block, whatever the locale, as the games do."""
    return in_language(PORTUGUESE)


@cache
def _catalog(name: str) -> gettext.NullTranslations:
    """All the translation catalogs of a language, merged into one. English has none."""
    catalog = gettext.NullTranslations()
    for file in sorted((_CATALOGS / name).glob("LC_MESSAGES/*.mo")):
        if file.stem != "click":
            catalog.add_fallback(gettext.translation(file.stem, _CATALOGS, [name]))
    return catalog


def _(message: str) -> str:
    """Translate the message into the current language."""
    return _catalog(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """Translate the singular or the plural form of a message, according to the count."""
    return _catalog(language()).ngettext(singular, plural, count)


def translate(template: str, plural: str, count: int) -> str:
    """Translate a message that is held in a variable. `plural` is empty if it has only one form."""
    catalog = _catalog(language())
    return catalog.ngettext(template, plural, count) if plural else catalog.gettext(template)


def translate_click() -> None:
    """Translate Click's own messages too. Click reads them from gettext's global domain."""
    os.environ["LANGUAGE"] = language()
    gettext.bindtextdomain("click", _CATALOGS)
    gettext.textdomain("click")


def numeral(value: float, decimals: int = 0) -> str:
    """Format a number for the current language: 1,234.5 in English and 1.234,5 in Portuguese."""
    english = f"{value:,.{decimals}f}"
    return english.translate(str.maketrans(",.", ".,")) if language() == PORTUGUESE else english


def listing(items: Sequence[object], most: int = 12) -> str:
    """Join items for a sentence, as in '3, 7 and 9'. Items beyond `most` are only counted."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(_("{count} more").format(count=len(items) - most))
    if len(words) < 2:
        return "".join(words)
    return _("{others} and {last}").format(others=", ".join(words[:-1]), last=words[-1])
