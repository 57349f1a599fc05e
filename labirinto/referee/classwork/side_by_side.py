"""Two alike mazes, drawn the same way up, with the crossroads that differ marked."""

from labirinto.autograder.classroom.likeness import SideBySide
from labirinto.common.language import _, ngettext
from labirinto.layout import lay_out
from labirinto.maze import Maze
from labirinto.maze.compass import CLOCKWISE, STEP, Cell, Passages
from labirinto.referee.classwork.shapes import Overlay, Shape, overlay

_EAST, _SOUTH = 1, 2  # in CLOCKWISE
_MOST_NUMBERED = 250  # crossroads
_CELL_PIXELS, _MOST_PIXELS = 29, 560
_SAME, _DIFFERENT = "#5c3fa6", "#e08a00"


def side_by_side(one: Maze, other: Maze) -> SideBySide:
    """Draw both mazes with their own numbers, the second turned or mirrored to match the first."""
    shape = Shape.of(one)
    fit = overlay(shape, Shape.of(other))
    cells, other_cells = one.positions(), other.positions()
    if cells and other_cells:
        other_cells = {number: _turned(cell, fit) for number, cell in other_cells.items()}
    else:
        cells, other_cells = _laid_out_alike(shape, fit)
    drawings = (
        _drawing(shape, cells, set(fit.same)),
        _drawing(fit.turned, other_cells, set(fit.same.values())),
    )
    return SideBySide(_summary(shape, fit), drawings=drawings)


def _turned(cell: Cell, fit: Overlay) -> Cell:
    """Where the cell is once its maze has been turned or mirrored."""
    x, y = cell
    east, south = (STEP[CLOCKWISE[fit.symmetry[way]]] for way in (_EAST, _SOUTH))
    return x * east[0] + y * east[1], x * south[0] + y * south[1]


def _laid_out_alike(shape: Shape, fit: Overlay) -> tuple[dict[int, Cell], dict[int, Cell]]:
    """Positions for both mazes. A layout depends on the numbers, so both use those of the first."""
    spare = max(shape.ways) + 1
    numbers = {number: spare + index for index, number in enumerate(fit.turned.ways)}
    numbers |= {match: number for number, match in fit.same.items()}
    other_cells = lay_out(_passages(fit.turned, numbers))
    cells = lay_out(_passages(shape, {number: number for number in shape.ways}))
    return cells, {number: other_cells[numbers[number]] for number in fit.turned.ways}


def _passages(shape: Shape, numbers: dict[int, int]) -> Passages:
    return {
        numbers[here]: {
            way: numbers[there]
            for way, there in zip(CLOCKWISE, shape.ways[here], strict=True)
            if there is not None
        }
        for here in sorted(shape.ways, key=numbers.__getitem__)
    }


def _drawing(shape: Shape, cells: dict[int, Cell], same: set[int]) -> str:
    """An SVG picture, in which a cell is one unit wide. A crossroads that differs is a square."""
    xs, ys = zip(*cells.values(), strict=True)
    columns, rows = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    frame = f'viewBox="{min(xs) - 0.5} {min(ys) - 0.5} {columns} {rows}"'
    frame += f' width="{columns * min(_CELL_PIXELS, _MOST_PIXELS / max(columns, rows)):.0f}"'
    passages = "".join(
        "M{} {}L{} {}".format(*cells[here], *cells[there])
        for here, ways in shape.ways.items()
        for there in ways
        if there is not None
    )
    parts = [f'<path d="{passages}" stroke="#b9addb" stroke-width=".16"/>']
    for number, (x, y) in cells.items():
        radius, colour = (0.36, _SAME) if number in same else (0.05, _DIFFERENT)
        size = f'width=".72" height=".72" rx="{radius}"'
        parts.append(f'<rect x="{x - 0.36:.2f}" y="{y - 0.36:.2f}" {size} fill="{colour}"/>')
        if len(cells) <= _MOST_NUMBERED:
            ink = "#fff" if number in same else "#000"
            parts.append(f'<text x="{x}" y="{y + 0.13:.2f}" fill="{ink}">{number:d}</text>')
    return f'<svg {frame} font-size=".37" text-anchor="middle">{"".join(parts)}</svg>'


def _summary(shape: Shape, fit: Overlay) -> str:
    message = _("{count} crossroads are the same in the two mazes.")
    sentences = [message.format(count=len(fit.same))]
    if count := len(shape.ways) + len(fit.turned.ways) - 2 * len(fit.same):
        message = ngettext(
            "The {count} that differs is an orange square.",
            "The {count} that differ are orange squares.",
            count,
        )
        sentences.append(message.format(count=count))
    if fit.symmetry != sorted(fit.symmetry):
        sentences.append(_("The second was turned or mirrored to match."))
    return " ".join(sentences)
