"""What can be said of a program that does not run, or whose maze could not be mapped."""

from itertools import islice

from labirinto.autograder.evidence import Evidence, Symptom, SymptomKind
from labirinto.autograder.judging.budget import Budget
from labirinto.autograder.judging.verdicts import Remark, doubt, fault
from labirinto.autograder.message import Message
from labirinto.autograder.running.transcript import Ending, Transcript
from labirinto.maze.compass import DIRECTIONS, OPPOSITE, Direction
from labirinto.referee.driving import screen_text
from labirinto.referee.driving.controls import games_of_the_opening
from labirinto.referee.driving.mentions import mentions, named_ways
from labirinto.referee.driving.player import MazePlayer, Walk
from labirinto.referee.interpreting.commands import invalid_lines
from labirinto.referee.rules.invalid import effect, stays_put

_RUN = 10
_FAR = 40  # steps straight on: more than any maze of an exercise is wide
_PLACES_TRIED = 150


def why_it_does_not_run(budget: Budget, opening: tuple[str, ...]) -> Remark:
    """The remark for a program that no key moved. It is a fault if it refuses its own offers."""
    first = budget.play(())
    if first.ending == "finished":
        return _never_asks(Message("The program ends without asking for a direction."), first)
    if first.ending != "waiting":
        return _never_asks(Message("The program breaks before it asks for a direction."), first)
    screen = budget.play(opening).outputs[-1]
    offered = [found.way for found in mentions(screen) if found.form == "capital"]
    games = [budget.play((*opening, way)) for way in dict.fromkeys(offered)]
    if games and all(map(_refuses, games)):
        return _never_advances(games[-1])  # the last one named is the likeliest to be an offer
    for game in () if opening else games_of_the_opening(budget):
        if game.ending == "crashed" and _shows_first_offers(game):
            message = Message("The program shows its first crossroads, and breaks before any key.")
            return _never_asks(message, game)
    message = Message("No key was found that advances the game.")
    return doubt(Evidence(message, opening, printed=screen, flags=("--opening", "--keys")))


def why_it_never_moves(player: MazePlayer) -> Remark:
    """The remark for a program that knows some keys, none of which leads anywhere."""
    offered = named_ways(player.start.text, player.controls.keys)
    games = [player.budget.play(player.typed((way,))) for way in DIRECTIONS if way in offered]
    refusal = screen_text.lines(player.last(invalid_lines(player)[:1]).text)
    taken = [game for game in games if screen_text.lines(game.outputs[-1]) != refusal]
    # With all four on offer, the screens of different places may be the same.
    if taken and (len(offered) < len(DIRECTIONS) or all(map(_refuses, games))):
        return _never_advances(taken[0])
    return why_it_does_not_run(player.budget, player.start.typed)


def _shows_first_offers(game: Transcript) -> bool:
    *_earlier, question, last = "", *game.outputs
    return bool(named_ways(last, {})) and not named_ways(question, {})


def _never_asks(message: Message, game: Transcript) -> Remark:
    expected = Message("The program shows a crossroads and asks for a direction.")
    return fault(_evidence(message, game, expected))


def _never_advances(game: Transcript) -> Remark:
    message = Message("No direction that the program offers advances the game.")
    kind: SymptomKind = "refused" if game.ending == "waiting" else "ends"
    return fault(_evidence(message, game, Message("The next crossroads."), kind))


def _refuses(game: Transcript) -> bool:
    """Whether the program turned down the last key: it hung, crashed, or said no and asked again.

    A crash on reading a number does not count, since a letter was then the wrong thing to type.
    """
    if game.ending not in ("waiting", "finished"):
        return not any(name in game.error for name in ("Mismatch", "NumberFormat", "ValueError"))
    answer = game.outputs[-1]
    return screen_text.sounds_refused(answer) and bool(mentions(answer))


