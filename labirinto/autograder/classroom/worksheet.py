"""Moodle's grading worksheet: read as the teacher has it, and given back with few cells changed."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from labirinto.common.errors import InputError, blaming
from labirinto.common.language import ENGLISH, PORTUGUESE, _
from labirinto.common.reading import decode, read_bytes
from labirinto.common.text import fold, one_line, shorten

_MAX_MEGABYTES = 20


class _Headings(NamedTuple):
    """The columns as one language names them. Moodle takes no upload without the first three."""

    id: str
    grade: str
    modified: str
    name: str
    team: str
    maximum: str
    comment: str
    status: str


_ENGLISH = _Headings(
    *("Identifier", "Grade", "Last modified (grade)"),
    *("Full name", "Group", "Maximum grade", "Feedback comments", "Status"),
)
_PORTUGUESE = _Headings(
    *("Identificador", "Nota", "Última modificação (nota)"),
    *("Nome completo", "Grupo", "Nota máxima", "Comentários de feedback", "Status"),
)
# As spreadsheets quote a cell, and as PHP does, which leaves a quote after a backslash single.
_QUOTINGS = (r'"(?:[^"]|"")*+"', r'"(?:\\.|[^"]|"")*+"')
_MONTHS = ("jan", "fev", "mar", "abr", "mai", "jun", "jul", "ago", "set", "out", "nov", "dez")
_PORTUGUESE_DATE = re.compile(
    rf"\D*(\d\d?) (?:de )?({'|'.join(_MONTHS)})\D+(\d{{4}})\D+(\d\d?:\d\d)", re.IGNORECASE
)
_DEFAULT_TEAMS = ("defaultgroup", "grupopadrao")


class Participant(NamedTuple):
    """A row of the worksheet. Under blind marking it has no name; with a scale, no maximum."""

    id: int
    name: str
    team: str
    maximum: Decimal | None
    grade: str
    comment: str
    status: str

    @property
    def is_draft(self) -> bool:
        return bool(re.search(r"\b(draft|rascunho)\b", fold(self.status)))

    @property
    def is_late(self) -> bool:
        return bool(re.search(r"\b(late|atrasado)\b", fold(self.status)))

    def scaled(self, grade: float | None) -> Decimal | None:
        """A grade out of 10, as it is out of the maximum."""
        if grade is None or self.maximum is None:
            return None
        exact = Decimal(str(grade)) * self.maximum / 10
        # Moodle skips a grade above the maximum.
        return min(exact.quantize(Decimal("0.01"), ROUND_HALF_UP), self.maximum)

    def has_grade(self, grade: float | None) -> bool:
        """Whether the row already holds this grade, given out of 10."""
        number = self.grade.replace(",", ".")
        return bool(re.fullmatch(r"\d+(\.\d+)?", number)) and Decimal(number) == self.scaled(grade)


class Cells(NamedTuple):
    """A participant's new grade and comment. None leaves a cell as it is."""

    grade: str | None
    comment: str | None


class _Row(NamedTuple):
    cells: list[str]  # as written, quotes and all
    end: str
    line: int


@dataclass(frozen=True)
class Worksheet:
    """The teacher's file, cell by cell."""

    rows: list[_Row]
    participants: dict[int, Participant]  # by their place in `rows`
    separator: str
    headings: _Headings

    @property
    def language(self) -> str:
        return PORTUGUESE if self.headings is _PORTUGUESE else ENGLISH

    @property
    def takes_comments(self) -> bool:
        return _column(self.rows[0], self.headings.comment) is not None

    def find(self, name: str, id_: int | None) -> list[Participant]:
        """Whose grade a submission earns: one student's, a whole team's, or nobody's."""
        everyone, key = self._by_letters, _team_letters(name)
        if any(team for _one, _name, team in everyone):
            # A team's id is no participant's, though it may be the same number as one's.
            if members := [one for one, _name, team in everyone if key and team == key]:
                return members
            everyone = [(one, own, team) for one, own, team in everyone if own and own in key]
        if id_ is not None:
            return [one for one, _name, _team in everyone if one.id == id_]
        namesakes = [one for one, own, _team in everyone if key and own == key]
        return namesakes if len(namesakes) == 1 else []

    @cached_property
    def _by_letters(self) -> list[tuple[Participant, str, str]]:
        everyone = self.participants.values()
        return [(one, letters(one.name), _team_letters(one.team)) for one in everyone]

    def grade_text(self, participant: Participant, grade: float | None) -> str:
        """A grade out of 10, as Moodle reads it. In English, it would read 7,50 as 7."""
        scaled = participant.scaled(grade)
        mark = "," if self.headings is _PORTUGUESE else "."
        return "" if scaled is None else str(scaled).replace(".", mark)

    def with_cells(self, changes: Mapping[int, Cells]) -> str:
        """The file's text with these participants' cells, by id, and dates that Moodle can read."""
        headings = self.headings.grade, self.headings.comment, self.headings.modified
        grade, comment, date = (_column(self.rows[0], heading) for heading in headings)
        assert date is not None
        lines = []
        for index, row in enumerate(self.rows):
            cells, participant = list(row.cells), self.participants.get(index)
            if participant:
                new = changes.get(participant.id, Cells(None, None))
                texts = (
                    new.grade,
                    _escaped(participant.comment) if new.comment is None else new.comment,
                    _iso_date(_value(cells[date])) if participant.id in changes else None,
                )
                for column, text in zip((grade, comment, date), texts, strict=True):
                    if column is not None and text is not None and text != _value(cells[column]):
                        cells[column] = text and '"{}"'.format(text.replace('"', '""'))
            lines.append(self.separator.join(cells) + row.end)
        return "".join(lines)


