"""Which line to type for a direction, when each crossroads may number its options anew."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from labirinto.autograder.judging import prompts
from labirinto.maze.compass import OPPOSITE, PORTUGUESE_NAME
from labirinto.referee.driving.mentions import labelled_keys

BACK = {str(way): back for way, back in OPPOSITE.items()}  # for steps, which may be any line
GO_BACK = re.compile(r"(?i)(?<!\w)(\w ?[-–=:.)\]>]+ ?)(?:voltar|retornar|go back)\b(?!.*menu)")

TypedLines = tuple[str, ...]  # what a player types, with Enter after each
Path = tuple[str, ...]  # the moves from the start, less those that were undone


class Keypad:
    """The same four keys everywhere."""

    def __init__(self, keys: Mapping[str, str]) -> None:
        self.keys = keys

    def lines(self, steps: Sequence[str]) -> list[str]:
        """What to type for each step of a game, as far as is known."""
        return [self.keys.get(step, step) for step in steps]

    def follow(self, screen: str) -> None:
        """Begin to follow a game from its first screen."""

    def line(self, step: str) -> str:
        """What to type for the next step of the game that is followed."""
        return self.keys.get(step, step)

    def advance(self, step: str, screen: str) -> None:
        """Note that the game that is followed took this step, and showed this screen."""


class MenuKeypad(Keypad):
    """Keys that are read from the latest menu. For a wall, it types an option that the menu lacks.

    A game is typed all at once, so the menus to come must be predicted. They are remembered by the
    path to them, from which every step that was undone is struck out.

    >>> keypad = MenuKeypad({})
    >>> keypad.follow("1 - Leste")
    >>> keypad.advance("L", "1 - Norte  2 - Oeste")
    >>> keypad.lines(["L", "O", "N", "L", "N"])
    ['1', '2', '2', '1', '1']
    """

    def __init__(self, keys: Mapping[str, str]) -> None:
        super().__init__(keys)
        self._menus: dict[Path, _Menu] = {}
        self._path: Path = ()

    def lines(self, steps: Sequence[str]) -> list[str]:
        return list(self._predict(steps))

    def follow(self, screen: str) -> None:
        self._path = ()
        self._menus[()] = _Menu(screen, ())

    def line(self, step: str) -> str:
        return self._menus[self._path].line(step)

    def advance(self, step: str, screen: str) -> None:
        before = self._menus[self._path]
        self._path = before.path_after(self._path, step)
        known = self._menus.get(self._path)
        menu = known if known and known.screen == screen else _Menu(screen, self._path)
        self._menus[self._path] = menu if menu.keys else before

    def _predict(self, steps: Sequence[str]) -> Iterator[str]:
        path: Path = ()
        menu = self._menus[path]
        for step in steps:
            menu = self._menus.get(path, menu)
            yield menu.line(step)
            path = menu.path_after(path, step)


def path_after(path: Path, move: str) -> Path:
    """The path with one more move, or with one fewer if this move undoes the last."""
    return path[:-1] if path[-1:] == (BACK[move],) else (*path, move)


def with_way_back(screen: str, path: Path) -> str:
    """The screen, with the direction's name in place of the word in "2 - Voltar"."""
    if not path or BACK[path[-1]] in labelled_keys(screen):
        return screen
    return GO_BACK.sub(rf"\g<1>{PORTUGUESE_NAME[BACK[path[-1]]]}", screen)


class _Menu:
    """The options on one screen."""

    def __init__(self, screen: str, path: Path) -> None:
        self.screen, self.keys = screen, labelled_keys(with_way_back(screen, path))
        listed = prompts.options(screen)
        after_the_last = map(chr, count(ord(max(self.keys.values(), default="0")) + 1))
        self._unlisted = next(key for key in after_the_last if key not in listed)

    def line(self, step: str) -> str:
        return self.keys.get(step, self._unlisted if step in BACK else step)

    def path_after(self, path: Path, step: str) -> Path:
        return path_after(path, step) if step in self.keys else path
