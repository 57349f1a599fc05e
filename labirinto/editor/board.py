"""The maze on the editor's screen, as one immutable value that is organized by cell."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.maze import Maze, Source, build_graph
from labirinto.maze.compass import Cell, Passage
from labirinto.maze.grid import Grid, in_reading_order

MIN_SIDE, MAX_SIDE = 2, 60  # in cells

Opening = tuple[Cell, Cell]  # two cells with no wall between them, the northern or western first


class Contents(NamedTuple):
    """What a crossroads holds. The fields are a maze's node attributes."""

    text: str = ""
    hazard: str | bool = False
    extra: Mapping[str, Any] | None = None

    @property
    def has_text(self) -> bool:
        """Whether someone wrote something here: a clue, a death, or an unknown key."""
        return bool(self.text or self.extra) or isinstance(self.hazard, str)


@dataclass(frozen=True)
class Board:
    """A grid and all that is written on it."""

    columns: int
    rows: int
    start: Cell
    exit: Cell
    numbers: Mapping[Cell, int]  # of every crossroads
    openings: frozenset[Opening] = frozenset()
    contents: Mapping[Cell, Contents] = field(default_factory=dict)  # empty cells are left out
    # Passages of the file that the grid cannot show: one-sided, crooked, crossing, or to a number
    # that is not there. They are saved as they came, until the user digs or removes each.
    faulty: frozenset[Passage] = frozenset()
    name: str = ""
    author: str = ""
    intro: str = ""
    extra: Mapping[str, Any] = field(default_factory=dict)
    # The last number of each cell, which it gets back if it becomes a crossroads again.
    former: Mapping[Cell, int] = field(default_factory=dict, compare=False)

    def at(self, cell: Cell) -> Contents:
        return self.contents.get(cell, Contents())

    @cached_property
    def cells(self) -> dict[int, Cell]:
        """The cell of each crossroads."""
        return {number: cell for cell, number in self.numbers.items()}

    @property
    def marked(self) -> set[Cell]:
        """The cells that stay crossroads even if their walls change, such as the start."""
        ends = {self.cells[n] for p in self.faulty for n in (p.here, p.there) if n in self.cells}
        return {self.start, self.exit, *self.contents, *ends}

    @property
    def texts(self) -> set[str]:
        """Everything that is written: the name, author and intro, the clues and the deaths."""
        in_cells = (text for held in self.contents.values() for text in (held.text, held.hazard))
        written = self.name, self.author, self.intro, *in_cells
        return {text for text in written if text and isinstance(text, str)}

    @cached_property
    def grid(self) -> Grid:
        """The walls as a `Grid`. It is cached, so callers must not change it."""
        grid = Grid(self.columns, self.rows)
        for cell, other in self.openings:
            grid.join(cell, other)
        return grid

    @cached_property
    def maze(self) -> Maze:
        """The maze that is checked, played and saved."""
        numbers = {cell: self.numbers[cell] for cell in in_reading_order(self.numbers)}
        places = {
            number: {"at": cell} | {k: v for k, v in self.at(cell)._asdict().items() if v}
            for cell, number in numbers.items()
        }
        passages = self.grid.passages(numbers)
        for here, way, there in sorted(self.faulty):
            passages[here][way] = there
        graph = build_graph(places, passages)
        source = Source(size=(self.columns, self.rows))
        texts = self.name, self.author, self.intro
        return Maze(graph, numbers[self.start], numbers[self.exit], *texts, self.extra, source)


def blank(side: int = 8) -> Board:
    """Solid rock, with the start and the exit in opposite corners."""
    start, exit_ = (0, 0), (side - 1, side - 1)
    return Board(side, side, start, exit_, {start: 1, exit_: 2})


def opening(cell: Cell, other: Cell) -> Opening:
    """The opening between two cells side by side, given in either order."""
    return min(cell, other), max(cell, other)


def limit_size(columns: int, rows: int) -> None:
    """Refuse a board that is too big to edit well."""
    if max(columns, rows) > MAX_SIDE:
        message = _("The editor takes up to {limit} by {limit} cells, not {columns} by {rows}.")
        raise InputError(message.format(limit=MAX_SIDE, columns=columns, rows=rows))
