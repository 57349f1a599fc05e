"""What a text that holds no maze seems to be instead."""

import re

from labirinto.common.language import _

_NUMBER = r"(?:-?\d+|-)"
_GAP = r"[ \t,;>-]+"


def what_it_seems(text: str) -> str:
    """The reason to give for a text in which no reader found a maze."""
    lines = [line.strip() for line in text[:20_000].split("\n") if line.strip()]

    def most_lines(pattern: str) -> bool:
        return 2 * sum(bool(re.fullmatch(pattern, line[:200])) for line in lines) > len(lines)

    if re.search(r"(?m)^(?:strict )?(?:di)?graph\b[^\n{]{0,80}\{", text[:2000]):
        return _(
            "This is a Graphviz file, which cannot be read as a maze. Use the maze's own file."
        )
    if re.search(r"(?m)^\s*(?:import |package |#include|def |(?:public )?class )", text[:2000]):
        return _("This seems to be a program, not a maze file.")
    if most_lines(rf"\d+(?:{_GAP}\d+){{1,2}}"):
        return _(
            "This seems to be a list of edges. It is no drawing, and gives no directions: "
            "write a table with the columns encruzilhada, N, S, L and O."
        )
    if most_lines(rf"{_NUMBER}(?:[ \t,;]+{_NUMBER}){{0,4}}[,;]*"):
        return _(
            "This seems to be a table with no header. "
            "Name its columns in a first row: encruzilhada, N, S, L and O."
        )
    return _(
        "No maze was found: this is not JSON, a drawing, or a table with the columns "
        "N, S, L and O. If it is a drawing with unusual walls, name them with --wall."
    )
