"""Finds an endless loop by counting its laps (iterations). `LoopWatch.java` explains how."""

import threading
from dataclasses import dataclass

MOST_LAPS = 1000
FEWEST_LAPS = 20
HOST_THREADS = 2  # the one that plays, and the one that watches the time

# The lines of the loops that change nothing, have read a key, or were endless in any game.
limited: set[int] = set()


@dataclass(slots=True)
class LoopRun:
    """One run of a loop.

    `turn` is the turn of its latest lap, and `laps` is its number of laps in that turn. `since` is
    the value of `all_laps` at the first of them.
    """

    turn: int = -1
    laps: int = 0
    since: int = 0


class LoopWatch:
    """Counts the laps of all loops in one game. A loop is identified by its line."""

    def __init__(self) -> None:
        self.runs: dict[int, LoopRun] = {}
        self.turn = self.all_laps = self.laps_at_last_look = 0
        self.longest = self.longest_span = 0

    def next_turn(self) -> None:
        self.turn += 1
        self.all_laps = self.longest_span = self.laps_at_last_look = 0

    def looked_at_clock(self) -> None:
        self.laps_at_last_look = self.all_laps

    def enter(self, line: int) -> None:
        self.runs[line] = LoopRun()

    def is_endless_after_lap(self, line: int) -> bool:
        self.all_laps += 1
        run = self.runs[line]
        if run.turn != self.turn:
            if run.laps:
                limited.add(line)
            run.turn, run.laps, run.since = self.turn, 0, self.all_laps
        if self.all_laps - run.since > self.longest_span:
            self.longest, self.longest_span = line, self.all_laps - run.since
        run.laps += 1
        if run.laps != MOST_LAPS or line not in limited:
            return False
        if self.laps_at_last_look > run.since or threading.active_count() > HOST_THREADS:
            return False  # it may be waiting for the clock, or for another thread
        self.longest, self.longest_span = line, self.all_laps
        return True

    def blame(self, ending: str) -> int | None:
        """The line of the loop in which a game with this ending was stuck, if there is one."""
        hung = ending == "hung" and self.longest_span >= MOST_LAPS - 1
        flooded = ending == "flooded" and self.longest_span >= FEWEST_LAPS
        if not (hung or flooded) or 2 * self.longest_span < self.all_laps:
            return None
        limited.add(self.longest)
        return self.longest
