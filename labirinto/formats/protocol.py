"""The types that the readers and writers of all formats share."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from labirinto.common.errors import InputError
from labirinto.common.language import _, listing
from labirinto.common.reading import NotTextError, decode
from labirinto.maze import Maze


class Hints(NamedTuple):
    """The options --start, --exit and --wall, which take priority over what the file says."""

    start: str | None = None
    exit: str | None = None
    wall: str | None = None


class NotAMazeError(InputError):
    """The file is not a broken maze, but something else altogether."""


@dataclass(frozen=True)
class Content:
    """A file's bytes, and its suffix if it has a name."""

    data: bytes
    suffix: str = ""
    is_shipped: bool = False  # and so known to be clean UTF-8

    @cached_property
    def text(self) -> str:
        if self.data.startswith(b"%PDF"):
            raise NotAMazeError(_("A PDF cannot be read as a maze. Use the file it was made from."))
        try:
            return self.data.decode() if self.is_shipped else decode(self.data)
        except NotTextError as error:
            # An empty or binary .json is probably a damaged maze, so it must not be skipped.
            raise (InputError if self.suffix == ".json" else NotAMazeError)(error.message) from None

    @property
    def is_text(self) -> bool:
        try:
            return bool(self.text)
        except InputError:
            return False


class Written(NamedTuple):
    """A file's content, and a sentence for each thing that its format could not hold."""

    data: bytes
    losses: list[str]


def lost_extras(maze: Maze) -> list[str]:
    """A warning that the maze's unknown keys were not saved, in a list that is empty if none."""
    keys = [*maze.extra, *(key for extra in maze.attribute("extra").values() for key in extra)]
    message = _("This format has no place for unknown keys, so these were left out: {keys}.")
    return [message.format(keys=listing(list(dict.fromkeys(keys))))] if keys else []
