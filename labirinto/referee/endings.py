"""Telling the victory from the defeats, by their texts alone."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from labirinto.common.text import fold
from labirinto.referee import wording
from labirinto.referee.chart import Door
from labirinto.referee.survey import Survey

Role = Literal["victory", "defeat"]
Message = frozenset[str]  # its clauses


def ending_texts(survey: Survey) -> dict[Door, str]:
    """What each ending says of its own. A crash that says nothing is no ending."""
    chart, player = survey.chart, survey.player
    moves = (survey.turn(door).text for door in chart.doors if chart.is_two_way(door))
    usual = {line for text in moves for line in wording.worded_lines(text)}
    opening = {line for text in (*player.menus, player.start.text) for line in wording.lines(text)}
    texts = {}
    for door in chart.endings:
        turn = survey.turn(door)
        own = "\n".join(
            dict.fromkeys(
                line.strip()
                for line in turn.text.splitlines()
                if line.strip()
                and wording.masked(fold(line)) not in usual
                and fold(line) not in opening
            )
        )
        if not turn.broke or _sounds_final(own + turn.error, len(chart.through(door))):
            texts[door] = own or turn.error
    return texts


def _sounds_final(text: str, moves: int) -> bool:
    told = text.rpartition("(")[0] or text  # an exception ends with the line that threw it
    return wording.sounds_won(told) or wording.sounds_lost(told) or moves in wording.numbers(told)


def message_of(text: str) -> Message:
    """The clauses that have words. Those that list the way taken would make each ending unique."""
    return frozenset(
        clause
        for clause in wording.clauses(text)
        if wording.has_words(clause) and not wording.lists_moves(clause)
    )


def roles(texts: Mapping[Door, str], victory: str | None) -> dict[Door, Role]:
    """The role of each ending, or of none if there is no telling. A victory says `victory`."""
    messages = {door: message_of(text) for door, text in texts.items()}
    if victory is not None and any(fold(victory) in fold(text) for text in texts.values()):
        winners = {messages[door] for door, text in texts.items() if fold(victory) in fold(text)}
    elif _are_all_defeats(set(messages.values())):
        winners = set()
    elif not (winners := _winners(Counter(messages.values()))):
        return {}
    return {door: "victory" if said in winners else "defeat" for door, said in messages.items()}


def _are_all_defeats(messages: set[Message]) -> bool:
    spoken = list(map(_spoken, messages))
    if len(messages) > 1 and wording.sounds_lost(_spoken(_shared(list(messages)))):
        return all(map(wording.sounds_lost, spoken))
    return all(map(wording.is_surely_lost, spoken))


def _winners(entrances: Counter[Message]) -> set[Message]:
    """By their words, or else as the odd one out. Where the two disagree, there is no telling."""
    shared = _shared(list(entrances)) if len(entrances) > 1 else frozenset()
    hopeful = [each for each in entrances if not wording.is_surely_lost(_spoken(each - shared))]
    won = {each for each in hopeful if wording.sounds_won(_spoken(each - shared))}
    odd = {each for each in _odd_ones_out(entrances) if each in hopeful}
    if won and len(odd) == 1:
        return won & odd
    if won:
        return set() if len(won) == len(entrances) > 1 else won
    if len(hopeful) == 1 < len(entrances):
        return set(hopeful)
    return odd if len(odd) == 1 else set()


def _odd_ones_out(entrances: Counter[Message]) -> list[Message]:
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


def _phrases(message: Message) -> set[str]:
    words = [clause.split() for clause in message]
    return {" ".join(each[at : at + 3]) for each in words for at in range(len(each) - 2)}


def _shared(messages: list[Message]) -> Message:
    return frozenset.intersection(*messages) if messages else frozenset()


def _spoken(message: Message) -> str:
    return ". ".join(sorted(message))
