"""The reasons why a program that was found could not be played."""

import errno

from labirinto.autograder.evidence import Evidence, SourceLine
from labirinto.autograder.message import Message
from labirinto.common.errors import InputError
from labirinto.common.language import _

# Every failure that a busy computer can cause uses this message, so that callers can recognise it
# and try again later.
TOO_SLOW = Message("The program is too slow to be judged. Play it by hand.")


class SetupError(InputError):
    """This computer cannot run any program. No student is at fault, so the command must stop."""

    @classmethod
    def because(cls, cause: str) -> "SetupError":
        message = _(
            "This computer cannot run programs now, and no program is at fault. Check that the "
            "temporary folder has room, and that memory is free. The cause:"
        )
        return cls(message, excerpt=cause.strip())


class NotPlayedError(Exception):
    """The program cannot be played, or cannot be played any further. It may not be at fault."""

    def __init__(self, reason: Message | Evidence, printed: str = "") -> None:
        self.evidence = (
            reason if isinstance(reason, Evidence) else Evidence(reason, printed=printed)
        )
        super().__init__(self.evidence.message)


class BrokenError(NotPlayedError):
    """The program cannot be played, and that is its own fault."""


class CompileError(BrokenError):
    """The compiler refuses the program."""

    def __init__(
        self, details: str, advice: Message | None = None, line: SourceLine | None = None
    ) -> None:
        message = Message("The program does not compile.")
        source = (line,) if line else ()
        super().__init__(
            Evidence(message + advice if advice else message, printed=details, source=source)
        )


class MissingDependencyError(NotPlayedError):
    """The program needs a window or a library, which its author's computer may have."""

    def __init__(self, details: str) -> None:
        message = Message("The program needs a window or a library that the referee does not have.")
        super().__init__(message, details)


class UntrustedError(NotPlayedError):
    """The program could do harm, and cannot be confined here."""


def is_disk_trouble(error: OSError) -> bool:
    """Whether a file could not be written because of the disk, and not because of its name."""
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EIO, errno.EFBIG)


def breakdown(ending: str) -> Message | None:
    """The message for a game that hung or broke down in another way. None for a normal ending."""
    return {
        "hung": Message("The program hangs: it neither reads nor ends. Look for an endless loop."),
        "flooded": Message("The program prints without end. Look for an endless loop."),
        "out-of-memory": Message("The program runs out of memory. Look for an endless loop."),
        "halted": Message("The program brings down the process that runs it."),
    }.get(ending)
