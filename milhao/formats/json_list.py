"""Reading a JSON list of questions. Its keys are recognised like a table's column names."""

from typing import Any

from labirinto.common.json_text import plain
from labirinto.common.tables import MAX_ROWS, Row, Table, as_text_cell, check_size
from milhao.formats import columns, spreadsheet
from milhao.formats.json_objects import JsonObject, is_list
from milhao.formats.reading import Reading


def read(text: str) -> Reading | None:
    """The true/false questions in a text, if it is a list of objects."""
    if not is_list(text):
        return None
    questions = JsonObject.parse_list(text)
    keys = list(dict.fromkeys(key for question in questions for key in question))
    header = Row(questions[0].line, keys)
    if not (keys and columns.is_header(keys)):
        raise columns.missing_column(header)
    check_size(len(questions), len(questions) * len(keys), MAX_ROWS)
    rows = [
        Row(question.line, [as_text_cell(_cell(plain(question.get(key)))) for key in keys])
        for question in questions
    ]
    return spreadsheet.read_table(Table([], header, rows))


def _cell(value: Any) -> str:
    if isinstance(value, dict):
        return _cell(list(value.values()))
    if isinstance(value, list):
        return "|".join(map(_cell, value))  # a question's options
    return "" if value is None else str(value).strip()
