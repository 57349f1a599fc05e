"""Telling the text that belongs to a place from counters, chance and "you have been here"."""

from collections.abc import Iterable
from itertools import product

from labirinto.compass import DIRECTIONS, OPPOSITE
from labirinto.referee import wording
from labirinto.referee.player import Player, Turn, Walk

# What a turn shows that can be relied on; None if the game ended.
Sight = frozenset[str] | None

_BACK: dict[str, str] = {str(way): back for way, back in OPPOSITE.items()}
LONG_GAME = 1000
_SHORT_GAME = 40  # one that ends sooner has met a hazard
_RETURNS = 10
_RETURNS_AT_THE_START = 40  # there the text that is shown everywhere is met, rare lines included


class Observer:
    """Trusts a clause only if it is still there each time that the step is taken again.

    Each clause is tried once, when it is first seen. To distrust one too many costs a hint, while
    to trust one too many would make two places of one.
    """

    def __init__(self, player: Player) -> None:
        self.player = player
        self.labels = _labels(player)
        self.longest = _longest_game(player)
        self._steady: dict[str, bool] = {}
        self._ever_changing: set[str] = set()  # first words, as of "Your path: N, S, N"
        self._sights: dict[str, frozenset[str]] = {}

    def watch(self, walk: Walk) -> tuple[Sight, ...]:
        """What each step of the walk shows, having tried all that is new in it."""
        turns = self.player.walk(walk)
        for count, turn in enumerate(turns, 1):
            if not turn.is_last and turn.text not in self._sights:
                self._try_clauses(walk[:count], wording.clauses(turn.text))
                self._sights[turn.text] = self._trusted(turn.text)
        return self.sights(turns)

    def sights(self, turns: Iterable[Turn]) -> tuple[Sight, ...]:
        """What each turn shows, of the clauses that are trusted by now."""
        return tuple(
            None if turn.is_last else self._sights.get(turn.text) or self._trusted(turn.text)
            for turn in turns
        )

    def _trusted(self, text: str) -> frozenset[str]:
        shown = wording.figures(text)
        labels = {f"{name} = {shown[name]}" for name in self.labels if name in shown}
        return frozenset(filter(self._steady.get, wording.clauses(text))) | labels

    def _try_clauses(self, walk: Walk, shown: frozenset[str]) -> None:
        new = shown - self._steady.keys()
        steady: frozenset[str] = frozenset()
        if any(clause.split()[0] not in self._ever_changing for clause in new):
            times = _RETURNS_AT_THE_START if len(walk) == 1 else _RETURNS
            to_and_fro = _BACK[walk[-1]], walk[-1]
            repeats = self._again(walk, to_and_fro, times)
            steady = shown.intersection(*repeats) if repeats else steady
            self._ever_changing |= _ever_changing(repeats)
            # What is gone on coming back may be a wall's answer, which knocking brings again.
            answer = new - steady - wording.clauses(self.player.last(walk[:-1]).text)
            back = walk + to_and_fro if repeats else walk
            knocks = self._again(back, walk[-1:], times) if answer else []
            if knocks and (refusal := answer.intersection(*knocks)):
                steady |= refusal
                repeats += knocks
            new = new.union(*repeats) - self._steady.keys()
        self._steady |= {clause: clause in steady for clause in new}

    def _again(self, walk: Walk, steps: Walk, times: int) -> list[frozenset[str]]:
        """The clauses after each repeat of the steps; none if that ends the game early on."""
        turns = self.player.walk(walk + steps * times)[len(walk) - 1 :: len(steps)][1:]
        repeats = [wording.clauses(turn.text) for turn in turns if not turn.is_last]
        return repeats if len(repeats) >= _RETURNS else []


def _ever_changing(returns: list[frozenset[str]]) -> set[str]:
    """The first words that begin a new clause at every return."""
    seen: set[str] = set()
    beginnings = []
    for shown in returns:
        beginnings.append({clause.split()[0] for clause in shown - seen})
        seen |= shown
    return set.intersection(*beginnings) if beginnings else set()


def _longest_game(player: Player) -> int:
    """How many steps are safe to take: a torch may burn out, or a recursion run too deep."""
    lasted = (len(player.walk((way, OPPOSITE[way]) * (LONG_GAME // 2))) for way in DIRECTIONS[::2])
    limits = [steps - 1 for steps in lasted if _SHORT_GAME < steps < LONG_GAME]
    return min(limits, default=LONG_GAME)


def _labels(player: Player) -> list[str]:
    """The words before a place's number. Walking to and fro, it swings between two values."""
    labels: dict[str, None] = {}
    # Further on too, in case the passage by the start has a slip.
    for first, way in product(((), DIRECTIONS, DIRECTIONS[::-1]), DIRECTIONS[::2]):
        turns = player.walk(first + (way, OPPOSITE[way]) * _RETURNS_AT_THE_START)[len(first) + 2 :]
        shown = [wording.figures(turn.text) for turn in turns]
        for name in shown[0] if len(shown) > _RETURNS else ():
            there, back = ({figures.get(name) for figures in shown[odd::2]} for odd in (0, 1))
            if len(there) == len(back) == 1 and there != back and None not in there | back:
                labels[name] = None
    return list(labels)
