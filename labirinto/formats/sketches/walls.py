"""Drawings with thin walls: posts of any kind, box-drawing characters, or `_`."""

from itertools import pairwise, takewhile

from labirinto.common.language import _
from labirinto.formats.sketches.columns import find_columns, require_alignment
from labirinto.formats.sketches.frame import WallFrame, posted_lines, record_gaps
from labirinto.formats.sketches.labels import read_labels
from labirinto.formats.sketches.redrawing import Style, differences, strays, style_of
from labirinto.formats.sketches.sketch import Sketch
from labirinto.formats.sketches.wall_chars import BARS, NumberedLine, numbered
from labirinto.maze.grid import limit_cells

_UNDERSCORE_CHARS = BARS | set("_.,")


def read(art: list[str]) -> Sketch | None:
    """The grid of a wall drawing among these lines, or None if there is none."""
    if all(map(BARS.isdisjoint, art)):
        return None
    lines = numbered(art)
    if len(drawing := posted_lines(lines)) > 1:
        return _read_posted(drawing, is_strict=False)
    if drawing := _underscored_lines(lines):
        return _read_underscored(drawing)
    return None


def read_strictly(art: list[str]) -> Sketch:
    """The grid of a drawing in our own style. Whatever we would draw differently is reported."""
    return _read_posted(posted_lines(numbered(art)), is_strict=True)


def _read_posted(drawing: list[NumberedLine], *, is_strict: bool) -> Sketch:
    frame = WallFrame(drawing)
    grid = frame.sketch()
    grid.is_strict = is_strict
    grid.findings[:0] = differences(frame, Style(posts="+") if is_strict else style_of(frame))
    return grid


def _underscored_lines(lines: list[NumberedLine]) -> list[NumberedLine]:
    """The lines of a drawing made of `_` and `|`: its top wall, and the lines with `|` below it."""
    filled = [line for line in lines if line.text]
    for index, (roof, first) in enumerate(pairwise(filled)):
        chars = "".join(roof.text.split())
        if "_" in chars and len(chars.strip("_.,")) <= len(chars) / 2 and "|" in first.text:
            return [roof, *takewhile(lambda line: "|" in line.text, filled[index + 1 :])]
    return []


def _read_underscored(drawing: list[NumberedLine]) -> Sketch:
    """Read a drawing in which each line is a row of cells, and `_` is a cell's south wall."""
    limit_cells(max(len(line.text) for line in drawing) // 8, len(drawing))
    rows = drawing[1:]
    columns = find_columns(rows, BARS, {at for line in rows for at in line.columns(BARS)})
    require_alignment(((line, BARS) for line in rows), columns)
    spans = list(pairwise(columns))
    across = [bytes("_" in line.between(*span) for span in spans) for line in drawing]
    down = [bytes(line.at(column) in BARS for column in columns) for line in rows]
    grid = Sketch(across, down)
    grid.span = range(drawing[0].number - 1, drawing[-1].number)
    grid.lines = [line.number for line in rows]
    for y, line in enumerate(rows):
        grid.findings += strays(line, columns[1:-1], _UNDERSCORE_CHARS | {" "})
        for left, right in spans:
            if set(line.between(left, right)) == {"_", " "}:
                message = _(
                    "The wall at column {column} is partly rubbed out. Finish it, or remove it."
                )
                grid.findings.append(line.position(left + 1).typo(message))
        read_labels(grid, y, line, columns, _UNDERSCORE_CHARS)
    record_gaps(grid, across, down, columns)
    return grid
