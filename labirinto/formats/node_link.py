"""NetworkX's node-link JSON, which is read but not written."""

from typing import Any

import networkx as nx

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.formats.graphs import read_graph
from labirinto.formats.protocol import Hints, NotAMazeError
from labirinto.maze import Maze

_EDGE_LISTS = ("edges", "links")  # NetworkX has used both names


def is_node_link(keys: set[str]) -> bool:
    """Whether a JSON object with these keys is a graph."""
    return "nodes" in keys and not keys.isdisjoint(_EDGE_LISTS)


def read(document: dict[str, Any], hints: Hints) -> Maze:
    """The maze in what `nx.node_link_data` made."""
    edges = next(key for key in _EDGE_LISTS if key in document)
    try:
        graph = nx.node_link_graph(document, edges=edges)
        graph.graph = dict(graph.graph)
    except (LookupError, TypeError, ValueError, AttributeError):
        message = _('The file has "nodes", but they are not in the node-link form of NetworkX.')
        raise NotAMazeError(message) from None
    try:
        return read_graph(graph, hints)
    except InputError as error:
        # Many projects hold graphs that were never meant as mazes.
        if "start" in graph.graph or hints.start:
            raise
        raise NotAMazeError(error.message) from None
