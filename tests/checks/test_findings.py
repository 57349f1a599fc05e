import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import labirinto
from labirinto.checks import examine
from labirinto.checks.repair import repair
from labirinto.checks.sameness import fingerprint
from tests.support import BACK, as_json, cistern, codes, documents, linked, read, without_positions


def findings(content, minimum=0):
    return labirinto.check(read(content), min_crossroads=minimum)


def changed(number, **keys):
    document = cistern()
    document["crossroads"].setdefault(str(number), {}).update(keys)
    return document


@given(documents(), st.booleans())
def test_a_sound_maze_passes(document, bare):
    maze = read(without_positions(document) if bare else document)
    assert examine(maze, 0) == (len(document["crossroads"]), [])


FAULTS = {
    "missing side": {"unmatched-passage"},
    "wrong number": {"unmatched-passage"},
    "wrong direction": {"unmatched-passage"},
    "unknown number": {"unknown-crossroads"},
    "deleted crossroads": {"unknown-crossroads"},
    "renumbered crossroads": {"unknown-crossroads"},
    "wrong position": {"impossible-geometry"},
    "unknown key": {"unknown-key"},
    "repeated direction": {"duplicate-key"},
    "repeated crossroads": {"duplicate-key"},
}


@pytest.mark.parametrize("fault", FAULTS)
@given(document=documents(), data=st.data())
def test_one_planted_fault_is_one_finding_that_names_its_place(fault, document, data):
    places = document["crossroads"]
    plain = [n for n in places if int(n) not in (document["start"], document["exit"])]
    label = data.draw(st.sampled_from([n for n in plain if "hazard" not in places[n]] or [None]))
    assume(label)
    place = places[label]
    way = data.draw(st.sampled_from([way for way in "NSLO" if way in place]))
    if fault == "missing side":
        del place[way]
    elif fault == "wrong number":
        place[way] = int(data.draw(st.sampled_from([n for n in places if int(n) != place[way]])))
    elif fault == "wrong direction":
        assume(free := [other for other in "NSLO" if other not in place])
        place[data.draw(st.sampled_from(free))] = place.pop(way)
    elif fault == "unknown number":
        place[way] = 999
    elif fault == "deleted crossroads":
        del places[label]
    elif fault == "renumbered crossroads":
        places["999"] = places.pop(label)
    elif fault == "wrong position":
        place["at"] = [101, 101]
    elif fault == "unknown key":
        place["txet"] = "?"
    text = as_json(document)
    if fault == "repeated direction":
        text = text.replace(f'"{label}": {{', f'"{label}": {{"{way.lower()}": {document["exit"]}, ')
    elif fault == "repeated crossroads":
        text = text[:-2] + f',\n"{label}": {{}}}}}}'
    (found,) = findings(text)
    assert found.code in FAULTS[fault]
    assert int(label) in found.crossroads
    assert found.line >= 5


@pytest.mark.parametrize(
    ("document", "code", "line", "words"),
    [
        (
            changed(4, N=1),
            "unmatched-passage",
            8,
            "2 goes south to 4, but 4 goes north to 1. Did you mean 2?",
        ),
        (changed(4, N=None), "unmatched-passage", 6, 'Add "N": 2 to 4'),
        (changed(4, N=None, O=2), "unmatched-passage", 6, "number the corner"),
        (changed(4, N=None, S=2), "unmatched-passage", 6, 'change one of the two to "N"'),
        (changed(5, N=4, O=4), "unmatched-passage", 9, "5 goes north to 4"),
        (changed(1, S=4), "unmatched-passage", 5, "remove that passage"),
        (changed(1, N=1), "unmatched-passage", 5, "to itself"),
        (changed(4, N=20), "unknown-crossroads", 8, "Did you mean 2?"),
        (changed(4, S=20), "unknown-crossroads", 8, "Add it"),
        (cistern() | {"start": 9}, "unknown-crossroads", 2, "The start is 9"),
        (cistern() | {"exit": 9}, "unknown-crossroads", 3, "The exit is 9"),
        (cistern() | {"exit": 1}, "bad-endpoint", 3, "both"),
        (changed(1, hazard=True), "bad-endpoint", 2, "The start, 1"),
        (changed(5, hazard=True), "bad-endpoint", 3, "The exit, 5"),
        (changed(4, hazard=True), "exit-unreachable", 8, "blocked at 4"),
        (changed(9, at=[9, 9]) | {"exit": 9}, "exit-unreachable", 10, "Walls cut"),
        (changed(4, at=[1, 2]), "impossible-geometry", 8, '"at": [2, 1] for 4'),
        (changed(9, at=[9, 9]), "unreachable-crossroads", 10, "walls are in the way"),
        (cistern() | {"exit": 4}, "unreachable-crossroads", 9, "ends the game first"),
        (changed(3, hazard=False), "no-hazard", None, "there is no hazard"),
        (changed(2, perigu="x"), "unknown-key", 6, 'Did you mean "perigo"?'),
        (cistern() | {"autr": "x"}, "unknown-key", 1, 'Did you mean "autor"?'),
    ],
)
def test_a_finding_says_where_and_what_to_do(document, code, line, words):
    (found,) = findings(document)
    assert (found.code, found.line) == (code, line)
    assert words in found.message


