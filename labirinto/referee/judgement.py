"""The referee's work from end to end: find the controls, survey the maze, apply the rules."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.budget import GAMES, Budget, BudgetExceededError
from labirinto.autograder.judging.candidates import judge_best
from labirinto.autograder.judging.lines import ValidKeys, with_lines
from labirinto.autograder.judging.verdicts import (
    Judgement,
    Remark,
    Ruling,
    doubt,
    not_played,
    ruling,
    untried,
    without,
)
from labirinto.autograder.message import Message
from labirinto.autograder.runner.errors import NotPlayedError
from labirinto.autograder.runner.host import HostedProgram
from labirinto.autograder.runner.trace import TraceGame
from labirinto.autograder.runner.transcript import Play
from labirinto.common.errors import FilePath, InputError
from labirinto.compass import DIRECTIONS
from labirinto.game import Game
from labirinto.maze import MIN_CROSSROADS, Maze
from labirinto.referee.driving.controls import find_controls
from labirinto.referee.driving.lives import LivesPlayer
from labirinto.referee.driving.player import Player
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.interpreting.recovery import caveats, recover
from labirinto.referee.interpreting.soundness import NeverMovesError, NoMapError
from labirinto.referee.interpreting.survey import survey
from labirinto.referee.interpreting.trails import Trail, trails
from labirinto.referee.progress import MazeProgress
from labirinto.referee.rules import Check, checks, rule_table
from labirinto.referee.rules.unmapped import (
    faults_without_a_map,
    why_it_does_not_run,
    why_it_never_moves,
)

_KEYWORDS = ("norte", "sul", "leste", "oeste", "labirinto", "encruzilhada", "movimentos")
_DIRECTION_NAMES = ("Norte", "Sul", "Leste", "Oeste", "norte", "sul", "leste", "oeste")
_GAMES_PER_CROSSROADS = 30


@dataclass(frozen=True)
class MazeJudgement(Judgement):
    """The rulings and, if the map settled, the maze that the program plays."""

    crossroads: int | None = None
    maze: Maze | None = None
    caveats: tuple[str, ...] = ()  # what that maze may have wrong
    trails: Mapping[tuple[str, ...], Trail] = field(default_factory=dict, compare=False)
    keys: tuple[str, ...] = DIRECTIONS  # what is typed for N, S, L and O
    maze_progress: MazeProgress | None = None  # if a maze was given, and the program runs

    def as_json(self) -> dict[str, object]:
        progress = self.maze_progress and self.maze_progress.as_json()
        return super().as_json() | {"crossroads": self.crossroads, "progress": progress}


def judge(
    path: FilePath,
    *,
    maze: Maze | None = None,
    min_crossroads: int = MIN_CROSSROADS,
    keys: Sequence[str] | None = None,
    opening: Sequence[str] = (),
    victory: str | None = None,
    skip: Collection[str] = (),
    main: str | None = None,
    trust: bool = False,
) -> MazeJudgement:
    """Judge the program in a file, a folder or a ZIP. Raises `InputError` if there is none.

    `keys` are those of N, S, L and O; `opening` is what to type before the game begins; `victory`
    is part of the winning ending; `main` is the file in which the program starts. Each overrules
    a guess. The rules in `skip` are left out.
    """

    def judge_one(program: HostedProgram) -> MazeJudgement:
        hints = keys, opening, victory
        found = judge_play(program.play, maze, min_crossroads, *hints, skip, program.trace)
        rules = with_lines(found.rules, program, ValidKeys(found.keys, _DIRECTION_NAMES))
        return replace(found, rules=rules)

    def unplayed(error: NotPlayedError) -> MazeJudgement:
        return MazeJudgement("", 0, not_played(error, _codes(maze, skip)))

    return judge_best(path, judge_one, unplayed, keywords=_KEYWORDS, main=main, trust=trust)


def judge_play(
    play: Play,
    maze: Maze | None = None,
    min_crossroads: int = MIN_CROSSROADS,
    keys: Sequence[str] | None = None,
    opening: Sequence[str] = (),
    victory: str | None = None,
    skip: Collection[str] = (),
    trace: TraceGame | None = None,
) -> MazeJudgement:
    """Judge a program, given as the function that plays one game of it."""
    size = 0 if maze is None else len(maze.graph)
    budget, codes = Budget(play, max(GAMES, _GAMES_PER_CROSSROADS * size)), _codes(maze, skip)
    controls = find_controls(budget, keys, opening)
    if controls is None:
        budget.renew()
        return _not_running(why_it_does_not_run(budget, tuple(opening)), budget, codes)
    player = LivesPlayer(budget, controls, trace=trace)
    if not _is_playable(maze):
        maze = None
    try:
        facts = Facts(survey(player), trace, maze, min_crossroads, victory)
    except NeverMovesError:
        return _not_running(why_it_never_moves(player), budget, codes)
    except (NoMapError, BudgetExceededError, NotPlayedError) as error:
        reason = error.evidence if isinstance(error, NoMapError | NotPlayedError) else None
        rulings = _without_a_map(player, maze, codes[1:], reason)
        return MazeJudgement("", budget.games, (Ruling("runs", "pass"), *rulings))
    budget.renew()
    table = checks(min_crossroads).items()
    rules = tuple(_apply(rule.code, check, facts) for rule, check in table if rule.code in codes)
    rules = without(rules, skip)
    return MazeJudgement(
        program="",
        runs=budget.games,
        rules=rules,
        crossroads=facts.crossroads,
        maze=recover(facts),
        caveats=tuple(caveats(facts)),
        trails=trails(facts),
        keys=tuple(controls.keys.values()),
        notes=_notes(facts, rules),
    )


def _codes(maze: Maze | None, skip: Collection[str]) -> list[str]:
    """The rules to judge. `runs` is always the first."""
    left_out = {*skip, *(["matches-maze"] if maze is None else [])} - {"runs"}
    return [rule.code for rule in rule_table() if rule.code not in left_out]


def _not_running(reason: Remark, budget: Budget, codes: list[str]) -> MazeJudgement:
    return MazeJudgement("", budget.games, (ruling("runs", [reason]), *map(untried, codes[1:])))


def _is_playable(maze: Maze | None) -> bool:
    with suppress(InputError):
        return maze is not None and bool(Game.begin(maze))
    return False


def _apply(code: str, check: Check, facts: Facts) -> Ruling:
    remarks: list[Remark] = []
    try:
        for remark in check(facts):
            remarks.append(remark)  # one by one, so as to keep them if the budget runs out
    except NotPlayedError as error:
        remarks.append(doubt(error.evidence))
    except BudgetExceededError:
        remarks.append(
            doubt(Evidence(Message("The program took too long to be tried everywhere.")))
        )
    return ruling(code, remarks)


def _without_a_map(
    player: Player, maze: Maze | None, codes: list[str], reason: Evidence | None
) -> list[Ruling]:
    """No rule passes without a map. The first one that is in doubt gives the reason."""
    player.budget.renew()
    faults: dict[str, Remark] = {}
    with suppress(BudgetExceededError, NotPlayedError):
        faults.update(faults_without_a_map(player, maze))
    hangs = Message("The program hangs, so its maze could not be mapped.")
    changes = Message(
        "The maze could not be mapped: it is huge, or it changes with chance, fights or time."
    )
    reason = reason or Evidence(hangs if player.budget.stalls else changes)
    first = next((code for code in codes if code not in faults), "")
    pointer = Evidence(Message("This needs the map of the maze."), explained_in=first)
    doubts = {code: doubt(reason if code == first else pointer) for code in codes}
    return [ruling(code, [faults.get(code, doubts[code])]) for code in codes]


def _notes(facts: Facts, rules: tuple[Ruling, ...]) -> tuple[Message, ...]:
    is_named = any(evidence.crossroads for each in rules for evidence in each.evidence)
    if is_named and not (facts.printed_numbers or facts.code_numbers or facts.diff):
        note = Message(
            "The program shows no numbers, so those below are the referee's. To find a "
            "crossroads, type the keys that are given."
        )
        return (note,)
    return ()
