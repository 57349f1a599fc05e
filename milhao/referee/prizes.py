"""Finding the prize in a game's ending, by comparing the program's endings with each other.

An ending may have many numbers: the prize, the right answers, a record. The referee stops the game
at every question, and sees which number changes as a prize does. It then reads that same place in
the other endings. Words decide only where an ending does not have that place.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from labirinto.autograder.judging.verdicts import Verdict
from milhao.game import EXERCISE, QuizRules
from milhao.referee.mentions import NumberMention, Slot, mentions

_CLAIMS = ("won", "score", "nothing")  # the meanings that say what the player has
_NO_POINTS = ("voce nao pontuou", -1)  # the slot of the statement's own sentence


@dataclass(frozen=True)
class PrizeReader:
    """Reads the endings of one program. With no slots, it has only the words to go by."""

    rules: QuizRules = EXERCISE
    slots: frozenset[Slot] = frozenset()  # where the program tells the prize
    ignored: frozenset[Slot] = frozenset()  # where it tells something else

    def pays(self, ending: str, prize: int) -> Verdict:
        """Whether the ending gives that prize. It takes evidence to pass it, and to fail it.

        >>> [PrizeReader().pays("Você tinha 300 pontos, mas ganhou 0.", n) for n in (0, 300)]
        ['pass', 'fail']
        >>> PrizeReader().pays("Fim de jogo.", 0)
        'unsure'
        """
        found, possible = self._relevant(ending), self.possible_prizes(ending)
        if prize and any(one.slot == _NO_POINTS for one in found):
            return "fail"
        if possible == {prize} or (not prize and not possible and self._loses_a_prize(found)):
            return "unsure" if not prize and self._may_keep_points(found) else "pass"
        if prize in possible:
            return "unsure"
        unknown = [one for one in found if one.meaning == "unknown"]
        if possible:
            is_awarded = any(one.meaning == "won" for one in found)
            is_named = prize and any(one.points == prize for one in unknown)
            return "unsure" if is_named and not is_awarded else "fail"
        return self._by_lone_amount(unknown, prize) if prize else "unsure"

    def possible_prizes(self, ending: str) -> set[int]:
        """What the ending may be giving: one prize if it is clear, and several if they disagree."""
        found = self._relevant(ending)
        in_slots = [one for one in found if one.slot in self.slots]
        clearest = in_slots or [one for one in found if one.meaning in ("won", "nothing")]
        # A score that is shown before the prize is out of date, but a later one contradicts it.
        later = found[found.index(clearest[-1]) :] if clearest else found
        # Words such as "perdeu tudo" count too, unless every slot plainly says what was won.
        if sum(one.meaning in _CLAIMS for one in in_slots) < len(self.slots):
            clearest += [one for one in found if one.meaning == "nothing"]
        return {one.points for one in clearest + [one for one in later if one.meaning in _CLAIMS]}

    def is_count(self, number: int) -> bool:
        """Whether the number is small enough to be one of questions or of answers."""
        return 0 <= number <= self.rules.rounds + 1

    def _loses_a_prize(self, found: list[NumberMention]) -> bool:
        """Whether points are said to be lost, and they are a whole prize and not a part of one."""
        lost = {one.points for one in found if one.meaning == "lost"}
        return bool(lost) and lost <= {0, *self.rules.prizes}

    def _may_keep_points(self, found: list[NumberMention]) -> bool:
        """Whether the ending closes with a prize in new words: "Sem bônus. Você guarda 300"."""
        if any(one.slot in self.slots for one in found):
            return False
        held = self.rules.prizes[:-1]
        told = [one for one in found if one.meaning != "unknown" or one.points in held]
        return told[-1].meaning == "unknown"

    def _by_lone_amount(self, unknown: list[NumberMention], prize: int) -> Verdict:
        """The verdict on an ending in new words, if it names one amount and no other."""
        amounts = [one for one in unknown if one.points == prize or not self.is_count(one.points)]
        if prize in (named := {one.points for one in amounts}):
            return "pass" if len(named) == 1 else "unsure"
        # Another prize of the table may only be recalled: "Você dobrou os seus 500 pontos".
        points = {one.points for one in amounts if one.has_unit}
        return "fail" if len(points) == 1 and points.isdisjoint(self.rules.prizes) else "unsure"

    def _relevant(self, ending: str) -> list[NumberMention]:
        """The last mention in each slot that is not ignored."""
        last = {one.slot: one for one in mentions(ending) if one.slot not in self.ignored}
        return list(last.values())


def compare_endings(stops: Sequence[str], rules: QuizRules = EXERCISE) -> PrizeReader:
    """The reader for a program that has these endings when it is stopped at questions 1, 2, 3...

    >>> stops = [f"{n} acertos. Embolsa {p}. Recorde: 900" for n, p in enumerate([0, 100, 150])]
    >>> compare_endings(stops).possible_prizes("Errou após 2 acertos. Embolsa 150. Recorde: 900")
    {150}
    """
    plain = PrizeReader(rules)
    values: dict[Slot, dict[int, int]] = defaultdict(dict)  # by the number of right answers
    rows = set()  # a slot with two values in one ending belongs to a table
    for right, ending in enumerate(stops):
        for points, slot, _meaning in mentions(ending):
            if values[slot].setdefault(right, points) != points:
                rows.add(slot)
    won = {one.slot for ending in stops for one in mentions(ending) if one.meaning == "won"}

    def fit(slot: Slot) -> int:
        """At how many questions the slot has the prize that the statement asks for."""
        return sum(points == rules.prize_after(right) for right, points in values[slot].items())

    def may_be_prize(slot: Slot) -> bool:
        shown = set(values[slot].values())
        is_count = all(map(plain.is_count, shown)) and fit(slot) < len(values[slot])
        return len(shown) > 1 and slot not in rows and not is_count

    if not (slots := set(filter(may_be_prize, values))):
        return plain
    # If several numbers change, all are kept, unless the words say that the best one was won.
    if max(slots, key=lambda slot: (fit(slot), slot in won)) in won:
        slots &= won
    usual = {slot for slot, shown in values.items() if len(shown) > len(stops) / 2}
    return PrizeReader(rules, frozenset(slots), frozenset((usual | rows) - slots - {_NO_POINTS}))


def stated_prize(text: str) -> int | None:
    """The last points that the words give the player, for use before endings can be compared."""
    return next((one.points for one in reversed(mentions(text)) if one.meaning in _CLAIMS), None)


def likely_prize(text: str) -> int:
    """The stated prize or, if the words are not known, the largest number that is not lost."""
    numbers = [one.points for one in mentions(text) if one.meaning != "lost"]
    return max(numbers, default=0) if (stated := stated_prize(text)) is None else stated
