import json
from base64 import b64encode
from urllib.parse import quote, quote_plus

import pytest

from labirinto.common.errors import InputError
from milhao.bank import Bank, Proposition
from milhao.formats import load, parse


def test_keys_are_read_in_any_case_and_in_portuguese():
    text = '{"Nome": "N", "PROPOSIÇÕES": [{"Texto": " A ", "resposta": "E", "dificuldade": "2"}]}'
    assert parse(text.encode()).bank == Bank((Proposition("A", False, difficulty=2),), "N")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[]", "object in braces"),
        ('[{"pergunta": "A", "chave": "V"}]', '"pergunta", "chave" holds the answers'),
        ('[{"texto": "A", "gabarito": "V"}, 1]', "object in braces"),
        ("{}", '"propositions" is missing'),
        ('{"propositions": {}}', "a list"),
        ('{"propositions": [[]]}', "object in braces"),
        ('{"propositions": [{"answer": true}]}', '"text" is missing'),
        ('{"propositions": [{"text": 1, "answer": true}]}', "a text"),
        ('{"propositions": [{"text": "A"}]}', '"answer" is missing'),
        ('{"propositions": [{"text": "A", "answer": [true]}]}', "true or false"),
        ('{"propositions": [{"text": "A", "answer": true, "Answer": false}]}', "twice"),
        ('{"propositions": [{"text": "A", "answer": true, "difficulty": 4}]}', "1, 2 or 3"),
        ('{"propositions": [{"text": "A" "answer": true}]}', "comma"),
        ('// Java\n{"propositions": []}', "no comments"),
        ('// Java\n[{"texto": "A"}]', "no comments"),
        ('{"format": 2, "propositions": []}', "newer release"),
        ('{"format": 0, "propositions": []}', "should be 1"),
        ('{"response_code": 5, "results": []}', "refused this request"),
        ('{"results": [{"type": "Ym9vbGVhbg==", "question": "!"}]}', "damaged"),
    ],
)
def test_the_wrong_shape_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        parse(text.encode())
    assert refusal.value.line == 1


def test_a_whole_number_may_have_a_point():
    text = b'{"format": 1.0, "propositions": [{"text": "A", "answer": true, "difficulty": 3.0}]}'
    assert parse(text).bank.propositions == (Proposition("A", True, difficulty=3),)


def test_open_trivia_db(samples):
    reading = load(samples / "trivia.json")
    water = "Water boils at 100°C, but it's not so on a mountain."
    assert reading.bank.propositions == (
        Proposition(water, True, "Science & Nature", difficulty=1),
        Proposition('The <b> tag means "básico".', False, "Computers", difficulty=3),
    )
    assert reading.skipped == 1


@pytest.mark.parametrize(
    "encode", [quote, quote_plus, lambda text: b64encode(text.encode()).decode()]
)
def test_the_other_encodings_of_open_trivia_db(encode):
    result = {"type": "boolean", "question": "É 100% certo?", "correct_answer": "False"}
    response = {"results": [{key: encode(value) for key, value in result.items()}]}
    bank = parse(json.dumps(response).encode()).bank
    assert bank.propositions == (Proposition("É 100% certo?", False),)


def test_an_unreadable_key_of_open_trivia_db_is_an_error():
    text = b'{"results": [{"type": "boolean", "question": "A",\n"correct_answer": "?"}]}'
    assert [(item.code, item.line) for item in parse(text).findings] == [("unreadable-answer", 2)]


def test_a_bare_list_tells_the_line_of_a_fault_and_the_keys_left_out():
    text = """[{"question": "'1", "answer": false, "fonte": {"livro": 2}},
    {"question": "B", "answer": null}]"""
    reading = parse(text.encode())
    assert reading.bank.propositions == (Proposition("'1", False),)
    assert [(item.code, item.line) for item in reading.findings] == [("unreadable-answer", 2)]
    assert reading.notes[-1] == 'Columns ignored: "fonte".'


def test_the_results_of_open_trivia_db_may_be_saved_alone(samples):
    results = json.loads((samples / "trivia.json").read_bytes())["results"]
    assert parse(json.dumps(results).encode()).bank == load(samples / "trivia.json").bank
