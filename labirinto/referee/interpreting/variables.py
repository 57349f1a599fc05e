"""The student's own numbers for the places, read from the variables of a traced game."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from labirinto.autograder.running.trace import TurnTrace, Value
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
    survey: Survey, copies: Collection[Place], shown: Mapping[Place, int]
) -> CodeNumbers:
    """The values of a variable that is always the same at one place, and different at each.

    A counter is different at each place too, until the walk comes back to one. If the screens
    show numbers, the variable must agree with them. The result is empty if no variable fits.
    """
    for name, numbers in _place_variables(survey, copies, numbers_held):
        if not shown or numbers.items() <= shown.items():
            return CodeNumbers(numbers, dict(_endings(survey, name, set(numbers.values()))))
    return CodeNumbers({}, {})


def are_places_named(survey: Survey) -> bool:
    """Whether a variable holds a name such as "kitchen" that is different at each place."""

    def names_held(turn: TurnTrace) -> Iterator[tuple[str, str]]:
        for name, value in turn.variables.items():
            if isinstance(value, str) and "#" not in value and not screen_text.numbers(value):
                yield name, value

    return any(_place_variables(survey, (), names_held))


def _place_variables(
    survey: Survey,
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
        if not (visits := list(_visits(survey, walk))):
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


def _visits(survey: Survey, walk: Route) -> Iterator[tuple[Place, TurnTrace]]:
    """The start and each place on the walk, with the turn that asks for a direction there."""
    traced = survey.traced_turns(walk)
    if len(traced) <= len(survey.typed(walk)):
        return
    read = len(survey.typed(()))
    yield START, traced[read]
    for door, turn in zip(survey.machine.follow(walk), survey.player.walk(walk), strict=False):
        read += len(turn.typed)
        if (there := survey.machine.leads[door]) is not None:
            yield there, traced[read]


def _endings(survey: Survey, name: str, taken: set[int]) -> Iterator[tuple[Door, int]]:
    """The number of each ending: the first value of the variable there that is not a place's."""
    machine = survey.machine
    for door in machine.endings:
        writes = [] if door in machine.stalls else survey.last_writes(machine.through(door))
        written = (number_in(write.value) for write in writes if write.name == name)
        if new := [number for number in written if number is not None and number not in taken]:
            yield door, new[0]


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
