"""Putting any maze on a board, and telling what the board cannot hold."""

from labirinto.common.errors import InputError
from labirinto.common.findings import Finding
from labirinto.common.language import _, numeral
from labirinto.editor.board import MAX_SIDE, MIN_SIDE, Board, Contents, limit_size, opening
from labirinto.layout.plan import plan
from labirinto.layout.positions import extent, shortened
from labirinto.maze import Maze
from labirinto.maze.compass import Passage, without
from labirinto.maze.grid import Grid, in_reading_order


def fit(maze: Maze) -> tuple[Board, list[str]]:
    """The maze's board, and a sentence for each thing that the board leaves out or changes."""
    if len(maze.graph) > MAX_SIDE**2:  # before any time goes into a layout
        message = _("The editor takes up to {limit} by {limit} cells, not {count} crossroads.")
        raise InputError(message.format(limit=MAX_SIDE, count=numeral(len(maze.graph))))
    layout = plan(maze)
    cells, drawn = layout.cells, maze.source.size
    if min(map(min, cells.values())) < 0 or max(*extent(cells), *drawn) > MAX_SIDE:
        cells, drawn = shortened(cells, 1), (0, 0)
    columns, rows = map(max, extent(cells), drawn, (MIN_SIDE, MIN_SIDE))
    limit_size(columns, rows)
    grid = Grid(columns, rows)
    corridors = without(layout.corridors, layout.colliding)
    for number, ways in corridors.items():
        for there in ways.values():
            grid.dig(cells[number], cells[there])
    contents = {
        cells[number]: Contents(**{key: data[key] for key in Contents._fields if data.get(key)})
        for number, data in maze.places().items()
    }
    in_order = in_reading_order(cells.values())
    board = Board(
        columns,
        rows,
        start=cells.get(maze.start, in_order[0]),
        exit=cells.get(maze.exit, in_order[-1]),
        numbers={cell: number for number, cell in cells.items()},
        openings=frozenset(opening(cell, to) for cell in grid.dug() for to in grid.linked(cell)),
        faulty=frozenset(
            Passage(here, way, there)
            for here, ways in maze.stated_passages().items()
            for way, there in ways.items()
            if way not in corridors[here]
        ),
        contents={cell: held for cell, held in contents.items() if any(held)},
        name=maze.name,
        author=maze.author,
        intro=maze.intro,
        extra=maze.extra,
    )
    return board, _losses(maze, board.maze)


def _losses(maze: Maze, kept: Maze) -> list[str]:
    # Saving keeps an unknown key. Anything else that the reader reported would be lost.
    losses = [with_line(found) for found in maze.source.findings if found.code != "unknown-key"]
    for stated, taken in (maze.start, kept.start), (maze.exit, kept.exit):
        if stated != taken:
            message = _("The start or exit {stated} is not there, so {taken} takes its place.")
            losses.append(message.format(stated=stated, taken=taken))
    if not maze.attribute("at").items() <= kept.attribute("at").items():
        losses.append(_("The crossroads are moved, to fit the grid."))
    return losses


def with_line(found: Finding) -> str:
    """The finding's message, after its line in the file if it has one."""
    if found.line is None:
        return found.message
    return _("Line {line}: {message}").format(line=found.line, message=found.message)
