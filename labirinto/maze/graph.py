"""The one form of a maze's graph: building it, and bringing an edited graph back to it."""

from collections.abc import Mapping
from numbers import Integral
from operator import index
from typing import TYPE_CHECKING, Any

import networkx as nx

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.compass import DIRECTIONS, Direction, Passage, Passages

if TYPE_CHECKING:
    Graph = nx.MultiDiGraph[int]
else:  # only NetworkX's type stubs take the type of the nodes
    Graph = nx.MultiDiGraph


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


def is_settled(graph: Graph) -> bool:
    """Whether the graph is just as `build_graph` makes one with no dangling passage."""
    if not (graph.is_directed() and graph.is_multigraph() and graph):
        raise InputError(_("A maze's graph is a MultiDiGraph with at least one crossroads."))
    for _here, neighbours in graph.adjacency():
        unused = set(DIRECTIONS)
        for edges in neighbours.values():
            for key, data in edges.items():
                if key not in unused or data.get("direction") != key:
                    return False
                unused.remove(key)
    return all(_is_plain(number, data) for number, data in graph.nodes(data=True))


def _is_plain(number: int, data: dict[str, Any]) -> bool:
    at, text, hazard = data.get("at", (0, 0)), data.get("text", ""), data.get("hazard", "")
    is_cell = type(at) is tuple and len(at) == 2 and type(at[0]) is type(at[1]) is int
    has_words = type(text) is str and type(hazard) in (str, bool)
    return type(number) is int and number >= 0 and is_cell and has_words and "dangling" not in data


def settle(graph: Graph) -> tuple[Graph, list[Passage]]:
    """The graph built afresh, and the passages left out since another had their direction."""
    places = {_number(node): _place(node, data) for node, data in graph.nodes(data=True)}
    passages: Passages = {number: {} for number in places}
    repeated = []
    for here, there, key, data in graph.edges(keys=True, data=True):
        way = _direction(here, there, {key, data.get("direction")})
        if passages[here].setdefault(way, int(there)) != there:
            repeated.append(Passage(int(here), way, int(there)))
    for number, dangling in nx.get_node_attributes(graph, "dangling").items():
        passages[number] = {**dangling, **passages[number]}
    return build_graph(places, passages), repeated


def _number(node: object) -> int:
    if not isinstance(node, Integral) or int(node) < 0:
        message = _('"{label}" is not a crossroads\' number. Use whole numbers, from 0 up.')
        raise InputError(message.format(label=node))
    return int(node)


def _place(number: int, data: dict[str, Any]) -> dict[str, Any]:
    """The attributes that say something, in their plain types. "dangling" is worked out anew."""
    place = {key: value for key, value in data.items() if value is not None and key != "dangling"}
    try:
        if "at" in place:
            column, row = map(index, place["at"])
            place["at"] = column, row
    except (TypeError, ValueError):
        message = _('"at" of crossroads {number} must be two whole numbers, (column, row).')
        raise InputError(message.format(number=number)) from None
    if "text" in place:
        place["text"] = str(place["text"])
    if "hazard" in place and not isinstance(place["hazard"], str):
        place["hazard"] = bool(place["hazard"])
    return place


def _direction(here: int, there: int, names: set[object]) -> Direction:
    """The direction that an edge's key and attribute name."""
    named = [way for way in DIRECTIONS if way in names]
    if len(named) != 1:
        message = _('The edge from {a} to {b} needs a "direction": N, S, L or O.')
        raise InputError(message.format(a=here, b=there))
    return named[0]
