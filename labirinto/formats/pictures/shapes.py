"""Telling a picture's walls from its margins, title, frame and the writing in its cells."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from labirinto.formats.pictures.lattice import usual_run
from labirinto.formats.pictures.pixels import Mask
from labirinto.maze import limit_crossroads


class Shapes:
    """The connected pieces of a picture's mask."""

    def __init__(self, mask: Mask) -> None:
        self.mask = mask
        self._labels, count = ndimage.label(mask, structure=np.ones((3, 3)))
        limit_crossroads(count)  # each separate piece of wall adds crossroads round it
        found = ndimage.find_objects(self._labels)
        corners = [(rows.start, cols.start, rows.stop, cols.stop) for rows, cols in found]
        self._boxes = np.array(corners, dtype=np.intp).reshape(-1, 4)
        self._spans = (self._boxes[:, 2:] - self._boxes[:, :2]).max(axis=1)
        self._is_big = self._spans * 4 >= self._spans.max(initial=0)
        # The box round the big shapes leaves out margins, titles and arrows.
        big = self._boxes[self._is_big] if len(self._boxes) else np.zeros((1, 4), np.intp)
        (top, left), (bottom, right) = big[:, :2].min(axis=0), big[:, 2:].max(axis=0)
        self.box = slice(top, bottom), slice(left, right)

    def _only(self, chosen: Mask) -> Mask:
        return np.insert(chosen, 0, False)[self._labels]

    def walls(self) -> Iterator[Mask]:
        """Guesses at the walls. The first leave out small shapes, which may be writing."""
        counts = {len(self._spans)}
        if not self._is_big.all():
            floor = ~self._only(self._is_big)[self.box]
            # Without the free-standing walls, a corridor may seem several cells wide.
            corridor = min(usual_run(floor), usual_run(floor.T))
            for cells in 1, 2, 3:
                is_wall = self._is_big | (self._spans >= 0.9 * corridor / cells)
                if (count := int(is_wall.sum())) not in counts:
                    counts.add(count)
                    yield self._only(is_wall)[self.box]
        yield self.mask[self.box]

    def inside_frame(self) -> Iterator[Mask]:
        """The mask without its tallest shape, if that is only a line round the others."""
        if len(self._boxes) > 1:
            tallest = int(np.argmax(self._boxes[:, 2] - self._boxes[:, 0]))
            top, left, bottom, right = self._boxes[tallest]
            rows, columns = (bottom - top) // 20 + 1, (right - left) // 20 + 1
            inside = self._labels[top + rows : bottom - rows, left + columns : right - columns]
            if not (inside == tallest + 1).any():
                yield self.mask & (self._labels != tallest + 1)
