"""Reading and writing our JSON format, which can hold everything that a maze has."""

import json
import re
from functools import cached_property
from typing import Any

from labirinto.common.errors import InputError
from labirinto.common.json_text import JsonLines, Pairs, parse_json, plain, quote
from labirinto.common.language import _
from labirinto.formats import node_link
from labirinto.formats.draft import Draft, has_spare_room
from labirinto.formats.protocol import Content, Hints, NotAMazeError, Written
from labirinto.maze import Maze, Spot, limit_crossroads, repeated_key
from labirinto.maze.compass import DIRECTIONS
from labirinto.maze.vocabulary import (
    CROSSROADS_KEYS,
    MAZE_KEYS,
    meaning,
    spell_hazard,
    whole_number,
)

FORMAT = 1

# Even a broken maze file has one of these keys. Its quotes may be of any kind, or missing.
_MAZE_WORDS = re.compile(
    r"""(?<![\w ])[ ]*+(?:
        (?:crossroad|encruzilhada)s?\W{0,3}[:{\[]
        | (?:start|exit|in[ií]cio|sa[ií]da|[NSLO]|norte|north|sul|south|leste|oeste)
          \W?\s*:\s*"?\d+(?![\w.])
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_KEY = re.compile(r'"([^"\n]{1,80})"\s*:')

_encode = json.JSONEncoder(ensure_ascii=False).encode
_NOT_IN_JSON = {"Infinity": "1e999", "NaN": '"NaN"'}  # every parser reads 1e999 as infinity


def read(content: Content, hints: Hints) -> Maze:
    """The maze in a JSON text."""
    text = content.text
    # Counting brackets is far quicker, and far cheaper in memory, than parsing them.
    limit_crossroads(max(text.count("{"), text.count("[")) - 2)
    document, lines = _parse(text), JsonLines(text)
    if not isinstance(document, tuple):
        message = _('A maze is an object, {{"start": ..., "crossroads": ...}}, not {value}.')
        raise _refusal(text)(message.format(value=quote(document)), line=1)
    keys = [meaning(key, MAZE_KEYS) for key, _value in document]
    if "format" in keys and ("crossroads" in keys or type(dict(document).get("format")) is int):
        _check_format(document[keys.index("format")][1], lines, keys.index("format"))
    if "crossroads" not in keys:
        if node_link.is_node_link({key for key, _value in document}):
            return node_link.read(plain(document), hints)
        raise _refusal(text)(_('The file has no "crossroads", so it is not a maze.'))
    draft, section = Draft(lines.line), keys.index("crossroads")
    for index, (key, value) in enumerate(document):
        if index == section:
            _read_crossroads(value, draft, lines, section)
        elif keys[index] == "crossroads":
            draft.findings.append(repeated_key(key, lines.line(index)))
        elif keys[index] != "format":
            draft.state(key, value, index)
    return draft.finish(hints, _LineFinder(lines, keys))


def _parse(text: str) -> Any:
    try:
        return parse_json(text)
    except InputError as error:
        # Other tools' settings are often invalid JSON too, because they have comments.
        is_foreign = any(meaning(key[1], MAZE_KEYS) is None for key in _KEY.finditer(text))
        if is_foreign and _refusal(text) is NotAMazeError:
            raise NotAMazeError(error.message, line=error.line, excerpt=error.excerpt) from None
        raise


def _refusal(text: str) -> type[InputError]:
    """The class of error to raise: InputError for a broken maze, NotAMazeError for other JSON."""
    return InputError if _MAZE_WORDS.search(text) else NotAMazeError


def _check_format(value: Any, lines: JsonLines, index: int) -> None:
    version = whole_number(value)
    if version is not None and version > FORMAT:
        message = _("The file is in format {version}, made by a newer release. Upgrade labirinto.")
        raise InputError(message.format(version=version), line=lines.line(index))
    if version != FORMAT and value is not None:
        message = _('"format" must be {format}, not {value}.')
        raise InputError(message.format(format=FORMAT, value=quote(value)), line=lines.line(index))


class _LineFinder:
    """Finds the line of a key in the JSON text. It does the work only when a line is asked for."""

    def __init__(self, lines: JsonLines, keys: list[str | None]) -> None:
        self._lines, self._keys = lines, keys
        self._section = keys.index("crossroads")

    @cached_property
    def _entries(self) -> dict[int | None, int]:
        """For each number, the index of the first entry that has it."""
        members = list(enumerate(self._lines.members(self._section)))
        return {whole_number(member.key): entry for entry, member in reversed(members)}

    def get(self, spot: Spot) -> int | None:
        if isinstance(spot, str):
            return self._lines.line(self._keys.index(spot)) if spot in self._keys else None
        number, key = spot if isinstance(spot, tuple) else (spot, None)
        if (entry := self._entries.get(number)) is None:
            return None
        members = self._lines.members(self._section, entry) if key else []
        keys = [meaning(member.key, CROSSROADS_KEYS) for member in members]
        address = (entry, keys.index(key)) if key in keys else (entry,)
        return self._lines.line(self._section, *address)


def _read_crossroads(entries: Pairs | Any, draft: Draft, lines: JsonLines, section: int) -> None:
    """Add the value of "crossroads" to the draft. `section` is the index of that key."""
    if not isinstance(entries, tuple):
        message = _('"crossroads" takes an object, {{"1": {{...}}, "2": {{...}}}}, not {value}.')
        raise InputError(message.format(value=quote(entries)), line=lines.line(section))
    for entry, (label, pairs) in enumerate(entries):
        if type(pairs) is not tuple:
            message = _('Crossroads {label} takes an object, such as {{"N": 2}}, not {value}.')
            message = message.format(label=quote(label), value=quote(pairs))
            raise InputError(message, line=lines.line(section, entry))
        draft.add(label, pairs, section, entry)


def write(maze: Maze) -> Written:
    """The maze as JSON, with one line for each crossroads, in order of number."""
    size = maze.source.size
    heading = {
        **({"$schema": maze.extra["$schema"]} if "$schema" in maze.extra else {}),
        "format": FORMAT,
        **maze.texts(),
        "start": maze.start,
        "exit": maze.exit,
        **maze.extra,
        **({"size": size} if has_spare_room(size, maze.attribute("at")) else {}),
    }
    passages, places = maze.stated_passages(), maze.places()
    rows = [f'    "{n}": {_to_json(_record(places[n], passages[n]))}' for n in places]
    lines = [
        "{",
        *(f"  {_to_json(key)}: {_to_json(value)}," for key, value in heading.items()),
        '  "crossroads": {',
        ",\n".join(rows),
        "  }",
        "}\n",
    ]
    return Written("\n".join(lines).encode(errors="backslashreplace"), [])


def _record(place: dict[str, Any], ways: dict[Any, int]) -> dict[str, Any]:
    """A crossroads' keys and values, in the order in which they are written."""
    hazard = place.get("hazard", "")
    record: dict[str, Any] = {
        "at": place.get("at"),
        **{way: ways.get(way) for way in DIRECTIONS},
        "text": place.get("text"),
        "hazard": True if hazard is True else spell_hazard(hazard),
    }
    stated = {key: value for key, value in record.items() if value not in (None, "")}
    return {**stated, **place.get("extra", {})}


def _to_json(value: Any) -> str:
    """The value as valid JSON, which has no Infinity and no NaN."""
    text = _encode(value)
    if not any(word in text for word in _NOT_IN_JSON):
        return text
    return re.sub(r'"(?:[^"\\]|\\.)*+"|\w+', lambda word: _NOT_IN_JSON.get(word[0], word[0]), text)
