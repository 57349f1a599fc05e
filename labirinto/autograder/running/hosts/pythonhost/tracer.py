"""Records, turn by turn, what a traced program reports. The turns are sent as in `Tracer.java`."""

import sys
import traceback
from collections import deque
from collections.abc import Iterator
from functools import cache
from inspect import CO_OPTIMIZED
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from .inspector import MOST_SURVEYS, Inspector, Snapshot

LINES_PER_FILE = 1_000_000  # a line is sent as its file's index times this, plus its own number
MOST_EVENTS = 5000  # lines, or writes, of one turn
MOST_FRAMES = 20


class Tracer:
    """The hooks that a traced program calls, and the turns closed so far."""

    def __init__(self, first_lines: dict[str, int]) -> None:
        self.first_lines = first_lines  # for each of the student's files
        self.turns: list[object] = []
        self.lines: deque[int] = deque(maxlen=MOST_EVENTS)
        self.writes: deque[tuple[object, Snapshot, int]] = deque(maxlen=MOST_EVENTS)
        self.prints: list[list[Any]] = []
        self.modules: dict[str, dict[str, object]] = {}  # the globals of each file
        self.last: FrameType | None = None  # kept, so that its variables are there at the end
        self.inspector = Inspector(cache(self.is_students))

    def hooks(self) -> dict[str, object]:
        return {
            "__line__": self.line,
            "__entered__": self.entered,
            "__stored__": self.stored,
            "__wrote__": self.wrote,
        }

    def line(self, line: int) -> None:
        self.last = frame = sys._getframe(1)
        self.modules[frame.f_code.co_filename] = frame.f_globals
        self.lines.append(line)

    def entered(self) -> None:
        """Record a function's parameters, as assignments made by the line of the call."""
        frame = sys._getframe(1)
        for caller, number in self.own_frames(frame.f_back):
            for name, value in frame.f_locals.items():
                if name != "self":
                    self.record(None, qualified(frame.f_code, name), value, caller, number)
            break

    def stored(self, name: str, value: object) -> None:
        frame = sys._getframe(1)
        self.record(None, qualified(frame.f_code, name), value, frame, frame.f_lineno)

    def wrote(self, target: object, ending: str, value: object) -> None:
        frame = sys._getframe(1)
        self.record(target, ending, value, frame, frame.f_lineno)

    def printed(self, data: bytes) -> None:
        for frame, number in self.own_frames(sys._getframe()):
            line = self.line_of(frame, number)
            if not self.prints or self.prints[-1][0] != line:
                self.prints.append([line, ""])
            self.prints[-1][1] += data.decode(errors="replace")
            break

    def close_turn(self, crash: BaseException | None = None) -> None:
        """Close a turn, at a read or at the end."""
        if crash:
            frames = list(self.own(traceback.walk_tb(crash.__traceback__)))[::-1]
        else:
            frames = list(self.own_frames(sys._getframe())) or list(self.own_frames(self.last))
        variables = self.variables([frame for frame, _number in frames])
        stack = [(scope(f.f_code), self.line_of(f, number)) for f, number in frames[:MOST_FRAMES]]
        values, writes = variables.with_labels(), list(self.named_writes(variables))
        self.turns.append((list(self.lines), self.prints, writes, values, stack))
        self.lines.clear()
        self.writes.clear()
        self.prints = []

    def record(self, target: object, name: str, value: object, frame: FrameType, line: int) -> None:
        written = Snapshot(self.inspector).add(name, value)
        self.writes.append((target, written, self.line_of(frame, line)))

    def variables(self, frames: list[FrameType]) -> Snapshot:
        """The globals, then each function's locals. Of a recursion, the innermost call is used."""
        roots = {
            f"{Path(file).stem}.{name}": value
            for file, names in list(self.modules.items())
            for name, value in list(names.items())
            if not name.startswith("__")
        }
        for code, frame in {frame.f_code: frame for frame in reversed(frames)}.items():
            if code.co_flags & CO_OPTIMIZED:  # a function's, and no module's
                roots |= {qualified(code, name): value for name, value in frame.f_locals.items()}
        snapshot = Snapshot(self.inspector)
        for name, value in roots.items():
            if not (name.endswith(".self") and id(value) in snapshot.names):
                snapshot.add(name, value)
        is_new = any(id(value) not in self.inspector.labels for value in snapshot.objects.values())
        if is_new and self.inspector.surveys < MOST_SURVEYS:
            self.inspector.survey(roots.values())
        return snapshot

    def named_writes(self, variables: Snapshot) -> Iterator[tuple[str, object, int]]:
        """Yield each write under every name that reaches its object, or else its class's name."""
        for target, written, line in list(self.writes):
            unreached = [type(target).__name__] if self.inspector.is_students(type(target)) else []
            owners = [""] if target is None else variables.names.get(id(target), unreached)
            for name, value in written.with_labels().items():
                yield from ((owner + name, value, line) for owner in owners)

    def is_students(self, kind: type) -> bool:
        return getattr(sys.modules.get(kind.__module__), "__file__", None) in self.first_lines

    def own_frames(self, innermost: FrameType | None) -> Iterator[tuple[FrameType, int]]:
        return self.own(traceback.walk_stack(innermost) if innermost else iter(()))

    def own(self, frames: Iterator[tuple[FrameType, int]]) -> Iterator[tuple[FrameType, int]]:
        return (pair for pair in frames if pair[0].f_code.co_filename in self.first_lines)

    def line_of(self, frame: FrameType, number: int) -> int:
        return self.first_lines[frame.f_code.co_filename] + number


def scope(code: CodeType) -> str:
    """`jogo` for the top of jogo.py, and `jogo.main` for a function in it."""
    return _scope(code.co_filename, code.co_qualname)


def qualified(code: CodeType, name: str) -> str:
    """The full name of a variable that this code assigns."""
    function = code.co_qualname
    if name in code.co_freevars:
        function = function.rpartition(".<locals>")[0]
    elif code.co_flags & CO_OPTIMIZED and name not in code.co_varnames + code.co_cellvars:
        function = "<module>"
    return f"{_scope(code.co_filename, function)}.{name}"


@cache
def _scope(file: str, function: str) -> str:
    return f"{Path(file).stem}.{function}".replace(".<locals>", "").removesuffix(".<module>")
