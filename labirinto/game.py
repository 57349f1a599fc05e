"""The rules of the dark maze: a state and a direction give the next state."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.maze import Maze
from labirinto.maze.compass import DIRECTIONS, Direction, direction_named
from labirinto.maze.from_graph import as_maze
from labirinto.maze.graph import AnyGraph

Outcome = Literal["won", "lost", "gave-up"]


@dataclass(frozen=True)
class Game:
    """One moment of a game. Nothing changes it: a move returns the next moment.

    >>> game = Game.begin(labirinto.from_grid(nx.grid_2d_graph(2, 1), (0, 0), (1, 0)))
    >>> game.directions, game.move("L").outcome, game.give_up().outcome
    (('L',), 'won', 'gave-up')
    """

    maze: Maze = field(repr=False)
    position: int
    moves: int = 0
    outcome: Outcome | None = None

    @classmethod
    def begin(cls, maze: Maze | AnyGraph) -> Game:
        """The game before the first move. A draft will do, if every number it names is there."""
        maze = as_maze(maze)
        if maze.start not in maze.graph:
            message = _("The maze cannot be played: its start, {number}, is not there.")
            raise InputError(message.format(number=maze.start), line=maze.source.lines.get("start"))
        for number, dangling in maze.attribute("dangling").items():
            way, there = next(iter(dangling.items()))
            message = _("The maze cannot be played: {here} leads to {there}, which is not there.")
            raise InputError(
                message.format(here=number, there=there), line=maze.source.line(number, way)
            )
        return cls(maze, maze.start, outcome=outcome_at(maze, maze.start))

    @property
    def directions(self) -> tuple[Direction, ...]:
        """The valid moves, in the order N, S, L, O. There are none after the end."""
        ways = {} if self.outcome else self.maze.ways(self.position)
        return tuple(way for way in DIRECTIONS if way in ways)

    def move(self, direction: str) -> Game:
        """The game after a move such as "N", "n" or "norte". An invalid move changes nothing."""
        way = direction_named(str(direction))
        if way is None or way not in self.directions:
            return self
        there = self.maze.ways(self.position)[way]
        return Game(self.maze, there, self.moves + 1, outcome_at(self.maze, there))

    def give_up(self) -> Game:
        """The game, ended by the player if it had not ended yet."""
        return self if self.outcome else replace(self, outcome="gave-up")


def outcome_at(maze: Maze, number: int) -> Outcome | None:
    """How the game ends for whoever arrives there, if it does."""
    if maze.graph.nodes[number].get("hazard"):
        return "lost"
    return "won" if number == maze.exit else None
