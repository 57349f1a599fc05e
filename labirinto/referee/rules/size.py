"""The rule on the number of crossroads."""

from dataclasses import replace

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.verdicts import Remarks, doubt
from labirinto.autograder.message import Message
from labirinto.checks import examine
from labirinto.checks.reachability import padding_template
from labirinto.common.language import ENGLISH, in_language
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.interpreting.recovery import recover
from labirinto.referee.interpreting.variables import are_places_named
from labirinto.referee.learning.state_machine import Place
from labirinto.referee.rules.absence import absence, slip_that_hides


def enough_crossroads(facts: Facts) -> Remarks:
    """The maze has at least as many crossroads as the exercise asks for."""
    if facts.crossroads < facts.minimum:
        if facts.followed_maze:
            message = Message("The maze has {count} crossroads, and needs {minimum}.")
        else:
            message = Message(
                "A player can reach {count} crossroads, and the maze needs {minimum}."
            )
        evidence = Evidence(message.format(count=facts.crossroads, minimum=facts.minimum))
        in_maze = set(facts.diff.maze.graph) if facts.diff else set()
        lacking = in_maze - {*facts.numbers.values(), *map(facts.stated, facts.ending_texts)}
        slip = slip_that_hides(facts, lacking) if len(in_maze) >= facts.minimum else None
        yield absence(facts, evidence, slip)
    elif cells := _needed_cells(facts):
        yield doubt(_cells_evidence(facts, cells))


def padding_warnings(facts: Facts) -> tuple[Message, ...]:
    """The warning of `check`, if the minimum needs plain points that the student numbered."""
    if _needed_cells(facts):
        return ()
    with in_language(ENGLISH):  # a `Message` is translated only when it is shown
        message = Message(template=padding_template())
    size, findings = examine(facts.followed_maze or recover(facts), facts.minimum)
    padding = (found.crossroads for found in findings if found.code == "padded-count")
    return tuple(
        message.format(minimum=facts.minimum, numbers=numbers, count=size - len(numbers))
        for numbers in padding
    )


def _needed_cells(facts: Facts) -> list[Place]:
    """The plain points that nobody numbered or named, if the minimum is not met without them.

    A program that keeps its place as a row and a column may stop at each cell of a corridor. Only
    the teacher can say whether those cells count.
    """
    cells = [at for at in facts.machine.routes if at in facts.machine.plain_points]
    if facts.diff:
        cells = [at for at in cells if facts.numbers[at] not in facts.given_numbers]
    if facts.own_numbers or facts.crossroads - len(cells) >= facts.minimum:
        return []
    return [] if are_places_named(facts) else cells


def _cells_evidence(facts: Facts, cells: list[Place]) -> Evidence:
    message = Message(
        "The minimum of {minimum} is met only by counting {numbers}, which are plain cells of "
        "straight corridors. That leaves {count}. The keys below lead to the first of them. Ask "
        "the teacher whether they count, or else add junctions, corners or dead ends."
    ).format(
        minimum=facts.minimum,
        numbers=tuple(facts.numbers[at] for at in cells),
        count=facts.crossroads - len(cells),
    )
    evidence = facts.evidence(message, facts.machine.routes[cells[0]], tuple(cells))
    # The user's maze lacks these cells, so they cannot be pointed at on it.
    return replace(evidence, crossroads=()) if facts.diff else evidence
