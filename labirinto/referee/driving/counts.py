"""Reading the count of moves from an ending, which may show other numbers too."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from labirinto.autograder.judging.spelling import in_digits
from labirinto.referee.driving import screen_text

_PART_END = re.compile(r"[,;!?()]|(?<=\d)\s*\||\.(?![\d.:]| *\d+\W*$)| e ")
_NUMBER = re.compile(r"(\d{1,9})")
_WORD = re.compile(r"[a-z]{3,}")
_MOVES = re.compile(r"movimen|\bmovs?\b|passo|jogada|lance|\bmoves?\b|\bsteps?\b")
_VALID = re.compile(r"(?<!nao )\bvalid([oa]s| moves)")
_INVALID = re.compile(r"invalid|nao valid|errad[oa]s|\berros\b")
_OTHER = re.compile(r"\b(pontos|pontuacao|score|tempo|segundos|vidas|posicao|moedas)\b|^sala$")
_ATTEMPTS = re.compile(r"tentativa|attempt")


@lru_cache(maxsize=4096)
def candidates(text: str) -> tuple[int, ...]:
    """The numbers that a player could take for the count of valid moves.

    >>> candidates("Sala 7. Tentativas: 12, movimentos: 10, erros: 2")
    (10,)
    >>> candidates("Foram vinte e uma jogadas")
    (21,)
    """
    found = [(number, label) for number, label in _labelled(text) if not _is_other(label)]
    if any(_VALID.search(label) for _number, label in found):
        found = [(number, label) for number, label in found if _VALID.search(label) or not label]
    elif _has_moves(found):
        found = [(number, label) for number, label in found if not _ATTEMPTS.search(label)]
    return tuple(number for number, _label in found)


def all_numbers(text: str) -> list[int]:
    """Every number, in digits or in words, whatever its label."""
    return [number for number, _label in _labelled(text)]


def sounds_final(text: str) -> bool:
    """Whether it tells of a victory, a defeat or a number of moves."""
    return (
        _has_moves(_labelled(text)) or screen_text.sounds_won(text) or screen_text.sounds_lost(text)
    )


def _has_moves(found: Iterable[tuple[int, str]]) -> bool:
    # The number 1 is left out, since "um passo" is also just "a step".
    return any(number > 1 and _MOVES.search(label) for number, label in found)


def _is_other(label: str) -> bool:
    return bool(_INVALID.search(label) or (_OTHER.search(label) and not _MOVES.search(label)))


def _labelled(text: str) -> Iterator[tuple[int, str]]:
    """Each number with its label. That is "moves" both in "7 moves" and in "moves: 7"."""
    for line in screen_text.lines(text):
        for part in _PART_END.split(_in_digits(line)):
            pieces = _NUMBER.split(part)
            for at in range(1, len(pieces), 2):
                before, number, after = pieces[at - 1 : at + 2]
                follows = _WORD.search(pieces[-1]) and not before.rstrip().endswith(":")
                label = _WORD.findall(after)[:3] if follows else _WORD.findall(before)[-3:]
                yield int(number), " ".join(label)


@lru_cache(maxsize=4096)
def _in_digits(line: str) -> str:
    return in_digits(line)
