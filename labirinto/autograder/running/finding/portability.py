"""Changes to a program's copy, so that it runs on Windows although it was written elsewhere."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from labirinto.autograder.running.sources import SourceFile
from labirinto.common import folders

# Windows starts no program in a folder whose path has 260 characters. This leaves room for the
# temporary folder that holds the copy.
_LONGEST_PATH = 120


def short_folder_names(paths: Collection[PurePosixPath], code: str) -> dict[str, str]:
    """A short name for each folder that the code never mentions, if some path is too long.

    >>> short_folder_names([PurePosixPath("x" * 120, "dados/mapa.txt")], 'open("dados/mapa.txt")')
    ... # doctest: +ELLIPSIS
    {'xxx...': '~0'}
    """
    if all(len(str(path)) <= _LONGEST_PATH for path in paths):
        return {}
    names = sorted({name for path in paths for name in path.parent.parts})
    code = code.lower()
    unmentioned = (name for name in names if folders.original_name(name).lower() not in code)
    return {name: f"~{number}" for number, name in enumerate(unmentioned)}


def without_device_names(sources: Sequence[SourceFile]) -> list[SourceFile]:
    """The Java sources, with a class or a package such as `Aux` renamed to `Au_` on Windows.

    The compiler writes a file for each class, and Windows keeps some names for its devices.
    The new name is as long as the old one, so everything else keeps its line and column.
    """
    declared = {name for one in sources for name in (*one.types, *one.package.split("."))}
    reserved = set(filter(folders.is_device, declared)) if folders.IS_WINDOWS else set()
    return [_renamed(source, reserved) for source in sources]


def _renamed(source: SourceFile, names: set[str]) -> SourceFile:
    if names.isdisjoint(source.words):
        return source
    characters = list(source.text)
    for word in re.finditer(r"[\w$]+", source.code):
        if word[0] in names:
            characters[word.end() - 1] = "_"
    return replace(source, text="".join(characters))
