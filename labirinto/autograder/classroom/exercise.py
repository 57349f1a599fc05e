"""What a game tells the classroom: its rules, and what it finds in one student's files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from labirinto.autograder.classroom.decisions import NO_HINTS, JudgingHints, Mark
from labirinto.autograder.classroom.likeness import Resemblances, SideBySide
from labirinto.autograder.judging.verdicts import Judgement, Rule, Ruling
from labirinto.autograder.message import Message, Text
from labirinto.autograder.running.sources import is_source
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
    hints: JudgingHints = NO_HINTS
    doubtful: frozenset[Path] = frozenset()  # those of the templates that may be copies instead

    @property
    def has_only_template_code(self) -> bool:
        sources = set(filter(is_source, self.files))
        return bool(sources) and sources <= self.templates - self.doubtful


@dataclass(frozen=True)
class StoredPicture:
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
    """A proposition that a quiz asks, and the answer that the program takes for right."""

    text: str
    answer: bool


class Standing(NamedTuple):
    """What is known of one proposition's text, for every student who has it."""

    key: str  # an id that all copies of the text share
    text: str  # the copy under which its mark is stored
    mark: Mark
    truth: bool | None  # as the teacher says, or else a bank. None means that nobody has read it
    is_disputed: bool  # whether students give it both answers, and nobody has said who is right


class MarkedItem(NamedTuple):
    """One student's proposition, with its topic and what is known of it."""

    text: str
    answer: bool
    topic: str  # a topic's code, or "" for none
    standing: Standing

    @property
    def has_wrong_key(self) -> bool:
        return self.standing.truth is (not self.answer)


class MarkedQuiz(NamedTuple):
    """A student's rulings and propositions, once the teacher's marks are applied."""

    rules: tuple[Ruling, ...]
    items: tuple[MarkedItem, ...] = ()
    missing_topics: tuple[Message, ...] = ()


@dataclass(frozen=True)
class Work:
    """Something of the student's that is compared with the others', as a text that the game reads.

    `name` is its file, or empty if it was learned by playing the program.
    """

    text: str
    name: str = ""
    picture: StoredPicture | None = None
    is_code: bool = False  # whether it is a program's strings and numbers. No game reads those


@dataclass(frozen=True)
class Examination:
    """What was found in one student's files. With no program, there are no rules."""

    rules: tuple[Ruling, ...] = ()
    summary: Text = ""
    notes: tuple[Text, ...] = ()  # on how the program was found, or why it was not
    cautions: tuple[Message, ...] = ()  # for the teacher alone; each makes the student need a look
    main: str = ""  # the file that was judged
    was_chosen: bool = False  # whether other programs could also have been the game
    checked: tuple[Checked, ...] = ()
    diagrams: tuple[StoredPicture, ...] = ()
    pictures: tuple[StoredPicture, ...] = ()  # the student's own
    quiz: tuple[QuizItem, ...] = ()
    works: tuple[Work, ...] = ()
    progress: Message | None = None  # how much of the program is written

    @classmethod
    def of(cls, judgement: Judgement, *, is_unfinished: bool = False) -> "Examination":
        """What any game's judgement tells. The game then adds its own findings."""
        main = judgement.main
        unclear = Message(
            "It is not clear which program is the student's work: {main} was judged, and not "
            "{others}. Pick the right one under Hints."
        ).format(main=main.file, others=main.others)
        unfinished = Message("The program is unfinished. Check the grade.")
        cases = {unclear: main.is_unclear, unfinished: is_unfinished}
        return cls(
            judgement.rules,
            notes=judgement.notes,
            cautions=tuple(caution for caution, holds in cases.items() if holds),
            main=main.file,
            was_chosen=main.was_chosen,
            progress=judgement.progress,
        )

    def picture_files(self) -> set[Path]:
        of_works = [work.picture for work in self.works if work.picture]
        return {picture.file for picture in (*self.diagrams, *self.pictures, *of_works)}


@dataclass(frozen=True)
class Syllabus:
    """What a game that has propositions tells the classroom, so that a teacher can read them."""

    topics: Mapping[str, Message]  # their names, by code
    topics_rule: str  # the code of the rule that the topics are covered
    keys_rule: str  # the code of the rule that the answers are right
    known: Mapping[str, bool]  # the answers that a bank has, by wording
    wording: Callable[[str], str]  # gives the same for two texts that are word for word the same
    apply: Callable[[Examination, Sequence[Standing]], MarkedQuiz]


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
    compare: Callable[[Sequence[Sequence[Work]], Sequence[Work], int], Resemblances]
    side_by_side: Callable[[Work, Work, Sequence[str]], SideBySide]  # gets `Match.left_out` too
    about_likeness: str  # a sentence that explains the percentage of an alike pair
    keys: tuple[str, ...]  # what each of the game's keys means
    takes_victory: bool = False  # whether the game uses the `victory` hint
    # The works that come with the game, and their names. A student could hand these in.
    shipped: Callable[[], Sequence[tuple[Message, Work]]] = tuple
    syllabus: Syllabus | None = None
    statement: Mapping[str, Any] = field(default_factory=dict)  # as an exercise file has it
    attachments: Mapping[str, bytes] = field(default_factory=dict)  # the files that it names


MakeExercise = Callable[[Flags], Exercise]
