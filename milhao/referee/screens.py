"""What the words on a screen suggest. The referee checks each suggestion by playing."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from labirinto.autograder.judging import prompts
from labirinto.autograder.judging.spelling import unspaced
from labirinto.common.text import fold
from milhao.topics import topics_in

# The gaps take accents that an editor has garbled.
_INVALID = re.compile(r"\bop\S{1,6}o ?inv\S{1,4}lida")
_MENU = re.compile(r"\b(jogar|iniciar|comecar|menu|senha|seu nome|pronto|preparad)")
_ALTERNATIVES = re.compile(
    r"(?is)(^|\s)[(\[]?a ?[-.)\]] .*\s[(\[]?b ?[-.)\]] .*\s[(\[]?c ?[-.)\]] "
)
# Exceptions that no student throws on purpose to end a game.
_ACCIDENT = re.compile(
    r"OutOfBounds|NullPointer|NoSuchElement|Scanner closed|Arithmetic|Format|Mismatch|Overflow"
    r"|\b(Index|Key|Name|Type|Attribute|UnboundLocal|ZeroDivision|Recursion)Error"
)
_PRAISE = re.compile(
    r"\b(acertou|parabens|certa resposta|resposta (certa|correta)|corre(t[oa]|ct)!)"
)
_BLAME = re.compile(
    r"\b(errou|que pena|resposta (errada|incorreta)|(incorret|errad)[oa]!|perdeu|wrong)"
)


@lru_cache(maxsize=1024)
def says_invalid(text: str) -> bool:
    return bool(_INVALID.search(fold(unspaced(text))))


def is_accident(error: str) -> bool:
    return bool(_ACCIDENT.search(error.partition("\n")[0]))


def mood(text: str) -> int:
    """1 for praise, -1 for blame, and 0 for neither or both."""
    folded = fold(text)
    return bool(_PRAISE.search(folded)) - bool(_BLAME.search(folded))


def looks_like_question(screen: str) -> bool:
    others = [line for line in last_lines(screen, 4) if not topics_in(line)]
    return bool(topics_in(screen)) and not _MENU.search(fold(" ".join(others)))


def has_alternatives(screen: str) -> bool:
    """Whether it ends as a multiple-choice question does: a) ... b) ... c) ..."""
    return bool(_ALTERNATIVES.search("\n".join(last_lines(screen, 8))[-1000:]))


def offers_another_game(screen: str) -> bool:
    return prompts.asks_to_play_again(_prompt(screen))


def asks_to_confirm(screen: str) -> bool:
    return prompts.asks_to_confirm(_prompt(screen, lines=3))


def asks_about_the_game(screen: str, first_question: str, keys: Sequence[str]) -> bool:
    """Whether the screen, unlike the first question, asks to confirm or offers only to stop."""
    *answers, stop = keys
    prompt, usual = _prompt(screen, lines=3), "\n".join(last_lines(first_question, 3))
    named, usually_named = ({*re.findall(r"\w+", text)} & {*keys} for text in (prompt, usual))
    offers_to_stop = stop in named and not named >= {*answers} and named != usually_named
    confirms = asks_to_confirm(screen) and not prompts.asks_to_confirm(usual)
    return offers_to_stop or confirms


def keys_to_pass(screen: str) -> tuple[str, ...]:
    """What a person might type at a screen that is no question, if its words tell."""
    if prompts.asks_for_name(_prompt(screen, lines=1)):
        return (prompts.NAME,)
    if (key := pause_key(screen)) is not None:
        return (key,)
    if prompts.asks_yes_or_no(prompt := _prompt(screen, lines=3)):
        return prompts.yes_key(prompt), prompts.yes_key(prompt).lower(), prompts.no_key(prompt)
    return (prompts.NAME,) if prompts.asks_for_name(_prompt(screen, lines=2)) else ()


def keys_to_guess(screen: str) -> tuple[str, ...]:
    """What to try at a screen whose words tell nothing: the keys that it names, then usual ones."""
    return (*prompts.options(_prompt(screen))[:3], "S", "s", "1", "", "sim")


def pause_key(screen: str) -> str | None:
    return prompts.pause_key("".join(last_lines(screen, 1)))


@lru_cache(maxsize=1024)
def gist(text: str) -> str:
    """The text without what may differ between equal screens: numbers, and an echoed key."""
    return re.sub(r"\d+|\b[a-z]\b", "#", fold(text))


def last_lines(screen: str, count: int) -> list[str]:
    return [line for line in screen.split("\n") if any(map(str.isalnum, line))][-count:]


def _prompt(screen: str, lines: int = 4) -> str:
    """The last lines of the screen. Those about Java are left out, as they may have any word."""
    upwards = takewhile(lambda line: not topics_in(line), reversed(last_lines(screen, lines)))
    return "\n".join(reversed(list(upwards)))
