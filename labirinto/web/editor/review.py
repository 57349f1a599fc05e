"""What `check` and `analyze` say of a maze, arranged as a list of things to do."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from labirinto.analysis.clues import clue_spots, clue_tip, unwarned
from labirinto.analysis.routes import solve
from labirinto.analysis.walker import difficulty, odds
from labirinto.analysis.words import chance_words, difficulty_word
from labirinto.checks import examine
from labirinto.common.findings import Finding
from labirinto.common.language import _, ngettext
from labirinto.maze import MIN_CROSSROADS, Maze

State = Literal["done", "error", "warning", "tip"]


class Item(NamedTuple):
    """A line of the list: a goal, or a finding that belongs to none, and where it is on the map."""

    state: State
    title: str
    detail: str = ""
    crossroads: Sequence[int] = ()


def review(maze: Maze) -> dict[str, object]:
    """All that the page shows beside the board."""
    count, findings = examine(maze, MIN_CROSSROADS)
    solution = solve(maze)
    passed = not any(found.is_error for found in findings)
    return {
        "count": count,
        "needed": MIN_CROSSROADS,
        "passed": passed,
        "items": [item._asdict() for item in _items(maze, count, findings)],
        "route": solution.route if solution else (),
        **_difficulty(maze, len(solution.moves) if solution else None),
    }


def _items(maze: Maze, count: int, findings: list[Finding]) -> list[Item]:
    lacking = MIN_CROSSROADS - count
    more = ngettext(
        "{count} to go. Every corner, junction and dead end is one.",
        "{count} to go. Every corner, junction and dead end is one.",
        lacking,
    )
    # A finding's own advice is kept unless it is about a file.
    goals = {
        "too-few-crossroads": (
            _("Join {count} crossroads to the start").format(count=MIN_CROSSROADS),
            more.format(count=lacking),
        ),
        "exit-unreachable": (_("Open a way to the exit"), ""),
        "no-hazard": (
            _("Place a hazard"),
            "" if maze.hazards() else _("Dead ends are the best places."),
        ),
    }
    by_code = {found.code: found for found in findings}
    return [
        *(_goal(title, advice, by_code.get(code)) for code, (title, advice) in goals.items()),
        _clues(maze, has_hazard="no-hazard" not in by_code),
        *(Item(f.severity, "", f.message, f.crossroads) for f in findings if f.code not in goals),
    ]


def _goal(title: str, advice: str, obstacle: Finding | None) -> Item:
    if obstacle is None:
        return Item("done", title)
    return Item(obstacle.severity, title, advice or obstacle.message, obstacle.crossroads)


def _clues(maze: Maze, has_hazard: bool) -> Item:
    title = _("Tip: a clue before each hazard")
    if hazards := unwarned(maze):
        return Item("tip", title, clue_tip(hazards), clue_spots(hazards))
    return Item("done" if has_hazard else "tip", title)


def _difficulty(maze: Maze, moves: int | None) -> dict[str, str]:
    if moves is None:
        return {"difficulty": "-", "odds": _("It shows once the exit can be reached.")}
    chance = odds(maze.graph, maze.start, maze.hazards() | {maze.exit}).endings[maze.exit]
    figures = _("Moves in the shortest win: {moves}. Chance of winning at random: {chance}.")
    return {
        "difficulty": difficulty_word(difficulty(chance)),
        "odds": figures.format(moves=moves, chance=chance_words(chance)),
    }
