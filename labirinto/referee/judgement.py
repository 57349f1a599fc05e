"""The referee's work from end to end: find the controls, survey the maze, apply the rules."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.budget import GAMES, Budget, BudgetExceededError
from labirinto.autograder.judging.lines import ValidKeys, with_lines
from labirinto.autograder.judging.program import judge_program
from labirinto.autograder.judging.verdicts import (
    Judgement,
    Remark,
    Remarks,
    Ruling,
    doubt,
    not_played,
    ruling,
    untried,
    without,
)
from labirinto.autograder.message import Message
from labirinto.autograder.running.errors import NotPlayedError
from labirinto.autograder.running.host import HostedProgram
from labirinto.autograder.running.trace import TraceGame
from labirinto.autograder.running.transcript import Play
from labirinto.common.errors import FilePath
from labirinto.maze import MIN_CROSSROADS, Maze
from labirinto.maze.compass import DIRECTIONS
from labirinto.referee.comparison import Comparison
from labirinto.referee.driving.controls import find_controls
from labirinto.referee.driving.lives import LivesPlayer
from labirinto.referee.driving.player import MazePlayer
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.interpreting.recovery import caveats, recover
from labirinto.referee.interpreting.soundness import NeverMovesError
from labirinto.referee.interpreting.survey import survey
from labirinto.referee.interpreting.trails import Trail, trails
from labirinto.referee.progress import (
    Inspection,
    MazeProgress,
    likely_controls,
    measure_progress,
    with_inspection,
)
from labirinto.referee.rules import MazeCheck, checks, rule_table
from labirinto.referee.rules.size import padding_warnings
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
    maze_progress: MazeProgress | None = None  # if a maze was given; in the maze's numbers
    # If the program numbers the crossroads in its own way, the maze's number for each of those.
    on_map: Mapping[int, int] = field(default_factory=dict, compare=False)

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
        found = judge_play(program.play, maze, min_crossroads, *hints, skip, program.trace, program)
        rules = with_lines(found.rules, program, ValidKeys(found.keys, _DIRECTION_NAMES))
        return replace(found, rules=tuple(_in_users_numbers(each, found.on_map) for each in rules))

    def unplayed(error: NotPlayedError) -> MazeJudgement:
        return MazeJudgement("", 0, not_played(error, _codes(maze, skip)))

    found = judge_program(path, judge_one, unplayed, keywords=_KEYWORDS, main=main, trust=trust)
    if maze is not None and found.maze_progress is None:
        return replace(found, maze_progress=MazeProgress({}))
    return found


def judge_play(
    play: Play,
    maze: Maze | None = None,
    min_crossroads: int = MIN_CROSSROADS,
    keys: Sequence[str] | None = None,
    opening: Sequence[str] = (),
    victory: str | None = None,
    skip: Collection[str] = (),
    trace: TraceGame | None = None,
    program: HostedProgram | None = None,
) -> MazeJudgement:
    """Judge a program, given as the function that plays one game of it.

    With `program`, the crossroads that a player cannot reach yet are tested too.

    In this program a step north wins at once, but the ending does not tell the number of moves:

    >>> from labirinto.autograder.running.transcript import Transcript
    >>> def play(keys, seed=0):
    ...     screens = ["Exits: N"]
    ...     for key in keys:
    ...         if key == "N":
    ...             return Transcript(keys, (*screens, "You win!"), "finished")
    ...         screens.append("A wall. Exits: N" if key in "SLO" else "What? Exits: N")
    ...     return Transcript(keys, tuple(screens), "waiting")
    >>> judgement = judge_play(play, min_crossroads=2)
    >>> [ruling.code for ruling in judgement.rules if ruling.verdict == "fail"]
    ['can-lose', 'counts-moves']
    """
    size = 0 if maze is None else len(maze.graph)
    budget, codes = Budget(play, max(GAMES, _GAMES_PER_CROSSROADS * size)), _codes(maze, skip)
    comparison, facts = Comparison.of(maze), None
    if (controls := find_controls(budget, keys, opening)) is None:
        budget.renew()
        found = _not_running(why_it_does_not_run(budget, tuple(opening)), codes)
    else:
        player = LivesPlayer(budget, controls, trace=trace)
        try:
            read = partial(Facts, survey(player), minimum=min_crossroads, victory=victory)
            comparison, facts = comparison.with_map(read)
        except NeverMovesError:
            found = _not_running(why_it_never_moves(player), codes)
        except (BudgetExceededError, NotPlayedError) as error:
            reason = error.evidence if isinstance(error, NotPlayedError) else None
            found = _without_a_map(player, codes[1:], reason)
        else:
            budget.renew()
            found = _from_map(facts, codes)
    if (compared := comparison.sound_maze) is not None:
        to_try = [controls] if controls else likely_controls(budget, keys, opening)
        measured = measure_progress(compared, facts, program, to_try)
        found = _with_progress(found, comparison, *measured, min_crossroads)
    return replace(
        found,
        runs=budget.games,
        rules=without(map(comparison.with_fault, found.rules), skip),
        keys=tuple(controls.keys.values()) if controls else DIRECTIONS,
        notes=comparison.notes + found.notes,
        on_map=comparison.on_map,
    )


def _from_map(facts: Facts, codes: list[str]) -> MazeJudgement:
    table = {rule.code: check for rule, check in checks(facts.minimum).items()}
    rules = tuple(ruling(code, _apply(table[code], facts)) for code in codes)
    return MazeJudgement(
        program="",
        runs=0,
        rules=rules,
        crossroads=facts.crossroads,
        maze=recover(facts),
        caveats=tuple(caveats(facts)),
        trails=trails(facts),
        notes=_notes(facts, rules),
    )


def _with_progress(
    found: MazeJudgement,
    comparison: Comparison,
    progress: MazeProgress,
    inspection: Inspection | None,
    min_crossroads: int,
) -> MazeJudgement:
    """The judgement with its progress. That and the trails are given in the user's numbers."""
    rules, trails = found.rules, dict(found.trails)
    if inspection:
        rules = with_inspection(rules, inspection, min_crossroads)
        proofs = {evidence.keys for ruling in rules for evidence in ruling.evidence} - {()}
        # The map of a half-written program may confuse its unwritten crossroads.
        stale = proofs if inspection.misleading else proofs - trails.keys()
        trails |= {keys: trail for keys in stale if (trail := inspection.trail(keys))}
    sentence = progress.summary if comparison.on_map else progress.sentence
    return replace(
        found,
        rules=rules,
        trails={keys: comparison.in_users_numbers(trail) for keys, trail in trails.items()},
        maze_progress=progress.renumbered(comparison.on_map) if comparison.on_map else progress,
        progress=sentence if progress.done or progress.wrong else None,
        notes=() if inspection else found.notes,
    )


