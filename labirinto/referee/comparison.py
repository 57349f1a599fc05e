"""Deciding what a program is compared with, when the user has given a maze.

A maze that has a fault is not held against the program. And a program may number the crossroads in
its own way, as it does after the map was renumbered. It is then compared with the same maze in its
own numbers, so that every message names numbers that its code has.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

import networkx as nx

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.verdicts import Ruling, untried
from labirinto.autograder.message import Message, verbatim
from labirinto.checks import check
from labirinto.maze import Maze
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.interpreting.maze_diff import NUMBER_ON_MAP
from labirinto.referee.interpreting.trails import Trail

_UNPLAYABLE = ("unknown-crossroads", "bad-endpoint")


@dataclass(frozen=True)
class Comparison:
    """The maze to compare with, if there is one, and how it differs from the one that was given."""

    maze: Maze | None = None
    fault: Message | None = None  # what must be mended in the given maze
    on_map: Mapping[int, int] = field(default_factory=dict)  # by the program's numbers, if others

    @classmethod
    def of(cls, maze: Maze | None) -> "Comparison":
        """The comparison before anything is known of the program."""
        if maze is None:
            return cls()
        maze = maze.settled()
        if not maze.graph.number_of_edges():
            return cls(fault=Message("The maze has no passages yet. Dig it first."))
        errors = [found for found in check(maze, min_crossroads=1) if found.is_error]
        if not errors:
            return cls(maze)
        is_playable = not any(found.code in _UNPLAYABLE for found in errors)
        fault = Message("The maze has a fault, and must be mended first.")
        return cls(maze if is_playable else None, fault + verbatim(errors[0].message))

    def with_map(self, read: Callable[[Maze | None], Facts]) -> tuple["Comparison", Facts]:
        """The comparison for a program that was mapped, and the facts that `read` gives for it."""
        facts = read(self.maze)
        if self.fault and not facts.followed_maze:
            return self, facts if self.maze is None else read(None)
        if self.maze is None or facts.diff is None or not (own := _own_numbers(facts)):
            return replace(self, fault=None), facts
        maze, on_map = _renumbered(self.maze, own)
        return Comparison(maze, on_map=on_map), read(maze)

    @property
    def sound_maze(self) -> Maze | None:
        """The maze, unless it must be mended first."""
        return None if self.fault else self.maze

    def with_fault(self, ruling: Ruling) -> Ruling:
        """The ruling, unless it is on following a maze that must be mended first."""
        if self.fault and ruling.code == "matches-maze" and ruling != untried(ruling.code):
            message = self.fault + Message("The program was not compared with it.")
            return Ruling(ruling.code, "unsure", (Evidence(message),))
        return ruling

    def in_users_numbers(self, trail: Trail) -> Trail:
        return tuple(at if at is None else self.on_map.get(at, at) for at in trail)

    @property
    def notes(self) -> tuple[Message, ...]:
        """The note that the numbers differ, if they do."""
        note = Message(
            "The program's numbers differ from the maze's. For example, its crossroads {own} is "
            "{on_map} in the maze. Any slip is told in the program's numbers."
        )
        unknown = self.maze.attribute(NUMBER_ON_MAP) if self.maze else {}
        pairs = [(own, at) for own, at in self.on_map.items() if own != at and own not in unknown]
        return tuple(note.format(own=own, on_map=at) for own, at in sorted(pairs)[:1])


def _own_numbers(facts: Facts) -> dict[int, int]:
    """The program's number for each crossroads that it plays. Empty if they are the maze's."""
    places = {at: number for at, number in facts.own_numbers.items() if at not in facts.copies}
    own = {facts.numbers[at]: number for at, number in places.items()}
    is_one_to_one = len(set(own.values())) == len(places)
    if not is_one_to_one or all(old == new for old, new in own.items()):
        return {}
    for door, number in facts.code_numbers.endings.items():
        if (stated := facts.stated(door)) is not None and number not in own.values():
            own.setdefault(stated, number)
    return own


def _renumbered(maze: Maze, own: dict[int, int]) -> tuple[Maze, dict[int, int]]:
    """The maze in the program's numbers, and the map's number for each of those.

    A crossroads whose number in the program is unknown gets a spare one, which no message shows.
    """
    spare = count(max(*own.values(), *maze.graph) + 1)
    new = {old: own[old] if old in own else next(spare) for old in maze.graph}
    graph = nx.relabel_nodes(maze.graph, new)
    for old in maze.graph.nodes - own.keys():
        graph.nodes[new[old]][NUMBER_ON_MAP] = old
    on_map = {number: old for old, number in new.items()}
    return replace(maze, graph=graph, start=new[maze.start], exit=new[maze.exit]), on_map
