"""What is said of a program that does not run, or that has no map."""

import pytest

from labirinto.autograder.evidence import Symptom
from labirinto.autograder.judging.budget import Budget
from labirinto.referee.driving.mentions import LETTERS
from labirinto.referee.driving.player import Controls, MazePlayer
from labirinto.referee.rules.unmapped import (
    faults_without_a_map,
    why_it_does_not_run,
    why_it_never_moves,
)
from tests.referee.faults import CRASH, give_up, on_invalid, on_wall, stop, three_strikes
from tests.referee.rules.tiny import (
    CAVE,
    Said,
    all_four,
    at,
    changed,
    corridor,
    offering,
    program_of,
)
from tests.referee.simulated import listed
from tests.support import BACK

NAMED = {"opening": (("Seu nome:", bool),)}
NEVER_ADVANCES = ("fail", "No direction that the program offers advances the game.")
NO_KEY = ("unsure", "No key was found that advances the game.")


def not_running(typed=(), **choices):
    return Said.of(why_it_does_not_run(Budget(program_of(**choices)), typed))


def player(typed=(), **choices):
    return MazePlayer(Budget(program_of(**choices)), Controls(typed, LETTERS))


def always(act):
    return {"on_turn": lambda game, _line: act(game) or True}


@pytest.mark.parametrize(
    ("choices", "told", "keys"),
    [
        ({"intro": give_up}, "The program ends without asking for a direction.", ""),
        ({"intro": CRASH}, "The program breaks before it asks for a direction.", ""),
        (
            NAMED | {"prompt": CRASH},
            "The program shows its first crossroads, and breaks before any key.",
            "Aluno",
        ),
    ],
)
def test_a_program_that_never_asks_for_a_direction(choices, told, keys):
    found = not_running(**choices)
    assert found[:3] == ("fail", told, keys)
    assert found.symptom == Symptom("ends", len(keys.split()))


@pytest.mark.parametrize(
    ("choices", "kind", "printed"),
    [
        ({"keys": {}, "invalid": "Direção inválida."}, "refused", "Direção inválida."),
        (always(CRASH), "ends", "ArrayIndexOutOfBounds"),
        (always(stop("hung")), "ends", ""),
    ],
)
def test_a_program_that_refuses_its_own_offers(choices, kind, printed):
    found = not_running(**choices)
    assert found[:3] == (*NEVER_ADVANCES, "L")
    assert (found.symptom, printed in found.printed) == (Symptom(kind, 1), True)


@pytest.mark.parametrize(
    "choices",
    [
        always(stop("crashed", "java.util.InputMismatchException")),
        always(give_up),
        {"keys": {}, "invalid": "Hmm."},
        {"keys": {}, "invalid": "Inválido.", "repeats": False},
        {
            "keys": {},
            "invalid": "Inválido.",
            "offers": lambda _game, _ways: "Há um túnel ao norte.",
        },
        {"on_turn": at(1, "L", CRASH)},
        NAMED | {"intro": CRASH},
        NAMED | {"prompt": give_up},
        {"opening": (("Vá ao norte. Seu nome:", bool),), "prompt": CRASH},
        NAMED
        | {"prompt": CRASH, "typed": ("Ana",), "opening": (("Seu nome:", bool), ("Idade:", bool))},
    ],
    ids=[
        "it reads a number",
        "it quits",
        "it does not say no",
        "it does not ask again",
        "it names no key",
        "one offer works",
        "it breaks before any crossroads",
        "it ends at its first crossroads",
        "the name may have been a direction",
        "the given opening is too short",
    ],
)
def test_a_program_whose_keys_may_be_others_is_in_doubt(choices):
    found = not_running(**choices)
    assert (found[:2], found.flags) == (NO_KEY, ("--opening", "--keys"))


def test_the_doubt_shows_the_screen_after_the_given_opening():
    found = not_running(("Ana",), **NAMED, keys={}, invalid="Hmm.")
    assert (found.keys, "Saídas: N, L" in found.printed) == ("Ana", True)


def stays(game, _line):
    return game.way in game.ways


@pytest.mark.parametrize(
    ("choices", "remark"),
    [
        ({"on_turn": stays}, (*NEVER_ADVANCES, "N")),
        ({"on_turn": stays, "offers": all_four}, (*NO_KEY, "")),
        ({"on_turn": lambda g, _: g.way and CRASH(g), "offers": all_four}, (*NEVER_ADVANCES, "N")),
        ({"on_turn": on_wall(CRASH), "offers": all_four}, (*NO_KEY, "")),
        ({"keys": {}, "invalid": "Hmm."}, (*NO_KEY, "")),
        (
            {"on_turn": stays, "rooms": changed(CAVE, (1, "N", None))},
            (*NEVER_ADVANCES, "L"),
        ),
    ],
    ids=[
        "stays put",
        "all rooms may look alike",
        "every key crashes",
        "only some keys crash",
        "no key is known",
        "a wall is no proof",
    ],
)
def test_a_program_whose_keys_lead_nowhere(choices, remark):
    assert Said.of(why_it_never_moves(player(**choices)))[:3] == remark


def faults(*walks, **choices):
    """The faults after these walks were tried, as by a survey that gave up."""
    walker = player(**choices)
    for walk in walks:
        walker.walk(tuple(walk))
    return {code: Said.of(remark) for code, remark in faults_without_a_map(walker).items()}


def floods(words):
    return lambda game: game.say(words) or stop("flooded")(game)


