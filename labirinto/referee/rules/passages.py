"""The rules on the shape of the maze."""

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.verdicts import Remarks, doubt, fault
from labirinto.autograder.message import Message
from labirinto.maze.compass import DIRECTIONS
from labirinto.referee.driving import screen_text
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.interpreting.maze_diff import Difference, MazeDiff, describe, tell_difference
from labirinto.referee.learning.state_machine import START, Door, Place
from labirinto.referee.rules.invalid import wall_or_passage
from labirinto.referee.rules.outcomes import should_end


def matches_maze(facts: Facts) -> Remarks:
    """Every key at every crossroads does what the maze says."""
    diff = facts.diff
    if facts.has_other_maze:
        message = Message(
            "The program differs from the maze almost everywhere. Is it the right file?"
        )
        yield fault(Evidence(message))
        return
    if diff is None:
        return  # `judgement.py` tells why the maze could not be used
    start, stated = facts.numbers[START], diff.maze.start
    passages = [difference for difference in diff.differences if difference.stated is not None]
    walls = [difference.door for difference in diff.differences if difference.stated is None]
    broken_walls = [door for door in walls if door in facts.survey.broken_walls]
    if start != stated:
        message = Message("The game starts at {number}; the maze says {stated}.")
        symptom = facts.symptom("wrong-place", (), start, stated)
        message = message.format(number=start, stated=stated)
        yield fault(facts.evidence(message, (), (START,), symptom=symptom))
    for difference in passages:
        yield fault(_difference_evidence(facts, diff, difference))
    told = {
        difference.door[0] for difference in passages if facts.falls_through(difference.door[0])
    }
    for door in facts.first_of_each_place(walls) or walls:
        if door not in broken_walls and door[0] not in told:
            yield fault(_difference_evidence(facts, diff, facts.differences[door]))
    for door in broken_walls[:1]:
        evidence = _difference_evidence(facts, diff, facts.differences[door])
        yield fault(evidence, explained_in="survives-invalid")


def _with_hint(facts: Facts, message: Message, place: Place) -> Message:
    if facts.falls_through(place):
        return message + Message("Other keys go to the same place: is a `break` missing?")
    return message


def _difference_evidence(facts: Facts, diff: MazeDiff, difference: Difference) -> Evidence:
    (place, way), does, stated = difference
    message = tell_difference(diff.maze, (facts.numbers[place], way), does, stated)
    message = _with_hint(facts, message, place)
    # In the dark, a wrong turn shows only later, unless the screen tells the number.
    onward = () if facts.printed_numbers else diff.revealing_steps(difference)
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
    walk = facts.machine.through(difference.door) + onward
    symptom = facts.door_symptom(difference.door, difference.stated)
    return facts.evidence(message, walk, (place,), expected, symptom, facts.cause(difference.door))


def passages_match(facts: Facts) -> Remarks:
    """Every passage leads back."""
    machine = facts.machine
    doors = [door for door in machine.one_way if door[0] not in facts.copies]
    doors = (
        [door for door in doors if door not in facts.unoffered_moves] or doors or machine.one_way
    )
    backs = {facts.machine.back(door) for door in doors}
    # A wrong passage also makes the true one into it one-way. One walk shows both.
    for door in [door for door in doors if door not in backs] or doors:
        if not _is_an_ending_that_goes_on(facts, door):
            differs = door in facts.differences or facts.machine.back(door) in facts.differences
            yield fault(_no_way_back(facts, door), explained_in="matches-maze" if differs else None)
    for door in machine.endings:
        if door not in facts.ending_texts and facts.is_passage(door) is None:
            yield doubt(wall_or_passage(facts, door))
        elif door not in facts.ending_texts and facts.is_passage(door):
            message = Message("At {number}, {way} leads nowhere: the program breaks.")
            symptom = facts.door_symptom(door, facts.stated(door))
            evidence = facts.door_evidence(message, door, Message("The next crossroads."), symptom)
            yield fault(
                evidence, explained_in="matches-maze" if door in facts.differences else None
            )


def _is_an_ending_that_goes_on(facts: Facts, door: Door) -> bool:
    """Whether the door leads to a hazard or the exit that fails to end the game."""
    told = screen_text.clauses(facts.survey.turn(door).text) - screen_text.clauses(
        facts.player.start.text
    )
    sends_back = facts.machine.leads[door] == START and any(map(screen_text.sounds_lost, told))
    has_no_way_on = len(facts.machine.walls(facts.machine.back(door)[0])) == len(DIRECTIONS)
    endless = should_end(facts, "victory") + should_end(facts, "defeat") if has_no_way_on else []
    return sends_back or door in endless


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
