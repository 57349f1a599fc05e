"""One HTML page that plays the maze in any browser, with no network. Written only.

Every word and rule is worked out here, into a table; the page's script only walks it.
"""

import html
import json
from base64 import b64encode
from pathlib import Path
from string import Template
from typing import Any

from labirinto import narrator
from labirinto.common.language import in_portuguese
from labirinto.common.text import one_line, printable
from labirinto.compass import DIRECTIONS
from labirinto.diagram.files import to_png, to_svg
from labirinto.diagram.pen import Point
from labirinto.diagram.sheet import compose
from labirinto.formats.protocol import Written
from labirinto.game import Game, outcome_at
from labirinto.maze import Maze

_MOST_IN_SVG = 2_000  # crossroads; above this a phone shows a PNG much sooner


def write(maze: Maze) -> Written:
    """The page. The maze must be playable."""
    Game.begin(maze)
    with in_portuguese():
        page, floor_plan, _notes = compose(maze)
    page.parcel = ""
    kind, picture = (
        ("svg+xml", to_svg(page)) if len(maze.graph) <= _MOST_IN_SVG else ("png", to_png(page))
    )
    table = {
        "start": maze.start,
        "walls": {way: narrator.wall(way) for way in DIRECTIONS},
        "gaveUp": narrator.VERDICTS["gave-up"],
        "places": {n: _place(maze, n, floor_plan.point(n)) for n in sorted(maze.graph)},
    }
    template = Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))
    text = template.substitute(
        name=html.escape(one_line(maze.name) or "Labirinto"),
        author=html.escape(one_line(maze.author)),
        intro=html.escape(printable(maze.intro) or narrator.STOCK_INTRO),
        # With no "<" left in it, no text can end the script element or open a comment.
        table=json.dumps(table, separators=(",", ":")).replace("<", "\\u003c"),
        map=f"data:image/{kind};base64,{b64encode(picture).decode()}",
        size=f"{page.bbox.width:.0f} {page.bbox.height:.0f}",
        stroke=f"{max(floor_plan.cell / 2, 4):.0f}",
    )
    return Written(text.encode(), [])


def _place(maze: Maze, number: int, point: Point) -> dict[str, Any]:
    game = Game(maze, number, outcome=outcome_at(maze, number))
    ways = maze.ways(number)
    return {
        "story": printable("\n".join(narrator.story(maze, number))),
        "ways": {way: ways[way] for way in game.directions},
        "status": narrator.VERDICTS[game.outcome]
        if game.outcome
        else narrator.paths(game.directions),
        "end": game.outcome,
        "point": f"{point[0]:.0f},{point[1]:.0f}",
    }
