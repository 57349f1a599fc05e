"""Judging what was handed in, and making sure that no failure comes from how we run it."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.endless_loops import loop_that_stops_play
from labirinto.autograder.judging.verdicts import Judgement, MainFile, Ruling
from labirinto.autograder.message import Message
from labirinto.autograder.running.errors import NotPlayedError
from labirinto.autograder.running.finding.project import find_project
from labirinto.autograder.running.host import BRAZIL, HostedProgram, hosting
from labirinto.common.errors import FilePath

J = TypeVar("J", bound=Judgement)

_MOST_REPLAYS = 5


def judge_program(
    path: FilePath,
    judge_one: Callable[[HostedProgram], J],
    unplayed: Callable[[NotPlayedError], J],
    *,
    keywords: Sequence[str],
    main: str | None,
    trust: bool,
) -> J:
    """The judgement on the likeliest program at that path, or on the one that starts in `main`.

    `keywords` are words that the game is likely to have, in lower case and without accents.
    """
    project, program = find_project(path, keywords, main), None
    try:
        with hosting(project, trust=trust) as program:
            judgement = _in_the_better_locale(program, judge_one)
            if (runs := judgement.rules[0]).verdict != "pass":
                rules = _checked(runs, program), *judgement.rules[1:]
                judgement = replace(judgement, rules=rules)
    except NotPlayedError as error:
        judgement = replace(unplayed(error), runs=program.games if program else 0)
    if project.left_out:
        judgement = _doubted(judgement, project.left_out)
    judged = MainFile(str(project.main.path), project.rivals, project.is_unclear)
    notes = project.notes + judgement.notes
    return replace(judgement, program=os.fspath(path), main=judged, notes=notes)


def _doubted(judgement: J, left_out: tuple[str, ...]) -> J:
    """No rule can fail if the program was played without a file that it may need."""
    message = Message(
        "The program was played without {files}, which is over the size limit. That may be the "
        "cause of this, so play it by hand."
    )
    doubt = Evidence(message.format(files=left_out))
    rules = tuple(
        one if one.verdict == "pass" else Ruling(one.code, "unsure", (doubt, *one.evidence))
        for one in judgement.rules
    )
    return replace(judgement, rules=rules)


def _in_the_better_locale(program: HostedProgram, judge_one: Callable[[HostedProgram], J]) -> J:
    """A program is right if it works with a decimal point, or with Brazil's decimal comma."""
    usual, first = program.locale, judge_one(program)
    proofs = dict.fromkeys(found.keys for ruling in first.rules for found in ruling.evidence)
    replays = map(program.play_in_both_locales, list(proofs)[:_MOST_REPLAYS])
    if not any(len(set(games)) > 1 for games in replays):
        return first
    program.locale = BRAZIL
    second = judge_one(program)
    if _score(second) > _score(first):
        return second
    program.locale = usual
    return first


def _score(judgement: Judgement) -> tuple[int, int]:
    verdicts = [ruling.verdict for ruling in judgement.rules]
    return verdicts.count("pass"), -verdicts.count("fail")


def _checked(runs: Ruling, program: HostedProgram) -> Ruling:
    """Check a ruling on `runs` that is not a pass.

    An endless loop that never reads makes it a failure. A failure becomes `unsure` if the program
    behaves differently without the host.
    """
    if loop := loop_that_stops_play(program.played, program.sources):
        runs = Ruling("runs", "fail", (loop,))
    if runs.verdict != "fail":
        return runs
    keys = runs.evidence[0].keys
    if (printed := program.plain_run_if_different(keys)) is None:
        return runs
    message = Message(
        "The program seems broken when the referee plays it, but it behaves differently when it "
        "runs on its own. So the fault may be the referee's. Play it by hand."
    )
    return Ruling("runs", "unsure", (Evidence(message, keys, printed=printed),))
