"""Choosing which of the programs in a folder is the game.

The choice is based on the project's configuration file, on names and on dates. It never depends on
how well a program plays, because an old copy that works would then hide the mistakes of the current
one.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from labirinto.autograder.running.finding.linking import linked, shared_folders
from labirinto.autograder.running.sources import SourceFile
from labirinto.common.text import fold

PROJECT_FILES = ("project.properties", "pom.xml", "manifest.mf", "build.gradle", "build.gradle.kts")

_MOST_MAINS = 50
# Files that were copied or unpacked together have dates at most this far apart.
_SAME_MOMENT_SECONDS = 5
_DRAFT = re.compile(r"antig|velh|rascunho|ensaio|backup|copia|test|old(?![a-z])|copy|bkp")
# The ways in which NetBeans, Maven, Gradle and a manifest name the main class.
_MAIN_CLASS = re.compile(
    r"""(?im)^[^#\n]*?main[.-]?class(?:name)?(?:\.set)?\s*[=:>(]\s*["']?([\w.$]+)"""
)
_CALLS_MAIN = re.compile(r"\.\s*main\s*\(")


class Choice(NamedTuple):
    """The programs that could be the game, likeliest first. Each is a list of its sources."""

    programs: list[list[SourceFile]]
    is_unclear: bool  # whether a person should say which one is meant


class _Signs(NamedTuple):
    """The signs that a program is the intended one, from the strongest to the weakest."""

    has_game_words: bool
    is_not_overruled: bool  # false if the project's file names another program
    is_not_a_draft: bool
    reads_keys: bool
    has_enough_game_words: bool


@dataclass(frozen=True)
class _Candidate:
    sources: list[SourceFile]
    signs: _Signs
    age: int  # 0 for the program that was saved last

    @property
    def version(self) -> list[int]:
        return [int(digits) for digits in re.findall(r"[0-9]+", str(self.sources[0].path))]


def programs_in(sources: Sequence[SourceFile]) -> list[list[SourceFile]]:
    """For each file that has a `main`, that file and the sources that it needs."""
    mains = [source for source in sources if source.has_main and source.words]
    return [linked(main, sources) for main in mains[:_MOST_MAINS]]


def choose(
    sources: Sequence[SourceFile],
    project_files: Mapping[PurePosixPath, str],
    keywords: Sequence[str],
) -> Choice:
    """Rank the programs. `keywords` are words of the game, in lower case and without accents."""
    every = programs_in(sources)
    possible = [each for each in every if _reads_keys(each) or _count(keywords, each)] or every
    whole = [each for each in possible if not any(_is_part_of(each, other) for other in possible)]
    programs = whole or possible
    if len(programs) < 2:
        return Choice(programs, is_unclear=False)
    first, *rivals = ranked = sorted(
        _candidates(programs, project_files, keywords),
        key=lambda each: (each.signs, -each.age, each.version, len(each.sources)),
        reverse=True,
    )
    is_clear = all(_clearly_beats(first, rival) for rival in rivals)
    return Choice([each.sources for each in ranked], is_unclear=not is_clear)


def _candidates(
    programs: list[list[SourceFile]],
    project_files: Mapping[PurePosixPath, str],
    keywords: Sequence[str],
) -> list[_Candidate]:
    counts = [_count(keywords, program) for program in programs]
    dates = [max(source.saved_at for source in program) for program in programs]
    overruled = _overruled(programs, project_files)
    return [
        _Candidate(
            program,
            _Signs(
                has_game_words=count > 0,
                is_not_overruled=program not in overruled,
                is_not_a_draft=not _is_draft(program),
                reads_keys=_reads_keys(program),
                has_enough_game_words=count > 1 or max(counts) <= 2,
            ),
            age=int((max(dates) - date) // _SAME_MOMENT_SECONDS),
        )
        for program, count, date in zip(programs, counts, dates, strict=True)
    ]


def _clearly_beats(first: _Candidate, rival: _Candidate) -> bool:
    """Whether `first` is so much likelier than `rival` that nobody needs to be asked."""
    if not (first.signs.is_not_a_draft and first.signs.reads_keys):
        return not rival.signs.reads_keys
    if first.signs.has_game_words and not rival.signs.has_game_words:
        return True
    if first.signs > rival.signs:
        return first.age <= rival.age
    return first.version > rival.version and first.age < rival.age


def _is_part_of(part: list[SourceFile], whole: list[SourceFile]) -> bool:
    """Whether one program is only a part of the other, such as a game that a launcher starts."""
    main = part[0]
    if main not in whole[1:] or (_is_draft(whole) and not _is_draft(part)):
        return False
    starts_by_itself = _reads_keys(part) and (main.is_java or "__main__" in main.strings)
    return not starts_by_itself or bool(_CALLS_MAIN.search(whole[0].code))


def _overruled(
    programs: list[list[SourceFile]], project_files: Mapping[PurePosixPath, str]
) -> list[list[SourceFile]]:
    """The programs in a project whose configuration file names another one as its main class."""
    overruled = []
    for file, text in project_files.items():
        names = _MAIN_CLASS.findall(text)
        if named := [program for program in programs if program[0].class_name in names]:
            nearest = max(named, key=lambda program: shared_folders(program[0].path, file))
            root = next(folder for folder in file.parents if folder in nearest[0].path.parents)
            in_project = (program for program in programs if root in program[0].path.parents)
            overruled += [program for program in in_project if program is not nearest]
    return overruled


def _count(keywords: Sequence[str], program: list[SourceFile]) -> int:
    """How many of the keywords begin a word of the program."""
    text = fold(" ".join(source.text for source in program).replace("\\n", " "))
    return sum(bool(re.search(rf"(?<![a-z]){re.escape(word)}", text)) for word in keywords)


def _is_draft(program: list[SourceFile]) -> bool:
    return bool(_DRAFT.search(fold(str(program[0].path))))


def _reads_keys(program: list[SourceFile]) -> bool:
    return any(source.reads_keys for source in program)