def _escaped(comment: str) -> str:
    """Moodle gives a comment as plain text but takes it as HTML, so `List<String>` would be cut."""
    is_html = re.search(r"</\w+>|<br\b", comment)
    return comment if is_html else re.sub(r"<(?=[A-Za-z/!?])", "&lt;", comment)


def _iso_date(text: str) -> str | None:
    """Moodle cannot read the Portuguese dates that it writes, and skips their rows in silence."""
    if not (match := _PORTUGUESE_DATE.fullmatch(text)):
        return None
    day, month, year, time = match.groups()
    return f"{year}-{_MONTHS.index(month.lower()) + 1:02}-{int(day):02} {time}"


def read_worksheet(path: Path) -> Worksheet:
    """The worksheet as Moodle gave it, or as a spreadsheet saved it."""
    with blaming(path):
        data = read_bytes(path, _MAX_MEGABYTES)
        text = decode(data)
        with suppress(UnicodeDecodeError):
            if b"\0" not in data:
                text = data.decode("utf-8-sig")  # with its own line ends
        return parse_worksheet(_out_of_one_column(text))


def parse_worksheet(text: str) -> Worksheet:
    try:
        return _parse(text, _QUOTINGS[0])
    except InputError:
        if '\\"' not in text:
            raise
        return _parse(text, _QUOTINGS[1])


def _out_of_one_column(text: str) -> str:
    """Excel in Brazil splits at semicolons alone, and so saves each line as one quoted cell."""
    if not re.match(r'"Identifi\w+,', text):
        return text
    rows = _split(text, ";", _QUOTINGS[0])
    return "".join(";".join(map(_unquoted, row.cells)).rstrip(";") + row.end for row in rows)


def _parse(text: str, quoting: str) -> Worksheet:
    for separator in ",;\t":
        header = next(_split(text, separator, quoting))
        for headings in _ENGLISH, _PORTUGUESE:
            if all(_column(header, heading) is not None for heading in headings[:3]):
                rows = [_fit(row, header) for row in _split(text, separator, quoting)]
                participants = {
                    index: _participant(row, header, headings)
                    for index, row in enumerate(rows)
                    if index and any(map(_value, row.cells))
                }
                return Worksheet(rows, participants, separator, headings)
    message = _(
        "Moodle's grading worksheet has these columns in its first line: {english}; or else "
        "{portuguese}. Download it from the assignment, in English or Portuguese."
    )
    names = {"english": ", ".join(_ENGLISH[:3]), "portuguese": ", ".join(_PORTUGUESE[:3])}
    raise InputError(message.format_map(names), line=1)


def _split(text: str, separator: str, quoting: str) -> Iterator[_Row]:
    cell = re.compile(rf"((?:{quoting})?[^{separator}\r\n]*+)({separator}|\r\n?|\n|\Z)", re.DOTALL)
    cells, line = [], 1
    for match in cell.finditer(text):
        cells.append(match[1])
        if match[2] != separator:
            yield _Row(cells, match[2], line)
            cells, line = [], line + 1 + "".join(cells).count("\n")


def _fit(row: _Row, header: _Row) -> _Row:
    """The row as wide as the header, which Moodle demands. Excel drops empty cells at the end."""
    width = len(header.cells)
    if any(row.cells[width:]):
        message = _("This row has more cells than the header. Download the worksheet again.")
        raise InputError(message, line=row.line)
    return row._replace(cells=(row.cells + [""] * width)[:width]) if any(row.cells) else row


def _participant(row: _Row, header: _Row, headings: _Headings) -> Participant:
    def under(heading: str) -> str:
        column = _column(header, heading)
        return "" if column is None else _value(row.cells[column])

    identifier = re.fullmatch(r"\D*(\d{1,15})", under(headings.id))
    maximum = under(headings.maximum).replace(",", ".")
    if not identifier or not re.fullmatch(r"(\d{1,9}(\.\d+)?)?", maximum):
        heading = headings.maximum if identifier else headings.id
        message = _('Moodle never writes "{cell}" under {column}. Download the worksheet again.')
        raise InputError(
            message.format(cell=shorten(under(heading)), column=heading), line=row.line
        )
    return Participant(
        int(identifier[1]),
        one_line(under(headings.name)),
        under(headings.team),
        Decimal(maximum) if maximum else None,
        under(headings.grade),
        under(headings.comment),
        under(headings.status),
    )


def _column(header: _Row, heading: str) -> int | None:
    names = [fold(_value(cell)) for cell in header.cells]
    return names.index(fold(heading)) if fold(heading) in names else None


def _unquoted(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"') if is_quoted else cell


def _value(cell: str) -> str:
    return _unquoted(cell.strip()).strip()


def letters(text: str) -> str:
    """Only the letters and digits, which is what Moodle keeps of a name or of a comment."""
    return re.sub(r"[\W_]", "", fold(text))


def _team_letters(name: str) -> str:
    """The default team's name changes with the language of the download."""
    return _DEFAULT_TEAMS[0] if letters(name) in _DEFAULT_TEAMS else letters(name)
