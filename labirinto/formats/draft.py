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
from labirinto.maze.compass import OPPOSITE, Cell, Direction, Passages
from labirinto.maze.vocabulary import (
    CROSSROADS_KEYS,
    MAZE_KEYS,
    MAZE_TEXTS,
    RESERVED_MAZE_KEYS,
    crossroads_at,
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
_LONGEST_SIDE = 999  # the same limit as in `labirinto new`
_NO_PASSAGE = (None, "", "-")


class Draft:
    """Collects a file's keys and values. A repeated key is reported, and its first value is kept.

    An *address* is a few numbers that tell where something is in the file. The address of a
    crossroads' key is that of the crossroads, followed by the key's index. `line(*address)` must
    return the line at an address. That can be slow, so it is called only to report something.
    """

    def __init__(self, line: Callable[..., int]) -> None:
        self.heading: dict[str, Any] = {}
        self.extra: dict[str, Any] = {}
        self.places: dict[int, dict[str, Any]] = {}
        self.passages: Passages = {}
        self.findings: list[Finding] = []
        self.notes: list[str] = []
        self._line = line

    def state(self, key: str, value: Any, *address: int) -> None:
        """Record a key of the whole maze, such as its name, author, intro, start or exit."""
        meant = meaning(key, MAZE_KEYS)
        if meant == "size" and _is_size(value) and meant not in self.heading:
            self.heading[meant] = tuple(value)
        elif meant in (None, "size"):
            if key != "$schema":
                self.findings.append(unknown_key(key, RESERVED_MAZE_KEYS, self._line(*address)))
            _keep(self.extra, key, value)
        elif meant in self.heading:
            self.findings.append(repeated_key(key, self._line(*address)))
        elif value is not None:
            try:
                read = read_number if meant in ("start", "exit") else read_text
                self.heading[meant] = read(key, value)
            except InputError as error:
                error.line = self._line(*address)
                raise

    def add(self, label: str, pairs: Iterable[tuple[str, Any]], *address: int) -> int:
        """Record a crossroads with its keys and values, and return its number."""
        number = whole_number(label)
        if number is None or number < 0:
            message = _('"{label}" is not a crossroads\' number. Use whole numbers, from 0 up.')
            raise InputError(message.format(label=shorten(label)), line=self._line(*address))
        place: dict[str, Any] = {}
        ways: dict[Direction, int] = {}
        for index, (key, value) in enumerate(pairs):
            meant = _crossroads_key(key)
            try:
                if meant is None:
                    line = self._line(*address, index)
                    self.findings.append(unknown_key(key, CROSSROADS_KEYS, line, (number,)))
                    _keep(place.setdefault("extra", {}), key, value)
                elif value is None or (meant in OPPOSITE and value in _NO_PASSAGE):
                    continue
                elif meant in ways or meant in place:
                    self.findings.append(repeated_key(key, self._line(*address, index), number))
                elif meant in OPPOSITE:
                    ways[meant] = read_number(key, value)
                elif content := _READERS[meant](key, value):
                    place[meant] = content
            except InputError as error:
                error.line = self._line(*address, index)
                raise
        if number in self.places:
            message = _("Crossroads {number} is stated twice. Renumber one, or join the two.")
            message = message.format(number=number)
            self.findings.append(
                Finding.error("duplicate-key", message, (number,), self._line(*address))
            )
        else:
            self.places[number], self.passages[number] = place, ways
        return number

    def finish(self, hints: Hints, lines: Lines) -> Maze:
        """Build the maze from everything that was recorded."""
        if not self.places:
            raise InputError(_("The maze has no crossroads. Add some."))
        limit_crossroads(len(self.places))
        cells = {number: place["at"] for number, place in self.places.items() if "at" in place}
        start, exit_ = self._end("start", hints.start, cells), self._end("exit", hints.exit, cells)
        texts = {key: self.heading.get(key, "") for key in MAZE_TEXTS}
        size = self.heading.get("size", (0, 0))
        if any(size) and not has_spare_room(size, cells):
            self.extra["size"] = list(size)  # it says nothing new, but its author typed it
        source = Source(lines, tuple(self.findings), tuple(self.notes), size)
        graph = build_graph(self.places, self.passages)
        return Maze(graph, start, exit_, **texts, extra=self.extra, source=source)

    def _end(self, key: str, hint: str | None, cells: dict[int, Cell]) -> int:
        """The number of the start or the exit. The option, if given, overrules the file."""
        if hint is None:
            if key not in self.heading:
                message = _('The file gives no "{key}". State it there, or add --{key} NUMBER.')
                raise InputError(message.format(key=key))
            return int(self.heading[key])
        number = whole_number(hint) if hint.isdecimal() else crossroads_at(hint, cells)
        if number is not None:
            return number
        message = _('--{key} takes a crossroads\' number, or its column,row; "{hint}" is neither.')
        raise InputError(message.format(key=key, hint=shorten(hint)))


def has_spare_room(size: Cell, cells: dict[int, Cell]) -> bool:
    """Whether a grid of this size has empty columns or rows beyond the last of these cells."""
    return bool(cells) and any(size) and any(map(gt, size, extent(cells)))


def _is_size(value: Any) -> bool:
    """Whether it is [columns, rows]. Anything else under that key is the author's own note."""
    is_pair = isinstance(value, list) and len(value) == 2
    return is_pair and all(type(side) is int and 0 < side <= _LONGEST_SIDE for side in value)


def _keep(extra: dict[str, Any], key: str, value: Any, depth: int = 0) -> None:
    """Store the value of a key that is not known. A second "nota" is kept too, as "nota (2)"."""
    names = chain([key], (f"{key} ({place})" for place in count(len(extra) + 1)))
    extra[next(name for name in names if name not in extra)] = _converted(value, depth)


def _converted(value: Any, depth: int) -> Any:
    """Convert parsed JSON as `plain` does, but keep both values of a repeated key."""
    if depth > MAX_NESTING or not isinstance(value, tuple | list):
        return plain(value, depth)
    if isinstance(value, list):
        return [_converted(member, depth + 1) for member in value]
    members: dict[str, Any] = {}
    for key, member in value:
        _keep(members, key, member, depth + 1)
    return members


@lru_cache
def _crossroads_key(key: str) -> str | None:
    return meaning(key, CROSSROADS_KEYS)
