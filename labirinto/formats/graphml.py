"""GraphML, for Gephi, yEd and NetworkX. It reads back whole."""

import io
import json
import math
import re
from collections.abc import Container, Iterator
from typing import Any
from warnings import catch_warnings
from xml.etree.ElementTree import ParseError

import networkx as nx
from defusedxml import DefusedXmlException, ElementTree

from labirinto.common.errors import InputError
from labirinto.common.json_text import parse_json
from labirinto.common.language import _
from labirinto.common.text import shorten
from labirinto.compass import DIRECTIONS
from labirinto.formats.draft import Draft
from labirinto.formats.protocol import Content, Hints, NotAMazeError, Written
from labirinto.maze import Maze
from labirinto.maze.vocabulary import (
    CROSSROADS_KEYS,
    MAZE_KEYS,
    meaning,
    spell_hazard,
    spellings,
    whole_number,
)

_HEADING = ("name", "author", "intro", "start", "exit")
_LABELS = ("id", "label", "name")
_NODE_KEYS = (
    {word: key for word, key in CROSSROADS_KEYS.items() if key != "at" and word not in ("e", "w")}
    | spellings(column="coluna", row="linha", extra="")
    | dict.fromkeys(_LABELS, "label")
)
_EDGE_KEYS = spellings(direction="direcao")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read(content: Content, hints: Hints) -> Maze:
    """The maze in a directed graph whose edges have a "direction"."""
    graph = _numbered(_parse(content.text))
    draft = Draft(lambda *_address: None)
    heading = _stated(graph.graph, {})
    for key, value in [*_known(heading, MAZE_KEYS, _HEADING), *_extras(heading)]:
        draft.state(key, value)
    ignored = set[str]()
    for entry, (label, own) in enumerate(graph.nodes(data=True)):
        data = _stated(own, graph.graph.get("node_default", {}))
        draft.add(entry, label, _pairs(graph, label, data))
        ignored.update(key for key in data if meaning(key, _NODE_KEYS) is None)
    if ignored:
        message = _("These attributes of the nodes were not read: {keys}.")
        draft.notes.append(message.format(keys=shorten(", ".join(sorted(ignored)), 120)))
    return draft.finish(hints, {})


def _stated(own: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    """The attributes that have a value. For one that has none, igraph writes NaN."""
    values = (defaults | own).items()
    return {str(k): v for k, v in values if not (isinstance(v, float) and math.isnan(v))}


def _known(
    data: dict[str, Any], spelt: dict[str, str], wanted: Container[str]
) -> list[tuple[str, Any]]:
    return [(key, value) for key, value in data.items() if meaning(key, spelt) in wanted]


def _numbered(graph: Any) -> Any:
    """igraph and yEd call the nodes n0, n1..., and keep their own names in an attribute."""
    if any(whole_number(node) is None for node in graph):
        for key in _LABELS:
            numbers = {node: whole_number(label) for node, label in graph.nodes(data=key)}
            if len(set(numbers.values()) - {None}) == len(graph):
                return nx.relabel_nodes(graph, {node: str(n) for node, n in numbers.items()})
    return graph


def _parse(text: str) -> Any:
    if "<graphml" not in text:
        raise NotAMazeError(_("This is a web page, a diagram or other XML, not a GraphML maze."))
    try:
        # Only this parser refuses entities that expand or fetch; NetworkX's own would not.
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
    if not graph.is_directed():
        raise InputError(_("The graph must be directed, with an edge for each side of a passage."))
    return graph


def _pairs(graph: Any, label: str, data: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    at = {meaning(key, _NODE_KEYS): value for key, value in data.items()}
    if "column" in at or "row" in at:
        yield "at", [at.get("column"), at.get("row")]
    for _here, there, key, own in graph.out_edges(label, keys=True, data=True):
        edge = _stated(own, graph.graph.get("edge_default", {}))
        way = str(next((value for _key, value in _known(edge, _EDGE_KEYS, ["direction"])), key))
        if meaning(way, CROSSROADS_KEYS) not in DIRECTIONS:
            message = _('The edge from {a} to {b} needs a "direction": N, S, L or O.')
            raise InputError(message.format(a=shorten(label), b=shorten(there)))
        yield way, there
    yield from _known(data, _NODE_KEYS, (*DIRECTIONS, "text", "hazard"))
    yield from _extras(data)


def _extras(data: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    pairs = parse_json(str(data.get("extra") or "{}"))
    if isinstance(pairs, tuple):
        yield from (pair for pair in pairs if pair[0] not in ("format", "crossroads"))


def write(maze: Maze) -> Written:
    """The graph, with flat attributes, since GraphML has no lists or objects."""
    graph: Any = nx.MultiDiGraph()
    graph.graph = _flat({key: getattr(maze, key) for key in (*_HEADING, "extra")})
    for number, place in maze.places().items():
        at = dict(zip(("column", "row"), place.get("at", ()), strict=False))
        # One attribute has one type, so the stock hazard is the text "true".
        hazard = "true" if place.get("hazard") is True else spell_hazard(place.get("hazard") or "")
        data = {"text": place.get("text"), "hazard": hazard, "extra": place.get("extra")}
        graph.add_node(number, **_flat(at | place.get("dangling", {}) | data))
    for index, (here, there, way) in enumerate(sorted(maze.graph.edges(keys=True))):
        graph.add_edge(here, there, key=f"e{index}", direction=way)
    buffer = io.BytesIO()
    nx.write_graphml_xml(graph, buffer, named_key_ids=False)
    xml, removed = _NOT_IN_XML.subn(" ", buffer.getvalue().decode())
    message = _("XML cannot hold control characters, so they became spaces.")
    return Written(xml.encode(), [message] if removed else [])


def _flat(data: dict[str, Any]) -> dict[str, Any]:
    return {
        key: json.dumps(dict(value)) if key == "extra" else value
        for key, value in data.items()
        if value or value == 0
    }
