"""Which rows of the worksheet each submission is for.

An id alone is not enough. Moodle numbers the participants of each assignment anew, and a team's
number may be the same as a stranger's. So the name, or the team, must agree too.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from labirinto.autograder.classroom.moodle.worksheet import Participant
from labirinto.autograder.classroom.submissions import Submission
from labirinto.autograder.message import Message
from labirinto.common.text import fold

ANONYMOUS = "participant", "participante"  # everybody's name under blind marking


class Rows(NamedTuple):
    """One student's row, or all of a team's. When in doubt there is no row, but a caution."""

    participants: tuple[Participant, ...] = ()
    cautions: tuple[Message, ...] = ()


def rows_for(submissions: Sequence[Submission], everyone: Sequence[Participant]) -> list[Rows]:
    """The rows of each submission. A row that two submissions claim goes to neither."""
    found = [_rows_of(submission, everyone) for submission in submissions]
    claims = Counter(one.id for rows in found for one in rows.participants)
    shared = Message("Another submission is for the same row of the worksheet, so neither is sent.")
    return [
        Rows(cautions=(shared,)) if any(claims[one.id] > 1 for one in rows.participants) else rows
        for rows in found
    ]


def _rows_of(submission: Submission, everyone: Sequence[Participant]) -> Rows:
    """Find the submission's rows by team, or else by id. Without an id, find them by name."""
    team, name = _team_key(submission.name), _name_key(submission.name)
    if members := [row for row in everyone if row.team and _team_key(row.team) == team]:
        return _unless_ambiguous(members, owners=len({row.team for row in members}))
    if submission.id is None:
        namesakes = [row for row in everyone if name and _name_key(row.name) == name]
        return _unless_ambiguous(namesakes, owners=len(namesakes))
    row = next((row for row in everyone if row.id == submission.id), None)
    if row is None:
        return Rows()
    if _is_same_person(submission.name, row.name):
        return Rows((row,))
    if row.name:
        message = Message("Row {id} of the worksheet is for {name}, so nothing is sent to it.")
    else:
        message = Message("Row {id} of the worksheet has no name, so nothing is sent to it.")
    return Rows(cautions=(message.format(id=row.id, name=row.name),))


def _unless_ambiguous(rows: list[Participant], owners: int) -> Rows:
    if owners > 1:
        message = Message("Several in the worksheet have this name, so nothing is sent to them.")
        return Rows(cautions=(message,))
    return Rows(tuple(rows))


def _is_same_person(in_download: str, in_worksheet: str) -> bool:
    """Before version 4.3, Moodle named the folder of a team's member "Team-Member"."""
    if fold(in_download) in ANONYMOUS:
        return True
    parts = in_download.split("-")
    endings = {_name_key("-".join(parts[first:])) for first in range(len(parts))}
    return bool(in_worksheet) and _name_key(in_worksheet) in endings


@cache
def _name_key(name: str) -> str:
    """Only the letters and digits, since a folder's name may have lost the rest."""
    return re.sub(r"[\W_]", "", fold(name))


@cache
def _team_key(name: str) -> str:
    """The name without what Moodle drops from a folder's. "Grupo 1.1" is not "Grupo 11"."""
    kept = re.sub(r"""(amp|lt|gt|quot);|[&<>"`|':\\/?*]""", "", name)
    key = fold(kept.replace("_", " ")).rstrip(". ")
    return "default group" if key == "grupo padrao" else key  # Moodle translates this one
