"""The game's own bank file, format 1."""

import json
from collections.abc import Collection

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.common.text import nearest, shorten
from milhao.bank import Bank, Proposition
from milhao.findings import Code
from milhao.formats import vocabulary
from milhao.formats.json_objects import JsonObject, looks_like_json
from milhao.formats.reading import Reading

FORMAT = 1

_BANK_KEYS = "format", "name", "propositions"
_PROPOSITION_KEYS = "topic", "difficulty", "text", "answer", "explanation", "if_right", "if_wrong"
_IN_PORTUGUESE = {
    "formato": "format",
    "nome": "name",
    "proposicoes": "propositions",
    "topico": "topic",
    "dificuldade": "difficulty",
    "texto": "text",
    "resposta": "answer",
    "gabarito": "answer",
    "explicacao": "explanation",
    "se_acertar": "if_right",
    "se_errar": "if_wrong",
}


def read(text: str) -> Reading | None:
    """The bank in a text, if it is JSON."""
    if not looks_like_json(text):
        return None
    bank = JsonObject.parse(text, _IN_PORTUGUESE)
    _require_known_format(bank)
    reading = Reading(name=bank.text("name"))
    _report_unknown_keys(reading, bank, _BANK_KEYS)
    for fields in bank.objects("propositions"):
        _report_unknown_keys(reading, fields, _PROPOSITION_KEYS)
        _read_proposition(reading, fields)
    return reading


def _require_known_format(bank: JsonObject) -> None:
    if bank.get("format") is None:
        return
    stated = bank.word("format", str(FORMAT)).lstrip("0")
    if not stated.isdecimal():
        raise bank.wrong_value("format", str(FORMAT))
    if stated != str(FORMAT):
        message = _("This bank was made by a newer release. Update labirinto to read it.")
        raise InputError(message, line=bank.line_of("format"))


def _report_unknown_keys(reading: Reading, fields: JsonObject, known: Collection[str]) -> None:
    for key in fields:
        if key not in known:
            message = _('The key "{key}" is not known, and is left out. Did you mean "{known}"?')
            text = message.format(key=shorten(key), known=nearest(key, known))
            reading.report(fields.line_of(key), Code.UNKNOWN_KEY, text)


def _read_proposition(reading: Reading, fields: JsonObject) -> None:
    text, topic = fields.text("text", required=True), fields.text("topic")
    explanation, difficulty = fields.text("explanation"), _difficulty(fields)
    key = fields.word("answer", _("true or false"))
    if (answer := vocabulary.answer_key(key)) is None:
        reading.report(
            fields.line_of("answer"), Code.UNREADABLE_ANSWER, vocabulary.why_unreadable(key)
        )
    else:
        feedback = fields.text("if_right"), fields.text("if_wrong")
        proposition = Proposition(text, answer, topic, explanation, difficulty, *feedback)
        reading.add(fields.line, proposition)


def _difficulty(fields: JsonObject) -> int | None:
    if fields.get("difficulty") in (None, ""):
        return None
    expected = _("1, 2 or 3")
    if difficulty := vocabulary.difficulty(fields.word("difficulty", expected)):
        return difficulty
    raise fields.wrong_value("difficulty", expected)


def write(bank: Bank) -> bytes:
    """The bank with one proposition a line, and accents unescaped."""
    name = f' "name": {json.dumps(bank.name, ensure_ascii=False)},' if bank.name else ""
    lines = ",\n".join(f"  {_write_proposition(item)}" for item in bank.propositions)
    return f'{{"format": {FORMAT},{name} "propositions": [\n{lines}\n]}}\n'.encode()


def _write_proposition(proposition: Proposition) -> str:
    fields = {key: getattr(proposition, key) for key in _PROPOSITION_KEYS}
    stated = {key: value for key, value in fields.items() if value or key in ("text", "answer")}
    return json.dumps(stated, ensure_ascii=False)
