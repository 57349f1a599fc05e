"""The keys and values of maze files, with the other spellings that are accepted for each."""

import re
from numbers import Real
from typing import Any

from labirinto.common.errors import InputError
from labirinto.common.findings import Finding
from labirinto.common.json_text import quote
from labirinto.common.language import _
from labirinto.common.text import fold, nearest, shorten, tidy
from labirinto.maze.compass import Cell

MAX_DIGITS = 15  # of a number or a coordinate: what a spreadsheet or a browser keeps exactly
_TOO_LARGE = 10**MAX_DIGITS
_YES = {"sim", "s", "x", "1", "yes", "true", "verdadeiro", "v"}
_NO = {
    *("", "-", "--", "–", "—", "0", "n", "no", "false", "f", "none", "null", "nan", "n/a", "na"),
    *("nao", "falso", "nenhum", "nenhuma", "nada", "nao ha", "nao tem", "sem", "sem perigo"),
    "seguro",
}


def spellings(**keys: str) -> dict[str, str]:
    """A dict from each accepted spelling, in lower case and without accents, to its key."""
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
# A user's own attribute cannot have one of these names. It can be called "size", which describes
# the grid only if its value is [columns, rows].
RESERVED_MAZE_KEYS = {word: key for word, key in MAZE_KEYS.items() if key != "size"}
MAZE_TEXTS = ("name", "author", "intro")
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
    """The value as a crossroads' number. Raises InputError, naming the key, if it is not one."""
    number = whole_number(value)
    if number is None or number < 0:
        message = _(
            "{key} takes a crossroads' number (whole, from 0 up, at most {digits} digits), "
            "not {value}."
        )
        raise InputError(message.format(key=quote(key), digits=MAX_DIGITS, value=quote(value)))
    return number


def read_cell(key: str, value: Any) -> Cell:
    """The value as a position. Raises InputError, naming the key, if it is not one."""
    if isinstance(value, list) and len(value) == 2:
        column, row = map(whole_number, value)
        if column is not None and row is not None:
            return column, row
    message = _("{key} takes two whole numbers, [column, row], not {value}.")
    raise InputError(message.format(key=quote(key), value=quote(value)))


def crossroads_at(typed: str, cells: dict[int, Cell]) -> int | None:
    """The number of the crossroads in the cell that is typed as "column,row", if there is one."""
    cell = tuple(map(whole_number, typed.split(",")))
    return next((number for number, at in cells.items() if at == cell), None)


def read_text(key: str, value: Any) -> str:
    """The value as a text. JSON's null counts as an empty text."""
    if value is None or isinstance(value, str):
        return tidy(value or "")
    message = _("{key} takes a text in double quotes, not {value}.")
    raise InputError(message.format(key=quote(key), value=quote(value)))


def read_hazard(key: str, value: Any) -> str | bool:
    """The hazard's death message, True for the default message, or False if it is no hazard."""
    if isinstance(value, bool):
        return value
    message = read_text(key, str(int(value)) if value in (0, 1) else value)
    if (answer := yes_or_no(message)) is not None:
        return answer
    is_bracketed = message.startswith("(") and message.endswith(")") and _is_answer(message)
    return message[1:-1] if is_bracketed else message


def spell_hazard(hazard: str | bool, yes: str = "") -> str:
    """A hazard as a text for a file: its death message, `yes` for the default one, or "" for none.

    A message such as "Não" gets brackets, or it would mean that there is no hazard.
    """
    if isinstance(hazard, bool):
        return yes if hazard else ""
    return f"({hazard})" if _is_answer(hazard) else hazard


def yes_or_no(word: str) -> bool | None:
    """True for a word such as "sim" or "x", False for one such as "nenhum", and otherwise None."""
    folded = fold(word)
    folded = folded.rstrip(".") or folded
    return True if folded in _YES else False if folded in _NO else None


def _is_answer(text: str) -> bool:
    bare = text.strip("()")
    return bool(bare.strip()) and yes_or_no(bare) is not None


def unknown_key(
    key: str, known: dict[str, str], line: int | None, numbers: tuple[int, ...] = ()
) -> Finding:
    """The warning for an unknown key, which suggests the most similar known one."""
    word = nearest(key, known)
    message = _('"{key}" is not a known key here, and has no effect. Did you mean "{word}"?')
    message = message.format(key=shorten(key), word=word.upper() if len(word) == 1 else word)
    return Finding.warning("unknown-key", message, numbers, line)


def meaning(key: str, known: dict[str, str]) -> str | None:
    """The key as the format spells it, or None if it is not known."""
    return known.get(fold(key))
