"""The rule on the count of moves."""

import pytest

from labirinto.autograder.evidence import Symptom
from labirinto.referee.rules.counting import counts_moves
from labirinto.referee.rules.invalid import survives_invalid
from tests.referee.faults import (
    CRASH,
    back_to_the_start,
    count_it,
    on_invalid,
    on_wall,
    shortest_way,
    stop,
)
from tests.referee.helpers import generated
from tests.referee.rules.tiny import (
    CAVE,
    DEEP,
    LARGE,
    RING,
    all_four,
    at,
    briefly,
    burns_out,
    changed,
    either,
    facts_of,
    no_break,
    offering,
    said,
)
from tests.referee.simulated import Stop
from tests.referee.styles import lives

WRONG = ("fail", "The count of moves is wrong.")
MISSING = ("fail", "The ending does not tell the number of moves.")
AGAIN = "Jogar novamente? (S/N)"


def one_too_many(game):
    return f"Passos: {game.moves + 1}"


def forgets(room, way):
    def on_turn(game, _line):
        game.moves -= (game.at, game.way) == (room, way)

    return on_turn


def counts_after(question, yes, no):
    """The count comes only when the player declines another game."""

    def count(game):
        while game.ask(question) not in (yes, no):
            game.say("Como?")
        if game.typed == yes:
            game.play()
            raise Stop("finished")
        return f"{game.moves} passos"

    return count


def plays_again_on(question, yes):
    def count(game):
        if game.ask(f"Passos: {game.moves}\n{question}") == yes:
            game.play()

    return count


def counts_and_crashes(game):
    count_it(game)
    CRASH(game)


def counts_and_moves(game):
    game.moves += 5
    back_to_the_start(game)


def tells_and_floods(game):
    game.say("Passos: {g.moves}")
    raise Stop("flooded")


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
        {"count": counts_after("Jogar de novo? (S/N)", "S", "N")},
        {"count": counts_after("Jogar de novo? (s/n)", "s", "n")},
        {"count": counts_after("1 - Jogar de novo\n2 - Sair\n3 - Regras", "1", "2")},
        {"count": counts_after("Jogar de novo?\n[Bora, Chega, Regras]", "Bora", "Chega")},
        {"on_arrival": lives(0)},
        {"on_arrival": lives(0), "again": AGAIN, "rooms": DEEP},
        {"on_arrival": of_the_last_life, "rooms": DEEP},
        {"on_arrival": of_the_last_life},
        {"on_arrival": lives(0), "rooms": DEEP, "count": "Passos: {g.moves}, em 1 dia"},
        {"count": tells_and_floods},
    ],
)
def test_a_right_count(choices):
    assert said(counts_moves, **choices) == []


