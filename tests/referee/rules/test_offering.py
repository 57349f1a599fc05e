"""The rule on the directions that each crossroads offers."""

import pytest

from labirinto.autograder.evidence import Symptom
from labirinto.referee.rules.offering import offers_valid
from tests.referee.faults import CRASH, back_to_the_start
from tests.referee.rules.tiny import (
    CAVE,
    LARGE,
    RING,
    all_four,
    at,
    briefly,
    changed,
    no_break,
    offering,
    said,
)
from tests.referee.simulated import listed
from tests.referee.styles import DIGITS, each


def telling(room, text):
    return lambda game, ways: text if game.at == room else listed(game, ways)


def test_right_offers():
    assert said(offers_valid) == []


def test_a_wall_that_is_offered():
    (found,) = said(offers_valid, offers=offering({5: "NO"}))
    assert found[:4] == ("fail", "At 5, N is offered, but does not work.", "L L", (5,))
    assert found[4:8] == ("The program offers only O.", Symptom("wrong-offer", 2, "N"), "5 N", "")


def test_a_passage_that_is_not_offered_is_named_by_its_key():
    def offers(game, ways):
        return each("{key} - {name}", "\n")(game, "NSO" if game.at == 2 else ways)

    (found,) = said(offers_valid, keys=DIGITS, offers=offers)
    assert found[:3] == ("fail", "At 2, L works, but is not offered.", "3")
    assert found[4:6] == (
        "The program offers only N, S, L and O.",
        Symptom("wrong-offer", 1, None, "3"),
    )


def test_a_wrong_offer_follows_from_the_maze_only_if_the_door_is_wrong_too():
    shut = changed(CAVE, (2, "S", None))
    remarks = said(offers_valid, shut, maze=CAVE, offers=offering({2: "NSLO", 5: "NO"}))
    assert {each.crossroads: each.explained_in for each in remarks} == {
        (2,): "matches-maze",
        (5,): "",
    }


def test_a_room_with_no_way_out_is_expected_to_offer_nothing():
    (found,) = said(
        offers_valid, changed(RING, (7, "N", None), (7, "O", None)), offers=offering({7: "N"})
    )
    assert (found.crossroads, found.expected) == ((7,), None)


@pytest.mark.parametrize(
    ("way", "act", "message", "rule"),
    [
        ("N", back_to_the_start, "At 5, N works, but is not offered.", "survives-invalid"),
        ("O", CRASH, "At 5, O is offered, but does not work.", "passages-match"),
    ],
)
def test_a_slip_that_another_rule_tells_better(way, act, message, rule):
    (found,) = said(offers_valid, RING, on_turn=at(5, way, act))
    assert (found.verdict, found.message, found.explained_in) == ("fail", message, rule)


def test_a_missing_break_is_told_only_at_its_own_crossroads():
    (found,) = said(offers_valid, **no_break(6, 1))
    assert (found.crossroads, found.explained_in) == ((6,), "survives-invalid")


@pytest.mark.parametrize(
    ("room", "text", "remark"),
    [
        (
            5,
            "Vá para O. Faz frio em N.",
            ("unsure", "At 5, N is named, but does not work. Is it offered?"),
        ),
        (2, "Saídas: N, S, O, ou em frente", ("unsure", "At 2, L works. Does the text offer it?")),
        (5, "É um beco. Volte.", ("unsure", "At 5, O works. Does the text offer it?")),
        (5, "É frio aqui.", ("fail", "At 5, O works, but is not offered.")),
        (2, "Saídas: N, S, O (para voltar)", ("fail", "At 2, L works, but is not offered.")),
    ],
)
def test_words_that_may_be_an_offer_leave_a_doubt(room, text, remark):
    remarks = said(
        offers_valid, changed(RING, (5, "S", None), (7, "N", None)), offers=telling(room, text)
    )
    assert briefly(remarks) == [remark]


def test_offers_that_are_the_same_everywhere_are_shown_where_the_most_walls_are():
    (found,) = said(offers_valid, changed(RING, (6, "L", None), (7, "O", None)), offers=all_four)
    assert briefly([found]) == [
        ("fail", "Every crossroads offers the same, so a player cannot tell which ways are open.")
    ]
    assert (found.crossroads, found.symptom) == ((6,), Symptom("wrong-offer", 2, "S"))


def test_offers_that_are_drawn_leave_a_doubt():
    def drawn(_game, ways):
        return "#" + "".join(" " if way in ways else "#" for way in "NSLO") + "#"

    assert briefly(said(offers_valid, offers=drawn)) == [
        ("unsure", "The directions that are offered could not be read. Check them by eye.")
    ]


def test_a_program_that_offers_nothing_and_has_no_wall():
    holes = {n: dict.fromkeys("NSLO", 4) | LARGE[n] for n in LARGE if n not in (3, 4)}
    (found,) = said(offers_valid, LARGE | holes, offers=lambda _game, _ways: "")
    assert (found.verdict, found.symptom) == ("fail", Symptom("wrong-offer", 0, "N"))
