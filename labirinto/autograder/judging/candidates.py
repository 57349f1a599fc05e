"""Judging what was handed in, which may hold several programs that could be the game."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from labirinto.autograder.judging.endless_loops import loop_that_stops_play
from labirinto.autograder.judging.verdicts import Judgement, MainFile, Ruling
from labirinto.autograder.runner.errors import NotPlayedError
from labirinto.autograder.runner.host import HostedProgram, hosting
from labirinto.autograder.runner.linking import keywords_in
from labirinto.autograder.runner.project import Project, find_projects
from labirinto.common.errors import FilePath

J = TypeVar("J", bound=Judgement)


def judge_best(
    path: FilePath,
    judge_one: Callable[[HostedProgram], J],
    unplayed: Callable[[NotPlayedError], J],
    *,
    keywords: Sequence[str],
    main: str | None,
    trust: bool,
) -> J:
    """The judgement on the program that does best, or on the one that starts in the file `main`.

    `keywords` are words that the game is likely to have, in lower case and without accents.
    """
    projects = find_projects(path, keywords, main)
    tried: list[tuple[tuple[int, ...], Project, J]] = []
    for project in projects:
        program, ends_unasked = None, False
        try:
            with hosting(project, trust=trust) as program:
                ends_unasked = len(projects) > 1 and program.play([]).ending == "finished"
                judgement = _with_endless_loop(judge_one(program), program)
        except NotPlayedError as error:
            judgement = replace(unplayed(error), runs=program.games if program else 0)
        score = not ends_unasked, *_score(judgement, keywords_in(project.sources, keywords))
        tried.append((score, project, judgement))
        if all(ruling.verdict == "pass" for ruling in judgement.rules):
            break
    _best, project, judgement = max(tried, key=lambda each: each[0])  # of equals, the first
    judged = MainFile(str(project.main.path), project.rivals)
    notes = project.notes + judgement.notes
    return replace(judgement, program=os.fspath(path), main=judged, notes=notes)


def _with_endless_loop(judgement: J, program: HostedProgram) -> J:
    """If a loop that never reads is why the program could not be played, `runs` fails on it."""
    runs, *others = judgement.rules
    loop = loop_that_stops_play(program.played, program.sources)
    if runs.verdict == "pass" or not loop:
        return judgement
    return replace(judgement, rules=(Ruling("runs", "fail", (loop,)), *others))


def _score(judgement: Judgement, keywords: int) -> tuple[int, ...]:
    """One that runs beats one that does not. Among those that do not, the game's words decide."""
    verdicts = [ruling.verdict for ruling in judgement.rules]
    runs = not any(r.code == "runs" and r.verdict != "pass" for r in judgement.rules)
    return runs, 0 if runs else keywords, verdicts.count("pass") - verdicts.count("fail")
