"""What always holds, tried on seeded mazes, wordings and mistakes."""

import random
from dataclasses import replace

import networkx as nx
import pytest

from labirinto.autograder.judging.scoring import suggested_grade
from labirinto.autograder.judging.slips import slips
from labirinto.referee import rule_table
from labirinto.referee.judgement import judge_play
from tests.referee.faults import CRASH, FAULTY, count_it, give_up, on_wall, stop, without_hazards
from tests.referee.helpers import evidence, generated, mistyped, passages, verdicts
from tests.referee.simulated import Simulated, listed
from tests.referee.styles import NUMBER, each, story, then_asks
from tests.support import read

DOCUMENT = generated(seed=2, crossroads=13, loops=1, hazards=2)
MAZE = read(DOCUMENT, ".json")
ROOMS = sorted({number for number, _way in passages(DOCUMENT)})
WALLS = [(number, way) for number in ROOMS for way in "NSLO" if way not in MAZE.ways(number)]
WEIGHTS = {rule.code: rule.weight for rule in rule_table()}


def judged(program, maze=None, minimum=0):
    return judge_play(program, maze, minimum, trace=program.trace)


def assert_proofs_are_true(program, judgement):
    for proof in (proof for ruling in judgement.rules for proof in ruling.evidence):
        game = program(proof.keys)
        assert len(game.outputs) == len(proof.keys) + 1  # every line is read
        assert "\n".join([*game.outputs, game.error]).strip().endswith(proof.printed.strip())


WORDINGS = {
    "intro": ["A CAVERNA", "Bem-vindo! Não morra.", "Tente vencer o labirinto."],
    "offers": [listed, story, each("{name}", " ou ", "Há caminho para "), each("[{way}]")],
    "prompt": ["> ", "E agora?", "Escolha e tecle ENTER:", "Qual o rumo (N/S/L/O)?"],
    "wall": ["Há uma parede aí.", "Ai, seu nariz!", "Por aí não."],
    "invalid": ["Não entendi.", "Hã?", "Comando desconhecido."],
    "victory": ["Você venceu!", "Enfim, a luz do dia.", "O monstro morreu e você escapou."],
    "defeat": ["{g.death} Você perdeu.", "Ninguém mais te viu.", "Parabéns, você morreu."],
    "count": ["Movimentos: {g.moves}", "Você andou {g.moves} vezes.", "{g.moves} passos dados"],
    "again": ["", "Jogar de novo? (S/N)", "Encara outra? (S/N)", "1 - Revanche\n2 - Chega"],
}
GO_ON = ["Deseja continuar? (S/N)", "Segue adiante? [s/n]", "Mais um passo (sim ou não)?"]
BEHAVIOURS = [
    *("a wall crashes", "a letter ends the game", "an empty line goes to the start"),
    *("walls are counted", "letters are counted", "no hazard", "correct", "asks to go on"),
]


@pytest.mark.parametrize("behaviour", BEHAVIOURS)
def test_rewording_never_flips_a_verdict(behaviour):
    rng, seen = random.Random(behaviour), set()
    for _wording in range(4):
        choices = {part: rng.choice(texts) for part, texts in WORDINGS.items()}
        if behaviour == "asks to go on":
            choices["on_turn"] = then_asks(rng.choice(GO_ON), lambda line: line[:1] != "S")
        program = Simulated(DOCUMENT, **choices | FAULTY.get(behaviour, [{}])[0])
        judgement = judged(program)
        assert_proofs_are_true(program, judgement)
        seen |= {(ruling.code, ruling.verdict) for ruling in judgement.rules}
    failed = {code for code, verdict in seen if verdict == "fail"}
    assert failed == (FAULTY[behaviour][1] if behaviour in FAULTY else set())
    assert not any((code, "pass") in seen for code in failed)


def also(program, on_turn):
    """The program with one more change to its rules."""
    before = program.on_turn or (lambda _game, _line: False)
    return replace(program, on_turn=lambda game, line: on_turn(game, line) or before(game, line))


def at(room, act, when):
    return lambda game, line: game.at == room and when(game, line) and (act(game) or True)


def retyped(program, *slips):
    return replace(program, document=mistyped(program.document, *slips))


def mistakes(rng):
    """Ways to make a program worse. None of them undoes another, or cuts its crossroads off."""
    bridges = list(map(set, nx.bridges(MAZE.undirected)))
    doors = {door: MAZE.ways(door[0])[door[1]] for door in passages(DOCUMENT)}
    in_loop = [door for door, to in doors.items() if to in ROOMS and {door[0], to} not in bridges]
    to_exit = [(*door, None) for door, to in doors.items() if to == MAZE.exit]
    stray, (room, _way) = rng.sample(WALLS, 2)
    elsewhere = rng.choice([number for number in ROOMS if number != stray[0]])
    shut = rng.choice(in_loop)
    return [
        lambda program: retyped(program, (*stray, elsewhere)),
        lambda program: retyped(program, (*shut, None)),
        lambda program: retyped(program, *to_exit),
        lambda program: also(program, without_hazards),
        lambda program: also(program, at(room, CRASH, lambda game, _line: not game.way)),
        lambda program: replace(program, count=""),
    ]


@pytest.mark.parametrize("maze", [None, MAZE], ids=["alone", "with its maze"])
@pytest.mark.parametrize("seed", range(4))
def test_one_more_mistake_never_raises_the_grade(seed, maze):
    rng = random.Random(seed)
    program, minimum, grades = Simulated(DOCUMENT, place=NUMBER), rng.choice([0, 40]), []
    for worsen in rng.sample(mistakes(rng), 6):
        program = worsen(program)
        grades.append(suggested_grade(judged(program, maze, minimum).rules, WEIGHTS))
    assert grades == sorted(grades, reverse=True)
    assert grades[-1] < grades[0] < 10


def is_wall(game, _line):
    return game.way and game.way not in game.ways


def is_letter(game, line):
    return not game.way and line.isalpha()


def offering(room, change):
    return {"offers": lambda game, ways: listed(game, change(ways) if game.at == room else ways)}


PLANTED = {
    "survives-invalid": [
        lambda room: {"on_turn": at(room, give_up, is_letter)},
        lambda room: {"on_turn": at(room, stop("hung"), is_wall)},
    ],
    "counts-moves": [
        lambda room: {"on_turn": at(room, count_it, is_wall)},
        lambda room: {"on_turn": at(room, count_it, is_letter)},
    ],
    "offers-valid": [
        lambda room: offering(room, lambda _ways: "NSLO"),
        lambda room: offering(room, lambda ways: ways[1:]),
    ],
}


@pytest.mark.parametrize("code", PLANTED)
@pytest.mark.parametrize("room", ROOMS)
def test_a_slip_at_any_one_crossroads_is_caught_there(room, code):
    has_walls = len(MAZE.ways(room)) < 4
    for plant in PLANTED[code] if has_walls else ():
        program = Simulated(DOCUMENT, place=NUMBER, **plant(room))
        judgement = judged(program)
        assert verdicts(judgement, "fail") == {code}
        assert {found.crossroads for found in evidence(judgement, code)} == {(room,)}
        assert_proofs_are_true(program, judgement)


def test_a_hang_at_every_wall_and_letter_is_one_mistake():
    hangs = also(
        Simulated(DOCUMENT, on_turn=on_wall(stop("hung"))), at(MAZE.start, stop("hung"), is_letter)
    )
    judgement = judged(hangs)
    assert [slip.codes for slip in slips(judgement.rules)] == [("survives-invalid",)]
    assert (verdicts(judgement, "unsure"), judgement.crossroads) == (set(), len(MAZE.graph))
