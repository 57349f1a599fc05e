"""Writing a maze as one HTML page that plays it in any browser, with no network.

Python works out every text and every legal move in advance, and stores them in a table. The page's
script only looks them up, so the rules of the game are not written twice.
"""

import html
import json
from base64 import b64encode
from pathlib import Path
from string import Template
from typing import Any
from zlib import crc32

from labirinto import narrator
from labirinto.common.language import in_portuguese
from labirinto.common.text import one_line, printable
from labirinto.formats.protocol import Written, lost_extras
from labirinto.game import Game, outcome_at
from labirinto.maze import Maze
from labirinto.maze.compass import DIRECTIONS
from labirinto.views.diagram.files import to_png, to_svg
from labirinto.views.diagram.pen import Point
from labirinto.views.diagram.sheet import Diagram, compose

_MOST_IN_SVG = 2_000  # crossroads; above this a phone shows a PNG much sooner
_LEGIBLE_CELL = 48  # pixels on the screen
_GENERATED = "labirinto generate "  # an author that starts like this is hidden from players


def write(maze: Maze) -> Written:
    """The page. The maze must be playable."""
    Game.begin(maze)
    with in_portuguese():
        diagram = compose(maze, for_player=True)
    places = {n: _place(maze, n, diagram.floor_plan.point(n)) for n in sorted(maze.graph)}
    table = {
        # A game in progress is kept under this name, so an edited maze begins afresh.
        "id": f"labirinto-{crc32(json.dumps([maze.start, places]).encode())}",
        "start": maze.start,
        "walls": {way: narrator.wall(way) for way in DIRECTIONS},
        "gaveUp": narrator.VERDICTS["gave-up"],
        "places": places,
    }
    text = Template(_part("page.html")).substitute(
        _map(diagram),
        style=_part("page.css"),
        script=_part("page.js"),
        name=html.escape(one_line(maze.name) or "Labirinto"),
        author="" if maze.author.startswith(_GENERATED) else html.escape(one_line(maze.author)),
        intro=html.escape(printable(maze.intro) or narrator.STOCK_INTRO),
        longest_status=narrator.paths(DIRECTIONS),
        # With no "<" left in it, no text can end the script element or open a comment.
        table=json.dumps(table, separators=(",", ":")).replace("<", "\\u003c"),
    )
    return Written(text.encode(), lost_extras(maze))


def _part(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _map(diagram: Diagram) -> dict[str, object]:
    """The picture, its size, and the size at which its numbers can be read on a phone."""
    page, floor_plan, _notes = diagram
    small = len(floor_plan.maze.graph) <= _MOST_IN_SVG
    kind, picture = ("svg+xml", to_svg(page)) if small else ("png", to_png(page))
    zoom = min(1, _LEGIBLE_CELL / floor_plan.cell)
    return {
        "map": f"data:image/{kind};base64,{b64encode(picture).decode()}",
        "cell": round(max(floor_plan.cell, 8)),
        "width": round(page.bbox.width),
        "height": round(page.bbox.height),
        "legible_width": round(zoom * page.bbox.width),
        "legible_height": round(zoom * page.bbox.height),
    }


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
