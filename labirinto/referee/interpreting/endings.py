"""Telling the victory from the defeats, by their texts alone."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from labirinto.common.text import fold
from labirinto.referee.driving import counts, screen_text
from labirinto.referee.interpreting.survey import Survey
from labirinto.referee.learning.state_machine import Door

Role = Literal["victory", "defeat"]
Gist = frozenset[str]  # the clauses of an ending that tell what happened


def ending_texts(survey: Survey) -> dict[Door, str]:
    """The lines that only each ending prints. A crash that tells no outcome is not an ending."""
    machine, player = survey.machine, survey.player
    moves = (survey.turn(door).text for door in machine.doors if machine.is_two_way(door))
    usual = {line for text in moves for line in screen_text.worded_lines(text)}
    opening = {
        line for text in (*player.menus, player.start.text) for line in screen_text.lines(text)
    }
    texts = {}
    for door in machine.endings:
        turn = survey.turn(door)
        own = "\n".join(
            dict.fromkeys(
                line.strip()
                for line in turn.text.splitlines()
                if line.strip()
                and screen_text.masked(screen_text.lines(line)[0]) not in usual
                and screen_text.lines(line)[0] not in opening
            )
        )
        if not turn.broke or _tells_an_ending(own, turn.error):
            texts[door] = own or turn.error
    return texts


def _tells_an_ending(printed: str, error: str) -> bool:
    """Whether the game was over before it broke, or ends by throwing its last message."""
    thrown = error.rpartition("(")[0] or error  # an exception ends with the line that threw it
    return counts.sounds_final(f"{printed}\n{thrown}")


def gist(text: str) -> Gist:
    """The clauses that have words, less any list of the moves, which differs in every game."""
    return frozenset(
        clause
        for clause in screen_text.clauses(text)
        if screen_text.has_words(clause) and not screen_text.lists_moves(clause)
    )


def roles(texts: Mapping[Door, str], victory: str | None) -> dict[Door, Role]:
    """Whether each ending is a victory or a defeat. Empty if that cannot be told.

    `victory` is text that only the winning ending has, if the user gave some. Here no word tells
    of a victory, but one ending lacks the sentence that the others share:

    >>> texts = {(1, "N"): "A pit. Rest in peace.", (2, "N"): "A bear. Rest in peace."}
    >>> list(roles(texts | {(3, "N"): "Daylight."}, victory=None).values())
    ['defeat', 'defeat', 'victory']
    """
    messages = {door: gist(text) for door, text in texts.items()}
    if victory is not None and any(fold(victory) in fold(text) for text in texts.values()):
        winners = {messages[door] for door, text in texts.items() if fold(victory) in fold(text)}
    elif _are_all_defeats(set(messages.values())):
        winners = set()
    elif not (winners := _winners(Counter(messages.values()))):
        # A banner that is drawn has no words, but it may still be the odd one out.
        messages = {door: screen_text.clauses(text) for door, text in texts.items()}
        if not (winners := _winners(Counter(messages.values()))):
            return {}
    return {door: "victory" if said in winners else "defeat" for door, said in messages.items()}


def _are_all_defeats(messages: set[Gist]) -> bool:
    spoken = list(map(_joined, messages))
    if len(messages) > 1 and screen_text.sounds_lost(_joined(_shared(list(messages)))):
        return all(map(screen_text.sounds_lost, spoken))
    return all(map(screen_text.is_surely_lost, spoken))


def _winners(entrances: Counter[Gist]) -> set[Gist]:
    """The endings that sound won, or that are unlike all others. Empty if these tests disagree."""
    shared = _shared(list(entrances)) if len(entrances) > 1 else frozenset()
    hopeful = [each for each in entrances if not screen_text.is_surely_lost(_joined(each - shared))]
    won = {each for each in hopeful if screen_text.sounds_won(_joined(each - shared))}
    odd = {each for each in _odd_ones_out(entrances) if each in hopeful}
    if won and len(odd) == 1:
        return won & odd
    if won:
        return set() if len(won) == len(entrances) > 1 else won
    if len(hopeful) == 1 < len(entrances):
        return set(hopeful)
    return odd if len(odd) == 1 else set()


def _odd_ones_out(entrances: Counter[Gist]) -> list[Gist]:
    """The endings that lack a clause, or else a phrase, that all the others have."""
    if len(entrances) <= 2:
        rare = [message for message, count in entrances.items() if count == 1]
        return rare if entrances.total() > 2 and len(entrances) == 2 else []
    for parts in (set, _phrases):
        split = {message: frozenset(parts(message)) for message in entrances}
        odd = [
            message
            for message, own in split.items()
            if _shared([theirs for other, theirs in split.items() if other != message]) - own
        ]
        if odd:
            return odd
    return []


def _phrases(message: Gist) -> set[str]:
    split = [clause.split() for clause in message]
    return {" ".join(each[at : at + 3]) for each in split for at in range(len(each) - 2)}


def _shared(messages: list[Gist]) -> Gist:
    return frozenset.intersection(*messages) if messages else frozenset()


def _joined(message: Gist) -> str:
    return ". ".join(sorted(message))
