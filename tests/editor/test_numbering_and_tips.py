"""What the editor shares with `convert` and `analyze`."""

import json

import pytest
from hypothesis import given

import labirinto
from labirinto.analysis.clues import unwarned
from labirinto.layout.numbering import new_numbers, renumbered
from tests.support import cistern, codes, documents, linked, put, read, run

pytestmark = pytest.mark.usefixtures("folder")


def by_cell(maze):
    """The maze with cells in place of its numbers."""
    cells, passages = maze.positions(), maze.passages()
    places = {
        cells[n]: (place, {way: cells[there] for way, there in passages[n].items()})
        for n, place in maze.places().items()
    }
    return places, cells[maze.start], cells[maze.exit], maze.name


@given(documents(words=True))
def test_renumbering_gives_the_same_maze_in_reading_order(document):
    maze = read(document)
    after = renumbered(maze, new_numbers(maze))
    assert by_cell(after) == by_cell(maze)
    rows_first = sorted(after.graph, key=lambda n: after.positions()[n][::-1])
    assert rows_first == list(range(1, len(maze.graph) + 1))


def test_convert_renumbers_only_when_asked_and_says_what_changed():
    put("a.json", linked("30 L 10", "10 S 20", start=30, exit=20))
    run("convert", "a.json", "b.json")
    assert set(labirinto.load("b.json").graph) == {10, 20, 30}
    assert "10 -> 2, 20 -> 3 and 30 -> 1" in run("convert", "a.json", "c.json", "--renumber").stderr
    assert labirinto.load("c.json") == read(linked("1 L 2", "2 S 3", exit=3))


def test_a_number_that_is_not_there_does_not_come_to_name_a_crossroads():
    document = linked("10 L 20", start=10, exit=1)
    document["crossroads"]["20"]["S"] = 2
    maze = read(document)
    assert codes(renumbered(maze, new_numbers(maze))).count("unknown-crossroads") == 2


def test_a_page_of_a_maze_that_cannot_be_won_comes_with_a_warning():
    maze = labirinto.generate(seed=1)
    labirinto.save(maze, "bom.json")
    maze.graph.nodes[labirinto.solve(maze).route[-2]]["hazard"] = True
    labirinto.save(maze, "ruim.json")
    result = run("convert", "ruim.json", "ruim.html")
    assert (result.exit_code, "meets a hazard" in result.stderr) == (0, True)
    assert "Warning" not in run("convert", "bom.json", "bom.html").stderr
    assert "Warning" not in run("convert", "ruim.json", "ruim.csv").stderr


def test_every_way_into_a_hazard_that_a_player_can_take_needs_a_clue():
    ring = "1 L 2", "2 S 3", "1 S 4", "4 L 3"
    behind = "3 L 7", "7 L 8", "2 L 5", "5 L 6"  # a hazard, and the exit
    document = linked(*ring, *behind, exit=5, hazards=(3, 6, 8))
    assert unwarned(read(document)) == {3: [2, 4]}
    document["crossroads"]["2"]["text"] = "Pingos ao sul."
    assert unwarned(read(document)) == {3: [4]}


def test_the_tip_is_in_analyze_and_is_no_finding():
    document = cistern()
    assert "Tip" not in run("analyze", put("a.json", document)).stdout
    del document["crossroads"]["2"]["text"]
    said = " ".join(run("analyze", put("a.json", document)).stdout.split())
    assert "Hazard 3 has no clue just before it. A sound or a smell at 2 would" in said
    assert json.loads(run("analyze", "a.json", "--json").stdout)["hazards"] == 1
    assert codes(read(document)) == []
