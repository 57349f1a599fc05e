"""Reading the prize in a game's last words."""

import re
from typing import NamedTuple

from labirinto.common.programs.verdicts import Verdict
from labirinto.common.text import fold

_NUMBER = r"(?<![\w.,])(?:\d{1,3}(?:[.,]\d{3}){1,3}|\d{1,9})(?!\d)"
_NOTHING = re.compile(
    r"\bn\S{1,4}o (pontuou|(ganhou|leva|levou|fez|marcou) (nada|nenhum|ponto|premio))"
    r"|\b(nenhum|sem|zero) (ponto|premio|pontuacao|nada)|perdeu t(udo|odos)|zerad|zerou"
)
_AWARD = re.compile(
    r"\b(?:ganhou|ganha|lev(?:a|ou|ando)|recebeu?|conquistou|faturou|fez|pontuou|pontuacao|premio"
    r"|total|placar|(?:ficou|fica|sai|saiu|parou|terminou) com|pontos(?= ?[:=]))\b"
    rf"[^\d]{{0,25}}({_NUMBER})(?![.,]?\d* ?(?:de \d|/|a?\)|pergunta|quest|acerto|resposta|%))"
)
_POINTS = re.compile(rf"({_NUMBER})(?:[.,]0+)? ?(?:pontos?|pts|reais)\b|r\$ ?({_NUMBER})")
# A clause with one of these tells of points that the player does not take home.
_ASIDE = re.compile(
    r"\b(perde\w*|tinha|estava|era|\w+ria|val(ia|endo|e)|deixou|recorde|anterior|proxim[ao]"
    r"|nes[st]a|faltaram|ranking|melhor)\b"
)
_SPELT = re.compile(r"\b(cem|cento|\w+[zch]entos|mil)\b")


class Claim(NamedTuple):
    """Points that a text speaks of, and whether it says outright that they are the player's."""

    points: int
    is_outright: bool


def claims(text: str) -> list[Claim]:
    """The points that the text seems to award, in its order."""
    found = []
    for clause in map(fold, re.split(r"\n|[.!?,;]\s|\se\s|\smas\s", re.sub(r":\s*\n", ": ", text))):
        if _NOTHING.search(clause):
            found.append(Claim(0, not re.search(r"\bnes[st]a\b", clause)))
        elif _ASIDE.search(clause):
            continue
        elif award := _AWARD.search(clause):
            found.append(Claim(_value(award[1]), is_outright=True))
        elif points := _POINTS.search(clause):
            found.append(Claim(_value(points[1] or points[2]), is_outright=False))
    return found


def prize_in(text: str) -> int | None:
    """The last word on the prize, if there is any."""
    found = claims(text)
    return ([claim for claim in found if claim.is_outright] or found)[-1].points if found else None


def pays(text: str, prize: int) -> Verdict:
    """Whether the text awards the prize. Only words that leave no doubt fail it."""
    found, numbers = claims(text), set(map(_value, re.findall(_NUMBER, text)))
    if prize_in(text) == prize or (found and found[-1].points == prize):
        return "pass"
    if not found:
        is_told = prize in numbers if prize else not any(number >= 50 for number in numbers)
        return "pass" if is_told else "unsure"
    if _SPELT.search(fold(text)):
        return "unsure"
    if prize and prize not in numbers:
        return "fail"
    is_contradicted = any(claim.points == prize for claim in found)
    if is_contradicted and not re.search(r"ganhou \d.*pontuou|pontuou.*ganhou \d", fold(text)):
        return "unsure"
    return "fail" if found[-1].is_outright else "unsure"


def _value(number: str) -> int:
    return int(re.sub(r"\D", "", number))
