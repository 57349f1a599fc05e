"""Evidence that a rule is broken or in doubt. It is kept as data, and worded only when shown."""

from dataclasses import dataclass
from typing import Literal

from labirinto.autograder.message import Message

SymptomKind = Literal[
    "wrong-place",  # `got` and `wanted` are crossroads
    "wrong-offer",  # `got` is a key offered in vain, `wanted` one that is not offered
    "wrong-count",
    "count-goes-on",  # in a second game, the count does not start again
    "extra-question",  # the quiz goes on after its last question
    "wrong-prize",
    "keeps-points",  # a wrong answer should have taken the points away
    "wrong-text",  # a message or an exception is missing
    "goes-on",  # the game should have ended
    "ends",  # the game should have gone on; a crash or a hang too
    "no-code",  # the crossroads `wanted` is not written yet
    "accepted",  # an invalid line was taken for a valid one
    "refused",  # a valid key did nothing, or was taken for an invalid one
]


@dataclass(frozen=True)
class Symptom:
    """What goes wrong, and when. The search for the line of source starts from this."""

    kind: SymptomKind
    turn: int  # how many of the evidence's keys have been typed when it goes wrong
    got: int | str | None = None
    wanted: int | str | None = None
    endings: tuple[int, ...] = ()  # all of a maze's endings, if `wanted` may be missing among them


@dataclass(frozen=True)
class SourceLine:
    """A line of the student's, and why it is named."""

    file: str  # relative to what was handed in
    line: int
    text: str
    reason: Message | None = None


@dataclass(frozen=True)
class Evidence:
    """What is wrong or in doubt, the keys that show it, what came out, and what was expected."""

    message: Message
    keys: tuple[str, ...] = ()
    crossroads: tuple[int, ...] = ()
    printed: str = ""
    expected: Message | None = None
    source: tuple[SourceLine, ...] = ()  # at most three, the likeliest first
    symptom: Symptom | None = None
    cause: str = ""  # an id that groups the evidence of one mistake, under any rule
    explained_in: str = ""  # if this only follows from another mistake, that mistake's rule
    flags: tuple[str, ...] = ()  # the options that would settle a doubt, such as "--victory"
    mistakes: int = 1  # how many mistakes this reports, such as crossroads that have no code
