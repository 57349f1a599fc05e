"""The whole page: title, map, legend, compass and the list of faults."""

from collections.abc import Sequence
from functools import partial
from math import ceil, sqrt
from typing import NamedTuple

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
from labirinto.views.diagram.pen import Pen, Point, text_width, wrap

_NARROWEST = 40  # ems, an em being the size of the legend's text
_MOST_FAULTS_LISTED = 6
_NOT_MARKED = ("padded-count", "unknown-key")


class Diagram(NamedTuple):
    """The page, the map on it, and whatever the user should be told about them."""

    page: Page
    floor_plan: FloorPlan
    notes: list[str]


@stock_settings
def compose(
    maze: Maze,
    *,
    solution: bool = False,
    heat: bool = False,
    trail: Sequence[int] = (),
    source: str = "",
    for_player: bool = False,
    axes: Axes | None = None,
) -> Diagram:
    """Build the diagram that `draw` returns, on a new page or on an `axes` of the user's figure.

    `source` is a file name to print under the title, for a PDF of many mazes. A diagram that is
    `for_player` goes inside the page to play in. It has no title, shows no faults, and does not
    store its maze.
    """
    floor_plan = FloorPlan(maze)
    headings = ("",) if for_player else (maze.name or _("Maze"), maze.author, source)
    faults = [] if for_player else _faults(maze)
    solvable = solution and maze.start in maze.graph and maze.exit in maze.graph
    route = found.route if solvable and (found := solve(maze)) else ()
    scale = Heat(maze) if heat else None
    legend = _legend(maze, route, trail, heat=heat, faulty=bool(faults))

    pen = _frame(axes, headings, floor_plan, legend, scale, faults)
    floor_plan.draw_corridors(pen)
    floor_plan.draw_wrong_passages(pen)
    floor_plan.draw_route(pen, trail, style.TRAIL)
    floor_plan.draw_route(pen, route, style.SOLUTION)
    if scale:
        floor_plan.draw_heat(pen, scale)
    floor_plan.draw_rings(pen, {n for found in faults for n in found.crossroads if n in maze.graph})
    floor_plan.draw_crossroads(pen, scale)

    if axes:
        embed(pen, floor_plan)
    elif floor_plan.numbered and not for_player:
        pen.page.appendix = partial(appendix.pages, maze)
        pen.page.packed_maze = "" if trail else pack_maze(json_file.write(maze).data)
    return Diagram(pen.page, floor_plan, _notes(floor_plan, faults, solution and not route))


def _faults(maze: Maze) -> list[Finding]:
    return [found for found in check(maze) if found.crossroads and found.code not in _NOT_MARKED]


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


def _legend(
    maze: Maze, route: Sequence[int], trail: Sequence[int], *, heat: bool, faulty: bool
) -> dict[str, style.Badge]:
    """The words and the sample of each thing that is on the map."""
    start, exit_ = style.ends(heat=heat)
    legend = {_("Start"): start, _("Exit"): exit_}
    if maze.hazards():
        legend[_("Hazard")] = style.HAZARD
    if route:
        moves = len(route) - 1
        label = ngettext("Shortest way ({count} move)", "Shortest way ({count} moves)", moves)
        legend[label.format(count=numeral(moves))] = style.Badge(style.DASH, style.SOLUTION)
    if trail:
        legend[_("Way taken")] = style.Badge(style.DASH, style.TRAIL)
    if faulty:
        legend[_("Fault")] = style.RING
    return legend


def _frame(
    axes: Axes | None,
    headings: Sequence[str],
    floor_plan: FloorPlan,
    legend: dict[str, style.Badge],
    heat: Heat | None,
    faults: list[Finding],
) -> Pen:
    """Make a pen of the size needed, and draw everything except the map.

    This also sets `floor_plan.origin` to where the map goes.
    """
    map_width, map_height = floor_plan.size
    em = max(17, min(sqrt(map_width * map_height), map_width) / 56)
    margin, width = 2 * em, max(map_width, _NARROWEST * em)
    title = wrap(headings[0], 1.8 * em, width, 3, "bold")
    byline = [line for text in headings[1:] for line in wrap(text, em, width, 2)]
    heading = margin + (2.3 * len(title) + 1.5 * len(byline) + 0.9) * em
    places = _flow(list(legend), em, width - 7 * em)
    legend_height = places[-1][1] + 2.1 * em + (5 * em if heat else 0)
    foot = heading + map_height + 1.2 * em
    notes = foot + max(legend_height, 5.2 * em)
    listed = _fault_lines(faults, 0.85 * em, width)
    pen = Pen(ceil(width + 2 * margin), ceil(notes + 1.3 * em * len(listed) + margin * 0.6), axes)

    for index, line in enumerate(title):
        pen.text(line, (margin, margin + (0.8 + 2.3 * index) * em), 1.8 * em, weight="bold")
    for index, line in enumerate(byline):
        middle = margin + (2.3 * len(title) + 1.5 * index + 0.6) * em
        pen.text(line, (margin, middle), em, style.FAINT_INK)
    for (label, sample), (x, y) in zip(legend.items(), places, strict=True):
        pen.badge(sample, [(margin + x + 0.8 * em, foot + y + em)], 1.8 * em)
        pen.text(label, (margin + x + 2 * em, foot + y + em), em)
    if heat:
        _heat_scale(pen, heat, (margin, foot + legend_height - 4.6 * em), em)
    _compass(pen, (margin + width - 2.5 * em, foot + 2.4 * em), em)
    for index, line in enumerate(listed):
        pen.text(line, (margin, notes + (0.7 + 1.3 * index) * em), 0.85 * em, style.FAULT)
    floor_plan.origin = round(margin + (width - map_width) / 2), round(heading)
    return pen


def _flow(labels: list[str], em: float, width: float) -> list[Point]:
    """The position of each entry of the legend. Entries wrap like the words of a paragraph."""
    places, x, y = [], 0.0, 0.0
    for label in labels:
        needed = 2 * em + text_width(label, em)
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
