"""The loops and switches of a source file, and the lines that each spans."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from labirinto.autograder.running.sources import SourceFile

_JAVA_TOKEN = re.compile(r"\b(?:for|while|do|switch|case|default)\b|[(){};]")


@dataclass(frozen=True)
class LoopOrSwitch:
    """A loop or a switch. `decision` is the line of its condition."""

    is_loop: bool
    first: int
    last: int
    decision: int
    labels: tuple[int, ...] = ()  # the lines of a switch's `case` and `default`

    def __contains__(self, line: int) -> bool:
        return self.first <= line <= self.last


def blocks_around(source: SourceFile, line: int) -> list[LoopOrSwitch]:
    """The loops and switches that hold the line, the innermost first."""
    around = (block for block in blocks(source) if line in block)
    return sorted(around, key=lambda block: block.last - block.first)


@lru_cache(maxsize=16)
def blocks(source: SourceFile) -> tuple[LoopOrSwitch, ...]:
    return tuple(_java_blocks(source.code) if source.is_java else _python_loops(source.text))


def _python_loops(text: str) -> Iterator[LoopOrSwitch]:
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.For | ast.While):
            yield LoopOrSwitch(True, node.lineno, node.end_lineno or node.lineno, node.lineno)


def _java_blocks(code: str) -> Iterator[LoopOrSwitch]:
    """Only those with braces. The code has no comments or strings, so its braces pair up."""
    opened: list[tuple[str, int, list[int]]] = []  # each open brace's keyword, line and labels
    keyword, start, brackets = "", 0, 0
    for line, text in enumerate(code.split("\n"), 1):
        for token in _JAVA_TOKEN.findall(text):
            if token in "()":
                brackets += 1 if token == "(" else -1
            elif token in ("case", "default"):
                for _keyword, _first, labels in opened[-1:]:
                    labels.append(line)
            elif token == "{":
                opened.append((keyword, start, []))
                keyword = ""
            elif token == "}" and opened:
                kind, first, labels = opened.pop()
                if kind:
                    decision = line if kind == "do" else first
                    yield LoopOrSwitch(kind != "switch", first, line, decision, tuple(labels))
            elif token != ";":
                keyword, start = token, line
            elif not brackets:
                keyword = ""
