"""Small mazes, random mazes, and ways to run the command."""

import copy
import json
import os
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

import networkx as nx
import pytest
from click.testing import CliRunner
from hypothesis import strategies as st

import labirinto
from labirinto.cli import main

ROOT = Path(__file__).parent.parent
REAL_MAZES = ROOT.parent / "shared" / "mazes"
needs_real_mazes = pytest.mark.skipif(not REAL_MAZES.is_dir(), reason="no sample of real mazes")

STEP = {"N": (0, -1), "S": (0, 1), "L": (1, 0), "O": (-1, 0)}
BACK = {"N": "S", "S": "N", "L": "O", "O": "L"}

_CISTERN = {
    "format": 1,
    "name": "O poço",
    "intro": "A água apagou a tocha.",
    "start": 1,
    "exit": 5,
    "crossroads": {
        "1": {"at": [0, 0], "L": 2},
        "2": {"at": [2, 0], "S": 4, "L": 3, "O": 1, "text": "Há um vento a leste."},
        "3": {"at": [3, 0], "O": 2, "hazard": "Você cai."},
        "4": {"at": [2, 1], "N": 2, "L": 5},
        "5": {"at": [3, 1], "O": 4},
    },
}


def cistern():
    """A sound maze of five crossroads, as a document to change."""
    return copy.deepcopy(_CISTERN)


def as_json(document):
    """The document with `start` on line 2, `exit` on line 3, and crossroads from line 5."""
    rows = ",\n".join(f'"{n}": {json.dumps(c)}' for n, c in document["crossroads"].items())
    rest = {k: v for k, v in document.items() if k not in ("start", "exit", "crossroads")}
    return (
        "{" + "".join(f"{json.dumps(k)}: {json.dumps(v)}, " for k, v in rest.items()) + "\n"
        f'"start": {document["start"]},\n"exit": {document["exit"]},\n"crossroads": {{\n{rows}}}}}'
    )


def read(content, suffix=".txt", **hints):
    """The maze in a document, a text or bytes."""
    content = as_json(content) if isinstance(content, dict) else content
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "maze" + suffix)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return labirinto.load(file, **hints)


def refusal(content, suffix=".txt", **hints):
    with pytest.raises(labirinto.InputError) as caught:
        read(content, suffix, **hints)
    return caught.value


def linked(*passages, start=1, exit=2, hazards=()):
    """A document without positions, from passages such as "1 L 2", stated from both ends."""
    places = {}
    for passage in passages:
        here, way, there = passage.split()
        places.setdefault(here, {})[way] = int(there)
        places.setdefault(there, {})[BACK[way]] = int(here)
    for number in hazards:
        places[str(number)]["hazard"] = True
    return {"start": start, "exit": exit, "crossroads": places}


def without_positions(document):
    places = document["crossroads"].items()
    bare = {n: {k: v for k, v in place.items() if k != "at"} for n, place in places}
    return document | {"crossroads": bare}


def codes(maze, minimum=0):
    return [found.code for found in labirinto.check(maze, min_crossroads=minimum)]


texts = (
    st.text(st.characters(exclude_categories=("Cs", "Cc", "Cn")), max_size=12)
    | st.lists(st.sampled_from([*";,\"'\\\n=+-|#<&:/ n1çã", "sim", "//"]), max_size=8).map("".join)
).map(str.strip)


@st.composite
def documents(draw, side=6, loops=True, words=False):
    """A sound maze with at least one hazard, made without the package's own generator."""
    random = draw(st.randoms(use_true_random=True))
    grid = nx.grid_2d_graph(draw(st.integers(3, side)), draw(st.integers(2, side)))
    for edge in grid.edges:
        grid.edges[edge]["weight"] = random.random()
    graph = nx.minimum_spanning_tree(grid)
    exit_, *others = random.sample(ends := [c for c in graph if graph.degree[c] == 1], len(ends))
    hazards = others[: random.randint(1, len(others))]
    inner = [cell for cell in graph if cell != exit_ and cell not in hazards]
    if loops:
        share = random.choice([0, 0.2, 0.7])
        graph.add_edges_from(e for e in grid.subgraph(inner).edges if random.random() < share)
    number = dict(zip(graph, random.sample(range(3 * len(graph)), len(graph)), strict=True))
    places = {str(number[x, y]): {"at": [2 * x, 3 * y]} for x, y in graph}
    for (x, y), (way, (dx, dy)) in product(graph, STEP.items()):
        if graph.has_edge((x, y), (x + dx, y + dy)):
            places[str(number[x, y])][way] = number[x + dx, y + dy]
    for cell in hazards:
        places[str(number[cell])]["hazard"] = (words and draw(texts)) or True
    document = {"start": number[random.choice(inner)], "exit": number[exit_], "crossroads": places}
    if words:
        document |= {key: draw(texts) for key in ("name", "author", "intro")}
        places[str(document["start"])]["text"] = draw(texts)
    return document


def collisions_by_painting(passages, cells):
    """How many cells are used twice, found the slow way. Fails on a direction that is not true."""
    painted = list(cells.values())
    for here, ways in passages.items():
        for way, there in ways.items():
            (x, y), (dx, dy) = cells[here], STEP[way]
            length = (cells[there][0] - x) * dx + (cells[there][1] - y) * dy
            assert length > 0
            assert cells[there] == (x + dx * length, y + dy * length)
            if way in "SL":
                painted += [(x + dx * step, y + dy * step) for step in range(1, length)]
    return len(painted) - len(set(painted))


def run(*args, typed=None):
    """The command, in this process."""
    return CliRunner().invoke(main, [str(arg) for arg in args], typed, catch_exceptions=False)


def spawn(*args, typed=b"", package="labirinto", **environment):
    """The command, as a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", package, *map(str, args)],
        input=typed,
        capture_output=True,
        env=os.environ | {"PYTHONPATH": str(ROOT)} | environment,
        check=False,
    )


def put(name, content):
    """Write a document or a text to a file, making its folder."""
    file = Path(name)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes((as_json(content) if isinstance(content, dict) else content).encode())
    return file


def assert_fair(maze):
    """Hazards are at dead ends, each with a hint that names its way, and every loop has a text."""
    words = {"N": "norte", "S": "sul", "L": "leste", "O": "oeste"}
    told = maze.attribute("text")
    for hazard in maze.hazards():
        ((back, before),) = maze.ways(hazard).items()
        assert words[BACK[back]] in told[before].lower()
    assert nx.is_forest(maze.undirected.subgraph(maze.graph.nodes - told.keys()))


def rows(*args):
    """The status of `check --json`, and its row for each file."""
    result = run("check", *args, "--json", "--min-crossroads", 5)
    return result.exit_code, {
        Path(row["file"]).as_posix(): row for row in json.loads(result.stdout)
    }
