"""Finding the loops in a source file, and what their code reveals about an endless one."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from labirinto.autograder.running.sources import SourceFile
from labirinto.autograder.running.transcript import Line

_CALL = re.compile(r"([\w$]+)\s*\(")
# This matches any assignment, unless the value assigned is a constant.
_CHANGE = re.compile(
    r"\+\+|--|[-+*/%&|^:]=|(?<![=!<>])=(?!=| *(?i:true|false|\d+) *[;\n])|\b(del|yield)\b"
)
_FUNCTION = re.compile(
    r"\bdef\s+(\w+)|\b(?!(?:if|for|while|switch|catch|try)\b)([\w$]+)\s*\([^()]*\)[\w\s,.]*\{"
)
# These calls change nothing, and give the same result each time. `if (` only looks like a call.
_HARMLESS_CALLS = frozenset(
    """while if elif switch in not and or equals equalsIgnoreCase contains containsKey matches
    charAt indexOf isEmpty length trim toUpperCase toLowerCase len strip upper lower keys""".split()  # noqa: SIM905
)
_READING_CALL = re.compile(r"next\w*|hasNext\w*|read\w*|input|getpass|show\w+Dialog")


@dataclass(frozen=True)
class Loop:
    """A `while`, `do` or `for`, from its first line to its last."""

    first: int
    last: int
    code: str  # without its comments and strings
    has_counter: bool = False  # whether it is a `for` that steps through numbers or items
    is_empty: bool = False  # whether its whole body is a `;`

    @property
    def calls(self) -> set[str]:
        return set(_CALL.findall(self.code))

    @property
    def is_idle(self) -> bool:
        """Whether the loop changes nothing, so that if it repeats once it will repeat for ever.

        >>> Loop(1, 1, "while (!fim);").is_idle, Loop(1, 1, "while (i < 9) i++;").is_idle
        (True, False)
        """
        changes = self.has_counter or _CHANGE.search(self.code)
        return not changes and self.calls <= _HARMLESS_CALLS


@lru_cache(maxsize=64)
def loops_in(source: SourceFile) -> tuple[Loop, ...]:
    """The loops in a source that compiles. Python's `for` is assumed to end, and is left out."""
    return tuple(_java_loops(source.code) if source.is_java else _python_loops(source))


def source_of(line: Line, sources: Sequence[SourceFile]) -> SourceFile:
    return next(source for source in sources if str(source.path) == line.file)


def loop_at(line: Line, sources: Sequence[SourceFile]) -> Loop:
    """The loop that starts at this line, which comes from a transcript's `loop`."""
    on_the_line = [loop for loop in loops_in(source_of(line, sources)) if loop.first == line.number]
    return max(on_the_line, key=lambda loop: loop.is_idle)


def may_read(loop: Loop, sources: Sequence[SourceFile]) -> bool:
    """Whether the loop reads input, either directly or through the functions that it calls."""
    functions = [function for source in sources for function in _functions(source.code)]
    reached, new = set[str](), loop.calls
    while new:
        reached |= new
        new = {call for name, calls in functions if name in new for call in calls} - reached
    return any(map(_READING_CALL.fullmatch, reached))


def _functions(code: str) -> Iterator[tuple[str, list[str]]]:
    """Each function's name, and the names that are called between it and the next function."""
    for header, following in pairwise([*_FUNCTION.finditer(code), None]):
        if header:
            body = code[header.end() : following.start() if following else None]
            yield header[1] or header[2], _CALL.findall(body)


def _python_loops(source: SourceFile) -> Iterator[Loop]:
    lines = source.code.split("\n")
    for node in ast.walk(ast.parse(source.text)):
        if isinstance(node, ast.While):
            last = node.end_lineno or node.lineno
            yield Loop(node.lineno, last, "\n".join(lines[node.lineno - 1 : last]))


def _java_loops(code: str) -> Iterator[Loop]:
    ends_of_do = set()
    for keyword in re.finditer(r"\b(do|for|while)\b", code):
        start, body = keyword.span()
        if keyword[0] == "do":
            end = _end_of(code, _end_of(code, body, ";}"), ";")  # the body, then `while (...);`
            ends_of_do.add(end)
        else:
            body = _end_of(code, body, ")")
            end = _end_of(code, body, ";}")
            if end in ends_of_do:
                continue
        first = code.count("\n", 0, start) + 1
        yield Loop(
            first,
            last=first + code.count("\n", start, end),
            code=code[start:end],
            has_counter=keyword[0] == "for" and _has_counter(code[keyword.end() : body]),
            is_empty=code[body:end].strip() == ";",
        )


def _has_counter(header: str) -> bool:
    """Whether a `for` is a for-each loop, or has a step that changes a variable that it tests."""
    _start, *test_and_step = (set(re.findall(r"\w+", part)) for part in header.split(";"))
    return not test_and_step or bool(set.intersection(*test_and_step))


def _end_of(code: str, start: int, stops: str) -> int:
    """Find the end of a header or a statement: the position just after one of the `stops`.

    It is the first one that leaves no bracket open and has no `else`, `catch` or `finally` after
    it.
    """
    depth = 0
    for sign in re.compile(r"[(){};](?=(\s*(?:else|catch|finally)\b)?)").finditer(code, start):
        depth += (sign[0] in "({") - (sign[0] in ")}")
        if depth <= 0 and sign[0] in stops and not sign[1]:
            return sign.end()
    return len(code)
