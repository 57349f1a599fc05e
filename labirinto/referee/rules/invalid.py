"""The rule on invalid input: a wall, another letter, a word, a digit or an empty line."""

import re
from dataclasses import replace

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.verdicts import Remarks, doubt, fault
from labirinto.autograder.message import Message, verbatim
from labirinto.common.text import fold
from labirinto.referee.driving.controls import nonsense
from labirinto.referee.driving.player import MazePlayer, Turn, Walk
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.learning.state_machine import Door, Place

_EMPTY_LINE_IS_A_COMMAND = re.compile(
    r"(enter|vazi[ao]|em branco)\W+(para|pra)? ?(sai|desist|encerr)"
)


def invalid_lines(player: MazePlayer) -> Walk:
    """A letter, a word, a digit and an empty line, none of which is a command of the program."""
    screen = "\n".join([*player.menus, player.start.text, *player.controls.keys.values()])
    letter, digit = nonsense(screen, "kzjyxg").upper(), nonsense(screen, "798650")
    empty = () if _EMPTY_LINE_IS_A_COMMAND.search(fold(player.start.text)) else ("",)
    return (letter, letter.lower() * 3, digit, *empty)


def survives_invalid(facts: Facts) -> Remarks:
    """At every crossroads, invalid input does not end, hang or move the game."""
    yield from _wall_faults(facts)
    harmless = invalid_lines(facts.player)
    for place in facts.machine.routes:
        if not harmless or place in facts.copies or facts.survey.survives(place, harmless):
            continue
        # A line that did harm once is not typed again: it is one slip, and it may be slow.
        culprits = [(line,) for line in harmless if not facts.survey.survives(place, (line,))]
        yield fault(_harm(facts, place, culprits[0] if culprits else harmless))
        harmless = tuple(line for line in harmless if culprits and (line,) not in culprits)


def _harm(facts: Facts, place: Place, lines: Walk) -> Evidence:
    walk = facts.machine.routes[place] + lines
    if len(lines) > 1:
        typed = Message("a run of invalid lines")
    else:
        typed = verbatim(f'"{lines[0]}"') if lines[0] else Message("an empty line")
    message = Message("At {number}, {typed} {does}.").format(
        number=facts.numbers[place], typed=typed, does=effect(facts.player.last(walk))
    )
    symptom = facts.symptom("ends" if facts.player.last(walk).is_last else "accepted", walk)
    cause = facts.cause((place, "N")) if facts.falls_through(place) else ""
    evidence = facts.evidence(message, walk, (place,), stays_put(), symptom, cause)
    return _caused_by_its_loop(evidence, facts.player.last(walk))


def _caused_by_its_loop(evidence: Evidence, turn: Turn) -> Evidence:
    """All the walls and invalid lines that hang in one loop are one mistake."""
    return replace(evidence, cause=repr(turn.loop)) if turn.loop else evidence


def _wall_faults(facts: Facts) -> Remarks:
    for door in facts.machine.endings:
        if door not in facts.ending_texts and facts.is_passage(door) is None:
            yield doubt(wall_or_passage(facts, door))
        elif door not in facts.ending_texts and not facts.is_passage(door):
            yield fault(_wall_harm(facts, door), explained_in="matches-maze")
    for door in facts.first_of_each_place([*facts.survey.broken_walls[:1], *facts.unoffered_moves]):
        differs = door in facts.differences and door in facts.unoffered_moves
        yield fault(_wall_harm(facts, door), explained_in="matches-maze" if differs else None)
    for door in filter(facts.survey.offers.surely_lacks, facts.machine.endings):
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
    message = message.format(does=effect(facts.survey.turn(door)))
    evidence = facts.door_evidence(message, door, stays_put(), facts.door_symptom(door, None))
    return _caused_by_its_loop(evidence, facts.survey.turn(door))


def effect(turn: Turn) -> Message:
    """What a line that should have done nothing did."""
    if turn.state == "waiting":
        return Message("moves the player")
    if turn.state == "finished":
        return Message("ends the game")
    if turn.state == "crashed":
        return Message("crashes the program")
    return Message("makes the program hang")


def stays_put() -> Message:
    return Message("The player stays there, and is asked again.")
