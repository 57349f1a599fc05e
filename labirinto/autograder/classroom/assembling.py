"""From the two stored files to the class that is shown: first the results, then the decisions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from labirinto.autograder.classroom import moodle, outputs
from labirinto.autograder.classroom.deciding import decision_for, entry_of
from labirinto.autograder.classroom.decisions import DECISIONS, UNDECIDED, Decisions
from labirinto.autograder.classroom.exercise import Exercise, Standing
from labirinto.autograder.classroom.grades import GradedClass, Likeness, Result, distinct_names
from labirinto.autograder.classroom.propositions import standings
from labirinto.autograder.classroom.results import Results
from labirinto.autograder.classroom.worksheet import parse_worksheet
from labirinto.common.language import _, listing
from labirinto.common.text import shorten


def undecided(results: Results, exercise: Exercise) -> GradedClass:
    """The class as `grade` found it."""
    rules, given = exercise.rules, results.flags.weights
    weights = {code: float(given.get(code, rule.weight)) for code, rule in rules.items()}
    worksheet = parse_worksheet(results.worksheet) if results.worksheet else None
    likenesses = _likenesses(results, exercise)
    students = []
    for place, record in enumerate(results.records):
        own = record.submission
        rows = tuple(worksheet.find(own.name, own.id)) if worksheet else ()
        alike = tuple(likenesses[place])
        students.append(Result(place, record, exercise, weights, UNDECIDED, alike, rows))
    notes = list(results.notes)
    if results.with_template:
        message = _(
            "{count} of the {total} students have some of their work in common. "
            "It was taken for the teacher's template, and counts as no copy."
        )
        notes.insert(0, message.format(count=results.with_template, total=len(students)))
    is_moodle = any(record.submission.moodle_folder for record in results.records)
    uploads = outputs.uploads(is_moodle=is_moodle, has_worksheet=worksheet is not None)
    others = tuple(outsider.name for outsider in results.against)
    graded = GradedClass(
        results.name, exercise, students, weights, worksheet, notes, uploads, others
    )
    return replace(graded, language=results.language)


def _likenesses(results: Results, exercise: Exercise) -> dict[int, list[Likeness]]:
    """Each student's, the most alike first."""
    names = distinct_names([record.submission for record in results.records])
    names += [f"{outsider.name} ({outsider.class_name})" for outsider in results.against]
    works = [record.examination.works for record in results.records]
    works += [outsider.works for outsider in results.against]
    for name, work in exercise.shipped():
        names.append(str(name))
        works.append((work,))
    found = defaultdict(list)
    for pair in sorted(results.pairs, key=lambda pair: -pair.match.share):
        sides = (pair.first, pair.match.first), (pair.second, pair.match.second)
        for (place, own), (other, theirs) in sides, sides[::-1]:
            classmate = other if other < len(results.records) else None
            both = works[place][own], works[other][theirs], pair.match.left_out
            found[place].append(Likeness(classmate, names[other], pair.match.share, *both))
    return found


def decided(
    found: GradedClass, decisions: Decisions, last: GradedClass | None = None
) -> GradedClass:
    """The class with the decisions applied. A result that is as in `last` is that same object."""
    weights = {code: decisions.weights.get(code, own) for code, own in found.weights.items()}
    results = []
    for result, known in zip((last or found).results, _standings(found, decisions), strict=True):
        decision = decision_for(decisions, result.submission)
        if (result.decision, result.weights, result.standings) != (decision, weights, known):
            result = replace(result, weights=weights, decision=decision, standings=known)
        results.append(result)
    graded = replace(found, results=results, weights=weights)
    notes = [*found.notes, *_unused(graded, decisions), *moodle.upload_notes(graded)]
    return replace(graded, notes=notes)


def _standings(found: GradedClass, decisions: Decisions) -> Sequence[tuple[Standing, ...]]:
    quizzes = [result.examination.quiz for result in found.results]
    syllabus = found.exercise.syllabus
    return standings(quizzes, decisions.marks, syllabus) if syllabus else [()] * len(quizzes)


def _unused(graded: GradedClass, decisions: Decisions) -> Iterator[str]:
    """Notes on what is in the file and has no effect. It stays there all the same."""
    keys = {entry_of(decisions, result.submission) for result in graded.results}
    own = {key: one for key, one in decisions.students.items() if one != UNDECIDED}
    codes = [*decisions.weights, *(code for one in own.values() for code in one.verdicts)]
    absent = [f"{own[key].name} {key}".strip() for key in sorted(own.keys() - keys)]
    cases = {
        _("{file} has students who are not in this class: {names}."): absent,
        _("{file} has rules that are not judged: {names}."): sorted(set(codes) - {*graded.weights}),
        _("{file} has keys that mean nothing here: {names}."): [*decisions.unknown_keys()],
    }
    for message, names in cases.items():
        if names:
            shown = [shorten(name) for name in dict.fromkeys(names)]
            yield message.format(file=DECISIONS, names=listing(shown))
