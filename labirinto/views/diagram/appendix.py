"""The pages that follow the map in a PDF, which list the clues and deaths by crossroads."""

from collections.abc import Iterator
from typing import NamedTuple

from labirinto.common.language import _
from labirinto.maze import Maze
from labirinto.narrator import STOCK_DEATH
from labirinto.views.diagram import style
from labirinto.views.diagram.files import DPI, Page
from labirinto.views.diagram.pen import Pen, text_width, wrap

_WIDTH, _HEIGHT = round(8.27 * DPI), round(11.69 * DPI)  # A4
_MARGIN = 0.8 * DPI
_EM = 10.5 / 72 * DPI
_LEADING = 1.4  # font sizes
_LONGEST_ENTRY = 30  # lines, so that any entry fits on a page, under the title and a heading


class Block(NamedTuple):
    """Lines that stay together on a page. `number` stands in the margin beside the first."""

    lines: list[str]
    size: float = _EM
    weight: str = "normal"
    colour: str = style.INK
    number: str = ""

    @property
    def height(self) -> float:
        return (_LEADING * len(self.lines) + 0.5) * self.size


def pages(maze: Maze) -> Iterator[Page]:
    """The pages of the list. There are none if the author wrote no clue and no death."""
    clues, deaths = _told(maze, "text"), _told(maze, "hazard")
    if not clues and set(deaths.values()) <= {STOCK_DEATH}:
        return
    indent = text_width(str(max(clues | deaths)), _EM, "bold") + _EM
    pen, top = Pen(_WIDTH, _HEIGHT), _MARGIN
    for group in _groups(maze, indent):
        if top + sum(block.height for block in group) > _HEIGHT - _MARGIN:
            yield pen.page
            pen, top = Pen(_WIDTH, _HEIGHT), _MARGIN
        for block in group:
            _write(pen, block, top, indent)
            top += block.height
    yield pen.page


def _told(maze: Maze, key: str) -> dict[int, str]:
    """The clues ("text") or the deaths ("hazard"), in the order of their crossroads."""
    found = sorted(maze.attribute(key).items())
    return {number: STOCK_DEATH if told is True else told for number, told in found if told}


def _groups(maze: Maze, indent: float) -> Iterator[list[Block]]:
    """The blocks, in groups that must stay on one page, such as a heading and its first entry."""
    width = _WIDTH - 2 * _MARGIN
    yield [Block(wrap(maze.name or _("Maze"), 1.7 * _EM, width, 3, "bold"), 1.7 * _EM, "bold")]
    yield [Block(wrap(maze.intro, _EM, width, _LONGEST_ENTRY), colour=style.FAINT_INK)]
    for name, entries, colour in (
        (_("Clues"), _told(maze, "text"), style.INK),
        (_("Deaths"), _told(maze, "hazard"), style.HAZARD.colour),
    ):
        heading = [Block([]), Block([name], 1.25 * _EM, "bold", colour)]
        for number, text in entries.items():
            lines = wrap(text, _EM, width - indent, _LONGEST_ENTRY)
            yield [*heading, Block(lines, number=str(number))]
            heading = []


def _write(pen: Pen, block: Block, top: float, indent: float) -> None:
    left, middle = _MARGIN, top + block.size * _LEADING / 2
    if block.number:
        left += indent
        at = left - _EM, middle
        pen.text(block.number, at, block.size, weight="bold", horizontalalignment="right")
    for index, line in enumerate(block.lines):
        at = left, middle + index * _LEADING * block.size
        pen.text(line, at, block.size, block.colour, weight=block.weight)
