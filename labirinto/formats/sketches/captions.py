"""The lines round a drawing: its name and author, and the crossroads' clues and deaths."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from labirinto.common.errors import InputError
from labirinto.common.findings import Finding
from labirinto.common.language import _, listing
from labirinto.common.text import fold, shorten, tidy
from labirinto.formats.vocabulary import CROSSROADS_KEYS, MAZE_KEYS, read_hazard, unknown_key
from labirinto.maze import Maze, repeated_key

COMMENT = "//"

_HEADING = {word: key for word, key in MAZE_KEYS.items() if key not in ("format", "crossroads")}
_STORY = {word: key for word, key in CROSSROADS_KEYS.items() if key in ("text", "hazard")}
# "18 perigo: ...", "18: ..." or "nome: ...".
_CAPTION = re.compile(r"\s*+(\d{1,15})?\s*+([^\W\d_][\w\u0300-\u036f]{1,30})?\s*+:(.*)", re.DOTALL)


class Story(NamedTuple):
    """A crossroads' text or hazard, and the line that gives it."""

    text: str
    line: int


@dataclass
class Captions:
    """Everything that the lines round a drawing say."""

    heading: dict[str, str] = field(default_factory=dict)
    stories: dict[tuple[int, str], Story] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)

    def get(self, key: str) -> str | None:
        return self.heading.get(key)


def is_caption(line: str) -> bool:
    """Whether the line is a caption or a comment, and so no part of the drawing."""
    match = _CAPTION.match(line)
    return line.lstrip().startswith(COMMENT) or bool(match and (match[1] or match[2]))


def read_captions(lines: list[str], drawing: range) -> Captions:
    """The captions. A plain line above the drawing is a title, and names the maze if none does."""
    captions, titles = Captions(), []
    for index, line in enumerate(lines):
        match = _CAPTION.match(line)
        if match and (match[1] or match[2]):
            _take(captions, match[1], match[2] or "texto", unescape(match[3]), index + 1)
        elif index in drawing or is_caption(line) or not re.search(r"[^\W\d_]{3}", line):
            continue
        elif index < drawing.start:
            titles.append(tidy(line).strip("#=-* ;,\t"))
        else:
            message = _(
                'This line has no effect. Write it as "nome: ...", "7 texto: ..." or '
                '"7 perigo: ...", or start it with // to make it a comment.'
            )
            captions.findings.append(Finding.warning("unknown-key", message, (), index + 1))
    if titles:
        captions.heading.setdefault("name", titles[0])
    return captions


def _take(captions: Captions, label: str | None, word: str, text: str, line: int) -> None:
    known = _HEADING if label is None else _STORY
    key = known.get(fold(word))
    if key is None:
        captions.findings.append(unknown_key(word, known, line))
    elif label is None and key in captions.heading:
        captions.findings.append(repeated_key(word, line))
    elif label is None:
        captions.heading[key] = text
    elif (int(label), key) in captions.stories:
        captions.findings.append(repeated_key(word, line, int(label)))
    else:
        captions.stories[int(label), key] = Story(text, line)


def caption(maze: Maze, captions: Captions, written: Collection[int]) -> Maze:
    """The freshly read maze with its captions. `written` has the numbers that are in cells."""
    for (number, key), (text, line) in captions.stories.items():
        if number not in maze.graph:
            message = _(
                'No cell has the number {number}. Write it in the cell that "{text}" is for.'
            )
            raise InputError(message.format(number=number, text=shorten(text)), line=line)
        if value := read_hazard(key, text or True) if key == "hazard" else text:
            maze.graph.nodes[number][key] = value
    unwritten = {n: story.line for (n, _key), story in captions.stories.items() if n not in written}
    message = _(
        "No cell has {numbers} written in, so the text went to the crossroads counted so in "
        "reading order, and may move when a wall does. Write the number in the right cell."
    )
    findings, notes = [*maze.source.findings, *captions.findings], maze.source.notes
    if written:  # this author numbers cells, so a number that is not there is a slip
        findings += [
            Finding.warning("unknown-key", message.format(numbers=number), (number,), line)
            for number, line in unwritten.items()
        ]
    elif unwritten:
        notes += (message.format(numbers=listing(sorted(unwritten))),)
    source = replace(maze.source, findings=tuple(findings), notes=notes)
    name, author, intro = (captions.get(key) or "" for key in ("name", "author", "intro"))
    return replace(maze, name=name, author=author, intro=intro, source=source)


def write_captions(maze: Maze) -> Iterator[str]:
    """The lines that go under the maze's drawing."""
    for word, text in ("nome", maze.name), ("autor", maze.author), ("intro", maze.intro):
        if text:
            yield f"{word}: {escape(text)}"
    for word, number in ("início", maze.start), ("saída", maze.exit):
        if number not in maze.graph:
            yield f"{word}: {number}"
    for number, place in maze.places().items():
        for word, key in ("texto", "text"), ("perigo", "hazard"):
            if isinstance(place.get(key), str):
                yield f"{number} {word}: {escape(place[key])}"


def escape(text: str) -> str:
    """The text on one line, and with nothing that would end a text file."""
    return text.replace("\\", "\\\\").replace("\n", "\\n").replace("\0", "\\0")


def unescape(typed: str) -> str:
    """The text that `escape` was given. A backslash before anything else stands for itself."""
    meanings = {"n": "\n", "0": "\0", "\\": "\\"}
    return tidy(re.sub(r"\\([n0\\])", lambda match: meanings[match[1]], typed))
