"""Reading the JSON that the Open Trivia Database's API returns."""

import re
from base64 import b64decode
from collections.abc import Iterable
from urllib.parse import unquote_plus

from labirinto.common.errors import InputError
from labirinto.common.json_text import quote
from labirinto.common.language import _
from labirinto.common.text import fold
from milhao.bank import Proposition
from milhao.findings import Code
from milhao.formats import vocabulary
from milhao.formats.json_objects import JsonObject, is_list, looks_like_json
from milhao.formats.markup import unescape
from milhao.formats.reading import Reading

_BOOLEAN_IN_BASE64 = "Ym9vbGVhbg=="


def read(text: str) -> Reading | None:
    """The true/false questions in a text, if it is a response of the API or its results."""
    if not looks_like_json(text):
        return None
    results = _results(text)
    if results is None:
        return None
    reading = Reading()
    for result in results:
        if fold(_field(result, "type", required=True)).startswith("boolean"):
            _read_question(reading, result)
        else:
            reading.skipped += 1
    return reading


def _results(text: str) -> Iterable[JsonObject] | None:
    if is_list(text):
        saved = JsonObject.parse_list(text)
        return saved if {"type", "incorrect_answers"} <= {*saved[0]} else None
    response = JsonObject.parse(text, synonyms={})
    if "propositions" in response or not {"results", "response_code"}.intersection(response):
        return None
    if (code := response.get("response_code")) not in (None, 0, "0"):
        message = _("Open Trivia DB refused this request, with code {code}. Download it again.")
        raise InputError(message.format(code=quote(code)), line=response.line_of("response_code"))
    return response.objects("results")


def _read_question(reading: Reading, result: JsonObject) -> None:
    text, topic = _field(result, "question", required=True), _field(result, "category")
    key = _decode(result, result.word("correct_answer", _("true or false")))
    if (answer := vocabulary.answer_key(key)) is None:
        line = result.line_of("correct_answer")
        reading.report(line, Code.UNREADABLE_ANSWER, vocabulary.why_unreadable(key))
    else:
        difficulty = vocabulary.difficulty(_field(result, "difficulty"))
        reading.add(result.line, Proposition(text, answer, topic, difficulty=difficulty))


def _field(result: JsonObject, key: str, *, required: bool = False) -> str:
    return _decode(result, result.text(key, required=required))


def _decode(result: JsonObject, value: str) -> str:
    """Decode a text. The API uses Base64, URL encoding or HTML entities, without saying which."""
    if result.get("type") == _BOOLEAN_IN_BASE64:
        try:
            return b64decode(value, validate=True).decode()
        except ValueError:
            message = _("A text of this question is damaged. Download the file again.")
            raise InputError(message, line=result.line) from None
    question = result.text("question")
    is_url_encoded = re.fullmatch(r"[\w.~%+-]*", question) and re.search(r"%20|\+", question)
    return unquote_plus(value) if is_url_encoded else unescape(value)
