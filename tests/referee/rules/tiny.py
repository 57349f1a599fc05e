"""Tiny programs, and short ways to read what one rule says of them."""

from typing import NamedTuple

from labirinto.autograder.evidence import Symptom
from labirinto.autograder.judging.budget import Budget
from labirinto.maze import Maze, build_graph
from labirinto.referee.driving.controls import find_controls
from labirinto.referee.driving.lives import LivesPlayer
from labirinto.referee.interpreting.facts import Facts
from labirinto.referee.interpreting.survey import survey
from tests.referee.simulated import Simulated, Stop, listed
from tests.referee.styles import NUMBER

#  4 hazard   3 exit
#  |          |
#  1 start -- 2 -- 5
#             |
#             6
CAVE = {
    1: {"N": 4, "L": 2},
    2: {"O": 1, "N": 3, "L": 5, "S": 6},
    3: {"S": 2},
    4: {"S": 1, "hazard": True},
    5: {"O": 2},
    6: {"N": 2},
}
#  4 hazard   3 exit
#  |          |
#  1 start -- 2 -- 5
#             |    |
#             6 -- 7
RING = CAVE | {5: {"O": 2, "S": 7}, 6: {"N": 2, "L": 7}, 7: {"N": 5, "O": 6}}
# The ring with a dead end east of 7. It has enough walls to show that they all behave alike.
LARGE = RING | {7: {"N": 5, "O": 6, "L": 8}, 8: {"O": 7}}
#  1 start -- 2 -- 5 -- 3 exit
#             |    |
#             6    4 hazard
DEEP = {
    1: {"L": 2},
    2: {"O": 1, "L": 5, "S": 6},
    3: {"O": 5},
    4: {"N": 5, "hazard": True},
    5: {"O": 2, "L": 3, "S": 4},
    6: {"N": 2},
}


def changed(rooms, *slips):
    """The rooms with these slips. Each is a room, a way, and where it leads (None for a wall)."""
    rooms = dict(rooms)
    for number, way, there in slips:
        rooms[number] = {key: to for key, to in (rooms[number] | {way: there}).items() if to}
    return rooms


def corridor(length):
    """The choices for a program that goes north from room 10, all the way to a hazard."""
    rooms = {n: {"N": n + 1, "S": n - 1} for n in range(10, 10 + length)}
    return {"rooms": changed(rooms | {10 + length: {"hazard": True}}, (10, "S", None)), "start": 10}


def maze_of(rooms):
    places = {n: {key: room[key] for key in room if key == "hazard"} for n, room in rooms.items()}
    ways = {n: {key: room[key] for key in room if key != "hazard"} for n, room in rooms.items()}
    return Maze(build_graph(places, ways), 1, 3)


def program_of(rooms=CAVE, start=1, victory_at=3, **choices):
    """A program that shows the number of each room, unless `place` says otherwise."""
    document = {"start": start, "exit": victory_at, "crossroads": rooms}
    return Simulated(document, **{"place": NUMBER, "prompt": "Para onde?"} | choices)


def player_of(rooms=CAVE, **choices):
    program = program_of(rooms, **choices)
    budget = Budget(program)
    return LivesPlayer(budget, find_controls(budget, None, ()), trace=program.trace)


def facts_of(rooms=CAVE, maze=None, minimum=0, **choices):
    return Facts(survey(player_of(rooms, **choices)), maze and maze_of(maze), minimum, None)


class Said(NamedTuple):
    """A remark, in words. `keys` has a space between two lines."""

    verdict: str
    message: str
    keys: str
    crossroads: tuple
    expected: str | None
    symptom: Symptom | None
    cause: str
    explained_in: str
    printed: str
    flags: tuple

    @classmethod
    def of(cls, remark):
        verdict, found = remark
        words = str(found.message), " ".join(found.keys), found.crossroads
        links = found.symptom, found.cause, found.explained_in
        expected = found.expected and str(found.expected)
        return cls(verdict, *words, expected, *links, found.printed, found.flags)


def said(rule, rooms=CAVE, **choices):
    """All that the rule says of a program."""
    return [Said.of(remark) for remark in dict.fromkeys(rule(facts_of(rooms, **choices)))]


def briefly(remarks):
    return [(each.verdict, each.message) for each in remarks]


def at(room, line, act):
    """For `on_turn`: typing this line in this room does only this."""
    return lambda game, typed: (game.at, typed) == (room, line) and (act(game) or True)


def either(*changes):
    return lambda game, line: any(change(game, line) for change in changes)


def burns_out(game, _line):
    """For `on_turn`: the game ends after 42 moves."""
    if game.moves == 42:
        game.say("A tocha apagou.")
        raise Stop("finished")


def offering(rooms):
    """For `offers`: these rooms list other directions than those that they have."""
    return lambda game, ways: listed(game, rooms.get(game.at, ways))


def all_four(_game, _ways):
    return "N, S, L ou O?"


def no_break(room, next_case):
    """For `on_turn`: the room's `case` runs on into the next one, which reads another key."""

    def on_turn(game, _line):
        if game.at != room:
            return False
        for number in room, next_case:
            ways = [way for way in "NSLO" if way in game.places[number]]
            if number == next_case:
                game.way = game.ask(f"{listed(game, ways)}\nPara onde?", number).upper()
            if game.way in ways:
                game.at, game.moves = game.places[number][game.way], game.moves + 1
            else:
                game.say(game.style.wall)
        return True

    return {"on_turn": on_turn, "place": "", "variables": lambda game: {"room": game.at}}
