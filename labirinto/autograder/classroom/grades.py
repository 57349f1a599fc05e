"""A student's result: what was found, what the teacher decided, and the grade that follows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from labirinto.autograder.classroom.decisions import UNDECIDED, Decision, Mend
from labirinto.autograder.classroom.exercise import (
    Examination,
    Exercise,
    MarkedItem,
    MarkedQuiz,
    Standing,
    Work,
)
from labirinto.autograder.classroom.moodle.row_changes import Conflict, RowChange
from labirinto.autograder.classroom.moodle.worksheet import Participant, Worksheet
from labirinto.autograder.classroom.results import Record
from labirinto.autograder.classroom.submissions import Submission, digest_of
from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging import scoring
from labirinto.autograder.judging.scoring import Weights
from labirinto.autograder.judging.slips import Slip, slips
from labirinto.autograder.judging.verdicts import Ruling, without
from labirinto.autograder.message import Message, Text
from labirinto.autograder.running.sources import is_source, read_sources
from labirinto.common.errors import InputError
from labirinto.common.language import _, language, listing


class Likeness(NamedTuple):
    """Someone whose work is like this student's, and the two works that match."""

    other: int | None  # that student's place in the class; None for anyone outside the class
    name: str
    share: float
    own: Work
    theirs: Work
    left_out: tuple[str, ...] = ()  # the parts of the two works that came from the teacher


