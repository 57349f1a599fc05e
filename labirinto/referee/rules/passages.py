"""The rules on the shape of the maze."""

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.verdicts import Remarks, doubt, fault
from labirinto.autograder.message import Message
from labirinto.maze.compass import DIRECTIONS
from labirinto.referee.driving import screen_text
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.interpreting.maze_diff import (
    MazeDiff,
    describe,
    tell_difference,
    tell_wrong_start,
)
from labirinto.referee.learning.state_machine import START, Door, Place
from labirinto.referee.rules.invalid import wall_or_passage
from labirinto.referee.rules.outcomes import announces


def matches_maze(facts: Facts) -> Remarks:
    """Every key at every crossroads does what the maze says."""
    if facts.diff:
        yield from _wrong_start(facts, facts.diff.maze.start)
        yield from _wrong_doors(facts, facts.diff)
    elif facts.given_numbers:  # if there are none, `comparison.py` tells why the maze was not used
        message = Message(
            "The program differs from the maze almost everywhere. Is it the right file?"
        )
        yield fault(Evidence(message))


def _wrong_start(facts: Facts, stated: int) -> Remarks:
    if (start := facts.numbers[START]) != stated:
        message = tell_wrong_start(start, stated)
        symptom = facts.symptom("wrong-place", (), start, stated)
        yield fault(facts.evidence(message, (), (START,), symptom=symptom))


def _wrong_doors(facts: Facts, diff: MazeDiff) -> Remarks:
    """Each wrong passage, but only the first wrong wall of a place: one slip may open them all."""
    walls = [door for door in diff.differences if diff.stated(door) is None]
    passages = [door for door in diff.differences if door not in walls]
    for door in passages:
        yield fault(_difference_evidence(facts, diff, door))
    lack_a_break = {place for place, _way in passages if facts.falls_through(place)}
    for door in facts.first_of_each_place(walls) or walls:
        if door not in facts.broken_walls and door[0] not in lack_a_break:
            yield fault(_difference_evidence(facts, diff, door))
    for door in [door for door in walls if door in facts.broken_walls][:1]:
        yield fault(_difference_evidence(facts, diff, door), explained_in="survives-invalid")


def _with_hint(facts: Facts, message: Message, place: Place) -> Message:
    if facts.falls_through(place):
        return message + Message("Other keys go to the same place: is a `break` missing?")
    return message


def _difference_evidence(facts: Facts, diff: MazeDiff, door: Door) -> Evidence:
    (place, way), does, stated = door, diff.differences[door], diff.stated(door)
    message = tell_difference(diff.maze, (facts.numbers[place], way), does, stated)
    message = _with_hint(facts, message, place)
    # In the dark, a wrong turn shows only later, unless the screen tells the number.
    onward = () if facts.printed_numbers else diff.revealing_steps(door)
    if stated is None:
        expected = Message("The player stays at {number}.").format(number=facts.numbers[place])
    else:
        expected = Message("The player comes to {stated}.").format(
            stated=describe(diff.maze, stated)
        )
    if onward:
        expected += Message(
            "From there the last key ({steps}) would work. It is typed only to show that the "
            "player is somewhere else.",
            "From there the last keys ({steps}) would all work. They are typed only to show that "
            "the player is somewhere else.",
        ).format(count=len(onward), steps=", ".join(onward))
    walk = facts.machine.through(door) + onward
    symptom = facts.door_symptom(door, stated)
    return facts.evidence(message, walk, (place,), expected, symptom, facts.cause(door))


def passages_match(facts: Facts) -> Remarks:
    """Every passage leads back."""
    machine = facts.machine
    doors = [door for door in machine.one_way if door[0] not in facts.copies]
    doors = (
        [door for door in doors if door not in facts.unoffered_moves] or doors or machine.one_way
    )
    backs = set(map(machine.back, doors))
    # A wrong passage also makes the true one into it one-way. One walk shows both.
    for door in [door for door in doors if door not in backs] or doors:
        if not _is_an_ending_that_goes_on(facts, door):
            rule = facts.explaining_rule(door, machine.back(door))
            yield fault(_no_way_back(facts, door), explained_in=rule)
    for door in facts.breaking_doors:
        if facts.is_passage(door) is None:
            yield doubt(wall_or_passage(facts, door))
        elif facts.is_passage(door):
            message = Message("At {number}, {way} leads nowhere: the program breaks.")
            symptom = facts.door_symptom(door, facts.stated(door))
            evidence = facts.door_evidence(message, door, Message("The next crossroads."), symptom)
            yield fault(evidence, explained_in=facts.explaining_rule(door))


def _is_an_ending_that_goes_on(facts: Facts, door: Door) -> bool:
    """Whether the door leads to a hazard or the exit that fails to end the game."""
    told = screen_text.clauses(facts.turn(door).text) - screen_text.clauses(facts.play(()).text)
    if facts.machine.leads[door] == START and any(map(screen_text.sounds_lost, told)):
        return True
    has_no_way_on = facts.machine.walls(facts.machine.back(door)[0]) == DIRECTIONS
    return has_no_way_on and (announces(facts, door, "victory") or announces(facts, door, "defeat"))


def _no_way_back(facts: Facts, door: Door) -> Evidence:
    (here, way), (there, back) = door, facts.machine.back(door)
    beyond = facts.machine.leads[there, back]
    if beyond is None:
        does = Message("ends the game")
    elif facts.copies.get(beyond, beyond) is None:
        does = Message("leads to another crossroads")
    elif beyond == there:
        does = Message("does not move the player")
    else:
        does = Message("leads to {number}").format(number=facts.numbers[beyond])
    message = Message("At {here}, {way} leads to {there}; but at {there}, {back} {does}.").format(
        here=facts.numbers[here], way=way, there=facts.numbers[there], back=back, does=does
    )
    message = _with_hint(facts, message, there)
    expected = Message("The player is back at {number}.").format(number=facts.numbers[here])
    walk = (*facts.machine.through(door), back)
    wrong = facts.wrong_door(door)
    if wrong == door:
        symptom = facts.door_symptom(door, facts.stated(door))
    else:
        symptom = facts.door_symptom(wrong, facts.numbers[here], walk)
    return facts.evidence(message, walk, (here, there), expected, symptom, facts.cause(wrong))
