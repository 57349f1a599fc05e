"""Finding the whole numbers written in a source or data file, and changing one of them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, islice

from labirinto.autograder.running.sources import SourceFile
from labirinto.autograder.running.trace import Change, LiteralKind, NumberLiteral
from labirinto.autograder.running.transcript import Line

IN_TEXT = re.compile(r"(?:(?<![\w)\]])-)?[0-9]{1,9}")

# This also matches `1_000`, `1000L` and `1000.0`, but not the digits in `sala12`, `0x1F` or `0.5`.
_IN_CODE = re.compile(r"(?:(?<![\w)\]])-)?(?<![\w.$])[0-9](_?[0-9]){,8}(?=(\.0*)?[LlDd]?(?![\w.]))")
_IN_NAME = re.compile(r"(?<=[^\W\d])(?<![0-9]_)(?<!0[xX])[1-9][0-9]{,8}\b")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[0-7]{1,3}|.)")
_MOST_IN_DATA = 20_000  # for each file


def source_literals(source: SourceFile) -> dict[int, NumberLiteral]:
    """The numbers in the code and in its strings, by their position in the text, in order."""
    strings = _ESCAPE.sub(lambda escape: " " * len(escape[0]), source.only_strings)
    found = [
        *_find(str(source.path), source.code, _IN_CODE, "code"),
        *_find(str(source.path), source.code, _IN_NAME, "name"),
        *_find(str(source.path), strings, IN_TEXT, "string"),
    ]
    return dict(sorted(found))


def data_literals(file: str, content: bytes) -> list[NumberLiteral]:
    """The numbers in a data file. One that is not text has none."""
    found = _find(file, "" if b"\0" in content else as_text(content), IN_TEXT, "data")
    return [literal for _position, literal in islice(found, _MOST_IN_DATA)]


def as_text(content: bytes) -> str:
    """Decode bytes so that `changed_file` can restore them exactly, whatever their encoding."""
    return content.decode(errors="surrogateescape")


def changed_file(content: bytes, change: Change) -> bytes:
    lines, literal = as_text(content).split("\n"), change.literal
    line = lines[literal.line.number - 1]
    old = (_IN_CODE if literal.kind == "code" else IN_TEXT).match(line, literal.column)
    end = old.end() if old else literal.column + len(str(literal.value))
    lines[literal.line.number - 1] = f"{line[: literal.column]}{change.value}{line[end:]}"
    return "\n".join(lines).encode(errors="surrogateescape")


def line_starts(text: str) -> list[int]:
    """The position at which each line starts, and one more for the end."""
    return list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))


def _find(
    file: str, text: str, pattern: re.Pattern[str], kind: LiteralKind
) -> Iterator[tuple[int, NumberLiteral]]:
    starts = line_starts(text)
    for found in pattern.finditer(text):
        number = bisect_right(starts, found.start())
        column = found.start() - starts[number - 1]
        yield found.start(), NumberLiteral(Line(file, number), column, int(found[0]), kind)
