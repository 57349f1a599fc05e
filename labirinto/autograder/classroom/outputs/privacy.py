"""Keeping classmates' names out of what a student is sent.

A copied program may print its author's name, or have it in a file's name, spelled in many ways:
"João da Silva Lima" as "Joao Lima", "joao_silva", "LimaJoao". So names are compared without case,
accents or separators. One word alone is hidden only where it must be a name, since "Vitória" is
also what a game says.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from labirinto.autograder.classroom.grades import GradedClass, Result
from labirinto.common.text import fold

HIDDEN = "[...]"

# A number, or a word, which also ends where a capital follows a small letter.
_WORD = re.compile(r"\d+|[^\W\d_]+?(?:(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])|(?![^\W\d_]))")
_WITHIN_A_NAME = re.compile(r"[ _.,'’-]{0,3}")
_REST_OF_A_FILE_NAME = re.compile(r"[\w-]{0,60}\.[a-zA-Z]{2,4}\b")
_BEFORE_AN_AUTHOR = {"autor", "autora", "author", "aluno", "aluna", "nome", "por", "by"}
_PARTICLES = {"da", "das", "de", "do", "dos", "e"}
_SHORTEST_LOGIN = 8  # letters
_MOST_WORDS = 8  # of one name


class _Names(NamedTuple):
    spellings: frozenset[str]  # of two words or more, run together: "joaolima"
    first_names: frozenset[str]
    logins: frozenset[str]  # long names of one word, such as Canvas's "limajoao"


def without_classmates(graded: GradedClass, result: Result, text: str) -> str:
    """The text with every other student's name hidden."""
    own = result.submission.name, *(member.name for member in result.participants)
    return hide_names(result.submission.with_own_names(text), graded.names, own)


def hide_names(text: str, names: tuple[str, ...], own: tuple[str, ...]) -> str:
    """The text with the names hidden. Words that also spell one of `own` are kept.

    >>> hide_names("Ana Reis e joao_lima", ("João da Silva Lima", "Ana Reis"), own=("Ana Reis",))
    'Ana Reis e [...]'
    """
    text = unicodedata.normalize("NFC", text)  # a Mac keeps accents apart from their letters
    if _has_any(text, names):
        # Go from the end, so that hiding one name does not move those that are yet to be hidden.
        for start, end in reversed(list(_names_in(text, _index(names), own))):
            text = text[:start] + HIDDEN + text[end:]
    return text


@lru_cache(maxsize=1024)  # most texts are our own, and the same on every student's page
def _has_any(text: str, names: tuple[str, ...]) -> bool:
    return any(_names_in(text, _index(names), own=()))


def _names_in(text: str, names: _Names, own: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    """Where each name starts and ends."""
    found = list(_WORD.finditer(text))
    words = [fold(word[0]) for word in found]
    own_words = _words(" ".join(own))
    index = 0
    while index < len(found):
        ahead = found[index : index + _MOST_WORDS]
        if count := _length_of_name(text, ahead, names):
            if count > _length_of_name(text, ahead, _index(own)):
                yield found[index].start(), found[index + count - 1].end()
        elif words[index] in names.first_names and words[index] not in own_words:
            follows_label = index > 0 and words[index - 1] in _BEFORE_AN_AUTHOR
            if follows_label or _REST_OF_A_FILE_NAME.match(text, found[index].end()):
                yield found[index].span()
        index += count or 1


def _length_of_name(text: str, found: list[re.Match[str]], names: _Names) -> int:
    """The number of words in the longest name that these words begin with, or 0 if none."""
    words: list[str] = []
    length = 0
    for word in found:
        if words and not _WITHIN_A_NAME.fullmatch(text, found[len(words) - 1].end(), word.start()):
            break
        words.append(fold(word[0]))
        first, rest = words[0], "".join(words[1:])
        if first + rest in names.spellings or (rest and rest + first in names.logins):
            length = len(words)
    return length


@lru_cache(maxsize=1024)
def _index(names: tuple[str, ...]) -> _Names:
    split = [words for words in map(_words, names) if words and words[0].isalpha()]
    spellings = frozenset(spelling for words in split for spelling in _spellings(words))
    logins = frozenset(one for one, *others in split if not others and len(one) >= _SHORTEST_LOGIN)
    return _Names(spellings, frozenset(words[0] for words in split), logins)


def _spellings(words: list[str]) -> Iterable[str]:
    """The ways to write a name: the first name joined to some of the others, before or after."""
    first, *others = words[:_MOST_WORDS]
    for count in range(1, len(others) + 1):
        for chosen in combinations(others, count):
            if chosen[-1] not in _PARTICLES:
                yield first + "".join(chosen)
                if chosen[0].isalpha():
                    yield "".join(chosen) + first


def _words(name: str) -> list[str]:
    return [fold(word) for word in _WORD.findall(unicodedata.normalize("NFC", name))]