HANG = stop("hung")
LINE_HANGS = "A wall or an invalid line makes the program hang."
NEVER_STOPS = "The game is over here, but the program never stops."
NOWHERE = "This passage leads nowhere: the program hangs. Is its number wrong?"


@pytest.mark.parametrize(
    ("walk", "choices", "code", "verdict", "told"),
    [
        ("LN", {"victory": floods("Você venceu!")}, "can-win", "fail", NEVER_STOPS),
        ("N", {"defeat": floods("Você morreu.")}, "can-lose", "fail", NEVER_STOPS),
        ("LLO", {"on_turn": at(5, "O", HANG)}, "passages-match", "fail", NOWHERE),
        (
            "LLKO",
            {"on_turn": at(5, "O", HANG), "repeats": False},
            "passages-match",
            "fail",
            NOWHERE,
        ),
        ("LLN", {"on_turn": at(5, "N", HANG)}, "survives-invalid", "fail", LINE_HANGS),
        ("LL", {"on_turn": at(2, "L", HANG)}, "survives-invalid", "unsure", LINE_HANGS),
    ],
)
def test_a_game_that_hung_is_blamed_on_its_last_key(walk, choices, code, verdict, told):
    found = faults(walk + "SS", **choices)
    assert {code: each[:3] for code, each in found.items()} == {
        code: (verdict, told, " ".join(walk))
    }
    assert found[code].symptom == Symptom("goes-on" if told == NEVER_STOPS else "ends", len(walk))


def test_the_shortest_game_that_hung_is_told():
    assert faults("LLN", "S", on_turn=on_wall(HANG))["survives-invalid"].keys == "S"


def test_a_game_that_hung_before_its_first_crossroads_is_no_fault():
    walker = player(("Ana",), intro=lambda game: game.rng.random() < 0.5 and HANG(game), **NAMED)
    assert walker.budget.play(("Ana", "N"), seed=1).ending == "hung"
    assert faults_without_a_map(walker) == {}


def test_a_game_that_hung_after_another_opening_is_no_fault():
    walker = player(("Ana",), on_turn=lambda g, _: g.all_lines[0] != "Ana" and HANG(g), **NAMED)
    assert walker.budget.play(("Rui", "N")).ending == "hung"
    assert faults_without_a_map(walker) == {}


def tires_after(errors):
    def act(game):
        game.errors += 1
        return game.errors == errors and give_up(game)

    return act


@pytest.mark.parametrize(
    ("on_turn", "does", "keys"),
    [
        (on_invalid(CRASH, str.isdigit), "crashes the program", "7"),
        (on_invalid(tires_after(10)), "ends the game", " ".join(["kkk"] * 10)),
        (on_wall(three_strikes), "ends the game", "S S S"),
        (on_wall(tires_after(10)), "ends the game", " ".join("S" * 10)),
    ],
)
def test_an_invalid_line_or_a_wall_that_ends_the_game_needs_no_map(on_turn, does, keys):
    (found,) = faults(on_turn=on_turn).values()
    assert found[:3] == ("fail", f"A wall or an invalid line {does}.", keys)


@pytest.mark.parametrize(
    "choices",
    [
        {},
        corridor(4),
        corridor(4) | {"offers": lambda _game, _ways: ""},
        corridor(2) | {"offers": offering({11: "S"})},
        corridor(3) | {"offers": offering({12: "S"})},
        corridor(2) | {"offers": offering({11: "S"}), "defeat": "Devia ter ido para o sul."},
    ],
    ids=["correct", "far", "no offers", "hidden", "far and hidden", "last words"],
)
def test_walking_into_a_hazard_is_no_fault(choices):
    assert faults(**choices) == {}


def gap(room, way, depth=10**6):
    """A way that is not offered leads on for so many steps, through rooms that offer nothing."""

    def walks_off(game, _line):
        game.outside = getattr(game, "outside", 0)
        if game.outside or (game.at, game.way) == (room, way):
            game.outside = min(depth, game.outside + (game.way == way) - (game.way == BACK[way]))
            return True
        return False

    def offers(game, ways):
        return "" if getattr(game, "outside", 0) else listed(game, ways)

    return {"on_turn": walks_off, "offers": offers}


@pytest.mark.parametrize(("room", "way", "keys"), [(1, "O", "O"), (6, "L", "L S L")])
def test_a_gap_in_the_border_breaks_two_rules(room, way, keys):
    found = faults(**gap(room, way))
    told = f"Here {way} is not offered, but it leads off the map. Is a wall missing?"
    assert found.keys() == {"offers-valid", "survives-invalid"}
    assert {each[:3] for each in found.values()} == {("fail", told, keys)}
    assert found["offers-valid"].symptom == Symptom("accepted", len(keys.split()))


@pytest.mark.parametrize(("depth", "is_endless"), [(39, False), (40, True)])
def test_a_way_is_taken_for_endless_after_forty_steps(depth, is_endless):
    assert bool(faults(**gap(6, "L", depth))) == is_endless


@pytest.mark.parametrize("first_offers", ["N", ""])
def test_a_long_corridor_is_no_gap(first_offers):
    assert faults(**corridor(42), offers=offering({10: first_offers})) == {}


def test_a_fall_with_no_way_back_is_no_gap():
    rooms = changed(CAVE | {7: {}}, (6, "L", 7))
    assert faults(rooms=rooms, offers=offering({6: "N"})) == {}


def test_a_gap_is_found_far_from_the_start():
    found = faults(**corridor(16), **gap(25, "O"))
    assert found["offers-valid"].keys == "N " * 15 + "O"
