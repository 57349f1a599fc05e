"""Detecting thin walls that are too faint to be sure of, so that none is silently missed."""

import numpy as np
from numpy.typing import NDArray

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.formats.pictures.pixels import Grey, Mask

Indexes = NDArray[np.intp]

_TRACE = 0.2  # the share of a wall's contrast that is no longer noise


class FaintWallError(InputError):
    """A wall is so faint that we cannot tell whether it is there."""

    def __init__(self, column: int, row: int) -> None:
        message = _(
            "A wall of the cell at {column},{row} is too faint or broken to be sure of. Use the "
            "picture at its full size, or draw it again with solid walls, all of one colour."
        )
        super().__init__(message.format(column=column, row=row))


def points_between(posts: Indexes, thickness: int) -> Indexes:
    """Five sample points along each wall, away from its corners. Column j is for wall j."""
    shares = np.linspace(0.15, 0.85, 5)[:, None]
    points: Indexes = (
        (posts[:-1] + thickness / 2 + shares * (np.diff(posts) - thickness)).round().astype(np.intp)
    )
    return points


def doubtful(grey: Grey, lines: Indexes, posts: Indexes, walls: Mask, thickness: int) -> Indexes:
    """The (line, position) of each inner opening that may be a faint wall.

    An opening is doubtful if it is darker than the floor on both sides of it.

    `walls[i, j]` runs along row `lines[i]` of the picture, from column `posts[j]` to the next.
    """
    inner, is_wall = lines[1:-1], walls[1:-1]
    if is_wall.all() or not is_wall.any():
        return np.empty((0, 2), np.intp)
    # Scaling without smoothing spaces hairlines unevenly, and drops whole lines without a trace.
    if thickness == 1 and np.ptp(np.diff(lines)) and not is_wall.any(axis=1).all():
        return np.argwhere(~walls.any(axis=1, keepdims=True))

    def along(offset: int) -> Grey:
        """The lightness, that far from each wall's line, at five points between its posts."""
        return grey[np.clip(inner + offset, 0, len(grey) - 1)][:, points_between(posts, thickness)]

    reach = min(thickness // 2 + 3, int(np.diff(lines).min()) // 2)
    floor = np.minimum(along(-reach), along(reach)).astype(np.int16)
    middle = np.minimum.reduce([along(offset) for offset in (-1, 0, 1)])
    contrast = np.sort((floor - middle).clip(0), axis=1)[:, 2]
    # On squared paper every opening has a faint line, so only a darker one than usual counts.
    usual = np.median(contrast[~is_wall])
    found = ~is_wall & (contrast > usual + _TRACE * np.median(contrast[is_wall]))
    return np.argwhere(np.pad(found, ((1, 1), (0, 0))))
