"""The rule on the count of moves."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from labirinto.autograder.evidence import Evidence, Symptom
from labirinto.autograder.judging import prompts
from labirinto.autograder.judging.verdicts import Remark, Remarks, doubt, fault
from labirinto.autograder.message import Message
from labirinto.autograder.running.transcript import buttons
from labirinto.maze.compass import DIRECTIONS, OPPOSITE
from labirinto.referee.driving import counts
from labirinto.referee.driving.keypad import TypedLines
from labirinto.referee.driving.player import Walk
from labirinto.referee.interpreting.endings import gist
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.learning.learner import passage_tests
from labirinto.referee.learning.state_machine import START, Door
from labirinto.referee.rules.absence import absence
from labirinto.referee.rules.tally import (
    faulty_move,
    is_counted,
    is_fair,
    nearest,
    told_counts,
    valid_moves,
    without_broken_walls,
)

_DETOURS = (1, 6)  # two, so that no other number on the screen is taken for the count


def counts_moves(facts: Facts) -> Remarks:
    """Both kinds of ending tell the number of valid moves, and invalid ones are not counted."""
    if not facts.ending_texts:
        message = Message("No ending was reached, so no count was seen.")
        yield absence(facts, Evidence(message, explained_in="can-win"))
        return
    wrong = [walk for walk in _plain_games(facts) if not is_counted(facts, walk)]
    if wrong:
        yield _miscount(facts, min(wrong, key=len))
        return
    for walk in _games_with_mistakes(facts):
        if not is_counted(facts, walk):
            yield fault(_counted_mistake(facts, _shortest(facts, walk)))
            return
    yield from _second_game(facts)


def _plain_games(facts: Facts) -> Iterator[Walk]:
    """Games of valid moves only: to each ending, with and without detours, and by each passage."""
    for door in facts.ending_texts:
        yield from _games_to(facts, door)
    for walk in passage_tests(facts.machine):
        # The game with its walls was played already, so it is asked first.
        if not is_counted(facts, without_broken_walls(facts, walk)):
            yield tuple(way for _place, way in valid_moves(facts, walk))


def _games_to(facts: Facts, door: Door) -> list[Walk]:
    walk = facts.machine.through(door)
    for step, (place, _way) in enumerate(facts.machine.follow(walk)):
        for way in DIRECTIONS:
            if facts.machine.is_two_way((place, way)):
                detours = ((way, OPPOSITE[way]) * times for times in (0, *_DETOURS))
                return [walk[:step] + detour + walk[step:] for detour in detours]
    return [walk]


def _games_with_mistakes(facts: Facts) -> Iterator[Walk]:
    """Games with walls and invalid lines at each crossroads, where those do no other harm."""
    machine = facts.machine
    lines = tuple(line for line in facts.invalid_lines if not facts.play((line,)).is_last)
    yield from (without_broken_walls(facts, walk) for walk in passage_tests(machine))
    # Those tests try the walls on the way back from each place, which these places do not have.
    for place in (START, *(machine.back(door)[0] for door in machine.one_way)):
        walk = machine.routes[place] + machine.walls(place) + machine.ways_out[place]
        yield without_broken_walls(facts, walk)
    for place, route in machine.routes.items():
        if facts.survives(place, lines):
            yield route + lines + machine.ways_out[place]


def _second_game(facts: Facts) -> Remarks:
    """If the program offers another game, its count must start again."""
    games = (game for door in facts.ending_texts for game in _games_to(facts, door))
    walk = min((game for game in games if _tells_only_the_count(facts, game)), key=len, default=())
    if not walk or facts.transcript(facts.typed(walk)).ending != "waiting":
        return
    message = Message("In a second game, the count of moves does not start again.")
    moves, first = len(walk), Counter(counts.candidates(facts.play(walk).text))
    proofs: dict[int, Evidence] = {}  # by the count that was told
    # A wrong guess at the answer makes the second game another walk, with another count. So the
    # rule is broken only if no answer gives the right count, and some answer gives a larger one.
    for answered, keys, text in _played_again(facts, walk):
        if moves in counts.candidates(text):
            return
        got = max(Counter(counts.candidates(text)) - first, default=0)
        if got > moves:
            symptom = Symptom("count-goes-on", answered, got, moves)
            proof = Evidence(message, keys, (), text, _expected(moves), symptom=symptom)
            proofs.setdefault(got, proof)
    if proofs:
        yield fault(proofs.get(2 * moves) or proofs[max(proofs)])


def _played_again(facts: Facts, walk: Walk) -> Iterator[tuple[int, TypedLines, str]]:
    """Try likely answers to "Play again?", and give those that reach the same ending twice.

    Each is how many lines come before the second game, all the lines, and the second ending.
    """
    typed, ending = facts.typed(walk), facts.play(walk)
    answers = [*prompts.start_options(ending.text), prompts.yes_key(ending.text), "s", "1"]
    # The walk's first key may itself start a new game, as S for "Sim" does.
    answers += [*buttons(ending.text), facts.play(walk[:1]).typed[0]]
    # The new game may start by itself, and may ask again for any last part of the opening.
    for answer, skipped in product([(), *zip(answers)], reversed(range(len(facts.typed(())) + 1))):
        keys = (*typed, *answer, *typed[skipped:])
        text = "\n".join(facts.transcript(keys).outputs[len(keys) - len(ending.typed) + 1 :])
        if gist(text) == gist(ending.text):
            yield len(typed + answer), keys, text


def _tells_only_the_count(facts: Facts, walk: Walk) -> bool:
    """Whether the ending has the number of moves just once, and not as a menu's option too."""
    if not is_fair(facts, walk) or facts.play(walk).lives > 1:
        return False
    return counts.candidates(facts.play(walk).text).count(len(walk)) == 1


