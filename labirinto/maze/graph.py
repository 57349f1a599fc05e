"""The standard form of a maze's graph: building it, and converting other graphs to it."""

from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral
from typing import TYPE_CHECKING, Any

import networkx as nx

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.maze.compass import DIRECTIONS, OPPOSITE, Direction, Passage, Passages, bearing
from labirinto.maze.vocabulary import CROSSROADS_KEYS, meaning, whole_number

if TYPE_CHECKING:
    Graph = nx.MultiDiGraph[int]
    AnyGraph = nx.Graph[Any]  # the other three classes inherit from this one
else:  # only NetworkX's type stubs take the type of the nodes
    Graph = nx.MultiDiGraph
    AnyGraph = nx.Graph

Attributes = dict[str, Any]


def build_graph(places: Mapping[int, Attributes], passages: Passages) -> Graph:
    """The graph of these crossroads, with their attributes, and of these passages."""
    graph: Graph = nx.MultiDiGraph()
    graph.add_nodes_from(places.items())
    for here, ways in passages.items():
        for way, there in ways.items():
            if there in places:
                graph.add_edge(here, there, way, direction=way)
            else:
                graph.nodes[here].setdefault("dangling", {})[way] = there
    return graph


def is_settled(graph: Graph) -> bool:
    """Whether the graph is just as `build_graph` makes one with no dangling passage."""
    if not (graph.is_directed() and graph.is_multigraph() and graph):
        return False
    for _here, neighbours in graph.adjacency():
        unused = set(DIRECTIONS)
        for edges in neighbours.values():
            for key, data in edges.items():
                if key not in unused or data.get("direction") != key:
                    return False
                unused.remove(key)
    return all(_is_plain(number, data) for number, data in graph.nodes(data=True))


def _is_plain(number: int, data: Attributes) -> bool:
    at, text, hazard = data.get("at", (0, 0)), data.get("text", ""), data.get("hazard", "")
    is_cell = type(at) is tuple and len(at) == 2 and type(at[0]) is type(at[1]) is int
    has_words = type(text) is str and type(hazard) in (str, bool)
    return type(number) is int and number >= 0 and is_cell and has_words and "dangling" not in data


def settle(graph: AnyGraph, names: Mapping[int, object]) -> tuple[Graph, list[Passage]]:
    """Rebuild the graph in the standard form.

    Also returns the passages that were dropped because their crossroads already had one in that
    direction. `names` gives the names by which error messages should refer to the crossroads.
    """
    if not graph:
        raise InputError(_("A maze takes at least one crossroads, and the graph has no nodes."))
    places = {_number(node): _place(node, data) for node, data in graph.nodes(data=True)}
    passages: Passages = {number: {} for number in places}
    repeated, attributes = [], {}
    for passage, data in _sides(graph, places, names):
        here, way, there = passage
        if passages[here].setdefault(way, there) == there:
            attributes[here, there, way] = data | {"direction": way}
        else:
            repeated.append(passage)
    if not graph.is_directed() and (repeated or _has_double_passage(passages)):
        raise InputError(
            _(
                "The directions of this undirected graph contradict each other, perhaps because "
                "its edges do not tell from which end they go. Use a DiGraph, or give each node "
                'an "at".'
            )
        )
    for number, data in graph.nodes(data=True):
        passages[number] = dangling_passages(number, data) | passages[number]
    settled = build_graph(places, passages)
    nx.set_edge_attributes(settled, attributes)
    settled.graph.update(graph.graph)
    return settled, repeated


def dangling_passages(number: int, data: Attributes) -> dict[Direction, int]:
    """A node's "dangling". The user's own graph may use that name for something else."""
    match data.get("dangling"):
        case None:
            return {}
        case dict(ways) if all(way in DIRECTIONS for way in ways):
            return {way: _number(there) for way, there in ways.items()}
    message = _(
        '"dangling" of crossroads {number} must map directions to numbers. If it is an attribute '
        "of your own, give it another name."
    )
    raise InputError(message.format(number=number))


def _number(node: object) -> int:
    if not isinstance(node, Integral) or int(node) < 0:
        message = _('"{label}" is not a crossroads\' number. Use whole numbers, from 0 up.')
        raise InputError(message.format(label=node))
    return int(node)


def _place(number: int, data: Attributes) -> Attributes:
    """A node's attributes in their standard types, without None values and without "dangling"."""
    place = {key: value for key, value in data.items() if value is not None and key != "dangling"}
    if "at" in place:
        match list(map(whole_number, place["at"])) if isinstance(place["at"], Iterable) else []:
            case [int(column), int(row)] if not isinstance(place["at"], str):
                place["at"] = column, row
            case _:
                message = _('"at" of crossroads {number} must be two whole numbers, (column, row).')
                raise InputError(message.format(number=number))
    if "text" in place:
        place["text"] = str(place["text"])
    if "hazard" in place and not isinstance(place["hazard"], str):
        place["hazard"] = bool(place["hazard"])
    return place


def edges_of(graph: AnyGraph) -> Iterator[tuple[Any, Any, object, Attributes]]:
    """Each edge's two nodes, key and attributes. Only the edges of a multigraph have keys."""
    if isinstance(graph, nx.MultiGraph):
        yield from graph.edges(keys=True, data=True)
    else:
        yield from ((here, there, None, data) for here, there, data in graph.edges(data=True))


def stated_directions(key: object, data: Attributes) -> list[Direction]:
    """The directions that an edge's key and its attribute "direction" name, in any spelling."""
    named = {meaning(str(word), CROSSROADS_KEYS) for word in (key, data.get("direction"))}
    return [way for way in DIRECTIONS if way in named]


def _sides(
    graph: AnyGraph, places: Mapping[int, Attributes], names: Mapping[int, object]
) -> Iterator[tuple[Passage, Attributes]]:
    """Each side of a passage that the edges state. An undirected edge states both sides."""
    for here, there, key, data in edges_of(graph):
        origin, target = places[here].get("at"), places[there].get("at")
        ways = stated_directions(key, data)
        # An undirected edge does not know which end its direction is from, so positions win.
        is_stated = graph.is_directed() and (ways or data.get("direction") is not None)
        if origin and target and not is_stated:
            ways = list(filter(None, [bearing(origin, target)]))
        if len(ways) != 1:
            message = _(
                'The edge from {a} to {b} needs one "direction" (N, S, L or O), or else both nodes '
                'need an "at" or a "pos" in the same row or column.'
            )
            raise InputError(message.format(a=names.get(here, here), b=names.get(there, there)))
        yield Passage(int(here), ways[0], int(there)), data
        if not graph.is_directed():
            yield Passage(int(there), OPPOSITE[ways[0]], int(here)), data


def _has_double_passage(passages: Passages) -> bool:
    return any(len(set(ways.values())) < len(ways) for ways in passages.values())