@dataclass(frozen=True)
class Result:
    """All that is known of one student."""

    place: int
    record: Record
    exercise: Exercise
    weights: Weights
    decision: Decision = UNDECIDED
    likenesses: tuple[Likeness, ...] = ()
    participants: tuple[Participant, ...] = ()  # the worksheet's rows: several, for a team
    class_cautions: tuple[Message, ...] = ()  # those found by looking at the whole class
    standings: tuple[Standing, ...] = ()  # one for each of the examination's propositions
    changes: tuple[RowChange, ...] = ()  # what to upload, for each of the participants

    @property
    def submission(self) -> Submission:
        return self.record.submission

    @property
    def examination(self) -> Examination:
        return self.record.examination

    @property
    def failure(self) -> Text:
        return self.record.failure

    @property
    def key(self) -> str:
        return self.submission.key

    @cached_property
    def revision(self) -> str:
        """A digest of all that the teacher should see before deciding. A page sends it back."""
        files = self.record.fingerprint, self.submission.digest
        return digest_of((self.decision, files, self.notices, self.standings))

    @cached_property
    def marked(self) -> MarkedQuiz:
        """What the referee found, with the teacher's marks on any propositions applied."""
        if self.exercise.syllabus and self.standings:
            return self.exercise.syllabus.apply(self.examination, self.standings)
        return MarkedQuiz(self.examination.rules)

    @property
    def propositions(self) -> tuple[MarkedItem, ...]:
        return self.marked.items

    @property
    def unread(self) -> int:
        """How many of the propositions neither the teacher nor a bank has an answer for."""
        return sum(standing.truth is None for standing in self.standings)

    @cached_property
    def rulings(self) -> tuple[Ruling, ...]:
        """The rulings that count: the referee's, or the teacher's where they differ."""
        skipped = {found.code for found in self.marked.rules} - self.exercise.rules.keys()
        syllabus = self.exercise.syllabus
        # If the teacher excuses the answer keys, drop that rule. To let it pass would tell the
        # student that every key was checked.
        if syllabus and self.decision.verdicts.get(syllabus.keys_rule) == "pass":
            skipped.add(syllabus.keys_rule)
        return tuple(map(self._overruled, without(self.marked.rules, skipped)))

    def _overruled(self, found: Ruling) -> Ruling:
        verdict = self.decision.verdicts.get(found.code, found.verdict)
        if verdict == found.verdict:
            return found
        if verdict != "fail":
            return Ruling(found.code, verdict)
        message = Message("The teacher found that this rule is broken: {rule}.")
        message = message.format(rule=self.exercise.rules[found.code].title)
        syllabus, missing = self.exercise.syllabus, self.marked.missing_topics
        if syllabus and found.code == syllabus.topics_rule and missing:
            message += Message("No question is about: {topics}.").format(topics=missing)
        return Ruling(found.code, "fail", (Evidence(message),))

    @cached_property
    def verdicts(self) -> dict[str, str]:
        return {ruling.code: ruling.verdict for ruling in self.rulings}

    @cached_property
    def slips(self) -> tuple[Slip, ...]:
        return slips(self.rulings)

    @cached_property
    def doubts(self) -> list[Ruling]:
        """The rulings that keep the student from having a grade."""
        return scoring.doubts(self.rulings, self.weights)

    @cached_property
    def charged(self) -> frozenset[str]:
        return scoring.charged_rules(self.rulings, self.weights)

    @cached_property
    def suggested(self) -> float | None:
        return scoring.suggested_grade(self.rulings, self.weights)

    @property
    def grade(self) -> float | None:
        return self.suggested if self.decision.grade is None else self.decision.grade

    @property
    def range(self) -> tuple[float, float] | None:
        """The least and the most that the suggestion can be, once the doubts are settled."""
        at_risk = self.charged | {ruling.code for ruling in self.doubts}
        least = scoring.grade_without(at_risk, self.rulings, self.weights)
        most = scoring.grade_without(self.charged, self.rulings, self.weights)
        return None if not self.doubts or least is None or most is None else (least, most)

    @property
    def wants_comment(self) -> bool:
        """Whether the teacher gave a grade that the student would find no reason for."""
        grade, comment = self.decision.grade, self.decision.comment
        does_not_run = not self.failure and self.verdicts.get("runs", "fail") == "fail"
        is_explained = grade in (None, self.suggested) or (grade == 0 and does_not_run)
        return not is_explained and not (comment or "").strip()

    @property
    def may_quote(self) -> bool:
        """Whether the feedback may quote the work. A copy may print its real author's name."""
        return self.decision.may_quote or not self.likenesses

    @property
    def why_no_grade(self) -> str:
        if self.grade is not None:
            return ""
        if self.failure:
            return f"{_('The files could not be examined.')} {self.failure}"
        if not self.rulings:
            return _("No program was found.")
        if self.verdicts.get("runs") == "fail":
            return _("The program does not run.")
        if self.verdicts.get("runs") == "unsure":
            return _("The program could not be played.")
        if not self.doubts:
            return _("No rule with weight applies.")
        headings = [str(self.exercise.rules[ruling.code].heading).lower() for ruling in self.doubts]
        return _("Unsure: {rules}.").format(rules=listing(headings, most=3))

    @property
    def hints_wanted(self) -> tuple[str, ...]:
        """The flags of `judge` that may settle the doubts."""
        unsure = (ruling for ruling in self.rulings if ruling.verdict == "unsure")
        evidence = (item for ruling in unsure for item in ruling.evidence)
        return tuple(dict.fromkeys(flag for item in evidence for flag in item.flags))

    @property
    def is_outdated(self) -> bool:
        """Whether the hints have changed since the program was judged."""
        return self.decision.hints != self.record.hints

    @property
    def is_resubmitted(self) -> bool:
        """Whether the teacher's decision was made on other files than these."""
        return self.decision.files not in ("", self.submission.digest)

    @property
    def is_graded_in_moodle(self) -> bool:
        return bool(self.participants) and all(one.has_teachers_grade for one in self.participants)

    @property
    def conflicts(self) -> list[Conflict]:
        """The cells for which Moodle has a value of the teacher's, and we have another."""
        return [conflict for change in self.changes for conflict in change.conflicts]

    @property
    def open_conflicts(self) -> list[Conflict]:
        return [one for one in self.conflicts if one.key not in self.decision.replaces]

    @cached_property
    def mends(self) -> tuple[Mend, ...]:
        """The mended lines with which the program was judged."""
        return self.submission.fitting(self.record.hints.mends)

    @cached_property
    def programs(self) -> list[str]:
        """The files that the teacher can pick to be judged, in any version of the work."""
        names = list(map(PurePosixPath, self.submission.names()))
        sources = read_sources(self.submission.folder, names)
        return [str(source.path) for source in sources if source.has_main and source.words]

    def source(self, file: str) -> str:
        """The text of one of the student's files, with the teacher's mends."""
        return self.submission.text(file, self.decision.mends)

    @property
    def origin(self) -> list[str]:
        """Where the program that was judged came from, if that is not obvious."""
        found, picked = self.examination, self.record.hints.program
        sentences = []
        if found.main in self.submission.copied:
            file = self.submission.copied[found.main]
            sentences.append(_("The code was taken from {file}.").format(file=file))
        if found.main and (found.was_chosen or self.submission.earlier or picked):
            sentences.append(_("{file} was judged.").format(file=found.main))
        message = _("Line {line} of {file} was mended before judging.")
        return sentences + [message.format(line=m.line, file=m.file) for m in self.mends]

    @cached_property
    def notices(self) -> tuple[Message, ...]:
        """The cautions that the teacher must see one by one. A new one needs a new look."""
        of_rows = dict.fromkeys(notice for change in self.changes for notice in change.notices)
        return (*self.examination.cautions, *self.class_cautions, *of_rows)

    def has_seen(self, notice: Message) -> bool:
        return digest_of(notice) in self.decision.seen

    @property
    def cautions(self) -> list[str]:
        """The reasons why the grade is missing, or may be unfair."""
        return [*self._plain_cautions, *map(str, self.notices)]

    @cached_property
    def _plain_cautions(self) -> list[str]:
        """The cautions that are not notices. One look at the student covers all of them."""
        sources = {name for name in self.submission.current() if is_source(PurePosixPath(name))}
        is_template = bool(sources) and sources <= set(self.record.templates)
        picked = self.decision.program
        is_gone = picked is not None and picked not in self.submission.digests
        is_draft = self.submission.is_draft or any(one.is_draft for one in self.participants)
        delays = [one.lateness for one in self.participants if one.lateness is not None]
        delay = next(filter(None, delays), "")
        cases = {
            self.why_no_grade: self.grade is None,
            _("The verdicts do not explain your grade, so write a comment."): self.wants_comment,
            _("The files have changed since your decision."): self.is_resubmitted,
            _("It was not judged with your hints yet."): self.is_outdated,
            _("The file that you picked is not among these."): is_gone,
            _("A line that you mended is not there, so its mend was left out."): (
                self.mends != self.record.hints.mends
            ),
            _("The code is the teacher's template, or most of the class has it."): is_template,
            _("It is a draft."): is_draft,
            _("It came late."): (self.submission.is_late or bool(delays)) and not delay,
            _("It came {delay} late.").format(delay=delay): bool(delay),
        }
        return [text for text, holds in cases.items() if holds]

    @cached_property
    def remark(self) -> str:
        """The reasons to look at the student, other than likenesses, as one text for a table."""
        left_out = [_("Some files were not opened.")] if self.submission.notes else []
        return " ".join(self.cautions + left_out)

    @property
    def needs_a_look(self) -> bool:
        """Whether the review stops at this student. A missing grade stops it even after a look."""
        if self.is_resubmitted or self.is_outdated:
            return True
        if self.grade is None and not self.is_graded_in_moodle:
            return True
        if not all(map(self.has_seen, self.notices)):
            return True
        reasons = self._plain_cautions, self.submission.notes, self.likenesses
        return any(reasons) and not self.decision.looked


