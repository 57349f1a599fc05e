"""Whether the maze can be drawn: `impossible-geometry` and `passages-cross`."""

from collections.abc import Iterator

from labirinto.common.findings import Finding
from labirinto.common.language import _, listing
from labirinto.layout.faces import crossed_face, trace_faces
from labirinto.layout.orders import OrderCycle, order_cycles
from labirinto.layout.positions import collisions, false_passages, shared_cells
from labirinto.layout.skeleton import skeletons
from labirinto.maze import Maze
from labirinto.maze.compass import OPPOSITE, Cell, Passage, Passages, bearing, name, without


def geometry_findings(maze: Maze, passages: Passages) -> Iterator[Finding]:
    """The faults that keep these two-sided passages from being drawn.

    The positions in `at` are checked where they are given. If any is missing, we also look for
    faults that every possible drawing would have.
    """
    cells = maze.attribute("at")
    false = false_passages(passages, cells)
    if len(cells) < len(passages):
        yield from _in_any_drawing(maze, passages)
    elif false and (cycles := order_cycles(passages)):
        # The directions cannot be drawn at any positions, so report them instead.
        yield from (_cycle_finding(maze, cycle) for cycle in cycles)
        return
    misplaced = _misplaced(passages, false)
    for number, wrong in misplaced.items():
        yield _false_position(maze, passages, cells, number, wrong)
    if len(cells) == len(passages):
        doubtful = [Passage(n, *side) for n in misplaced for side in passages[n].items()]
        trusted = {n: cell for n, cell in cells.items() if n not in misplaced} if false else cells
        yield from _collisions(maze, without(passages, doubtful), trusted)


def _in_any_drawing(maze: Maze, passages: Passages) -> Iterator[Finding]:
    for part in skeletons(passages):
        face = crossed_face(trace_faces(part))
        if face is None:
            continue
        if cycles := order_cycles({number: passages[number] for number in part.numbers}):
            yield from (_cycle_finding(maze, cycle) for cycle in cycles)
            continue
        numbers = _without_branches([part.numbers[dart // 4] for dart in face.darts])
        message = _(
            "However the maze is drawn, passages cross near {numbers}. "
            "Put a crossroads where they meet, or correct a direction."
        ).format(numbers=listing(numbers))
        yield Finding.warning("passages-cross", message, numbers, maze.source.line(numbers[0]))


def _without_branches(walk: list[int]) -> tuple[int, ...]:
    """The crossroads of a closed walk, without the dead-end branches that it goes in and out of."""
    rim: list[int] = []
    for number in [*walk, walk[0]]:
        if rim[-2:-1] == [number]:
            rim.pop()
        else:
            rim.append(number)
    return tuple(dict.fromkeys(rim))


def _cycle_finding(maze: Maze, cycle: OrderCycle) -> Finding:
    here, way, _there = cycle.circle[0]
    steps = [_("{a} to {b}").format(a=step.here, b=step.there) for step in cycle.circle]
    message = _(
        "This loop cannot be drawn: it goes {way} from {steps}, never goes {back}, and yet "
        "returns to {first}. Correct one of its directions."
    ).format(way=name(way), steps=listing(steps), back=name(OPPOSITE[way]), first=here)
    numbers = dict.fromkeys(n for step in cycle.circle for n in (step.here, step.there))
    return Finding.error(
        "impossible-geometry", message, tuple(numbers), maze.source.line(here, way)
    )


def _misplaced(passages: Passages, false: list[Passage]) -> dict[int, list[Passage]]:
    """Choose a few crossroads to blame for the passages whose direction contradicts `at`.

    Returns each blamed crossroads with the wrong passages that it accounts for.
    """
    suspects: dict[int, list[Passage]] = {}
    for here, way, there in false:
        suspects.setdefault(here, []).append(Passage(here, way, there))
        suspects.setdefault(there, []).append(Passage(there, OPPOSITE[way], here))
    blamed: dict[int, list[Passage]] = {}
    # Blame first the crossroads with the most wrong passages, then the one with the fewest in all.
    for number in sorted(suspects, key=lambda n: (-len(suspects[n]), len(passages[n]))):
        if wrong := [passage for passage in suspects[number] if passage.there not in blamed]:
            blamed[number] = wrong
    return blamed


def _false_position(
    maze: Maze, passages: Passages, cells: dict[int, Cell], number: int, wrong: list[Passage]
) -> Finding:
    _here, way, there = wrong[0]
    fault = _("{a} goes {way} to {b}, but {b} at {to} is not straight {way} of {a} at {at}.")
    fault = fault.format(
        a=number, b=there, way=name(way), at=list(cells[number]), to=list(cells[there])
    )
    around = {way: cells[n] for way, n in passages[number].items() if n in cells}
    column = next((x for way, (x, _y) in around.items() if way in "NS"), cells[number][0])
    row = next((y for way, (_x, y) in around.items() if way in "LO"), cells[number][1])
    if all(bearing((column, row), cell) == way for way, cell in around.items()):
        remedy = _('Did you mean "at": {cell} for {a}?').format(cell=[column, row], a=number)
    else:
        remedy = _('Correct "at" or the direction: "at" is [column, row], and rows grow southward.')
    numbers = tuple(dict.fromkeys((number, *(passage.there for passage in wrong))))
    line = maze.source.line(number, "at")
    return Finding.error("impossible-geometry", f"{fault} {remedy}", numbers, line)


def _collisions(maze: Maze, passages: Passages, cells: dict[int, Cell]) -> Iterator[Finding]:
    def finding(message: str, *numbers: int) -> Finding:
        return Finding.warning("passages-cross", message, numbers, maze.source.line(numbers[0]))

    for numbers in shared_cells(cells):
        message = _('{numbers} share the cell {cell}. Give each its own "at".')
        cell = list(cells[numbers[0]])
        yield finding(message.format(numbers=listing(numbers), cell=cell), *numbers)
    overruns, crossings = collisions(passages, cells)
    for (a, _way, b), c in overruns:
        message = _(
            "The passage from {a} to {b} runs through {c}. Make it stop there, or move {c}."
        )
        yield finding(message.format(a=a, b=b, c=c), a, b, c)
    for (a, _east, b), (c, _south, d), crossed in crossings:
        message = _(
            "The passage from {a} to {b} crosses the one from {c} to {d} at {cell}. "
            "Put a crossroads there, or move one of them."
        )
        yield finding(message.format(a=a, b=b, c=c, d=d, cell=list(crossed)), a, b, c, d)
