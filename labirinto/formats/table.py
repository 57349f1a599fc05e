"""CSV: a row per crossroads, which is the table that a student's own program needs."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.common.tables import (
    Row,
    Table,
    as_text_cell,
    find_table,
    from_text_cell,
    write_table,
)
from labirinto.common.text import fold, shorten
from labirinto.compass import DIRECTIONS
from labirinto.formats.draft import Draft
from labirinto.formats.protocol import Content, Hints, Written, lost_extras
from labirinto.formats.vocabulary import (
    CROSSROADS_KEYS,
    MAZE_KEYS,
    spellings,
    unknown_key,
    whole_number,
)
from labirinto.maze import Maze, Spot

_TEXTS = ("name", "author", "intro")
_COLUMNS = (
    spellings(
        number="encruzilhada encruzilhadas crossroads numero num no n° id index indice node ponto",
        role="tipo type papel",
        column="coluna x",
        row="linha y",
    )
    | {word: key for word, key in MAZE_KEYS.items() if key in (*_TEXTS, "start", "exit")}
    | {word: key for word, key in CROSSROADS_KEYS.items() if key != "at"}
)
_ROLES = spellings(start="inicio entrada", exit="saida fim end", hazard="perigo", plain="normal")
_YES = ("sim", "s", "x", "1", "yes", "true", "verdadeiro", "v")
_NO = ("", "-", "–", "—", "nao", "n", "0", "no", "false", "falso", "f")
_NO_PASSAGE = ("", "-", "--", "–", "—", "x", "-1", "null", "none", "n/a", "na", "nan", "parede")


def is_table(text: str) -> bool:
    """Whether one of the first rows is a header with directions in it."""
    return _find(text) is not None


def _find(text: str) -> Table | None:
    table = find_table(text, _is_header)
    opening = (list(map(_column, fold(line).split())) for line in text[:2000].split("\n"))
    if table is None and any({*DIRECTIONS} <= {*row} and row.count(None) < 2 for row in opening):
        return find_table(re.sub(r"(?<=\S) +", ";", text), _is_header)  # lined up with spaces
    return table


def read(content: Content, hints: Hints) -> Maze:
    """The maze in a table."""
    table = _find(content.text)
    assert table is not None
    table.rows[:] = [row for row in table.rows if "".join(row.cells).strip("-:`")]  # no rulers
    draft = Draft(lambda line, *_pair: line)
    columns = _columns(table.header, draft)
    lines: dict[Spot, int] = {}
    zero_is_wall = _zero_is_wall(table, columns)
    if zero_is_wall:
        draft.notes.append(_("There is no crossroads 0, so 0 was read as no passage."))
    for row in table.rows:
        cells = dict(zip(columns, row.cells, strict=True))
        roles = _roles(cells, row.line)
        pairs = list(_pairs(cells, zero_is_wall))
        if "hazard" in roles and not dict(pairs).get("hazard"):
            pairs.append(("hazard", True))
        if not cells["number"]:
            raise InputError(_("This row has no crossroads' number. Type one."), line=row.line)
        number = draft.add(row.line, cells["number"], pairs)
        lines.setdefault(number, row.line)
        for key in "start", "exit":
            if key in roles:
                draft.state(key, number, partial(int, row.line))
        _read_other_cells(draft, number, table.header, columns, row)
    if table.above and "name" not in draft.heading:
        draft.state("name", next(filter(None, table.above[0].cells)))
    return draft.finish(hints, lines)


def _is_header(cells: list[str]) -> bool:
    """Three directions are enough: the fourth is mistyped, and the author should hear of it."""
    return len(set(DIRECTIONS).intersection(map(_column, cells))) >= 3


def _column(title: str) -> str | None:
    """What a folded header such as "norte (n)" or "no da encruzilhada" stands for."""
    words = re.findall(r"[\w°]+", title)
    meant = {_COLUMNS[word] for word in words if word in _COLUMNS}
    return meant.pop() if len(meant) == 1 and len(words) <= 3 else None


def _columns(header: Row, draft: Draft) -> list[str | None]:
    columns = [_column(fold(title)) for title in header.cells]
    if missing := [way for way in DIRECTIONS if way not in columns]:
        message = _("The table has no column {way}. Add it, or correct its name.")
        raise InputError(message.format(way=missing[0]), line=header.line)
    first_direction = min(map(columns.index, DIRECTIONS))
    if "number" not in columns:
        unknown = [index for index in range(first_direction) if columns[index] is None]
        if not unknown:
            message = _('The table needs a column "encruzilhada" with each crossroads\' number.')
            raise InputError(message, line=header.line)
        named = [index for index in unknown if header.cells[index]]
        columns[(named or unknown[::-1])[0]] = "number"
    for index, (title, column) in enumerate(zip(header.cells, columns, strict=True)):
        if column is None and title:
            draft.findings.append(unknown_key(title, _COLUMNS, header.line))
        elif column is not None and column in columns[:index]:
            message = _('The columns "{first}" and "{second}" mean the same. Keep one.')
            first = header.cells[columns.index(column)]
            raise InputError(message.format(first=first, second=title), line=header.line)
    return columns


def _zero_is_wall(table: Table, columns: list[str | None]) -> bool:
    """Whether 0 stands for no passage, as in tables that were typed for a program's array."""

    def zeros(*wanted: str) -> int:
        indexes = [columns.index(column) for column in wanted]
        return sum(whole_number(row.cells[i]) == 0 for row in table.rows for i in indexes)

    return not zeros("number") and zeros(*DIRECTIONS) > len(DIRECTIONS)


