"""A quiz in Python whose style and slips are chosen by replacing parts of its text."""

import builtins
import random
import sys
from functools import cache
from unittest.mock import patch

from labirinto.autograder.running.transcript import Line, Transcript
from milhao.bank import pool
from milhao.game import QuizRules
from milhao.referee import examine
from milhao.referee.player import QuizPlayer
from milhao.referee.quiz import Quiz

PROPOSITIONS = pool().propositions[10::5][:10]
KEY = "".join("C" if proposition.answer else "E" for proposition in PROPOSITIONS)
SHORT = QuizRules(prizes=(100, 150, 200, 1000))

_PARTS = {
    "setup": "pass",
    "opening": "pass",
    "ask": "print(text); key = input()",
    "invalid": "raise Exception('Opção inválida')",
    "stop": "break",
    "right": "points = PRIZES[n]",
    "wrong": "points = 0; break",
    "result": "print(f'Você ganhou {points} pontos.' if points else 'Você não pontuou.')",
    "run": "game()",
}
_PROGRAM = """
import random, sys
QUESTIONS = {questions!r}
PRIZES = [100, 150, 200, 250, 300, 350, 400, 450, 500, 1000]
{setup}
def game():
    points = 0
    {opening}
    for n, (text, answer) in enumerate(QUESTIONS):
        {ask}
        if key == 'P':
            {stop}
        elif key == answer:
            {right}
        elif key in ('C', 'E'):
            {wrong}
        else:
            {invalid}
    {result}
{run}
"""


def quiz(**parts):
    """The program's text. With no parts given, it keeps every rule."""
    questions = [(item.text, key) for item, key in zip(PROPOSITIONS, KEY, strict=True)]
    filled = {}
    for name, code in (_PARTS | parts).items():
        indent = _PROGRAM.split(f"{{{name}}}")[0].rpartition("\n")[2]
        filled[name] = code.replace("\n", f"\n{indent}")
    return _PROGRAM.format(questions=questions, **filled)


def short_quiz(setup="pass", **parts):
    """The same program with four questions, for the statement `SHORT`."""
    return quiz(setup=f"del QUESTIONS[4:]; PRIZES = {[*SHORT.prizes]}\n{setup}", **parts)


class _Waiting(BaseException):
    """The program reads more lines than were typed."""


def simulated(source):
    """Plays the program in this process, which is far quicker than its real host."""
    code = compile(source.replace("import random, sys", ""), "quiz.py", "exec")
    thrown = []

    class Recorded(Exception):  # noqa: N818
        def __init__(self, *message):
            super().__init__(*message)
            thrown.append(f"Exception: {self}")

    def play(keys, seed=0):
        outputs, prompts, lines = [""], [], iter(keys)
        thrown.clear()

        def write(*texts, end="\n"):
            outputs[-1] += " ".join(map(str, texts)) + end

        def read(prompt=""):
            outputs[-1] += prompt
            reading = sys._getframe(1)
            if reading.f_back.f_code is play.__code__:
                prompts.append(_place(reading.f_lineno))
            else:
                prompts.append(_place(reading.f_lineno, reading.f_back.f_lineno))
            if (line := next(lines, None)) is None:
                raise _Waiting
            outputs.append("")
            return line

        names = {"print": write, "input": read, "Exception": Recorded, "KeyError": Recorded}
        names |= {"random": random.Random(seed), "sys": sys, "__builtins__": builtins}
        ending, error = "finished", ""
        try:
            exec(code, names)
        except _Waiting:
            ending = "waiting"
        except SystemExit as request:
            write(request.code or "", end="")
        except Recorded as crash:
            ending, error = "crashed", f"Exception: {crash}"
        except Exception as crash:
            ending, error = "crashed", f"{type(crash).__name__}: {crash}"
            thrown.append(error)
        return Transcript(tuple(keys), tuple(outputs), ending, error, tuple(thrown), tuple(prompts))

    return play


@cache
def _place(*numbers):
    return tuple(Line("quiz.py", number) for number in numbers)


def surveyed(source, statement=SHORT):
    """What the rules are given about a program that begins with its first question."""
    return Quiz(QuizPlayer(simulated(source), statement), opening=())


def few_letters():
    """A decorator for tests in which a few invalid letters can stand for the whole alphabet.

    Nine games in ten only try one more letter. Those that are kept are X, which the referee tries
    first, and some that have a meaning at other prompts.
    """
    return patch("milhao.referee.player.ascii_letters", "sSXNV")


@few_letters()
def judged(source, *statement, **options):
    """What `judge` says of the program, without its host."""
    return examine(simulated(source), *statement, **options)
