"""Telling from its path which student a file belongs to.

To read another platform's download, write a function like `_canvas`, and list it in `owned_paths`.
"""

import re
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import NamedTuple

from labirinto.autograder.message import Message

# A folder, or the start of a file's name. The default team has no id.
_MOODLE = re.compile(
    r"(?P<prefix>(?P<name>.+?)(_(?P<id>\d{1,15}))?_assignsubmission_[a-z0-9]+(_$)?)(_(?P<rest>.+))?"
)
_CANVAS = re.compile(
    r"""(?: (?P<late_anonymous>LATE_)? (?P<anonymous>anon_[A-Za-z0-9]{5})
          | (?P<name>
                [^\sA-Z]+?  # It is in lower case, and a group's name may have underscores.
                (_\d{1,2} (?=_\d{3,}_(\d{3}|text|link)))?  # A group's number is shorter than an id.
            ) (?P<late>_(LATE|late))? _(?P<id>\d{1,15})
        )
        _(\d+_(?P<file>.+) | (?P<page>(text|link)\.html))""",
    re.VERBOSE,
)
_TEAMS = re.compile(
    r"(.*/)?(?P<kind>Submitted|Working) files/(?P<name>[^/]+)/(?P<assignment>[^/]+)/(?P<rest>.+)"
)
_VERSION = re.compile(r"(Version|Versão) (\d{1,6})")
_SIGNS_OF_A_PROJECT = {"src", "pom.xml", "build.xml", "nbproject"}


class Owner(NamedTuple):
    """A student or a team, as the names of their files tell."""

    name: str
    id: int | None = None


class OwnedPath(NamedTuple):
    """The owner of a file, and the file's path within what that student handed in."""

    owner: Owner
    path: PurePosixPath
    moodle_folder: str = ""
    is_loose: bool = False  # it lies beside the students' folders, and the owner is its own name
    is_from_platform: bool = False
    may_be_numbered: bool = False  # Canvas turns `sala.py` into `sala-1.py` if it is sent again
    is_late: bool = False
    is_draft: bool = False
    earlier: str = ""  # the folder of its version, if the student handed in a later one


def owned_paths(paths: Collection[PurePosixPath], root: str) -> dict[PurePosixPath, OwnedPath]:
    """The owner of each file in a class's folder. The name of that folder is `root`.

    A folder that only wraps the whole class is ignored, and any file beside it counts as loose.
    """
    known = _moodle(paths) or _canvas(paths) or _teams(paths, root)
    if not known and _is_project(paths):
        return {path: OwnedPath(Owner(root), path) for path in paths}
    wrapper = _wrapper(paths) or PurePosixPath()
    return {path: known.get(path) or _by_top_folder(path, wrapper) for path in paths}


def _moodle(paths: Collection[PurePosixPath]) -> dict[PurePosixPath, OwnedPath]:
    return {path: owned for path in paths if (owned := moodle_path(path))}


def _canvas(paths: Collection[PurePosixPath]) -> dict[PurePosixPath, OwnedPath]:
    """Files side by side, each named `name[_LATE]_userid_fileid_original`.

    Under anonymous grading, the names are `[LATE_]anon_code_fileid_original`.
    """
    matches = {path: match for path in paths if (match := _CANVAS.fullmatch(path.name))}
    others = [path for path in paths if path not in matches]
    # A student's own pictures may have such names too, but the program beside them would not.
    is_project = any(path.suffix.lower() in (".java", ".py") for path in others)
    if is_project or len(others) >= len(matches) or len({path.parent for path in matches}) > 1:
        return {}
    return {
        path: OwnedPath(
            Owner(match["name"], int(match["id"])) if match["id"] else Owner(match["anonymous"]),
            PurePosixPath(match["file"] or match["page"]),
            is_from_platform=True,
            may_be_numbered=True,
            is_late=bool(match["late"] or match["late_anonymous"]),
        )
        for path, match in matches.items()
    }


def _teams(paths: Collection[PurePosixPath], root: str) -> dict[PurePosixPath, OwnedPath]:
    """Teams has `Submitted files/STUDENT/ASSIGNMENT/Version N/`, and drafts in `Working files`."""
    matches = {path: match for path in paths if (match := _TEAMS.fullmatch(f"{root}/{path}"))}
    has_one_assignment = len({match["assignment"] for match in matches.values()}) == 1
    latest: dict[tuple[str, ...], int] = {}
    for match in matches.values():
        key = match["name"], match["assignment"]
        latest[key] = max(latest.get(key, 0), _teams_version(match))
    owners = {}
    for path, match in matches.items():
        top = PurePosixPath("" if has_one_assignment else match["assignment"])
        is_working, last = match["kind"] == "Working", latest[match["name"], match["assignment"]]
        inside = PurePosixPath("Working files" if is_working and last else "", match["rest"])
        owners[path] = OwnedPath(
            Owner(match["name"]),
            top / inside,
            is_from_platform=True,
            is_draft=not last,
            earlier=str(top / inside.parts[0]) if _teams_version(match) < last else "",
        )
    return owners


def _teams_version(match: re.Match[str]) -> int:
    """A working file counts as version 0."""
    if match["kind"] == "Working":
        return 0
    numbered = _VERSION.fullmatch(match["rest"].partition("/")[0])
    return int(numbered[2]) if numbered else 1


def is_class(paths: Collection[PurePosixPath]) -> bool:
    """Whether the files lie in the folders, or the archives, of several students."""
    return _wrapper(paths) is not None


def moodle_path(path: PurePosixPath) -> OwnedPath | None:
    """The owner that Moodle wrote into a path, if it did."""
    for index, part in enumerate(path.parts):
        if match := _MOODLE.fullmatch(part):
            name = match["name"].strip().replace("amp;", "&")  # what is left of "&amp;"
            owner = Owner(name, int(match["id"]) if match["id"] else None)
            inside = PurePosixPath(match["rest"] or "", *path.parts[index + 1 :])
            inside = inside if inside.parts else PurePosixPath(part)
            return OwnedPath(owner, inside, match["prefix"], is_from_platform=True)
    return None


def one_student_note(name: str) -> Message:
    """A folder of loose files may be a class or one student, so the teacher is told."""
    message = Message(
        'All the files were taken for one student\'s. If "{name}" is the class, name that folder.'
    )
    return message.format(name=name)


def _by_top_folder(path: PurePosixPath, wrapper: PurePosixPath) -> OwnedPath:
    first, *inside = (
        path.relative_to(wrapper).parts if path.is_relative_to(wrapper) else [path.name]
    )
    if inside:
        return OwnedPath(Owner(first), PurePosixPath(*inside))
    return OwnedPath(Owner(first), PurePosixPath(first), is_loose=True)


def _wrapper(paths: Collection[PurePosixPath]) -> PurePosixPath | None:
    """The folder that holds a subfolder or an archive for each student, if there is one."""
    tops = {path.parts[0] for path in paths}
    if any(map(_MOODLE.fullmatch, tops)):
        return PurePosixPath()
    if _is_project(paths):
        return None
    folders = {path.parts[0] for path in paths if len(path.parts) > 1}
    archives = {name for name in tops if name.lower().endswith((".zip", ".rar"))}
    if len(folders) == 1 and len(archives) <= 1:
        (only,) = folders
        inner = _wrapper([path.relative_to(only) for path in paths if len(path.parts) > 1])
        if inner is not None:
            return only / inner
    return PurePosixPath() if len(folders | archives) > 1 else None


def _is_project(paths: Collection[PurePosixPath]) -> bool:
    return any(path.parts[0] in _SIGNS_OF_A_PROJECT for path in paths)
