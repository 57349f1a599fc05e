"""The faces of a maze: the regions of the plane that its passages enclose.

The directions alone determine the faces, so they can be traced before any position is known.
`skeleton.py` defines *dart* and *heading*.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from labirinto.layout.skeleton import WALL, Skeleton

_TURNS = (1, 0, -1, -2)  # right, straight on, left, back


class Face(NamedTuple):
    """The boundary of a face, walked by always turning as far right as possible.

    `turns[i]` is the turn made after `darts[i]`, in right angles clockwise.
    """

    darts: list[int]
    turns: list[int]


class Constraint(NamedTuple):
    """Going along `heading`, crossroads `first` must come strictly before `second`."""

    first: int
    heading: int
    second: int


def trace_faces(part: Skeleton) -> list[Face]:
    """All the faces. Each dart belongs to exactly one."""
    leads_to = part.leads_to
    done = [there == WALL for there in leads_to]
    faces = []
    for dart in range(len(leads_to)):
        if done[dart]:
            continue
        darts, turns = [], []
        while not done[dart]:
            done[dart] = True
            darts.append(dart)
            there, heading = leads_to[dart], dart % 4
            for turn in _TURNS:
                dart = 4 * there + (heading + turn) % 4
                if leads_to[dart] != WALL:
                    turns.append(turn)
                    break
        faces.append(Face(darts, turns))
    return faces


def crossed_face(faces: list[Face]) -> Face | None:
    """A face that proves that passages must cross, or None if they need not.

    In a drawing without crossings, the turns add up to +4 right angles round each inner face, and
    to -4 round the single outer face. The converse holds too, because these sums imply Euler's
    formula. We return the smallest face whose sum is wrong, so that the fault is easy to find.
    """
    by_size = sorted(faces, key=lambda face: len(face.darts))
    outer = [face for face in by_size if sum(face.turns) == -4]
    odd = [face for face in by_size if abs(sum(face.turns)) != 4]
    if odd or len(outer) > 1:
        return (odd or outer)[0]
    return by_size[-1] if by_size and not outer else None


def extensions(part: Skeleton, face: Face) -> Iterator[Constraint]:
    """The constraints on the order of columns and rows that keep the face from crossing itself.

    At each left turn or dead end, imagine extending the passage straight ahead. The extension ends
    on the first later side at which the walk's turns add up to one right turn. These extensions cut
    the face into rectangles, which cannot overlap. An extension lies in the column or row of its
    passage, so it needs no coordinate of its own, and only adds constraints.
    """
    leads_to = part.leads_to
    waiting: list[tuple[int, int, int]] = []  # corner, its heading, the rotation that stops it
    last_hit: dict[int, int] = {}  # by dart, the latest corner whose line ends on it
    rotation = 0
    # A corner late in the walk may end on a side early in it, hence the second lap.
    for first_lap in True, False:
        for dart, turn in zip(face.darts, face.turns, strict=True):
            here, heading = divmod(dart, 4)
            while waiting and waiting[-1][2] == rotation:
                corner, towards, _rotation = waiting.pop()
                yield Constraint(corner, towards, here)
                yield Constraint(last_hit.get(dart, here), heading, corner)
                yield Constraint(corner, heading, leads_to[dart])
                last_hit[dart] = corner
            if first_lap and turn < 0:
                waiting.append((leads_to[dart], heading, rotation + 1))
            rotation += turn
    # The remaining extensions meet no side. They run in parallel to a frame round the whole part.
    for (earlier, towards, _stop), (later, heading, _next) in pairwise(waiting + waiting[:1]):
        if towards == heading and earlier != later:
            yield Constraint(later, (heading + 1) % 4, earlier)