@dataclass(frozen=True)
class GradedClass:
    """Every student's result, in the order of their names, and notes on the whole class."""

    name: str
    exercise: Exercise
    results: Sequence[Result]
    weights: Weights
    worksheet: Worksheet | None = None
    notes: Sequence[str] = ()
    uploads: Sequence[tuple[str, str]] = ()  # each file for Moodle, in order, and how to send it
    outsiders: tuple[str, ...] = ()  # the names in the other classes that it is compared with
    unwritten: Sequence[str] = ()  # why an output does not agree with these results
    language: str = field(default_factory=language)  # of all that goes to students

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Everyone whom a student's page must not name."""
        rows = self.worksheet.participants if self.worksheet else ()
        own = [result.submission.name for result in self.results]
        return tuple(filter(None, dict.fromkeys([*own, *(r.name for r in rows), *self.outsiders])))

    @cached_property
    def standings(self) -> dict[str, Standing]:
        """What is known of each different proposition of the class, by its key."""
        return {one.key: one for result in self.results for one in result.standings}

    @property
    def unread(self) -> int:
        """How many different propositions neither the teacher nor a bank has an answer for."""
        return sum(standing.truth is None for standing in self.standings.values())

    def find(self, key: str) -> Result:
        for result in self.results:
            if result.key == key:
                return result
        raise InputError(_("There is no such student in this class. Reload the page."))

    def name_of(self, place: int) -> str:
        return self._names[place]

    @cached_property
    def _names(self) -> list[str]:
        return distinct_names([result.submission for result in self.results])


def distinct_names(submissions: Sequence[Submission]) -> list[str]:
    """Each student's name, with their id if another has the same, as under blind marking."""
    counts = Counter(one.name for one in submissions)
    return [f"{s.name} {s.id}" if s.id and counts[s.name] > 1 else s.name for s in submissions]
