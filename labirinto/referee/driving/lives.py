"""Playing a program that gives several lives, as if it gave one."""

import math
import re
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Literal

from labirinto.autograder.judging.budget import Budget
from labirinto.referee.driving import screen_text
from labirinto.referee.driving.keypad import BACK
from labirinto.referee.driving.mentions import named_ways
from labirinto.referee.driving.player import Controls, Player, Turn, Walk

# Where a hazard leaves the player: before it, in it, or at the start.
Respawn = Literal["before", "inside", "start"]

_MOST_LIVES = 12
_MOST_TRIALS = 60  # a program whose text never repeats would have one at each step
_LIVES = r"(?:vidas?|li[fv]es?|hp|saude|chances?|coracoes|coracao)"
_GAUGE = re.compile(rf"\b{_LIVES}[ :=]{{1,3}}(\d{{1,9}})|(\d{{1,9}}) {_LIVES}\b")
_HARM = re.compile(rf"\b(perde|lost|lose|menos|rest|sobr|ainda).{{0,20}}\b{_LIVES}\b|\bdano\b")
_GAUGE_FELL = "the gauge fell"


class LivesPlayer(Player):
    """When a step costs a life, it is taken again until the game ends, all in one turn.

    So a hazard is an ending like any other, and the map is not repeated for each life. A step is
    suspect if it tells something new and then shows the place before it, or the start.
    """

    def __init__(self, budget: Budget, controls: Controls, seed: int = 0) -> None:
        super().__init__(budget, controls, seed)
        self._respawns: dict[str, Respawn | None] = {}  # by the clause that tells of the loss
        self._trials = 0
        self._whole: dict[Turn, Turn] = {}

    @property
    def can_pass_hazards(self) -> bool:
        return "inside" in self._respawns.values()

    def walk(self, steps: Walk) -> list[Turn]:
        turns = super().walk(steps)
        for index, turn in enumerate(turns):
            if turn not in self._whole:
                before = turns[index - 1] if index else self.start
                self._whole[turn] = self._with_all_lives(steps[: index + 1], before, turn)
            if self._whole[turn] is not turn:
                return [*turns[:index], self._whole[turn]]
        return turns

    def _with_all_lives(self, walk: Walk, before: Turn, turn: Turn) -> Turn:
        """The walk's last turn; with its repeats to the end of the game, if it costs a life."""
        signs = _news(before.text, turn.text) - screen_text.clauses(self.start.text)
        if turn.is_last or walk[-1] not in BACK or not signs:
            return turn
        respawns = {respawn for sign in signs if (respawn := self._respawns.get(sign))}
        untried = signs - self._respawns.keys()
        if untried and not respawns:
            self._respawns |= dict.fromkeys(untried)
            respawns = self._likely_respawns(before, turn)
            self._trials += len(respawns)
        for respawn in sorted(respawns):
            if whole := self._repeated(walk, respawn, signs):
                self._respawns |= dict.fromkeys(untried, respawn)
                return whole
        return turn

    def _likely_respawns(self, before: Turn, turn: Turn) -> set[Respawn]:
        offers = _offers(turn.text)
        likely: dict[Respawn, bool] = {
            "before": offers <= named_ways(before.text, {}),
            "start": offers <= named_ways(self.start.text, {}),
            "inside": _tells_of_harm(before.text, turn.text),
        }
        return {each for each in likely if likely[each] and self._trials < _MOST_TRIALS}

    def _repeated(self, walk: Walk, respawn: Respawn, signs: frozenset[str]) -> Turn | None:
        """The step and its repeats as one turn, if each tells the same until the game ends."""
        back = BACK[walk[-1]]
        cycle = {"before": walk[-1:], "inside": (back, walk[-1]), "start": walk}[respawn]
        every = [self.start, *super().walk(walk + cycle * _MOST_LIVES)]
        *losses, last = range(len(walk), len(every), len(cycle))
        if not (losses and every[last].is_last):
            return None
        # What the step back tells as well, as "You walk on" does, is no sign of a loss.
        signs -= screen_text.clauses(super().walk((*walk, back))[-1].text)
        told = [signs & screen_text.clauses(every[at].text) for at in losses]
        is_harm = _tells_of_harm(every[len(walk) - 1].text, every[len(walk)].text)
        is_repeated = len({_offers(every[at].text) for at in losses}) == 1
        if is_repeated and (is_harm or (len(losses) > 1 and all(told))):
            typed = tuple(chain(*(turn.typed for turn in every[len(walk) :])))
            return replace(every[last], typed=typed, lives=len(losses) + 1)
        return None


@lru_cache(maxsize=4096)
def _news(before: str, after: str) -> frozenset[str]:
    """What a screen tells that the one before did not, but for directions and refusals."""
    new = screen_text.clauses(after) - screen_text.clauses(before)
    told = {
        c
        for c in new
        if not (screen_text.sounds_refused(c) or _offers(c) or screen_text.is_drawn(c))
    }
    return frozenset(told | {_GAUGE_FELL} if _gauge(after) < _gauge(before) < math.inf else told)


def _tells_of_harm(before: str, after: str) -> bool:
    return any(sign == _GAUGE_FELL or _HARM.search(sign) for sign in _news(before, after))


@lru_cache(maxsize=4096)
def _offers(screen: str) -> frozenset[str]:
    """The directions on the last line that names any."""
    named = (named_ways(line, {}) for line in reversed(screen.splitlines()))
    return frozenset(next(filter(None, named), ()))


@lru_cache(maxsize=4096)
def _gauge(screen: str) -> float:
    """The lives that are shown, as a number or as hearts. With none shown, they have no limit."""
    numbers = [
        int("".join(found)) for found in _GAUGE.findall("\n".join(screen_text.lines(screen)))
    ]
    return numbers[-1] if numbers else sum(map(screen.count, ("♥", "❤", "<3"))) or math.inf
