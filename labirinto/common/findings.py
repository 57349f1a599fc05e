"""Findings: the problems that readers and checks find in a maze or a bank."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from labirinto.common.errors import InputError

UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Finding:
    """One problem, with its code, its message, the crossroads involved and its line in the file."""

    severity: Literal["error", "warning"]
    code: str
    message: str
    crossroads: tuple[int, ...] = ()
    line: int | None = None

    @classmethod
    def error(
        cls, code: str, message: str, crossroads: tuple[int, ...] = (), line: int | None = None
    ) -> Finding:
        """A fault that fails the check."""
        return cls("error", code, message, crossroads, line)

    @classmethod
    def warning(
        cls, code: str, message: str, crossroads: tuple[int, ...] = (), line: int | None = None
    ) -> Finding:
        """A fault that fails the check only with --strict."""
        return cls("warning", code, message, crossroads, line)

    @classmethod
    def unreadable(cls, cause: InputError) -> Finding:
        """The finding for a file that could not be read at all."""
        return cls.error(UNREADABLE, cause.message, line=cause.line)

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    def as_json(self) -> dict[str, object]:
        """The finding as `check --json` prints it, with the keys that both commands share."""
        return {key: getattr(self, key) for key in ("code", "severity", "message", "line")}
