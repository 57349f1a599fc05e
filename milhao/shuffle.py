"""Drawing the propositions of a shuffled game."""

from collections import Counter

from labirinto.common.chance import Chance
from milhao.bank import MEDIUM, Bank, Proposition
from milhao.game import EXERCISE
from milhao.topics import by_topic


def draw(bank: Bank, seed: int, count: int = EXERCISE.rounds) -> tuple[Proposition, ...]:
    """Draw propositions from as many topics as possible, and put the easier ones first."""
    chance = Chance(seed)
    groups = by_topic(bank.propositions)
    # Topics take turns, in a random order. Propositions with no topic come last in each turn.
    topics = sorted(chance.shuffled(groups), key=lambda topic: not topic)
    seen: Counter[str] = Counter()
    queue = []
    for topic in topics:
        turn = 0
        for proposition in chance.shuffled(groups[topic]):
            copies = seen[proposition.wording]
            seen[proposition.wording] += 1
            queue.append(((copies, turn), proposition))
            turn += not copies
    # A second copy of a proposition is drawn only when nothing else is left.
    queue.sort(key=lambda waiting: waiting[0])
    drawn = chance.shuffled(proposition for _rank, proposition in queue[:count])
    return tuple(sorted(drawn, key=lambda proposition: proposition.difficulty or MEDIUM))
