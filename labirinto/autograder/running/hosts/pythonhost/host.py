"""Plays a Python program many times in one process, using the same protocol as `Host.java`."""

import builtins
import getpass
import io
import json
import os
import random
import signal
import subprocess
import sys
import threading
import time
from base64 import b64decode
from collections import deque
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from .data_files import read_all_text_as_utf8
from .loading import Loader, code_of, find_own_modules
from .loop_watch import HOST_THREADS, MOST_LAPS, LoopWatch, limited
from .program import (
    LINES_PER_FILE,
    MAIN,
    ROOT,
    SOURCES,
    calls_at_crash,
    calls_in_progress,
    prepare_python,
)
from .tracer import Tracer

if sys.platform == "win32":
    import ctypes
    import msvcrt
else:
    import resource

MOST_BYTES = 200_000  # shown in one turn
MOST_MEMORY = 256_000_000
TICK = 0.05
START_SECONDS = 0.75  # the first turn may take this much longer, since it loads the program
LONGEST_OPERATION_SECONDS = 8
BLOCKED_SECONDS = 2
# A thread that sleeps longer than this is a timer, and must not fire before the player types.
TIMER_SECONDS = 2
UNWINDING_SECONDS = 0.1
# The host cannot play a program that uses windows or single key presses, so importing these fails.
UNSUPPORTED = ("tkinter", "turtle", "pygame", "curses", "keyboard", "pynput", "readchar")

real_sleep, real_exit, real_seed = time.sleep, os._exit, random.Random.seed


class GameOver(BaseException):
    """Unwinds the program once its game has ended."""


class HostedGame:
    """The lines still to type, what the program has shown, and how it ended."""

    def __init__(
        self, seed: int, turn_seconds: float, keys: list[str], tracer: Tracer | None
    ) -> None:
        self.tracer = tracer
        self.turn_seconds = turn_seconds
        self.keys = deque(keys)
        self.outputs = [bytearray()]
        self.prompts: list[list[int]] = []
        self.exceptions: deque[str] = deque(maxlen=100)
        self.loops = LoopWatch()
        self.ending = self.error = ""
        self.ending_lock = threading.RLock()  # the watching thread may end the game too
        self.main_has_returned = threading.Event()
        self.rng = random.Random(seed)
        self.clock = 1.7e9 + self.rng.randrange(10**6)

    def end(self, how: str, crash: BaseException | None = None) -> None:
        """End the game, unless it has ended already."""
        with self.ending_lock:
            if not self.ending:
                self.ending = how
                if self.tracer and how != "out-of-memory":
                    self.tracer.close_turn(crash)

    def leave_if_over(self) -> None:
        if self.ending:
            raise GameOver

    def lap(self, line: int) -> None:
        if not self.ending and self.loops.is_endless_after_lap(line):
            self.end("flooded" if len(self.outputs[-1]) >= MOST_LAPS - 1 else "hung")
        self.leave_if_over()

    def exit(self, _status: int) -> NoReturn:
        self.end("finished")
        raise GameOver

    def sleep(self, seconds: float) -> None:
        if seconds > TIMER_SECONDS and threading.current_thread() is not threading.main_thread():
            self.main_has_returned.wait(TIMER_SECONDS)
        self.leave_if_over()
        self.clock += seconds

    def time(self) -> float:
        """The game's simulated clock. Each call advances it, so a loop that waits for it ends."""
        self.loops.looked_at_clock()
        self.sleep(0.007)
        return self.clock

    def caught(self) -> None:
        """Every `except` block calls this first, so that none can catch the end of the game."""
        error = sys.exception()
        if isinstance(error, MemoryError):
            self.end("out-of-memory")
        self.leave_if_over()
        self.exceptions.append(f"{type(error).__name__}: {error}")

    def crash(self, error: BaseException) -> None:
        with suppress(GameOver):
            self.caught()
            self.error = self.exceptions[-1]
            if calls := calls_at_crash(error):
                file, number = divmod(calls[0][1], LINES_PER_FILE)
                self.error += f" ({SOURCES[file].name}:{number})"
            self.end("crashed", error)

    def transcript(self, *, clean: bool) -> bytes:
        outputs = [output.decode(errors="replace") for output in self.outputs]
        turns = self.tracer.turns if self.tracer else []
        exceptions, loop = list(self.exceptions), self.loops.blame(self.ending)
        fields = outputs, self.ending, self.error, exceptions, self.prompts, loop, turns, clean
        return json.dumps(fields).encode() + b"\n"


