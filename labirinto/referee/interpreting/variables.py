"""The student's own numbers for the places, read from the variables of a traced game."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from labirinto.autograder.running.trace import TraceGame, TurnTrace, Value
from labirinto.referee.driving import screen_text
from labirinto.referee.interpreting.survey import Survey
from labirinto.referee.learning.state_machine import START, Door, Place, Route

FUNCTION = "function"  # stands for a variable, where each crossroads is a function such as `sala7`

_Held = TypeVar("_Held", int, str)


class CodeNumbers(NamedTuple):
    """What the student's code calls each place, and the ending behind each door to one."""

    places: dict[Place, int]
    endings: dict[Door, int]


def code_numbers(
    survey: Survey, trace: TraceGame, copies: Collection[Place], shown: Mapping[Place, int] | None
) -> CodeNumbers | None:
    """The values of a variable that is always the same at one place, and different at each.

    A counter is different at each place too, until the walk comes back to one. If the screens
    show numbers, the variable must agree with them.
    """
    for name, numbers in _place_variables(survey, trace, copies, numbers_held):
        if not shown or numbers.items() <= shown.items():
            return CodeNumbers(numbers, dict(_endings(survey, trace, name, set(numbers.values()))))
    return None


def are_places_named(survey: Survey, trace: TraceGame) -> bool:
    """Whether a variable holds a name such as "kitchen" that is different at each place."""

    def names_held(turn: TurnTrace) -> Iterator[tuple[str, str]]:
        for name, value in turn.variables.items():
            if isinstance(value, str) and "#" not in value and not screen_text.numbers(value):
                yield name, value

    return any(_place_variables(survey, trace, (), names_held))


def _place_variables(
    survey: Survey,
    trace: TraceGame,
    copies: Collection[Place],
    held: Callable[[TurnTrace], Iterable[tuple[str, _Held]]],
) -> Iterator[tuple[str, dict[Place, _Held]]]:
    """Each variable that tells the places apart, with its value at each, shortest name first."""
    values: dict[str, dict[Place, set[_Held]]] = defaultdict(lambda: defaultdict(set))
    unseen = dict.fromkeys(place for place in survey.machine.routes if place not in copies)
    places = set(unseen)
    while unseen:
        first = next(iter(unseen))
        walk = (survey.machine.routes[first] + survey.machine.lap(first))[: survey.longest_game]
        if not (visits := list(_visits(survey, trace, walk))):
            return
        for place, turn in visits:
            unseen.pop(place, None)
            for name, value in held(turn) if place in places else ():
                values[name][place].add(value)
        unseen.pop(first, None)
    for name in sorted(values, key=len):
        steady = {place: seen.pop() for place, seen in values[name].items() if len(seen) == 1}
        if len(set(steady.values())) == len(places) > 1:
            yield name, steady


def _visits(survey: Survey, trace: TraceGame, walk: Route) -> Iterator[tuple[Place, TurnTrace]]:
    """The start and each place on the walk, with the turn that asks for a direction there."""
    player, machine = survey.player, survey.machine
    traced = trace(player.typed(walk))
    if traced is None or len(traced.turns) <= len(player.typed(walk)):
        return
    read = len(player.start.typed)
    yield START, traced.turns[read]
    for door, turn in zip(machine.follow(walk), player.walk(walk), strict=False):
        read += len(turn.typed)
        if (there := machine.leads[door]) is not None:
            yield there, traced.turns[read]


def _endings(
    survey: Survey, trace: TraceGame, name: str, taken: set[int]
) -> Iterator[tuple[Door, int]]:
    """The number of each ending: the first value of the variable there that is not a place's."""
    for door in survey.machine.endings:
        walk = survey.machine.through(door)
        traced = None if door in survey.machine.stalls else trace(survey.player.typed(walk))
        turns = traced.turns[len(survey.player.typed(walk[:-1])) + 1 :] if traced else ()
        written = (number_in(w.value) for turn in turns for w in turn.writes if w.name == name)
        for number in [n for n in written if n is not None and n not in taken][:1]:
            yield door, number


def numbers_held(turn: TurnTrace) -> Iterator[tuple[str, int]]:
    """Each variable that holds a number at the end of the turn, with that number."""
    functions = (frame.function.rpartition(".")[2] for frame in turn.stack)
    function = next(filter(screen_text.numbers, functions), None)
    for name, value in [*turn.variables.items(), (FUNCTION, function)]:
        if (number := number_in(value)) is not None:
            yield name, number


def number_in(value: Value) -> int | None:
    """The value as a number, if it is one or is a name such as "E12". "Sala#12" is an object."""
    if isinstance(value, str) and "#" not in value and len(screen_text.numbers(value)) == 1:
        return screen_text.numbers(value)[0]
    return value if type(value) is int and value >= 0 else None
