"""A quiz in Python whose style and slips are chosen by replacing parts of its text."""

from milhao.bank import pool

PROPOSITIONS = pool().propositions[10::5][:10]
KEY = "".join("C" if proposition.answer else "E" for proposition in PROPOSITIONS)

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
