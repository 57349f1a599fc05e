"""Finding hazards that the player gets no warning of. This is advice; `check` ignores it."""

from labirinto.analysis.routes import reach
from labirinto.common.language import _, listing, ngettext
from labirinto.maze import Maze


def unwarned(maze: Maze) -> dict[int, list[int]]:
    """The hazards with no clue before them, each with the textless crossroads that lead to it."""
    hazards = maze.hazards()
    ends = hazards | {maze.exit}
    silent = {
        number
        for number in reach(maze.graph, maze.start, ends)
        if number not in ends and not maze.graph.nodes[number].get("text")
    }
    before = {n: sorted(silent.intersection(maze.graph.predecessors(n))) for n in sorted(hazards)}
    return {hazard: numbers for hazard, numbers in before.items() if numbers}


def clue_spots(hazards: dict[int, list[int]]) -> list[int]:
    """The crossroads where the clues for these unwarned hazards would go."""
    return sorted({number for numbers in hazards.values() for number in numbers})


def clue_tip(hazards: dict[int, list[int]]) -> str:
    """A message that names these hazards and suggests where to add clues."""
    lack = ngettext(
        "Hazard {numbers} has no clue just before it.",
        "Hazards {numbers} have no clue just before them.",
        len(hazards),
    ).format(numbers=listing(list(hazards), 6))
    remedy = _("A sound or a smell at {numbers} would give the player a chance.")
    return f"{lack} {remedy.format(numbers=listing(clue_spots(hazards), 6))}"
