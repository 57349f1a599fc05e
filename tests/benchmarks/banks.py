"""Reading banks, beside the same work at another size and beside Python's own CSV reader."""

import csv
from contextlib import suppress
from functools import partial

from labirinto.common.errors import InputError
from labirinto.common.tables import MAX_ROWS
from milhao.formats import parse
from tests.benchmarks.timing import at_most, best_of

OPENING, CLOSING = '<question type="truefalse"><questiontext><text>A', "</text></questiontext>"
SHAPES = {
    "GIFT with no blank lines": lambda count: "A.{T}\n" * count,
    "nested exponents": lambda count: f"[html]{'<sup>a' * count}{'</sup>' * count}{{T}}",
    "nested <question>": lambda count: (
        f"<quiz>{(OPENING + CLOSING) * count}{'</question>' * count}</quiz>"
    ),
}


def read_or_refuse(text):
    with suppress(InputError):
        parse(text.encode())


def bank_growth():
    for name, shape in SHAPES.items():
        jobs = (partial(read_or_refuse, shape(count)) for count in (20_000, 2_000))
        at_most(f"{name}, ten times as large", 13, *best_of(3, *jobs))


def bank_refusal():
    text = "texto;gabarito\n" + "A;V\n" * (MAX_ROWS + 1)
    jobs = partial(read_or_refuse, text), lambda: sum(map(len, csv.reader(text.split("\n"))))
    at_most("refusing a table that is too long", 3, *best_of(3, *jobs))


BENCHMARKS = bank_growth, bank_refusal
