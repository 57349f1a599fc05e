"""Banks as tables, with a header and one row for each question. Only CSV can be written."""

import math
import re
from collections.abc import Iterator

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.common.tables import (
    Row,
    Sheet,
    Table,
    as_text_cell,
    find_table,
    from_text_cell,
    write_table,
)
from labirinto.common.text import fold, shorten
from milhao.bank import Bank, Proposition
from milhao.findings import Code
from milhao.formats import vocabulary
from milhao.formats.columns import (
    TRUE_OR_FALSE,
    Columns,
    find_columns,
    is_half_header,
    is_header,
    missing_column,
    plain_name,
    quoted,
)
from milhao.formats.reading import Reading

_HEADER = "tópico", "enunciado", "gabarito", "explicação", "dificuldade"
_FEEDBACK_HEADER = "se acertar", "se errar"
_OTHER_KIND = re.compile(
    r"multi|escolha|choice|curta|short|disserta|discursiva|aberta|essay|ensaio|numeric"
    r"|associa|correspond|match|lacuna|cloze|^(me|mc|mcq)$"
)


def read(text: str) -> Reading | None:
    """The true/false questions in a text, if it is a table of questions."""
    table = find_table(text, is_header)
    return None if table is None else read_table(table, has_separators=True)


def read_workbook(sheets: list[Sheet]) -> Reading:
    """The true/false questions in the first sheet that has a table of questions."""
    tables = [(sheet, table) for sheet in sheets if (table := sheet.table(is_header))]
    if not tables:
        if half := next(filter(None, (sheet.table(is_half_header) for sheet in sheets)), None):
            raise missing_column(half.header)
        message = _(
            'No sheet has a row that names its columns, such as "enunciado" and "gabarito".'
        )
        raise InputError(message)
    (taken, table), *others = tables
    reading = read_table(table)
    for line, _proposition in reading.entries:
        if line in taken.emphasised:
            reading.report_emphasis(line)
    if len(sheets) > 1:
        reading.notes.insert(0, _("Sheet taken: {name}.").format(name=quoted([taken.name])))
    for other, _table in others:
        message = _(
            "The sheet {name} has questions too, but was not read. Put all the questions in one "
            "sheet."
        )
        reading.report(None, Code.LEFT_OUT, message.format(name=quoted([other.name])))
    return reading


def read_table(table: Table, *, has_separators: bool = False) -> Reading:
    """The true/false questions under a header that passed `is_header`."""
    columns = find_columns(table)
    reading = Reading(notes=list(_choice_of_columns(table, columns)))
    for column in columns.other_texts:
        message = _(
            "The statements were read from the column {taken}, and the column {other} was "
            'ignored. If the statements are in {other}, rename it to "afirmação".'
        )
        taken, other = (quoted([table.header.cells[at]]) for at in (columns.text, column))
        reading.report(table.header.line, Code.LEFT_OUT, message.format(taken=taken, other=other))
    # If a "tipo" column never says true/false, it may hold something other than question types,
    # such as "teoria" and "prática".
    names_kinds = any(TRUE_OR_FALSE.fullmatch(_kind(row, columns)) for row in table.rows)
    shifted = _shifted_keys(table, columns) if has_separators else {}
    for row in table.rows:
        if not (row.cells[columns.text] or row.cells[columns.answer]):
            continue  # a heading, or a row that was only numbered
        marks = 1.0 if columns.marks is None else _number(row.cells[columns.marks])
        if marks is not None and marks <= 0:
            continue  # This row is a wrong option. The right option has its own row.
        if not _is_true_or_false(row, columns, names_kinds):
            reading.skipped += 1
        elif marks is None:
            message = _('Give this option a "fraction": 100 if it is right, and 0 if it is wrong.')
            reading.report(row.line, Code.UNREADABLE_ANSWER, message)
        elif key := shifted.get(row.line):
            message = _(
                'Both "{first}" and "{second}" could be the answer. '
                "If the text holds the separator, put the whole text in double quotes."
            )
            first = shorten(row.cells[columns.answer])
            reading.report(
                row.line, Code.UNREADABLE_ANSWER, message.format(first=first, second=key)
            )
        else:
            _read_row(reading, row, columns)
    return reading


def _choice_of_columns(table: Table, columns: Columns) -> Iterator[str]:
    roles = (
        (_("text"), columns.text),
        (_("answer"), columns.answer),
        (_("topic"), columns.topic),
        (_("explanation"), columns.explanation),
        (_("difficulty"), columns.difficulty),
        (_("kind of question"), columns.kind),
        (_("feedback on a right answer"), columns.if_right),
        (_("feedback on a wrong answer"), columns.if_wrong),
        (_("marks of the answer"), columns.marks),
    )
    titles = table.header.cells
    taken = (f'"{shorten(titles[at])}" ({role})' for role, at in roles if at is not None)
    yield _("Columns taken: {columns}.").format(columns=", ".join(taken))
    used = {at for _role, at in roles}.union(columns.options.values())
    if ignored := [
        title or _("column {number}").format(number=at + 1)
        for at, title in enumerate(titles)
        if at not in used and any(row.cells[at] for row in table.rows)
    ]:
        yield _("Columns ignored: {columns}.").format(columns=quoted(ignored))


