"""A bank of propositions, and the one that ships with the game."""

import json
from pathlib import Path
from typing import NamedTuple

from labirinto.common.text import printable

EASY, MEDIUM, HARD = 1, 2, 3

POOL_FILE = Path(__file__).with_name("propositions.json")


class Proposition(NamedTuple):
    """A statement that is true or false. The explanation suits any player, right or wrong."""

    text: str
    answer: bool
    topic: str = ""
    explanation: str = ""
    difficulty: int | None = None
    if_right: str = ""  # feedback for a player who answered right
    if_wrong: str = ""

    @property
    def wording(self) -> str:
        """What two copies of a proposition share, whatever their spacing and letter case."""
        return " ".join(printable(self.text).casefold().split())


class Bank(NamedTuple):
    """Propositions in their author's order."""

    propositions: tuple[Proposition, ...]
    name: str = ""


def pool() -> Bank:
    """The game's own propositions. The file is known to be clean, so no reader need load."""
    stored = json.loads(POOL_FILE.read_bytes())
    return Bank(tuple(Proposition(**fields) for fields in stored["propositions"]), stored["name"])
