"""Generating mazes: carve a tree, trim it to size, open loops, then add hazards and texts."""

from collections.abc import Container, Iterator
from itertools import count
from typing import Any, Literal

from labirinto.checks.sameness import fingerprint
from labirinto.common.chance import Chance, fresh_seed
from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.generation.carving import ALGORITHMS
from labirinto.generation.hazards import far_apart, place_hazards
from labirinto.generation.shaping import shape
from labirinto.generation.texts import write_texts
from labirinto.maze import Maze, limit_crossroads

# Some shapes cannot have the requested difficulty, so we try several. For each try, this is the
# least distance from the start to the exit, as a fraction of the maze's longest route.
_SHARES_OF_LONGEST_WAY = (1.0,) * 4 + (0.75,) * 4 + (0.5,) * 16
_REPEATS_ALLOWED = 100


def generate(
    crossroads: int = 50,
    *,
    hazards: int | None = None,
    loops: int | None = None,
    difficulty: Literal["easy", "medium", "hard"] | None = None,
    algorithm: str = "backtracker",
    seed: int | None = None,
) -> Maze:
    """A new maze with exactly these counts. Its `author` is the command that makes it again.

    Args:
        crossroads: how many junctions, corners and dead ends.
        hazards: by default a tenth of the crossroads, or as many as the difficulty takes.
        loops: by default one for every 25 crossroads.
        difficulty: "easy", "medium" or "hard", as `analyze` must rate it.
        algorithm: "backtracker", "prim", "kruskal" or "wilson".
        seed: the same seed gives the same maze.

    >>> len(labirinto.generate(60, loops=0, seed=1).undirected.edges)
    59
    """
    seed = fresh_seed() if seed is None else seed
    loops = crossroads // 25 if loops is None else loops
    wanted = max(crossroads // 10, crossroads > 4) if hazards is None else hazards
    _check_request(crossroads, wanted, loops, algorithm, difficulty)
    options = {
        "crossroads": crossroads,
        "hazards": hazards,
        "loops": loops,
        "difficulty": difficulty,
        "algorithm": algorithm,
        "seed": seed,
    }
    flags = " ".join(f"--{flag} {value}" for flag, value in options.items() if value is not None)
    chance = Chance(seed)
    for share in _SHARES_OF_LONGEST_WAY:
        graph, loop_ends = shape(crossroads, wanted + 2, loops, algorithm, chance)
        start, exit_ = far_apart(graph, 1 if difficulty == "hard" else share)
        deadly = place_hazards(graph, start, exit_, wanted, difficulty, hazards is None, chance)
        if deadly is not None:
            setting = write_texts(graph, start, exit_, deadly, loop_ends, chance)
            author = f"labirinto generate {flags}"
            return Maze(graph, start, exit_, setting.name, author, setting.intro)
    message = _(
        "With --hazards {hazards}, no maze of this size and that difficulty was found. "
        "Change the number of hazards, or leave it out."
    )
    raise InputError(message.format(hazards=wanted))


def generate_unlike(names: Container[str], **order: Any) -> Maze:
    """A random maze whose name is not in `names`. `order` holds the arguments of `generate`.

    The name comes from the setting, which the seed determines, so we try new seeds until one fits.
    """
    maze = generate(**order)
    while maze.name in names:
        maze = generate(**order)
    return maze


def different_mazes(first_seed: int, **order: Any) -> Iterator[Maze]:
    """Generate mazes from consecutive seeds, skipping any that is a copy of an earlier one."""
    seen: set[bytes | None] = set()
    for tried in count():
        if tried - len(seen) > _REPEATS_ALLOWED:
            raise InputError(_("There are too few different mazes this small. Add crossroads."))
        maze = generate(**order, seed=first_seed + tried)
        if (mark := fingerprint(maze)) not in seen:
            seen.add(mark)
            yield maze


def _check_request(
    crossroads: int, hazards: int, loops: int, algorithm: str, difficulty: str | None
) -> None:
    limit_crossroads(crossroads)
    if algorithm not in ALGORITHMS or difficulty not in (None, "easy", "medium", "hard"):
        message = _(
            "The algorithm must be one of {algorithms}, and the difficulty must be easy, medium "
            "or hard."
        )
        raise InputError(message.format(algorithms=", ".join(ALGORITHMS)))
    if crossroads < 2 or min(hazards, loops) < 0:
        raise InputError(_("A maze takes at least 2 crossroads, and no count can be negative."))
    # A corridor has two dead ends, and each junction adds at most two more. So a maze of n
    # crossroads has at most (2n + 2) / 3 dead ends, and the start and the exit take two of them.
    if 3 * hazards + 4 > 2 * crossroads:
        message = _(
            "The start, the exit and each of the {hazards} hazards need a dead end, and a "
            "maze of {crossroads} crossroads cannot have that many. Ask for fewer hazards or "
            "more crossroads."
        )
        raise InputError(message.format(hazards=hazards, crossroads=crossroads))
    if difficulty in ("medium", "hard") and hazards == 0:
        raise InputError(_("A maze without hazards cannot be lost, so it is always easy."))
