"""A small model of an assignment in Moodle: what it shows in a worksheet, and takes from one."""

import csv
import html
import io
import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

HEADER = (
    'Identificador,"Nome completo",Nota,"Nota máxima","Nota pode ser alterada",'
    '"Última modificação (nota)","Comentários de feedback"\n'
)


@dataclass
class Student:
    name: str
    grade: Decimal | None = None
    comment: str = ""  # in HTML
    modified: datetime | None = None
    is_locked: bool = False


class Moodle:
    """Students are numbered from 1, and their ids from 101."""

    def __init__(self, students, decimals=2):
        self.students = {n: Student(f"Estudante {n}") for n in range(1, students + 1)}
        self.decimals = decimals
        self._now = datetime(2026, 12, 1, 8)

    def __getitem__(self, number):
        return self.students[number]

    def save(self, number, **changes):
        """The teacher saves a student in the grader, perhaps with no change."""
        self._now += timedelta(minutes=2)
        vars(self[number]).update(changes, modified=self._now)

    def shown(self, grade):
        step = Decimal(10) ** -self.decimals
        return "" if grade is None else str(grade.quantize(step, ROUND_HALF_UP)).replace(".", ",")

    def download(self, file="w.csv"):
        text = io.StringIO()
        for number, one in self.students.items():
            date = f"terça-feira, {one.modified:%d dez. %Y, %H:%M}" if one.modified else "-"
            plain = html.unescape(re.sub("<[^>]*>", "", one.comment.replace("</p>", "   ")))
            grades = self.shown(one.grade), self.shown(Decimal(10))
            can_change = "Não" if one.is_locked else "Sim"
            row = f"Participante{100 + number}", one.name, *grades, can_change, date, plain
            csv.writer(text).writerow(row)
        Path(file).write_bytes((HEADER + text.getvalue()).encode("utf-8-sig"))
        return file

    def upload(self, folder="out"):
        """Upload each worksheet of the folder, and give the numbers of the students in them."""
        numbers = []
        for file in sorted(Path(folder).glob("planilha*.csv")):
            for row in csv.DictReader(io.StringIO(file.read_text("utf-8-sig"))):
                numbers.append(int(row["Identificador"].removeprefix("Participante")) - 100)
                self._take(numbers[-1], row)
        return sorted(numbers)

    def _take(self, number, row):
        student, date = self[number], row["Última modificação (nota)"]
        known = datetime.fromisoformat(date) if re.match(r"\d{4}-", date) else datetime.min
        if student.modified and student.modified > known:
            return
        changes = {}
        grade = Decimal(row["Nota"].replace(",", ".") or 0)
        if grade and not student.is_locked:  # an empty cell is skipped, and so is a 0
            changes["grade"] = round(grade, 5)
        if "Comentários de feedback" in row:
            changes["comment"] = row["Comentários de feedback"]
        if any(getattr(student, name) != value for name, value in changes.items()):
            self.save(number, **changes)
