"""The whole page: title, map, legend, compass and the list of faults."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil, sqrt
from typing import NamedTuple, TypeVar

from matplotlib.axes import Axes

from labirinto.analysis.routes import solve
from labirinto.checks import check
from labirinto.common.findings import Finding
from labirinto.common.language import _, ngettext, numeral
from labirinto.formats import json_file
from labirinto.formats.signature import pack_maze
from labirinto.maze import Maze
from labirinto.maze.compass import STEP
from labirinto.views.diagram import appendix, style
from labirinto.views.diagram.defaults import stock_settings
from labirinto.views.diagram.embedding import embed
from labirinto.views.diagram.files import Page
from labirinto.views.diagram.floor_plan import MOST_NUMBERED, FloorPlan
from labirinto.views.diagram.heat import Heat, colours
from labirinto.views.diagram.pen import PagePen, Pen, Point, text_width, wrap

_NARROWEST = 40  # ems, an em being the size of the legend's text
_MOST_FAULTS_LISTED = 6
_NOT_MARKED = ("padded-count", "unknown-key")

AnyPen = TypeVar("AnyPen", bound=Pen)


class Diagram(NamedTuple):
    """The page, the map on it, and whatever the user should be told about them."""

    page: Page
    floor_plan: FloorPlan
    notes: list[str]


class Key(NamedTuple):
    """An entry of the legend: its words, and how to draw its sample at a point and a size."""

    label: str
    sample: Callable[[Pen, Point, float], None]


@stock_settings()
def compose(
    maze: Maze,
    *,
    solution: bool = False,
    heat: bool = False,
    trail: Sequence[int] = (),
    source: str = "",
    titled: bool = True,
    with_faults: bool = True,
) -> Diagram:
    """Build the diagram that `draw` returns.

    `source` is a file name to print under the title, for a PDF of many mazes. With `titled=False`,
    the diagram has no title and does not store its maze, which suits a picture inside a web page.
    With `with_faults=False`, faults are neither ringed nor listed, which suits a player's map.
    """
    floor_plan = FloorPlan(maze)
    headings = _headings(maze, source) if titled else ("",)
    faults = _faults(maze) if with_faults else []
    pen, notes = _draw(PagePen, floor_plan, headings, faults, solution, heat, trail)
    if titled and floor_plan.numbered:
        pen.page.appendix = partial(appendix.pages, appendix.words_of(maze))
        pen.page.pack_maze = "" if trail else pack_maze(json_file.write(maze).data)
    return Diagram(pen.page, floor_plan, notes)


@stock_settings()
def compose_on(axes: Axes, maze: Maze, *, solution: bool, heat: bool, trail: Sequence[int]) -> None:
    """Draw the same diagram on an axes of the user's figure."""
    floor_plan = FloorPlan(maze)
    new_pen, faults = partial(Pen, axes), _faults(maze)
    pen, _unused = _draw(new_pen, floor_plan, _headings(maze), faults, solution, heat, trail)
    embed(pen, floor_plan)


def _faults(maze: Maze) -> list[Finding]:
    return [found for found in check(maze) if found.crossroads and found.code not in _NOT_MARKED]


def _headings(maze: Maze, source: str = "") -> tuple[str, ...]:
    return maze.name or _("Maze"), maze.author, source


def _draw(
    new_pen: Callable[[int, int], AnyPen],
    floor_plan: FloorPlan,
    headings: Sequence[str],
    faults: list[Finding],
    solution: bool,
    heat: bool,
    trail: Sequence[int],
) -> tuple[AnyPen, list[str]]:
    """Draw everything with a pen of the size that it needs. Return it, and notes for the user."""
    maze = floor_plan.maze
    solvable = solution and maze.start in maze.graph and maze.exit in maze.graph
    route = found.route if solvable and (found := solve(maze)) else ()
    scale = Heat(maze) if heat else None
    keys = _keys(maze, route, trail, heat=heat, faulty=bool(faults))
    pen = _frame(new_pen, headings, floor_plan, keys, scale, faults)
    floor_plan.draw_corridors(pen)
    floor_plan.draw_wrong_passages(pen)
    floor_plan.draw_route(pen, trail, style.TRAIL)
    floor_plan.draw_route(pen, route, style.SOLUTION)
    if scale:
        floor_plan.draw_heat(pen, scale)
    floor_plan.draw_rings(pen, {n for found in faults for n in found.crossroads if n in maze.graph})
    floor_plan.draw_crossroads(pen, scale)
    return pen, _notes(floor_plan, faults, solution and not route)


def _notes(floor_plan: FloorPlan, faults: list[Finding], unsolved: bool) -> list[str]:
    notes = []
    if faults:
        notes.append(
            _("The maze has faults, marked in the diagram. labirinto check explains them.")
        )
    if unsolved:
        notes.append(_("There is no way from the start to the exit, so none is marked."))
    if not floor_plan.numbered:
        message = _("Above {limit} crossroads, the numbers are left out.")
        notes.append(message.format(limit=numeral(MOST_NUMBERED)))
    elif not floor_plan.legible:
        notes.append(
            _(
                "The maze is so spread out that its numbers are too small to read in a PNG. "
                "Use SVG or PDF, and zoom in."
            )
        )
    return notes


