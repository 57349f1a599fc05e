"""Telling the prompts that ask for a direction from pauses, menus and other questions."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import NamedTuple

from labirinto.autograder.judging import prompts
from labirinto.autograder.running.transcript import Prompt, Transcript
from labirinto.referee.driving import screen_text
from labirinto.referee.driving.keypad import GO_BACK, TypedLines
from labirinto.referee.driving.mentions import labelled_keys, mentions, named_ways


class PromptId(NamedTuple):
    """What tells one prompt from another.

    The source lines that read the key are usually enough. The words are for a program that reads
    everything at one line.
    """

    source: Prompt
    words: frozenset[str]  # those of the screen's last line, apart from the names of directions


def prompt_id(game: Transcript, read: int) -> PromptId:
    """The prompt at which the game waits, once it has read so many lines. Empty if it is over."""
    source = game.prompts[read] if read < len(game.prompts) else ()
    return PromptId(source, _last_words("".join(game.outputs[read : read + 1])))


@lru_cache(maxsize=4096)
def _last_words(screen: str) -> frozenset[str]:
    words = screen_text.words_of(screen_text.last_lines(screen, 1))
    return frozenset(word for word in words if not named_ways(word))


class DirectionPrompts:
    """Finds out whether each prompt asks for a direction, by typing the four keys at it once."""

    def __init__(
        self, play: Callable[[TypedLines], Transcript], start: Transcript, keys: Collection[str]
    ) -> None:
        self._play, self._opening, self._keys = play, start.keys, list(keys)
        self._known = {prompt_id(start, len(start.keys))}
        self._sources = {start.prompts[len(start.keys) :]}
        self.nonsense = "7" if all(map(str.isdecimal, keys)) else "k"
        # Where the game's own options are numbered and name no direction, any menu may be a place.
        first = start.outputs[-1]
        self._can_tell_menus = "1" not in keys or not _is_menu_without_directions(first)

    def asks_for_direction(self, game: Transcript, read: int) -> bool:
        """Whether the game wants a direction, once it has read so many lines."""
        prompt = prompt_id(game, read)
        if prompt not in self._known and self._test(game, read):
            self._known.add(prompt)
            self._sources.add(game.prompts[read : read + 1])
        return prompt in self._known

    def has_source(self, game: Transcript, read: int) -> bool:
        """Whether the game waits at a source line that reads a direction, at least sometimes."""
        return game.prompts[read : read + 1] in self._sources

    def _test(self, game: Transcript, read: int) -> bool:
        typed, screen = game.keys[:read], game.outputs[read]
        has_known_words = _last_words(screen) in {known.words for known in self._known}
        is_familiar = has_known_words or self.has_source(game, read)
        last_line = screen_text.last_lines(screen, 1)
        if self._can_tell_menus and _is_menu_without_directions(screen):
            return False
        # This saves games in a `switch`, where each crossroads has a line of its own that reads.
        if has_known_words and named_ways(last_line):
            return True
        refusal = self._play((*typed, self.nonsense))
        heard = (
            key for key in self._keys[::-1] if replies_differ(self._play((*typed, key)), refusal)
        )
        key = next(heard, None)  # west and east come first, since they cannot mean yes or no
        if key and key[0].lower() not in "sn12":
            return True
        # At most S and N, or 1 and 2, are heard. They may be directions, or else "sim" and "não".
        if {"sim", "yes"} & screen_text.words_of(screen_text.last_lines(screen, 3)):
            return False
        if prompts.asks_yes_or_no(last_line):  # more names, as in "Sul ou Norte (S/N)", are ways
            return len(mentions(last_line)) > 3
        if key:
            usual = self._play((*self._opening, self.nonsense)).ending
            return has_known_words or refusal.ending in ("waiting", usual)
        offers_ways = bool(named_ways(screen_text.last_lines(screen)))
        return is_familiar and offers_ways and screen_text.pause_key(screen) is None


def replies_differ(game: Transcript, other: Transcript) -> bool:
    """Whether the program answered the last lines of these two games differently."""
    same_text = screen_text.is_same_reply(
        game.keys[-1], game.outputs[-1], other.keys[-1], other.outputs[-1]
    )
    return not same_text or (game.ending, game.prompts) != (other.ending, other.prompts)


def _is_menu_without_directions(screen: str) -> bool:
    menu = screen_text.last_lines(screen, 6)
    is_menu = {"1", "2"} <= set(prompts.options(menu))
    return is_menu and not (labelled_keys(screen) or GO_BACK.search(menu))
