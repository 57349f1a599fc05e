"""Warnings about a drawing's unused marks and gaps, and a note on how it was read."""

from collections.abc import Iterator

from labirinto.common.findings import Finding
from labirinto.common.language import _, listing, ngettext
from labirinto.formats.protocol import Hints
from labirinto.formats.sketches.marks import ARROWS, End
from labirinto.formats.sketches.sketch import Sketch
from labirinto.maze.compass import Cell


def add_warnings(grid: Sketch, hints: Hints, start: End, exit_: End, ends: list[Cell]) -> None:
    """Add warnings and notes to the grid. `ends` has the cells chosen as the start and the exit."""
    unused = [mark for mark in grid.marks if mark not in (start.name, exit_.name, *"IFXx")]
    grid.findings += _second_exits(grid, exit_, ends)
    if grid.is_strict:
        grid.findings += [*_unused_marks(grid, unused), *grid.outside_text]
        unused = []
    elif grid.outside_text:
        message = _("What stands beside the outer wall was not read, from line {line} on.")
        grid.notes.append(message.format(line=min(found.line or 0 for found in grid.outside_text)))
    if not (hints.start and hints.exit):
        _warn_of_gaps(grid, start, exit_)
    grid.notes[:0] = _legend(grid, hints, start, exit_, [m for m in unused if m not in ARROWS])


def _second_exits(grid: Sketch, exit_: End, ends: list[Cell]) -> Iterator[Finding]:
    """Warn of a second F. Several G are fine: mazes for robot contests have several goals."""
    message = _(
        'There is more than one "{mark}". The exit is the one in line {line}, '
        "and this one, at column {column}, has no effect. Keep one."
    )
    for cell in exit_.cells if exit_.name in "Ff" and not grid.wall else ():
        if cell not in ends:
            yield grid.mark_positions[cell, exit_.name].typo(
                message, mark=exit_.name, line=grid.lines[ends[-1][1]]
            )


def _unused_marks(grid: Sketch, marks: list[str]) -> Iterator[Finding]:
    message = _('"{mark}" at column {column} has no effect. Cells take a number, and I, F or X.')
    for mark in marks:
        for cell in grid.marks[mark]:
            if not (mark in ARROWS and any(cell in opening for opening in grid.openings)):
                yield grid.mark_positions[cell, mark].typo(message, mark=mark)


def _warn_of_gaps(grid: Sketch, start: End, exit_: End) -> None:
    """Report gaps in the outer wall that are neither the start nor the exit."""
    ends = {*start.cells, *exit_.cells}
    doors = {cell for opening in grid.openings if ends.intersection(opening) for cell in opening}
    message = _(
        "The outer wall is open at column {column}, which leads nowhere. Close the gap or, if"
        " the line is too short, add the missing characters."
    )
    grid.findings += [at.typo(message) for cell, at in grid.gaps_at if cell not in doors]
    others = [gap for gap in grid.gaps if gap not in doors and grid.wall]
    at_marks = [cell for cell, _position in grid.gaps_at if cell in doors and grid.is_strict]
    if gaps := others + at_marks:
        message = ngettext(
            "The gap in the outer wall at {cells} has no effect.",
            "The gaps in the outer wall at {cells} have no effect.",
            len(gaps),
        )
        grid.notes.append(message.format(cells=listing([f"({x},{y})" for x, y in gaps])))


def _legend(grid: Sketch, hints: Hints, start: End, exit_: End, unused: list[str]) -> list[str]:
    """One line that says how the drawing was read, unless nothing was in doubt."""
    names = (start.name + exit_.name).upper()
    if not (grid.wall or unused) and (names == "IF" or (hints.start and hints.exit)):
        return []
    several = len(exit_.cells) > 1
    parts = [_('wall "{name}"').format(name=grid.wall)] if grid.wall else []
    parts.append(_('start "{name}"').format(name=start.name))
    exit_part = _('exit at the nearest "{name}"') if several else _('exit "{name}"')
    parts.append(exit_part.format(name=exit_.name))
    if grid.hazards:
        parts.append(_('hazard "X"'))
    sentences = [_("Read with {legend}.").format(legend=listing(parts))]
    if unused:
        first = _('"{mark}" (from line {line})')
        marks = [first.format(mark=m, line=grid.lines[grid.marks[m][0][1]]) for m in unused]
        sentences.append(_("Taken for plain floor: {marks}.").format(marks=listing(marks)))
    if not (hints.start or hints.exit or several):
        swap = _("Add --start {exit} --exit {start} to swap the two.")
        sentences.append(swap.format(start=start.name, exit=exit_.name))
    return [" ".join(sentences)]
