"""The facts that the rules are judged on."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import count

from labirinto.autograder.evidence import Evidence, Symptom, SymptomKind
from labirinto.autograder.message import Message
from labirinto.checks import examine
from labirinto.maze import Maze
from labirinto.referee.driving.keypad import TypedLines
from labirinto.referee.driving.player import Walk
from labirinto.referee.interpreting import endings, fall_through, numbering
from labirinto.referee.interpreting.commands import invalid_lines
from labirinto.referee.interpreting.endings import Role
from labirinto.referee.interpreting.maze_diff import MazeDiff, with_corridors
from labirinto.referee.interpreting.survey import Survey
from labirinto.referee.interpreting.variables import code_numbers
from labirinto.referee.learning.state_machine import Door, Place

_MANY_DIFFERENCES = 8


class Facts(Survey):
    """A survey with its numbers and endings, beside the user's maze. It is all that a rule reads.

    invalid_lines          lines that are no command of the program
    ending_texts, roles    for each door that ends the game: its words; victory or defeat
    breaking_doors         the doors that crash or hang, and tell of no ending
    copies                 the places that a missing `break` makes, each with the one it shows
    own_numbers            the number of each place on the screen or in the code, if it has one
    diff                   the program beside the maze, if one was given and is its own
    differences            what each door does that does not follow that maze
    given_numbers          the crossroads of the given maze; `diff.maze` may have cells besides
    numbers                those for messages: the maze's, the program's own, or else new ones
    """

    def __init__(
        self, survey: Survey, maze: Maze | None, minimum: int, victory: str | None
    ) -> None:
        super().__init__(**vars(survey))
        self.minimum = minimum
        self.invalid_lines = invalid_lines(survey.player)
        self.ending_texts = endings.ending_texts(survey)
        self.breaking_doors = [at for at in self.machine.endings if at not in self.ending_texts]
        self.roles = endings.roles(self.ending_texts, victory)
        self.copies = fall_through.copies(survey)
        self.printed_numbers = numbering.printed_numbers(survey)
        self.code_numbers = code_numbers(survey, self.copies, self.printed_numbers)
        self.own_numbers = self.printed_numbers or self.code_numbers.places
        self.diff = self._best_comparison(maze) if maze else None
        self.differences = self.diff.differences if self.diff else {}
        self.given_numbers = set(maze.graph) if maze else set()
        self.numbers = self.diff.numbers if self.diff else self._with_copies(self.own_numbers)
        if self.diff:
            right = (door for door in self.ending_texts if door not in self.differences)
            stated = {door: role for door in right if (role := self.diff.stated_role(door))}
            # A program that matches has the maze's endings. After a slip, its own words come first.
            self.roles = stated | self.roles if self.differences else stated
        self.walks: dict[TypedLines, Walk] = {}  # of the evidence made so far, by its keys

    def _best_comparison(self, maze: Maze) -> MazeDiff | None:
        """Compare with the maze. If that fails, allow for stops between its crossroads too."""
        plain = self._compare(maze)
        if plain and not plain.differences:
            return plain
        longer = with_corridors(maze, self.machine)
        by_cell = self._compare(longer) if len(longer.graph) > len(maze.graph) else None
        if by_cell is None or (plain and len(plain.differences) <= len(by_cell.differences)):
            return plain
        # A program that uses the maze's numbers does not walk a grid: its extra place is a slip.
        numbered_alike = by_cell.numbers.items() & self.own_numbers.items()
        return plain if len(numbered_alike) > len(by_cell.numbers) / 2 else by_cell

    def _compare(self, maze: Maze) -> MazeDiff | None:
        """How the program differs from the maze. None if it is another maze altogether."""
        numbers = self._with_copies(numbering.maze_numbers(self.machine, maze, self.own_numbers))
        diff = MazeDiff(self, maze, numbers, self.ending_texts, self.roles, self.copies)
        wrong = diff.differences.keys() - self.broken_walls
        return None if len(wrong) > max(_MANY_DIFFERENCES, 0.75 * len(numbers)) else diff

    def _with_copies(self, known: Mapping[Place, int]) -> dict[Place, int]:
        """A number for every place. A copy takes its original's, and an unknown place a new one."""
        fresh = count(max(known.values(), default=0) + 1)
        numbers = {at: known[at] if at in known else next(fresh) for at in self.machine.routes}
        return numbers | {at: numbers[real] for at, real in self.copies.items() if real is not None}

    @property
    def followed_maze(self) -> Maze | None:
        """The given maze, if the program follows it at every door."""
        return self.diff.maze if self.diff and not self.differences else None

    @cached_property
    def unoffered_moves(self) -> list[Door]:
        """One-way moves that work although neither the screen nor the maze has them."""
        machine = self.machine
        to_copies = [door for door in machine.doors if machine.leads[door] in self.copies]
        unoffered = filter(self.offers.surely_lacks, dict.fromkeys(machine.one_way + to_copies))
        return [door for door in unoffered if self.stated(door) is None]

    def stated(self, door: Door) -> int | None:
        """The crossroads that the maze has behind this door, if there is a maze."""
        return self.diff.stated(door) if self.diff else None

    def ending_number(self, door: Door) -> int | None:
        """The code's number for the ending behind this door, if messages use the code's numbers."""
        if self.code_numbers.places.items() <= self.numbers.items():
            return self.code_numbers.endings.get(door)
        return None

    def first_of_each_place(self, doors: Iterable[Door]) -> list[Door]:
        """The first of these doors at each place. Copies are left out, since they are not real."""
        firsts: dict[Place, Door] = {}
        for door in doors:
            firsts.setdefault(door[0], door)
        return [door for place, door in firsts.items() if place not in self.copies]

    @cached_property
    def crossroads(self) -> int:
        """How many crossroads the program has.

        If it matches the maze, that is counted as `check` counts it. Otherwise the count is the
        places that were reached, plus one for each entrance to an ending.
        """
        if self.followed_maze:
            return examine(self.followed_maze, self.minimum)[0]
        endings = [door for door in self.ending_texts if door[0] not in self.copies]
        return len(self.machine.routes.keys() - self.copies.keys()) + len(endings)

    def doors_to(self, role: Role) -> list[Door]:
        return [door for door in self.ending_texts if self.roles.get(door) == role]

    def wrong_door(self, one_way: Door) -> Door:
        """Of a one-way door and the door that faces it, the one that is likelier to be wrong."""
        machine, back = self.machine, self.machine.back(one_way)
        if one_way in self.differences or back in self.differences:
            return back if back in self.differences else one_way
        is_only_way_in = machine.routes[back[0]] == machine.through(one_way)
        is_offered_wall = machine.is_wall(back) and self.offers.has(back)
        return back if back in machine.one_way or is_only_way_in or is_offered_wall else one_way

    def is_passage(self, door: Door) -> bool | None:
        """Whether the maze or the screen has a passage at this door. None if neither tells."""
        if self.diff:
            return self.stated(door) is not None
        return self.offers.has(door) if self.offers.are_readable else None

    def falls_through(self, place: Place) -> bool:
        return fall_through.falls_through(self, place)

    def cause(self, door: Door) -> str:
        """An id that groups the reports of one mistake at this door, under any rule."""
        place, way = door
        return f"{self.numbers[place]} {'' if self.falls_through(place) else way}"

    def explaining_rule(self, *doors: Door) -> str | None:
        """If one of these doors differs from the maze, the rule that tells of that slip."""
        return "matches-maze" if any(door in self.differences for door in doors) else None

    def symptom(
        self, kind: SymptomKind, walk: Walk, got: int | None = None, wanted: int | None = None
    ) -> Symptom:
        """What goes wrong at the key of the walk's last step."""
        return Symptom(kind, len(self.typed(walk[:-1])) + bool(walk), got, wanted)

    def door_symptom(self, door: Door, wanted: int | None, walk: Walk = ()) -> Symptom:
        """What a door does in place of leading to `wanted`, or of being a wall."""
        walk, there = walk or self.machine.through(door), self.machine.leads[door]
        if wanted is not None and (ending := self.ending_number(door)) not in (None, wanted):
            return self.symptom("wrong-place", walk, ending, wanted)
        if there is None or self.play(walk).is_last:
            return self.symptom("ends", walk, wanted=wanted)
        if there == door[0]:
            kind: SymptomKind = "accepted" if door in self.broken_walls else "refused"
            return self.symptom(kind, walk, wanted=wanted)
        if self.numbers[there] == wanted:
            ends = (*self.diff.maze.hazards(), self.diff.maze.exit) if self.diff else ()
            return replace(self.symptom("goes-on", walk, wanted=wanted), endings=ends)
        return self.symptom("wrong-place", walk, self.numbers[there], wanted)

    def evidence(
        self,
        message: Message,
        walk: Walk,
        places: tuple[Place, ...] = (),
        expected: Message | None = None,
        symptom: Symptom | None = None,
        cause: str = "",
    ) -> Evidence:
        """The message, with the lines that take this walk and what its last step printed."""
        turn, keys = self.play(walk), self.typed(walk)
        self.walks[keys] = walk
        printed = "\n".join(filter(None, [turn.text, turn.error]))
        crossroads = tuple(dict.fromkeys(self.numbers[place] for place in places))
        return Evidence(message, keys, crossroads, printed, expected, symptom=symptom, cause=cause)

    def door_evidence(
        self, message: Message, door: Door, expected: Message | None, symptom: Symptom | None
    ) -> Evidence:
        """Evidence of going through a door. The message may have its {number} and {way}."""
        message = message.format(**message.values, number=self.numbers[door[0]], way=door[1])
        walk = self.machine.through(door)
        return self.evidence(message, walk, door[:1], expected, symptom, self.cause(door))
