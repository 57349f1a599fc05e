"""Carrying a drawing's comments over to the drawing that replaces it."""

from labirinto.formats.sketches.captions import COMMENT, art_lines, read_captions, subject
from labirinto.formats.sketches.walls import read_strictly


def with_comments(walls: list[str], captions: list[str], old: str) -> list[str]:
    """The lines of a new drawing, with the old drawing's comments put back in their places.

    Each comment goes before the line that it stood before or, if that line is gone, before the next
    one. An old line that the reader ignored becomes a comment, so that it is not lost.
    """
    keys = [*range(len(walls)), None, *map(subject, captions)]
    comments = _comments_by_line(old, set(keys) - {None})
    last = comments.pop(None)
    lines = []
    for key, line in zip(keys, [*walls, "", *captions], strict=True):
        lines += [*comments.get(key, ()), line]
    return [*lines, "", *last] if captions else [*lines, *last]


def _comments_by_line(text: str, kept: set[object]) -> dict[object, list[str]]:
    """Map each line that is kept to the comments before it, and None to the comments at the end.

    The key of a line of the grid is its index in the grid. The key of a caption is its `subject`.
    """
    lines, sketch = text.split("\n"), read_strictly(art_lines(text))
    captions = read_captions(lines, sketch)
    unused = {*captions.unused, *(found.line for found in captions.findings)}
    comments: dict[object, list[str]] = {}
    pending: list[str] = []
    grid_lines = 0
    for index, line in enumerate(map(str.strip, lines)):
        if line.startswith(COMMENT) or index + 1 in unused:
            pending.append(line if line.startswith(COMMENT) else f"{COMMENT} {line}")
        elif not line and pending and pending[-1]:
            pending.append("")
        elif line and index >= sketch.span.start:
            key = grid_lines if index in sketch.span else subject(line)
            grid_lines += index in sketch.span
            if key in kept and pending:
                comments.setdefault(key, []).extend(pending)
                pending = []
    return comments | {None: pending}