def begin_turn() -> None:
    """Start a system timer, since one long operation such as 9**9**9 blocks the watching thread."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, LONGEST_OPERATION_SECONDS)


class Terminal(io.RawIOBase):
    """A game's keyboard and screen. It delivers one line at a time, and each line starts a turn."""

    def __init__(self, game: HostedGame) -> None:
        self.game = game
        self.line = io.BytesIO()

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Stay open: the three streams share this, and `exit()` closes stdin."""

    def readinto(self, buffer: Any) -> int:
        if count := self.line.readinto(buffer):
            return count
        sys.stdout.flush()
        self.game.leave_if_over()
        # The prompt is the student's line that reads, and the line of its caller.
        calls = islice(calls_in_progress(sys._getframe()), 2)
        self.game.prompts.append([line for _frame, line in calls])
        if not self.game.keys:
            self.game.end("waiting")
            raise GameOver
        begin_turn()
        if self.game.tracer:
            self.game.tracer.close_turn()
        self.game.loops.next_turn()
        self.game.outputs.append(bytearray())
        self.line = io.BytesIO(self.game.keys.popleft().encode() + b"\n")
        return self.line.readinto(buffer)

    def write(self, data: Any) -> int:
        self.game.leave_if_over()
        self.game.outputs[-1] += data[:MOST_BYTES]
        if self.game.tracer:
            self.game.tracer.printed(bytes(data[:MOST_BYTES]))
        if len(self.game.outputs[-1]) >= MOST_BYTES:
            self.game.end("flooded")
        return len(data)


def install_replacements(game: HostedGame) -> None:
    """Give the game a terminal, a clock and random numbers, and let it start no process."""
    terminal: Any = Terminal(game)
    sys.stdin, sys.stdout, sys.stderr = (
        io.TextIOWrapper(terminal, "utf-8", "replace", write_through=True) for _ in range(3)
    )

    def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(generator, game.rng.random() if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign, assignment]
    vars(random).update(_urandom=game.rng.randbytes, seed=partial(seed, vars(random)["_inst"]))
    random.seed()
    vars(builtins).update(game.tracer.hooks() if game.tracer else {}, __caught__=game.caught)
    vars(builtins).update(__loop__=game.loops.enter, __lap__=game.lap)
    vars(time).update(sleep=game.sleep, time=game.time, perf_counter=game.time, monotonic=game.time)
    size = os.terminal_size((80, 24))
    vars(os).update(_exit=game.exit, system=lambda command: 0, get_terminal_size=lambda fd=1: size)
    vars(getpass).update(getpass=input)
    vars(subprocess).update(
        call=lambda *args, **options: 0,
        run=lambda command, **options: subprocess.CompletedProcess(command, 0, "", ""),
    )


def read_single_key() -> NoReturn:
    raise io.UnsupportedOperation("msvcrt")


def replace(files: dict[Path, bytes]) -> dict[Path, bytes]:
    """Overwrite the files, and return their previous contents."""
    originals = {file: file.read_bytes() for file in files}
    for file, content in files.items():
        file.write_bytes(content)
    return originals


def changed_files(field: str) -> dict[Path, bytes]:
    words = map(b64decode, field.split())
    return {ROOT / name.decode(): content for name, content in zip(words, words, strict=True)}


def play(game: HostedGame) -> None:
    Loader.is_tracing = game.tracer is not None
    for name in Loader.loaded:
        sys.modules.pop(name, None)
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = str(MAIN)
    install_replacements(game)
    try:
        exec(code_of(str(MAIN)), vars(module))
        game.main_has_returned.set()
        for thread in threading.enumerate():
            if not thread.daemon and thread is not threading.current_thread():
                thread.join()
    except SystemExit as request:
        if isinstance(request.code, str):
            game.outputs[-1] += f"{request.code}\n".encode(errors="replace")
    except BaseException as error:
        game.crash(error)
    with suppress(GameOver, ValueError):
        sys.stdout.flush()
    game.end("finished")
    game.main_has_returned.set()


def peak_memory() -> int:
    """The most bytes that this process has held."""
    if sys.platform == "win32":
        counters, itself = (ctypes.c_size_t * 10)(), ctypes.c_void_p(-1)
        ctypes.windll.psapi.GetProcessMemoryInfo(itself, counters, ctypes.sizeof(counters))
        peak = int(counters[8 // ctypes.sizeof(ctypes.c_size_t)])  # after two 32-bit fields
    else:
        unit = 1 if sys.platform == "darwin" else 1024
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    return peak


class Host:
    """Answers requests for games, while another thread stops any game that exceeds its limits."""

    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), encoding="utf-8", newline="\n")
        self.replies = os.fdopen(os.dup(1), "wb")
        self.replying = threading.Lock()
        self.game: HostedGame | None = None

    def serve(self) -> NoReturn:
        threading.Thread(target=self.watch, daemon=True).start()
        self.replies.write(b"ready\n")
        self.replies.flush()
        for request in self.requests:
            fields = request.removesuffix("\n").split("\t")
            mode, seed, milliseconds, _locale, changes, *keys = fields
            originals = replace(changed_files(changes))
            tracer = Tracer() if mode == "traced" else None
            begin_turn()
            self.game = game = HostedGame(int(seed), int(milliseconds) / 1000, keys, tracer)
            play(game)
            replace(originals)
            is_alone = threading.active_count() == HOST_THREADS
            self.reply(game, clean=is_alone and game.ending != "out-of-memory")
        real_exit(0)

    def reply(self, game: HostedGame, *, clean: bool) -> None:
        with self.replying:
            if self.game is not game:
                return  # the other thread has replied
            self.game = None
            self.replies.write(game.transcript(clean=clean))
            self.replies.flush()
            if not clean:
                real_exit(0)

    def watch(self) -> None:
        """Enforce the limits. Time spent waiting for a free processor does not count."""
        busy, idle, turn = 0.0, 0.0, None
        most_memory = peak_memory() + MOST_MEMORY
        while True:
            before, last_turn = time.process_time() - time.thread_time(), turn
            real_sleep(TICK)
            if not (game := self.game):
                continue
            used = time.process_time() - time.thread_time() - before
            turn = game, len(game.outputs), game.ending
            busy = busy + used if turn == last_turn else 0
            idle = idle + TICK if turn == last_turn and used < TICK / 500 else 0
            allowed = game.turn_seconds + (START_SECONDS if len(game.outputs) == 1 else 0)
            if peak_memory() > most_memory:
                game.end("out-of-memory")
                self.reply(game, clean=False)
            is_blocked = idle > max(allowed, BLOCKED_SECONDS)
            if is_blocked or (game.ending and busy > UNWINDING_SECONDS):
                game.end("hung")
                self.reply(game, clean=False)
            elif busy > allowed:
                game.end("hung")  # a `while` stops at its next lap, and the host can play on


def main() -> None:
    limited.update(json.loads((ROOT / "idle-loops.json").read_bytes()))
    if sys.platform == "win32":
        readers = "getch", "getche", "getwch", "getwche", "kbhit"
        vars(msvcrt).update(dict.fromkeys(readers, read_single_key))
    prepare_python()
    read_all_text_as_utf8()
    sys.path_hooks.insert(0, find_own_modules)
    sys.modules.update(dict.fromkeys(UNSUPPORTED))  # type: ignore[arg-type]
    Host().serve()
