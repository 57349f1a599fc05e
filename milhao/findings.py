"""What can be wrong with a bank."""

from enum import StrEnum

from labirinto.common.findings import Finding


class Code(StrEnum):
    """The kinds of finding in a file that could be read. Scripts rely on these names."""

    UNREADABLE_ANSWER = "unreadable-answer"
    TOO_FEW = "too-few-propositions"
    EMPTY_TEXT = "empty-text"
    CONFLICTING_ANSWERS = "conflicting-answers"
    DUPLICATE = "duplicate-proposition"
    SAME_ANSWERS = "same-answers"
    MISSING_TOPICS = "missing-topics"
    MISSING_PICTURE = "missing-picture"
    LOST_FORMATTING = "lost-formatting"
    LEFT_OUT = "left-out"
    MOODLE_MISREADS = "moodle-misreads"
    UNKNOWN_KEY = "unknown-key"
    UNKNOWN_DIFFICULTY = "unknown-difficulty"

    def finding(self, message: str, line: int | None = None) -> Finding:
        """A fault of this kind, with its line unless the whole bank is at fault."""
        return Finding("error" if self in _ERRORS else "warning", self, message, line=line)


UNPLAYABLE = {Code.UNREADABLE_ANSWER, Code.TOO_FEW, Code.EMPTY_TEXT}
_ERRORS = UNPLAYABLE | {Code.CONFLICTING_ANSWERS}
