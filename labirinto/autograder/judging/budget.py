"""A limit on the games played, so that no program keeps a referee for long."""

from collections.abc import Sequence

from labirinto.autograder.running.transcript import Play, Transcript

GAMES = 5000
_LINES_PER_GAME = 120
_STALLS = 12  # games that hang in no known loop; each costs a good part of a second
_FLOOD_COST = 10  # a game that prints without end counts as this many


class BudgetExceededError(Exception):
    """Too many games were played."""


class Budget:
    """Plays games up to a limit. A game that was played before comes from a cache, for free."""

    def __init__(self, play: Play, games: int = GAMES) -> None:
        self.stalls: list[Transcript] = []  # the games that neither ended nor waited for a key
        self.played: dict[tuple[tuple[str, ...], int], Transcript] = {}  # by keys and seed
        self._play = play
        self._limit = games
        self.renew()

    @property
    def games(self) -> int:
        return len(self.played)

    def renew(self) -> None:
        """Start a new stage of the work, with a full budget."""
        self._games_left = self._limit
        self._lines_left = self._limit * _LINES_PER_GAME
        self._stalls_left = _STALLS

    def play(self, keys: Sequence[str], seed: int = 0) -> Transcript:
        """The game in which these lines are typed."""
        if game := self.played.get((tuple(keys), seed)):
            return game
        if min(self._games_left, self._lines_left, self._stalls_left) <= 0:
            raise BudgetExceededError
        self.played[tuple(keys), seed] = game = self._play(keys, seed)
        self._games_left -= _FLOOD_COST if game.ending == "flooded" else 1
        self._lines_left -= len(game.outputs)
        self._stalls_left -= game.ending in ("hung", "out-of-memory", "halted") and not game.loop
        if game.ending not in ("waiting", "finished", "crashed"):
            self.stalls.append(game)
        return game
