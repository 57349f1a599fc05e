"""The numbers in a game's ending, and what the words around each one say beyond doubt."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from labirinto.autograder.judging.spelling import in_digits, unspaced

Slot = tuple[str, int]  # a clause with "#" for each number, and which of those numbers is meant
Meaning = Literal[
    "won",  # "Você ganhou 300 pontos"
    "score",  # "Total: 300", which may be the score before a mistake
    "nothing",  # "Você perdeu tudo"
    "lost",  # "Você perdeu 300 pontos"
    "unknown",
]

_LONGEST_LINE = 500
# Percentages and the line numbers of a stack trace are left out.
_NUMBER = re.compile(
    r"(?<![\w.,])(?<!\.java:)((?<= )-)?(\d{1,3}(?:[.,]\d{3}){1,3}|\d{1,9})(?!\d|[.,\d]* ?%)"
)
_CLAUSE_END = re.compile(r"[.!?,;]\s|\s(?:e|mas)\s|\((?=\d|\w\w)|[|│║](?= ?[a-z]{2})")
# What follows one of these words is only what the player had before, or might have had.
_MIGHT_HAVE = re.compile(
    r"\b(tinha|estava|era|(\w*[ae]r|sair|val|)ia|\w+[ae]sse|vale(ndo)?|proxim[ao]|falta\w*|quem)\b.*"
)
# The gap in "não" takes an accent that an editor has garbled.
_NOTHING = re.compile(
    r"\bn\S{1,4}o pontu[ao]|\b(sem|nao \w+) pontuar|\bzerad|\bzerou(?! o (jogo|quiz))"
    r"|\b(nenhum\w*|zero|sem|(sem|nao) (ganh|lev|f[ae]z|marc|receb|obt|conseg)\w*)"
    r" (ponto|premio|pontuacao|centavo|nada)|[:=] ?(nada|nenhum)|maos (vazias|abanando)"
    r"|(?<!nao )\bperdeu? (tudo|tod[oa]s?\b|((os?|a|seus?|sua) )*(pontos|premio|pontuacao))"
    r"|\bzero\W*$|foram perdidos|\bperde-l[oa]s?\b"
)
_LOST = re.compile(r"(?<!nao )\bperd(e|eu|id\w+)\b(?!.* com )|\b(jog\w+ fora|se foram|nao ganhou)")

_UNITS = {"ponto", "pontos", "pts", "points", "r", "reais"}  # "r" is what is left of "R$"
_WINNING = {
    *("ganhou", "ganha", "leva", "levou", "recebe", "recebeu", "faturou", "conquistou"),
    *("sai", "saiu", "fica", "ficou", "parou", "terminou", "final"),
}
_SCORING = {"pontuacao", "premio", "placar", "total", "saldo", "score", "pontos", "fez", "pontuou"}
_FILLERS = {
    *("voce", "aluno", "parabens", "seu", "sua", "o", "a", "um", "de", "com", "foi", "e", "mas"),
    *("para", "casa", "nesta", "partida"),
}


class NumberMention(NamedTuple):
    """A number in an ending. A phrase such as "sem pontos" is a mention of 0."""

    points: int
    slot: Slot
    meaning: Meaning

    @property
    def has_unit(self) -> bool:
        """Whether its clause speaks of points or of money."""
        return not _UNITS.isdisjoint(self.slot[0].split())


@lru_cache(maxsize=1024)
def mentions(ending: str) -> tuple[NumberMention, ...]:
    """The mentions in the order of the text.

    >>> for mention in mentions("Você fez três acertos, e ganhou duzentos pontos."):
    ...     print(*mention)
    3 ('voce fez # acertos', 0) unknown
    200 ('e ganhou # pontos', 0) won
    """
    found = []
    for clause in _clauses(ending):
        shape = " ".join(_words(clause))
        for index, number in enumerate(_NUMBER.finditer(clause)):
            points = int(number[0].replace(".", "").replace(",", ""))
            found.append(NumberMention(points, (shape, index), _meaning(shape, points)))
        if _NOTHING.search(clause):
            found.append(NumberMention(0, (shape, -1), "nothing"))
    return tuple(found)


def _meaning(shape: str, points: int) -> Meaning:
    """What a clause says of its number. One word that is not known here could reverse the rest."""
    before, *after = (set(part.split()) for part in shape.split("#"))
    if len(after) > 1:
        return "unknown"
    if _LOST.search(shape):
        return "lost"
    has_unit = not _UNITS.isdisjoint(before | after[0])
    # "ganhou 300 pontos" is the statement's own phrase, so any words may follow it.
    unchecked = after[0] if has_unit and "ganhou" in before else set()
    if before | (after[0] - unchecked) <= _UNITS | _WINNING | _SCORING | _FILLERS:
        if before & _WINNING:
            return "won"
        if before & _SCORING:
            return "score"
    return "score" if has_unit and not points else "unknown"


def _clauses(text: str) -> list[str]:
    r"""The clauses, without case or accents, and with numbers in digits.

    An amount that stands alone is joined to the words before it:

    >>> _clauses("Fim de jogo! PRÊMIO\nR$ 200")
    ['fim de jogo', 'premio r$ 200']
    """
    clauses: list[str] = []
    for line in unspaced(text).split("\n"):
        # "um" is also the article, so it stays a word.
        spelt = in_digits(line[:_LONGEST_LINE], smallest=2)
        for clause in filter(_words, _CLAUSE_END.split(spelt)):
            words = [word for word in _words(clause) if word not in _UNITS]
            is_amount = clauses and words == ["#"] and not clause.strip()[:2].isalpha()
            clauses.append(f"{clauses.pop()} {clause}" if is_amount else clause)
    return [_MIGHT_HAVE.sub("", clause) for clause in clauses]


def _words(text: str) -> list[str]:
    """The words of the text, with "#" for each number."""
    return re.findall(r"[^\W\d_]+|#", _NUMBER.sub("#", text.replace("#", "")))
