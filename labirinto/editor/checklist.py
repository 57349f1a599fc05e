"""What `check` and `analyze` say of the maze, arranged as a list of things to do."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from labirinto.analysis.clues import clue_spots, clue_tip, unwarned
from labirinto.analysis.phrases import chance_words, difficulty_word
from labirinto.analysis.routes import Solution, solve
from labirinto.analysis.walker import difficulty, odds
from labirinto.checks import examine
from labirinto.common.errors import InputError
from labirinto.common.findings import Finding
from labirinto.common.language import _, ngettext
from labirinto.editor.board import Board
from labirinto.editor.edits import can_open
from labirinto.editor.files import File
from labirinto.editor.fitting import with_line
from labirinto.maze import Maze
from labirinto.maze.compass import OPPOSITE, Passage

ItemState = Literal["done", "error", "warning", "tip"]
CheckOutcome = Literal["passes", "warned", "unsaved", "fails"]

_ABOUT_PASSAGES = (
    "unmatched-passage",
    "unknown-crossroads",
    "impossible-geometry",
    "passages-cross",
)


class Item(NamedTuple):
    """A line of the list: a goal or a finding, and where it is on the map."""

    state: ItemState
    title: str
    detail: str = ""
    crossroads: Sequence[int] = ()
    fixes: Sequence[dict[str, object]] = ()  # for each button, its label and its request


def checklist(board: Board, file: File, minimum: int, *, is_saved: bool) -> dict[str, object]:
    """Everything that the page shows beside the map. If the board is saved, the file is checked."""
    maze = file.maze if is_saved and file.maze else board.maze
    count, findings = examine(maze, minimum)
    if file.protected_because and file.maze and not is_saved:
        findings += file.maze.source.findings
    solution = None
    with suppress(InputError):  # the start or the exit is not there, which is among the findings
        solution = solve(maze)
    by_code = {found.code: found for found in findings}
    goals = {
        "too-few-crossroads": _size_goal(by_code, count, minimum),
        "exit-unreachable": _exit_goal(by_code, solution, board),
        "no-hazard": _hazard_goal(by_code, maze),
    }
    others = [found for found in findings if found.code not in (*goals, "padded-count")]
    faults = list(_finding_items(board, others))
    items = [
        *(item for item in faults if item.state == "error"),
        *goals.values(),
        _clue_tip(maze, by_code),
        *(item for item in faults if item.state == "warning"),
    ]
    return {
        "count": count,
        "needed": minimum,
        "verdict": _verdict(findings, is_saved and file.maze is not None),
        "items": [item._asdict() for item in items],
        "route": solution.route if solution else (),
        **_difficulty(board, solution),
    }


def _verdict(findings: list[Finding], is_saved: bool) -> CheckOutcome:
    if any(found.is_error for found in findings):
        return "fails"
    if not is_saved:
        return "unsaved"
    return "warned" if findings else "passes"


def _size_goal(by_code: dict[str, Finding], count: int, minimum: int) -> Item:
    title = _("Join {count} crossroads to the start").format(count=minimum)
    if "too-few-crossroads" not in by_code:
        return _goal(title, by_code.get("padded-count"))
    advice = ngettext(
        "{count} to go. Every corner, junction and dead end is one.",
        "{count} to go. Every corner, junction and dead end is one.",
        minimum - count,
    )
    return Item("error", title, advice.format(count=minimum - count))


def _exit_goal(by_code: dict[str, Finding], solution: Solution | None, board: Board) -> Item:
    title = _("Open a way to the exit")
    if "exit-unreachable" in by_code:
        return _goal(title, by_code["exit-unreachable"])
    if not (solution and solution.moves):
        return Item("error", title)  # another finding has the cause, such as a one-sided passage
    if board.faulty and not solve(replace(board, faulty=frozenset()).maze):
        return Item("error", title, _("The only way goes through a wall, where the arrow is."))
    return Item("done", title)


def _hazard_goal(by_code: dict[str, Finding], maze: Maze) -> Item:
    title = _("Place a hazard")
    if not maze.hazards():  # the finding's own advice is about typing in a file
        return Item("warning", title, _("Dead ends are the best places."))
    return _goal(title, by_code.get("no-hazard"))


def _goal(title: str, obstacle: Finding | None) -> Item:
    if obstacle is None:
        return Item("done", title)
    return Item(obstacle.severity, title, obstacle.message, obstacle.crossroads)


def _clue_tip(maze: Maze, by_code: dict[str, Finding]) -> Item:
    title = _("Tip: a clue before each hazard")
    if maze.start not in maze.graph or "no-hazard" in by_code:
        return Item("tip", title)
    if hazards := unwarned(maze):
        return Item("tip", title, clue_tip(hazards), clue_spots(hazards))
    return Item("done", title)


def _finding_items(board: Board, findings: list[Finding]) -> Iterator[Item]:
    """An item for each finding, and one for each faulty passage that no finding mentions."""
    unexplained = set(board.faulty)
    for found in findings:
        numbers = set(found.crossroads) if found.code in _ABOUT_PASSAGES else set()
        passages = [p for p in sorted(board.faulty) if {p.here, p.there} <= numbers]
        fixes = _fixes(board, passages)
        unexplained -= {*passages, *_facing(board, passages)}
        detail = found.message if numbers or found.crossroads else with_line(found)
        yield Item(found.severity, "", detail, found.crossroads, fixes)
    for passage in _one_for_each_pair(sorted(unexplained)):
        message = _("The passage from {a} to {b} is in the file, but is not dug on the map.")
        detail = message.format(a=passage.here, b=passage.there)
        yield Item("warning", "", detail, (passage.here, passage.there), _fixes(board, [passage]))


def _fixes(board: Board, passages: list[Passage]) -> list[dict[str, object]]:
    """The buttons that mend these faulty passages, by digging them or by removing them."""

    def button(label: str, action: str, passage: Passage) -> dict[str, object]:
        request = {"do": action, "passage": passage}
        return {"label": label.format(a=passage.here, b=passage.there), "request": request}

    straight = [p for p in (*passages, *_facing(board, passages)) if can_open(board, p)]
    return [
        *(button(_("Dig from {a} to {b}"), "open", p) for p in _one_for_each_pair(straight)),
        *(button(_("Remove {a} → {b}"), "remove", p) for p in _one_for_each_pair(passages)),
    ]


def _facing(board: Board, passages: list[Passage]) -> list[Passage]:
    """The faulty passages that come from the other direction, such as 4 → 5 for 5 → 6.

    That happens when 6 was typed in place of 4.
    """
    sides = {(passage.here, passage.way) for passage in passages}
    return [p for p in sorted(board.faulty) if (p.there, OPPOSITE[p.way]) in sides]


def _one_for_each_pair(passages: Sequence[Passage]) -> Collection[Passage]:
    return {frozenset((p.here, p.there)): p for p in reversed(passages)}.values()


def _difficulty(board: Board, solution: Solution | None) -> dict[str, str]:
    maze = board.maze
    if board.faulty:
        return {"difficulty": "-", "odds": _("It shows once the faulty passages are settled.")}
    if solution is None:
        return {"difficulty": "-", "odds": _("It shows once the exit can be reached.")}
    chance = odds(maze.graph, maze.start, maze.hazards() | {maze.exit}).endings[maze.exit]
    figures = _("Moves in the shortest win: {moves}. Chance of winning at random: {chance}.")
    return {
        "difficulty": difficulty_word(difficulty(chance)),
        "odds": figures.format(moves=len(solution.moves), chance=chance_words(chance)),
    }
