"""The teacher's report and each student's page. The layout is in `templates/`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from urllib.parse import quote

from labirinto.autograder.classroom.examining.comparing import side_by_side
from labirinto.autograder.classroom.grades import GradedClass, Likeness, Result
from labirinto.autograder.classroom.likeness import SideBySide
from labirinto.autograder.classroom.outputs import Pages
from labirinto.autograder.classroom.outputs.feedback import told_slips
from labirinto.autograder.classroom.outputs.privacy import without_classmates
from labirinto.autograder.pages.overview import figures
from labirinto.autograder.pages.rendering import template
from labirinto.common.language import in_language

# Every student's page is written again after each decision, but few of them have changed. So this
# keeps the latest page of each student, with all that it was made from.
_latest_pages: dict[int, tuple[object, str]] = {}


def report(graded: GradedClass, folder: Path) -> Iterator[str]:
    """The report, a piece at a time, since with its pictures it may be large."""
    looks = sorted((result for result in graded.results if result.needs_a_look), key=_urgency)
    return template("report.html").generate(
        graded=graded,
        looks=looks,
        figures=figures(graded),
        ready=[result for result in graded.results if not result.needs_a_look],
        comparisons_of=partial(comparisons, graded, most=1),
        most_useful_first=most_useful_first,
        link=partial(link, folder),
        href=_anchor,
    )


def student_page(graded: GradedClass, result: Result) -> str:
    """What one student is sent. It names no classmate."""
    own = result.exercise, result.record, result.decision, result.standings, result.may_quote
    inputs = own, result.weights, graded.names, graded.language
    if result.place not in _latest_pages or _latest_pages[result.place][0] != inputs:
        _latest_pages[result.place] = inputs, _new_student_page(graded, result)
    return _latest_pages[result.place][1]


def _new_student_page(graded: GradedClass, result: Result) -> str:
    slips = told_slips(result)
    told = {code for slip in slips for code in slip.codes}
    settled = (ruling for ruling in result.rulings if ruling.verdict != "unsure")
    with in_language(graded.language):
        return template("feedback.html").render(
            graded=graded,
            result=result,
            told_slips=slips,
            told_rulings=[r for r in settled if result.weights[r.code] or r.code in told],
            hide_names=partial(without_classmates, graded, result),
        )


PAGES = Pages(report, student_page)


def comparisons(
    graded: GradedClass, result: Result, most: int
) -> list[tuple[Likeness, SideBySide]]:
    """The student's closest likenesses, each with the two works side by side."""
    return [(one, side_by_side(graded.exercise, one)) for one in result.likenesses[:most]]


def most_useful_first(files: list[Path]) -> list[Path]:
    """The files in order: documents, then programs, then data, and last what an IDE made."""
    kinds = (".pdf .doc .docx .odt .html", ".java .py", ".json .txt .csv .png .jpg .zip .rar")
    ranks = {suffix: rank for rank, kind in enumerate(kinds) for suffix in kind.split()}
    return sorted(files, key=lambda file: ranks.get(file.suffix.lower(), len(kinds)))


def link(folder: Path, file: Path) -> str:
    """The address of a file in the graded folder, from a page at the top of that folder."""
    return quote(file.relative_to(folder).as_posix(), errors="surrogateescape")


def _anchor(result: Result) -> str:
    return f"#s{result.place}"


def _urgency(result: Result) -> tuple[float, ...]:
    """A sort key: students with no grade come first, then alike pairs from the closest down."""
    if not result.likenesses:
        return (0 if result.grade is None else 2,)
    closest = result.likenesses[0]
    return (
        1,
        -closest.share,
        min(result.place, result.place if closest.other is None else closest.other),
    )
