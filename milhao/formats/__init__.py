"""Reading and writing bank files.

A file is read in the format that its content shows, and written in the format that its suffix
names.
"""

import re
from collections.abc import Callable
from pathlib import Path

from labirinto.common.errors import FilePath, InputError, blaming
from labirinto.common.language import _
from labirinto.common.reading import decode, read_bytes
from labirinto.common.tables import find_table
from labirinto.common.workbooks import is_workbook, read_sheets
from milhao.bank import Bank
from milhao.formats import (
    aiken,
    bank_json,
    columns,
    gift,
    json_list,
    moodle_xml,
    open_trivia,
    spreadsheet,
)
from milhao.formats.reading import Reading

MAX_MEGABYTES = 50  # a Moodle export carries its pictures inside

# Each reader returns None for a text that is not in its format. GIFT has the least structure, so it
# is tried last.
_READERS = (
    open_trivia.read,
    json_list.read,
    bank_json.read,
    moodle_xml.read,
    spreadsheet.read,
    aiken.read,
    gift.read,
)
_WRITERS = {
    ".json": bank_json.write,
    ".csv": spreadsheet.write,
    ".gift": gift.write,
    ".txt": gift.write,
}


def load(path: FilePath) -> Reading:
    """Read the bank file at this path, in any supported format."""
    with blaming(path):
        return parse(read_bytes(path, MAX_MEGABYTES))


def parse(data: bytes) -> Reading:
    """Read the bytes of a bank file, in any supported format."""
    if is_workbook(data):
        return spreadsheet.read_workbook(read_sheets(data))
    text = _unfenced(decode(data))
    for read in _READERS:
        if reading := read(text):
            return reading
    if table := find_table(text, columns.is_half_header):
        raise columns.missing_column(table.header)
    raise InputError(
        _(
            "This is not a bank in JSON, GIFT, Aiken, Moodle XML or CSV. "
            "A CSV file needs a row that names its columns, such as: enunciado;gabarito"
        )
    )


def _unfenced(text: str) -> str:
    """The text without the ``` lines that come along when a bank is copied from a chat."""
    fenced = re.fullmatch(r"(\s*+)```\w*+ *+(\n.*\n)```\s*+", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text


def writer_for(path: FilePath) -> Callable[[Bank], bytes]:
    """The function that encodes a bank in the format that the path's suffix names."""
    if write := _WRITERS.get(Path(path).suffix.lower()):
        return write
    message = _("The file's extension decides the format. End the name with one of: {suffixes}.")
    raise InputError(message.format(suffixes=", ".join(_WRITERS)), file=path)


def losses(bank: Bank, written: bytes) -> list[str]:
    """Name the parts of the bank that the written file lost, by reading the file back."""
    copy = parse(written).bank
    fields = {
        "text": _("the exact texts"),
        "topic": _("the exact topics"),
        "explanation": _("the exact explanations"),
        "if_right": _("the exact feedback on right answers"),
        "if_wrong": _("the exact feedback on wrong answers"),
        "difficulty": _("the difficulties"),
    }
    pairs = list(zip(bank.propositions, copy.propositions, strict=True))
    lost = [_("the bank's name")] if bank.name != copy.name else []
    return lost + [
        label
        for field, label in fields.items()
        if any(getattr(before, field) != getattr(after, field) for before, after in pairs)
    ]
