"""The map that a player sees in the terminal after a game, with the way that they walked.

It is made of tiles. Cell (x, y) is tile (2x, 2y), and the tiles between cells are wall or passage.
"""

from collections.abc import Sequence
from itertools import pairwise, product

from labirinto.common.text import Styled
from labirinto.layout.plan import plan
from labirinto.layout.positions import shortened
from labirinto.maze import Maze
from labirinto.maze.compass import Cell

Tile = str | Styled  # two characters, which look about square

WALL, FLOOR = "▒▒", "  "
WALKED = Styled("··", "cyan")
START, EXIT, HAZARD = Styled("I ", "green"), Styled("F ", "green"), Styled("X ", "red")
NOT_TAKEN = Styled("? ", "yellow")
STOP = "@"
LEGEND = "I início   F saída   X perigo   ·· o seu caminho   @ onde você parou"
LEGEND_OF_WALK = "I início   X perigo   ·· o seu caminho   ? não explorado   @ onde você parou"
CROPPED = "Só coube parte do mapa. Para vê-lo inteiro, jogue com --trail mapa.png."

_MOST_ROWS = 101  # of tiles


def draw(
    maze: Maze, trail: Sequence[int], width: int, *, reveal: bool = True
) -> tuple[list[list[Tile]], bool]:
    """The rows of tiles, and whether they all fit in `width` characters.

    If they do not, the rows show the part where the trail ends. Without `reveal`, they show only
    what the player touched: the way walked, its walls, and the openings that were not taken.
    """
    drawn = plan(maze)
    at = {number: (2 * x, 2 * y) for number, (x, y) in shortened(drawn.cells, 1).items()}
    corridors = {(here, there) for here, ways in drawn.corridors.items() for there in ways.values()}
    # A draft's faulty passage is no corridor, so only its ends show as walked.
    walked = _floor(corridors & set(pairwise(trail)), at) | {at[number] for number in trail}
    floor = _floor(corridors, at) | set(at.values())

    marks = {maze.start: START, maze.exit: EXIT} | dict.fromkeys(maze.hazards(), HAZARD)
    last = marks.get(trail[-1], WALKED)
    marks[trail[-1]] = Styled(last.text[0] + STOP, last.colour)
    tiles: dict[Cell, Tile] = dict.fromkeys(floor, FLOOR if reveal else NOT_TAKEN)
    tiles |= dict.fromkeys(walked, WALKED)
    tiles |= {at[number]: mark for number, mark in marks.items() if number in at}

    known = floor if reveal else walked
    stop_x, stop_y = at[trail[-1]]
    all_xs, all_ys = _span({x for x, _y in known}), _span({y for _x, y in known})
    xs, ys = _window(all_xs, stop_x, width // len(WALL)), _window(all_ys, stop_y, _MOST_ROWS)
    touched = {(x + dx, y + dy) for x, y in walked for dx, dy in product((-1, 0, 1), repeat=2)}
    rows = [
        [tiles.get((x, y), WALL) if reveal or (x, y) in touched else FLOOR for x in xs] for y in ys
    ]
    return rows, (xs, ys) == (all_xs, all_ys)


def _floor(passages: set[tuple[int, int]], at: dict[int, Cell]) -> set[Cell]:
    return {tile for here, there in passages for tile in _stretch(at[here], at[there])}


def _span(lines: set[int]) -> range:
    """These rows or columns of tiles, and one more at each side for the walls."""
    return range(min(lines) - 1, max(lines) + 2)


def _window(every: range, middle: int, most: int) -> range:
    """At most `most` of the rows or columns, round the one in the `middle`."""
    first = max(0, min(every.index(middle) - most // 2, len(every) - most))
    return every[first : first + most]


def _stretch(one_end: Cell, other_end: Cell) -> list[Cell]:
    """The tiles of a straight corridor."""
    (left, top), (right, bottom) = sorted((one_end, other_end))
    return list(product(range(left, right + 1), range(top, bottom + 1)))
