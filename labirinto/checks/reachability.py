"""Where a player can get to, and the findings that depend on it."""

from collections.abc import Iterator

from labirinto.analysis.routes import reach, way_to
from labirinto.common.findings import Finding
from labirinto.common.language import _, listing, ngettext
from labirinto.maze import Maze
from labirinto.maze.compass import is_straight, one_sided, without


class Reachability:
    """Which crossroads can be reached from the start, if the author's typos are forgiven.

    A one-sided passage counts in both directions, and a missing crossroads still links those that
    lead to it. `mismatches` reports both faults; without this, one typo would also make everything
    behind it unreachable.

    `joined` has the crossroads that passages connect to the start. `walkable` has those that a
    player can reach without going past a hazard or the exit.
    """

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.stated = maze.stated_passages()
        self.lone = one_sided(self.stated)
        self.two_sided = without(self.stated, self.lone)
        self.hazards = maze.hazards()
        self.has_start = maze.start in self.stated
        start, graph = maze.start, maze.graph
        if self.lone or not self.has_start:
            graph = graph.copy()
            graph.add_node(start)
            graph.add_edges_from(edge for a, _way, b in self.lone for edge in ((a, b), (b, a)))
        self.walkable = reach(graph, start, (self.hazards | {maze.exit}) - {start})
        self.joined = reach(graph, start)
        # The count that is reported is strict: it goes only through crossroads that exist.
        missing = graph.nodes - self.stated.keys()
        existing = reach(graph, start, missing).keys() - missing if missing else self.joined
        self.joined_count = len(existing)

    @property
    def exit_blocked(self) -> bool:
        return self.maze.exit in self.stated and self.maze.exit not in self.walkable


def reachability_findings(walk: Reachability, minimum: int) -> Iterator[Finding]:
    """The findings about the start, the exit, and what lies between."""
    yield from _endpoints(walk)
    yield from _size(walk, minimum)
    if walk.has_start:
        yield from _exit_unreachable(walk)
        yield from _unreachable_crossroads(walk)
        yield from _no_hazard(walk)


def _endpoints(walk: Reachability) -> Iterator[Finding]:
    maze = walk.maze

    def about(key: str, number: int, message: str) -> tuple[str, tuple[int], int | None]:
        line = maze.source.lines.get(key) or maze.source.line(number)
        return message.format(number=number), (number,), line

    if maze.start not in walk.stated:
        message = _("The start is {number}, but there is no such crossroads. Correct the number.")
        yield Finding.error("unknown-crossroads", *about("start", maze.start, message))
    if maze.exit not in walk.stated:
        message = _("The exit is {number}, but there is no such crossroads. Correct the number.")
        yield Finding.error("unknown-crossroads", *about("exit", maze.exit, message))
    if maze.start == maze.exit:
        message = _("{number} is both the start and the exit. Choose another exit.")
        yield Finding.error("bad-endpoint", *about("exit", maze.exit, message))
    if maze.start in walk.hazards:
        message = _("The start, {number}, is a hazard. Move the start or the hazard.")
        yield Finding.error("bad-endpoint", *about("start", maze.start, message))
    if maze.exit in walk.hazards and maze.exit != maze.start:
        message = _("The exit, {number}, is a hazard. Move the exit or the hazard.")
        yield Finding.error("bad-endpoint", *about("exit", maze.exit, message))


def _size(walk: Reachability, minimum: int) -> Iterator[Finding]:
    """Report `too-few-crossroads`, or `padded-count` if the minimum is met only by padding."""
    real = [n for n in walk.joined if n in walk.stated] if walk.has_start else walk.stated
    if len(real) < minimum:
        message = ngettext(
            "Only {count} crossroads is joined to the start; the minimum is {minimum}. "
            "Add {lacking} more: junctions, corners and dead ends all count.",
            "Only {count} crossroads are joined to the start; the minimum is {minimum}. "
            "Add {lacking} more: junctions, corners and dead ends all count.",
            len(real),
        )
        lacking = minimum - len(real)
        yield Finding.error(
            "too-few-crossroads", message.format(count=len(real), minimum=minimum, lacking=lacking)
        )
    elif walk.has_start:
        yield from _padded_count(walk, list(real), minimum)


def _padded_count(walk: Reachability, joined: list[int], minimum: int) -> Iterator[Finding]:
    """Warn if the minimum is met only by counting crossroads that add nothing to the game."""
    maze = walk.maze
    in_doubt = {number for here, _way, there in walk.lone for number in (here, there)}
    exempt = walk.hazards | {maze.start, maze.exit} | in_doubt
    # A blocked exit is reported already, so do not also complain of what lies behind the block.
    walkable = walk.joined if walk.exit_blocked else walk.walkable
    padding, count = [], 0
    for number in joined:
        if number in exempt or (number in walkable and not is_straight(walk.stated[number])):
            count += 1
            if count >= minimum:
                return
        else:
            padding.append(number)
    padding.sort()
    message = padding_template().format(minimum=minimum, numbers=listing(padding), count=count)
    if padding:
        yield Finding.warning("padded-count", message, tuple(padding), maze.source.line(padding[0]))


def padding_template() -> str:
    """The warning on plain points, which the referee gives too."""
    return _(
        "The minimum of {minimum} is met only by counting {numbers}, which are in the middle "
        "of a straight corridor or cannot be reached. That leaves {count}. Add junctions, "
        "corners or dead ends."
    )


def _exit_unreachable(walk: Reachability) -> Iterator[Finding]:
    maze = walk.maze
    if not walk.exit_blocked:
        return
    if maze.exit in walk.joined:
        between = way_to(walk.joined, maze.exit)[1:-1]
        numbers = tuple(number for number in between if number in walk.hazards)
        message = _(
            "Every way from the start ({start}) to the exit ({exit}) meets a hazard; the shortest "
            "is blocked at {numbers}. Move that hazard, or open a way round it."
        )
    else:
        numbers = (maze.exit,)
        message = _("Walls cut the exit ({exit}) off from the start ({start}). Open a passage.")
    message = message.format(start=maze.start, exit=maze.exit, numbers=listing(numbers))
    yield Finding.error("exit-unreachable", message, numbers, maze.source.line(numbers[0]))


def _unreachable_crossroads(walk: Reachability) -> Iterator[Finding]:
    lost = sorted(walk.stated.keys() - walk.walkable.keys() - {walk.maze.exit})
    walled = _(
        "No player can ever stand on {numbers}: walls are in the way. "
        "Open a passage, or remove what is cut off."
    )
    hidden = _(
        "No player can ever stand on {numbers}: a hazard or the exit ends the game first. "
        "Open another passage, or remove what is cut off."
    )
    for message, joined in (walled, False), (hidden, True):
        if numbers := tuple(number for number in lost if (number in walk.joined) == joined):
            line = walk.maze.source.line(numbers[0])
            message = message.format(numbers=listing(numbers))
            yield Finding.warning("unreachable-crossroads", message, numbers, line)


def _no_hazard(walk: Reachability) -> Iterator[Finding]:
    if not walk.hazards:
        message = _(
            "No player can lose: there is no hazard. Put one at a dead end, "
            'with an X in a drawing or a "hazard" in JSON.'
        )
        yield Finding.warning("no-hazard", message)
    elif walk.hazards.isdisjoint(walk.walkable):
        message = _("No player can lose: no hazard can be reached. Open a passage to one.")
        yield Finding.warning("no-hazard", message)
