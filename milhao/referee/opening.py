"""Finding the way past a name, a menu or "press Enter" to the first question."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from labirinto.autograder.evidence import Evidence, Symptom
from labirinto.autograder.judging import prompts
from labirinto.autograder.judging.budget import BudgetExceededError
from labirinto.autograder.message import Message
from labirinto.autograder.running.errors import BrokenError, NotPlayedError, breakdown
from labirinto.autograder.running.transcript import Transcript
from milhao.referee import prizes, screens
from milhao.referee.other_games import refuse_other_game, with_other_key
from milhao.referee.player import QuizPlayer, TypedLines, is_refusal
from milhao.topics import topics_in

_MOST_SCREENS = 30
_MOST_LINES = 6
_MOST_KEYS = 12  # tried at one screen


def find_opening(player: QuizPlayer, given: TypedLines) -> TypedLines:
    """The fewest lines that lead to a question after the given ones, by breadth-first search."""
    player.budget.renew()
    start = player.game(given)
    if start.ending != "waiting":
        raise _never_asks(start)
    seen, waiting = {screens.gist(start.outputs[-1]): given}, deque([given])
    with suppress(BudgetExceededError):
        while waiting and len(seen) < _MOST_SCREENS:
            if _is_question(player, keys := waiting.popleft()):
                return _first_question(player, keys, len(given))
            for more in _ways_on(player, keys) if len(keys) < len(given) + _MOST_LINES else ():
                if seen.setdefault(screens.gist(player.screen(more)), more) == more:
                    waiting.append(more)
    raise _unanswered(player) or _no_question(player, list(seen.values()))


def _first_question(player: QuizPlayer, keys: TypedLines, given: int) -> TypedLines:
    """The keys that lead to the first question, in case the search took that one for a menu.

    An earlier screen is a question too if the same line of the program reads it.
    """
    places = player.game(keys).prompts
    if len(keys) > given and len(set(places[-2:])) == 1 and player.tells_keys_apart(keys[:-1]):
        return _first_question(player, keys[:-1], given)
    return keys


def _is_question(player: QuizPlayer, keys: TypedLines) -> bool:
    """Whether the keys are answers here. A menu may take them too, but awards no points."""
    screen = player.screen(keys)
    if player.other_buttons(keys):
        return screens.looks_like_question(screen)
    if not player.tells_keys_apart(keys):
        return player.knows_each_key(keys)
    replies = [player.game((*keys, key)) for key in player.rules.keys]
    endings = [reply.outputs[-1] for reply in replies if reply.ending != "waiting"]
    if screens.looks_like_question(screen) or 0 in map(prizes.stated_prize, endings):
        return True
    other_letter = player.reaction(keys, player.invalid_keys[0])
    return all(player.reaction(keys, key) != other_letter for key in player.rules.answers)


def _ways_on(player: QuizPlayer, keys: TypedLines) -> Iterator[TypedLines]:
    """The keys with one more line, after which the program still waits."""
    screen = player.screen(keys)
    if labels := player.other_buttons(keys):
        yield from (
            more for label in labels if player.game(more := (*keys, label)).ending == "waiting"
        )
        return
    likely = next(iter(screens.keys_to_pass(screen)), "1")
    if likely in (prompts.NAME, "") and player.game((*keys, likely)).ending == "waiting":
        yield (*keys, likely)
        if player.game((*keys, "1")).ending == "waiting":
            yield (*keys, "1")
        return
    tries = dict.fromkeys(
        [likely, *prompts.start_options(screen), "1", "S", "", *prompts.options(screen), "s", "sim"]
    )
    for key in list(tries)[:_MOST_KEYS]:
        game = player.game((*keys, key))
        if game.ending == "waiting":
            yield (*keys, key)
        elif game.ending in ("hung", "out-of-memory") and key == "S":
            return  # each try is slow, and neither a number nor a letter will do


def _never_asks(game: Transcript) -> NotPlayedError:
    printed = game.outputs[-1] + game.error
    if len(game.outputs) > 1:
        message = Message("The program ends while the opening lines are still being typed.")
        return NotPlayedError(Evidence(message, game.keys, printed=printed, flags=("--opening",)))
    message = breakdown(game.ending) or Message("The program ends without reading any key.")
    if game.ending == "crashed":
        message = Message("The program crashes.")
    expected, symptom = Message("the first question"), Symptom("ends", 0)
    return BrokenError(Evidence(message, printed=printed, expected=expected, symptom=symptom))


def _unanswered(player: QuizPlayer) -> BrokenError | None:
    """The fault of a game that shows a question, and is over before it reads the answer."""
    for game in player.budget.played.values():
        *earlier, last = game.outputs
        # If the screen before was a question, the last line was its answer.
        before = "\n".join(screens.last_lines("".join(earlier), 4))
        if game.ending == "waiting" or screens.looks_like_question(before):
            continue
        news = [line for line in last.split("\n") if line not in "".join(earlier)]
        is_over = is_refusal(game) or prizes.stated_prize(last) is not None
        if is_over and any(map(topics_in, news)):
            message = Message("The game ends at its first question, without reading the answer.")
            keys, printed = game.keys[: len(earlier)], last + game.error
            symptom = Symptom("ends", len(keys))
            return BrokenError(Evidence(message, keys, printed=printed, symptom=symptom))
    return None


def _no_question(player: QuizPlayer, openings: list[TypedLines]) -> NotPlayedError:
    """Why no question was found. It is the program's fault only if a clear one takes no answer."""
    names = player.rules.key_names
    for keys in openings:
        player.budget.renew()
        game = player.game((*keys, names["true"]))
        printed = game.outputs[-1] + game.error
        is_refused = game.ending != "waiting" or screens.says_invalid(printed)
        if is_refused and screens.looks_like_question(player.screen(keys)):
            refuse_other_game(player, keys)
            message = Message(
                "At the first question, {true}, {false} and {stop} do the same: none goes on."
            ).format(**names)
            if stall := breakdown(game.ending):
                message += stall
            expected = Message("the second question, after {true} or after {false}").format(**names)
            symptom = Symptom("refused", len(game.keys))
            found = Evidence(message, game.keys, (), printed, expected, symptom=symptom)
            return BrokenError(with_other_key(found, player, keys))
    first = player.game((*openings[0], names["true"]))
    message = Message("No question that takes {true}, {false} or {stop} was found.").format(**names)
    if stall := breakdown(first.ending):
        message += stall
    printed = "\n".join(first.outputs)
    return NotPlayedError(Evidence(message, first.keys, printed=printed, flags=("--opening",)))