def _in_users_numbers(found: Ruling, on_map: Mapping[int, int]) -> Ruling:
    """The messages keep the program's numbers, but `crossroads` must point at the user's map."""
    evidence = (
        replace(each, crossroads=tuple(on_map.get(number, number) for number in each.crossroads))
        for each in found.evidence
    )
    return replace(found, evidence=tuple(evidence))


def _codes(maze: Maze | None, skip: Collection[str]) -> list[str]:
    """The rules to judge. `runs` is always the first."""
    left_out = {*skip, *(["matches-maze"] if maze is None else [])} - {"runs"}
    return [rule.code for rule in rule_table() if rule.code not in left_out]


def _not_running(reason: Remark, codes: list[str]) -> MazeJudgement:
    return MazeJudgement("", 0, (ruling("runs", [reason]), *map(untried, codes[1:])))


def _apply(check: MazeCheck, facts: Facts) -> Remarks:
    """The remarks of a check, and a doubt besides if it could not play all of its games."""
    try:
        yield from check(facts)
    except NotPlayedError as error:
        yield doubt(error.evidence)
    except BudgetExceededError:
        yield doubt(Evidence(Message("The program took too long to be tried everywhere.")))


def _without_a_map(player: MazePlayer, codes: list[str], reason: Evidence | None) -> MazeJudgement:
    """No rule passes without a map. The first one that is in doubt gives the reason."""
    player.budget.renew()
    faults: dict[str, Remark] = {}
    with suppress(BudgetExceededError, NotPlayedError):
        faults = faults_without_a_map(player)
    hangs = Message("The program hangs, so its maze could not be mapped.")
    changes = Message(
        "The maze could not be mapped: it is huge, or it changes with chance, fights or time."
    )
    reason = reason or Evidence(hangs if player.budget.stalls else changes)
    first = next((code for code in codes if code not in faults), "")
    pointer = Evidence(Message("This needs the map of the maze."), explained_in=first)
    doubts = {code: doubt(reason if code == first else pointer) for code in codes}
    rulings = (ruling(code, [faults.get(code, doubts[code])]) for code in codes)
    return MazeJudgement("", 0, (Ruling("runs", "pass"), *rulings))


def _notes(facts: Facts, rules: tuple[Ruling, ...]) -> tuple[Message, ...]:
    is_named = any(evidence.crossroads for each in rules for evidence in each.evidence)
    if is_named and not (facts.own_numbers or facts.diff):
        note = Message(
            "The program shows no numbers, so those below are the referee's. To find a "
            "crossroads, type the keys that are given."
        )
        return (note, *padding_warnings(facts))
    return padding_warnings(facts)