def test_only_joined_crossroads_count_and_a_hazard_does_not_cut_them_off():
    document = linked("1 L 2", "1 S 3", "3 L 4", "8 L 9", hazards=[3])
    count, found = examine(read(document), 5)
    assert count == 4
    assert "Only 4 crossroads" in found[0].message


def test_plain_points_on_a_corridor_pad_the_count():
    maze = read(linked("1 L 4", "4 L 2", "1 S 3", hazards=[3]))
    assert codes(maze, 3) == []
    assert [(f.code, f.crossroads) for f in labirinto.check(maze, min_crossroads=4)] == [
        ("padded-count", (4,))
    ]


def test_north_north_and_back_is_impossible_with_or_without_positions():
    document = linked("1 N 4", "4 N 5", "5 N 1", "1 L 2", "1 O 3", hazards=[3])
    assert codes(read(document)) == ["impossible-geometry"]
    for number, place in document["crossroads"].items():
        place["at"] = [0, int(number)]
    assert codes(read(document)) == ["impossible-geometry"]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({4: [1, 1], 5: [3, 1], 6: [2, 0], 7: [2, 2]}, "crosses the one from 6 to 7 at [2, 1]"),
        ({4: [1, 1], 5: [10**9, 1], 6: [2, 1], 7: [2, 2]}, "runs through 6"),
        ({4: [1, 1], 5: [3, 1], 6: [3, 1], 7: [3, 2]}, "5 and 6 share the cell [3, 1]"),
    ],
)
def test_collisions_by_position(cells, words):
    document = linked("4 L 5", "6 S 7", start=4, exit=5)
    for number, cell in cells.items():
        document["crossroads"][str(number)]["at"] = cell
    (found,) = (f for f in findings(document) if f.code == "passages-cross")
    assert words in found.message


@given(documents(), st.sampled_from(["NSLO", "SNLO", "LOSN", "LONS", "SNOL"]), st.data())
def test_a_maze_is_the_same_turned_mirrored_and_renumbered(document, turned, data):
    rename = dict(zip("NSLO", turned, strict=True))
    places = {
        str(500 - int(n)): {
            rename.get(k, k): 500 - v if k in rename else v for k, v in place.items()
        }
        for n, place in document["crossroads"].items()
    }
    twin = {"start": 500 - document["start"], "exit": 500 - document["exit"], "crossroads": places}
    places["900"] = {}
    assert fingerprint(read(twin)) == fingerprint(read(document))
    place = places[data.draw(st.sampled_from(sorted(places.keys() - {"900"})))]
    place["hazard"] = not place.get("hazard")
    assert fingerprint(read(twin)) != fingerprint(read(document))


@given(documents(), st.booleans())
def test_repair_restores_a_maze_stated_from_one_end(document, bare):
    document = without_positions(document) if bare else document
    whole = read(document)
    for place in document["crossroads"].values():
        place.pop("N", None)
        place.pop("L", None)
    mended, additions = repair(read(document))
    assert mended == whole
    assert all(whole.ways(there)[BACK[way]] == here for here, way, there in additions)


@pytest.mark.parametrize(
    "places",
    [
        {"1": {"L": 2}, "2": {"N": 1}},
        {"1": {"L": 2}, "2": {"O": 9}},
        {"1": {"L": 2}, "2": {}, "3": {"L": 2}},
        {"1": {"L": 2, "S": 2}, "2": {}},
        {"1": {"L": 2, "at": [0, 0]}, "2": {"at": [0, 1]}},
        {"1": {"N": 2}, "2": {"N": 3}, "3": {"N": 1}},
    ],
    ids=["corner", "wrong number", "two claims", "two ways", "against at", "circle"],
)
def test_repair_leaves_what_is_in_doubt(places):
    assert repair(read({"start": 1, "exit": 2, "crossroads": places}))[1] == []


def test_the_same_walls_with_another_exit_or_start_are_another_maze():
    fork = "1 L 2", "2 L 3", "2 S 4", "4 L 5", "4 O 6"
    ends = (1, 3), (1, 5), (1, 6), (4, 5)
    assert len({fingerprint(read(linked(*fork, start=a, exit=b))) for a, b in ends}) == len(ends)


@pytest.mark.parametrize("passage", ["2 L 3", "4 L 3"], ids=["behind the exit", "walled off"])
def test_a_hazard_that_no_player_can_reach_is_as_good_as_none(passage):
    found = findings(linked("1 L 2", passage, hazards=[3]))
    assert [f.code for f in found] == ["unreachable-crossroads", "no-hazard"]
    assert "no hazard can be reached" in found[1].message
