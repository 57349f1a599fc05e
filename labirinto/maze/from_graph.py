"""A maze from any NetworkX graph, however its nodes are named and its directions are given."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import replace
from itertools import count
from numbers import Integral
from typing import Any

import networkx as nx

from labirinto.common.errors import InputError
from labirinto.common.json_text import parse_json, plain
from labirinto.common.language import _
from labirinto.common.text import shorten, tidy
from labirinto.maze import Maze, limit_crossroads
from labirinto.maze.compass import DIRECTIONS, Cell
from labirinto.maze.graph import (
    AnyGraph,
    Attributes,
    dangling_passages,
    edges_of,
    stated_directions,
)
from labirinto.maze.vocabulary import (
    CROSSROADS_KEYS,
    MAZE_KEYS,
    MAZE_TEXTS,
    crossroads_at,
    meaning,
    read_hazard,
    read_number,
    spellings,
    whole_number,
)

LABELS = ("id", "label", "name")  # where igraph, yEd and GEXF keep a node's own name
# A lone letter such as "n" or "w" is more likely the user's own attribute than a direction.
NODE_KEYS = {word: key for word, key in CROSSROADS_KEYS.items() if len(word) > 1} | spellings(
    column="coluna", row="linha"
)
EDGE_KEYS = spellings(direction="direcao")
# NetworkX's readers add these attributes, which describe the file and not the maze.
GRAPH_BOOKKEEPING = ("node_default", "edge_default", "mode")
EDGE_BOOKKEEPING = ("id", "networkx_key")


def as_maze(maze: Maze | AnyGraph) -> Maze:
    """Turn the argument of a public function, a `Maze` or a graph, into a settled `Maze`."""
    if not isinstance(maze, Maze):
        return from_networkx(maze)
    if any(isinstance(node, Integral) for node in maze.graph):
        return maze.settled()
    # The Maze was built round a graph whose nodes are names, as NetworkX's readers give them.
    read = from_networkx(maze.graph, start=maze.start, exit=maze.exit)
    own: Attributes = {**maze.texts(), "extra": {**read.extra, **maze.extra}}
    return replace(read, **own)


def from_networkx(
    graph: AnyGraph, *, start: Hashable | None = None, exit: Hashable | None = None
) -> Maze:
    """The maze that a Graph, DiGraph, MultiGraph or MultiDiGraph describes.

    Directions come from the edges' "direction", or else from the nodes' "at" or "pos". A node
    that is not a whole number is given one, and keeps its old name as its attribute "name".

    Args:
        graph: the graph, which is not changed.
        start, exit: the nodes where the game begins and is won, if `graph.graph` does not say.

    >>> graph = nx.path_graph(["gate", "hall", "garden"])
    >>> nx.set_node_attributes(graph, {"gate": (0, 0), "hall": (2, 0), "garden": (2, 1)}, "at")
    >>> labirinto.solve(labirinto.from_networkx(graph, start="gate", exit="garden")).moves
    'LS'
    """
    if not isinstance(graph, nx.Graph):
        message = _("A maze or a NetworkX graph is needed, not {kind}. To open a file, use load.")
        raise InputError(message.format(kind=type(graph).__name__))
    limit_crossroads(len(graph))
    own = _own_numbers(graph)
    free = count(max(own.values(), default=0) + 1)
    numbers = {node: own[node] if node in own else next(free) for node in graph}
    names = {number: node for node, number in numbers.items() if node not in own}

    heading, extra = _heading(_stated(graph.graph))
    name, author, intro = (tidy(str(heading.get(key, ""))) for key in MAZE_TEXTS)
    # The graph is settled first, since missing directions matter more than missing ends.
    maze = Maze(_numbered(graph, numbers, names), 0, 0, name, author, intro, extra).settled(names)
    first = _end("start", heading.get("start") if start is None else start, numbers, names, maze)
    last = _end("exit", heading.get("exit") if exit is None else exit, numbers, names, maze)
    return replace(maze, start=first, exit=last)


def _numbered(graph: AnyGraph, numbers: Mapping[Hashable, int], names: Mapping[int, object]) -> Any:
    """A copy of the graph, with numbers as its nodes and with the attributes that a maze has."""
    numbered: Any = nx.MultiDiGraph() if graph.is_directed() else nx.MultiGraph()
    for node, data in graph.nodes(data=True):
        place = _place(numbers[node], _stated(data, graph.graph.get("node_default")))
        numbered.add_nodes_from([(numbers[node], place)])
    for here, there, key, data in edges_of(graph):
        edge = _edge(_stated(data, graph.graph.get("edge_default")))
        numbered.add_edges_from([(numbers[here], numbers[there], key, edge)])
    for number, name in names.items():
        numbered.nodes[number].setdefault("name", name)
    if _needs_positions(numbered):
        nx.set_node_attributes(numbered, _cells(nx.get_node_attributes(numbered, "pos")), "at")
    return numbered


def _own_numbers(graph: AnyGraph) -> dict[Hashable, int]:
    """The numbers that the nodes already have, in their names or, failing that, in their labels."""

    def numbers(labels: Mapping[Hashable, object]) -> dict[Hashable, int]:
        nodes: dict[int, Hashable] = {}
        for node, label in labels.items():
            number = whole_number(label)
            if number is not None and number >= 0:
                nodes.setdefault(number, node)
        return {node: number for number, node in nodes.items()}

    by_name = numbers({node: node for node in graph})
    by_label = (numbers(nx.get_node_attributes(graph, key)) for key in LABELS)
    return next((found for found in (by_name, *by_label) if len(found) == len(graph)), by_name)


def _stated(own: Attributes, defaults: object = None) -> Attributes:
    """The attributes with their defaults, and with "extra" unpacked.

    None is dropped, and so is NaN, which igraph writes for a missing value.
    """
    return {
        key: _unpacked(value) if key == "extra" else value
        for key, value in (defaults | own if isinstance(defaults, dict) else own).items()
        if not (value is None or (isinstance(value, float) and math.isnan(value)))
    }


def _place(number: int, data: Attributes) -> Attributes:
    """A node's attributes under the names, and with the types, that a maze gives them."""
    place: Attributes = {}
    for key, value in data.items():
        meant = key if key in DIRECTIONS else meaning(str(key), NODE_KEYS)
        if meant in DIRECTIONS:
            there = read_number(key, str(value))
            place["dangling"] = dangling_passages(number, place) | {meant: there}
        elif meant == "hazard":
            place[meant] = read_hazard(key, str(value))
        elif meant == "text":
            place[meant] = tidy(str(value))
        elif not (key in LABELS and whole_number(value) == number):
            place[meant or key] = value
    if "at" not in place and ("column" in place or "row" in place):
        place["at"] = place.pop("column", None), place.pop("row", None)
    return {key: value for key, value in place.items() if key not in ("text", "hazard") or value}


