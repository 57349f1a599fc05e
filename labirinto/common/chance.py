"""Random choices that are the same for the same seed, on any machine and any Python version.

Python guarantees this only for `Random.random()`, so every method here is built on that one.
"""

from collections.abc import Iterable, Sequence
from random import Random, SystemRandom
from typing import TypeVar

T = TypeVar("T")


def fresh_seed() -> int:
    """A seed that is short enough to type again."""
    return SystemRandom().randrange(1_000_000)


class Chance:
    """A random number generator, fixed by its seed."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def choice(self, items: Sequence[T]) -> T:
        """One of the items."""
        return items[int(self._random() * len(items))]

    def take(self, items: list[T]) -> T:
        """Remove one of the items and return it. The others may change places."""
        index = int(self._random() * len(items))
        items[index], items[-1] = items[-1], items[index]
        return items.pop()

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in a random order."""
        return sorted(items, key=lambda _item: self._random())
