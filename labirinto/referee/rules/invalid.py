"""The rule on invalid input: a wall, another letter, a word, a digit or an empty line."""

from dataclasses import replace

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.verdicts import Remarks, doubt, fault
from labirinto.autograder.message import Message, verbatim
from labirinto.autograder.running.transcript import Ending
from labirinto.referee.driving.player import Turn, Walk
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.learning.state_machine import Door, Place


def survives_invalid(facts: Facts) -> Remarks:
    """At every crossroads, invalid input does not end, hang or move the game."""
    yield from _wall_faults(facts)
    harmless = facts.invalid_lines
    for place in facts.machine.routes:
        if place in facts.copies or facts.survives(place, harmless):
            continue
        # A line that did harm once is not typed again: it is one slip, and it may be slow.
        culprits = [(line,) for line in harmless if not facts.survives(place, (line,))]
        yield fault(_harm(facts, place, culprits[0] if culprits else harmless))
        harmless = tuple(line for line in harmless if culprits and (line,) not in culprits)


def _harm(facts: Facts, place: Place, lines: Walk) -> Evidence:
    walk = facts.machine.routes[place] + lines
    turn = facts.play(walk)
    if len(lines) > 1:
        typed = Message("a run of invalid lines")
    else:
        typed = verbatim(f'"{lines[0]}"') if lines[0] else Message("an empty line")
    message = Message("At {number}, {typed} {does}.").format(
        number=facts.numbers[place], typed=typed, does=effect(turn.state)
    )
    symptom = facts.symptom("ends" if turn.is_last else "accepted", walk)
    cause = facts.cause((place, "N")) if facts.falls_through(place) else ""
    evidence = facts.evidence(message, walk, (place,), stays_put(), symptom, cause)
    return _caused_by_its_loop(evidence, turn)


def _caused_by_its_loop(evidence: Evidence, turn: Turn) -> Evidence:
    """All the walls and invalid lines that hang in one loop are one mistake."""
    return replace(evidence, cause=repr(turn.loop)) if turn.loop else evidence


def _wall_faults(facts: Facts) -> Remarks:
    for door in facts.breaking_doors:
        if facts.is_passage(door) is None:
            yield doubt(wall_or_passage(facts, door))
        elif not facts.is_passage(door):
            yield fault(_wall_harm(facts, door), explained_in="matches-maze")
    for door in facts.first_of_each_place([*facts.broken_walls[:1], *facts.unoffered_moves]):
        rule = None if door in facts.broken_walls else facts.explaining_rule(door)
        yield fault(_wall_harm(facts, door), explained_in=rule)
    for door in filter(facts.offers.surely_lacks, facts.machine.endings):
        if facts.falls_through(door[0]):
            yield fault(_wall_harm(facts, door))
        elif not facts.diff:
            message = Message("At {number}, {way} is not offered, and ends the game. Is it a wall?")
            yield doubt(facts.door_evidence(message, door, None, None))
        elif facts.stated(door) is None:
            yield fault(_wall_harm(facts, door), explained_in="matches-maze")


def wall_or_passage(facts: Facts, door: Door) -> Evidence:
    message = Message("At {number}, {way} breaks the program. Is it a wall, or a passage?")
    return replace(facts.door_evidence(message, door, None, None), flags=("--maze",))


def _wall_harm(facts: Facts, door: Door) -> Evidence:
    message = Message("At {number}, {way} is a wall, but it {does}.")
    message = message.format(does=effect(facts.turn(door).state))
    evidence = facts.door_evidence(message, door, stays_put(), facts.door_symptom(door, None))
    return _caused_by_its_loop(evidence, facts.turn(door))


def effect(state: Ending) -> Message:
    """What a line that should have done nothing did."""
    if state == "waiting":
        return Message("moves the player")
    if state == "finished":
        return Message("ends the game")
    if state == "crashed":
        return Message("crashes the program")
    return Message("makes the program hang")


def stays_put() -> Message:
    return Message("The player stays there, and is asked again.")
