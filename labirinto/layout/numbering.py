"""Renumbering a maze. It is done only on request, since students' programs use the numbers."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from labirinto.layout.plan import plan
from labirinto.maze import Maze, build_graph
from labirinto.maze.compass import Cell
from labirinto.maze.grid import in_reading_order


def reading_numbers(cells: Iterable[Cell]) -> dict[Cell, int]:
    """The cells counted from 1, row by row from the top left."""
    return dict(zip(in_reading_order(cells), count(1)))


def new_numbers(maze: Maze) -> dict[int, int]:
    """Map each old number to a new one, counting the diagram row by row from the top left.

    A number that is referred to but does not exist gets an unused number, so that the fault
    remains.
    """
    cells = plan(maze).cells
    by_cell = reading_numbers(cells.values())
    new = {number: by_cell[cell] for number, cell in cells.items()}
    named = {there for ways in maze.stated_passages().values() for there in ways.values()}
    missing = sorted((named | {maze.start, maze.exit}) - new.keys())
    return new | dict(zip(missing, count(len(new) + 1)))


def renumbered(maze: Maze, new: dict[int, int]) -> Maze:
    """The same maze under these new numbers."""
    places = {
        new[number]: {key: value for key, value in place.items() if key != "dangling"}
        for number, place in maze.places().items()
    }
    passages = {
        new[here]: {way: new[there] for way, there in ways.items()}
        for here, ways in maze.stated_passages().items()
    }
    graph = build_graph(places, passages)
    return replace(maze, graph=graph, start=new[maze.start], exit=new[maze.exit])