def _keys(
    maze: Maze, route: Sequence[int], trail: Sequence[int], *, heat: bool, faulty: bool
) -> list[Key]:
    def badge(look: style.Badge, pen: Pen, at: Point, size: float) -> None:
        pen.badge(look, [at], size)

    def line(colour: str, pen: Pen, at: Point, size: float) -> None:
        ends = (at[0] - size / 3, at[1]), (at[0] + size / 3, at[1])
        pen.lines([ends], size / 3, colour, capstyle="round")

    def ring(pen: Pen, at: Point, size: float) -> None:
        pen.stamp(style.disc(0.36), [at], size, style.FAULT, outline=size / 11)

    start, exit_ = style.ends(heat=heat)
    keys = [Key(_("Start"), partial(badge, start)), Key(_("Exit"), partial(badge, exit_))]
    if maze.hazards():
        keys.append(Key(_("Hazard"), partial(badge, style.HAZARD)))
    if route:
        moves = len(route) - 1
        label = ngettext("Shortest way ({count} move)", "Shortest way ({count} moves)", moves)
        keys.append(Key(label.format(count=numeral(moves)), partial(line, style.SOLUTION)))
    if trail:
        keys.append(Key(_("Way taken"), partial(line, style.TRAIL)))
    return [*keys, Key(_("Fault"), ring)] if faulty else keys


def _frame(
    new_pen: Callable[[int, int], AnyPen],
    headings: Sequence[str],
    floor_plan: FloorPlan,
    keys: list[Key],
    heat: Heat | None,
    faults: list[Finding],
) -> AnyPen:
    """Draw everything except the map, and set `floor_plan.origin` to where the map goes."""
    map_width, map_height = floor_plan.size
    em = max(17, min(sqrt(map_width * map_height), map_width) / 56)
    margin, width = 2 * em, max(map_width, _NARROWEST * em)
    title = wrap(headings[0], 1.8 * em, width, 3, "bold")
    byline = [line for text in headings[1:] for line in wrap(text, em, width, 2)]
    heading = margin + (2.3 * len(title) + 1.5 * len(byline) + 0.9) * em
    places = _flow(keys, em, width - 7 * em)
    legend = places[-1][1] + 2.1 * em + (5 * em if heat else 0)
    foot = heading + map_height + 1.2 * em
    notes = foot + max(legend, 5.2 * em)
    listed = _fault_lines(faults, 0.85 * em, width)
    pen = new_pen(ceil(width + 2 * margin), ceil(notes + 1.3 * em * len(listed) + margin * 0.6))

    for index, line in enumerate(title):
        pen.text(line, (margin, margin + (0.8 + 2.3 * index) * em), 1.8 * em, weight="bold")
    for index, line in enumerate(byline):
        middle = margin + (2.3 * len(title) + 1.5 * index + 0.6) * em
        pen.text(line, (margin, middle), em, style.FAINT_INK)
    for key, (x, y) in zip(keys, places, strict=True):
        key.sample(pen, (margin + x + 0.8 * em, foot + y + em), 1.8 * em)
        pen.text(key.label, (margin + x + 2 * em, foot + y + em), em)
    if heat:
        _heat_scale(pen, heat, (margin, foot + legend - 4.6 * em), em)
    _compass(pen, (margin + width - 2.5 * em, foot + 2.4 * em), em)
    for index, line in enumerate(listed):
        pen.text(line, (margin, notes + (0.7 + 1.3 * index) * em), 0.85 * em, style.FAULT)
    floor_plan.origin = round(margin + (width - map_width) / 2), round(heading)
    return pen


def _flow(keys: list[Key], em: float, width: float) -> list[Point]:
    """The position of each entry of the legend. Entries wrap like the words of a paragraph."""
    places, x, y = [], 0.0, 0.0
    for key in keys:
        needed = 2 * em + text_width(key.label, em)
        if x and x + needed > width:
            x, y = 0, y + 2.1 * em
        places.append((x, y))
        x += needed + 1.6 * em
    return places


def _fault_lines(faults: list[Finding], size: float, width: float) -> list[str]:
    messages = [found.message for found in faults[:_MOST_FAULTS_LISTED]]
    if len(faults) > len(messages):
        messages.append(_("labirinto check lists all {count} faults.").format(count=len(faults)))
    return [line for message in messages for line in wrap(f"• {message}", size, width, 3)]


def _compass(pen: Pen, centre: Point, em: float) -> None:
    pen.stamp(style.NEEDLE, [centre], 1.35 * em, style.ROCK)
    pen.stamp(style.NORTH_POINT, [centre], 1.35 * em, style.INK)
    for way, (dx, dy) in STEP.items():
        at = centre[0] + 2 * em * dx, centre[1] + 2 * em * dy
        pen.text(way, at, 0.9 * em, weight="bold", horizontalalignment="center")


def _heat_scale(pen: Pen, heat: Heat, corner: Point, em: float) -> None:
    (left, top), tiles = corner, 200
    length, middle = 21 * em, top + 2.1 * em
    pen.text(_("Chance of winning from there, walking at random"), (left, top + 0.6 * em), em)
    pen.stamp(style.square(0.5), [(left + 0.8 * em, middle)], 1.1 * em, style.HOPELESS)
    levels = [tile / tiles for tile in range(tiles + 1)]
    points = [(left + 5 * em + level * length, middle) for level in levels]
    pen.stamp(style.square(0.5), points, 1.1 * em, colours(levels))
    labels = {left + 5 * em + level * length: label for level, label in heat.ticks.items()}
    for x, label in (labels | {left + 0.8 * em: _("none")}).items():
        pen.text(label, (x, middle + 1.3 * em), 0.8 * em, horizontalalignment="center")
