"""How much of its maze a program has been written for."""

from collections.abc import Mapping
from dataclasses import dataclass

from labirinto.autograder.message import Message
from labirinto.compass import Direction


@dataclass(frozen=True)
class MazeProgress:
    """Each crossroads of a maze is in one of four sets. Hazards and the exit are crossroads too.

    >>> passages = {1: {"L": 2}, 2: {"O": 1, "S": 3}, 3: {"N": 2}}
    >>> progress = MazeProgress(passages, done=frozenset({1}), unwritten=frozenset({2, 3}))
    >>> str(progress.sentence)
    '1 of 3 crossroads is done. Next: 2, where O leads to 1 and S to 3.'
    """

    passages: Mapping[int, Mapping[Direction, int]]  # of the maze; an ending has none here
    done: frozenset[int] = frozenset()  # every key does what the maze says
    wrong: frozenset[int] = frozenset()  # it has code, and some key does something else
    unwritten: frozenset[int] = frozenset()  # it has no code

    @property
    def untested(self) -> frozenset[int]:
        """The crossroads that the referee could not bring the player to."""
        return frozenset(self.passages) - self.done - self.wrong - self.unwritten

    @property
    def next(self) -> tuple[int, ...]:
        """The unwritten crossroads that a passage from a written one leads to, in order."""
        written = self.done | self.wrong
        led_to = {there for here in written for there in self.passages[here].values()}
        return tuple(sorted(led_to & self.unwritten))

    @property
    def sentence(self) -> Message:
        """How far the program is, and what to write next."""
        sentence = Message(
            "{count} of {total} crossroads is done.", "{count} of {total} crossroads are done."
        ).format(count=len(self.done), total=len(self.passages))
        return sentence + self._advice(self.next[0]) if self.next else sentence

    def _advice(self, number: int) -> Message:
        if not self.passages[number]:
            return Message("Next: {number}, where the game ends.").format(number=number)
        first, *others = self.passages[number].items()
        ways = [Message("{way} leads to {there}").format(way=first[0], there=first[1])]
        ways += [Message("{way} to {there}").format(way=way, there=there) for way, there in others]
        return Message("Next: {number}, where {ways}.").format(number=number, ways=tuple(ways))

    def as_json(self) -> dict[str, list[int]]:
        return {
            "done": sorted(self.done),
            "next": list(self.next),
            "wrong": sorted(self.wrong),
            "unwritten": sorted(self.unwritten),
        }
