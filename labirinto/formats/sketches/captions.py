"""Captions: the lines above and below a drawing that give its name, author, clues and deaths."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from labirinto.common.errors import InputError
from labirinto.common.findings import Finding
from labirinto.common.language import _, listing, ngettext
from labirinto.common.text import fold, shorten, tidy
from labirinto.formats.sketches.sketch import Sketch
from labirinto.formats.sketches.typos import one_per_line, typo
from labirinto.maze import Maze, repeated_key
from labirinto.maze.vocabulary import (
    CROSSROADS_KEYS,
    MAZE_KEYS,
    MAZE_TEXTS,
    read_hazard,
    spell_hazard,
    spellings,
    unknown_key,
)

COMMENT = "//"

_HEADING = {w: key for w, key in MAZE_KEYS.items() if key not in ("format", "size", "crossroads")}
_TEXTS = {word: key for word, key in CROSSROADS_KEYS.items() if key in ("text", "hazard")}
_TEXTS |= spellings(victory="vitoria", hazard="derrota")
_ROW_OF_WALLS = re.compile(r"\s*[|+│┃║].*|.*[|+│┃║]\s*")
_DECORATION = re.compile(r"(\s*```\w*|sep=.)?[\s=\-_*~`#,;()\[\]{}]*")
# "18 perigo: ...", "18: ..." or "nome: ...". The groups are the number, the word and the text.
_CAPTION = re.compile(
    r"\s*+(?!:)(\d{1,15})?\s*+([^\W\d_][\w\u0300-\u036f]{1,30})?\s*+:(.*)", re.DOTALL
)


@dataclass
class Captions:
    """Everything that the lines round a drawing say."""

    heading: dict[str, str] = field(default_factory=dict)
    # For a crossroads' number and a key such as "hazard": the text, and the line that gives it.
    texts: dict[tuple[int, str], tuple[str, int]] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    unused: list[int] = field(default_factory=list)  # harmless lines that were not read


def is_caption(line: str) -> bool:
    """Whether the line is a caption or a comment, and so no part of the drawing."""
    return line.lstrip().startswith(COMMENT) or bool(_CAPTION.match(line))


def subject(line: str) -> tuple[int | None, str | None] | None:
    """What a caption is about, however it is spelled: (7, "hazard"), or (None, "name")."""
    match = _CAPTION.match(line)
    if match and match[1]:
        return int(match[1]), _TEXTS.get(fold(match[2] or "texto"))
    return (None, _HEADING.get(fold(match[2]))) if match else None


def art_lines(text: str) -> list[str]:
    """The file's lines, with captions and comments blanked so that only the drawing remains."""
    lines = (line.rstrip() for line in text.replace("\xa0", " ").split("\n"))
    return ["" if is_caption(line) else line for line in lines]


def read_captions(lines: list[str], grid: Sketch) -> Captions:
    """Read the captions. With no "nome:" line, the first title above the drawing is the name."""
    captions, titles, unused = Captions(), [], []
    for index, line in enumerate(lines):
        match, has_word = _CAPTION.match(line), re.search(r"[^\W\d_]{3}", line)
        if match:
            _take(captions, match[1], match[2], unescape(match[3]), index + 1)
        elif index in grid.span or is_caption(line) or _DECORATION.fullmatch(line):
            continue
        elif index in (grid.span.start - 1, grid.span.stop) and _ROW_OF_WALLS.fullmatch(line):
            message = _(
                "This line was left out: a drawing begins and ends with its outer wall, "
                "which is missing or broken here."
            )
            captions.findings.append(typo(message, index + 1))
        elif has_word and index < grid.span.start:
            titles.append(index + 1)
        elif has_word:
            message = _(
                'This line has no effect. Write it as "nome: ...", "7 texto: ..." or '
                '"7 perigo: ...", or start it with // to make it a comment.'
            )
            captions.findings.append(Finding.warning("unknown-key", message, (), index + 1))
        elif not _gives_size(line, grid):
            unused.append(index + 1)
    if titles and "name" not in captions.heading:
        captions.heading["name"] = tidy(lines[titles.pop(0) - 1]).strip("#=-* ;,\t")
    captions.unused = sorted(titles + unused)
    return captions


def _gives_size(line: str, grid: Sketch) -> bool:
    """Whether the line only states the drawing's size, as "7 x 5" does."""
    return set(re.findall(r"[^\s,;xX×]+", line)) <= {str(grid.columns), str(grid.rows)}


