"""The map that a program plays, as a state machine: places are states, and keys are inputs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import cast

import networkx as nx

from labirinto.maze.compass import DIRECTIONS, OPPOSITE, Direction, is_straight

Place = int
Door = tuple[Place, Direction]  # one side of a place, be it a passage or a wall
Route = tuple[Direction, ...]

START: Place = 0
_ONE_WAY_COST = 1000


@dataclass(frozen=True)
class StateMachine:
    """Where each door leads: to another place, to its own (a wall), or to None (the game ends)."""

    leads: Mapping[Door, Place | None]
    stalls: frozenset[Door] = frozenset()  # endings that hang or flood, too slow to use in tests

    @cached_property
    def graph(self) -> "nx.DiGraph[Place]":
        """The moves. A one-way move may be a slip, so its weight makes routes avoid it."""
        graph: nx.DiGraph[Place] = nx.DiGraph()
        graph.add_node(START)
        for door in sorted(self.leads, key=self.is_two_way):
            if (there := self.leads[door]) is not None and not self.is_wall(door):
                cost = 1 if self.is_two_way(door) else _ONE_WAY_COST
                graph.add_edge(door[0], there, way=door[1], weight=cost)
        return graph

    @cached_property
    def routes(self) -> dict[Place, Route]:
        """The way to each place that can be reached, nearest first."""
        costs, paths = self._search(START)
        return {place: self._route(paths[place]) for place in costs}

    @cached_property
    def doors(self) -> list[Door]:
        """All four sides of each place that can be reached, nearest first."""
        return [(place, way) for place in self.routes for way in DIRECTIONS]

    @cached_property
    def endings(self) -> list[Door]:
        return [door for door in self.doors if self.leads[door] is None]

    @cached_property
    def one_way(self) -> list[Door]:
        """The doors that lead to a place from which the opposite key does not lead back."""
        moves = (door for door in self.doors if self.leads[door] not in (None, door[0]))
        return [door for door in moves if not self.is_two_way(door)]

    @cached_property
    def plain_points(self) -> set[Place]:
        """The places in the middle of a straight corridor, if no one-way passage touches them."""
        has_slip = {at for door in self.one_way for at in (door[0], self.leads[door])}
        straight = (at for at in self.routes if is_straight(set(DIRECTIONS) - set(self.walls(at))))
        return {at for at in straight if at != START and at not in has_slip}

    def is_wall(self, door: Door) -> bool:
        return self.leads[door] == door[0]

    def is_two_way(self, door: Door) -> bool:
        here, there = door[0], self.leads[door]
        is_move = there is not None and there != here
        return is_move and self.leads.get(self.back(door)) == here

    def back(self, door: Door) -> Door:
        """The door that faces this one from the place that it leads to."""
        there = self.leads[door]
        assert there is not None
        return there, OPPOSITE[door[1]]

    def walls(self, place: Place) -> Route:
        return tuple(way for way in DIRECTIONS if self.is_wall((place, way)))

    def through(self, door: Door) -> Route:
        """The way from the start to the door, and through it."""
        return (*self.routes[door[0]], door[1])

    @cached_property
    def ways_out(self) -> dict[Place, Route]:
        """A long route from each place to an ending.

        From any other place, the same keys are unlikely to end the game in the same way. So the
        route is a test of where the player is.
        """
        return {place: self._way_out(place) for place in self.routes}

    def _way_out(self, place: Place) -> Route:
        costs, paths = self._search(place)
        quick = (door for door in self.endings if door not in self.stalls)
        last_steps: list[tuple[Place, Route]] = [(at, (way,)) for at, way in quick if at in costs]
        there, last = max(
            last_steps or [(there, ()) for there in costs],
            key=lambda end: (costs[end[0]] < _ONE_WAY_COST, costs[end[0]]),
        )
        return self._route(paths[there]) + last

    def lap(self, place: Place, *, tries_walls: bool = False) -> Route:
        """A walk to every place that two-way passages reach, and back."""
        one_way = [edge for edge, data in self.graph.edges.items() if data["weight"] > 1]
        passages = nx.restricted_view(self.graph, [], one_way)
        steps: list[Direction] = []
        for here, there, event in nx.dfs_labeled_edges(passages, place):
            if here != there and event != "nontree":
                steps += self._route([here, there] if event == "forward" else [there, here])
            if event == "forward" and tries_walls:
                steps += reversed(self.walls(there))  # not in the order of `passage_tests`
        return tuple(steps)

    def _search(self, place: Place) -> tuple[dict[Place, float], dict[Place, list[Place]]]:
        costs, paths = nx.single_source_dijkstra(self.graph, place)
        return cast("dict[Place, float]", costs), cast("dict[Place, list[Place]]", paths)

    def _route(self, path: list[Place]) -> Route:
        return tuple(self.graph.edges[edge]["way"] for edge in pairwise(path))

    @classmethod
    def of(cls, moves: Mapping[Door, Place | None]) -> "StateMachine":
        """The machine with these moves, and a wall at every other door."""
        places = {place for place, _way in moves} | {to for to in moves.values() if to is not None}
        return cls({(at, way): moves.get((at, way), at) for at in places for way in DIRECTIONS})

    def follow(self, steps: tuple[str, ...], place: Place = START) -> list[Door]:
        """The door that each direction among the steps tries, as far as the game lasts."""
        doors: list[Door] = []
        for step in steps:
            if step in OPPOSITE:
                doors.append(door := (place, DIRECTIONS[DIRECTIONS.index(step)]))
                if (there := self.leads[door]) is None:
                    break
                place = there
        return doors
