"""Comparing a class's works with each other, with other classes' and with the game's own."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from labirinto.autograder.classroom.examining import code_likeness
from labirinto.autograder.classroom.exercise import Exercise, Work
from labirinto.autograder.classroom.grades import Likeness, distinct_names
from labirinto.autograder.classroom.likeness import Match, SideBySide
from labirinto.autograder.classroom.results import Pair, Record, Results
from labirinto.autograder.classroom.submissions import Submission
from labirinto.autograder.message import Message
from labirinto.autograder.running.finding.linking import linked
from labirinto.autograder.running.sources import read_sources


def compared(results: Results, exercise: Exercise, before: Results | None) -> Results:
    """The results with their likenesses, which are worked out again only if a work has changed."""
    if before and _all_that_is_compared(before) == _all_that_is_compared(results):
        return replace(results, pairs=before.pairs, template_holders=before.template_holders)
    template = results.template.works if results.template else ()
    students = len(results.records)
    found = exercise.compare(_works(results, exercise), template, students)
    pairs = {(pair.first, pair.second): pair for pair in _pairs_by_code(results.records)}
    pairs |= {places: Pair(*places, match) for places, match in found.pairs.items()}
    holders = () if template else sorted(n for n in found.with_template if n < students)
    in_order = tuple(pairs[places] for places in sorted(pairs))
    return replace(results, pairs=in_order, template_holders=tuple(holders))


def _all_that_is_compared(results: Results) -> object:
    groups = [record.examination for record in results.records], results.against, [results.template]
    texts = [[one and [work.text for work in one.works] for one in group] for group in groups]
    files = [(record.submission.digest, record.handed_out) for record in results.records]
    return results.code, texts, files


def _works(results: Results, exercise: Exercise) -> list[tuple[Work, ...]]:
    """The works at each place: first the class's, then the other classes', then the game's own."""
    works = [record.examination.works for record in results.records]
    works += [outsider.works for outsider in results.against]
    return works + [(work,) for _name, work in exercise.shipped()]


def _pairs_by_code(records: Sequence[Record]) -> Iterator[Pair]:
    unplayed = {place for place, record in enumerate(records) if _is_unplayed(record)}
    contents = list(map(_contents, records)) if unplayed else []
    for first, second, share in code_likeness.alike_contents(contents, unplayed):
        yield Pair(first, second, Match(share, 0, 0), (contents[first], contents[second]))


def _is_unplayed(record: Record) -> bool:
    """Whether the student wrote code, but playing it gave nothing to compare."""
    found = record.examination
    runs = any((ruling.code, ruling.verdict) == ("runs", "pass") for ruling in found.rules)
    # A program that plays the teacher's maze has no work of its own, although it was played.
    was_played = runs and (found.works or record.templates)
    return bool(record.own_sources) and not was_played


def _contents(record: Record) -> str:
    """The strings and numbers of the program that was judged or, if none was, of all the code."""
    sources = read_sources(record.submission.folder, list(map(PurePosixPath, record.own_sources)))
    main = next((one for one in sources if str(one.path) == record.examination.main), None)
    return code_likeness.contents_of(linked(main, sources) if main else sources)


def likenesses(results: Results, exercise: Exercise) -> dict[int, list[Likeness]]:
    """Each student's likenesses, by the student's place. The most alike come first."""
    names = distinct_names([record.submission for record in results.records])
    names += [f"{outsider.name} ({outsider.class_name})" for outsider in results.against]
    names += [str(name) for name, _work in exercise.shipped()]
    works = _works(results, exercise)
    found = defaultdict(list)
    for pair in sorted(results.pairs, key=lambda pair: -pair.match.share):
        share, left_out = pair.match.share, pair.match.left_out
        sides = list(zip((pair.first, pair.second), _matched(pair, works), strict=True))
        for (place, own), (other, theirs) in sides, sides[::-1]:
            classmate = other if other < len(results.records) else None
            found[place].append(Likeness(classmate, names[other], share, own, theirs, left_out))
    return found


def _matched(pair: Pair, works: Sequence[Sequence[Work]]) -> Sequence[Work]:
    if pair.code:
        return [Work(text, is_code=True) for text in pair.code]
    return works[pair.first][pair.match.first], works[pair.second][pair.match.second]


def side_by_side(exercise: Exercise, likeness: Likeness) -> SideBySide:
    """The two works of a likeness, for the teacher to compare."""
    if likeness.own.is_code:
        return code_likeness.side_by_side(likeness.own.text, likeness.theirs.text)
    return exercise.side_by_side(likeness.own, likeness.theirs, likeness.left_out)


def comparison_notes(results: Results) -> Iterator[Message]:
    """What the teacher should know of the work that was not compared in the usual way."""
    names = distinct_names([record.submission for record in results.records])
    if results.template_holders:
        message = Message(
            "{count} of the {total} students have some work in common: {names}. It was taken for "
            "your template, and counts as no copy. If you handed out nothing, look at their work."
        )
        holders = tuple(names[place] for place in results.template_holders)
        yield message.format(count=len(holders), total=len(names), names=holders)
    unplayed = [name for name, one in zip(names, results.records, strict=True) if _is_unplayed(one)]
    if unplayed and len(names) + len(results.against) > 1:
        message = Message(
            "Playing these programs gave nothing to compare, so only their code was compared, "
            "and only within this class: {names}."
        )
        yield message.format(names=tuple(unplayed))


def also_in_class(others: Sequence[Submission], own: Sequence[Submission]) -> set[str]:
    """The keys of those students of another class who are students of this class too.

    A name alone does not tell, since two classes may each have a "Grupo 1". It takes the same id,
    or else that most of the other class has the same names and the same files as here.
    """
    digests = {(one.name, one.id): one.digest for one in own}
    namesakes = [one for one in others if (one.name, one.id) in digests]
    unchanged = sum(digests[one.name, one.id] == one.digest for one in namesakes)
    is_same_class = 2 * unchanged > min(len(others), len(own))
    return {one.key for one in namesakes if is_same_class or one.id is not None}