def _take(captions: Captions, label: str | None, word: str | None, text: str, line: int) -> None:
    """Record one caption. `label` is the crossroads' number, if the caption has one."""
    if word is None:
        # "71: perigo: ..." has one colon too many, but its author meant a death and not a clue.
        word, colon, rest = text.partition(":")
        word, text = (word, rest.strip()) if colon and fold(word) in _TEXTS else ("texto", text)
    known = _HEADING if label is None else _TEXTS
    key = known.get(fold(word))
    if key is None:
        captions.findings.append(unknown_key(word, known, line))
    elif label is None and key in captions.heading:
        captions.findings.append(repeated_key(word, line))
    elif label is None:
        captions.heading[key] = text
    elif (int(label), key) in captions.texts:
        captions.findings.append(repeated_key(word, line, int(label)))
    else:
        captions.texts[int(label), key] = text, line


def caption(maze: Maze, captions: Captions, written: Collection[int]) -> Maze:
    """Add the captions to a maze just read. `written` has the numbers that are typed in cells."""
    _move_victory_to_exit(maze, captions)
    for (number, key), (text, line) in captions.texts.items():
        if number not in maze.graph:
            message = _(
                'No cell has the number {number}. Write it in the cell that "{text}" is for.'
            )
            raise InputError(message.format(number=number, text=shorten(text)), line=line)
        if value := read_hazard(key, text or True) if key == "hazard" else text:
            maze.graph.nodes[number][key] = value
    unwritten = {n: line for (n, _key), (_text, line) in captions.texts.items() if n not in written}
    message = _(
        "No cell has {numbers} written in, so the text went to the crossroads that was given "
        "that number automatically. That can change if you move a wall, so write the number "
        "in the right cell."
    )
    findings, notes = [*maze.source.findings, *captions.findings], maze.source.notes
    if written:  # this author numbers cells, so a number that is not there is a typo
        findings += [
            Finding.warning("unknown-key", message.format(numbers=number), (number,), line)
            for number, line in unwritten.items()
        ]
    elif unwritten:
        notes += (message.format(numbers=listing(sorted(unwritten))),)
    if captions.unused:
        message = ngettext(
            "Line {lines} is no part of the drawing, and was not read.",
            "Lines {lines} are no part of the drawing, and were not read.",
            len(captions.unused),
        )
        notes += (message.format(lines=listing(captions.unused)),)
    source = replace(maze.source, findings=one_per_line(findings), notes=notes)
    name, author, intro = (captions.heading.get(key, "") for key in MAZE_TEXTS)
    return replace(maze, name=name, author=author, intro=intro, source=source)


def _move_victory_to_exit(maze: Maze, captions: Captions) -> None:
    """Store a "vitória" caption as the exit's text."""
    for number, key in [spot for spot in captions.texts if spot[1] == "victory"]:
        text, line = captions.texts.pop((number, key))
        if number != maze.exit or (number, "text") in captions.texts:
            message = _(
                'This line has no effect: "vitória" is only for the exit, which is crossroads '
                "{exit}, and the exit can have only one text."
            )
            found = Finding.warning("unknown-key", message.format(exit=maze.exit), (), line)
            captions.findings.append(found)
        else:
            captions.texts[number, "text"] = text, line


def write_captions(maze: Maze) -> Iterator[str]:
    """The lines that go under the maze's drawing."""
    for word, text in ("nome", maze.name), ("autor", maze.author), ("intro", maze.intro):
        if text:
            yield f"{word}: {escape(text)}"
    for word, number in ("início", maze.start), ("saída", maze.exit):
        if number not in maze.graph:
            yield f"{word}: {number}"
    for number, place in maze.places().items():
        if text := place.get("text", ""):
            yield f"{number} texto: {escape(text)}"
        if death := spell_hazard(place.get("hazard", "")):
            yield f"{number} perigo: {escape(death)}"


def escape(text: str) -> str:
    """Escape line breaks, NUL characters and backslashes, so that the text fits on one line."""
    return text.replace("\\", "\\\\").replace("\n", "\\n").replace("\0", "\\0")


def unescape(typed: str) -> str:
    """Undo `escape`. A backslash before any other character is left as it is."""
    meanings = {"n": "\n", "0": "\0", "\\": "\\"}
    return tidy(re.sub(r"\\([n0\\])", lambda match: meanings[match[1]], typed))