def _shifted_keys(table: Table, columns: Columns) -> dict[int, str]:
    """Find the answers that seem to have slipped into a column on the right, by line number.

    This happens when a statement contains the separator and is not in quotes. The end of the
    statement then lands in the answer's column, and the answer in a later one.
    """
    stated = {row.cells[columns.answer] for row in table.rows}
    if tuple(table.header.cells) in (_HEADER, _HEADER + _FEEDBACK_HEADER) and stated <= {"V", "F"}:
        return {}  # `write` made this file, and it quotes every text that has a separator.
    keys = {key for key in stated if vocabulary.answer_key(key) is not None}.union("VFCE")
    shifted: dict[int, str] = {}
    for at in {*range(columns.answer + 1, len(table.header.cells))} - {*columns.options.values()}:
        rows = [row for row in table.rows if row.cells[at] in keys]
        if at != columns.explanation:
            # Another column may hold scores, or yes/no values of its own. Those are not answers.
            is_own = len(rows) * 2 > len(table.rows)
            rows = [row for row in rows if not (is_own or row.cells[at].isdecimal())]
        differing = (row for row in rows if row.cells[at] != row.cells[columns.answer])
        shifted |= {row.line: row.cells[at] for row in differing}
    return shifted


def _number(cell: str) -> float | None:
    try:
        number = float(cell.replace(",", ".").rstrip("% "))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _cell(row: Row, column: int | None) -> str:
    return "" if column is None else from_text_cell(row.cells[column])


def _kind(row: Row, columns: Columns) -> str:
    return plain_name(_cell(row, columns.kind))


def _options(row: Row, columns: Columns) -> dict[str, str]:
    """The options that the row offers, by their letter or number."""
    cells = {label: _cell(row, column) for label, column in columns.options.items()}
    return {label: cell for label, cell in cells.items() if cell.strip("-")}


def _is_true_or_false(row: Row, columns: Columns, names_kinds: bool) -> bool:
    kind = _kind(row, columns)
    if TRUE_OR_FALSE.fullmatch(kind):
        return True
    # In a question with options, C and E are the letters of options, not "certo" and "errado".
    if options := _options(row, columns):
        offered = [word for cell in options.values() for word in re.split("[|/;,\n]", cell)]
        return len(offered) == 2 and set(map(vocabulary.truth, offered)) == {True, False}
    return not (kind and (names_kinds or _OTHER_KIND.search(kind)))


def _read_row(reading: Reading, row: Row, columns: Columns) -> None:
    key = _cell(row, columns.answer)
    answer = _answer(key, _options(row, columns))
    if answer is None:
        reading.report(row.line, Code.UNREADABLE_ANSWER, vocabulary.why_unreadable(key))
        return
    level = _cell(row, columns.difficulty)
    difficulty = vocabulary.difficulty(level)
    if level and not difficulty:
        message = _('The difficulty "{level}" is left out. Write 1, 2 or 3.')
        reading.report(row.line, Code.UNKNOWN_DIFFICULTY, message.format(level=shorten(level)))
    text, topic = _cell(row, columns.text), _cell(row, columns.topic)
    explanation = _cell(row, columns.explanation)
    feedback = _cell(row, columns.if_right), _cell(row, columns.if_wrong)
    reading.add(row.line, Proposition(text, answer, topic, explanation, difficulty, *feedback))


def _answer(key: str, options: dict[str, str]) -> bool | None:
    if options and key.isdecimal():
        return None  # the options may be counted from 0 or from 1
    return vocabulary.answer_key(options.get(fold(key).strip("()."), key))


def write(bank: Bank) -> bytes:
    """The bank as a table that Excel in Brazil opens as it is."""
    rows = (
        (
            as_text_cell(proposition.topic),
            as_text_cell(proposition.text),
            "V" if proposition.answer else "F",
            as_text_cell(proposition.explanation),
            proposition.difficulty or "",
            as_text_cell(proposition.if_right),
            as_text_cell(proposition.if_wrong),
        )
        for proposition in bank.propositions
    )
    has_feedback = any(one.if_right or one.if_wrong for one in bank.propositions)
    header = _HEADER + _FEEDBACK_HEADER if has_feedback else _HEADER
    return write_table([header, *(row[: len(header)] for row in rows)])
