"""What a referee says of a program, as values."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["pass", "fail", "unsure"]


@dataclass(frozen=True)
class Evidence:
    """What is wrong or in doubt: the lines that show it, what came out, and what should have."""

    message: str
    keys: tuple[str, ...] = ()
    crossroads: tuple[int, ...] = ()
    printed: str = ""
    expected: str = ""


@dataclass(frozen=True)
class Ruling:
    """The verdict on one rule."""

    code: str
    verdict: Verdict
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True)
class Judgement:
    """The rulings on one program, and how many games they took."""

    program: str
    runs: int
    rules: tuple[Ruling, ...]

    @property
    def ok(self) -> bool:
        return all(ruling.verdict != "fail" for ruling in self.rules)
