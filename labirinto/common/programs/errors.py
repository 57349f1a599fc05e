"""Why a program that was found could not be played."""

from collections.abc import Iterable

from labirinto.common.language import _
from labirinto.common.programs.verdicts import Evidence, Ruling, Verdict


class NotPlayedError(Exception):
    """The program cannot be played, or played any further. That need not be its fault."""

    verdict: Verdict = "unsure"

    def __init__(self, message: str, printed: str = "") -> None:
        super().__init__(message)
        self.printed = printed

    def rulings(self, codes: Iterable[str]) -> tuple[Ruling, ...]:
        """The reason under `runs`, and `unsure` for each other rule."""
        runs = Ruling("runs", self.verdict, (Evidence(str(self), printed=self.printed),))
        return tuple(runs if code == "runs" else untried(code) for code in codes)


class CompileError(NotPlayedError):
    """The compiler refuses the program."""

    verdict: Verdict = "fail"

    def __init__(self, complaint: str) -> None:
        super().__init__(_("The program does not compile."), complaint)


class UntrustedError(NotPlayedError):
    """The program could do harm, and cannot be confined here."""


def untried(code: str) -> Ruling:
    """The ruling on a rule that cannot be tried until the program runs."""
    return Ruling(code, "unsure", (Evidence(_("Not tried: see `runs`.")),))
