"""Keeping the part of a screen that belongs to the place, without counters or random remarks."""

from collections.abc import Iterable
from itertools import product

from labirinto.maze.compass import DIRECTIONS, OPPOSITE
from labirinto.referee.driving import screen_text
from labirinto.referee.driving.keypad import BACK
from labirinto.referee.driving.mentions import named_ways
from labirinto.referee.driving.player import MazePlayer, Turn, Walk

# What a turn shows that can be relied on; None if the game ended.
Observation = frozenset[str] | None

LONG_GAME = 1000
_SHORT_GAME = 40  # one that ends sooner has met a hazard
_RETURNS = 10
_RETURNS_AT_THE_START = 40  # more, to meet the rare lines that any place may show


class Observer:
    """Trusts a clause only if it is shown again each time that the step is undone and redone.

    Each clause is tried once, when it is first seen. Dropping a stable clause only loses a hint,
    but trusting one that varies would split one place in two.

    Some screens remember the walk, as a map of the visited places does. The observer is then
    *wary*: it keeps only the directions that are named, and the messages of walls.

    >>> from labirinto.autograder.judging.budget import Budget
    >>> from labirinto.autograder.running.transcript import Transcript
    >>> from labirinto.referee.driving.player import Controls
    >>> def play(keys, seed=0):
    ...     screens = ["A cave. You are new here."] * 2 + ["A cave."] * (len(keys) - 1)
    ...     return Transcript(keys, screens[: len(keys) + 1], "waiting")
    >>> Observer(MazePlayer(Budget(play), Controls((), {}))).observe(("N",))
    (frozenset({'a cave'}),)
    """

    def __init__(self, player: MazePlayer, *, may_be_wary: bool = True) -> None:
        self.player = player
        self.labels = _labels(player)
        self.longest = _longest_game(player)
        self.is_wary = may_be_wary and _remembers_the_walk(player)
        self._refusals: set[str] = set()
        self._is_stable: dict[str, bool] = {}
        # The first words of the clauses that never repeat, such as "Your path: N, S, N".
        self._ever_changing: set[str] = set()
        self._observations: dict[str, frozenset[str]] = {}

    def observe(self, walk: Walk) -> tuple[Observation, ...]:
        """The observation after each step of the walk. Clauses not seen before are tried first."""
        turns = self.player.walk(walk)
        for count, turn in enumerate(turns, 1):
            if not turn.is_last and turn.text not in self._observations:
                self._try_clauses(walk[:count], screen_text.clauses(turn.text))
                self._observations[turn.text] = self._trusted(turn.text)
        return self.observations(turns)

    def observations(self, turns: Iterable[Turn]) -> tuple[Observation, ...]:
        """The observation of each turn, by the clauses that are trusted so far."""
        return tuple(
            None if turn.is_last else self._observations.get(turn.text) or self._trusted(turn.text)
            for turn in turns
        )

    def _trusted(self, text: str) -> frozenset[str]:
        stable = frozenset(filter(self._is_stable.get, screen_text.clauses(text)))
        if self.is_wary:
            worded = (clause for clause in stable if not screen_text.is_drawn(clause))
            named = (named_ways(clause, self.player.controls.keys) for clause in worded)
            return (stable & self._refusals).union(*named)
        shown = screen_text.labelled_numbers(text)
        labels = {f"{name} = {shown[name]}" for name in self.labels if name in shown}
        return stable | labels

    def _try_clauses(self, walk: Walk, shown: frozenset[str]) -> None:
        """Decide which of the new clauses that this walk ends with can be trusted."""
        new = shown - self._is_stable.keys()
        stable: frozenset[str] = frozenset()
        if any(map(self._may_matter, new)):
            times = _RETURNS_AT_THE_START if len(walk) == 1 else _RETURNS
            to_and_fro: Walk = BACK[walk[-1]], walk[-1]
            repeats = self._again(walk, to_and_fro, times)
            stable = shown.intersection(*repeats) if repeats else stable
            self._ever_changing |= _ever_changing(repeats)
            # A clause that is gone on coming back may be a wall's message: try the key again.
            answer = new - stable - screen_text.clauses(self.player.last(walk[:-1]).text)
            back = walk + to_and_fro if repeats else walk
            wall_tries = self._again(back, walk[-1:], times) if answer else []
            if wall_tries and (refusal := answer.intersection(*wall_tries)):
                stable |= refusal
                self._refusals |= refusal
                repeats += wall_tries
            new = new.union(*repeats) - self._is_stable.keys()
        self._is_stable |= {clause: clause in stable for clause in new}

    def _may_matter(self, clause: str) -> bool:
        is_ignored = self.is_wary and screen_text.is_drawn(clause)
        return not is_ignored and clause.split()[0] not in self._ever_changing

    def _again(self, walk: Walk, steps: Walk, times: int) -> list[frozenset[str]]:
        """The clauses after each repeat of the steps; none if that ends the game early on."""
        turns = self.player.walk(walk + steps * times)[len(walk) - 1 :: len(steps)][1:]
        repeats = [screen_text.clauses(turn.text) for turn in turns if not turn.is_last]
        return repeats if len(repeats) >= _RETURNS else []


def _ever_changing(returns: list[frozenset[str]]) -> set[str]:
    """The first words that begin a new clause at every return."""
    seen: set[str] = set()
    beginnings = []
    for shown in returns:
        beginnings.append({clause.split()[0] for clause in shown - seen})
        seen |= shown
    return set.intersection(*beginnings) if beginnings else set()


def _remembers_the_walk(player: MazePlayer) -> bool:
    """Whether the start looks different after a step and back, as with a map of visited places.

    Such text stays the same while the player walks to and fro, so `Observer` would trust it.
    """
    first = screen_text.clauses(player.start.text)
    offered = named_ways(player.start.text, player.controls.keys) or DIRECTIONS
    for way in filter(offered.__contains__, DIRECTIONS):
        turns = [turn for turn in player.walk((way, OPPOSITE[way]) * 3) if not turn.is_last]
        shown = [screen_text.clauses(turn.text) - first for turn in turns]
        if len(shown) == 6 and shown[0] and shown[0] != shown[1] and shown[1] & shown[3] & shown[5]:
            return True
    return False


def _longest_game(player: MazePlayer) -> int:
    """How many steps a game can last. It may have a time limit, or overflow its stack."""
    lasted = (len(player.walk((way, OPPOSITE[way]) * (LONG_GAME // 2))) for way in DIRECTIONS[::2])
    limits = [steps - 1 for steps in lasted if _SHORT_GAME < steps < LONG_GAME]
    return min(limits, default=LONG_GAME)


def _labels(player: MazePlayer) -> list[str]:
    """The words, such as "Room", before a number that alternates when walking to and fro."""
    labels: dict[str, None] = {}
    # Further on too, in case the passage by the start has a slip.
    for first, way in product(((), DIRECTIONS, DIRECTIONS[::-1]), DIRECTIONS[::2]):
        turns = player.walk(first + (way, OPPOSITE[way]) * _RETURNS_AT_THE_START)[len(first) + 2 :]
        shown = [screen_text.labelled_numbers(turn.text) for turn in turns]
        for name in shown[0] if len(shown) > _RETURNS else ():
            there, back = ({numbers.get(name) for numbers in shown[odd::2]} for odd in (0, 1))
            if len(there) == len(back) == 1 and there != back and None not in there | back:
                labels[name] = None
    return list(labels)
