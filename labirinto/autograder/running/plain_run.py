"""Running a program without the host, to confirm that it behaves as it did in the host."""

import re
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import accumulate
from operator import and_

from labirinto.autograder.running.connection import plain_text
from labirinto.autograder.running.sandbox.processes import Child
from labirinto.autograder.running.transcript import Transcript

# These are wall-clock times. On a busy computer, they can only make a verdict `unsure`.
_WHOLE_RUN_SECONDS = 60
_SILENCE_BEFORE_A_KEY, _SILENCE_AT_THE_END = 3.0, 15.0
_TYPING_SECONDS, _STILL_STUCK_SECONDS = 0.05, 0.3
_MOST_BYTES = 300_000
# Numbers and accents are left out, since they may depend on the time or on the terminal.
_WORD = re.compile(r"\b[A-Za-z]{3,}\b")


class PlainRun:
    """A program that runs in its own process, and gets its keys one by one, as from a person."""

    def __init__(self, process: Child) -> None:
        process.allow(_WHOLE_RUN_SECONDS)
        self._process = process
        self._bytes = b""
        self._has_ended = False
        self._news = threading.Condition()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def printed(self) -> str:
        return plain_text(self._bytes.decode(errors="replace"))

    def repeats(self, games: Sequence[Transcript]) -> bool:
        """Whether this run prints the same words as the first game, and ends in the same way.

        The other games have the same keys but different seeds. A word that is not in all of them is
        random, and is not required.
        """
        game = games[0]
        *before_each_key, at_the_end = (
            reduce(and_, words) for words in zip(*map(_words_so_far, games), strict=False)
        )
        for key, words in zip(game.keys[: len(game.outputs) - 1], before_each_key, strict=False):
            self._wait_for_words(words, _SILENCE_BEFORE_A_KEY)
            time.sleep(_TYPING_SECONDS)
            self._process.send(key)
        if not self._wait_for_words(at_the_end, _SILENCE_AT_THE_END):
            return False
        if game.ending in ("hung", "flooded"):
            return self._is_stuck(is_silent=game.ending == "hung")
        if game.ending == "waiting":
            return not self._wait(lambda: self._has_ended, _TYPING_SECONDS)
        has_ended = self._wait(lambda: self._has_ended, _SILENCE_AT_THE_END)
        return has_ended and not self._process.timed_out and game.exception_name in self.printed

    def _is_stuck(self, *, is_silent: bool) -> bool:
        """Whether the program is really stuck, and not just waiting for input.

        A waiting program would answer one more line, or stop when its input ends.
        """
        time.sleep(_TYPING_SECONDS)
        before = self._bytes
        self._process.send("")
        self._process.end_input()
        with self._news:
            self._news.wait_for(lambda: self._has_ended, _STILL_STUCK_SECONDS)
        return not self._has_ended and (not is_silent or self._bytes == before)

    def _wait_for_words(self, words: Counter[str], silence: float) -> bool:
        def has_them_all() -> bool:
            # A word may run into what follows it, as a prompt does into a stack trace.
            printed = self.printed
            return all(printed.count(word) >= times for word, times in words.items())

        return self._wait(has_them_all, silence)

    def _wait(self, is_done: Callable[[], bool], silence: float) -> bool:
        """Wait until `is_done()`. Return False if the program ends, or is silent for too long."""
        with self._news:
            while not is_done():
                if self._has_ended or not self._news.wait(silence):
                    return False
        return True

    def _listen(self) -> None:
        while len(self._bytes) < _MOST_BYTES and not self._has_ended:
            more = self._process.read_some()
            with self._news:
                self._bytes += more
                self._has_ended = not more
                self._news.notify()


def _words_so_far(game: Transcript) -> list[Counter[str]]:
    """For each turn, the words that the game has shown up to its end."""
    turns = [_WORD.findall(text) for text in accumulate(game.outputs)]
    # The last word may be cut short, and real sleeps slow the repetition down, so each word is
    # required only once.
    if game.ending == "flooded":
        turns[-1] = list(set(turns[-1][:-1]))
    return list(map(Counter, turns))
