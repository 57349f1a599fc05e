"""Finding a block drawing's rows among a file's lines."""

import re
from collections import Counter
from itertools import groupby
from string import ascii_uppercase

from labirinto.formats.sketches.labels import mark_for
from labirinto.formats.sketches.separators import Rows

_NUMBERS = re.compile(r"\s*\d{1,5}([\s,;xX×]{1,3}\d{1,5}){0,3}[\s,;]*")  # a size, or a position
_LONE_MARKS = re.compile(r"(?:[\s,;|]*+(?:\d++|[^\W\d_])(?!\w))++[\s,;|]*")
_WORD_IN_A_CELL = re.compile(r"(?<![^,;\t])[^\W\d_]{3,8}(?![^,;\t])")
_ROW_NUMBER = re.compile(r"\s*(\d{1,5})(?:\.0)?([,;\t]|(?= )|$)")
_QUOTED_CELL = re.compile(r'(?<![^,;\t])"([^",;\t]*+)"(?![^,;\t])')
_MIN_RULER = 5  # fewer numbers in a row, such as 0, 1, 2 and 3, may be a maze's cells


def find_rows(art: list[str], wall: str) -> tuple[Rows, range]:
    """The rows of a drawing with these walls, and the range of lines that it takes up.

    The range includes the *ruler*, a line of column letters or numbers above the rows, if there is
    one.
    """
    # Drop a program's "int[][] maze = ", and the variation selector that follows an emoji.
    lines = (re.sub(r"^[^=]*=\s*(?=[\[{])|\ufe0f", "", line) for line in art)
    lines = (_QUOTED_CELL.sub(r"\1", line) for line in lines)
    filled = {index: line for index, line in enumerate(lines) if line.strip(" \t,;[]{}")}
    rulers = {index for index, line in filled.items() if _is_ruler(line)}
    rows = _longest_run({i: _marked(line) for i, line in filled.items() if i not in rulers}, wall)
    if not rows:
        return {}, range(0)
    rows = _without_numbers(rows)
    has_ruler = min(rows) - 1 in rulers
    if rulers or len(rows) >= _MIN_RULER:
        rows = _without_row_numbers(rows)
    rows = _without_outside_marks(rows, wall)
    return rows, range(min(rows, default=0) - has_ruler, max(rows, default=0) + 1)


def _is_ruler(line: str) -> bool:
    """Whether the line counts the columns: A, B, C or 0, 1, 2, perhaps after a corner's title."""
    tokens = re.findall(r"[^\s,;]+", line[:60].upper())[1:_MIN_RULER]
    counts = (ascii_uppercase[:_MIN_RULER], "012345")
    return len(tokens) == _MIN_RULER - 1 and any("".join(tokens) in count for count in counts)


def _marked(line: str) -> str:
    """A sheet's row with I and F for words such as "início" and "fim"."""
    is_separated = any(separator in line for separator in ",;\t")
    return _WORD_IN_A_CELL.sub(lambda word: mark_for(word[0]), line) if is_separated else line


def _longest_run(lines: Rows, wall: str) -> Rows:
    """The longest run of consecutive lines that look like rows of a drawing rather than words."""
    walled = [line for line in lines.values() if any(character in line for character in wall)]
    if not walled:
        return {}
    others = Counter(c for c in "".join(walled) if c not in wall and c not in " \t,;")
    # A letter or digit that is seen only once or twice is a mark, or part of a title.
    floors = [c for c, count in others.most_common() if count > 2 or not c.isalnum()]
    common = {*wall, *floors[:1]}
    width = Counter(map(len, walled)).most_common(1)[0][0]

    def is_plain(line: str) -> bool:
        cells = [cell.strip(" ") for cell in re.split(r"[,;\t]", line)]
        if len(cells) > 2 and 2 * sum(map(common.__contains__, cells)) > len(cells):
            return True  # a sheet's row, whatever one of its cells holds
        words = re.findall(r"[^\W_]{2,}", line)
        # A capitalised word in a line of the wrong length is a title, not a few adjacent marks.
        if len(line) != width and any(word.istitle() and word.isalpha() for word in words):
            return False
        most = 2 if len(line) == width or line == line.upper() else 1
        has_cells = not common.isdisjoint(line) or bool(_LONE_MARKS.fullmatch(line))
        return has_cells and all(len(set(word) - common) <= most for word in words)

    plain = {index for index, line in lines.items() if is_plain(line)}
    order = list(lines)
    # A line that stands between two rows and has their shape is a row too, even if it has words.
    for fits, group in groupby(range(len(order)), lambda i: order[i] in plain):
        stretch = list(group)
        first, last = stretch[0], stretch[-1]
        texts = [lines[index].strip() for index in order[first : last + 1]]
        inside = not fits and first > 0 and last + 1 < len(order)
        if inside and all(len(t) == width or (t[0] in wall and t[-1] in wall) for t in texts):
            plain.update(order[first : last + 1])
    runs = [dict(run) for fits, run in groupby(lines.items(), lambda r: r[0] in plain) if fits]
    rows = max(runs, key=len, default={})
    # If most of its lines have words, it is a framed title and not a maze.
    return rows if 2 * sum(not is_plain(row) for row in rows.values()) < len(rows) else {}


def _without_numbers(rows: Rows) -> Rows:
    """Drop the lines of sizes and positions that often stand above or below a matrix."""

    def shape(line: str) -> list[int]:
        return [len(token) for token in re.findall(r"[^\s,;]+", line)]

    longest = max(rows.values(), key=len)
    usual = shape(longest)
    proper = [i for i, row in rows.items() if not _NUMBERS.fullmatch(row) or shape(row) == usual]
    return {index: row for index, row in rows.items() if proper[0] <= index <= proper[-1]}


def _without_row_numbers(rows: Rows) -> Rows:
    """Remove the number at the start of each row, if those numbers count up from 0 or 1."""
    labels = [_ROW_NUMBER.match(row) for row in rows.values()]
    numbers = [int(label[1]) if label else -1 for label in labels]
    if numbers[0] not in (0, 1) or numbers != list(range(numbers[0], numbers[0] + len(rows))):
        return rows
    return {
        index: _ROW_NUMBER.sub(lambda label: "" if label[2] else " " * len(label[0]), row, 1)
        for index, row in rows.items()
    }


def _without_outside_marks(rows: Rows, wall: str) -> Rows:
    """Drop lone marks above or below the outer wall, which only point at its gaps."""
    walled = [index for index, row in rows.items() if any(c in row for c in wall)]
    if not walled:
        return {}
    # A line with more than two characters is a row of floor, typed as letters or digits.
    signs = [i for i, row in rows.items() if len(re.sub(r"[\s,;|]", "", row)) <= 2]
    inside = sorted(set(rows).difference(signs).union(walled))
    margin = min(len(rows[index]) - len(rows[index].lstrip()) for index in walled)
    sides = [rows.get(index, "")[margin:] for index in range(walled[0] + 1, walled[-1])]
    is_ringed = 2 * sum(row.startswith(tuple(wall)) for row in sides) > len(sides)
    if not is_ringed:
        return rows
    return {index: row for index, row in rows.items() if inside[0] <= index <= inside[-1]}
