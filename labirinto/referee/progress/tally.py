"""Which crossroads of a maze are done, wrong or not written, and the sentence that says so."""

from collections.abc import Mapping
from dataclasses import dataclass

import networkx as nx

from labirinto.autograder.message import Message
from labirinto.game import outcome_at
from labirinto.maze import Maze
from labirinto.maze.compass import Direction


@dataclass(frozen=True)
class MazeProgress:
    """Each crossroads of a maze is in one of four sets. Hazards and the exit are crossroads too.

    >>> passages = {1: {"L": 2}, 2: {"O": 1, "S": 3}, 3: {}}
    >>> progress = MazeProgress(passages, done=frozenset({1}), unwritten=frozenset({2, 3}))
    >>> str(progress.sentence)
    '1 of 3 crossroads is done. Next: 2, where O leads to 1 and S to 3.'
    """

    # The crossroads that a player can reach, nearest to the start first. An ending has no passages.
    passages: Mapping[int, Mapping[Direction, int]]
    done: frozenset[int] = frozenset()  # every key does what the maze says
    wrong: frozenset[int] = frozenset()  # it has code, and some key does something else
    unwritten: frozenset[int] = frozenset()  # it has no code

    @classmethod
    def of(cls, maze: Maze) -> "MazeProgress":
        """The progress before anything is tested."""
        passages = {at: {} if outcome_at(maze, at) else maze.ways(at) for at in maze.graph}
        moves = nx.from_dict_of_lists(
            {at: ways.values() for at, ways in passages.items()}, create_using=nx.DiGraph
        )
        return cls({at: passages[at] for at in nx.bfs_tree(moves, maze.start)})

    @property
    def untested(self) -> frozenset[int]:
        """The crossroads that the referee could not bring the player to."""
        return frozenset(self.passages) - self.done - self.wrong - self.unwritten

    @property
    def next(self) -> tuple[int, ...]:
        """The unwritten crossroads that a passage from a written one leads to, nearest first."""
        written = self.done | self.wrong
        led_to = {there for here in written for there in self.passages[here].values()}
        return tuple(number for number in self.passages if number in led_to & self.unwritten)

    @property
    def sentence(self) -> Message:
        """How far the program is, and what to write next."""
        return self.summary + self._advice(self.next[0]) if self.next else self.summary

    @property
    def summary(self) -> Message:
        """How far the program is. It names no crossroads."""
        summary = Message(
            "{count} of {total} crossroads is done.", "{count} of {total} crossroads are done."
        ).format(count=len(self.done), total=len(self.passages))
        if self.wrong:
            wrong = Message("{count} is written but wrong.", "{count} are written but wrong.")
            summary += wrong.format(count=len(self.wrong))
        if self.untested:
            untested = Message("{count} cannot be tested yet.", "{count} cannot be tested yet.")
            summary += untested.format(count=len(self.untested))
        return summary

    def _advice(self, number: int) -> Message:
        if not self.passages[number]:
            return Message("Next: {number}, where the game ends.").format(number=number)
        first, *others = self.passages[number].items()
        ways = [Message("{way} leads to {there}").format(way=first[0], there=first[1])]
        ways += [Message("{way} to {there}").format(way=way, there=there) for way, there in others]
        return Message("Next: {number}, where {ways}.").format(number=number, ways=tuple(ways))

    def renumbered(self, new: Mapping[int, int]) -> "MazeProgress":
        """The same progress, with the `new` number for each crossroads."""
        passages = {
            new[here]: {way: new[there] for way, there in ways.items()}
            for here, ways in self.passages.items()
        }
        sets = self.done, self.wrong, self.unwritten
        return MazeProgress(passages, *(frozenset(new[at] for at in each) for each in sets))

    def as_json(self) -> dict[str, list[int]]:
        return {
            "done": sorted(self.done),
            "next": sorted(self.next),
            "wrong": sorted(self.wrong),
            "unwritten": sorted(self.unwritten),
        }
