"""A generated maze's texts: a trail of clues to the exit, warnings of hazards, and scenery."""

from collections.abc import Container, Iterator
from itertools import chain, cycle, pairwise

import networkx as nx

from labirinto.analysis.routes import way_to
from labirinto.common.chance import Chance
from labirinto.generation.setting import (
    SETTING_FILES,
    Setting,
    pointing,
    read_setting,
    spare_perils,
)
from labirinto.maze import Graph

_LONGEST_GAP = 2  # crossroads with no text, in a row on the route


def write_texts(
    graph: Graph, start: int, exit: int, hazards: list[int], loop_ends: list[int], chance: Chance
) -> Setting:
    """Pick a setting at random, write its clues and deaths into the graph, and return it."""
    setting = read_setting(chance.choice(SETTING_FILES))
    shortest = _shortest_ways(graph, start, exit)
    route = way_to(shortest, exit)
    writer = _Writer(graph, setting, chance)
    writer.write_trail(route, shortest, set(hazards))
    writer.warn_of(hazards)
    writer.tell_chapters(route)
    writer.place_landmarks(route, loop_ends)
    writer.fill_dead_ends(route)
    return setting


def _shortest_ways(graph: Graph, start: int, exit: int) -> dict[int, int]:
    """Map each crossroads that lies on some shortest route to the crossroads before it."""
    moves_left = nx.single_source_shortest_path_length(graph, exit)

    def nearer(here: int) -> Iterator[int]:
        return (there for there in graph.successors(here) if moves_left[there] < moves_left[here])

    steps = nx.generic_bfs_edges(graph, start, neighbors=nearer)
    return {start: start} | {there: here for here, there in steps}


class _Writer:
    """Writes a setting's texts into a graph. A text is reused only when its list runs out."""

    def __init__(self, graph: Graph, setting: Setting, chance: Chance) -> None:
        self.graph, self.setting, self.chance = graph, setting, chance
        self.places = graph.nodes
        self.neighbours = dict(graph.adjacency())

    def write_trail(
        self, route: list[int], shortest: Container[int], hazards: Container[int]
    ) -> None:
        """Put a sign at every second fork of the route, and let the player guess at the others.

        A wrong guess is clear after one move: the player is either in a dead end, or is told that
        the trail has been lost.
        """
        setting, on_route = self.setting, set(route)
        self._point(route[0], route[1], setting.start)
        signs: list[str] = []
        guess_is_due = False
        for here, onward in pairwise(route[:-1]):
            others = [n for n in self.neighbours[here] if n not in on_route and n not in hazards]
            if not others:
                continue
            if not signs:
                lists = setting.signs, setting.doubts, setting.astray
                signs, doubts, astray = map(self.chance.shuffled, lists)
            detours = [number for number in others if self._ways(number) > 1]
            can_be_told = all(n not in shortest and self._is_blank(n) for n in detours)
            if guess_is_due and can_be_told and doubts and len(astray) >= len(detours):
                self._say(here, doubts.pop())
                for detour in detours:
                    self._say(detour, astray.pop())
                guess_is_due = False
            else:
                self._point(here, onward, signs.pop())
                guess_is_due = True
        self._point(route[-2], route[-1], setting.threshold)
        self._say(route[-1], setting.ending)

    def warn_of(self, hazards: list[int]) -> None:
        """Give each hazard a death, and the crossroads before it the warning."""
        perils = self.chance.shuffled(self.setting.perils) + self.chance.shuffled(spare_perils())
        for hazard, (warning, death) in zip(hazards, cycle(perils), strict=False):
            (before,) = self.neighbours[hazard]
            self._point(before, hazard, warning)
            self.places[hazard]["hazard"] = death

    def tell_chapters(self, route: list[int]) -> None:
        """Spread the story evenly over the route's crossroads that have no text."""
        blank = list(filter(self._is_blank, route))
        chapters = self.setting.chapters[: len(blank)]
        for index, chapter in enumerate(chapters):
            self._say(blank[(2 * index + 1) * len(blank) // (2 * len(chapters))], chapter)

    def place_landmarks(self, route: list[int], loop_ends: list[int]) -> None:
        """Put a landmark on every loop and long stretch without text, and the rest at junctions."""
        landmarks = self.chance.shuffled(self.setting.landmarks)
        unused = iter(landmarks)
        endless = chain(unused, cycle(landmarks))
        for number in filter(self._is_blank, chain(loop_ends, self._long_gaps(route))):
            self._say(number, next(endless))
        junctions = (n for n in self._outward(route) if self._ways(n) > 2 and self._is_blank(n))
        for landmark, number in zip(unused, junctions, strict=False):
            self._say(number, landmark)

    def fill_dead_ends(self, route: list[int]) -> None:
        """Put something to find in each harmless dead end, until those texts run out."""
        ends = (n for n in self._outward(route) if self._ways(n) == 1 and self._is_blank(n))
        for find, number in zip(self.chance.shuffled(self.setting.dead_ends), ends, strict=False):
            self._say(number, find)

    def _long_gaps(self, route: list[int]) -> Iterator[int]:
        """Each crossroads at which a stretch of the route without text would grow too long."""
        gap = 0
        for number in route:
            gap = gap + 1 if self._is_blank(number) else 0
            if gap > _LONGEST_GAP:
                gap = 0
                yield number

    def _outward(self, route: list[int]) -> Iterator[int]:
        """All the crossroads, nearest to the route first, since players see those most often."""
        for layer in nx.bfs_layers(self.graph, route):
            yield from sorted(layer)

    def _ways(self, number: int) -> int:
        return len(self.neighbours[number])

    def _is_blank(self, number: int) -> bool:
        place = self.places[number]
        return "text" not in place and "hazard" not in place

    def _point(self, here: int, there: int, text: str) -> None:
        (way,) = self.neighbours[here][there]
        self._say(here, pointing(text, way))

    def _say(self, number: int, text: str) -> None:
        place = self.places[number]
        place["text"] = f"{place['text']} {text}" if "text" in place else text
