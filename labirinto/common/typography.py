"""Superscripts, subscripts and strikethrough in plain text, where 2⁸ must not become 28.

The marks are ASCII, since a console that lacks ₂ would show a plain 2.
"""

import re

STRUCK = "[riscado: "

_SIGNS = "º", "ª", "°", "®", "™"  # These signs look raised without any mark.


def raised(text: str, following: str = "") -> str:
    """Write a superscript as ^8 or ^(n+1).

    `following` is the next character of the text. If it could be read as part of the superscript,
    parentheses are added.
    """
    return text if text.strip() in _SIGNS else _marked("^", text, following)


def lowered(text: str, following: str = "") -> str:
    """Write a subscript as _2 or _(i+1). `following` is used as in `raised`."""
    return _marked("_", text, following)


def struck(text: str) -> str:
    """Write struck-through words as "[riscado: words]", in Portuguese like the games."""
    return text.replace(core, f"{STRUCK}{core}]", 1) if (core := text.strip()) else text


def _marked(mark: str, text: str, following: str) -> str:
    if not (core := text.strip()):
        return text
    is_glued = text.endswith(core) and following.isalnum()
    is_clear = re.fullmatch(r"-?\d+|\w|\([^()]*\)", core) and not is_glued
    return text.replace(core, mark + (core if is_clear else f"({core})"), 1)
