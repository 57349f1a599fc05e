"""Excel's and LibreOffice's workbooks: a sheet with a table of crossroads, or with a drawing."""

from dataclasses import replace

from labirinto.common.language import _
from labirinto.common.tables import Sheet
from labirinto.common.text import one_line, shorten
from labirinto.common.workbooks import read_sheets
from labirinto.formats import sketches, table
from labirinto.formats.protocol import Content, Hints, NotAMazeError
from labirinto.maze import Maze


def read(content: Content, hints: Hints) -> Maze:
    """The maze in the first sheet that has a table or, if none has, the first with a drawing."""
    sheets = read_sheets(content.data)
    sheet, maze = _first_maze(sheets, hints)
    if len(sheets) == 1:
        return maze
    note = _('Only the sheet "{name}" was read.').format(name=shorten(sheet.name))
    return replace(maze, source=replace(maze.source, notes=(note, *maze.source.notes)))


def _first_maze(sheets: list[Sheet], hints: Hints) -> tuple[Sheet, Maze]:
    for sheet in sheets:
        if found := sheet.table(table.is_header):
            return sheet, table.read_table(found, hints)
    for sheet in sheets:
        try:
            return sheet, sketches.read_text(_as_text(sheet), hints)
        except NotAMazeError:
            continue
    raise NotAMazeError(
        _(
            "No sheet has a table with the columns N, S, L and O, or a drawing. Colours and "
            "borders are not read: type # in each cell that is wall."
        )
    )


def _as_text(sheet: Sheet) -> str:
    """The sheet as lines of cells separated by semicolons, without its empty left columns.

    A row that holds only a phrase, such as a title or a caption, becomes just that phrase.
    """
    margin = min(next(x for x, cell in enumerate(row.cells) if cell) for row in sheet.rows)
    lines = [""] * sheet.rows[-1].line
    for line, cells in sheet.rows:
        filled = [one_line(cell) for cell in cells if cell]
        is_text = len(filled) == 1 and " " in filled[0]
        lines[line - 1] = filled[0] if is_text else ";".join(map(one_line, cells[margin:]))
    return "\n".join(lines)
