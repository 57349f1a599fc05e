"""Finding the loops and switches of a source file, and the lines that each spans."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from labirinto.autograder.running.sources import SourceFile

CALL = re.compile(r"([\w$]+)\s*\(")

# This matches any assignment, unless the value assigned is a constant.
_CHANGE = re.compile(
    r"\+\+|--|[-+*/%&|^:]=|(?<![=!<>])=(?!=| *(?i:true|false|\d+) *[;\n])|\b(del|yield)\b"
)
# These calls change nothing, and give the same result each time. `if (` only looks like a call.
_HARMLESS_CALLS = frozenset(
    """while if elif switch in not and or equals equalsIgnoreCase contains containsKey matches
    charAt indexOf isEmpty length trim toUpperCase toLowerCase len strip upper lower keys""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Block:
    """A `while`, `do`, `for` or `switch`, from its first line to its last."""

    first: int
    last: int
    decision: int  # the line of its condition
    code: str  # without its comments and strings
    is_loop: bool = True
    has_counter: bool = False  # whether it is a `for` that steps through numbers or items
    is_empty: bool = False  # whether its whole body is a `;`

    def __contains__(self, line: int) -> bool:
        return self.first <= line <= self.last

    @property
    def is_idle(self) -> bool:
        """Whether the loop changes nothing, so that if it repeats once it will repeat for ever.

        >>> Block(1, 1, 1, "while (!fim);").is_idle, Block(1, 1, 1, "while (i < 9) i++;").is_idle
        (True, False)
        """
        changes = self.has_counter or _CHANGE.search(self.code)
        return not changes and _HARMLESS_CALLS.issuperset(CALL.findall(self.code))

    @cached_property
    def labels(self) -> list[int]:
        """The lines of a switch's own `case` and `default`."""
        lines, depth = [], 0
        for number, text in enumerate(self.code.split("\n"), self.first):
            for token in re.findall(r"[{}]|\b(?:case|default)\b", text):
                depth += (token == "{") - (token == "}")
                if depth == 1 and token.isalpha() and not self.is_loop:
                    lines.append(number)
        return lines


@lru_cache(maxsize=64)
def blocks(source: SourceFile) -> tuple[Block, ...]:
    """The loops and switches in a source that compiles."""
    return tuple(_java_blocks(source.code) if source.is_java else _python_loops(source))


def blocks_around(source: SourceFile, line: int) -> list[Block]:
    """The loops and switches that hold the line, the innermost first."""
    around = (block for block in blocks(source) if line in block)
    return sorted(around, key=lambda block: block.last - block.first)


def loops_in(source: SourceFile) -> list[Block]:
    return [block for block in blocks(source) if block.is_loop]


def _python_loops(source: SourceFile) -> Iterator[Block]:
    with warnings.catch_warnings(action="ignore"):  # such as one about a `\` in a drawing
        tree = ast.parse(source.text)
    for node in ast.walk(tree):
        if isinstance(node, ast.While | ast.For):
            first, last = node.lineno, node.end_lineno or node.lineno
            code = "\n".join(source.code_lines[first - 1 : last])
            yield Block(first, last, first, code, has_counter=isinstance(node, ast.For))


def _java_blocks(code: str) -> Iterator[Block]:
    ends_of_do = set()
    for keyword in re.finditer(r"\b(do|for|while|switch)\b", code):
        start, body = keyword.span()
        if keyword[0] == "do":
            condition = _end_of(code, body, ";}")  # `while (...);` comes after the body
            end = _end_of(code, condition, ";")
            ends_of_do.add(end)
        else:
            condition, body = start, _end_of(code, body, ")")
            end = _end_of(code, body, ";}")
            if end in ends_of_do:
                continue
        first = code.count("\n", 0, start) + 1
        yield Block(
            first,
            last=first + code.count("\n", start, end),
            decision=first + code.count("\n", start, condition),
            code=code[start:end],
            is_loop=keyword[0] != "switch",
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
