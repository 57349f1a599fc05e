"""The maze: a NetworkX graph, a start and an exit."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Protocol

import networkx as nx

from labirinto.common.errors import InputError
from labirinto.common.findings import Finding
from labirinto.common.language import _, numeral
from labirinto.common.text import shorten
from labirinto.maze.attributes import OURS, gathered, losses, storable
from labirinto.maze.compass import Cell, Direction, Passages, distance
from labirinto.maze.graph import Graph as Graph
from labirinto.maze.graph import build_graph as build_graph
from labirinto.maze.graph import is_settled, settle
from labirinto.maze.vocabulary import MAZE_TEXTS, RESERVED_MAZE_KEYS

MIN_CROSSROADS = 40  # what the exercise asks for
MAX_CROSSROADS = 2_000_000

# A place in a file: "start" or "exit", a crossroads, or one key of a crossroads.
Spot = str | int | tuple[int, str]


class Lines(Protocol):
    """Looks up the line of the file on which a `Spot` is written. A plain dict is enough."""

    def get(self, spot: Spot, /) -> int | None: ...


@dataclass(frozen=True)
class Source:
    """Facts about the file that a maze was read from, which do not belong in the graph."""

    lines: Lines = field(default_factory=dict[Spot, int])
    findings: tuple[Finding, ...] = ()
    notes: tuple[str, ...] = ()  # each guess that the reader had to make
    size: Cell = (0, 0)  # the columns and rows that were drawn, which may go beyond the crossroads
    left_out: tuple[str, ...] = ()  # the user's attributes for which the maze had no place

    def line(self, number: int, key: str = "") -> int | None:
        """The line of the crossroads, or of that key of it."""
        return self.lines.get((number, key)) or self.lines.get(number)


@dataclass(frozen=True, eq=False, repr=False)
class Maze:
    """A dark maze, exactly as its author stated it, mistakes included.

    A notebook shows it as its diagram. Give NetworkX's writers `labirinto.to_networkx(maze)`,
    since they cannot write the positions in `graph`, which are tuples.

    Args:
        graph: a MultiDiGraph, which you may edit. Its nodes are the crossroads' numbers. Each side
            of a passage is an edge, whose key and attribute "direction" are N, S, L or O. A node
            may have the attributes "at", "text" and "hazard". Unknown keys of the file are under
            "extra". Passages to crossroads that do not exist are under "dangling", because adding
            an edge would create the missing node.
        start, exit: the numbers of the crossroads where the game begins and is won.
        name, author, intro: the maze's texts.

    >>> graph = nx.MultiDiGraph([(1, 2, {"direction": "L"}), (2, 1, {"direction": "O"})])
    >>> list(nx.bridges(Maze(graph, start=1, exit=2).undirected))
    [(1, 2)]
    """

    graph: Graph
    start: int
    exit: int
    name: str = ""
    author: str = ""
    intro: str = ""
    extra: Mapping[str, Any] = field(default_factory=dict)
    source: Source = field(default_factory=Source)

    _repr_png_: ClassVar[Callable[[Maze], object]]  # for notebooks; views/notebook.py sets it

    def __repr__(self) -> str:
        name = f" {shorten(self.name)!r}" if self.name else ""
        return f"<Maze{name}: {len(self.graph)} crossroads, start {self.start}, exit {self.exit}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and self._content() == other._content()

    def _content(self) -> tuple[object, ...]:
        maze, _losses = self.settled().storable()
        heading = maze.start, maze.exit, maze.texts(), maze.extra
        return heading, maze.places(), maze.stated_passages()

    @property
    def undirected(self) -> nx.Graph[int]:
        """A new plain graph of the crossroads, with one edge for both sides of a passage.

        If every crossroads has a position, each edge has its "length" in cells.
        """
        graph: nx.Graph[int] = nx.Graph()
        maze = self.settled()
        graph.add_nodes_from(maze.graph.nodes(data=True))
        graph.add_edges_from(maze.graph.edges())
        if cells := maze.positions():
            for here, there, edge in graph.edges(data=True):
                edge["length"] = distance(cells[here], cells[there])
        return graph

    def settled(self, names: Mapping[int, object] | None = None) -> Maze:
        """The maze with its graph *settled*: brought to the standard form that `build_graph` makes.

        Users may edit the graph freely. Every public function calls this first, so the rest of the
        code can rely on the standard form. `names` gives the names by which error messages should
        refer to the crossroads.
        """
        if is_settled(self.graph):
            return self
        graph, repeated = settle(self.graph, names or {})
        twice = (repeated_key(way, None, here) for here, way, _there in repeated)
        source = replace(self.source, findings=(*self.source.findings, *twice))
        return replace(self, graph=graph, source=source)

    def storable(self) -> tuple[Maze, list[str]]:
        """Prepare the maze for saving, by moving the user's own attributes under "extra".

        Returns that maze, and a list with a warning if any attribute cannot be stored in a file.
        """
        extra, left_out = storable({**self.extra, **self.graph.graph}, RESERVED_MAZE_KEYS)
        graph = self.graph
        if graph.graph or not all(place.keys() <= OURS for place in graph.nodes.values()):
            graph = graph.copy()
            graph.graph.clear()
            for place in graph.nodes.values():
                kept, unstored = gathered(place)
                place.clear()
                place.update(kept)
                left_out += unstored
        maze = replace(self, graph=graph, extra=extra, source=replace(self.source, left_out=()))
        return maze, losses([*self.source.left_out, *left_out])

    def texts(self) -> dict[str, str]:
        """The name, the author and the intro, without those that are empty."""
        return {key: getattr(self, key) for key in MAZE_TEXTS if getattr(self, key)}

    def ways(self, number: int) -> dict[Direction, int]:
        """Where each passage from this crossroads leads."""
        graph: Any = self.graph  # the type stubs do not know that edge keys are directions
        return {
            way: there
            for there in graph.successors(number)
            for way in graph.get_edge_data(number, there)
        }

    def passages(self) -> Passages:
        """A new table of the `ways` of every crossroads."""
        graph: Any = self.graph  # the type stubs do not know that edge keys are directions
        return {
            here: {way: there for there, edges in neighbours.items() for way in edges}
            for here, neighbours in graph.adjacency()
        }

    def stated_passages(self) -> Passages:
        """Like `passages`, but including those that lead to a crossroads that does not exist."""
        table = self.passages()
        for number, dangling in self.attribute("dangling").items():
            table[number].update(dangling)
        return table

    def places(self) -> dict[int, dict[str, Any]]:
        """A copy of each crossroads' attributes, in number order."""
        return {number: dict(self.graph.nodes[number]) for number in sorted(self.graph)}

    def attribute(self, key: str) -> dict[int, Any]:
        """The value of a node attribute, for the crossroads that have it."""
        return nx.get_node_attributes(self.graph, key)

    def hazards(self) -> set[int]:
        """The deadly crossroads."""
        return {number for number, data in self.graph.nodes(data=True) if data.get("hazard")}

    def positions(self) -> dict[int, Cell] | None:
        """Every crossroads' cell, or None if any lacks one."""
        cells = self.attribute("at")
        return cells if len(cells) == len(self.graph) else None


def repeated_key(key: str, line: int | None, number: int | None = None) -> Finding:
    """The error for a key of the maze, or of a crossroads, that is stated twice."""
    if number is None:
        message = _('"{key}" is stated twice. Keep one.').format(key=shorten(key))
        return Finding.error("duplicate-key", message, (), line)
    message = _('"{key}" is stated twice for crossroads {number}. Keep one.')
    return Finding.error(
        "duplicate-key", message.format(key=shorten(key), number=number), (number,), line
    )


def limit_crossroads(count: int) -> None:
    """Raise InputError if a maze with this many crossroads would be too large."""
    if count > MAX_CROSSROADS:
        message = _("The maze has more than the limit of {limit} crossroads.")
        raise InputError(message.format(limit=numeral(MAX_CROSSROADS)))
