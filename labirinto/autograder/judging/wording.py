"""Evidence in words: what the terminal, the pages and the JSON all say alike."""

from labirinto.autograder.evidence import Evidence
from labirinto.common.language import _

WIDEST_LINE = 200  # characters
_MOST_LINES = 12


def evidence_text(evidence: Evidence) -> str:
    """The message, with what was printed and expected. A consequence points to its cause."""
    if evidence.explained_in:
        pointer = _("The cause is under `{rule}`.").format(rule=evidence.explained_in)
        return f"{evidence.message} {pointer}"
    lines = [" ".join([str(evidence.message), *map(flag_advice, evidence.flags)])]
    if evidence.printed:
        lines += [_("The program printed:"), evidence.printed.strip("\n")]
    if evidence.expected:
        lines += [_("Expected:"), str(evidence.expected)]
    return "\n".join(lines)


def excerpt(output: str) -> list[str]:
    """The lines of a program's output that are not blank, without the middle of a long one.

    Both ends are kept, because a compiler's error comes first and a game's ending comes last.
    """
    lines = [line.rstrip() for line in output.expandtabs(4).splitlines() if line.strip()]
    if len(lines) > _MOST_LINES + 1:  # hiding a single line would save nothing
        half = _MOST_LINES // 2
        lines = [*lines[:half], "[...]", *lines[-half:]]
    return [line[:WIDEST_LINE] for line in lines]


def flag_advice(flag: str) -> str:
    """How a flag of `judge` may settle a doubt."""
    advice = {
        "--opening": _("If something must be typed before the game, give each line with {flag}."),
        "--keys": _("If the game takes other keys, give them with {flag}."),
        "--victory": _("Give some words of the winning ending with {flag}."),
        "--maze": _("Give the maze that it should play with {flag}."),
        "--trust": _("Read it, and if it is harmless, judge it with {flag}."),
    }
    return advice.get(flag, _("{flag} may settle this.")).format(flag=flag)
