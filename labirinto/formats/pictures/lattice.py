"""Finding the square grid that a picture's walls stand on.

Each guess is drawn again and compared with the picture, so a wrong one is refused, not used.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from labirinto.formats.sketches.sketch import Sketch, block_grid, wall_grid
from labirinto.grid import limit_cells

Ink = NDArray[np.bool_]
Indexes = NDArray[np.intp]

_SMALLEST = 3  # blocks a side
_MISFIT = 0.02  # the share of pixels that may disagree with the grid
_CLOSED = 0.7  # the share of the outer wall that must be there


def find_grid(ink: Ink) -> Sketch | None:
    """The grid of a picture cropped to its outer wall, or None if it has none."""
    rim = np.concatenate([ink[:2].any(0), ink[-2:].any(0), ink[:, :2].any(1), ink[:, -2:].any(1)])
    if min(ink.shape) < _SMALLEST or ink.all() or rim.mean() < _CLOSED:
        return None
    wall = min(_usual_run(ink), _usual_run(ink.T))
    width, height = _usual_run(~ink), _usual_run(~ink.T)
    corridor = min(width, height)
    narrow, wide = sorted((wall, corridor))
    if wide < 1.3 * narrow or (wide - narrow == 1 and narrow > 1):
        return _blocks(ink, narrow) or _thin_walls(ink, wall, corridor, corridor)
    thin = _thin_walls(ink, wall, width, height) or _thin_walls(ink, wall, corridor, corridor)
    # Corridors may be a few blocks wide, but at many, each pixel would pass for a block.
    return thin or (_blocks(ink, narrow) if wide <= 3 * narrow else None)


def _usual_run(mask: Ink) -> int:
    """The shortest length that is common among runs along the rows: a wall's or a corridor's."""
    sample = mask[:: max(1, len(mask) // 499) | 1]
    edges = np.flatnonzero(np.diff(np.pad(sample, ((0, 0), (1, 1))).ravel()))
    lengths = edges[1::2] - edges[::2]
    # Weighing by the square root keeps slivers along a ragged edge from passing for it.
    counts = np.bincount(lengths, weights=np.sqrt(lengths), minlength=2)
    return max(1, int(np.argmax(counts * 3 >= counts.max())))


def _blocks(ink: Ink, unit: int) -> Sketch | None:
    rows, columns = _block_count(ink.T, unit), _block_count(ink, unit)
    height, width = ink.shape
    if min(rows, columns) < _SMALLEST or not 0.8 < (height / rows) / (width / columns) < 1.25:
        return None
    limit_cells(columns, rows)
    centres = np.ix_(_centres(height, rows), _centres(width, columns))
    solid = ink[centres]
    cell_of = (np.arange(height) + 0.5) * rows / height, (np.arange(width) + 0.5) * columns / width
    redrawn = solid[np.ix_(*(cells.astype(np.intp) for cells in cell_of))]
    if not _fits(ink, redrawn, slack=int(unit > 3 or height % rows > 0 or width % columns > 0)):
        return None
    # At one pixel a block anything fits, but a maze is not mostly open floor or solid rock.
    floor = ~solid
    open_squares = floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1]
    if unit == 1 and solid.size > 10_000 and open_squares.sum() > floor.sum() / 2:
        return None
    return block_grid([row.tobytes() for row in solid])


def _block_count(ink: Ink, unit: int) -> int:
    """The number of blocks across that puts the picture's edges nearest to their boundaries."""
    width = len(ink.T)
    weights = (ink[:, 1:] != ink[:, :-1]).sum(axis=0)
    edges = np.flatnonzero(weights) + 1
    if unit == 1 or (not (edges % unit).any() and width % unit == 0):
        return width // unit

    def misfit(count: int) -> float:
        blocks = edges * count / width
        return float(np.abs(blocks - blocks.round()) @ weights[edges - 1])

    return min(range(max(1, width // (unit + 2)), width // (unit - 1) + 2), key=misfit)


def _centres(pixels: int, count: int) -> Indexes:
    return ((np.arange(count) + 0.5) * pixels / count).astype(np.intp)


def _thin_walls(ink: Ink, wall: int, width: int, height: int) -> Sketch | None:
    corridor = min(width, height)
    upright = wall + corridor // 2 + 1  # longer than a wall is thick
    xs, ys = _wall_lines(ink, upright, wall + width), _wall_lines(ink.T, upright, wall + height)
    if xs is None or ys is None:
        return None
    limit_cells(len(xs), len(ys))
    # A wall's middle is found to within a pixel, which is all the width of a hairline.
    near = ndimage.maximum_filter(ink, 3) if corridor > 4 else ink
    across = near[np.ix_(ys, (xs[:-1] + xs[1:]) // 2)]
    down = near[np.ix_((ys[:-1] + ys[1:]) // 2, xs)]
    redrawn = np.zeros_like(ink)
    for y, x in np.argwhere(across):
        redrawn[ys[y], xs[x] : xs[x + 1] + 1] = True
    for y, x in np.argwhere(down):
        redrawn[ys[y] : ys[y + 1] + 1, xs[x]] = True
    posts = np.zeros_like(ink)
    posts[np.ix_(ys, xs)] = True
    outer = max(wall, 2 * int(max(xs[0], ys[0])) + 1)
    reach = outer + (3 if corridor > 6 else 1 - outer % 2)
    strays = ink & ~ndimage.maximum_filter(redrawn | posts, reach)
    holes = redrawn & ~near
    if strays.sum() > _MISFIT * ink.sum() or holes.sum() > _MISFIT * redrawn.sum():
        return None
    return wall_grid(across.tolist(), down.tolist())


def _wall_lines(ink: Ink, length: int, rough_pitch: int) -> Indexes | None:
    """The middle of each column where walls run down, or None if they are not evenly spaced."""
    upright = ndimage.minimum_filter1d(ink, length, axis=0, mode="constant").any(axis=0)
    edges = np.flatnonzero(np.diff(np.pad(upright, 1)))
    middles = (edges[::2] + edges[1::2] - 1) / 2
    if len(middles) < 2:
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


def _fits(ink: Ink, redrawn: Ink, slack: int) -> bool:
    """Whether the two agree, apart from `slack` pixels along the edges of the walls."""
    size = 2 * slack + 1
    strays = ink & ~ndimage.maximum_filter(redrawn, size)
    holes = ~ink & ndimage.minimum_filter(redrawn, size)
    return bool(strays.sum() + holes.sum() <= _MISFIT * ink.sum())
