"""The words and values that maze files use, read generously."""

import re
from numbers import Real
from typing import Any

from labirinto.common.errors import InputError
from labirinto.common.findings import Finding
from labirinto.common.json_text import quote
from labirinto.common.language import _
from labirinto.common.text import fold, nearest, shorten, tidy
from labirinto.compass import Cell

MAX_DIGITS = 15  # of a number or a coordinate: what a spreadsheet or a browser keeps exactly
_TOO_LARGE = 10**MAX_DIGITS
_YES = {"sim", "s", "x", "1", "yes", "true", "verdadeiro", "v"}
_NO = {"", "-", "--", "–", "—", "0", "nao", "n", "no", "false", "falso", "f", "null", "nan", "n/a"}
_NO |= {
    "na",
    "nenhum",
    "nenhuma",
    "none",
    "nada",
    "nao ha",
    "nao tem",
    "sem",
    "sem perigo",
    "seguro",
}


def spellings(**keys: str) -> dict[str, str]:
    """Each key under its own name and its other names, all folded."""
    return {word: key for key, others in keys.items() for word in (key.lower(), *others.split())}


MAZE_KEYS = spellings(
    format="formato",
    name="nome",
    author="autor autora",
    intro="introducao",
    start="inicio",
    exit="saida",
    size="tamanho",
    crossroads="encruzilhadas",
)
CROSSROADS_KEYS = spellings(
    N="norte north",
    S="sul south",
    L="leste e east",
    O="oeste w west",
    at="posicao",
    text="texto dica",
    hazard="perigo morte",
)


def whole_number(value: Any) -> int | None:
    """The number that 7, "7", " 7 " or 7.0 stands for, or None if it stands for none."""
    if type(value) is str:
        digits = re.fullmatch(r"\s*(-?\d{1,30})(?:[.,]0{1,2})?\s*", value)
        value = int(digits[1]) if digits else None
    elif type(value) is not int and _is_whole(value):
        value = int(value)
    return value if type(value) is int and abs(value) < _TOO_LARGE else None


def _is_whole(value: Any) -> bool:
    """Whether it is a number with no fraction. It may be a float, or one of NumPy's numbers."""
    return isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0


def read_number(key: str, value: Any) -> int:
    """A crossroads' number."""
    number = whole_number(value)
    if number is None or number < 0:
        message = _(
            "{key} takes a crossroads' number (whole, from 0 up, at most {digits} digits), "
            "not {value}."
        )
        raise InputError(message.format(key=quote(key), digits=MAX_DIGITS, value=quote(value)))
    return number


def read_cell(key: str, value: Any) -> Cell:
    """A position."""
    if isinstance(value, list) and len(value) == 2:
        column, row = map(whole_number, value)
        if column is not None and row is not None:
            return column, row
    message = _("{key} takes two whole numbers, [column, row], not {value}.")
    raise InputError(message.format(key=quote(key), value=quote(value)))


def read_text(key: str, value: Any) -> str:
    """A text; null is an empty one."""
    if value is None or isinstance(value, str):
        return tidy(value or "")
    message = _("{key} takes a text in double quotes, not {value}.")
    raise InputError(message.format(key=quote(key), value=quote(value)))


def read_hazard(key: str, value: Any) -> str | bool:
    """A death's message, True for the stock one, or False for a safe place."""
    if isinstance(value, bool):
        return value
    message = read_text(key, str(int(value)) if value in (0, 1) else value)
    if (answer := yes_or_no(message)) is not None:
        return answer
    is_bracketed = message.startswith("(") and message.endswith(")") and _is_answer(message)
    return message[1:-1] if is_bracketed else message


def spell_hazard(message: str) -> str:
    """A death's message as it is written: one that is just "Não" must not read as a no."""
    return f"({message})" if _is_answer(message) else message


def yes_or_no(word: str) -> bool | None:
    """What a tick, or a word such as "sim" or "nenhum", says; None if it is no such word."""
    folded = fold(word)
    folded = folded.rstrip(".") or folded
    return True if folded in _YES else False if folded in _NO else None


def _is_answer(text: str) -> bool:
    bare = text.strip("()")
    return bool(bare.strip()) and yes_or_no(bare) is not None


def unknown_key(
    key: str, known: dict[str, str], line: int | None, numbers: tuple[int, ...] = ()
) -> Finding:
    """The warning for a key that means nothing here."""
    word = nearest(key, known)
    message = _('"{key}" is not a known key here, and has no effect. Did you mean "{word}"?')
    message = message.format(key=shorten(key), word=word.upper() if len(word) == 1 else word)
    return Finding.warning("unknown-key", message, numbers, line)


def meaning(key: str, known: dict[str, str]) -> str | None:
    """The key as the format spells it, or None if it is not known."""
    return known.get(fold(key))
