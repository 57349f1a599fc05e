"""Playing a program that gives several lives, as if it gave one."""

from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from typing import Literal

from labirinto.autograder.judging.budget import Budget
from labirinto.autograder.running.trace import TraceGame
from labirinto.referee.driving import screen_text
from labirinto.referee.driving.keypad import BACK
from labirinto.referee.driving.mentions import last_named_ways, named_ways
from labirinto.referee.driving.player import Controls, MazePlayer, Turn, Walk

# Where a hazard leaves the player: before it, in it, or at the start.
Respawn = Literal["before", "inside", "start"]

_MOST_LIVES = 12
_MOST_TRIALS = 100  # a program whose text never repeats would have one at each step


class LivesPlayer(MazePlayer):
    """When a step costs a life, it is taken again until the game ends, all in one turn.

    So a hazard is an ending like any other, and the map is not repeated for each life. A step is
    tried if its screen tells something new. It costs a life if repeating it ends the game, and
    one of the program's variables changes each time that it is taken, and at no other step.
    """

    def __init__(
        self, budget: Budget, controls: Controls, seed: int = 0, trace: TraceGame | None = None
    ) -> None:
        super().__init__(budget, controls, seed)
        self.trace = trace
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
        """The walk's last turn. If it costs a life, its repeats are added until the game ends."""
        news = _news(turn.text, before.text, self.start.text)
        if not news or turn.is_last or walk[-1] not in BACK:
            return turn
        respawns = {respawn for clause in news if (respawn := self._respawns.get(clause))}
        untried = news - self._respawns.keys()
        if untried and not respawns and self._trials < _MOST_TRIALS:
            self._respawns |= dict.fromkeys(untried)
            respawns = self._likely_respawns(before, turn)
            self._trials += 1
        # Beside the start, going back one step cannot be told from going back to the start.
        if "before" in respawns:
            respawns |= self._likely_respawns(before, turn) & {"start"}
        for respawn in sorted(respawns):
            if whole := self._repeated(walk, respawn, news):
                self._respawns |= dict.fromkeys(untried, respawn)
                return whole
        return turn

    def _likely_respawns(self, before: Turn, turn: Turn) -> set[Respawn]:
        offers = last_named_ways(turn.text)
        likely: dict[Respawn, bool] = {
            "before": offers <= named_ways(before.text),
            "start": offers <= named_ways(self.start.text),
            "inside": True,
        }
        return {respawn for respawn in likely if likely[respawn]}

    def _repeated(self, walk: Walk, respawn: Respawn, news: frozenset[str]) -> Turn | None:
        """The last step and its repeats as one turn, if each of them costs a life."""
        cycle = {"before": walk[-1:], "inside": (BACK[walk[-1]], walk[-1]), "start": walk}[respawn]
        steps = walk + cycle * _MOST_LIVES
        turns = super().walk(steps)
        repeats = range(len(walk) - 1, len(turns), len(cycle))
        if len(repeats) < 2 or not turns[repeats[-1]].is_last:
            return None
        if len({last_named_ways(turns[at].text) for at in repeats[:-1]}) > 1:
            return None
        # The last life may be lost in other words and without being counted.
        losses = repeats[:-1] if len(repeats) > 2 else repeats
        if not news.intersection(*(screen_text.clauses(turns[at].text) for at in losses)):
            return None
        if not self._is_counted_down(steps[: len(turns)], repeats, losses):
            return None
        typed = tuple(chain(*(turn.typed for turn in turns[len(walk) - 1 :])))
        return replace(turns[-1], typed=typed, lives=len(repeats))

    def _is_counted_down(self, steps: Walk, repeats: range, losses: range) -> bool:
        """Whether some variable changes at each of the losses, and only at the repeats."""
        changes = self._changes(steps)
        if not changes:
            return False
        names = set.intersection(*(changes[at] for at in losses))
        names -= set().union(*(changes[at] for at in range(len(steps)) if at not in repeats))
        if repeats.step > 1:
            return bool(names)
        # In a corridor of equal rooms the place changes too, but a step back changes it again.
        first = repeats[0]
        step_back = self._changes((*steps[: first + 1], BACK[steps[first]])) if names else []
        return bool(step_back and names - step_back[-1])

    def _changes(self, steps: Walk) -> list[set[str]]:
        """For each step, the variables that it gives a new value. Empty if there is no trace."""
        typed = [turn.typed for turn in (self.start, *super().walk(steps))]
        traced = self.trace(tuple(chain(*typed)), self._seed) if self.trace else None
        if traced is None:
            return []
        changes = []
        for start, end in pairwise(accumulate(map(len, typed))):
            before = traced.turns[start].variables if start < len(traced.turns) else {}
            writes = (write for turn in traced.turns[start + 1 : end + 1] for write in turn.writes)
            after = {write.name: write.value for write in writes if write.name in before}
            changes.append({name for name, value in after.items() if value != before[name]})
        return changes


@lru_cache(maxsize=4096)
def _news(screen: str, *earlier: str) -> frozenset[str]:
    """What a screen tells that the earlier ones did not, apart from directions and refusals."""
    return frozenset(
        clause
        for clause in screen_text.clauses(screen).difference(*map(screen_text.clauses, earlier))
        if not (screen_text.sounds_refused(clause) or screen_text.is_drawn(clause))
        and not last_named_ways(clause)
    )
