"""Reading and writing GraphML, the format of Gephi, yEd and NetworkX."""

import io
import re
from typing import Any
from warnings import catch_warnings
from xml.etree.ElementTree import ParseError

import networkx as nx
from defusedxml import DefusedXmlException, ElementTree

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.formats.graphs import read_graph
from labirinto.formats.protocol import Content, Hints, NotAMazeError, Written
from labirinto.maze import Maze
from labirinto.maze.to_graph import plain_graph

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read(content: Content, hints: Hints) -> Maze:
    """The maze in a GraphML file."""
    return read_graph(_parse(content.text), hints)


def _parse(text: str) -> Any:
    if "<graphml" not in text:
        raise NotAMazeError(_("This is a web page, a diagram or other XML, not a GraphML maze."))
    try:
        # Parse with defusedxml first: unlike NetworkX, it refuses dangerous XML entities.
        ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
        with catch_warnings(action="ignore"):
            graph = nx.parse_graphml(text.lstrip(), force_multigraph=True, edge_key_type=str)
    except DefusedXmlException:
        raise InputError(_("The XML declares a DOCTYPE, which is not safe. Remove it.")) from None
    except ParseError as error:
        line, column = error.position
        message = _("The XML breaks at column {column}. Export the file again.")
        raise InputError(message.format(column=column + 1), line=line) from None
    except (nx.NetworkXError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        message = _("The GraphML has no graph, or its data do not match its keys.")
        raise InputError(message) from None
    return graph


def write(maze: Maze) -> Written:
    """The graph that `to_networkx` gives."""
    plain, losses = plain_graph(maze)
    graph: Any = nx.create_empty_copy(plain)
    # An edge's key becomes its id, and Gephi needs each id to be different.
    edges = enumerate(plain.edges(data=True))
    graph.add_edges_from((here, there, f"e{index}", data) for index, (here, there, data) in edges)
    buffer = io.BytesIO()
    nx.write_graphml_xml(graph, buffer, named_key_ids=False)
    xml, removed = _NOT_IN_XML.subn(" ", buffer.getvalue().decode())
    message = _("XML cannot hold control characters, so they became spaces.")
    return Written(xml.encode(), [*losses, message] if removed else losses)
