"""Finding what to type to get past a name, a menu or a pause, and which keys move."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from labirinto.autograder.judging import prompts
from labirinto.autograder.judging.budget import Budget, BudgetExceededError
from labirinto.autograder.running.transcript import Transcript, buttons
from labirinto.common.text import fold
from labirinto.maze.compass import DIRECTIONS, OPPOSITE
from labirinto.referee.driving import screen_text
from labirinto.referee.driving.direction_prompts import replies_differ
from labirinto.referee.driving.keypad import BACK
from labirinto.referee.driving.mentions import LETTERS, labelled_keys, mentions, named_ways
from labirinto.referee.driving.player import Controls, MazePlayer, Turn, Walk

DirectionKeys = Mapping[str, str]

_WORDS = (
    *("norte,sul,leste,oeste", "north,south,east,west", "cima,baixo,direita,esquerda"),
    *("norte,sul,este,oeste", "norte,sur,este,oeste", "up,down,right,left"),
)
_USUAL_KEYS = (
    *("N,S,L,O", "n,s,l,o", "N,S,E,W", "n,s,e,w", "W,S,D,A", "w,s,d,a", "N,S,E,O", "n,s,e,o"),
    *(spell(names) for names in _WORDS for spell in (str.lower, str.upper, str.title)),
    *("C,B,D,E", "c,b,d,e", "F,T,D,E", "f,t,d,e"),
    "ir norte,ir sul,ir leste,ir oeste",
    "go north,go south,go east,go west",
    "go North,go South,go East,go West",
)
# A command shown in quotes or with a blank, as in "andar norte" and "mover <direção>".
_VERB = re.compile(r"(?i)(?:[\"':]\s*)([^\W\d]{2,}) (?:norte|sul|[NS])\b|([^\W\d]{2,}) ?[<\[]dire")
_LONGEST_OPENING = 6
_PLACES_TRIED = 25
_LARGE_NUMBER = "9999"


def find_controls(
    budget: Budget, keys: Sequence[str] | None, opening: Sequence[str]
) -> Controls | None:
    """Find the opening and the keys, unless they are given. None if no key moves the player."""
    doubtful = None
    with suppress(BudgetExceededError):
        for lines in [tuple(opening)] if opening else _openings(budget, ()):
            if budget.play(lines).ending != "waiting":
                continue
            if player := _best_player(budget, lines, keys):
                if not _is_menu(player):
                    return _without_a_step_limit(player) if not opening else player.controls
                doubtful = doubtful or player.controls
    return doubtful


def games_of_the_opening(budget: Budget) -> Iterator[Transcript]:
    """The game after each likely answer to each screen of the opening."""
    for lines in _openings(budget, ()):
        for answer in _answers(budget.play(lines).outputs[-1]):
            yield budget.play((*lines, answer))


def nonsense(screen: str, choices: str) -> str:
    """One of these characters that the screen does not announce as a command."""
    announced = set(re.findall(r"\w+", fold(screen)))
    return next((choice for choice in choices if choice not in announced), choices[0])


def _openings(budget: Budget, typed: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Ever longer openings, each of which leads to a screen not seen before."""
    yield typed
    before = budget.play(typed)
    if len(typed) == _LONGEST_OPENING or before.ending != "waiting":
        return
    seen = {screen_text.worded_lines(screen)[-2:] for screen in before.outputs}
    for answer in _answers(before.outputs[-1]):
        game = budget.play((*typed, answer))
        shown = screen_text.worded_lines(game.outputs[-1])
        is_new = not any(end and shown[-len(end) :] == end for end in seen)
        if game.ending == "waiting" and shown and is_new:
            seen.add(shown[-2:])
            yield from _openings(budget, (*typed, answer))


def _answers(screen: str) -> list[str]:
    """What a person would try at this screen, likeliest first."""
    answers = prompts.start_options(screen) + prompts.start_words(screen)
    answers += sorted(buttons(screen), key=lambda label: not prompts.start_options(f"1 {label}"))
    if _asks_yes_or_no(screen):
        answers += [prompts.yes_key(screen), "S", "s", "sim", "y", "N", "n"]
    if screen_text.pause_key(screen) is not None:
        answers.append("")
    return list(dict.fromkeys([*answers, prompts.NAME, "1", *_other_options(screen)]))


def _other_options(screen: str) -> list[str]:
    """The options of the menu that ends the screen, unless that menu names directions."""
    menu = screen_text.last_lines(screen, 4)
    return [] if named_ways(menu) else prompts.options(menu)


def _asks_yes_or_no(screen: str) -> bool:
    return any(map(prompts.asks_yes_or_no, screen_text.lines(screen)[-3:]))


def _is_menu(player: MazePlayer) -> bool:
    """Whether the first screen is only a menu that takes some of the keys, such as S for Sim."""
    screen = player.start.text
    options = prompts.start_options(screen) or _other_options(screen) or buttons(screen)
    if not (options or _asks_yes_or_no(screen)):
        return False
    question = set(screen_text.worded_lines(screen)[-2:])
    for way in DIRECTIONS:
        there, *back = player.walk((way, OPPOSITE[way]))
        refusal = player.last((prompts.NAME,))
        moved = screen_text.lines(there.text) != screen_text.lines(refusal.text)
        if moved and any(question <= set(screen_text.worded_lines(turn.text)) for turn in back):
            return False
    return True


