"""Telling of unwritten crossroads in the rulings, and not blaming the lines that lead there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from labirinto.autograder.evidence import Evidence, SourceLine, Symptom, SymptomKind
from labirinto.autograder.judging.lines.flow import missing_break
from labirinto.autograder.judging.lines.replay import Replay, ValidKeys
from labirinto.autograder.judging.verdicts import Ruling
from labirinto.autograder.message import Message
from labirinto.referee.interpreting.maze_diff import tell_difference, tell_wrong_start
from labirinto.referee.progress.inspection import Inspection, WrongKey

_RULE = "matches-maze"
_CAUSE = "unwritten"


def with_inspection(
    rulings: Sequence[Ruling], inspection: Inspection, min_crossroads: int
) -> tuple[Ruling, ...]:
    """The rulings, with what the inspection adds."""
    told = list(_wrong_passages(inspection))
    if not inspection.misleading:
        # The survey has told of each slip that a player can reach.
        hidden = tuple(evidence for evidence in told if not evidence.keys)
        return tuple(
            replace(ruling, evidence=ruling.evidence + hidden)
            if ruling.code == _RULE and ruling.verdict == "fail"
            else ruling
            for ruling in rulings
        )
    unmet = {}
    if inspection.unwritten:
        told.append(_no_code(inspection))
        unmet = dict(_unmet(inspection, min_crossroads))

    def revised(ruling: Ruling) -> Ruling:
        if ruling.code == _RULE:
            return Ruling(_RULE, "fail", tuple(told))
        if ruling.code == "runs":
            return Ruling("runs", "pass")  # a key was seen to move the player
        if ruling.code in unmet:
            return Ruling(ruling.code, "fail", (_as_consequence(Evidence(unmet[ruling.code])),))
        evidence = (
            _as_consequence(each) if _follows_from_unwritten(each, ruling, inspection) else each
            for each in ruling.evidence
        )
        return replace(ruling, evidence=tuple(evidence))

    return tuple(map(revised, rulings))


def _no_code(inspection: Inspection) -> Evidence:
    """The evidence for all the unwritten crossroads. It names the one to write next."""
    number = next(iter(inspection.progress.next), min(inspection.unwritten))
    message = Message("Crossroads {number} has no code yet.").format(number=number)
    visited = inspection.visits[number]
    if visited.walk is not None and visited.arrival.state == "crashed":
        message += Message("That is why the program crashes there.")
    elif visited.walk is not None and visited.arrival.state in ("hung", "flooded"):
        message += Message("That is why the program hangs there.")
    if count := len(inspection.unwritten) - 1:
        others = Message(
            "{count} other crossroads has no code either.",
            "{count} other crossroads have no code either.",
        )
        message += others.format(count=count)
    expected = Message("A `case`, an `if`, a method or a row of your table for {number}.")
    evidence = Evidence(message, (), (number,), expected=expected.format(number=number))
    if visited.walk is not None:
        keys, endings = visited.arrival.keys, tuple(inspection.endings)
        symptom = Symptom("no-code", len(keys), wanted=number, endings=endings)
        evidence = replace(evidence, keys=keys, printed=visited.arrival.text, symptom=symptom)
    return replace(evidence, cause=_CAUSE, mistakes=len(inspection.unwritten))


def _unmet(inspection: Inspection, min_crossroads: int) -> Iterator[tuple[str, Message]]:
    """The rules that cannot hold while a player can reach so little."""
    on_foot = {number for number, visited in inspection.visits.items() if visited.walk is not None}
    reached = on_foot - inspection.unwritten
    if any(key.number in reached for key in inspection.wrong_keys):
        return  # a wrong passage may lead to more
    if len(reached) < min_crossroads:
        message = Message("A player can reach {count} crossroads, and the maze needs {minimum}.")
        yield "enough-crossroads", message.format(count=len(reached), minimum=min_crossroads)
    if inspection.maze.exit not in reached:
        yield "can-win", Message("A player cannot reach the exit yet.")
    if not reached & inspection.maze.hazards():
        yield "can-lose", Message("A player cannot reach a hazard yet.")


def _follows_from_unwritten(evidence: Evidence, ruling: Ruling, inspection: Inspection) -> bool:
    """Whether the evidence is only a consequence of the crossroads that are not written."""
    if evidence.explained_in in (_RULE, "passages-match"):
        return True  # it follows from a wrong passage, and the inspection has told of those anew
    if evidence.keys:
        return inspection.is_misled(evidence.keys)
    return ruling.verdict != "pass"


def _as_consequence(evidence: Evidence) -> Evidence:
    return replace(evidence, symptom=None, source=(), flags=(), cause=_CAUSE, explained_in=_RULE)


def _wrong_passages(inspection: Inspection) -> Iterator[Evidence]:
    """Each wrong passage, and the first wall that is wrong: one slip often breaks every wall."""
    start, stated = inspection.variable.start, inspection.maze.start
    if inspection.misleading and start != stated:
        yield Evidence(tell_wrong_start(start, stated), crossroads=(start,))
    keys = sorted(inspection.wrong_keys, key=lambda key: inspection.visits[key.number].walk is None)
    passages = [key for key in keys if key.way in inspection.passages[key.number]]
    told = {key.number for key in passages}
    walls = [key for key in keys if key.number not in told]
    for key in passages + walls[:1]:
        yield _wrong_key(key, inspection)
    for number in sorted(inspection.progress.wrong - {key.number for key in keys}):
        yield _wrong_arrival(number, inspection)


def _wrong_key(key: WrongKey, inspection: Inspection) -> Evidence:
    number, way, step, move = key
    stated = inspection.passages[number].get(way)
    kind: SymptomKind
    if move and move.number != stated:
        kind, does = "wrong-place", Message("leads to {number}").format(number=move.number)
    elif step.state != "waiting":
        ended = step.state == "finished"
        kind, does = "ends", Message("ends the game") if ended else Message("breaks the program")
    elif move or stated is None:
        kind, does = "wrong-place", Message("runs on into the code of another crossroads")
    else:
        kind, does = "refused", Message("does not move the player")
    message = tell_difference(inspection.maze, (number, way), does, stated)
    evidence = Evidence(message, crossroads=(number,), cause=f"{number} {way}")
    turn = len(step.keys) - len(step.turns) + 1
    symptom = Symptom(kind, turn, move and move.number, stated)
    if inspection.visits[number].walk is None:
        # The usual search for lines cannot replay a game whose start was changed.
        replay = Replay(inspection.variable.program, ValidKeys(()), evidence, symptom, step.game)
        source = tuple(missing_break(replay)) or tuple(_line_of(key, inspection))
        return _not_reachable(replace(evidence, source=source))
    return replace(evidence, keys=step.keys, printed=step.text, symptom=symptom)


def _wrong_arrival(number: int, inspection: Inspection) -> Evidence:
    """The evidence for an ending that does not end the game, or a room that asks for no key."""
    if number in inspection.late_endings:
        return _late_ending(number, inspection)
    if number in inspection.endings:
        message = Message("The game should end at {number}, and it does not.")
    else:
        message = Message("At {number}, the program never asks for a direction.")
    evidence = Evidence(message.format(number=number), crossroads=(number,))
    visited = inspection.visits.get(number)
    if visited is None or visited.walk is None:
        return _not_reachable(evidence)
    step = visited.arrival
    kind: SymptomKind = "goes-on" if number in inspection.endings else "ends"
    symptom = Symptom(kind, len(step.keys), wanted=number, endings=tuple(inspection.endings))
    return replace(evidence, keys=step.keys, printed=step.text, symptom=symptom)


def _late_ending(number: int, inspection: Inspection) -> Evidence:
    message = Message("The game should end at {number}, but it asks for one more key first.")
    reason = Message(
        "The key is read here, before the program looks at where the player is. Read it after "
        "showing the paths, and not at an ending."
    )
    step, program = inspection.visits[number].arrival, inspection.variable.program
    source = tuple(
        SourceLine(line.file, line.number, program.line_text(line).strip(), reason)
        for line in step.prompt[-1:]
    )
    keys = () if inspection.visits[number].walk is None else step.keys
    return Evidence(message.format(number=number), keys, (number,), source=source)


def _not_reachable(evidence: Evidence) -> Evidence:
    how = Message(
        "A player cannot get there yet. To see it, make the game start at {number} for a moment."
    )
    return replace(evidence, message=evidence.message + how.format(number=evidence.crossroads[0]))


def _line_of(key: WrongKey, inspection: Inspection) -> Iterator[SourceLine]:
    """The line that has the wrong number: the move itself, or else the crossroads' row."""
    passages, program = inspection.passages[key.number], inspection.variable.program
    if key.move is None or key.move.number == passages.get(key.way):
        return
    lines = {literal.line for literal in program.literals if literal.value == key.move.number}
    if key.move.line in lines:
        lines = {key.move.line}
    else:
        others = [there for way, there in passages.items() if way != key.way] or [key.number]
        for there in others:
            lines &= {literal.line for literal in program.literals if literal.value == there}
    reason = Message("The {value} is written here.").format(value=key.move.number)
    for line in lines if len(lines) == 1 else ():
        yield SourceLine(line.file, line.number, program.line_text(line).strip(), reason)