def _roles(cells: dict[str | None, str], line: int) -> set[str]:
    roles = set()
    for word in re.findall(r"\w+", fold(cells.get("role", ""))):
        if word not in _ROLES:
            message = _('"{word}" is not a kind of crossroads. Use início, saída or perigo.')
            raise InputError(message.format(word=shorten(word)), line=line)
        roles.add(_ROLES[word])
    for key in "start", "exit":
        tick = fold(cells.get(key, ""))
        if tick not in _YES + _NO:
            message = _('Mark the start and the exit with an x in their rows, not with "{word}".')
            raise InputError(message.format(word=shorten(tick)), line=line)
        if tick in _YES:
            roles.add(key)
    return roles


def _pairs(cells: dict[str | None, str], zero_is_wall: bool) -> Iterator[tuple[str, Any]]:
    for way in DIRECTIONS:
        cell = cells[way]
        if fold(cell) not in _NO_PASSAGE and not (zero_is_wall and whole_number(cell) == 0):
            yield way, cell
    at = [cells.get("column", ""), cells.get("row", "")]
    if any(cell not in ("", "-") for cell in at):
        yield "at", at
    if cells.get("text", "") != "-":
        yield "text", from_text_cell(cells.get("text", ""))
    hazard = cells.get("hazard", "")
    if fold(hazard) not in _NO:
        yield "hazard", True if fold(hazard) in _YES else _unquoted(from_text_cell(hazard))


def _read_other_cells(
    draft: Draft, number: int, header: Row, columns: list[str | None], row: Row
) -> None:
    for title, column, cell in zip(header.cells, columns, row.cells, strict=True):
        text = from_text_cell(cell)
        if text and column is None and title:
            draft.places[number].setdefault("extra", {})[title] = text
        elif cell in ("", "-") or column not in _TEXTS:
            continue
        elif column not in draft.heading:
            draft.state(column, text)
        elif draft.heading[column] != text:
            # Names of rooms, say, rather than of the maze: nothing to judge, and nothing to lose.
            draft.places[number].setdefault("extra", {})[f"{title} ({number})"] = text


def write(maze: Maze) -> Written:
    """The table, with the maze's name, author and intro at the end of its first row."""
    texts = {"nome": maze.name, "autor": maze.author, "intro": maze.intro}
    header = ["encruzilhada", *DIRECTIONS, "tipo", "perigo", "texto", "coluna", "linha", *texts]
    ends = {"início": maze.start, "saída": maze.exit}
    passages = maze.stated_passages()
    rows: list[list[object]] = [
        [
            number,
            *(passages[number].get(way, "") for way in DIRECTIONS),
            " ".join(role for role, end in ends.items() if end == number),
            _hazard_cell(place.get("hazard", False)),
            as_text_cell(place.get("text", "")),
            *place.get("at", ("", "")),
            *[""] * len(texts),
        ]
        for number, place in maze.places().items()
    ]
    rows[0][-len(texts) :] = map(as_text_cell, texts.values())
    message = _("{number} has no row, so the table cannot mark it as the start or the exit.")
    losses = [message.format(number=end) for end in ends.values() if end not in passages]
    return Written(write_table([header, *rows]), losses + lost_extras(maze))


def _hazard_cell(hazard: str | bool) -> str:
    if isinstance(hazard, bool):
        return "sim" if hazard else ""
    # A death told in the one word "Não" must not read as a no.
    return as_text_cell(f"({hazard})" if _is_answer(hazard) else hazard)


def _unquoted(cell: str) -> str:
    is_quoted = cell.startswith("(") and cell.endswith(")") and _is_answer(cell[1:-1])
    return cell[1:-1] if is_quoted else cell


def _is_answer(text: str) -> bool:
    return fold(text.strip("()")) in _YES + _NO
