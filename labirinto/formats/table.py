"""CSV: a row per crossroads, which is the table that a student's own program needs."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from labirinto.common.errors import InputError
from labirinto.common.findings import Finding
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
from labirinto.formats.draft import Draft
from labirinto.formats.lined_up import with_semicolons
from labirinto.formats.protocol import Content, Hints, Written, lost_extras
from labirinto.formats.sketches.captions import is_caption
from labirinto.maze import Maze, Spot
from labirinto.maze.compass import DIRECTIONS
from labirinto.maze.vocabulary import (
    CROSSROADS_KEYS,
    MAZE_KEYS,
    MAZE_TEXTS,
    read_hazard,
    spell_hazard,
    spellings,
    unknown_key,
    whole_number,
    yes_or_no,
)

_OPENING = 20_000  # characters
_COLUMNS = (
    spellings(
        number="encruzilhada encruzilhadas crossroads numero num no n° id index indice node ponto",
        role="tipo type papel",
        column="coluna x",
        row="linha y",
    )
    | {word: key for word, key in MAZE_KEYS.items() if key in (*MAZE_TEXTS, "start", "exit")}
    | {word: key for word, key in CROSSROADS_KEYS.items() if key != "at"}
)
_ROLES = spellings(start="inicio entrada", exit="saida fim end", hazard="perigo", plain="normal")
_NO_PASSAGE = ("", "-", "--", "–", "—", "x", "-1", "null", "none", "n/a", "na", "nan", "parede")


def recognises(content: Content) -> bool:
    """Whether one of the first lines is a header with directions in it."""
    return _separator(content.text) is not None


def _separator(text: str) -> str | None:
    """The separator of the table's header, or None if no header is found.

    A caption or a sentence that happens to name the directions does not count as a header.
    """
    opening = text[:_OPENING].split("\n")
    lines = [line for line in opening if line.strip(" ;,\t") and not is_caption(line)][:100]
    for separator in ";,\t| ":
        is_header_here = _is_spaced_header if separator == " " else is_header
        rows = [line for line in lines if separator in line]
        # A header has a row below it, unless it is the file's only line.
        for line in rows if len(lines) == 1 else rows[:-1]:
            titles = [fold(cell[:80].strip('"')) for cell in line.split(separator)[:200] if cell]
            if is_header_here(titles):
                return separator
    return None


def read(content: Content, hints: Hints) -> Maze:
    """The maze in a text table."""
    text = content.text
    if _separator(text) == " ":
        text = with_semicolons(text, _is_spaced_header, _last_direction)
    if (table := find_table(text, is_header)) is None:
        raise InputError(_("The table's header must be among its first rows, with no stray quote."))
    return read_table(table, hints)


def read_table(table: Table, hints: Hints) -> Maze:
    """The maze in the rows of a text or of a workbook's sheet."""
    # Drop the rows that are only lines of dashes, as in Markdown.
    table.rows[:] = [row for row in table.rows if "".join(row.cells).strip("-:`")]
    draft = Draft(lambda line, *_index: line)  # in a table, a row's address is simply its line
    columns = _columns(table, draft)
    lines: dict[Spot, int] = {}
    zero_is_wall = _zero_is_wall(table, columns)
    if zero_is_wall:
        draft.notes.append(_("There is no crossroads 0, so 0 was read as no passage."))
    for row in table.rows:
        cells = dict(zip(columns, row.cells, strict=True))
        roles = _roles(cells, row.line)
        pairs = list(_pairs(cells, zero_is_wall))
        if "hazard" in roles and not read_hazard("hazard", dict(pairs)["hazard"]):
            pairs.append(("hazard", True))
        if not cells["number"]:
            raise InputError(_("This row has no crossroads' number. Type one."), line=row.line)
        number = draft.add(cells["number"], pairs, row.line)
        lines.setdefault(number, row.line)
        for key in "start", "exit":
            if key in roles:
                draft.state(key, number, row.line)
        _read_other_cells(draft, number, table.header, columns, row)
    if table.above and "name" not in draft.heading:
        draft.state("name", next(filter(None, table.above[0].cells)), table.above[0].line)
    for key, role, hint in ("start", "início", hints.start), ("exit", "saída", hints.exit):
        if draft.places and key not in draft.heading and hint is None:
            message = _('No row has "{role}" in a column "tipo". Add it, or add --{key} NUMBER.')
            raise InputError(message.format(role=role, key=key), line=table.header.line)
    return draft.finish(hints, lines)


