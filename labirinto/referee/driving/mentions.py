"""Finding each place in a text where a direction is named, whether or not it is offered."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from labirinto.maze.compass import DIRECTIONS
from labirinto.referee.driving import screen_text

LETTERS = {str(way): str(way) for way in DIRECTIONS}  # the usual key of each direction
FORMS = ("compass", "side", "capital", "small", "run", "word")


def _ways(*spellings: str) -> dict[str, str]:
    pairs = zip(DIRECTIONS, spellings, strict=True)
    return {word: way for way, words in pairs for word in words.split()}


_COMPASS = _ways("norte north", "sul south", "leste east", "oeste west")
_SIDES = _ways("cima up ↑ ⬆", "baixo down ↓ ⬇", "direita right → ➡", "esquerda left ← ⬅")
_NAMES = "|".join(word for word in _COMPASS | _SIDES if word.isalpha())
_KEY_THEN_NAME = re.compile(
    r"(?<![\w'])(\w)(?: ?[-–=:.)\]>]+ ?| (?:para|pra|p/|to|for) | ?\()"
    rf"(?:[^\W\d]+ ){{0,10}}?({_NAMES})\b",
    re.IGNORECASE,
)
_NAME_THEN_KEY = re.compile(rf"\b({_NAMES}) ?[-–=:(\[]+ ?(\w)\b", re.IGNORECASE)
_TOKEN = re.compile(r"\w+|[↑↓→←⬆⬇➡⬅]")
# What is open and what is not may share a line: "Go north, but not south", "Open: N. Walls: S".
_SENTENCE_END = re.compile(
    r"(?<=[^\W\d]{2})[.!?]+\s|\s(?:mas|but|\|)\s|\s(?=(?:paredes|walls|bloquead\w+|fechad\w+):)",
    re.IGNORECASE,
)
_CONNECTIVES = ("e", "ou", "and", "or")
# In Portuguese, the keys A, E and O are also words, and then another word follows them.
_ARTICLE = re.compile(r"[aeo] (?!(para|pra|ou|e|to|for|or)\b)[^\W\d]{2}", re.IGNORECASE)
# A key may be the initial of some other word, as in "(S)air" and "(N)ão".
_OTHER_WORD = re.compile(r"s[)\]](air|im)|s\W{1,4}sair\W*$|n[)\]][aã]o", re.IGNORECASE)
_NO_DIRECTIONS = _ARTICLE, _OTHER_WORD


class DirectionMention(NamedTuple):
    """A direction that is named. `sentence` and `lead` leave out all directions and numbers."""

    way: str
    form: str
    line: int
    sentence: str
    lead: str  # the three words before it
    marked: str  # from the character before it to the end of the sentence


def labelled_keys(text: str) -> dict[str, str]:
    """The key of each direction, where the text gives it as "1 - Norte" or "Norte (1)" do."""
    before = [(name, key) for key, name in _KEY_THEN_NAME.findall(text)]
    readings = [
        {(_COMPASS | _SIDES)[name.casefold()]: key for name, key in pairs}
        for pairs in (_NAME_THEN_KEY.findall(text), before)
    ]
    return max(readings, key=len)


def mentions(text: str, keys: Mapping[str, str] = LETTERS) -> tuple[DirectionMention, ...]:
    """Every direction that the text names, by its name or its key."""
    return _mentions(text, tuple(keys.items()))


@lru_cache(maxsize=4096)
def _mentions(text: str, keys: tuple[tuple[str, str], ...]) -> tuple[DirectionMention, ...]:
    letters = {key.casefold().rpartition(" ")[2]: way for way, key in keys}
    if all(len(key) > 1 for key in letters):
        letters |= {way.lower(): way for way in DIRECTIONS}
    return tuple(
        mention
        for number, line in enumerate(unicodedata.normalize("NFC", text).splitlines())
        for sentence in _SENTENCE_END.split(line)
        for mention in _in_sentence(sentence, number, letters)
    )


def named_ways(text: str, keys: Mapping[str, str] = LETTERS) -> set[str]:
    """The directions that the text names."""
    return {mention.way for mention in mentions(text, keys)}


@lru_cache(maxsize=4096)
def last_named_ways(screen: str) -> frozenset[str]:
    """The directions on the last line that names any."""
    named = (named_ways(line) for line in reversed(screen.splitlines()))
    return frozenset(next(filter(None, named), ()))


def _in_sentence(
    sentence: str, line: int, letters: Mapping[str, str]
) -> Iterator[DirectionMention]:
    others: list[str] = []
    found = []
    for token in _TOKEN.finditer(sentence):
        word = token[0].casefold()
        form, ways = _named(token[0], letters)
        if ways and not any(each.match(sentence, token.start()) for each in _NO_DIRECTIONS):
            lead, marked = " ".join(others[-3:]), sentence[max(token.start() - 1, 0) :]
            found += [DirectionMention(way, form, line, "", lead, marked) for way in ways]
        elif word not in _CONNECTIVES:
            others.append(screen_text.masked(word))
    # "[N]orte" leaves "orte", and a list repeats its words as often as it has directions.
    rest = [word for word in dict.fromkeys(others) if word not in ("orte", "ul", "este")]
    return (mention._replace(sentence=" ".join(rest)) for mention in found)


def _named(token: str, letters: Mapping[str, str]) -> tuple[str, list[str]]:
    word = token.casefold()
    if word in _COMPASS:
        return "compass", [_COMPASS[word]]
    if word in _SIDES:
        return "side", [_SIDES[word]]
    if word in letters:
        form = "word" if len(word) > 1 else "small" if token.islower() else "capital"
        return form, [letters[word]]
    if token.isupper() and len(set(word)) == len(word) and set(word) <= letters.keys():
        return "run", [letters[letter] for letter in word]
    return "", []
