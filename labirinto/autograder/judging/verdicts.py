"""An exercise's rules, and what a referee says of each."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.wording import evidence_text
from labirinto.autograder.message import Message
from labirinto.autograder.running.errors import BrokenError, NotPlayedError

Verdict = Literal["pass", "fail", "unsure"]


@dataclass(frozen=True)
class Rule:
    """One thing that an exercise asks for. Each game has one table of these."""

    code: str
    title: Message
    heading: Message  # the title in a word or two, for a column
    weight: float = 1  # in a grade, unless the teacher gives another


class Remark(NamedTuple):
    """What the check of a rule may yield: a fault or a doubt."""

    verdict: Verdict
    evidence: Evidence


Remarks = Iterator[Remark]


@dataclass(frozen=True)
class Ruling:
    """The verdict on one rule."""

    code: str
    verdict: Verdict
    evidence: tuple[Evidence, ...] = ()

    def as_json(self) -> dict[str, object]:
        evidence = [
            {
                "message": evidence_text(item),
                "keys": list(item.keys),
                "crossroads": list(item.crossroads),
                "source": [{"file": at.file, "line": at.line} for at in item.source],
            }
            for item in self.evidence
        ]
        return {"code": self.code, "verdict": self.verdict, "evidence": evidence}


@dataclass(frozen=True)
class MainFile:
    """The file in which the judged program starts, relative to what was handed in."""

    file: str = ""
    others: tuple[str, ...] = ()  # those of other programs that could be the game
    is_unclear: bool = False  # whether a person should say which of them is meant

    @property
    def was_chosen(self) -> bool:
        return bool(self.others)


@dataclass(frozen=True)
class Judgement:
    """The rulings on one program, and how many games they took."""

    program: str
    runs: int
    rules: tuple[Ruling, ...]
    main: MainFile = field(default=MainFile(), kw_only=True)
    notes: tuple[Message, ...] = field(default=(), kw_only=True)
    # How much of the program is written, as in "4 of 10 questions are done." It is shown first.
    progress: Message | None = field(default=None, kw_only=True)

    @property
    def all_notes(self) -> tuple[Message, ...]:
        """The notes, after one on which program was judged if there was a choice."""
        choice = Message("{main} was judged, and not {others}. To judge another, name its file.")
        if self.main.is_unclear:
            choice = Message(
                "It is not clear which program is yours. {main} was judged, and not {others}. "
                "Name yours with --main."
            )
        said = choice.format(main=self.main.file, others=self.main.others)
        return (said, *self.notes) if self.main.was_chosen else self.notes

    @property
    def ok(self) -> bool:
        """Whether the program was tested, and no rule failed."""
        return not self.is_untested and all(ruling.verdict != "fail" for ruling in self.rules)

    @property
    def is_untested(self) -> bool:
        """Whether `runs` is unsure, so that no other rule could be tried."""
        return any(ruling.code == "runs" and ruling.verdict == "unsure" for ruling in self.rules)

    def as_json(self) -> dict[str, object]:
        """The keys that both `judge --json` commands have."""
        rules = [ruling.as_json() for ruling in self.rules]
        main: dict[str, object] = {"file": self.main.file, "others": list(self.main.others)}
        main["unclear"] = self.main.is_unclear
        found = {"ok": self.ok, "runs": self.runs, "rules": rules}
        return {"program": self.program, "main": main} | found


def fault(evidence: Evidence, *, explained_in: str | None = None) -> Remark:
    return Remark("fail", replace(evidence, explained_in=explained_in or evidence.explained_in))


def doubt(evidence: Evidence) -> Remark:
    return Remark("unsure", evidence)


def ruling(code: str, remarks: Iterable[Remark]) -> Ruling:
    """A rule fails on any fault, and passes only where there is neither fault nor doubt."""
    said = list(dict.fromkeys(remarks))
    for verdict in ("fail", "unsure"):
        if found := [remark for remark in said if remark.verdict == verdict]:
            return Ruling(code, found[0].verdict, tuple(remark.evidence for remark in found))
    return Ruling(code, "pass")


def without(rulings: Iterable[Ruling], skip: Collection[str]) -> tuple[Ruling, ...]:
    """The rulings, with no mention of the rules to skip."""

    def unlinked(evidence: Evidence) -> Evidence:
        return replace(evidence, explained_in="") if evidence.explained_in in skip else evidence

    kept = (found for found in rulings if found.code not in skip)
    return tuple(replace(found, evidence=tuple(map(unlinked, found.evidence))) for found in kept)


def untried(code: str) -> Ruling:
    """The ruling on a rule that cannot be tried until the program runs."""
    return Ruling(code, "unsure", (Evidence(Message("Not tried."), explained_in="runs"),))


def not_played(error: NotPlayedError, codes: Iterable[str]) -> tuple[Ruling, ...]:
    """The reason under `runs`, and `unsure` for each other rule."""
    runs = Ruling("runs", "fail" if isinstance(error, BrokenError) else "unsure", (error.evidence,))
    return tuple(runs if code == "runs" else untried(code) for code in codes)
