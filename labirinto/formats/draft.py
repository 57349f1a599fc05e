"""Building a maze from keys and values. The readers of JSON and of tables both use this."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain, count
from operator import gt
from typing import Any

from labirinto.common.errors import InputError
from labirinto.common.findings import Finding
from labirinto.common.json_text import MAX_NESTING, plain
from labirinto.common.language import _
from labirinto.common.text import shorten
from labirinto.formats.protocol import Hints
from labirinto.layout.positions import extent
from labirinto.maze import Lines, Maze, Source, build_graph, limit_crossroads, repeated_key
from labirinto.maze.compass import OPPOSITE, Direction, Passages
from labirinto.maze.vocabulary import (
    CROSSROADS_KEYS,
    MAZE_KEYS,
    meaning,
    read_cell,
    read_hazard,
    read_number,
    read_text,
    unknown_key,
    whole_number,
)

_READERS: dict[str, Callable[[str, Any], Any]] = {
    "at": read_cell,
    "text": read_text,
    "hazard": read_hazard,
}
_LONGEST_SIDE = 999  # as for a new drawing
_SUGGESTED = {word: key for word, key in MAZE_KEYS.items() if key != "size"}
_NOTHING = (None, "", "-")


class Draft:
    """Collects a file's keys and values. A repeated key is reported, and its first value is kept.

    `locate(entry)` must return the line of a crossroads' entry, and `locate(entry, index)` the line
    of that entry's key at that index. It is called only when there is something to report.
    """

    def __init__(self, locate: Callable[..., int | None]) -> None:
        self.heading: dict[str, Any] = {}
        self.extra: dict[str, Any] = {}
        self.places: dict[int, dict[str, Any]] = {}
        self.passages: Passages = {}
        self.findings: list[Finding] = []
        self.notes: list[str] = []
        self._locate = locate

    def state(self, key: str, value: Any, line: Callable[[], int | None] = lambda: None) -> None:
        """Record a key of the whole maze, such as its name, author, intro, start or exit."""
        meant = meaning(key, MAZE_KEYS)
        if meant == "size" and _is_size(value) and meant not in self.heading:
            self.heading[meant] = tuple(value)
        elif meant in (None, "size"):
            if key != "$schema":
                self.findings.append(unknown_key(key, _SUGGESTED, line()))
            _keep(self.extra, key, value)
        elif meant in self.heading:
            self.findings.append(repeated_key(key, line()))
        elif value is not None:
            try:
                read = read_number if meant in ("start", "exit") else read_text
                self.heading[meant] = read(key, value)
            except InputError as error:
                error.line = line()
                raise

    def add(self, entry: int, label: str, pairs: Iterable[tuple[str, Any]]) -> int:
        """Record a crossroads with its keys and values, and return its number."""
        number = whole_number(label)
        if number is None or number < 0:
            message = _('"{label}" is not a crossroads\' number. Use whole numbers, from 0 up.')
            raise InputError(message.format(label=shorten(label)), line=self._locate(entry))
        place: dict[str, Any] = {}
        ways: dict[Direction, int] = {}
        for index, (key, value) in enumerate(pairs):
            meant = _crossroads_key(key)
            try:
                if meant is None:
                    line = self._locate(entry, index)
                    self.findings.append(unknown_key(key, CROSSROADS_KEYS, line, (number,)))
                    _keep(place.setdefault("extra", {}), key, value)
                elif value is None or (meant in OPPOSITE and value in _NOTHING):
                    continue
                elif meant in ways or meant in place:
                    self.findings.append(repeated_key(key, self._locate(entry, index), number))
                elif meant in OPPOSITE:
                    ways[meant] = read_number(key, value)
                elif content := _READERS[meant](key, value):
                    place[meant] = content
            except InputError as error:
                error.line = self._locate(entry, index)
                raise
        if number in self.places:
            message = _("Crossroads {number} is stated twice. Renumber one, or join the two.")
            message = message.format(number=number)
            self.findings.append(
                Finding.error("duplicate-key", message, (number,), self._locate(entry))
            )
        else:
            self.places[number], self.passages[number] = place, ways
        return number

    def finish(self, hints: Hints, lines: Lines) -> Maze:
        """Build the maze from everything that was recorded."""
        if not self.places:
            raise InputError(_("The maze has no crossroads. Add some."))
        limit_crossroads(len(self.places))
        start, exit_ = self._endpoint("start", hints.start), self._endpoint("exit", hints.exit)
        texts = {key: self.heading.get(key, "") for key in ("name", "author", "intro")}
        size = self.heading.get("size", (0, 0))
        if any(size) and not self._adds_room(size):
            self.extra["size"] = list(size)  # kept as its author's note
        source = Source(lines, tuple(self.findings), tuple(self.notes), size)
        graph = build_graph(self.places, self.passages)
        return Maze(graph, start, exit_, **texts, extra=self.extra, source=source)

    def _adds_room(self, size: tuple[int, int]) -> bool:
        cells = {number: place["at"] for number, place in self.places.items() if "at" in place}
        return bool(cells) and any(map(gt, size, extent(cells)))

    def _endpoint(self, key: str, hint: str | None) -> int:
        if hint is None:
            if key not in self.heading:
                message = _('The file gives no "{key}". State it there, or add --{key} NUMBER.')
                raise InputError(message.format(key=key))
            return int(self.heading[key])
        if hint.isdecimal() and (number := whole_number(hint)) is not None:
            return number
        cell = tuple(map(whole_number, hint.split(",")))
        for number, place in self.places.items():
            if place.get("at") == cell:
                return number
        message = _('--{key} takes a crossroads\' number, or its column,row; "{hint}" is neither.')
        raise InputError(message.format(key=key, hint=shorten(hint)))


def _is_size(value: Any) -> bool:
    """Whether it is [columns, rows]. Anything else under that key is the author's own note."""
    is_pair = isinstance(value, list) and len(value) == 2
    return is_pair and all(type(side) is int and 0 < side <= _LONGEST_SIDE for side in value)


def _keep(extra: dict[str, Any], key: str, value: Any, depth: int = 0) -> None:
    """Store the value of a key that is not known. A second "nota" is kept too, as "nota (2)"."""
    names = chain([key], (f"{key} ({place})" for place in count(len(extra) + 1)))
    extra[next(name for name in names if name not in extra)] = _whole(value, depth)


def _whole(value: Any, depth: int) -> Any:
    """Convert parsed JSON as `plain` does, but keep both values of a repeated key."""
    if depth > MAX_NESTING or not isinstance(value, tuple | list):
        return plain(value, depth)
    if isinstance(value, list):
        return [_whole(member, depth + 1) for member in value]
    members: dict[str, Any] = {}
    for key, member in value:
        _keep(members, key, member, depth + 1)
    return members


@lru_cache
def _crossroads_key(key: str) -> str | None:
    return meaning(key, CROSSROADS_KEYS)
