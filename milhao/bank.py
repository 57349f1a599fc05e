"""A bank of propositions, and the one that ships with the game."""

import json
from pathlib import Path
from typing import NamedTuple

from labirinto.common.text import printable

EASY, MEDIUM, HARD = 1, 2, 3

POOL_FILE = Path(__file__).with_name("propositions.json")


class Proposition(NamedTuple):
    """A statement that is true or false. Its explanation is for any player, right or wrong."""

    text: str
    answer: bool
    topic: str = ""
    explanation: str = ""
    difficulty: int | None = None
    if_right: str = ""  # feedback for a player who answered right
    if_wrong: str = ""

    @property
    def wording(self) -> str:
        """The text with spacing and letter case normalised, for finding duplicates."""
        return " ".join(printable(self.text).casefold().split())


class Bank(NamedTuple):
    """Propositions in their author's order."""

    propositions: tuple[Proposition, ...]
    name: str = ""


def pool() -> Bank:
    """The built-in bank. Its file is known to be valid, so the slow readers are not imported."""
    stored = json.loads(POOL_FILE.read_bytes())
    return Bank(tuple(Proposition(**fields) for fields in stored["propositions"]), stored["name"])
