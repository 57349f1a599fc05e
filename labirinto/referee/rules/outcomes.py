"""The rules on winning and losing."""

from dataclasses import replace

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.verdicts import Remark, Remarks, doubt, fault
from labirinto.autograder.message import Message
from labirinto.referee.driving import screen_text
from labirinto.referee.interpreting.endings import Role
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.learning.state_machine import Door
from labirinto.referee.rules.absence import absence, slip_that_hides


def can_win(facts: Facts) -> Remarks:
    """A victory can be reached, and ends the game with a message."""
    yield from _ends_well(facts, "victory", Message("No way leads to a victory."))


def can_lose(facts: Facts) -> Remarks:
    """A defeat can be reached, and ends the game with a message."""
    yield from _ends_well(facts, "defeat", Message("No way leads to a defeat that ends the game."))


def _ends_well(facts: Facts, role: Role, if_none: Message) -> Remarks:
    machine, doors = facts.machine, facts.doors_to(role)
    moves = (door for door in machine.doors if machine.leads[door] not in (None, door[0]))
    endless = [door for door in moves if announces(facts, door, role)]
    for door in endless[:1]:
        message = Message("The game should be over here, but it goes on.")
        symptom = facts.symptom("goes-on", facts.machine.through(door))
        evidence = facts.door_evidence(message, door, Message("The program ends."), symptom)
        yield fault(evidence, explained_in=facts.explaining_rule(door))
    if not doors and not endless:
        yield _none_found(facts, role, if_none)
    for door in doors:
        walk = facts.machine.through(door)
        if door in facts.machine.stalls:
            message = Message("The game is over here, but the program never stops.")
            expected, symptom = Message("The program ends."), facts.symptom("goes-on", walk)
            yield fault(facts.evidence(message, walk, door[:1], expected, symptom, "never stops"))
        elif _is_mute(facts, door):
            message = Message("The game ends here without a message.")
            expected = Message("Words that tell what happened.")
            symptom = facts.symptom("wrong-text", walk)
            yield fault(facts.evidence(message, walk, door[:1], expected, symptom, f"mute {role}"))
    texts = set(map(screen_text.clauses, facts.ending_texts.values()))
    if len(texts) == 1 and facts.doors_to("victory") and facts.doors_to("defeat"):
        message = Message(
            "Victory and defeat end with the same words. Can a player tell which it was?"
        )
        yield doubt(facts.evidence(message, facts.machine.through(doors[0])))


def _none_found(facts: Facts, role: Role, message: Message) -> Remark:
    if unknown := [door for door in facts.ending_texts if door not in facts.roles]:
        return doubt(_which_is_which(facts, unknown[0]))
    if role == "defeat" and facts.has_step_limit:
        question = Message("No hazard was found, but a long game ends. Is that a defeat?")
        return doubt(Evidence(question))
    maze = facts.diff.maze if facts.diff else None
    wanted = () if maze is None else {maze.exit} if role == "victory" else maze.hazards()
    return absence(facts, Evidence(message), slip_that_hides(facts, wanted))


def _is_mute(facts: Facts, door: Door) -> bool:
    """Whether the ending has no words of its own, but only a count that all endings show."""
    own = screen_text.clauses(facts.ending_texts[door])
    others = set(map(screen_text.clauses, facts.ending_texts.values())) - {own}
    shared = frozenset.intersection(*others) if others else frozenset()
    return all(
        screen_text.has_number(c) and (c in shared or not screen_text.has_words(c)) for c in own
    )


def _which_is_which(facts: Facts, door: Door) -> Evidence:
    message = Message("The endings do not tell which is the victory. This is one of them.")
    return replace(
        facts.evidence(message, facts.machine.through(door)), flags=("--victory", "--maze")
    )


def announces(facts: Facts, door: Door, role: Role) -> bool:
    """Whether the screen behind this door tells of a victory, or of a defeat."""
    sounds_over = screen_text.sounds_won if role == "victory" else screen_text.sounds_lost
    told = set(filter(sounds_over, screen_text.clauses(facts.turn(door).text)))
    endings = facts.doors_to(role)
    # The very words of a real ending are always believed.
    if any(told & screen_text.clauses(facts.turn(ending).text) for ending in endings):
        return True
    if told <= screen_text.clauses(facts.play(()).text):
        return False
    # A story may use such words too. So they are believed only where the maze has that ending...
    if facts.diff:
        return facts.diff.stated_role(door) == role
    # ...or where the program surely has no such ending, and so breaks the rule anyway.
    if facts.may_be_cut_short or facts.has_step_limit:
        return False
    return not endings and facts.ending_texts.keys() <= facts.roles.keys()
