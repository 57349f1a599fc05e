"""Editors to test: without a server, and with one in a thread."""

from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import Thread

import networkx as nx
from hypothesis import strategies as st

from labirinto.common.loopback import Server
from labirinto.editor.app import editor_with_panel
from labirinto.editor.session import Session
from labirinto.formats.protocol import Hints
from tests.support import texts

UNDO, REDO, LOOK = {"do": "undo"}, {"do": "redo"}, {"do": "look"}


def editing(path="meu.json", *edits, minimum=40):
    """A session that has looked at its file, as the page does first, and done these."""
    session = Session(Path(path), Hints(), minimum)
    for request in LOOK, *edits:
        session.perform(request)
    return session


def dig(*corners):
    """The request to dig through these cells, each in line with the one before."""
    cells = [list(corners[0])]
    for x, y in corners[1:]:
        while (last := cells[-1]) != [x, y]:
            cells.append([a + (a < b) - (a > b) for a, b in zip(last, (x, y), strict=True)])
    return {"do": "dig", "cells": cells}


def at(cell, name, text=None):
    """The request to place something, or to write, at a cell."""
    return {"do": name, "cell": list(cell)} | ({} if text is None else {"text": text})


def wall(cell, other):
    return {"do": "wall", "cells": [list(cell), list(other)]}


grid_graph = cache(nx.grid_2d_graph)


@st.composite
def requests(draw, board):
    """Any edit of that board. Half of those at a cell are at a crossroads."""
    floor = grid_graph(board.columns, board.rows)
    path = [draw(st.sampled_from(sorted(floor)) | st.sampled_from(sorted(board.numbers)))]
    for _step in range(draw(st.integers(1, 6))):
        path.append(draw(st.sampled_from(sorted(floor[path[-1]]))))
    cell, text, side = path[0], draw(texts), draw(st.sampled_from("NSLO"))
    choices = [
        *[dig(*path), wall(*path[:2])] * 3,
        dig(*path) | {"do": "erase"},
        *(at(cell, name) for name in ("start", "exit", "hazard", "remove-hazard", "remove-clue")),
        *(at(cell, name, text) for name in ("clue", "death")),
        *({"do": name, "text": text} for name in ("name", "author", "intro")),
        *({"do": name, "side": side} for name in ("grow", "shrink")),
        {"do": "renumber"},
    ]
    return draw(st.sampled_from(choices))


@contextmanager
def serving(path="meu.json", minimum=40):
    """The address of an editor of that file."""
    session = Session(Path(path), Hints(), minimum)
    with editor_with_panel(session) as pages, served(pages) as url:
        yield url


@contextmanager
def served(pages):
    """The address of these pages, served from a thread."""
    with Server(pages) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server.url
        finally:
            server.shutdown()
