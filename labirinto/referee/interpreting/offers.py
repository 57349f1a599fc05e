"""Reading which directions each screen offers."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product

from labirinto.common.text import fold
from labirinto.maze.compass import DIRECTIONS
from labirinto.referee.driving import screen_text
from labirinto.referee.driving.mentions import FORMS, DirectionMention, mentions
from labirinto.referee.learning.state_machine import Door, Place

_OFTEN = 5
_RELIABLE = 0.8  # a sentence that offers is right at least this often
_FITS = 0.7
_RELATIVE_DIRECTION = re.compile(
    r"\b(frente|atras|tras|adiante|reto|subir|descer|ahead|forward|behind)\b"
)
_DENIAL = re.compile(r"\b(nao|sem|nem|parede|muro|bloquead|fechad|trancad|wall|blocked|not\b)")


class Offers:
    """Reads the screens in several ways, and keeps the reading that best fits the doors that work.

    A reading takes only some forms (names, capital letters...), perhaps only on the last line. Here
    the capital letters fit, so the wind is no offer:

    >>> screens = {0: "Wind blows from the east. Exits: N", 1: "Exits: S"}
    >>> is_open = {(at, way): way == "NS"[at] for at in screens for way in "NSLO"}
    >>> offers = Offers(screens, is_open, keys={})
    >>> offers.has((0, "N")), offers.has((0, "L"))
    (True, False)
    """

    def __init__(
        self, screens: Mapping[Place, str], is_open: Mapping[Door, bool], keys: Mapping[str, str]
    ) -> None:
        self.screens = screens
        self._is_open = {(place, str(way)): works for (place, way), works in is_open.items()}
        self._all = {place: mentions(screen, keys) for place, screen in screens.items()}
        self._uses: Counter[tuple[str, str]] = Counter()
        self._true_uses: Counter[tuple[str, str]] = Counter()
        self._spread: Counter[tuple[str, str]] = Counter()  # on how many screens
        for place, found in self._all.items():
            self._spread.update({(m.form, m.sentence) for m in found})
            for way, form, sentence in {(m.way, m.form, m.sentence) for m in found}:
                self._uses[form, sentence] += 1
                self._true_uses[form, sentence] += self._is_open[place, way]
        self._reading = max(self._readings(), key=self._fit)
        speaks = sum(map(bool, self._reading.values())) > len(screens) / 2
        self.are_readable = speaks and self._fit(self._reading) >= _FITS

    def has(self, door: Door) -> bool:
        """Whether the best reading finds this door offered."""
        return any(mention.way == door[1] for mention in self._reading[door[0]])

    def surely_has(self, door: Door) -> bool:
        """Whether this door is named in the same words that offer real passages elsewhere."""
        true_leads = Counter(
            lead
            for place, found in self._reading.items()
            for lead in {m.lead for m in found if self._is_open[place, m.way]}
        )
        return any(
            self._is_common(mention)
            or (true_leads[mention.lead] > 2 and not _DENIAL.search(fold(mention.sentence)))
            for mention in self._reading[door[0]]
            if mention.way == door[1]
        )

    def surely_lacks(self, door: Door) -> bool:
        """Whether no reading at all finds it offered."""
        place, way = door
        named = any(m.way == way and not self._is_everywhere(m) for m in self._all[place])
        return (
            self.are_readable
            and not named
            and not _RELATIVE_DIRECTION.search(fold(self.screens[place]))
        )

    def has_relative_directions(self) -> bool:
        """Whether many screens speak of "ahead" or "behind"."""
        found = [_RELATIVE_DIRECTION.search(fold(screen)) for screen in self.screens.values()]
        return sum(map(bool, found)) > len(found) / 4

    def keys_shown(self) -> set[str]:
        """The directions that are offered by their very keys."""
        offered = (mention for found in self._reading.values() for mention in found)
        return {m.way for m in offered if self.are_readable and m.form not in ("compass", "side")}

    def are_all_alike(self) -> bool:
        """Whether all screens offer the same, so that a player cannot see which ways are open."""
        menus = Counter(self._menu(place) for place in self.screens)
        lines = Counter(line for text in self.screens.values() for line in _masked_lines(text))
        varying = [line for line, count in lines.items() if count < len(self.screens) / 2]
        drawn = sum(not screen_text.has_words(line) for line in varying) > 2
        ((menu, times),) = menus.most_common(1)
        # A few screens that name nothing may just use words that the referee does not know.
        least = 1 if len(menu) >= len(DIRECTIONS) else _OFTEN
        is_fixed = times > max(least, 0.75 * len(self.screens))
        return is_fixed and not drawn and not any(map(_RELATIVE_DIRECTION.search, varying))

    def _menu(self, place: Place) -> tuple[str, ...]:
        """The text around each direction that this place's screen names."""
        return tuple(m.marked for m in self._all[place] if not self._is_echo(m))

    def _is_echo(self, mention: DirectionMention) -> bool:
        """Whether it only repeats the last move, as "You walk north" does."""
        uses = self._uses[mention.form, mention.sentence]
        return self._is_unreliable(mention) and uses <= len(self.screens)

    def _is_common(self, mention: DirectionMention) -> bool:
        return self._spread[mention.form, mention.sentence] >= _OFTEN

    def _is_unreliable(self, mention: DirectionMention) -> bool:
        """Whether its sentence often names walls, as a fixed menu or "You walk north" does."""
        key = mention.form, mention.sentence
        return self._is_common(mention) and self._true_uses[key] < _RELIABLE * self._uses[key]

    def _is_everywhere(self, mention: DirectionMention) -> bool:
        spread = self._spread[mention.form, mention.sentence]
        return self._is_unreliable(mention) and spread > len(self.screens) / 2

    def _readings(self) -> Iterator[dict[Place, list[DirectionMention]]]:
        forms = [*((form,) for form in FORMS), ("compass", "capital"), FORMS]
        for rare_too, last_line, chosen in product((True, False), (False, True), forms):
            reading = {}
            for place, found in self._all.items():
                kept = [m for m in found if m.form in chosen and not self._is_unreliable(m)]
                kept = [m for m in kept if rare_too or self._is_common(m)]
                reading[place] = [m for m in kept if not last_line or m.line == kept[-1].line]
            yield reading

    def _fit(self, reading: Mapping[Place, list[DirectionMention]]) -> float:
        offered = {(place, mention.way) for place, found in reading.items() for mention in found}
        right = sum((door in offered) == works for door, works in self._is_open.items())
        return right / len(self._is_open)


def _masked_lines(screen: str) -> set[str]:
    return set(map(screen_text.masked, screen_text.lines(screen)))
