"""Raised, lowered and struck words in plain text, where 2⁸ must not become 28."""

import re

STRUCK = "[riscado: "

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SIGNS = "º", "ª", "°", "®", "™"  # raised already


def raised(text: str) -> str:
    """An exponent: ⁸, or ^(n+1)."""
    return text if text.strip() in _SIGNS else _shifted(text, _RAISED, "^")


def lowered(text: str) -> str:
    """An index: ₂, or _(i+1)."""
    return _shifted(text, _LOWERED, "_")


def struck(text: str) -> str:
    """Words with a line through them, marked in the games' language."""
    return text.replace(core, f"{STRUCK}{core}]", 1) if (core := text.strip()) else text


def _shifted(text: str, digits: dict[int, int], mark: str) -> str:
    core = text.strip()
    if re.fullmatch("[0-9]*", core):
        return text.translate(digits)
    return text.replace(core, mark + (core if len(core) == 1 else f"({core})"), 1)