def faults_without_a_map(player: MazePlayer) -> dict[str, Remark]:
    """The rules that a stall, a gap in the border or an invalid line breaks, by their codes."""
    stalls = [game for game in player.budget.stalls if _is_in_play(game, player.start.typed)]
    if stalls:
        return _stall(player, min(stalls, key=lambda game: len(game.outputs)))
    if walk := _way_off_the_map(player):
        message = Message("Here {way} is not offered, but it leads off the map. Is a wall missing?")
        game = player.budget.play(player.typed(walk))
        remark = fault(_evidence(message.format(way=walk[-1]), game, stays_put(), "accepted"))
        return {"offers-valid": remark, "survives-invalid": remark}
    lines = invalid_lines(player)
    wall_tries = [(way,) * _RUN for way in DIRECTIONS if _comes_to_a_wall(player, way)]
    for walk in [*((line,) for line in lines), lines[1:2] * _RUN, *wall_tries]:
        if (turn := player.last(walk)).is_last:
            game = player.budget.play(player.typed(walk))
            return {"survives-invalid": fault(_harm(game, turn.state))}
    return {}


def _way_off_the_map(player: MazePlayer) -> Walk | None:
    """The walk through the nearest gap in the border: a way that is not offered and has no end."""
    walks: list[Walk] = [()]
    for walk in islice(walks, _PLACES_TRIED):  # the list grows as places are found
        turn = player.last(walk)
        offered = set() if turn.is_last else named_ways(turn.text, player.controls.keys)
        for way in DIRECTIONS if offered else ():
            if way not in offered and _is_endless(player, walk, way):
                return (*walk, way)
            if way in offered and walk[-1:] != (OPPOSITE[way],):
                walks.append((*walk, way))
    return None


def _is_endless(player: MazePlayer, walk: Walk, way: Direction) -> bool:
    """Whether the player can go very far this way, and needs as many steps to come back."""
    turns = player.walk(walk + (way,) * _FAR + (OPPOSITE[way],) * _FAR)[len(walk) :]
    here, *later = (named_ways(t.text, player.controls.keys) for t in [player.last(walk), *turns])
    return len(later) == 2 * _FAR and later[-1] == here and here not in later[:-1]


def _comes_to_a_wall(player: MazePlayer, way: str) -> bool:
    """Whether going this way again and again ends with knocks on a wall, and not at a hazard."""
    *before, _last = player.walk((way,) * _RUN)
    offers = [named_ways(t.text, player.controls.keys) for t in before[-2:]]
    return len(offers) == 2 and all(ways and way not in ways for ways in offers)


def _is_in_play(game: Transcript, opening: tuple[str, ...]) -> bool:
    """Whether the game got past the opening before it hung."""
    return game.keys[: len(opening)] == opening and len(game.outputs) > len(opening) + 1


def _stall(player: MazePlayer, game: Transcript) -> dict[str, Remark]:
    """The rule that a game breaks by hanging, to judge by its last key and its last words."""
    *screens, printed = game.outputs
    if screen_text.sounds_won(printed) or screen_text.sounds_lost(printed):
        message = Message("The game is over here, but the program never stops.")
        code = "can-win" if screen_text.sounds_won(printed) else "can-lose"
        return {code: fault(_evidence(message, game, Message("The program ends."), "goes-on"))}
    keys = player.controls.keys
    shown = (named_ways(screen, keys) for screen in reversed(screens))
    offered = {keys[way] for way in next(filter(None, shown), set())}
    if game.keys[len(screens) - 1] not in offered:
        return {"survives-invalid": fault(_harm(game, game.ending))}
    if len(offered) == len(DIRECTIONS):  # a menu that lists all four may list a wall
        return {"survives-invalid": doubt(_harm(game, game.ending))}
    message = Message("This passage leads nowhere: the program hangs. Is its number wrong?")
    return {"passages-match": fault(_evidence(message, game, Message("The next crossroads.")))}


def _harm(game: Transcript, state: Ending) -> Evidence:
    message = Message("A wall or an invalid line {does}.").format(does=effect(state))
    return _evidence(message, game, stays_put())


def _evidence(
    message: Message, game: Transcript, expected: Message, kind: SymptomKind = "ends"
) -> Evidence:
    keys, printed = game.keys[: len(game.outputs) - 1], f"{game.outputs[-1]}\n{game.error}"
    symptom = Symptom(kind, len(keys))
    return Evidence(message, keys, (), printed, expected, symptom=symptom, cause=repr(keys))
