"""Taking the separators out of a block drawing's rows, which leaves a character for each cell."""

import re
from collections import Counter
from statistics import mode
from textwrap import dedent

from labirinto.common.findings import Finding
from labirinto.common.language import _
from labirinto.common.text import shorten
from labirinto.formats.sketches.typos import typo

Rows = dict[int, str]  # by index of the file's line

UNKNOWN = "?"  # stands for a cell that holds several characters


def unseparated(rows: Rows, wall: str, typos: list[Finding]) -> Rows:
    """The rows with one character for each cell. Irregular separators are added to `typos`."""
    lines = list(rows.values())
    if 2 * sum(bool(re.match(r"\s*[\[{]", line)) for line in lines) > len(lines):  # an array
        lines = [re.sub(r"['\"]", "", re.sub(r"[\[\]{}]", "", x).strip(" ,;\t")) for x in lines]
    rows = dict(zip(rows, dedent("\n".join(lines)).split("\n"), strict=True))
    if tokens := _split(rows, wall):
        width = mode(map(len, tokens.values()))
        return {i: _joined(row, wall, width, i + 1, typos) for i, row in tokens.items()}
    if pitch := _pitch(rows, wall):
        width = mode(map(len, rows.values())) // pitch + 1
        return {i: _unspaced(line, pitch, width, i + 1, typos) for i, line in rows.items()}
    stripped = {index: line.strip() for index, line in rows.items()}
    is_full = len(set(map(len, stripped.values()))) == 1 and " " not in "".join(stripped.values())
    return stripped if is_full else rows


def _split(rows: Rows, wall: str) -> dict[int, list[str]] | None:
    """Split the rows into cells at a separator or at spaces, or return None if neither fits."""
    separators = (s for s in ";,\t|" if 2 * sum(s in line for line in rows.values()) > len(rows))
    separator = next((found for found in separators if found not in wall), None)
    tokens = {
        index: [token.strip(' "').removesuffix(".0") or " " for token in line.split(separator)]
        for index, line in rows.items()
    }
    cells = Counter(token for row in tokens.values() for token in row)
    width, count = Counter(map(len, tokens.values())).most_common(1)[0]
    if width > 1 and count == len(rows) and all(map(str.isdecimal, cells)):
        return tokens
    long = sum(times for token, times in cells.items() if len(token) > 1)
    if 2 * long >= cells.total() or _has_solid_wall(rows, wall):
        return None
    # If the floor is blank, splitting at spaces loses it, and leaves only walls and a few marks.
    floor = max((times for token, times in cells.items() if token not in wall), default=0)
    is_even = (count == len(rows) and not long) or min(2 * count, floor) > len(rows)
    return tokens if separator or is_even else None


def _has_solid_wall(rows: Rows, wall: str) -> bool:
    """Whether three wall characters touch, which shows that the cells have no separators.

    Two would not be enough, since a typo may have removed the separator between them.
    """
    return any(character * 3 in line for character in wall for line in rows.values())


def _joined(tokens: list[str], wall: str, width: int, line: int, typos: list[Finding]) -> str:
    """A row that was split at a separator, with one character for each cell."""
    if len(tokens) < width and (run_together := [token for token in tokens if len(token) > 1]):
        message = _('"{text}" was read as several cells. A separator is missing.')
        typos.append(typo(message.format(text=shorten(run_together[0])), line))
        return "".join("".join(token.split()) or " " for token in tokens)
    cells = []
    for x, token in enumerate(tokens):
        if set(token) <= set(wall):
            token = token[0]
        elif len(token) > 1:
            message = _('Cell {number} holds "{text}", which is no wall or mark: it became floor.')
            typos.append(typo(message.format(number=x + 1, text=shorten(token)), line))
            token = UNKNOWN
        cells.append(token)
    return "".join(cells)


def _pitch(rows: Rows, wall: str) -> int | None:
    """The distance in columns from one cell to the next, if spaces separate the cells."""
    lines = list(rows.values())
    for pitch in 2, 3:
        if all(_is_spaced(line, pitch) for line in lines):
            return pitch
    # Many rows alternate wall and floor, which looks like spacing, so measure the fullest row.
    fullest = max(lines, key=lambda line: sum(map(line.count, wall)) - line.count(wall[0] * 2))
    steps = Counter(map(len, re.findall(r"\S +(?=\S)", fullest)))
    pitch = min(steps, default=0)
    if steps[pitch] < 3 or _has_solid_wall(rows, wall):
        return None
    off = sum(not _is_spaced(line, pitch) for line in lines)
    return pitch if 4 * off <= len(lines) else None


def _is_spaced(line: str, pitch: int) -> bool:
    return len(line[::pitch].replace(" ", "")) == len(line.replace(" ", ""))


def _unspaced(line: str, pitch: int, width: int, number: int, typos: list[Finding]) -> str:
    """A row without the spaces between its cells, which should stand `pitch` columns apart."""
    if _is_spaced(line, pitch):
        return line[::pitch]
    column = next(at for at, character in enumerate(line) if at % pitch and character != " ")
    message = _(
        "From column {column} on, the cells are out of line with those of the other rows. "
        "A space was added or deleted."
    )
    typos.append(typo(message.format(column=column + 1), number))
    # The rest of the row belongs a column to the left, or to the right.
    rest = line[column:]
    moved = [line[:column].ljust(at)[:at] + rest for at in (column - column % pitch, column + 1)]
    return min((row[::pitch] for row in moved), key=lambda row: abs(len(row) - width))
