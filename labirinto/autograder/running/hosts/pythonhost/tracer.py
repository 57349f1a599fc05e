"""Records, turn by turn, what a traced program reports. The turns are sent as in `Tracer.java`."""

import sys
from collections import deque
from collections.abc import Iterator
from functools import cache
from inspect import CO_OPTIMIZED
from itertools import islice
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from .inspector import MOST_SURVEYS, Inspector, Snapshot, is_students
from .program import calls_at_crash, calls_in_progress, line_of

MOST_EVENTS = 5000  # lines, or writes, of one turn
MOST_FRAMES = 20


class Tracer:
    """The hooks that a traced program calls, and the turns closed so far."""

    def __init__(self) -> None:
        self.turns: list[object] = []
        self.lines: deque[int] = deque(maxlen=MOST_EVENTS)
        self.writes: deque[tuple[object, Snapshot, int]] = deque(maxlen=MOST_EVENTS)
        self.prints: list[list[Any]] = []
        self.modules: dict[str, dict[str, object]] = {}  # the globals of each file
        self.last: FrameType | None = None  # kept, so that its variables are there at the end
        self.inspector = Inspector()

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
        for _caller, line in islice(calls_in_progress(frame.f_back), 1):
            for name, value in frame.f_locals.items():
                if name != "self":
                    self.record(None, qualified(frame.f_code, name), value, line)

    def stored(self, name: str, value: object) -> None:
        frame = sys._getframe(1)
        self.record(None, qualified(frame.f_code, name), value, line_of(frame))

    def wrote(self, target: object, ending: str, value: object) -> None:
        self.record(target, ending, value, line_of(sys._getframe(1)))

    def printed(self, data: bytes) -> None:
        for _printer, line in islice(calls_in_progress(sys._getframe()), 1):
            if not self.prints or self.prints[-1][0] != line:
                self.prints.append([line, ""])
            self.prints[-1][1] += data.decode(errors="replace")

    def close_turn(self, crash: BaseException | None = None) -> None:
        """Close a turn, at a read or at the end."""
        if crash:
            calls = calls_at_crash(crash)
        else:
            calls = list(calls_in_progress(sys._getframe())) or list(calls_in_progress(self.last))
        variables = self.variables([frame for frame, _line in calls])
        stack = [(scope(frame.f_code), line) for frame, line in calls[:MOST_FRAMES]]
        values, writes = variables.with_labels(), list(self.named_writes(variables))
        self.turns.append((list(self.lines), self.prints, writes, values, stack))
        self.lines.clear()
        self.writes.clear()
        self.prints = []

    def record(self, target: object, name: str, value: object, line: int) -> None:
        self.writes.append((target, Snapshot(self.inspector).add(name, value), line))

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
            unreached = [type(target).__name__] if is_students(type(target)) else []
            owners = [""] if target is None else variables.names.get(id(target), unreached)
            for name, value in written.with_labels().items():
                yield from ((owner + name, value, line) for owner in owners)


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
