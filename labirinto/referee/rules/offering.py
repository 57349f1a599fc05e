"""The rule on what each crossroads tells the player."""

import re
from dataclasses import replace

from labirinto.autograder.evidence import Evidence, Symptom
from labirinto.autograder.judging.verdicts import Remarks, doubt, fault
from labirinto.autograder.message import Message
from labirinto.common.text import fold
from labirinto.maze.compass import DIRECTIONS, OPPOSITE
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.learning.state_machine import Door, Place

_GOING_BACK = re.compile(r"\b(volt|retorn|recu|veio|back|return|beco|dead end)")


def offers_valid(facts: Facts) -> Remarks:
    """Each crossroads offers exactly the directions that work there."""
    machine, offers = facts.machine, facts.offers
    if not offers.are_readable:
        place = max(machine.routes, key=lambda place: len(machine.walls(place)))
        if offers.are_all_alike():
            message = Message(
                "Every crossroads offers the same, so a player cannot tell which ways are open."
            )
            evidence = _shown(facts, place, message)
            key = facts.keys[(machine.walls(place) or DIRECTIONS)[0]]
            yield fault(replace(evidence, symptom=Symptom("wrong-offer", len(evidence.keys), key)))
        else:
            message = Message(
                "The directions that are offered could not be read. Check them by eye."
            )
            yield doubt(_shown(facts, place, message))
        return
    for door in facts.first_of_each_place(facts.unoffered_moves):
        message = Message("At {number}, {way} works, but is not offered.")
        yield fault(_wrong_offer(facts, door, message), explained_in="survives-invalid")
    for door in machine.doors:
        if door in facts.unoffered_moves or door[0] in facts.copies:
            continue
        if door in facts.breaking_doors:
            message = Message("At {number}, {way} is offered, but does not work.")
            yield fault(_wrong_offer(facts, door, message), explained_in="passages-match")
        elif offers.has(door) == machine.is_wall(door):
            yield from _mismatch(facts, door)


def _mismatch(facts: Facts, door: Door) -> Remarks:
    offers = facts.offers
    if offers.has(door):
        is_sure = offers.surely_has(door)
        message = Message("At {number}, {way} is offered, but does not work.")
        guess = Message("At {number}, {way} is named, but does not work. Is it offered?")
    else:
        is_sure = offers.surely_lacks(door) and not _is_told_as_the_way_back(facts, door)
        message = Message("At {number}, {way} works, but is not offered.")
        guess = Message("At {number}, {way} works. Does the text offer it?")
    if is_sure:
        yield fault(_wrong_offer(facts, door, message), explained_in=facts.explaining_rule(door))
    else:
        yield doubt(_wrong_offer(facts, door, guess))


def _wrong_offer(facts: Facts, door: Door, message: Message) -> Evidence:
    (place, way), key = door, facts.keys[door[1]]
    evidence = _shown(facts, place, message.format(number=facts.numbers[place], way=way))
    got, wanted = (key, None) if facts.offers.has(door) else (None, key)
    symptom = Symptom("wrong-offer", len(evidence.keys), got, wanted)
    return replace(evidence, symptom=symptom, cause=facts.cause(door))


def _is_told_as_the_way_back(facts: Facts, door: Door) -> bool:
    is_way_back = facts.machine.routes[door[0]][-1:] == (OPPOSITE[door[1]],)
    return is_way_back and bool(_GOING_BACK.search(fold(facts.offers.screens[door[0]])))


def _shown(facts: Facts, place: Place, message: Message) -> Evidence:
    ways = [way for way in DIRECTIONS if not facts.machine.is_wall((place, way))]
    expected = Message("The program offers only {ways}.").format(ways=tuple(ways)) if ways else None
    return facts.evidence(message, facts.machine.routes[place], (place,), expected)
