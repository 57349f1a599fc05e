"""A finding's whole wording and its line, in files that have a line for each key."""

import json

import pytest

import labirinto
from labirinto.checks import examine
from labirinto.checks.sameness import fingerprint
from tests.support import cistern, linked, put, read, rows, run


def changed(**places):
    document = cistern()
    for name, keys in places.items():
        document["crossroads"].setdefault(name[1:], {}).update(keys)
    return document


def renumbered(old, new):
    document = cistern()
    document["crossroads"][new] = document["crossroads"].pop(old)
    return document


EIGHT = "11 L 12", "12 S 13", "13 L 14", "14 N 15", "15 O 16", "16 N 11"


@pytest.mark.parametrize(
    ("document", "code", "crossroads", "key", "words"),
    [
        (
            changed(n4={"N": 20}),
            "unknown-crossroads",
            (4, 20),
            '"N": 20',
            "4 goes north to 20, but there is no crossroads 20. Did you mean 2?",
        ),
        (
            renumbered("4", "40"),
            "unknown-crossroads",
            (2, 5, 4),
            '"S": 4',
            "2 and 5 lead to 4, but there is no crossroads 4. Should 40 be numbered 4?",
        ),
        (
            changed(n4={"N": None, "O": 2}),
            "unmatched-passage",
            (2, 4),
            '"S": 4',
            "2 goes south to 4, but 4 comes back going west.",
        ),
        (
            changed(n1={"at": [0, 7]}),
            "impossible-geometry",
            (1, 2),
            '"at": [',
            "1 goes east to 2, but 2 at [2, 0] is not straight east of 1 at [0, 7]. "
            'Did you mean "at": [0, 0] for 1?',
        ),
        (
            changed(n1={"at": [5, 0]}),
            "impossible-geometry",
            (1, 2),
            '"at": [',
            'Correct "at" or the direction',
        ),
        (
            linked("1 L 2", "7 N 4", "4 N 5", "5 N 7"),
            "impossible-geometry",
            (4, 7, 5),
            '"S": 7',
            "it goes south from 4 to 7, 7 to 5 and 5 to 4, never goes north, and yet returns to 4.",
        ),
        (
            linked("1 L 2", *EIGHT, "12 N 17", "17 L 18"),
            "passages-cross",
            (11, 12, 13, 14, 15, 16),
            '"11": {',
            "passages cross near 11, 12, 13, 14, 15 and 16.",
        ),
    ],
)
def test_the_words_and_the_line(document, code, crossroads, key, words):
    text = json.dumps(document, indent=1)
    findings = labirinto.check(read(text), min_crossroads=0)
    (found,) = (each for each in findings if each.code == code)
    assert words in found.message
    assert found.crossroads == crossroads
    assert text.splitlines()[found.line - 1].strip().startswith(key)


def test_each_part_of_a_maze_is_judged_for_its_geometry():
    maze = read(linked("1 L 2", "4 N 5", "5 N 6", "6 N 4", *EIGHT))
    found = {each.code for each in labirinto.check(maze)}
    assert {"impossible-geometry", "passages-cross"} <= found


def test_a_missing_side_does_not_disguise_a_copy():
    assert fingerprint(read(changed(n2={"S": None}))) == fingerprint(read(cistern()))


def test_a_passage_back_to_the_start_is_not_a_wall():
    ring = "1 L 3", "3 S 4", "4 O 5", "5 S 2"
    assert fingerprint(read(linked(*ring, "5 N 1"))) != fingerprint(read(linked(*ring)))


def test_a_copy_names_its_twin_and_unreadable_files_are_no_twins(folder):
    for name in "a.json", "b.json":
        put(name, cistern())
    for name in "c.json", "d.json":
        put(name, '{"start": 1, "exit": 2, "crossroads": {"1": {} "2": {}}}')
    found = {name: row["findings"] for name, row in rows(".")[1].items()}
    assert "same maze as b.json" in found["a.json"][0]["message"]
    assert [each["code"] for each in found["c.json"]] == ["unreadable"]
    assert run("check", "c.json").stdout.rstrip().endswith("^")


@pytest.mark.parametrize(
    ("passages", "hazards", "padding"),
    [
        (["1 L 4", "4 L 2", "2 L 5", "1 S 3"], [3], (4, 5)),
        (["4 L 1", "1 L 3", "3 L 5", "1 N 6", "6 N 2", "2 N 7"], [3], (5, 6, 7)),
        (["1 L 3", "3 L 4", "4 S 5", "5 S 2"], [3], (5,)),
    ],
    ids=["plain and behind the exit", "ends on a straight count", "a blocked exit hides nothing"],
)
def test_what_pads_the_count(passages, hazards, padding):
    maze = read(linked(*passages, hazards=hazards))
    size = len(maze.graph)
    (found,) = (f for f in labirinto.check(maze, min_crossroads=size) if f.code == "padded-count")
    assert (found.crossroads, found.line) == (padding, maze.source.line(padding[0]))
    assert f"minimum of {size} is met only by counting {padding[0]}" in found.message
    assert f"That leaves {size - len(padding)}." in found.message


def test_a_collision_names_its_crossroads_and_their_line():
    found = labirinto.check(read(changed(n9={"at": [1, 0]})))
    assert [(f.crossroads, f.line) for f in found if f.code == "passages-cross"] == [((1, 2, 9), 5)]


@pytest.mark.parametrize(
    ("document", "code", "crossroads", "words"),
    [
        (changed(n2={"hazard": True}), "exit-unreachable", (2,), "start (1) to the exit (5)"),
        (changed(n9={"at": [9, 9]}), "unreachable-crossroads", (9,), "stand on 9:"),
        (
            changed(n8={"at": [1, -1], "S": 9}, n9={"at": [1, 1], "N": 8}),
            "passages-cross",
            (1, 2, 8, 9),
            "from 1 to 2 crosses the one from 8 to 9 at [1, 0]",
        ),
    ],
)
def test_a_finding_names_its_crossroads(document, code, crossroads, words):
    (found,) = (each for each in labirinto.check(read(document)) if each.code == code)
    assert (found.crossroads, words in found.message) == (crossroads, True)


def test_too_few_says_how_many_more():
    (found,) = labirinto.check(read(cistern()), min_crossroads=8)
    assert (
        "Only 5 crossroads are joined to the start; the minimum is 8. Add 3 more" in found.message
    )


def test_a_number_that_is_not_there_is_neither_counted_nor_walked_through():
    document = changed(n1={"N": 8})
    del document["crossroads"]["4"]
    count, found = examine(read(document), 0)
    assert count == 3
    assert [each.crossroads for each in found] == [(1, 8), (2, 5, 4)]