def _shortest(facts: Facts, walk: Walk) -> Walk:
    """The walk with only one of its invalid steps, if the count is then still wrong."""
    doors = iter(facts.machine.follow(walk))
    is_move = [step in OPPOSITE and not facts.machine.is_wall(next(doors)) for step in walk]
    for kept in (index for index, moves in enumerate(is_move) if not moves):
        shorter = tuple(step for index, step in enumerate(walk) if is_move[index] or index == kept)
        if not is_counted(facts, shorter):
            return shorter
    return walk


def _counted_mistake(facts: Facts, walk: Walk) -> Evidence:
    steps = next(n for n in range(1, len(walk) + 1) if len(valid_moves(facts, walk[:n])) < n)
    place = facts.machine.follow((*walk[: steps - 1], "N"))[-1][0]  # where the step is tried
    message = Message("At {number}, a wall or an invalid line is counted as a move.")
    evidence = _shown(facts, walk, message.format(number=facts.numbers[place]), walk[:steps])
    return replace(evidence, crossroads=(facts.numbers[place],))


def _miscount(facts: Facts, walk: Walk) -> Remark:
    """Tell a wrong count, which changes with the length of the game, from a missing one."""
    games = _games_to(facts, valid_moves(facts, walk)[-1])
    if len({told_counts(facts, game) for game in games}) > 1 or len(games) == 1:
        return fault(_wrong_count(facts, walk, faulty_move(facts, walk)))
    is_shown = all(len(game) in counts.all_numbers(facts.play(game).text) for game in games)
    if is_shown and not told_counts(facts, walk):
        message = Message("The ending has the right number, but seems to call it something else.")
        return doubt(_shown(facts, walk, message))
    evidence = _shown(facts, walk, Message("The ending does not tell the number of moves."))
    return fault(replace(evidence, symptom=facts.symptom("wrong-text", walk)))


def _wrong_count(facts: Facts, walk: Walk, move: Door | None) -> Evidence:
    if move is None:
        return _shown(facts, walk, Message("The count of moves is wrong."))
    number, steps = facts.numbers[move[0]], facts.machine.follow(walk).index(move) + 1
    message = Message("The count goes wrong when the player takes {way} at {number}.")
    evidence = _shown(facts, walk, message.format(way=move[1], number=number), walk[:steps])
    return replace(evidence, crossroads=(number,), cause=facts.cause(move))


def _expected(count: int) -> Message:
    return Message("{count} valid move.", "{count} valid moves.").format(count=count)


def _shown(facts: Facts, walk: Walk, message: Message, until_wrong: Walk = ()) -> Evidence:
    count = len(valid_moves(facts, walk))
    got = nearest(told_counts(facts, walk), count)
    symptom = facts.symptom("wrong-count", until_wrong or walk, got, count)
    return facts.evidence(
        message, walk, valid_moves(facts, walk)[-1][:1], _expected(count), symptom
    )