def _edge(data: Attributes) -> Attributes:
    """An edge's "direction", however that key is spelled, and the user's own attributes."""
    own = {key: value for key, value in data.items() if key not in EDGE_BOOKKEEPING}
    edge = {meaning(str(key), EDGE_KEYS) or key: value for key, value in own.items()}
    if isinstance(edge.get("extra"), Mapping):
        edge.update(edge.pop("extra"))
    return edge


def _heading(data: Attributes) -> tuple[Attributes, Attributes]:
    """Split the graph's attributes into those that `Maze` has fields for, and the user's own."""
    heading: Attributes = {}
    extra: Attributes = {}
    for key, value in data.items():
        meant = meaning(str(key), MAZE_KEYS)
        if meant in (*MAZE_TEXTS, "start", "exit"):
            heading[meant] = value
        elif key == "extra" and isinstance(value, Mapping):
            extra.update(value)
        elif key not in GRAPH_BOOKKEEPING:
            extra[key] = value
    return heading, extra


def _unpacked(extra: Any) -> Any:
    """The attributes that `to_networkx` packed as JSON. Any other value stays as it is."""
    is_packed = isinstance(extra, str) and extra.startswith('{"')
    return plain(parse_json(extra)) if is_packed else extra


def _needs_positions(graph: AnyGraph) -> bool:
    """Whether "pos" is needed: no node has "at", and the edges do not give every direction."""
    if nx.get_node_attributes(graph, "at"):
        return False
    edges = edges_of(graph)
    return not (graph.is_directed() and all(stated_directions(*edge[2:]) for edge in edges))


def _cells(positions: Mapping[int, Any]) -> dict[int, Cell]:
    """A cell for each "pos". Its y grows northward, as in NetworkX's own drawings."""
    try:
        points = {n: (round(float(x), 6), round(-float(y), 6)) for n, (x, y) in positions.items()}
    except (TypeError, ValueError):
        raise InputError(_('The "pos" of each node must be two numbers, (x, y).')) from None
    columns = _grid_lines({x for x, _y in points.values()})
    rows = _grid_lines({y for _x, y in points.values()})
    return {number: (columns[x], rows[y]) for number, (x, y) in points.items()}


def _grid_lines(coordinates: set[float]) -> dict[float, int]:
    """The column or row of each coordinate. Whole numbers keep their distances."""
    ordered = sorted(coordinates)
    if all(value.is_integer() for value in ordered):
        return {value: int(value - ordered[0]) for value in ordered}
    return {value: line for line, value in enumerate(ordered)}


def _end(
    key: str, given: Any, numbers: Mapping[Hashable, int], names: Mapping[int, object], maze: Maze
) -> int:
    """The number of the start or the exit, given as a node, a number or "column,row"."""
    if given is None:
        message = _(
            'The graph has no attribute "{key}". Add it, or name the node: {key}= in '
            "from_networkx, or --{key} in a command."
        )
        raise InputError(message.format(key=key))
    given = tuple(given) if isinstance(given, list) else given  # JSON has no tuples
    if isinstance(given, Hashable) and given in numbers:
        return numbers[given]
    number = whole_number(given)
    if number is not None and number >= 0 and number not in names:
        return number  # if no crossroads has this number, `check` reports it
    if (number := crossroads_at(str(given), maze.attribute("at"))) is not None:
        return number
    message = _('The {key} is given as "{node}", but the graph has no such node.')
    raise InputError(message.format(key=key, node=shorten(str(given))))
