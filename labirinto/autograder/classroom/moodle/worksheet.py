"""Moodle's grading worksheet: read as the teacher has it, and written with a few of its rows."""

import csv
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import NamedTuple

from labirinto.common.errors import InputError, blaming
from labirinto.common.language import ENGLISH, PORTUGUESE, _
from labirinto.common.reading import decode, read_bytes
from labirinto.common.tables import Row, find_table
from labirinto.common.text import fold, one_line, shorten

MAX_MEGABYTES = 20

# The headings of each column, in English and in Portuguese.
_HEADINGS = {
    "id": ("Identifier", "Identificador"),
    "grade": ("Grade", "Nota"),
    "modified": ("Last modified (grade)", "Última modificação (nota)"),
    "name": ("Full name", "Nome completo"),
    "team": ("Group", "Grupo"),
    "maximum": ("Maximum grade", "Nota máxima"),
    "comment": ("Feedback comments", "Comentários de feedback"),
    "status": ("Status", "Status"),
    "can_change": ("Grade can be changed", "Nota pode ser alterada"),
}
_NAMES = {fold(heading): name for name, headings in _HEADINGS.items() for heading in headings}
_REQUIRED = "id", "grade", "modified"  # Moodle takes no upload without these
_MONTHS = (
    "jan feb mar apr may jun jul aug sep oct nov dec",
    "jan fev mar abr mai jun jul ago set out nov dez",
)
_MONTH_NUMBERS = {name: n for year in _MONTHS for n, name in enumerate(year.split(), 1)}
_DATE = re.compile(
    rf"\D*(\d\d?) (?:de )?({'|'.join(_MONTH_NUMBERS)})\D+(\d{{4}})\D+(\d\d?):(\d\d) ?(am|pm)?"
)
_DECIMALS = 2  # of the grades that we send
# Moodle skips a grade of 0. It takes this one, and stores it as 0.
_NEARLY_ZERO = "0.000001"


class Participant(NamedTuple):
    """A row of the worksheet. Under blind marking it has no name; with a scale, no maximum."""

    id: int
    name: str
    team: str
    maximum: Decimal | None
    grade: str
    comment: str
    status: str
    modified: str = "-"  # when the grade last changed, as "2026-12-25 14:43"
    is_locked: bool = False  # in the gradebook, so that no upload can change the grade
    decimals: int = _DECIMALS  # to which Moodle rounded the grade
    # The ledger fills in the rest. Without it, all that the row holds is the teacher's.
    our_grade: Decimal | None = None  # as we sent it, if the row holds a grade of ours
    has_our_comment: bool = False
    is_grade_erased: bool = False  # the teacher erased a grade of ours
    is_comment_erased: bool = False

    @property
    def number(self) -> Decimal | None:
        """The grade, unless the cell is empty or has a word of a scale."""
        return _number(self.grade)

    @property
    def has_teachers_grade(self) -> bool:
        return bool(self.grade) and self.our_grade is None

    @property
    def has_teachers_comment(self) -> bool:
        return bool(self.comment) and not self.has_our_comment

    @property
    def is_draft(self) -> bool:
        return bool(re.search(r"\b(draft|rascunho)\b", fold(self.status)))

    @property
    def lateness(self) -> str | None:
        """How late the work came, in Moodle's words, such as "2 days 3 hours". None if on time."""
        late = re.search(r"(\d[^-]*)?\b(late|atrasado)\b", self.status, re.IGNORECASE)
        return (late[1] or "").strip() if late else None

    def scaled(self, grade: float | None) -> Decimal | None:
        """A grade out of 10, turned into one out of this row's maximum."""
        if grade is None or self.maximum is None:
            return None
        exact = Decimal(str(grade)) * self.maximum / 10
        return min(_rounded(exact, _DECIMALS), self.maximum)  # Moodle skips a higher one

    def shows(self, grade: Decimal | None) -> bool:
        """Whether Moodle would show that grade as this row does: 8.75 may come back as 8,8."""
        return grade is not None and self.number == _rounded(grade, self.decimals)


class NewCells(NamedTuple):
    """What to upload for one participant. None leaves a cell as it is in Moodle."""

    id: int
    grade: Decimal | None
    comment: str | None  # in HTML


@dataclass(frozen=True)
class Worksheet:
    """The teacher's file."""

    text: str
    language: str
    separator: str
    header: list[str]
    columns: dict[str, int]  # the place of each column of `_HEADINGS` that the file has
    rows: dict[int, list[str]]  # by the participant's id
    participants: tuple[Participant, ...]

    @property
    def takes_comments(self) -> bool:
        return "comment" in self.columns

    def is_older_than(self, other: "Worksheet") -> bool:
        """Whether the other knows of a change in Moodle that came after this was downloaded."""
        dates = {(one.id, one.name): one.modified for one in other.participants}
        pairs = ((one.modified, dates.get((one.id, one.name), "")) for one in self.participants)
        return any(own and own < later for own, later in pairs)

    def upload(self, changes: Iterable[NewCells], *, with_comments: bool) -> bytes:
        """A file for Moodle with only these rows. It leaves all other participants untouched."""
        by_id = {change.id: change for change in changes}
        rows = [list(self.header)]
        for participant in (one for one in self.participants if one.id in by_id):
            change = by_id[participant.id]
            new = {"grade": self._grade_text(change.grade), "comment": change.comment or ""}
            # Moodle cannot read the Portuguese dates that it writes, and would skip the row.
            # With the seconds, the date also stays the same if LibreOffice saves the file.
            if self.language == PORTUGUESE and participant.modified not in ("", "-"):
                new["modified"] = f"{participant.modified}:00"
            # Moodle would take a backslash before a quote for an escape.
            row = [re.sub(r'\\(?="|$)', r"\\ ", cell) for cell in self.rows[change.id]]
            for name in new.keys() & self.columns.keys():
                row[self.columns[name]] = new[name]
            rows.append(row)
        if self.takes_comments and not with_comments:
            for row in rows:
                del row[self.columns["comment"]]
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows(rows)
        return text.getvalue().encode("utf-8-sig", "replace")

    def _grade_text(self, grade: Decimal | None) -> str:
        """In English, Moodle would read 7,50 as 7. An empty cell keeps the grade."""
        if grade is None:
            return ""
        text = str(grade) if grade else _NEARLY_ZERO
        return text.replace(".", ",") if self.language == PORTUGUESE else text


