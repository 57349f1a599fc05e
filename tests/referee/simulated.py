"""A maze program that runs in this process, in any of the styles that beginners have."""

import random
import sys
from dataclasses import dataclass, field
from functools import cache

from labirinto.autograder.running.trace import Trace, TurnTrace, Write
from labirinto.autograder.running.transcript import Line, Transcript
from tests.support import BACK

NAMES = {"N": "Norte", "S": "Sul", "L": "Leste", "O": "Oeste"}
LETTERS = {way: way for way in NAMES}
DEATHS = ["O teto desabou.", "Uma aranha te picou.", "A ponte ruiu.", "O gás te sufocou."]
NOISES = ["Uma gota cai.", "Um morcego voa para o sul.", "São 7 badaladas.", "Silêncio."]


class Stop(Exception):  # noqa: N818
    """The program is over, in this way."""


def listed(game, ways):
    return "Saídas: " + ", ".join(ways)


@cache
def prompt(reads, file, line, room):
    if reads == "one line":
        return (Line("jogo.py", 1),)
    return (Line(file, line + 1000 * room if reads == "switch" else line),)


@cache
def ways_by_key(*pairs):
    return {key.lower(): way for way, key in reversed(pairs)}


@dataclass
class Simulated:
    """Each text is a format string, which is given the `Game` as `g`, or a function of it."""

    document: dict
    keys: object = field(default_factory=lambda: LETTERS)  # or a function of the `Game`
    opening: tuple = ()  # each a question, and the test that its answer must pass
    intro: object = "A CAVERNA\nAche a saída no escuro."
    place: object = ""
    offers: object = listed
    prompt: object = "> "
    moved: object = ""
    wall: object = "Há uma parede aí."
    invalid: object = "Não entendi."
    victory: object = "Você venceu!"
    defeat: object = "{g.death}\nVocê perdeu."
    count: object = "Movimentos: {g.moves}"
    repeats: bool = True  # whether the screen is shown again after a refusal
    pauses: tuple = ()  # after which of "move", "wall" and "end"
    again: str = ""  # the question after a game; "restart" asks none
    on_turn: object = None  # a change to the rules: given the game and the line, True if it acted

    on_arrival: object = None  # given the game, after each move
    keeps_count: bool = False  # from one game to the next
    reads: str = "table"  # a line for each question; "switch", for each room too; or "one line"
    variables: object = lambda game: {"n": game.moves, "lives": game.lives}  # for a trace

    def __call__(self, keys, seed=0):
        return Game(self, keys, seed).transcript()

    def trace(self, keys, seed=0):
        game = Game(self, keys, seed)
        game.turns = []
        return Trace(game.transcript(), tuple(game.turns))


class Game:
    def __init__(self, style, keys, seed):
        self.style, self.rng = style, random.Random(seed)
        self.all_lines, self.lines, self.outputs, self.prompts = tuple(keys), iter(keys), [""], []
        self.at, self.moves, self.errors, self.lives = style.document["start"], 0, 0, 3
        self.turns = None  # a list, if the game is traced
        self.places = {int(n): place for n, place in style.document["crossroads"].items()}

    def transcript(self):
        try:
            self.run()
            ending = ("finished",)
        except Stop as stop:
            ending = stop.args
        if ending != ("waiting",):
            self.close_turn()
        loop = Line("jogo.py", 55) if ending[0] in ("hung", "flooded") else None
        shown, prompts = tuple(self.outputs), tuple(self.prompts)
        return Transcript(self.all_lines, shown, *ending, prompts=prompts, loop=loop)

    def close_turn(self):
        if self.turns is not None:
            values = self.style.variables(self)
            writes = tuple(Write(*item, Line("jogo.py", 1)) for item in values.items())
            self.turns.append(TurnTrace((), (), writes, values, ()))

    def say(self, text):
        if callable(text):
            text = text(self)
        elif "{" in text:
            text = text.format(g=self)
        if text:
            self.outputs[-1] += text + "\n"

    def ask(self, text, room=0):
        """The line of Python that calls this stands for the line that reads."""
        self.say(text)
        self.close_turn()
        caller = sys._getframe(1)
        file = caller.f_globals["__name__"]
        self.prompts.append(prompt(self.style.reads, file, caller.f_lineno, room))
        self.typed = next(self.lines, None)
        if self.typed is None:
            raise Stop("waiting")
        self.outputs.append("")
        return self.typed

    def pause(self, after):
        if after in self.style.pauses:
            self.ask("Pressione ENTER para continuar...")

    @property
    def ways(self):
        place = self.places[self.at]
        return [way for way in NAMES if way in place]

    @property
    def keys(self):
        return self.style.keys(self) if callable(self.style.keys) else self.style.keys

    @property
    def death(self):
        hazard = self.places[self.at].get("hazard")
        return DEATHS[self.at % len(DEATHS)] if hazard is True else hazard

    @property
    def text(self):
        return self.places[self.at].get("text", "")

    @property
    def noise(self):
        return self.rng.choice(NOISES)

    @property
    def last(self):
        return NAMES[self.path[-1]] if self.path else "nada"

    @property
    def behind(self):
        return NAMES[BACK[self.path[-1]]] if self.path else "nada"

    @property
    def is_revisit(self):
        return self.visited.count(self.at) > 1

    def run(self):
        for question, is_right in self.style.opening:
            while not is_right(self.ask(question)):
                self.say("Opção inválida.")
        self.play()
        again = self.style.again
        while again and (again == "restart" or self.ask(again).upper() in ("S", "1")):
            self.play()

    def play(self):
        style = self.style
        self.at, self.errors, self.lives = style.document["start"], 0, 3
        self.moves *= style.keeps_count
        self.path, self.visited = [], [self.at]
        self.say(style.intro)
        shows = True
        while self.at != style.document["exit"] and not self.death:
            if shows or style.repeats:
                self.say(style.place)
                self.say(lambda game: style.offers(game, game.ways))
            shows = self.turn(self.ask(style.prompt, self.at))
        self.say(style.defeat if self.death else style.victory)
        self.say(style.count)
        self.pause("end")

    def turn(self, line):
        style = self.style
        self.way = ways_by_key(*self.keys.items()).get(line.lower())
        if style.on_turn and style.on_turn(self, line):
            return True
        return self.step()

    def step(self):
        style, way = self.style, self.way
        if way not in self.places[self.at]:
            self.errors += 1
            self.say(style.wall if way else style.invalid)
            self.pause("wall")
            return False
        self.at, self.moves = self.places[self.at][way], self.moves + 1
        self.path.append(way)
        self.visited.append(self.at)
        if self.at not in self.places:
            raise Stop("crashed", f"KeyError: {self.at} (jogo.py:9)")
        self.say(style.moved)
        self.pause("move")
        if style.on_arrival:
            style.on_arrival(self)
        return True
