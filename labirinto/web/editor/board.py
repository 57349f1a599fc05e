"""What is on the editor's screen, as one immutable value: a maze by cells, not by numbers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.compass import Cell
from labirinto.grid import Grid, in_reading_order
from labirinto.maze import Maze, Source, build_graph

MIN_SIDE, MAX_SIDE = 2, 60  # in cells

Opening = tuple[Cell, Cell]  # two cells with no wall between them, the northern or western first


class Place(NamedTuple):
    """What a crossroads holds. The fields are a maze's node attributes."""

    text: str = ""
    hazard: str | bool = False
    extra: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Board:
    """A grid and all that is written on it."""

    columns: int
    rows: int
    start: Cell
    exit: Cell
    numbers: Mapping[Cell, int]  # of every crossroads
    openings: frozenset[Opening] = frozenset()
    places: Mapping[Cell, Place] = field(default_factory=dict)  # only those that hold something
    name: str = ""
    author: str = ""
    intro: str = ""
    extra: Mapping[str, Any] = field(default_factory=dict)
    # The numbers that cells had while they were crossroads, to give back if they are again.
    former: Mapping[Cell, int] = field(default_factory=dict, compare=False)

    def place(self, cell: Cell) -> Place:
        return self.places.get(cell, Place())

    @property
    def marked(self) -> set[Cell]:
        """The cells that are crossroads whatever their walls."""
        return {self.start, self.exit, *self.places}

    @cached_property
    def grid(self) -> Grid:
        """The walls, to read."""
        grid = Grid(self.columns, self.rows)
        for cell, other in self.openings:
            grid.join(cell, other)
        return grid

    @cached_property
    def maze(self) -> Maze:
        """The maze that is checked, played and saved."""
        numbers = {cell: self.numbers[cell] for cell in in_reading_order(self.numbers)}
        places = {
            number: {"at": cell} | {k: v for k, v in self.place(cell)._asdict().items() if v}
            for cell, number in numbers.items()
        }
        graph = build_graph(places, self.grid.passages(numbers))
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