def read_worksheet(path: Path) -> Worksheet:
    """The worksheet as Moodle gave it, or as a spreadsheet saved it."""
    with blaming(path):
        return parse_worksheet(decode(read_bytes(path, MAX_MEGABYTES)))


def parse_worksheet(text: str) -> Worksheet:
    if re.match(r'"Identifi\w+,', text):
        text = _out_of_one_column(text)
    with suppress(InputError):
        return _parse(text)
    # Moodle is written in PHP, which does not double a quote that follows a backslash.
    return _parse(text.replace('\\"', '\\""'))


def _out_of_one_column(text: str) -> str:
    """Excel in Brazil splits at semicolons alone, and so saves each line as one quoted cell."""
    with suppress(csv.Error):
        rows = csv.reader(io.StringIO(text), delimiter=";")
        return "".join(";".join(cells).rstrip(";") + "\n" for cells in rows)
    return text


def _parse(text: str) -> Worksheet:
    table = find_table(text, lambda cells: _columns(cells).keys() >= set(_REQUIRED))
    if table is None:
        message = _(
            "Moodle's grading worksheet has these columns in its first line: {english}; or else "
            "{portuguese}. Download it from the assignment, in English or Portuguese."
        )
        english, portuguese = zip(*(_HEADINGS[name] for name in _REQUIRED), strict=True)
        names = {"english": ", ".join(english), "portuguese": ", ".join(portuguese)}
        raise InputError(message.format_map(names), line=1)
    header, columns = table.header.cells, _columns(table.header.cells)
    first_line = text.split("\n")[table.header.line - 1]
    # Moodle quotes only the cells that have a space. A spreadsheet quotes none of these, or all.
    is_as_downloaded = not first_line.startswith('"') and ',"' in first_line
    rows, participants = {}, []
    for row in table.rows:
        one = _participant(row, header, columns, is_as_downloaded=is_as_downloaded)
        if one.id in rows:
            message = _("Participant {id} has two rows. Download the worksheet again.")
            raise InputError(message.format(id=one.id), line=row.line)
        rows[one.id] = row.cells
        participants.append(one)
    is_english = fold(header[columns["id"]]) == fold(_HEADINGS["id"][0])
    language, separator = ENGLISH if is_english else PORTUGUESE, max(",;\t", key=first_line.count)
    return Worksheet(text, language, separator, header, columns, rows, tuple(participants))


def _columns(header: list[str]) -> dict[str, int]:
    """The place of each column that we know, by our name for it."""
    return {_NAMES[cell]: place for place, cell in enumerate(map(fold, header)) if cell in _NAMES}


def _participant(
    row: Row, header: list[str], columns: dict[str, int], *, is_as_downloaded: bool
) -> Participant:
    cells = dict.fromkeys(_HEADINGS, "") | {name: row.cells[at] for name, at in columns.items()}
    identifier, maximum = re.fullmatch(r"\D*(\d{1,15})", cells["id"]), _number(cells["maximum"])
    if not identifier or (cells["maximum"] and maximum is None):
        wrong = columns["maximum" if identifier else "id"]
        message = _('Moodle never writes "{cell}" under {column}. Download the worksheet again.')
        text = message.format(cell=shorten(row.cells[wrong]), column=header[wrong])
        raise InputError(text, line=row.line)
    # The maximum shows the course's decimals, unless a spreadsheet dropped its last zeros.
    decimals = cells["maximum"].replace(",", ".").partition(".")[2]
    knows_decimals = is_as_downloaded or decimals.endswith("0")
    return Participant(
        int(identifier[1]),
        one_line(cells["name"]),
        cells["team"],
        maximum,
        cells["grade"],
        cells["comment"],
        cells["status"],
        _sortable_date(cells["modified"]),
        is_locked=fold(cells["can_change"]) in ("no", "nao"),
        decimals=len(decimals) if knows_decimals else max(len(decimals), _DECIMALS),
    )


def _sortable_date(text: str) -> str:
    """The date as "2026-12-25 14:43". "-" stands for never, and "" for a date of another form."""
    if not (match := _DATE.fullmatch(fold(text))):
        ours = re.fullmatch(r"(-|\d{4}-\d\d-\d\d \d\d:\d\d)(:\d\d)?", text)
        return ours[1] if ours else ""
    day, month, year, hour, minute, half = match.groups()
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    return f"{year}-{_MONTH_NUMBERS[month]:02}-{int(day):02} {hours:02}:{minute}"


def _number(text: str) -> Decimal | None:
    is_number = re.fullmatch(r"\d{1,9}([.,]\d{1,9})?", text)
    return Decimal(text.replace(",", ".")) if is_number else None


def _rounded(number: Decimal, decimals: int) -> Decimal:
    return number.quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)
