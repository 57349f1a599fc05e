"""The tests that a learnt map must pass before any verdict rests on it."""

import re
from collections.abc import Iterator

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging import prompts
from labirinto.autograder.judging.budget import BudgetExceededError
from labirinto.autograder.message import Message
from labirinto.autograder.running.errors import NotPlayedError
from labirinto.maze.compass import DIRECTIONS, OPPOSITE
from labirinto.referee.driving import screen_text
from labirinto.referee.driving.lives import LivesPlayer
from labirinto.referee.driving.mentions import named_ways
from labirinto.referee.driving.player import MazePlayer, Walk
from labirinto.referee.interpreting.offers import Offers
from labirinto.referee.learning.minimize import has_repeated_part
from labirinto.referee.learning.observer import Observer
from labirinto.referee.learning.state_machine import START, Place, StateMachine

_SEEDS = (1, 2)
_MANY = 8
_LOCK = re.compile(r"(?i)trancad|chave|precisa d|locked")


class NoMapError(NotPlayedError):
    """No map can be trusted, for the reason given."""


class NeverMovesError(Exception):
    """The player gets neither to another place nor to an ending."""


def ensure_it_moves(player: MazePlayer, machine: StateMachine) -> None:
    """With a single place, some direction that it offers must at least end the game."""
    offered = named_ways(player.start.text, player.controls.keys) or DIRECTIONS
    if len(machine.routes) == 1 and all(player.last((w,)).state != "finished" for w in offered):
        raise NeverMovesError


def ensure_no_chance(player: LivesPlayer, observer: Observer, machine: StateMachine) -> None:
    """A game must go the same way when the program's random numbers are different."""
    walks = [machine.through(door) for door in machine.endings if door not in machine.stalls]
    for seed in _SEEDS:
        other = LivesPlayer(player.budget, player.controls, seed, player.trace)
        for walk in walks[-_MANY:] or list(machine.routes.values())[-_MANY:]:
            seen, again = observer.observe(walk), observer.observations(other.walk(walk))
            if (len(seen), seen[-1:]) != (len(again), again[-1:]):
                message = Message("The maze is not the same in every game: it depends on chance.")
                raise NoMapError(message)


def ensure_closed(observer: Observer, machine: StateMachine) -> None:
    """The map must predict a walk that goes straight on for more steps than it has places.

    An endless region is learnt as a few places, the last of which seems to have no way back.
    """
    far = len(machine.routes) + 1
    for place, way in machine.one_way[:_MANY]:
        route = machine.routes[place]
        walk = (route + (way,) * far + (OPPOSITE[way],) * (far + len(route)))[: observer.longest]
        doors = machine.follow(walk)
        if observer.observe(walk)[-1] != observer.observe(machine.through(doors[-1]))[-1]:
            raise NoMapError(Message("The maze has no border: a player can walk on without end."))


def ensure_only_places(player: MazePlayer, machine: StateMachine, offers: Offers) -> None:
    """No place of the map may be a question, and no slip may rest on a guessed answer."""
    message = Message("The program asks something here that the referee cannot answer.")
    walks = _questions_taken_for_places(player, machine, offers)
    if player.has_items:  # a place with no way out may be waiting for the player to take one
        walks += [route for at, route in machine.routes.items() if machine.walls(at) == DIRECTIONS]
    for walk in [*walks, *_doors_behind_a_guess(player, machine, offers)]:
        raise NoMapError(Evidence(message, player.typed(walk), printed=player.last(walk).text))


def _questions_taken_for_places(
    player: MazePlayer, machine: StateMachine, offers: Offers
) -> list[Walk]:
    """The walk to each place that has no way back, offers no direction and has an odd prompt."""

    def prompt(place: Place) -> set[str]:
        """The screen's last line, and its options that are no directions."""
        screen = offers.screens[place]
        options = (key for key in prompts.options(screen) if not named_ways(key, keys))
        return {*screen_text.worded_lines(screen)[-1:], *options}

    keys = player.controls.keys
    linked = {place for place, way in machine.doors if machine.is_two_way((place, way))}
    usual = set().union(*map(prompt, linked | {START}))
    return [
        route
        for place, route in machine.routes.items()
        if place not in linked
        and prompt(place) - usual
        and not any(offers.has((place, way)) for way in DIRECTIONS)
        and (offers.are_readable or not named_ways(offers.screens[place], keys))
    ]


