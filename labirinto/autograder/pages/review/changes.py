"""What the review's pages may post, and the change of a `Decision` that it stands for."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

import msgspec
from flask import abort, request
from msgspec import UNSET, Meta, Struct, UnsetType

from labirinto.autograder.classroom.decisions import Mark, Mend
from labirinto.autograder.classroom.grades import GradedClass, Result
from labirinto.autograder.message import Message
from labirinto.common.errors import InputError
from labirinto.common.language import _

Posted = TypeVar("Posted", bound=Struct)


class NewLine(Struct):
    """A line of a program, as the teacher mended it. If `text` is None, the mend is undone."""

    file: str
    line: int
    text: str | None


class Changes(Struct, forbid_unknown_fields=True):
    """Changes to one student. A field that is left out stays as it is, and null clears it."""

    seen: str  # the revision of the student that the page shows
    grade: Annotated[float, Meta(ge=0, le=10)] | UnsetType | None = UNSET
    comment: str | UnsetType | None = UNSET
    with_mistakes: bool | UnsetType = UNSET
    may_quote: bool | UnsetType = UNSET
    looked: bool | UnsetType = UNSET
    program: str | UnsetType | None = UNSET
    opening: tuple[str, ...] | UnsetType = UNSET
    victory: str | UnsetType | None = UNSET
    keys: tuple[str, ...] | UnsetType | None = UNSET
    trust: bool | UnsetType = UNSET
    verdicts: dict[str, Literal["pass", "fail"] | None] = {}
    mend: NewLine | None = None
    marks: dict[str, Mark] = {}  # by the proposition's key; they hold for the whole class


class NewWeights(Struct):
    weights: dict[str, Annotated[float, Meta(ge=0)]]


def posted(kind: type[Posted]) -> Posted:
    """The body of the request being served."""
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except msgspec.DecodeError:
        abort(400)


def decision_fields(changes: Changes, graded: GradedClass, result: Result) -> dict[str, object]:
    """The new value of each field of the student's `Decision` that changes."""
    fields = msgspec.structs.asdict(changes)
    del fields["seen"], fields["verdicts"], fields["mend"], fields["marks"]
    if (changes.comment, changes.with_mistakes) != (UNSET, UNSET):
        fields |= _comment_fields(changes, result)
    if changes.verdicts:
        if not changes.verdicts.keys() <= graded.exercise.rules.keys():
            abort(400)
        verdicts = {**result.decision.verdicts, **changes.verdicts}
        fields["verdicts"] = {code: verdict for code, verdict in verdicts.items() if verdict}
    if changes.mend:
        fields["mends"] = _mends(result, changes.mend)
    return {name: value for name, value in fields.items() if value is not UNSET}


def marks_by_text(marks: Mapping[str, Mark], graded: GradedClass) -> dict[str, Mark]:
    """The posted marks, under the texts by which they are stored."""
    syllabus = graded.exercise.syllabus
    if not syllabus or any(
        mark.topic not in (None, "", *syllabus.topics) for mark in marks.values()
    ):
        abort(400)
    if not marks.keys() <= graded.standings.keys():
        raise InputError(_("No student has that proposition any more. Reload the page."))
    return {graded.standings[key].text: mark for key, mark in marks.items()}


def _comment_fields(changes: Changes, result: Result) -> dict[str, object]:
    """The teacher's words go before the list of mistakes, until the teacher turns that list off."""
    decision = result.decision
    words = (decision.comment if changes.comment is UNSET else changes.comment) or ""
    wants_list = (
        decision.sends_mistakes if changes.with_mistakes is UNSET else changes.with_mistakes
    )
    if wants_list and not words.strip():
        return {"comment": None, "with_mistakes": False}
    return {"comment": words, "with_mistakes": wants_list}


def _mends(result: Result, new: NewLine) -> tuple[Mend, ...]:
    mends = {(mend.file, mend.line): mend for mend in result.decision.mends}
    earlier = mends.pop((new.file, new.line), None)
    if new.text is not None:
        if result.submission.folder / new.file not in result.submission.files():
            abort(404)
        lines = result.source(new.file).split("\n")
        if not 1 <= new.line <= len(lines):
            raise InputError(_("The file has no line {line}.").format(line=new.line))
        current = lines[new.line - 1]
        if earlier and earlier.new == current:
            original, fault = earlier.old, earlier.fault
        else:
            original, fault = current, _fault_at(result, new)
        if new.text != original:
            mends[new.file, new.line] = Mend(new.file, new.line, original, new.text, fault)
    return tuple(mends.values())


def _fault_at(result: Result, place: NewLine) -> Message | None:
    """What the referee found wrong with a line. After the mend it will no longer say so."""
    for slip in result.slips:
        for source in slip.evidence.source:
            if (source.file, source.line) == (place.file, place.line):
                message = slip.evidence.message
                return message + source.reason if source.reason else message
    # A compiler often names another line than the one that must change.
    return next((slip.evidence.message for slip in result.slips if "runs" in slip.codes), None)
