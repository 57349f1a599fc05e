"""Who may import whom."""

import ast
from functools import cache

import networkx as nx
import pytest

from tests.support import ROOT

COMMAND_LAYER = (
    "labirinto.cli",
    "milhao.cli",
    "labirinto.autograder.commands",
    "labirinto.common.commands",
    "labirinto.common.console",
    "labirinto.common.serving",
)


@cache
def imports():
    """Each pair of one of our modules and a name that it imports."""
    pairs = []
    for file in [*ROOT.glob("labirinto/**/*.py"), *ROOT.glob("milhao/**/*.py")]:
        module = ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                pairs += [(module, prefix + alias.name) for alias in node.names]
    return pairs


def is_within(name, *packages):
    return any(name == package or name.startswith(f"{package}.") for package in packages)


@pytest.mark.parametrize(
    ("library", "allowed"),
    [
        ("matplotlib", ["labirinto.views.diagram"]),
        ("click", COMMAND_LAYER),
        ("labirinto.common.console", COMMAND_LAYER),
    ],
)
def test_a_library_is_used_only_in_its_layer(library, allowed):
    users = {module for module, name in imports() if is_within(name, library)}
    assert users
    assert {module for module in users if not is_within(module, *allowed)} == set()


@pytest.mark.parametrize(
    ("package", "allowed"),
    [
        ("labirinto.common", []),
        ("labirinto.autograder", ["labirinto.common"]),
        ("milhao", ["labirinto.common", "labirinto.autograder"]),
    ],
)
def test_what_both_games_use_knows_no_maze(package, allowed):
    used = {name for module, name in imports() if is_within(module, package)}
    ours = {name for name in used if is_within(name, "labirinto", "milhao")}
    assert {name for name in ours if not is_within(name, package, *allowed)} == set()


@pytest.mark.parametrize(
    "package", ["maze", "formats", "checks", "analysis", "layout", "generation", "diagram"]
)
def test_the_maze_imports_nothing_of_the_grader(package):
    grader = (
        "labirinto.autograder",
        "labirinto.referee",
        "labirinto.referee.classwork",
        "labirinto.batch",
    )
    used = {name for module, name in imports() if is_within(module, f"labirinto.{package}")}
    assert used
    assert {name for name in used if is_within(name, *grader)} == set()


def test_the_parts_of_the_autograder_import_each_other_in_no_circle():
    graph = nx.DiGraph(
        (module.split(".")[2], name.split(".")[2])
        for module, name in imports()
        if module.startswith("labirinto.autograder.") and is_within(name, "labirinto.autograder")
    )
    assert graph.has_edge("judging", "runner")
    assert [cycle for cycle in nx.simple_cycles(graph) if len(cycle) > 1] == []
