"""Predicting the pauses and questions after each step, since a game is typed all at once."""

from collections.abc import Iterator, Mapping, Sequence

from labirinto.referee.driving.keypad import BACK, Path, TypedLines, path_after
from labirinto.referee.driving.mentions import named_ways


class Pauses:
    """Remembers the answers that each step needed. A wrong prediction only costs another game.

    A place is known by the path to it. Here a move is followed by Enter, and a wall by nothing:

    >>> pauses = Pauses("Exits: N", keys={})
    >>> pauses.note((), "L", (), "A wall."), pauses.note((), "N", ("",), "Exits: S, L")
    ((), ('N',))
    >>> list(pauses.predict((), ["N", "O", "S"]))
    [('',), (), ('',)]
    """

    def __init__(self, first_screen: str, keys: Mapping[str, str]) -> None:
        self._keys = keys
        self._ways: dict[Path, set[str]] = {(): named_ways(first_screen, keys)}
        self._needed: dict[tuple[Path, str], TypedLines] = {}
        self._latest: dict[bool, TypedLines] = {}  # after a move, and after any other step

    def note(self, path: Path, step: str, answers: TypedLines, screen: str) -> Path:
        """Remember what a step needed and showed. Returns the path to where it led."""
        self._needed[path, step] = self._latest[self._is_move(path, step)] = answers
        after = self._after(path, step)
        if screen and after not in self._ways:
            self._ways[after] = named_ways(screen, self._keys)
        return after

    def predict(self, path: Path, steps: Sequence[str]) -> Iterator[TypedLines]:
        """The answers that each of these steps is likely to need."""
        for step in steps:
            yield self._needed.get((path, step), self._latest.get(self._is_move(path, step), ()))
            path = self._after(path, step)

    def _is_move(self, path: Path, step: str) -> bool:
        return step in (self._ways.get(path) or BACK)

    def _after(self, path: Path, step: str) -> Path:
        return path_after(path, step) if self._is_move(path, step) else path