@pytest.mark.parametrize(
    "choices",
    [
        {"on_turn": on_invalid(CRASH)},
        {"on_turn": at(5, "K", counts_and_moves)},
        {"on_turn": on_wall(counts_and_crashes), "rooms": LARGE},
        {"on_turn": at(2, "L", CRASH)},
        {"on_turn": at(5, "N", counts_and_moves)},
        {"on_turn": at(5, "N", count_it), "offers": offering({5: "NO"})},
        {"victory": stop("flooded")},
        no_break(6, 1),
    ],
    ids=[
        "a letter crashes",
        "a letter moves",
        "a wall crashes",
        "a passage crashes",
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


def test_a_count_that_every_move_spoils_blames_no_move():
    assert briefly(said(counts_moves, DEEP, count=lambda g: f"Passos: {g.moves * 2}")) == [WRONG]


def test_a_game_that_is_too_long_for_the_torch_is_no_wrong_count():
    maze = generated(seed=2, crossroads=45, loops=0)
    ends = {"start": maze["start"], "victory_at": maze["exit"]}
    assert said(counts_moves, maze["crossroads"], place="", on_turn=burns_out, **ends) == []


def test_the_count_of_a_correct_program_takes_few_games_of_its_own():
    facts = facts_of(RING)
    list(survives_invalid(facts))
    before = facts.player.budget.games
    assert list(counts_moves(facts)) == []
    assert facts.player.budget.games - before <= 3 * len(facts.ending_texts) + 2


def test_the_wrong_count_is_the_number_nearest_to_the_right_one():
    (found,) = said(counts_moves, DEEP, count=lambda g: f"0, {g.moves + 1}, 50")
    assert (found.crossroads, found.expected) == ((5,), "3 valid moves.")
    assert found.symptom == Symptom("wrong-count", 3, 4, 3)


@pytest.mark.parametrize(
    "choices",
    [
        {"count": lambda g: f"Passos: {min(g.moves, 3)}"},
        {"count": one_too_many, "rooms": {1: {"N": 3, "S": 4}, 3: {}, 4: {"hazard": True}}},
        {"count": one_too_many, "rooms": {1: {"N": 3}, 3: {}}},
    ],
    ids=["at most three", "no way back", "one move"],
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


@pytest.mark.parametrize(
    "choices",
    [
        {"victory": "Você venceu!", "defeat": "Morreu em {g.moves} passos.", "count": ""},
        {"on_turn": either(forgets(1, "N"), at(5, "O", CRASH))},
    ],
    ids=["an ending has no count", "a passage crashes"],
)
def test_a_lost_count_is_found_beside_another_slip(choices):
    (found,) = said(counts_moves, **{"on_turn": forgets(1, "N")} | choices)
    assert (found.keys, found.symptom) == ("N", Symptom("wrong-count", 1, 0, 1))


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


def test_a_wall_is_tried_in_a_room_that_has_no_way_back():
    rooms = changed(CAVE | {7: {"L": 8}, 8: {"O": 7, "N": 3}}, (5, "L", 7))
    (found,) = said(counts_moves, rooms, on_turn=at(7, "N", count_it))
    assert found.crossroads == (7,)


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


@pytest.mark.parametrize(("rooms", "told"), [(CAVE, 0), (DEEP, 1)])
def test_with_lives_a_fixed_count_is_still_wrong(rooms, told):
    def count(game):
        return f"Passos: {told if game.death else game.moves}"

    assert briefly(said(counts_moves, rooms, on_arrival=lives(0), count=count)) == [MISSING]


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
        ({"count": plays_again_on("De novo?\n[Bora, Chega]", "Bora")}, "N Bora N", 2),
    ],
)
def test_a_count_that_goes_on_in_a_second_game(choices, keys, turn):
    (found,) = said(counts_moves, keeps_count=True, **choices)
    moves = sum(key in ("N", "L", "O") for key in keys.split()) // 2
    assert briefly([found]) == [
        ("fail", "In a second game, the count of moves does not start again.")
    ]
    assert (found.keys, found.symptom) == (keys, Symptom("count-goes-on", turn, 2 * moves, moves))


def test_a_second_game_is_tried_by_an_ending_that_costs_no_lives():
    def count(game):
        """A defeat tells the moves of the last life, and a victory those of all the games."""
        return f"Passos: {1 if game.death else game.moves}"

    (found,) = said(counts_moves, on_arrival=lives(0), again=AGAIN, keeps_count=True, count=count)
    assert found.keys == "L N S L N"


# The hazard is east of the start, so a detour south comes first. S also answers "Play again?".
SOUTH = {1: {"S": 2, "L": 4}, 2: {"N": 1, "S": 3}, 3: {"N": 2}, 4: {"O": 1, "hazard": True}}
MENU = {"rooms": SOUTH, "count": "Passos: {g.moves}. Fase 1, de 2 a 7"}


def test_an_answer_that_swallows_a_move_is_not_held_against_the_program():
    assert said(counts_moves, again=AGAIN, **MENU) == []


def test_a_count_that_goes_on_is_shown_by_the_answer_that_swallows_no_move():
    (found,) = said(counts_moves, again=AGAIN, keeps_count=True, **MENU)
    assert (found.keys, found.symptom) == ("S N L S S N L", Symptom("count-goes-on", 4, 6, 3))


@pytest.mark.parametrize(("more", "fails"), [(-1, False), (1, True)])
def test_only_a_larger_count_shows_that_a_second_game_goes_on(more, fails):
    def count(game):
        game.games = getattr(game, "games", -1) + 1
        return f"Passos: {game.moves + more * game.games}, de 99"

    assert bool(said(counts_moves, DEEP, again=AGAIN, count=count)) == fails
