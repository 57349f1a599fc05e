"""Finding the square grid that a picture's walls stand on.

We guess a grid, draw its walls, and compare that drawing with the picture. A guess that does not
match is rejected.
"""

import numpy as np
from scipy import ndimage

from labirinto.common.language import _
from labirinto.formats.pictures.faint_walls import FaintWallError, Indexes, doubtful, points_between
from labirinto.formats.pictures.pixels import Mask, Picture
from labirinto.formats.sketches.sketch import Sketch, block_grid
from labirinto.maze.grid import limit_cells

_SMALLEST = 3  # the fewest blocks that a side of a maze can have
_MISFIT = 0.02  # the share of pixels that may disagree with the grid
_CLOSED = 0.7  # the share of the outer wall that must be there


def find_grid(picture: Picture, writing: Mask) -> Sketch | None:
    """The grid of a picture cropped to its outer wall, or None if it has none.

    `writing` has the small shapes, which were left out of the picture's mask.
    """
    mask = picture.mask
    if min(mask.shape) < _SMALLEST:
        return None
    rim = np.hstack([mask[:2].any(0), mask[-2:].any(0), mask[:, :2].any(1), mask[:, -2:].any(1)])
    if mask.all() or rim.mean() < _CLOSED:
        return None
    wall = min(usual_run(mask), usual_run(mask.T))
    width, height = usual_run(~mask), usual_run(~mask.T)
    corridor = min(width, height)
    narrow, wide = sorted((wall, corridor))
    if wide < 1.3 * narrow or (wide - narrow == 1 and narrow > 1):
        return _blocks(picture, writing, narrow) or _thin_walls(
            picture, writing, wall, corridor, corridor
        )
    # Cells need not be square; and in an open maze, most corridors are two cells wide.
    sizes = [(width, height), (corridor, corridor)]
    if (half := (corridor - wall) // 2) > 4 * wall:
        sizes.append((half, half))
    for size in dict.fromkeys(sizes):
        if grid := _thin_walls(picture, writing, wall, *size):
            return grid
    # Allow corridors up to three blocks wide. With smaller blocks, any picture would seem to fit.
    return _blocks(picture, writing, narrow) if wide <= 3 * narrow else None


def usual_run(mask: Mask) -> int:
    """The usual width of a wall or corridor: the shortest common length of a run of True pixels."""
    sample = mask[:: max(1, len(mask) // 499) | 1]
    edges = np.flatnonzero(np.diff(np.pad(sample, ((0, 0), (1, 1))).ravel()))
    lengths = edges[1::2] - edges[::2]
    # Weighing by the square root keeps the many tiny runs of a ragged edge from winning.
    counts = np.bincount(lengths, weights=np.sqrt(lengths), minlength=2)
    return max(1, int(np.argmax(counts * 3 >= counts.max())))


def _blocks(picture: Picture, writing: Mask, unit: int) -> Sketch | None:
    """Read the picture as square blocks about `unit` pixels wide, or return None if it is not."""
    mask = picture.mask
    # Blocks are never faint, and a shape that fills a block is not writing.
    if picture.is_faded or (
        writing.any() and ndimage.minimum_filter(writing, unit * 2 // 3 + 1).any()
    ):
        return None
    rows, columns = _block_count(mask.T, unit), _block_count(mask, unit)
    height, width = mask.shape
    if min(rows, columns) < _SMALLEST or not 0.8 < (height / rows) / (width / columns) < 1.25:
        return None
    limit_cells(columns, rows)
    centres = np.ix_(_centres(height, rows), _centres(width, columns))
    solid = mask[centres]
    cell_of = (np.arange(height) + 0.5) * rows / height, (np.arange(width) + 0.5) * columns / width
    redrawn = solid[np.ix_(*(cells.astype(np.intp) for cells in cell_of))]
    if not _fits(mask, redrawn, slack=int(unit > 3 or height % rows > 0 or width % columns > 0)):
        return None
    # At one pixel a block anything fits, but a maze is not mostly open floor or solid rock.
    floor = ~solid
    open_squares = floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1]
    if unit == 1 and solid.size > 10_000 and open_squares.sum() > floor.sum() / 2:
        return None
    return _noted(block_grid(_rows(solid)), writing)


def _block_count(mask: Mask, unit: int) -> int:
    """The number of blocks across whose boundaries best match where the picture changes colour."""
    width = len(mask.T)
    weights = (mask[:, 1:] != mask[:, :-1]).sum(axis=0)
    edges = np.flatnonzero(weights) + 1
    if unit == 1 or (not (edges % unit).any() and width % unit == 0):
        return width // unit

    def misfit(count: int) -> float:
        blocks = edges * count / width
        return float(np.abs(blocks - blocks.round()) @ weights[edges - 1])

    return min(range(max(1, width // (unit + 2)), width // (unit - 1) + 2), key=misfit)


def _centres(pixels: int, count: int) -> Indexes:
    return ((np.arange(count) + 0.5) * pixels / count).astype(np.intp)


def _thin_walls(
    picture: Picture, writing: Mask, wall: int, width: int, height: int
) -> Sketch | None:
    """Read the picture as thin walls round cells of this size, or return None if it is not."""
    mask, corridor = picture.mask, min(width, height)
    upright = wall + corridor // 2 + 1  # longer than a wall is thick
    xs, ys = _wall_lines(mask, upright, wall + width), _wall_lines(mask.T, upright, wall + height)
    if xs is None or ys is None:
        return None
    limit_cells(len(xs), len(ys))
    # A wall's middle may be off by a pixel, which is enough to miss a hairline, so widen the walls.
    near = ndimage.maximum_filter(mask, 3) if corridor > 4 else mask
    across = near[np.ix_(ys, (xs[:-1] + xs[1:]) // 2)]
    down = near[np.ix_((ys[:-1] + ys[1:]) // 2, xs)]
    if writing.any() and (_has_wall(writing, ys, xs) or _has_wall(writing.T, xs, ys)):
        return None
    redrawn = _lines(across, ys, xs, mask.shape) | _lines(down.T, xs, ys, mask.T.shape).T
    posts = np.zeros_like(mask)
    posts[np.ix_(ys, xs)] = True
    outer = max(wall, 2 * int(max(xs[0], ys[0])) + 1)
    reach = outer + (3 if corridor > 6 else 1 - outer % 2)
    elsewhere = ~ndimage.maximum_filter(redrawn | posts, reach)
    strays, holes = mask & elsewhere, redrawn & ~near
    if strays.sum() > _MISFIT * mask.sum() or holes.sum() > _MISFIT * redrawn.sum():
        return None
    if corridor > 4:
        for y, x in doubtful(picture.grey, ys, xs, across, wall)[:1]:
            raise FaintWallError(x, y)
        for x, y in doubtful(picture.grey.T, xs, ys, down.T, wall)[:1]:
            raise FaintWallError(x, y)
    return _noted(Sketch(_rows(across), _rows(down)), writing & elsewhere)


def _has_wall(writing: Mask, rows: Indexes, posts: Indexes) -> bool:
    """Whether what was taken for writing runs from post to post along one of these rows."""
    band = np.any(
        [writing[np.clip(rows + shift, 0, len(writing) - 1)] for shift in (-1, 0, 1)], axis=0
    )
    return bool(band[:, points_between(posts, 0)].all(axis=1).any())


def _lines(walls: Mask, rows: Indexes, posts: Indexes, shape: tuple[int, ...]) -> Mask:
    """The middle lines of the walls that run along these rows, from post to post."""
    drawn = np.zeros(shape, dtype=bool)
    drawn[rows, posts[0] : posts[-1]] = walls.repeat(np.diff(posts), axis=1)
    return drawn


def _rows(walls: Mask) -> list[bytes]:
    return [row.tobytes() for row in walls.astype(np.uint8)]


def _noted(grid: Sketch, writing: Mask) -> Sketch:
    """The grid, with a note if the picture has any writing."""
    if writing.any():
        grid.notes.append(
            _(
                "What is written in the cells was not read: the crossroads were numbered anew, "
                "and none is a hazard. Convert the picture to .txt, and mark them there."
            )
        )
    return grid


def _wall_lines(mask: Mask, length: int, rough_pitch: int) -> Indexes | None:
    """The middle of each column where walls run down, or None if they are not evenly spaced."""
    upright = ndimage.minimum_filter1d(mask, length, axis=0, mode="constant").any(axis=0)
    edges = np.flatnonzero(np.diff(np.pad(upright, 1)))
    middles = (edges[::2] + edges[1::2] - 1) / 2
    if len(middles) < 2:
        return None
    # Walls that run on beyond the last line are those of cells whose outer wall is missing.
    if max(edges[0], mask.shape[1] - edges[-1]) > rough_pitch * 0.75:
        return None
    gaps = np.diff(middles)
    cells = np.maximum(1, (gaps / rough_pitch).round())
    pitch = gaps.sum() / cells.sum()
    slack = max(1, pitch / 5)
    if np.abs(gaps - cells * pitch).max() > slack or abs(pitch - rough_pitch) > slack + 1:
        return None
    # A column with no wall at all leaves no trace, but its neighbours tell where it is.
    ranks = np.concatenate([[0], cells.cumsum()])
    lines: Indexes = np.interp(np.arange(ranks[-1] + 1), ranks, middles).astype(np.intp)
    return lines


def _fits(mask: Mask, redrawn: Mask, slack: int) -> bool:
    """Whether the two agree, apart from `slack` pixels along the edges of the walls."""
    size = 2 * slack + 1
    strays = mask & ~ndimage.maximum_filter(redrawn, size)
    holes = ~mask & ndimage.minimum_filter(redrawn, size)
    return bool(strays.sum() + holes.sum() <= _MISFIT * mask.sum())