def _without_a_step_limit(player: MazePlayer) -> Controls:
    """The player's controls, mended if the opening asks how many steps a game may last.

    The referee may have answered "1" there, which ends every game after one step.
    """
    opening = player.controls.opening
    for at in (at for at, line in enumerate(opening) if line == "1"):
        longer = (*opening[:at], _LARGE_NUMBER, *opening[at + 1 :])
        if not _can_walk(player) and player.budget.play(longer).ending == "waiting":
            other = MazePlayer(player.budget, replace(player.controls, opening=longer))
            if _can_walk(other):
                return other.controls
    return player.controls


def _can_walk(player: MazePlayer) -> bool:
    """Whether the player can take a step and come back, without ending the game."""
    walks = (player.walk((way, OPPOSITE[way])) for way in DIRECTIONS)
    return any(not turns[-1].is_last and not _is_same_answer(*turns) for turns in walks)


def _best_player(
    budget: Budget, opening: tuple[str, ...], given: Sequence[str] | None
) -> MazePlayer | None:
    """Try each likely set of keys, and return a player with the set that works best."""
    announced = None if given else _announced_controls(budget, opening)
    guesses = [announced.keys] if announced and not announced.has_own_menus else []
    guesses += [_keys(keys.split(",")) for keys in _USUAL_KEYS]
    for verb in map("".join, _VERB.findall("\n".join(budget.play(opening).outputs))[:2]):
        for names in (_WORDS[0].split(","), DIRECTIONS):
            guesses.append(_keys([f"{verb} {name}" for name in names]))
    best, most = None, 0
    for keys in [_keys(given)] if given else guesses:
        if not (given or announced or _may_know(budget, opening, keys)):
            continue
        player = MazePlayer(budget, Controls(opening, keys))
        known = len(_known_directions(player))
        if known > most:
            best, most = player, known
        if most == len(DIRECTIONS):
            return best
    if announced and announced.has_own_menus:
        return MazePlayer(budget, announced)
    return best if best and (given or most > 2 or _speaks_of_directions(best)) else None


def _may_know(budget: Budget, opening: tuple[str, ...], keys: DirectionKeys) -> bool:
    """Whether these keys are worth a full trial, which takes many more games.

    They are not if the program replies to each of them as it does to a name. But a pause, a
    yes-or-no question or a menu may come before the real reply.
    """
    refusal = budget.play((*opening, prompts.NAME))
    replies = (budget.play((*opening, key)) for key in keys.values())
    screen = refusal.outputs[-1]
    if _asks_yes_or_no(screen) or screen_text.pause_key(screen) is not None:
        return True
    return bool(_other_options(screen)) or any(replies_differ(reply, refusal) for reply in replies)


def _speaks_of_directions(player: MazePlayer) -> bool:
    """Whether the screens name a direction. Some other game may take S and N for Sim and Não."""
    screens = [player.start.text, *(player.last((way,)).text for way in DIRECTIONS)]
    shown = "\n".join([*player.menus, *screens])
    if prompts.asks_yes_or_no(shown):
        shown = re.sub(r"(?i)\b[sn]\b", "", shown)
    return any(mention.form != "small" for mention in mentions(shown))


def _keys(keys: Sequence[str]) -> DirectionKeys:
    return dict(zip(DIRECTIONS, keys, strict=True))


def _announced_controls(budget: Budget, opening: tuple[str, ...]) -> Controls | None:
    """The keys that the screens name, as in "1 - Norte". It walks on to see all four."""
    keys = labelled_keys("\n".join(budget.play(opening).outputs))
    if all(key.upper() == way for way, key in keys.items()):
        return None
    walks: list[Walk] = [()]
    for walk in islice(walks, _PLACES_TRIED):  # the list grows as places are found
        turn = MazePlayer(budget, Controls(opening, keys)).last(walk)
        offered = {} if turn.is_last else labelled_keys(turn.text)
        pairs = keys.items() | offered.items()
        if len(pairs) > min(len(dict(pairs)), len({key for _way, key in pairs})):
            return Controls(opening, LETTERS, has_own_menus=True)  # a key has changed its meaning
        keys = keys | offered
        walks += [(*walk, way) for way in offered if not _turns_back(walk, way)]
    return Controls(opening, keys) if len(keys) == len(DIRECTIONS) else None


def _known_directions(player: MazePlayer) -> set[str]:
    """The directions whose keys the program knows, as far as the budget lets them be tried."""
    known = set()
    with suppress(BudgetExceededError):
        for way in _heard_directions(player):
            known.add(way)
            if len(known) == len(DIRECTIONS):
                break
    return known


def _heard_directions(player: MazePlayer) -> Iterator[str]:
    """At each place near the start, the directions that are not treated as random letters are."""
    verb, space, name = player.controls.keys["N"].rpartition(" ")
    # Two kinds of nonsense, in case one of them is a key that was not guessed.
    pools = ("795", "0") if name.isdecimal() else ("kzj", "yxg")
    junk = [verb + space + nonsense(player.start.text, pool) * len(name) for pool in pools]
    junk_is_safe = not player.last((junk[0],)).is_last
    walks: list[Walk] = [()]
    for walk in islice(walks, _PLACES_TRIED):  # the list grows as places are found
        refusals = [player.last((*walk, line) if junk_is_safe else (line,)) for line in junk]
        for way in DIRECTIONS:
            turn = player.last((*walk, way))
            if turn.broke or any(_is_same_answer(turn, refusal) for refusal in refusals):
                continue
            yield way
            if not (turn.is_last or _turns_back(walk, way)):
                walks.append((*walk, way))


def _turns_back(walk: Walk, way: str) -> bool:
    return walk[-1:] == (BACK[way],)


def _is_same_answer(turn: Turn, refusal: Turn) -> bool:
    return screen_text.is_same_reply(turn.typed[0], turn.text, refusal.typed[0], refusal.text)
