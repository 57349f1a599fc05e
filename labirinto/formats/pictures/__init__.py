"""Clean pictures of mazes on a square grid: blocks at any scale, or thin walls."""

from collections.abc import Iterable, Iterator

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.formats.pictures.faint_walls import FaintWallError
from labirinto.formats.pictures.lattice import find_grid
from labirinto.formats.pictures.pixels import Grey, Picture, binarize
from labirinto.formats.pictures.shapes import Shapes
from labirinto.formats.protocol import Content, Hints, NotAMazeError
from labirinto.formats.sketches.assembly import bare_maze
from labirinto.formats.sketches.sketch import Sketch
from labirinto.maze import Maze

# A dark border may be the outer wall or the background. If the fraction of dark pixels is below
# the first number, it is the wall. Above the second, it is more likely the background.
_THIN_WALLS, _DARK_GROUND = 0.4, 0.8


def read(content: Content, hints: Hints) -> Maze:
    """The maze in a picture."""
    grid = _likeliest_grid(binarize(content.data))
    if len(grid.gaps) != 2 and not (hints.start or hints.exit):
        message = _(
            "The outer wall needs two gaps, for the start and the exit, and has {count}. If the "
            "picture shows more than one maze, crop it; if not, add --start and --exit, each "
            "with a column,row (from 0,0 at the top left)."
        )
        raise NotAMazeError(message.format(count=len(grid.openings)))
    return bare_maze(grid, hints)


def _likeliest_grid(pictures: Iterable[Picture]) -> Sketch:
    """The first grid found that has two gaps in its outer wall, or else the first grid found."""
    first = None
    refusal: InputError = NotAMazeError(
        _(
            "The picture is not one clean maze: its walls do not fit a square grid inside an "
            "outer wall. Crop it to the maze alone, upright, with any writing clear of the walls."
        )
    )
    for picture in pictures:
        for shapes, grey, notes in _readings(picture):
            try:
                grid = _grid(shapes, grey, is_faded=picture.is_faded)
            except FaintWallError as error:
                refusal = error
                continue
            if grid:
                grid.notes += notes
                if len(grid.gaps) == 2:
                    return grid
                first = first or grid
        if first:
            return first
    raise refusal


def _readings(picture: Picture) -> Iterator[tuple[Shapes, Grey, list[str]]]:
    """Each guess at which pixels are walls: the dark ones, the light ones, or those in a frame."""
    mask, grey = picture.mask, picture.grey
    is_ringed = mask[[0, -1]].all() and mask[:, [0, -1]].all()
    darkness = mask.mean() if is_ringed else 0
    light = _("The light parts were taken for the walls.")
    if darkness > _DARK_GROUND:
        yield Shapes(~mask), ~grey, [light]
    yield (shapes := Shapes(mask)), grey, []
    if _THIN_WALLS < darkness <= _DARK_GROUND:
        yield Shapes(~mask), ~grey, [light]
    for inside in shapes.inside_frame():
        yield Shapes(inside), grey, []


def _grid(shapes: Shapes, grey: Grey, *, is_faded: bool) -> Sketch | None:
    mask, grey = shapes.mask[shapes.box], grey[shapes.box]
    grids = (find_grid(Picture(walls, grey, is_faded), mask & ~walls) for walls in shapes.walls())
    return next(filter(None, grids), None)
