"""Putting the students' files in `envios/`, a whole folder at a time.

Windows moves no folder while one of its files is open. Such a folder is left whole, and the
student's new files go in a folder beside it.
"""

import shutil
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from labirinto.autograder.classroom.file_names import INDEX
from labirinto.autograder.classroom.intake.downloads import index_of
from labirinto.autograder.classroom.submissions import Submission, file_digests
from labirinto.autograder.running.finding.archives import unused_name
from labirinto.common.errors import InputError
from labirinto.common.folders import long_path
from labirinto.common.language import _, listing
from labirinto.common.writing import move, write_bytes


def move_in(
    new: Sequence[Submission],
    old: Sequence[Submission],
    unpacked: Path,
    trash: Path,
    set_aside: Callable[[Path], None],
) -> tuple[list[Submission], list[str]]:
    """The new submissions with their folders in `unpacked`, and notes for the teacher.

    A folder that is no longer needed goes to `trash`. Files that a person changed are set aside.
    """
    unpacked.mkdir(exist_ok=True)
    staying = {one.folder.name for one in new if one.folder.parent == unpacked}
    wanted = {one.folder.name: one.digests for one in new if one.folder.parent != unpacked}
    known = {one.folder.name: one.digests for one in old}
    ready, in_use = set(), []
    for name in sorted({path.name for path in unpacked.iterdir()} - staying - {INDEX}):
        try:
            if (unpacked / name).is_dir() and file_digests(unpacked / name) == wanted.get(name):
                ready.add(name)
            else:
                versions = wanted.get(name, {}), known.get(name, {})
                _clear(unpacked / name, versions, trash, set_aside)
        except (InputError, PermissionError):
            in_use.append(name)
    moved = [_placed(one, unpacked, ready) for one in new]
    write_bytes(unpacked / INDEX, index_of(moved))
    message = _(
        "These old folders stay in {folder} until the next run, because a file in them is open "
        "in another program: {names}."
    )
    return moved, [message.format(folder=unpacked, names=listing(in_use))] if in_use else []


def _clear(
    path: Path,
    versions: Sequence[Mapping[str, str]],
    trash: Path,
    set_aside: Callable[[Path], None],
) -> None:
    if path.is_symlink() or not path.is_dir():
        set_aside(path)
        return
    for name, digest in file_digests(path).items():
        if all(digests.get(name) != digest for digests in versions):
            set_aside(path / name)
    move(path, trash / path.name)


def _placed(submission: Submission, unpacked: Path, ready: Collection[str]) -> Submission:
    source, target = submission.folder, unpacked / submission.folder.name
    if source != target and source.name not in ready:
        target = unused_name(target)
        try:
            move(source, target)
        except InputError:  # an antivirus is still reading the new files
            shutil.copytree(long_path(source), long_path(target))
    return replace(submission, folder=target)
