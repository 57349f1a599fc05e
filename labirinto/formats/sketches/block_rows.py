"""Finding a block drawing's rows among a file's lines, with one character for each cell."""

import re
from collections import Counter
from itertools import groupby
from textwrap import dedent

from labirinto.grid import limit_cells

Rows = dict[int, str]  # by index of the file's line

_SIZE_LINE = re.compile(r"\s*\d{1,5}([\s,;xX×]{1,3}\d{1,5}){0,3}[\s,;]*")


def find_rows(art: list[str], wall: str) -> Rows:
    """The rows of the drawing that has these walls, without its title, size line or separators."""
    # "int[][] maze = {" in a program, and the invisible half of an emoji.
    lines = (re.sub(r"^[^=]*=\s*(?=[\[{])|\ufe0f", "", line) for line in art)
    filled = {index: line for index, line in enumerate(lines) if line.strip(" \t,;[]{}")}
    rows = _longest_run(filled, wall)
    indexes = list(rows)
    for index in indexes[:2]:
        if _SIZE_LINE.fullmatch(rows[index]) and _shape(rows[index]) != _shape(rows[indexes[-1]]):
            del rows[index]
    return _unseparated(rows) if rows else rows


def _longest_run(lines: Rows, wall: str) -> Rows:
    walled = [line for line in lines.values() if any(character in line for character in wall)]
    if not walled:
        return {}
    others = Counter(c for c in "".join(walled) if c not in wall and c not in " \t,;")
    common = set(wall).union(c for c, count in others.most_common(1) if count > 2)
    width = Counter(map(len, walled)).most_common(1)[0][0]

    def is_plain(line: str) -> bool:
        words = re.findall(r"[^\W_]{2,}", line)
        # Two marks may stand side by side, but hardly like a word in a line of the wrong length.
        if len(line) != width and any(word.istitle() and word.isalpha() for word in words):
            return False
        most = 2 if len(line) == width or line == line.upper() else 1
        return not common.isdisjoint(line) and all(len(set(w) - common) <= most for w in words)

    plain = {index for index, line in lines.items() if is_plain(line)}
    order = list(lines)
    # Between two rows, a line of their shape is a row, whatever lies on its floor.
    for fits, group in groupby(range(len(order)), lambda i: order[i] in plain):
        stretch = list(group)
        first, last = stretch[0], stretch[-1]
        texts = [lines[index].strip() for index in order[first : last + 1]]
        inside = not fits and first > 0 and last + 1 < len(order)
        if inside and all(len(t) == width or (t[0] in wall and t[-1] in wall) for t in texts):
            plain.update(order[first : last + 1])
    runs = [dict(run) for fits, run in groupby(lines.items(), lambda r: r[0] in plain) if fits]
    rows = max(runs, key=len, default={})
    # Words on most of its lines make it a banner.
    return rows if 2 * sum(not is_plain(row) for row in rows.values()) < len(rows) else {}


def _shape(line: str) -> list[int]:
    return [len(token) for token in re.findall(r"[^\s,;]+", line)]


def _unseparated(rows: Rows) -> Rows:
    limit_cells(max(map(len, rows.values())) // 4, len(rows))
    lines = list(rows.values())
    if all(re.match(r"\s*[\[{]", line) for line in lines):  # an array pasted from a program
        lines = [re.sub(r"[\[\]{}'\"]", "", line).strip(" ,;\t") for line in lines]
    lines = dedent("\n".join(lines)).split("\n")
    separators = (s for s in ";,\t|" if 2 * sum(s in line for line in lines) > len(lines))
    separator = next(separators, None)
    tokens = [
        [t.strip(' "').removesuffix(".0") or " " for t in line.split(separator)] for line in lines
    ]
    is_table = separator or len(set(map(len, tokens))) == 1
    stripped = [line.strip() for line in lines]
    if is_table and all(len(token) == 1 for row in tokens for token in row):
        lines = ["".join(row).rstrip() for row in tokens]
    elif not any(line[1::2].strip() for line in lines):
        lines = [line[::2] for line in lines]
    elif len(set(map(len, stripped))) == 1 and not any(" " in line for line in stripped):
        lines = stripped
    return dict(zip(rows, lines, strict=True))
