"""What the review shows of the files that a student handed in."""

from dataclasses import dataclass
from pathlib import Path

from labirinto.autograder.classroom.grades import GradedClass, Likeness, Result
from labirinto.autograder.classroom.likeness import SideBySide
from labirinto.autograder.pages.report import comparisons, most_useful_first
from labirinto.common.errors import InputError
from labirinto.common.folders import long_path
from labirinto.common.language import _, listing

_TEXT_SUFFIXES = (".java", ".py", ".txt", ".json", ".csv", ".md", ".xml", ".html", "")
_LONGEST_TEXT = 500_000  # bytes; a longer file is only offered for download
_MOST_FILES = 300
_MOST_DOCUMENTS = 3
_MOST_COMPARISONS = 4


@dataclass(frozen=True)
class Listing:
    """A text file, with the teacher's mends in it."""

    file: str
    text: str = ""
    line: int | None = None  # to scroll to
    mended: frozenset[int] = frozenset()
    error: str = ""


@dataclass(frozen=True)
class WorkTabs:
    """The contents of the tabs in the middle of a student's page."""

    tabs: list[str]
    first_tab: str
    files: list[Path]
    texts: list[str]  # the files that can be read in the page, by their path in the submission
    documents: list[Path]  # the PDFs
    listing: Listing | None
    comparisons: list[tuple[Likeness, SideBySide]]


def work(graded: GradedClass, result: Result) -> WorkTabs:
    """The tabs that have something to show. The one that the teacher needs most opens first."""
    found = result.examination
    files = _files(result)
    texts = text_files(result)
    documents = [file for file in files if is_pdf(file)][:_MOST_DOCUMENTS]
    has_contents = {
        "code": texts,
        "play": found.rules,
        "seen": found.diagrams or result.propositions,
        "likeness": result.likenesses,
        "files": True,
        "hints": found.rules or result.programs or result.decision.program,
    }
    is_needed = {
        "likeness": result.likenesses and result.grade is not None,
        "seen": result.propositions and _propositions_come_first(result),
        "code": texts and (found.rules or not (documents or found.pictures)),
        "files": True,
    }
    return WorkTabs(
        tabs=[tab for tab, contents in has_contents.items() if contents],
        first_tab=next(tab for tab, needed in is_needed.items() if needed),
        files=files,
        texts=texts,
        documents=documents,
        listing=_first_listing(result, texts),
        comparisons=comparisons(graded, result, _MOST_COMPARISONS),
    )


def text_files(result: Result) -> list[str]:
    folder = result.submission.folder
    return [
        file.relative_to(folder).as_posix()
        for file in _files(result)
        if file.suffix.lower() in _TEXT_SUFFIXES and long_path(file).stat().st_size <= _LONGEST_TEXT
    ]


def missing_files(result: Result) -> str:
    """What to tell the teacher if some of the student's files are no longer on the disk."""
    gone = [file.name for file in result.submission.files() if not long_path(file).is_file()]
    message = _(
        "These files are missing from the graded folder: {files}. An antivirus may have removed "
        "them. Run grade again to bring them back."
    )
    return message.format(files=listing(gone, most=5)) if gone else ""


def _files(result: Result) -> list[Path]:
    files = most_useful_first(result.submission.files())[:_MOST_FILES]
    return [file for file in files if long_path(file).is_file()]


def _propositions_come_first(result: Result) -> bool:
    """Whether the propositions are in doubt, or the code has no mistake to look at."""
    syllabus = result.exercise.syllabus
    content = {syllabus.topics_rule, syllabus.keys_rule} if syllabus else set()
    is_in_doubt = any(ruling.code in content for ruling in result.doubts)
    return is_in_doubt or all(
        v == "pass" for code, v in result.verdicts.items() if code not in content
    )


def read_listing(result: Result, file: str, line: int | None = None) -> Listing:
    try:
        text = result.source(file)
    except InputError as error:
        return Listing(file, error=error.message)
    mended = frozenset(mend.line for mend in result.mends if mend.file == file)
    return Listing(file, text, line, mended, error="" if text else _("The file is empty."))


def is_pdf(file: Path) -> bool:
    with long_path(file).open("rb") as stream:
        return file.suffix.lower() == ".pdf" and stream.read(5) == b"%PDF-"


def _first_listing(result: Result, texts: list[str]) -> Listing | None:
    """The first line that a slip names, or else the file that was judged."""
    places: list[tuple[str | None, int | None]] = [
        *((source.file, source.line) for slip in result.slips for source in slip.evidence.source),
        *((mend.file, mend.line) for mend in result.decision.mends),
        *((file, None) for file in (result.examination.main, *texts)),
    ]
    return next((read_listing(result, file, line) for file, line in places if file in texts), None)
