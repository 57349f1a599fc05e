"""The rule on the count of moves."""

import pytest

from labirinto.autograder.evidence import Symptom
from labirinto.referee.rules.counting import counts_moves
from tests.referee.faults import (
    CRASH,
    back_to_the_start,
    count_it,
    on_invalid,
    on_wall,
    shortest_way,
    stop,
)
from tests.referee.rules.tiny import (
    CAVE,
    DEEP,
    RING,
    all_four,
    at,
    briefly,
    either,
    no_break,
    offering,
    said,
)
from tests.referee.styles import lives, torch

WRONG = ("fail", "The count of moves is wrong.")
MISSING = ("fail", "The ending does not tell the number of moves.")
AGAIN = "Jogar novamente? (S/N)"


def one_too_many(game):
    return f"Passos: {game.moves + 1}"


def forgets(room, way):
    def on_turn(game, _line):
        game.moves -= (game.at, game.way) == (room, way)

    return on_turn


def counts_after(question, no):
    """The count comes only when the player declines another game."""

    def count(game):
        while game.ask(question) != no:
            game.say("Como?")
        return f"{game.moves} passos"

    return count


def counts_and_crashes(game):
    count_it(game)
    CRASH(game)


def counts_and_moves(game):
    game.moves += 5
    back_to_the_start(game)


def of_the_last_life(game):
    before = game.lives
    lives(0)(game)
    game.moves *= game.lives in (before, 0)


@pytest.mark.parametrize(
    "choices",
    [
        {},
        {"again": AGAIN},
        {"again": "restart"},
        {"again": "1 - Jogar de novo\n2 - Sair"},
        {"again": AGAIN, "count": lambda g: f"Partida {len(g.outputs) // 2}. Passos: {g.moves}"},
        {"count": counts_after("Jogar de novo? (S/N)", "N")},
        {"count": counts_after("Jogar de novo? (s/n)", "n")},
        {"count": counts_after("1 - Jogar de novo\n2 - Sair", "2")},
        {"count": counts_after("Jogar de novo?\n[Bora, Chega]", "Chega")},
        {"on_arrival": lives(0)},
        {"on_arrival": lives(0), "again": AGAIN, "rooms": DEEP},
        {"on_arrival": of_the_last_life, "rooms": DEEP},
        {"on_turn": torch},
    ],
)
def test_a_right_count(choices):
    assert said(counts_moves, **choices) == []


@pytest.mark.parametrize(
    "choices",
    [
        {"on_turn": on_invalid(CRASH)},
        {"on_turn": at(5, "K", counts_and_moves)},
        {"on_turn": on_wall(counts_and_crashes)},
        {"on_turn": at(5, "N", counts_and_moves)},
        {"on_turn": at(5, "N", count_it), "offers": offering({5: "NO"})},
        {"victory": stop("flooded")},
        no_break(6, 1),
    ],
    ids=[
        "a letter crashes",
        "a letter moves",
        "a wall crashes",
        "a wall moves",
        "a passage stays put",
        "the victory never stops",
        "a break is missing",
    ],
)
def test_the_slip_of_another_rule_is_no_wrong_count(choices):
    assert said(counts_moves, **choices) == []


def test_a_count_that_is_always_wrong_is_shown_by_the_shortest_game_and_blames_no_move():
    (found,) = said(counts_moves, count=one_too_many)
    assert found[:6] == (*WRONG, "N", (1,), "1 valid move.", Symptom("wrong-count", 1, 2, 1))


def test_the_wrong_count_is_the_number_nearest_to_the_right_one():
    (found,) = said(counts_moves, DEEP, count=lambda g: f"0, {g.moves + 1}, 50")
    assert (found.crossroads, found.expected) == ((5,), "3 valid moves.")
    assert found.symptom == Symptom("wrong-count", 3, 4, 3)


@pytest.mark.parametrize(
    "choices",
    [
        {"count": lambda g: f"Passos: {g.moves * 2}"},
        {"count": lambda g: f"Passos: {min(g.moves, 9)}"},
        {"count": one_too_many, "rooms": {1: {"N": 3, "S": 4}, 3: {}, 4: {"hazard": True}}},
        {"count": one_too_many, "rooms": {1: {"N": 3}, 3: {}}},
    ],
    ids=["doubled", "one digit", "no way back", "one move"],
)
def test_a_wrong_count(choices):
    (found,) = said(counts_moves, **choices)
    assert found.verdict == "fail"
    assert found.symptom.kind == "wrong-count"
    assert found.symptom.wanted == len(found.keys.split()) != found.symptom.got


@pytest.mark.parametrize(
    "count",
    [
        "",
        shortest_way,
        "Fases 1, 2, 3 e 4",
        "Pontos: 1",
        stop("flooded"),
        lambda g: g.ask(AGAIN) and "",
    ],
)
def test_an_ending_with_no_count(count):
    (found,) = said(counts_moves, count=count)
    assert (briefly([found]), found.symptom.kind) == ([MISSING], "wrong-text")


