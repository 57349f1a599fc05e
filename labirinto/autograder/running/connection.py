"""Talking to a host, the process that runs the student's program. See `Host.java` for how."""

import json
import math
import re
import time
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Any

from labirinto.autograder.message import Message
from labirinto.autograder.running.errors import TOO_SLOW, NotPlayedError, SetupError
from labirinto.autograder.running.sandbox.processes import Child
from labirinto.autograder.running.trace import Frame, Print, Trace, TurnTrace, Write
from labirinto.autograder.running.transcript import Line, Transcript
from labirinto.common.text import unix_lines

# A host sends a source line as one number: the file's index times this, plus the line number.
LINES_PER_FILE = 1_000_000

# The two time limits measure wall-clock time, so exceeding one only makes a verdict `unsure`.
_GAME_SECONDS = 30
_TOTAL_SECONDS = 180
_TOTAL_CHARACTERS = 500_000_000
_FLOOD_KEPT = 2000

_ONE_FIELD = str.maketrans("\t\r\n", "   ")
_TERMINAL_CODES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\n]{0,200}\x07|c)|[\x00\x07\x0c]")
_HOST_FRAMES = re.compile(
    r"\tat (java\.base/)?(labirintohost|[\w.]+\.reflect|java.lang.Thread)\..*\n"
)


@dataclass(frozen=True)
class GameRequest:
    """A game to play."""

    keys: tuple[str, ...]
    seed: int
    turn_milliseconds: int
    locale: str
    is_traced: bool = False
    changed_files: Mapping[str, bytes] = field(default_factory=dict)

    def to_line(self) -> str:
        files = (
            part for name, data in self.changed_files.items() for part in (name.encode(), data)
        )
        fields = ["traced" if self.is_traced else "plain", self.seed, self.turn_milliseconds]
        fields += self.locale, b" ".join(map(b64encode, files)).decode()
        return "\t".join([*map(str, fields), *(key.translate(_ONE_FIELD) for key in self.keys)])


class Connection:
    """A host process. It starts when first needed, and again after a game that left it unusable."""

    def __init__(self, start: Callable[[], Child], files: Sequence[str]) -> None:
        self._start = start
        self._reader = _ReplyReader(files)
        self._host: Child | None = None
        self._seconds = 0.0
        self._characters = 0

    def play(self, request: GameRequest) -> Trace:
        """Play the game. The trace has no turns unless the request asks for them."""
        return self._try(request) or Trace(self._until_halt(request), ())

    def close(self) -> None:
        if self._host:
            self._host.close()
            self._host = None

    def _try(self, request: GameRequest) -> Trace | None:
        """Play the game, and return None if the host died during it."""
        if self._seconds > _TOTAL_SECONDS or self._characters > _TOTAL_CHARACTERS:
            raise NotPlayedError(TOO_SLOW)
        started, is_usable = time.monotonic(), False
        try:
            host = self._host or self._started()
            host.allow(_GAME_SECONDS)
            host.send(request.to_line())
            line = host.read_line()
            host.allow(math.inf)
            self._characters += len(line)
            if host.timed_out:
                raise NotPlayedError(TOO_SLOW)
            game, is_usable = self._reader.read(line, request.keys) if line else (None, False)
            return game
        finally:
            self._seconds += time.monotonic() - started
            if not is_usable:
                self.close()

    def _until_halt(self, request: GameRequest) -> Transcript:
        """Recover the output of a game that killed the host, by replaying it with fewer keys."""
        shown = Transcript((), (), "waiting")
        for count in range(len(request.keys)):
            if not (shorter := self._try(replace(request, keys=request.keys[:count]))):
                break
            shown = shorter.transcript
        return Transcript(request.keys, (*shown.outputs, ""), "halted", prompts=shown.prompts)

    def _started(self) -> Child:
        self._host = host = self._start()
        host.allow(_GAME_SECONDS)
        printed = ""
        while (line := host.read_line()) != "ready\n":
            if not line:  # none of the student's code has run yet
                raise NotPlayedError(TOO_SLOW) if host.timed_out else SetupError.because(printed)
            printed += line
        return host


class _ReplyReader:
    """Reads a host's replies about a program with these source files."""

    def __init__(self, files: Sequence[str]) -> None:
        self._line = cache(lambda code: Line(files[code // LINES_PER_FILE], code % LINES_PER_FILE))
        self._prompt = cache(lambda *codes: tuple(map(self._line, codes)))

    def read(self, text: str, keys: tuple[str, ...]) -> tuple[Trace, bool]:
        """The game, and whether the host can play another."""
        try:
            fields = json.loads(text, strict=False)
            outputs, ending, error, exceptions, prompts, loop, turns, is_usable = fields
            if ending == "flooded":
                outputs[-1] = outputs[-1][:_FLOOD_KEPT]
            game = Transcript(
                keys,
                tuple(map(plain_text, outputs)),
                ending,
                error,
                tuple(exceptions),
                tuple(self._prompt(*codes) for codes in prompts),
                None if loop is None else self._line(loop),
            )
            return Trace(game, tuple(map(self._turn, turns))), is_usable
        except (ValueError, TypeError, IndexError, RecursionError):
            message = Message("The program prints in a way that the referee cannot follow.")
            raise NotPlayedError(message, text[:200].strip()) from None

    def _turn(self, turn: list[Any]) -> TurnTrace:
        lines, prints, writes, variables, stack = turn
        return TurnTrace(
            tuple(map(self._line, lines)),
            tuple(Print(self._line(line), plain_text(text)) for line, text in prints),
            tuple(Write(name, value, self._line(line)) for name, value, line in writes),
            variables,
            tuple(Frame(function, self._line(line)) for function, line in stack),
        )


@lru_cache(maxsize=2048)  # many games start with the same outputs
def plain_text(output: str) -> str:
    """The output without colours, and without the host's own lines in a stack trace."""
    return _HOST_FRAMES.sub("", _TERMINAL_CODES.sub("", unix_lines(output)))
