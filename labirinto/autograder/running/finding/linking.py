"""Which sources make up a program."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from labirinto.autograder.running.sources import SourceFile


def linked(main: SourceFile, sources: Sequence[SourceFile]) -> list[SourceFile]:
    """The main source and every source that it needs. A stray file is left out."""
    same_language = [source for source in sources if source.is_java == main.is_java]
    program = [main]
    for source in program:  # grows as it is walked
        needs = (
            _java_needs(source, same_language, program)
            if main.is_java
            else _python_needs(source, same_language)
        )
        for needed in needs:
            if needed not in program:
                program.append(needed)
    return program


def _java_needs(
    user: SourceFile, sources: list[SourceFile], program: list[SourceFile]
) -> Iterator[SourceFile]:
    """The sources of the classes that `user` names. Of two copies, the nearest is taken."""
    wanted = user.words - user.types
    named = [source for source in sources if source.outer_types & wanted and source not in program]
    for source in _nearest_first(user, named):
        is_visible = source.package == user.package or (
            source.package and user.words.issuperset(source.package.split("."))
        )
        taken = [other.outer_types for other in program if other.package == source.package]
        if is_visible and (source.outer_types & wanted).difference(*taken):
            yield source


def _python_needs(user: SourceFile, sources: list[SourceFile]) -> Iterator[SourceFile]:
    """The modules and packages that `user` imports, from its own folder or one above it."""
    for source in sources:
        names = source.import_path
        if (
            not user.imports.isdisjoint(names)
            and names[shared_folders(source.path, user.path)] in user.imports
        ):
            yield source


def _nearest_first(user: SourceFile, sources: list[SourceFile]) -> list[SourceFile]:
    def distance(source: SourceFile) -> tuple[int, bool]:
        return -shared_folders(source.path, user.path), source.path.stem not in user.words

    return sorted(sources, key=distance)


def shared_folders(one: PurePosixPath, other: PurePosixPath) -> int:
    """How many folders two paths have in common."""
    return len(set(one.parents) & set(other.parents)) - 1
