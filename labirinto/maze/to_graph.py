"""Converting a maze to a graph that NetworkX can save in any format, and read back unchanged."""

import json
import math
import re
import warnings
from collections.abc import Sequence
from typing import Any

import networkx as nx

from labirinto.maze import Maze
from labirinto.maze.attributes import losses, storable
from labirinto.maze.from_graph import (
    EDGE_BOOKKEEPING,
    EDGE_KEYS,
    GRAPH_BOOKKEEPING,
    NODE_KEYS,
    as_maze,
)
from labirinto.maze.graph import AnyGraph, Attributes, Graph
from labirinto.maze.vocabulary import spell_hazard, whole_number

_GML_KEY = re.compile(r"[A-Za-z]\w*", re.ASCII)
# GML, GEXF, node-link JSON or `from_networkx` gives each of these names a meaning of its own.
_RESERVED = {
    *("id", "label", "key", "source", "target", "node", "edge", "directed", "multigraph"),
    *("pid", "parents", "slices", "spells", "start", "end", "type", "viz", "extra", "dangling"),
    *GRAPH_BOOKKEEPING,
    *EDGE_BOOKKEEPING,
    *NODE_KEYS,
}


def to_networkx(maze: Maze | AnyGraph) -> Graph:
    """A new MultiDiGraph of the maze, whose attributes are all plain texts and numbers.

    GraphML, GML, GEXF and node-link JSON all take it, and `from_networkx` gives the maze back.
    A position becomes "column" and "row". A warning names any attribute that is left out.

    Args:
        maze: the maze to copy.

    >>> graph = labirinto.to_networkx(labirinto.load("facil"))
    >>> nx.write_gml(graph, "maze.gml")
    >>> labirinto.from_networkx(nx.read_gml("maze.gml")) == labirinto.load("facil")
    True
    """
    graph, left_out = plain_graph(as_maze(maze))
    for sentence in left_out:
        warnings.warn(sentence, stacklevel=2)
    return graph


def plain_graph(maze: Maze) -> tuple[Graph, list[str]]:
    """The graph that `to_networkx` gives, and a sentence for each thing that it leaves out."""
    maze, left_out = maze.storable()
    graph: Any = nx.MultiDiGraph()
    ends = {"start": maze.start, "exit": maze.exit}
    graph.graph = {**maze.texts(), **ends, **_flat([dict(maze.extra)])[0]}

    places = maze.places()
    extras = _flat([place.get("extra", {}) for place in places.values()])
    for (number, place), extra in zip(places.items(), extras, strict=True):
        graph.add_nodes_from([(number, _plain_place(place) | extra)])

    edges = sorted(maze.graph.edges(keys=True))
    stored = [storable(maze.graph.edges[edge], EDGE_KEYS) for edge in edges]
    for (here, there, way), extra in zip(edges, _flat([kept for kept, _ in stored]), strict=True):
        graph.add_edges_from([(here, there, way, {"direction": way} | extra)])
    unstored = (key for _kept, keys in stored for key in keys if key != "direction")
    return graph, left_out + losses(unstored)


def _plain_place(place: Attributes) -> Attributes:
    """A crossroads' own attributes, as texts and numbers."""
    cell = dict(zip(("column", "row"), place.get("at", ()), strict=False))
    # An attribute has one type in a file, so a hazard with the default message is the text "true".
    texts = {"text": place.get("text"), "hazard": spell_hazard(place.get("hazard", ""), "true")}
    return {**cell, **place.get("dangling", {}), **{key: texts[key] for key in texts if texts[key]}}


def _flat(rows: Sequence[Attributes]) -> list[Attributes]:
    """The rows, with any attribute that a file format would alter moved into a JSON "extra"."""
    columns: dict[str, list[Any]] = {}
    for row in rows:
        for key, value in row.items():
            columns.setdefault(key, []).append(value)
    packed = {key for key, values in columns.items() if not _survives(key, values)}

    def flat(row: Attributes) -> Attributes:
        plain = {key: value for key, value in row.items() if key not in packed}
        rest = {key: value for key, value in row.items() if key in packed}
        return plain | {"extra": json.dumps(rest)} if rest else plain

    return [flat(row) for row in rows]


def _survives(key: str, values: Sequence[Any]) -> bool:
    """Whether every format gives this attribute back as it was written."""
    has_safe_name = bool(_GML_KEY.fullmatch(key)) and key.lower() not in _RESERVED
    has_one_type = len(set(map(type, values))) == 1
    # A "name" that is a number could be taken for the number of its crossroads.
    is_label = key == "name" and any(whole_number(value) is not None for value in values)
    return has_safe_name and has_one_type and not is_label and all(map(_is_plain, values))


def _is_plain(value: object) -> bool:
    match value:
        case str():
            return value.isprintable() and value not in ("", "()", "[]")  # GML parses the last two
        case int():
            return abs(value) < 2**31  # GML writes a larger one as a text
        case float():
            return math.isfinite(value)
    return False
