import codecs
import json

import pytest
from hypothesis import given

from labirinto.files import encode
from labirinto.formats.protocol import NotAMazeError
from tests.support import ROOT, as_json, cistern, codes, documents, read, refusal

CLEAN = json.dumps(cistern(), ensure_ascii=False, indent=1)
SCHEMA = json.loads((ROOT / "docs" / "maze.schema.json").read_bytes())


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace('"start"', '" Início "').replace('"exit": 5', '"SAIDA": " 5"'),
        CLEAN.replace('"L"', '"east"').replace('"O"', '"w"').replace('"N": 2', '"Norte": 2.0'),
        CLEAN.replace('"hazard": "', '"N": null, "Perigo": "  ').replace('"4":', '"04":'),
    ],
)
def test_as_people_save_and_type_it(saved):
    maze = read(saved)
    assert maze == read(cistern())
    assert codes(maze) == []


@pytest.mark.parametrize(
    ("wrong", "line", "cause"),
    [
        ('{"start": 1\n"exit": 2}', 1, "column 12. A comma is missing"),
        ('{\n"start": 1,\n}', 2, "Remove the comma"),
        ("{\n“start”: 1}", 2, "Curly quotes"),
        ('{"name": "A”,\n"start": 1}', 1, "Curly quotes"),
        ("{'start': 1}", 1, "not single ones"),
        ("{start: 1}", 1, "key in double quotes"),
        ('{"start" 1}', 1, "colon is missing"),
        ('{"start": 01}', 1, "zero in front"),
        ('{"hazard": True}', 1, "A value should come"),
        ('{"name": "A,\n"start": 1}', 1, "must end with"),
        ('{"name": "o "rei" dorme"}', 1, "part of the text"),
        ('{"name": "C:\\dados"}', 1, "backslash twice"),
        ("{\n// oi\n}", 2, "no comments"),
        ('{\n\xa0"start": 1}', 2, "invisible"),
        ('{"crossroads": {\n"1": {}\n}\n', 3, "ends too soon"),
        ('{"start": 1}\n}', 2, "an extra }"),
        ('{"at": [1, 2}', 1, "does not match"),
    ],
)
def test_a_syntax_error_names_its_line_and_cause(wrong, line, cause):
    error = refusal(wrong, ".json")
    assert (error.line, error.excerpt[-1]) == (line, "^")
    assert cause in error.message


@pytest.mark.parametrize("wrong", [[], [[1]], {"a": {}}, -1, 1.5, 10**20])
@pytest.mark.parametrize(
    "path",
    [["format"], ["name"], ["start"], ["crossroads"], ["crossroads", "2"]]
    + [["crossroads", "2", key] for key in ("S", "at", "text", "hazard")],
)
def test_the_wrong_shape_at_any_depth_is_refused(path, wrong):
    document = parent = cistern()
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = wrong
    if path[-1] == "2" and isinstance(wrong, dict):
        assert "unknown-key" in codes(read(document))
    else:
        assert refusal(json.dumps(document, indent=1)).line


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (bytes(range(256)), "not a text file"),
        (b"PK\x03\x04\0\0\xff", "zip"),
        ("[1, 2]", "A maze is an object"),
        ("null", "A maze is an object"),
        ("{}", 'no "crossroads"'),
        ('{"crossroads": {"1": {}}}', "--start"),
        ('{"format": 2, "rooms": 7}', "newer release"),
        ('{"crossroads": ' + "[" * 100_000, "nested deeper"),
        ('{"x": ' + "[" * 40 + "]" * 40 + ', "crossroads": {}}', "nested deeper"),
        ('{"start": ' + "9" * 5000 + "}", "thousands of digits"),
    ],
    ids=range(11),
)
def test_what_is_no_maze(content, cause):
    assert cause in refusal(content, ".json").message


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "jogo", "scripts": {"start": "node ."}, "deps": {"exit": "0.1.2"}}',
        '{\n  // Java\n  "java.project.sourcePaths": ["src"],\n}',
        '{"format": 1, "propositions": [{"text": "Qual a saída: 5", "answer": true}]}',
        '{"format": "esm"}',
        '[{"key": "ctrl+n"}]',
        "{}",
    ],
)
def test_another_tools_json_is_no_broken_maze(text):
    assert isinstance(refusal(text, ".json"), NotAMazeError)


@pytest.mark.parametrize(
    "text",
    [
        "",
        '{"format": 1, "name": "O po',
        '{"start": 1, "exit": 2, "crosroads": {}}',
        '{"salas": [{"id": 1, "norte": 2}]}',
        '{"turma": "B", "encruzilhadas": {"1": {},}}',
        "{'turma': 'B', \"sala\": 3, 'início': 1}",
        CLEAN[1:],
        f"[{CLEAN}]",
    ],
    ids=range(8),
)
def test_a_broken_maze_is_not_taken_for_another_tools_json(text):
    assert not isinstance(refusal(text, ".json"), NotAMazeError)


def test_unknown_keys_and_numbers_survive_a_rewrite():
    document = cistern() | {"$schema": "maze.schema.json", "turma": {"b": [1, None]}}
    document["crossroads"]["2"] |= {"N": 77, "cor": "azul"}
    assert json.loads(encode(read(document), ".json").data) == document


@pytest.fixture(scope="module")
def validator():
    kind = pytest.importorskip("jsonschema.validators", exc_type=ImportError).validator_for(SCHEMA)
    kind.check_schema(SCHEMA)
    return kind(SCHEMA)


@given(documents(words=True))
def test_what_is_written_fits_the_schema(validator, document):
    validator.validate(json.loads(encode(read(document), ".json").data))


def test_the_schema_catches_a_slip(validator):
    assert not validator.is_valid(json.loads(as_json(cistern()).replace('"L": 2', '"L": -2')))


def test_an_unknown_key_stated_twice_or_beyond_a_float_survives_as_valid_json():
    extras = '"n": "a", "n": {"x": 1, "x": -1e400, "y": "NaN Infinity", "z": NaN}, '
    data = encode(read("{" + extras + CLEAN[1:]), ".json").data
    written = json.loads(data, parse_constant=pytest.fail)
    assert written["n"] == "a"
    assert [*written["n (2)"].values()] == [1, float("-inf"), "NaN Infinity", "NaN"]
