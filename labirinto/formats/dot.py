"""Writing DOT for Graphviz, with each crossroads pinned to its position. DOT is never read."""

from labirinto.common.language import _
from labirinto.common.text import one_line
from labirinto.formats.protocol import Written, lost_extras
from labirinto.layout.plan import plan
from labirinto.layout.positions import shortened
from labirinto.maze import Maze
from labirinto.narrator import story

_INCHES_PER_CELL = 0.8
_LONGEST_GAP = 20


def write(maze: Maze) -> Written:
    """The maze as DOT. A correct passage is a plain line, and a faulty one is a dashed arrow."""
    sheet = plan(maze)
    cells, hazards = shortened(sheet.cells, _LONGEST_GAP), maze.hazards()
    title = " - ".join(filter(None, (maze.name, maze.author)))
    lines = [
        "graph labirinto {",
        f"  graph [layout=neato, label={_quoted(title)}, labelloc=t];",
        "  node [shape=circle, style=filled, fillcolor=white, width=0.5, fixedsize=true];",
    ]
    for number, (column, row) in sorted(cells.items()):
        style = [f'pos="{column * _INCHES_PER_CELL:.1f},{-row * _INCHES_PER_CELL:.1f}!"']
        if number in hazards:
            style.append("shape=diamond, fillcolor=salmon, width=0.7, height=0.7")
        elif number == maze.exit:
            style.append("shape=square, fillcolor=skyblue")
        elif number == maze.start:
            style.append("shape=doublecircle, fillcolor=palegreen")
        if told := story(maze, number):
            style.append(f"tooltip={_quoted(' '.join(told))}")
        lines.append(f"  {number} [{', '.join(style)}];")
    for here, ways in sorted(sheet.corridors.items()):
        lines += [f"  {here} -- {ways[way]};" for way in ("S", "L") if way in ways]
    for here, way, there in sheet.broken:
        lines.append(f"  {here} -- {there} [label={way}, dir=forward, style=dashed, color=red];")
    loss = _(
        "DOT is only for viewing: it leaves out the intro, and labirinto does not read it back."
    )
    return Written("\n".join([*lines, "}\n"]).encode(), [loss, *lost_extras(maze)])


def _quoted(text: str) -> str:
    escaped = one_line(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{escaped}"'
