"""Turning a `Sketch` into a maze: the last step for every drawing and picture."""

from labirinto.common.errors import InputError
from labirinto.common.language import _, listing
from labirinto.formats.protocol import Hints
from labirinto.formats.sketches.captions import caption, read_captions
from labirinto.formats.sketches.marks import choose_ends, nearest_goal
from labirinto.formats.sketches.sketch import Sketch
from labirinto.formats.sketches.typos import is_typo
from labirinto.formats.sketches.warnings import add_warnings
from labirinto.maze import Maze
from labirinto.maze.compass import distance


def captioned_maze(grid: Sketch, text: str, hints: Hints) -> Maze:
    """The maze of a text drawing, with what the lines round it say."""
    captions = read_captions(text.split("\n"), grid)
    heading = captions.heading
    stated = Hints(hints.start or heading.get("start"), hints.exit or heading.get("exit"))
    try:
        return caption(bare_maze(grid, stated), captions, grid.taken)
    except InputError as error:
        # A typo may well be why a mark or a number is missing.
        typos = list(filter(is_typo, [*grid.findings, *captions.findings]))
        if typos and typos[0].line != error.line:
            message = _("See line {line} first: {cause}")
            error.message += " " + message.format(line=typos[0].line, cause=typos[0].message)
        raise


def bare_maze(grid: Sketch, hints: Hints) -> Maze:
    """The grid's maze without any captions, with a note for each thing that had to be guessed."""
    start, exit_ = choose_ends(grid, hints)
    if len(start.cells) > 1:
        message = _('"{mark}" marks {count} starts: {cells}. Keep one, or add --start column,row.')
        cells = listing([f"({x},{y})" for x, y in start.cells])
        raise InputError(
            message.format(mark=start.name, count=len(start.cells), cells=cells),
            line=grid.lines[start.cells[1][1]],
        )
    for end in start, exit_:
        if end.name in ("X", "x"):  # this X is the start or the exit, not a hazard
            grid.hazards.difference_update(end.cells)
    goal = exit_.cells[:1]
    if start.cells and len(exit_.cells) > 1:
        closest = min(exit_.cells, key=lambda cell: distance(start.cells[0], cell))
        goal = [nearest_goal(grid, start.cells[0], exit_.cells) or closest]
    add_warnings(grid, hints, start, exit_, [*start.cells, *goal])
    numbers = grid.number([*start.cells, *goal])
    first = numbers[start.cells[0]] if start.cells else int(start.name)
    last = numbers[goal[0]] if goal else int(exit_.name)
    return grid.to_maze(numbers, first, last)
