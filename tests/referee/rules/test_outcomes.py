"""The rules on winning and losing."""

import pytest

from labirinto.autograder.evidence import Symptom
from labirinto.referee.rules.outcomes import can_lose, can_win
from tests.referee.faults import lives_on, stop
from tests.referee.rules.tiny import CAVE, RING, briefly, changed, facts_of, said
from tests.referee.styles import asks, torch

GOES_ON = ("fail", "The game should be over here, but it goes on.")
NO_DEFEAT = "No way leads to a defeat that ends the game."
NO_HAZARD = changed(CAVE, (4, "hazard", None))
TWO_HAZARDS = changed(CAVE, (5, "hazard", True))


def telling(room, text):
    return {"place": lambda game: f"Sala {game.at}. " + text * (game.at == room)}


@pytest.mark.parametrize(
    "choices",
    [
        {},
        {"count": ""},
        {"victory": "Venceu em {g.moves} passos!", "defeat": "Morreu em {g.moves}", "count": ""},
        {"victory": "\\o/", "defeat": "Você morreu."},
        telling(5, "Aqui um herói morreu."),
        telling(5, "Aqui um herói morreu.") | {"maze": CAVE},
        telling(5, "Uma estátua da vitória."),
        {"wall": "Você perdeu."},
    ],
)
def test_endings_that_are_right(choices):
    facts = facts_of(**choices)
    assert [*can_win(facts), *can_lose(facts)] == []


def test_a_game_that_has_only_a_victory():
    facts = facts_of(NO_HAZARD, victory="Você venceu em {g.moves} passos!", count="")
    assert list(can_win(facts)) == []
    assert [str(remark.evidence.message) for remark in can_lose(facts)] == [NO_DEFEAT]


@pytest.mark.parametrize(("maze", "rule"), [(None, ""), (TWO_HAZARDS, "matches-maze")])
def test_hazards_that_let_the_game_go_on_are_told_once(maze, rule):
    (found,) = said(can_lose, TWO_HAZARDS, on_arrival=lives_on, maze=maze)
    assert found[:6] == (*GOES_ON, "N", (1,), "The program ends.", Symptom("goes-on", 1))
    assert found.explained_in == rule


@pytest.mark.parametrize(("rule", "words"), [(can_win, "Você venceu!"), (can_lose, "Você perdeu.")])
def test_the_words_of_a_real_ending_must_end_the_game(rule, words):
    (found,) = said(rule, **telling(5, words))
    assert (briefly([found]), found.keys) == ([GOES_ON], "L L")


def test_the_words_of_just_one_of_several_defeats_must_end_the_game_too():
    rooms = changed(CAVE, (4, "hazard", "Você morreu de frio."), (6, "hazard", "Derrota."))
    assert briefly(said(can_lose, rooms, defeat="{g.death}", **telling(5, "Derrota."))) == [GOES_ON]


@pytest.mark.parametrize(
    ("choices", "verdict"),
    [
        ({"intro": "Um herói morreu."}, "fail"),
        ({"maze": NO_HAZARD}, "fail"),
        ({"on_arrival": asks("Abrir o baú? (S/N)", "SN")}, "unsure"),
        ({"on_turn": torch}, "unsure"),
        ({"victory": "O sol."}, "unsure"),
    ],
    ids=["the intro has them", "the maze has none", "a question", "a torch", "an unknown ending"],
)
def test_words_of_defeat_that_may_be_only_a_story(choices, verdict):
    (found,) = said(can_lose, NO_HAZARD, **telling(5, "Um herói morreu."), **choices)
    assert found.verdict == verdict
    assert found.message != GOES_ON[1]


def test_a_long_game_that_ends_may_be_the_defeat_but_is_no_victory():
    facts = facts_of(changed(NO_HAZARD, (2, "N", None)), on_turn=torch)
    remarks = [*can_win(facts), *can_lose(facts)]
    assert [(verdict, str(found.message)) for verdict, found in remarks] == [
        ("fail", "No way leads to a victory."),
        ("unsure", "No hazard was found, but a long game ends. Is that a defeat?"),
    ]


def test_an_ending_that_never_stops():
    def floods(game):
        game.say("Você venceu!")
        stop("flooded")(game)

    (found,) = said(can_win, victory=floods)
    assert briefly([found]) == [("fail", "The game is over here, but the program never stops.")]
    assert found[2:7] == ("L N", (2,), "The program ends.", Symptom("goes-on", 2), "never stops")


@pytest.mark.parametrize("count", ["Movimentos: {g.moves}", "{g.moves}", ""])
def test_an_ending_with_no_words_of_its_own(count):
    (found,) = said(can_win, victory="", count=count, maze=CAVE)
    assert found[:4] == ("fail", "The game ends here without a message.", "L N", (2,))
    assert (found.symptom, found.cause) == (Symptom("wrong-text", 2), "mute victory")


def test_a_bare_number_is_no_message_even_if_no_other_ending_has_it():
    (found,) = said(can_win, victory="{g.moves}", count="", maze=CAVE)
    assert found.message == "The game ends here without a message."


def test_endings_that_do_not_tell_which_is_the_victory():
    (found,) = said(can_win, victory="O sol.", defeat="A lua.")
    assert briefly([found]) == [
        ("unsure", "The endings do not tell which is the victory. This is one of them.")
    ]
    assert (found.keys, found.flags) == ("N", ("--victory", "--maze"))


def test_a_victory_and_a_defeat_in_the_same_words():
    (found,) = said(can_win, victory="Acabou.", defeat="Acabou.", maze=CAVE)
    assert found[:3] == (
        "unsure",
        "Victory and defeat end with the same words. Can a player tell which it was?",
        "L N",
    )


def test_a_game_that_has_only_a_defeat():
    assert said(can_lose, changed(RING, (2, "N", None))) == []