def is_header(cells: list[str]) -> bool:
    """Whether the cells name at least three directions.

    Three are enough, so that a mistyped fourth is reported as a missing column.
    """
    is_alphabet = "lmno" in "".join(cells)  # a sheet's own column letters
    return len(set(DIRECTIONS).intersection(map(_column, cells))) >= 3 and not is_alphabet


def _is_spaced_header(words: list[str]) -> bool:
    """A stricter test, since any sentence has spaces: all four directions, and few other words."""
    columns = list(map(_column, words))
    return {*DIRECTIONS} <= {*columns} and columns.count(None) < 2


def _last_direction(words: list[str]) -> int:
    return max(index for index, word in enumerate(words) if _column(word) in DIRECTIONS)


@lru_cache
def _column(title: str) -> str | None:
    """The meaning of a column's title, such as "norte (n)", in lower case without accents."""
    words = re.findall(r"[\w°]+", title)
    meant = {_COLUMNS[word] for word in words if word in _COLUMNS}
    return meant.pop() if len(meant) == 1 and len(words) <= 3 else None


def _columns(table: Table, draft: Draft) -> list[str | None]:
    """What each column means, or None. Guessed and unknown columns are reported in the draft."""
    header = table.header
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
        message = _("Column {number} was taken for the crossroads' numbers.")
        draft.notes.append(message.format(number=columns.index("number") + 1))
    for index, (title, column) in enumerate(zip(header.cells, columns, strict=True)):
        if column is None and title:
            draft.findings.append(unknown_key(title, _COLUMNS, header.line))
        elif column is None and any(row.cells[index] for row in table.rows):
            message = _("Column {number} has no name in the header, and has no effect.")
            message = message.format(number=index + 1)
            draft.findings.append(Finding.warning("unknown-key", message, (), header.line))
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
    """Which of "start", "exit" and "hazard" a row is, by its column "tipo" or by a tick."""
    roles = set()
    role = cells.get("role", "")
    for word in re.findall(r"\w+", fold(role)) if yes_or_no(role) is not False else ():
        if word not in _ROLES:
            message = _('"{word}" is not a kind of crossroads. Use início, saída or perigo.')
            raise InputError(message.format(word=shorten(word)), line=line)
        roles.add(_ROLES[word])
    for key in "start", "exit":
        tick = cells.get(key, "")
        if yes_or_no(tick) is None:
            message = _('Mark the start and the exit with an x in their rows, not with "{word}".')
            raise InputError(message.format(word=shorten(tick)), line=line)
        if yes_or_no(tick):
            roles.add(key)
    return roles


def _pairs(cells: dict[str | None, str], zero_is_wall: bool) -> Iterator[tuple[str, Any]]:
    """A row as the keys and values that its crossroads would have in a JSON file."""
    for way in DIRECTIONS:
        cell = cells[way]
        if fold(cell) not in _NO_PASSAGE and not (zero_is_wall and whole_number(cell) == 0):
            yield way, cell
    at = [cells.get("column", ""), cells.get("row", "")]
    if any(cell not in ("", "-") for cell in at):
        yield "at", at
    if cells.get("text", "") != "-":
        yield "text", from_text_cell(cells.get("text", ""))
    yield "hazard", from_text_cell(cells.get("hazard", ""))


def _read_other_cells(
    draft: Draft, number: int, header: Row, columns: list[str | None], row: Row
) -> None:
    """Record a row's cells in unknown columns, and in those of the name, author and intro."""
    for title, column, cell in zip(header.cells, columns, row.cells, strict=True):
        text = from_text_cell(cell)
        if text and column is None and title:
            draft.places[number].setdefault("extra", {})[title] = text
        elif cell in ("", "-") or column not in MAZE_TEXTS:
            continue
        elif column not in draft.heading:
            draft.state(column, text, row.line)
        elif draft.heading[column] != text:
            # Probably names of rooms, not of the maze: keep them, with no warning.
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
            as_text_cell(spell_hazard(place.get("hazard", ""), "sim")),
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
