"""From the two stored files to the class that is shown: first the results, then the decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from labirinto.autograder.classroom.decisions import UNDECIDED, Decisions
from labirinto.autograder.classroom.examining.comparing import comparison_notes, likenesses
from labirinto.autograder.classroom.exercise import Exercise, Standing
from labirinto.autograder.classroom.file_names import DECISIONS
from labirinto.autograder.classroom.grades import GradedClass, Result
from labirinto.autograder.classroom.moodle.ledger import Ledger, updated
from labirinto.autograder.classroom.moodle.roster import rows_for
from labirinto.autograder.classroom.moodle.row_changes import row_change
from labirinto.autograder.classroom.moodle.worksheet import parse_worksheet
from labirinto.autograder.classroom.outputs import feedback, for_moodle
from labirinto.autograder.classroom.results import Results
from labirinto.autograder.classroom.store.deciding import decision_for, entry_of
from labirinto.autograder.classroom.store.propositions import standings
from labirinto.autograder.judging.scoring import weights_of
from labirinto.common.language import _, listing
from labirinto.common.text import shorten


def undecided(results: Results, exercise: Exercise, ledger: Ledger) -> GradedClass:
    """The class as `grade` found it."""
    weights = weights_of(exercise.rules.values(), results.flags.weights)
    worksheet = parse_worksheet(results.worksheet) if results.worksheet else None
    alike_of = likenesses(results, exercise)
    participants = worksheet.participants if worksheet else ()
    entries = updated(ledger, participants)
    submissions = [record.submission for record in results.records]
    rows = rows_for(submissions, [entries[one.id].row for one in participants])
    students = []
    for place, record in enumerate(results.records):
        alike = tuple(alike_of[place])
        students.append(Result(place, record, exercise, weights, UNDECIDED, alike, *rows[place]))
    notes = [str(note) for note in (*comparison_notes(results), *results.notes)]
    return GradedClass(
        results.name,
        exercise,
        students,
        weights,
        worksheet,
        notes,
        outsiders=tuple(outsider.name for outsider in results.against),
        language=results.language,
    )


def decided(
    found: GradedClass, decisions: Decisions, last: GradedClass | None = None
) -> GradedClass:
    """The class with the decisions applied.

    A result that has not changed since `last` is reused, with all that it has already worked out.
    """
    weights = {code: decisions.weights.get(code, own) for code, own in found.weights.items()}
    results = []
    for result, known in zip((last or found).results, _standings(found, decisions), strict=True):
        decision = decision_for(decisions, result.submission)
        if (result.decision, result.weights, result.standings) != (decision, weights, known):
            result = replace(
                result, weights=weights, decision=decision, standings=known, changes=()
            )
        results.append(result)
    graded = replace(found, results=results, weights=weights)
    graded = replace(graded, results=[_with_changes(graded, result) for result in results])
    notes = [*found.notes, *_unused(graded, decisions), *for_moodle.upload_notes(graded)]
    return replace(graded, notes=notes, uploads=for_moodle.uploads(graded))


def _with_changes(graded: GradedClass, result: Result) -> Result:
    """The result with what it changes in Moodle, unless that is worked out already."""
    if graded.worksheet is None or len(result.changes) == len(result.participants):
        return result
    comment = feedback.comment(graded, result) if graded.worksheet.takes_comments else None
    rows = result.participants
    changes = (row_change(row, result.grade, comment, result.decision) for row in rows)
    return replace(result, changes=tuple(changes))


def _standings(found: GradedClass, decisions: Decisions) -> Sequence[tuple[Standing, ...]]:
    quizzes = [result.examination.quiz for result in found.results]
    syllabus = found.exercise.syllabus
    return standings(quizzes, decisions.marks, syllabus) if syllabus else [()] * len(quizzes)


def _unused(graded: GradedClass, decisions: Decisions) -> Iterator[str]:
    """Notes on the decisions that have no effect on this class. They stay in the file."""
    keys = {entry_of(decisions, result.submission) for result in graded.results}
    own = {key: one for key, one in decisions.students.items() if one != UNDECIDED}
    codes = [*decisions.weights, *(code for one in own.values() for code in one.verdicts)]
    absent = [f"{own[key].name} {key}".strip() for key in sorted(own.keys() - keys)]
    syllabus = graded.exercise.syllabus
    marked = {mark.topic for mark in decisions.marks.values() if mark.topic}
    topics = sorted(marked.difference(syllabus.topics if syllabus else ()))
    cases = {
        _("{file} has topics that are not in this exercise: {names}."): topics,
        _("{file} has students who are not in this class: {names}."): absent,
        _("{file} has rules that are not judged: {names}."): sorted(set(codes) - {*graded.weights}),
        _("{file} has keys that mean nothing here: {names}."): [*decisions.unknown_keys()],
    }
    for message, names in cases.items():
        if names:
            shown = [shorten(name) for name in dict.fromkeys(names)]
            yield message.format(file=DECISIONS, names=listing(shown))
