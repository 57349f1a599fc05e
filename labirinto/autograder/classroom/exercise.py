"""What a game tells the classroom: its rules, and what it finds in one student's files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from labirinto.autograder.classroom.decisions import NO_HINTS, Hints
from labirinto.autograder.classroom.likeness import Comparison, SideBySide
from labirinto.autograder.judging.verdicts import Rule, Ruling
from labirinto.autograder.message import Message, Text
from labirinto.autograder.runner.sources import is_source
from labirinto.common.findings import Finding


@dataclass(frozen=True)
class Flags:
    """What the teacher told `grade` about the exercise."""

    statement: dict[str, Any] = field(default_factory=dict)  # the game's own options, by name
    skip: tuple[str, ...] = ()
    weights: dict[str, float] = field(default_factory=dict)


NO_FLAGS = Flags()


class StudentFiles(NamedTuple):
    """One student's unpacked files, for a game to examine."""

    folder: Path
    files: list[Path]
    templates: frozenset[Path]  # those of the files that came from the teacher
    pictures: Path  # the folder for pictures, which would fill the memory if handed back whole
    hints: Hints = NO_HINTS

    @property
    def has_only_template_code(self) -> bool:
        sources = set(filter(is_source, self.files))
        return bool(sources) and sources <= self.templates


@dataclass(frozen=True)
class Picture:
    """A picture that is small enough to go into a page."""

    caption: Text
    file: Path


@dataclass(frozen=True)
class Checked:
    """A file that was handed in beside the program, who it says wrote it, and its faults."""

    name: str
    author: str
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class QuizItem:
    """What the program holds to be true or false. Only a person can say whether it is."""

    text: str
    answer: bool


@dataclass(frozen=True)
class Work:
    """Something of the student's that is compared with the others', as a text that the game reads.

    `name` is its file, or empty if it was learned by playing the program.
    """

    text: str
    name: str = ""
    picture: Picture | None = None


@dataclass(frozen=True)
class Examination:
    """What was found in one student's files. With no program, there are no rules."""

    rules: tuple[Ruling, ...] = ()
    summary: Text = ""
    notes: tuple[Text, ...] = ()  # on how the program was found, or why it was not
    cautions: tuple[Message, ...] = ()  # for the teacher alone; each makes the student need a look
    main: str = ""  # the file that was judged
    was_chosen: bool = False  # among several that could be the game
    checked: tuple[Checked, ...] = ()
    diagrams: tuple[Picture, ...] = ()
    pictures: tuple[Picture, ...] = ()  # the student's own
    quiz: tuple[QuizItem, ...] = ()
    works: tuple[Work, ...] = ()

    def picture_files(self) -> set[Path]:
        of_works = [work.picture for work in self.works if work.picture]
        return {picture.file for picture in (*self.diagrams, *self.pictures, *of_works)}


@dataclass(frozen=True)
class Exercise:
    """A game, as a class is graded on it.

    `examine` runs in another process. `compare` takes each student's works, the template's, and
    how many of the students are of this class; the rest are of other classes.
    """

    title: Text
    command: str
    rules: Mapping[str, Rule]  # by code, without those that are skipped
    examine: Callable[[StudentFiles], Examination]
    compare: Callable[[Sequence[Sequence[Work]], Sequence[Work], int], Comparison]
    side_by_side: Callable[[Work, Work, Sequence[str]], SideBySide]  # with `Match.left_out`
    about_likeness: str  # what a pair's share is a share of
    keys: tuple[str, ...]  # what each of the game's keys means
    takes_victory: bool = False  # the hint of that name
    shipped: Callable[[], Sequence[tuple[Message, Work]]] = tuple  # the game's own, with names


MakeExercise = Callable[[Flags], Exercise]