def test_the_count_is_needed_at_a_defeat_too():
    (found,) = said(counts_moves, count="", victory="Venceu em {g.moves} passos!")
    assert (briefly([found]), found.keys) == ([MISSING], "N")


def test_the_right_number_under_another_label_is_a_doubt():
    assert briefly(said(counts_moves, count="Pontos: {g.moves}")) == [
        ("unsure", "The ending has the right number, but seems to call it something else.")
    ]


def test_a_fixed_number_of_moves_fails_even_beside_the_right_number():
    assert briefly(said(counts_moves, count="Pontos: {g.moves}\nPassos: 0")) == [MISSING]


@pytest.mark.parametrize(
    ("rooms", "room", "way", "turn"),
    [
        (CAVE, 1, "N", 1),
        (CAVE, 2, "N", 2),
        (CAVE, 2, "L", 2),
        (CAVE, 5, "O", 3),
        (DEEP, 5, "S", 3),
        (DEEP, 2, "L", 2),
        (RING, 5, "S", 3),
        (RING, 6, "N", 3),
    ],
)
def test_the_move_that_is_not_counted_is_named(rooms, room, way, turn):
    (found,) = said(counts_moves, rooms, on_turn=forgets(room, way))
    assert found.message == f"The count goes wrong when the player takes {way} at {room}."
    assert (found.crossroads, found.cause, found.symptom.turn) == ((room,), f"{room} {way}", turn)
    assert found.symptom.got == found.symptom.wanted - 1


@pytest.mark.parametrize("line", ["S", "K", ""])
@pytest.mark.parametrize(("room", "route"), [(1, []), (5, ["L", "L"])])
def test_one_wall_or_line_that_is_counted_is_shown_alone(room, route, line):
    (found,) = said(counts_moves, on_turn=at(room, line, count_it))
    keys = found.keys.split(" ")
    assert found.message == f"At {room}, a wall or an invalid line is counted as a move."
    assert (found.verdict, found.crossroads) == ("fail", (room,))
    assert keys[: len(route) + 1] == [*route, line]
    assert found.symptom == Symptom("wrong-count", len(route) + 1, len(keys), len(keys) - 1)


def test_a_wall_is_tried_at_a_start_that_has_no_ending_beside_it():
    (found,) = said(counts_moves, DEEP, on_turn=at(1, "N", count_it))
    assert found.crossroads == (1,)


def test_a_counted_wall_is_found_where_all_four_ways_are_offered():
    (found,) = said(counts_moves, on_turn=at(5, "N", count_it), offers=all_four)
    assert found.crossroads == (5,)


def test_a_counted_letter_is_found_although_a_digit_crashes():
    (found,) = said(
        counts_moves, on_turn=either(on_invalid(CRASH, str.isdigit), at(5, "K", count_it))
    )
    assert found.crossroads == (5,)


def test_a_count_that_only_two_mistakes_spoil_keeps_them_both():
    (found,) = said(counts_moves, count=lambda g: f"Passos: {g.moves + (g.errors > 1)}")
    assert len(found.keys.split(" ")) - found.symptom.wanted > 1


def test_with_lives_the_count_may_lack_one_move_but_not_two():
    def lacks(moves):
        def count(game):
            return f"Passos: {game.moves // (3 if game.death else 1) - moves * bool(game.death)}"

        return said(counts_moves, DEEP, on_arrival=lives(0), count=count)

    assert lacks(1) == []
    assert [found.verdict for found in lacks(2)] == ["fail"]


def asks_the_name_again(game):
    return game.moves and game.ask("Seu nome:") and ""


NAMED = (("Seu nome:", bool),)


@pytest.mark.parametrize(
    ("choices", "keys", "turn"),
    [
        ({"again": AGAIN}, "N S N", 2),
        ({"again": "restart"}, "N N", 1),
        ({"again": "1 - Jogar de novo\n2 - Sair"}, "L O N 1 L O N", 4),
        ({"again": AGAIN, "opening": NAMED}, "Aluno N S N", 3),
        ({"again": AGAIN, "opening": NAMED, "intro": asks_the_name_again}, "Aluno N S Aluno N", 3),
        ({"again": AGAIN, "on_arrival": lives(0)}, "L N S L N", 3),
    ],
)
def test_a_count_that_goes_on_in_a_second_game(choices, keys, turn):
    (found,) = said(counts_moves, keeps_count=True, **choices)
    moves = sum(key in "NLO" for key in keys.split()) // 2
    assert briefly([found]) == [
        ("fail", "In a second game, the count of moves does not start again.")
    ]
    assert (found.keys, found.symptom) == (keys, Symptom("count-goes-on", turn, 2 * moves, moves))
