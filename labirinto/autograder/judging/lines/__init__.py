"""Finding the lines of source behind a fault.

The keys that show the fault are played again with a trace, and the symptom decides which methods
of search are tried. Those are in these files:

    replay      the traced game, and the lines that only its failing turn ran
    classics    the slips that every beginner makes once, such as `==` on strings
    texts       where printed words are written
    conditions  a comparison that is never true; a list of endings that is wrong
    flow        crashes, missing `break`s and `return`s, and loops that end too soon
    moves       where a move or an offer is written
    totals      where a count or a prize goes wrong

A method that finds no evidence yields nothing, so a fault may have no line.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from labirinto.autograder.evidence import Evidence, SourceLine, SymptomKind
from labirinto.autograder.judging.lines import classics, conditions, flow, moves, texts, totals
from labirinto.autograder.judging.lines.replay import Replay, ValidKeys
from labirinto.autograder.judging.verdicts import Ruling
from labirinto.autograder.running.host import HostedProgram

__all__ = ["ValidKeys", "with_lines"]

Method = Callable[[Replay], Iterable[SourceLine]]

_MOST_LINES = 3
_MOST_SEARCHES = 12  # this many lines are enough for a student to start mending

# The methods are tried in order, and the search stops at the first one that names a line.
_FOR_ANY_SYMPTOM: tuple[Method, ...] = (
    classics.strings_compared_with_operator,
    classics.leftover_end_of_line,
    classics.first_letter_of_empty_line,
)
_METHODS: dict[SymptomKind, tuple[Method, ...]] = {
    "wrong-place": (flow.missing_break, moves.wrong_move, flow.crash),
    "wrong-offer": (flow.missing_break, moves.wrong_offer),
    "wrong-count": (flow.missing_break, totals.wrong_count),
    "count-goes-on": (totals.count_not_reset,),
    "wrong-prize": (flow.missing_break, totals.wrong_prize),
    "keeps-points": (flow.missing_break, totals.kept_points),
    "wrong-text": (flow.crash, conditions.missing_check, texts.last_words),
    "extra-question": (flow.too_many_questions,),
    "goes-on": (
        flow.missing_break,
        conditions.other_spelling,
        conditions.unlisted_ending,
        flow.missing_end,
        flow.loop_goes_on,
    ),
    "ends": (
        flow.missing_break,
        moves.move_to_nowhere,
        flow.crash,
        flow.stuck_loop,
        conditions.false_ending,
        flow.early_end,
    ),
    "no-code": (conditions.other_spelling, conditions.unlisted_ending),
    "accepted": (classics.letter_case, flow.missing_break, moves.move_at_a_wall, flow.own_branch),
    "refused": (flow.missing_break, conditions.never_true, moves.wrong_move, flow.missing_case),
}


# When one key goes wrong all over the maze, no single passage is to blame.
_MANY_PLACES = 3
_MOVES = ("wrong-place", "refused")
_FOR_A_KEY_THAT_FAILS_EVERYWHERE: tuple[Method, ...] = (conditions.never_true, moves.meaning_of_key)


def with_lines(
    rulings: Sequence[Ruling], program: HostedProgram, valid: ValidKeys
) -> tuple[Ruling, ...]:
    """The rulings, with the lines of source behind each fault. No verdict changes."""
    faults = [found for ruling in rulings if ruling.verdict == "fail" for found in ruling.evidence]
    lines: dict[object, tuple[SourceLine, ...]] = {}
    broken_key = _key_that_fails_everywhere(faults)
    for found in sorted(faults, key=lambda found: bool(found.explained_in)):
        if not (found.source or lines.get(_slip(found))) and len(lines) < _MOST_SEARCHES:
            lines[_slip(found)] = _search(found, program, valid, broken_key)

    def located(found: Evidence) -> Evidence:
        return replace(found, source=found.source or lines.get(_slip(found), ()))

    return tuple(
        replace(ruling, evidence=tuple(map(located, ruling.evidence)))
        if ruling.verdict == "fail"
        else ruling
        for ruling in rulings
    )


def _slip(evidence: Evidence) -> object:
    """An id that groups the evidence of one mistake, so that its lines are searched for once."""
    return evidence.cause or evidence


def _key_that_fails_everywhere(faults: Sequence[Evidence]) -> str | None:
    """The key that goes wrong in the same way at many crossroads, if there is one."""
    causes: dict[tuple[str, object], set[str]] = {}
    for found in faults:
        symptom = found.symptom
        if symptom and symptom.kind in _MOVES and 0 < symptom.turn <= len(found.keys):
            causes.setdefault((found.keys[symptom.turn - 1], symptom.got), set()).add(found.cause)
    return next((key for (key, _got), each in causes.items() if len(each) >= _MANY_PLACES), None)


def _search(
    evidence: Evidence, program: HostedProgram, valid: ValidKeys, broken_key: str | None
) -> tuple[SourceLine, ...]:
    if not (evidence.symptom and (trace := program.trace(evidence.keys))):
        return ()
    replay = Replay(program, valid, evidence, evidence.symptom, trace)
    # If the fault only follows from another, its own lines would lead away from the cause.
    own = () if evidence.explained_in else _METHODS[evidence.symptom.kind]
    if own and broken_key and evidence.symptom.kind in _MOVES:
        own = _FOR_A_KEY_THAT_FAILS_EVERYWHERE if replay.key == broken_key else ()
    for method in *_FOR_ANY_SYMPTOM, *own:
        found: dict[tuple[str, int], SourceLine] = {}
        for at in method(replay):
            found.setdefault((at.file, at.line), at)
        if found:
            return tuple(found.values())[:_MOST_LINES]
    return ()