def _doors_behind_a_guess(
    player: MazePlayer, machine: StateMachine, offers: Offers
) -> Iterator[Walk]:
    """The walk through each door that another answer to a question might open or change."""
    turns = {door: player.last(machine.through(door)) for door in machine.doors}
    harmless = {
        asked for door in filter(machine.is_two_way, turns) for asked in turns[door].guessed
    }
    if len(machine.endings) > 1:  # a question after every ending, such as a rating, bars no way
        harmless |= frozenset.intersection(*(turns[door].guessed for door in machine.endings))
    for door, turn in turns.items():
        if machine.is_wall(door):  # it may open to another answer, given here or earlier
            needs_answer = turn.guessed or (
                player.questions.has_guessed and _LOCK.search(turn.text)
            )
            is_in_doubt = bool(needs_answer) and offers.has(door)
        else:
            is_in_doubt = bool(turn.guessed - harmless) and not screen_text.sounds_won(turn.text)
        if is_in_doubt or turn.is_stuck:
            yield machine.through(door)


def ensure_fixed(observer: Observer, machine: StateMachine) -> None:
    """The maze must stay the same while it is played, with no keys, locks or items."""
    shows = {door: observer.observe(machine.through(door))[-1] for door in machine.doors}
    walls = {door: machine.is_wall(door) for door in machine.doors}
    if has_repeated_part(machine, shows, least=2) or has_repeated_part(machine, walls, least=_MANY):
        raise NoMapError(Message("The maze changes as it is played, as with a key and a lock."))
    # A slip gives a few places a one-way passage. If a great many have one, the map is wrong.
    if len({place for place, _way in machine.one_way}) > max(2 * _MANY, len(machine.routes) / 2):
        raise NoMapError(
            Message("The program's text changes too much for the referee to tell its places apart.")
        )


def ensure_games_last(observer: Observer, machine: StateMachine, offers: Offers) -> None:
    """With a limit of steps, a far passage between two rooms that look alike passes for a wall."""
    far = (door for door in machine.doors if 2 * len(machine.routes[door[0]]) >= observer.longest)
    if any(machine.is_wall(door) and offers.has(door) for door in far):
        raise BudgetExceededError


def ensure_keys_known(player: MazePlayer, machine: StateMachine, offers: Offers) -> None:
    """Each key must move the player somewhere. Otherwise it may be a wrong guess."""
    if player.controls.has_own_menus:
        _ensure_options_known(player, machine, offers)
        return
    unused = {way for way in DIRECTIONS if all(machine.is_wall((at, way)) for at in machine.routes)}
    needed = {way for at, way in machine.doors if offers.has((at, way))}
    if not offers.are_readable or offers.has_relative_directions():
        needed = set(DIRECTIONS)
    elif not offers.keys_shown():
        needed |= {OPPOSITE[way] for _place, way in machine.one_way}
    if doubtful := (unused & needed) - offers.keys_shown():
        key = player.controls.keys[min(doubtful, key=DIRECTIONS.index)]
        message = Message('"{key}" never moves the player, so it may be the wrong key.')
        raise NoMapError(Evidence(message.format(key=key), flags=("--keys",)))


def _ensure_options_known(player: MazePlayer, machine: StateMachine, offers: Offers) -> None:
    """Each option of a menu must be a direction, or one that all menus have, such as "Quit"."""
    unread = {}
    for place, route in machine.routes.items():
        menu = player.budget.play(player.typed(route)).outputs[-1]
        listed = {key for key in prompts.options(menu) if key.isdecimal()}
        unread[place] = len(listed) - sum(offers.has((place, way)) for way in DIRECTIONS)
    place = max(unread, key=unread.__getitem__)
    usual = 0 if offers.has_relative_directions() else max(0, min(unread.values()))
    if unread[place] > usual:
        message = Message("This menu has an option whose direction could not be read.")
        keys = player.typed(machine.routes[place])
        raise NoMapError(Evidence(message, keys, printed=offers.screens[place]))
