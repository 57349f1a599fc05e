"""Which line to type for a direction at one place. Each place may number its options anew."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from labirinto.autograder.judging import prompts
from labirinto.maze.compass import OPPOSITE, PORTUGUESE_NAME
from labirinto.referee.driving.mentions import labelled_keys

BACK = {str(way): back for way, back in OPPOSITE.items()}  # for steps, which may be any line
GO_BACK = re.compile(r"(?i)(?<!\w)(\w ?[-–=:.)\]>]+ ?)(?:voltar|retornar|go back)\b(?!.*menu)")

TypedLines = tuple[str, ...]  # what a player types, with Enter after each
Path = tuple[str, ...]  # the moves from the start, without those that were undone


class Keypad(NamedTuple):
    """The keys at one place. There is no map yet, so a place is known only by the path to it."""

    path: Path
    keys: Mapping[str, str]  # the line to type for each direction
    ways: Collection[str]  # the directions that seem to be open

    def path_after(self, step: str) -> Path:
        """The path after one more step. A move that undoes the last one makes the path shorter."""
        if step not in self.ways:
            return self.path
        return self.path[:-1] if self.path[-1:] == (BACK[step],) else (*self.path, step)


@lru_cache(maxsize=4096)
def read_menu(screen: str, path: Path) -> Keypad:
    """The keys that a menu gives. The key of each wall is an option that the menu lacks.

    >>> read_menu("1 - Norte  2 - Voltar", path=("L",)).keys
    {'N': '1', 'S': '3', 'L': '3', 'O': '2'}
    """
    offered, listed = labelled_keys(with_way_back(screen, path)), prompts.options(screen)
    after_the_last = map(chr, count(ord(max(offered.values(), default="0")) + 1))
    unlisted = next(key for key in after_the_last if key not in listed)
    return Keypad(path, dict.fromkeys(BACK, unlisted) | offered, offered.keys())


def with_way_back(screen: str, path: Path) -> str:
    """The screen, with the direction's name in place of the word in "2 - Voltar"."""
    if not path or BACK[path[-1]] in labelled_keys(screen):
        return screen
    return GO_BACK.sub(rf"\g<1>{PORTUGUESE_NAME[BACK[path[-1]]]}", screen)
