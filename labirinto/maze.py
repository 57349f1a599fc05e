"""The maze: a NetworkX graph, a start and an exit."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

import networkx as nx

from labirinto.common.errors import InputError
from labirinto.common.findings import Finding
from labirinto.common.language import _, numeral
from labirinto.compass import Cell, Direction, Passages

MIN_CROSSROADS = 40  # what the exercise asks for
MAX_CROSSROADS = 2_000_000

if TYPE_CHECKING:
    Graph = nx.MultiDiGraph[int]
else:  # only NetworkX's type stubs take the type of the nodes
    Graph = nx.MultiDiGraph

# A place in a file: "start" or "exit", a crossroads, or one key of a crossroads.
Spot = str | int | tuple[int, str]


class Lines(Protocol):
    """The line of each spot. A dict will do."""

    def get(self, spot: Spot, /) -> int | None: ...


@dataclass(frozen=True)
class Source:
    """What a reader saw that the graph cannot hold."""

    lines: Lines = field(default_factory=dict[Spot, int])
    findings: tuple[Finding, ...] = ()
    notes: tuple[str, ...] = ()  # each reading that it chose where there could be another

    def line(self, number: int, key: str = "") -> int | None:
        """The line of the crossroads, or of that key of it."""
        return self.lines.get((number, key)) or self.lines.get(number)


@dataclass(frozen=True, eq=False)
class Maze:
    """A dark maze, exactly as its author stated it, mistakes included.

    `graph` has a node per crossroads' number and an edge per stated passage, with the direction
    as key and as attribute "direction". A node may have the attributes "at", "text" and
    "hazard"; "extra" for keys that are not known; and "dangling" for passages to numbers that
    are not there, since an edge would create them.
    """

    graph: Graph
    start: int
    exit: int
    name: str = ""
    author: str = ""
    intro: str = ""
    extra: Mapping[str, Any] = field(default_factory=dict, repr=False)
    source: Source = field(default_factory=Source, repr=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and self._content() == other._content()

    def _content(self) -> tuple[object, ...]:
        heading = self.start, self.exit, self.name, self.author, self.intro, self.extra
        return heading, self.places(), self.passages()

    @property
    def undirected(self) -> nx.Graph[int]:
        """A new plain graph of the crossroads, with one edge for both sides of a passage."""
        graph: nx.Graph[int] = nx.Graph()
        graph.add_nodes_from(self.graph.nodes(data=True))
        graph.add_edges_from(self.graph.edges())
        return graph

    def ways(self, number: int) -> dict[Direction, int]:
        """Where each passage from this crossroads leads."""
        return {way: there for _here, there, way in self.graph.out_edges(number, keys=True)}

    def passages(self) -> Passages:
        """`ways` for every crossroads: the table in which to look a direction up."""
        table: Passages = {}
        for number, neighbours in self.graph.adjacency():
            table[number] = ways = {}
            for there, keys in neighbours.items():
                for way in keys:
                    ways[way] = there
        return table

    def stated_passages(self) -> Passages:
        """`passages`, and also those that name a number that is not there."""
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


def build_graph(places: Mapping[int, dict[str, Any]], passages: Passages) -> Graph:
    """The graph of these crossroads, with their attributes, and of these passages."""
    graph: Graph = nx.MultiDiGraph()
    for number, place in places.items():
        graph.add_node(number, **place)
    for here, ways in passages.items():
        for way, there in ways.items():
            if there in places:
                graph.add_edge(here, there, way, direction=way)
            else:
                graph.nodes[here].setdefault("dangling", {})[way] = there
    return graph


def limit_crossroads(count: int) -> None:
    """Refuse a maze with too many crossroads."""
    if count > MAX_CROSSROADS:
        message = _("The maze has more than the limit of {limit} crossroads.")
        raise InputError(message.format(limit=numeral(MAX_CROSSROADS)))
