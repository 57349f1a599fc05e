"""Exploring a program, and turning the states that were learnt into the places of a maze."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace

from labirinto.autograder.judging import prompts
from labirinto.autograder.running.trace import TurnTrace, Write
from labirinto.autograder.running.transcript import Transcript
from labirinto.maze.compass import DIRECTIONS, OPPOSITE
from labirinto.referee.driving import counts, screen_text
from labirinto.referee.driving.keypad import TypedLines, with_way_back
from labirinto.referee.driving.lives import LivesPlayer
from labirinto.referee.driving.player import MazePlayer, Turn, Walk
from labirinto.referee.interpreting import soundness
from labirinto.referee.interpreting.offers import Offers
from labirinto.referee.learning.learner import learn
from labirinto.referee.learning.minimize import minimize
from labirinto.referee.learning.observer import LONG_GAME, Observer
from labirinto.referee.learning.state_machine import START, Door, Place, StateMachine

_MANY = 8


@dataclass
class Survey:
    """The finished map of a program, and the means to play it further.

    `broken_walls` are walls that move the player or end the game. The map has them as plain walls.
    The rules use the methods below, and never the `player` or the `observer`.
    """

    player: LivesPlayer
    observer: Observer
    machine: StateMachine
    offers: Offers
    broken_walls: tuple[Door, ...]

    @property
    def keys(self) -> Mapping[str, str]:
        """What to type for each direction."""
        return self.player.controls.keys

    @property
    def may_be_cut_short(self) -> bool:
        """Whether another answer to a question, or walking through a hazard, may lead further."""
        return self.player.questions.has_guessed or self.player.can_pass_hazards

    @property
    def longest_game(self) -> int:
        """The most steps that a game may be asked to last."""
        return self.observer.longest

    @property
    def has_step_limit(self) -> bool:
        """Whether a long game ends by itself, as when a torch burns out."""
        return self.longest_game < LONG_GAME

    def play(self, walk: Walk) -> Turn:
        """Take the walk in a new game, and give its last turn. `play(())` is the first screen."""
        return self.player.last(walk)

    def turn(self, door: Door) -> Turn:
        """What happens when the player goes to this door and tries it."""
        return self.play(self.machine.through(door))

    def typed(self, walk: Walk) -> TypedLines:
        """Every line that a person would type to take this walk."""
        return self.player.typed(walk)

    def transcript(self, lines: TypedLines) -> Transcript:
        """The game in which just these lines are typed. Unlike a walk, it goes past an ending."""
        return self.player.budget.play(lines)

    def traced_turns(self, walk: Walk) -> tuple[TurnTrace, ...]:
        """The trace of the first screen and of each line typed. Empty if there is no trace."""
        traced = self.player.trace(self.typed(walk)) if self.player.trace else None
        return traced.turns if traced else ()

    def last_writes(self, walk: Walk) -> list[Write]:
        """What the program assigns to its variables at the last step of the walk."""
        turns = self.traced_turns(walk)[len(self.typed(walk[:-1])) + 1 :]
        return [write for turn in turns for write in turn.writes]

    def survives(self, place: Place, lines: Walk) -> bool:
        """Whether typing these lines at this place leaves the way to an ending as it was."""
        route, out = self.machine.routes[place], self.machine.ways_out[place]
        usual = self.observer.observe(route + out)[len(route) :]
        if self.play(route + lines).is_last:
            return False
        turns = self.player.walk(route + lines + out)[len(route + lines) :]
        return self.observer.observations(turns) == usual


def survey(player: LivesPlayer) -> Survey:
    """Explore the whole program. Raises `NoMapError` or `BudgetExceededError`."""
    observer = Observer(player)
    machine = learn(observer)
    if observer.is_wary and len(machine.routes) == 1:  # only what it left out can show a move
        observer = Observer(player, may_be_wary=False)
        machine = learn(observer)
    soundness.ensure_it_moves(player, machine)
    soundness.ensure_no_chance(player, observer, machine)
    soundness.ensure_closed(observer, machine)
    machine = minimize(_redirected(machine, dict.fromkeys(_restarts(player, machine))))
    turns = {door: player.last(machine.through(door)) for door in machine.doors}
    substitutes = _wall_substitutes(machine, turns, refusal=player.last((prompts.NAME,)))
    is_open = {
        door: not machine.is_wall(door) and door not in substitutes for door in machine.doors
    }
    screens = {place: _screen(player, machine, place) for place in machine.routes}
    offers = Offers(screens, is_open, player.controls.keys)
    broken_walls = _broken_walls(machine, turns, offers, substitutes)
    machine = _redirected(machine, {door: door[0] for door in broken_walls})
    soundness.ensure_only_places(player, machine, offers)
    soundness.ensure_fixed(observer, machine)
    soundness.ensure_games_last(observer, machine, offers)
    soundness.ensure_keys_known(player, machine, offers)
    return Survey(player, observer, machine, offers, broken_walls)


def _redirected(machine: StateMachine, leads: Mapping[Door, Place | None]) -> StateMachine:
    return replace(machine, leads={**machine.leads, **leads})


def _restarts(player: MazePlayer, machine: StateMachine) -> list[Door]:
    """The doors that end a game and begin another. They show the title again, or a count."""
    ordinary = frozenset[str]().union(
        *(
            screen_text.clauses(player.last(machine.through(door)).text)
            for door in machine.doors
            if machine.is_two_way(door) or (machine.is_wall(door) and door[0] != START)
        )
    )
    # A refusal shows the start again, but not the title.
    ordinary |= screen_text.clauses(player.last((prompts.NAME,)).text)
    title = set(filter(screen_text.has_words, screen_text.clauses(player.start.text) - ordinary))

    def restarts(door: Door) -> bool:
        walk = machine.through(door)
        text = player.last(walk).text
        news = screen_text.clauses(text) - ordinary
        told = [line for line in screen_text.lines(text) if screen_text.clauses(line) & news]
        # The second game's count starts afresh, if it is a new game.
        games = "\n".join(told), player.last(walk * 2).text
        first, second = (len(walk) in counts.candidates(ending) for ending in games)
        has_count = first and (second or screen_text.sounds_won(games[0]))
        return bool(news - title) and (has_count or (len(title) > 0 and title <= news))

    to_start = (door for door in machine.doors if machine.leads[door] == START)
    return [door for door in to_start if not machine.is_two_way(door) and restarts(door)]


def _wall_substitutes(
    machine: StateMachine, turns: Mapping[Door, Turn], refusal: Turn
) -> set[Door]:
    """Directions that should be walls but all have one wrong effect, such as a crash.

    They outnumber the walls that work, or else they end the game just as an invalid line does.
    """

    def outcome(door: Door) -> Hashable:
        if machine.leads[door] is not None:
            return machine.leads[door]
        turn = turns[door]
        return turn.state if turn.broke else screen_text.worded_lines(turn.text)[-1:]

    substitutes = {door: outcome(door) for door in machine.one_way + machine.endings}
    times = Counter(substitutes.values())
    walls = sum(map(machine.is_wall, machine.doors))
    many = {door for door, result in substitutes.items() if times[result] > max(walls, _MANY)}
    if refusal.state != "finished" or walls:
        return many
    return many | {door for door in machine.endings if turns[door].text == refusal.text}


def _broken_walls(
    machine: StateMachine, turns: Mapping[Door, Turn], offers: Offers, substitutes: set[Door]
) -> tuple[Door, ...]:
    """The walls that crash, hang, end the game or move the player."""

    def is_broken_wall(door: Door, turn: Turn) -> bool:
        quits_in_protest = door in machine.endings and screen_text.sounds_refused(turn.text)
        if not offers.are_readable:
            # With no offers to go by, a wall that kills cannot be told from a door that does.
            return door in substitutes and (turn.state != "finished" or quits_in_protest)
        if door in substitutes or turn.broke:
            return not offers.has(door)
        return quits_in_protest and offers.surely_lacks(door)

    return tuple(door for door, turn in turns.items() if is_broken_wall(door, turn))


def _screen(player: MazePlayer, machine: StateMachine, place: Place) -> str:
    """The screen of a place. For the start it is the one on returning, which has no intro."""
    route = machine.routes[place]
    ways = [way for way in DIRECTIONS if machine.is_two_way((START, way))]
    if place == START and ways:
        route = (ways[0], OPPOSITE[ways[0]])
    screen = player.last(route).text
    return with_way_back(screen, machine.routes[place]) if player.controls.has_own_menus else screen
