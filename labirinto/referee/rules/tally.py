"""Comparing the moves of a game with the count that its ending tells."""

from labirinto.autograder.judging import prompts
from labirinto.autograder.running.transcript import buttons
from labirinto.maze.compass import OPPOSITE
from labirinto.referee.driving import counts
from labirinto.referee.driving.player import Walk
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.learning.learner import passage_tests
from labirinto.referee.learning.state_machine import START, Door


def valid_moves(facts: Facts, walk: Walk) -> list[Door]:
    return [door for door in facts.machine.follow(walk) if not facts.machine.is_wall(door)]


def told_counts(facts: Facts, walk: Walk) -> tuple[int, ...]:
    """The numbers of the ending that may be the count. Some come after "Play again?"."""
    typed, text = facts.typed(walk), facts.play(walk).text
    told = counts.candidates(text)
    if len(valid_moves(facts, walk)) in told or facts.transcript(typed).ending != "waiting":
        return told
    answers = [prompts.no_key(text), "n", *prompts.options(text)[::-1], *buttons(text)[::-1]]
    games = (facts.transcript((*typed, answer)) for answer in answers)
    farewell = next((game.outputs[-1] for game in games if game.ending == "finished"), "")
    return told + counts.candidates(farewell)


def is_counted(facts: Facts, walk: Walk) -> bool:
    """Whether the ending tells the valid moves. True too for a walk that is no fair test."""
    if not is_fair(facts, walk):
        return True
    moves, told = valid_moves(facts, walk), told_counts(facts, walk)
    if facts.play(walk).lives == 1:
        return len(moves) in told
    # The moves of all the lives may count, or only the last's. Beside the start, that is one move.
    is_beside_the_start = moves[-1][0] == START
    return (is_beside_the_start and 1 in told) or any(n >= len(moves) - 1 for n in told)


def is_fair(facts: Facts, walk: Walk) -> bool:
    """Whether the walk reaches an ending, and each of its moves is clearly a valid one."""
    moves = valid_moves(facts, walk)
    if not moves or moves[-1] not in facts.ending_texts or len(walk) > facts.longest_game:
        return False
    if any(door in facts.unoffered_moves or door[0] in facts.copies for door in moves):
        return False
    # An ending that never stops is another rule's slip, if others show that there is a count.
    stalls = facts.machine.stalls
    return moves[-1] not in stalls or stalls >= facts.ending_texts.keys()


def without_broken_walls(facts: Facts, walk: Walk) -> Walk:
    """The walk without broken or offered walls, which other rules report."""
    offers, machine = facts.offers, facts.machine
    return tuple(
        door[1]
        for door in machine.follow(walk)
        if door not in facts.broken_walls
        and not (machine.is_wall(door) and offers.are_readable and offers.has(door))
    )


def nearest(numbers: tuple[int, ...], count: int) -> int | None:
    return min(numbers, key=lambda number: abs(number - count), default=None)


def faulty_move(facts: Facts, walk: Walk) -> Door | None:
    """The move that makes this game's count wrong: taking it once more makes the error grow."""
    machine, moves, cleared = facts.machine, valid_moves(facts, walk), _well_counted_moves(facts)
    growing: list[Door] = []
    unchanged: list[Door] = []
    for step, door in enumerate(moves, 1):
        twice = (*walk[:step], OPPOSITE[door[1]], door[1], *walk[step:])
        if door in cleared:
            unchanged.append(door)
        elif machine.is_two_way(door):
            (unchanged if _error(facts, twice) == _error(facts, walk) else growing).append(door)
    if not growing:  # a move into an ending cannot be taken twice, but it may be the only one left
        untried = [door for door in moves if door not in unchanged]
        return untried[0] if cleared and len(untried) == 1 else None
    if not unchanged:  # every move makes it grow, so none is to blame
        return None
    # Into a dead end and out of it, either move may lose the count. The variables tell which.
    there, back = growing[0], machine.back(growing[0])
    if back in growing and _writes_the_count(facts, walk[: moves.index(there) + 1]):
        return back
    return there


def _well_counted_moves(facts: Facts) -> set[Door]:
    """The moves that are part of some game whose count is right."""
    games = [*map(facts.machine.through, facts.ending_texts), *passage_tests(facts.machine)]
    plain = (without_broken_walls(facts, game) for game in games)
    return {door for game in plain if _error(facts, game) == 0 for door in valid_moves(facts, game)}


def _error(facts: Facts, walk: Walk) -> int | None:
    """By how much the count is off. None if the walk does not show it."""
    if not is_fair(facts, walk) or facts.play(walk).lives > 1:
        return None
    moves = len(valid_moves(facts, walk))
    told = nearest(told_counts(facts, walk), moves)
    return None if told is None else told - moves


def _writes_the_count(facts: Facts, walk: Walk) -> bool:
    """Whether some variable is set to the number of moves during the last of them."""
    return any(write.value == len(walk) for write in facts.last_writes(walk))
