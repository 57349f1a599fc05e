"""What the referee says of a slip: where it shows, its symptom, and what it leaves in doubt."""

from dataclasses import replace

import pytest

from labirinto.autograder.evidence import Symptom
from labirinto.autograder.judging.slips import slips
from milhao.referee import examine
from tests.milhao.referee.quizzes import KEY, judged, quiz, simulated


def rulings(**parts):
    return {ruling.code: ruling for ruling in judged(quiz(**parts)).rules}


def test_the_symptom_is_at_the_turn_that_prints_the_prize():
    stop = "if input('Tem certeza? (S/N)') == 'S': points += n == 2; break"
    (found,) = rulings(stop=stop, run="game(); input('Tecle Enter')")["stop-prizes"].evidence
    assert found.keys == (*KEY[:2], "P", "S", "")
    assert found.symptom == Symptom("wrong-prize", 4, got=151, wanted=150)


@pytest.mark.parametrize(
    ("right", "count"),
    [
        ("points += 90", 2),
        ("points = PRIZES[n] + 10", 1),
        ("points += PRIZES[n]", 1),
        ("points = [0, *PRIZES][n] if n else 1", 1),
        ("points = 90 * (n + 1) + (n == 9)", 2),
    ],
)
def test_a_full_prize_that_continues_a_wrong_series_is_the_same_slip(right, count):
    assert len(slips(judged(quiz(right=right)).rules)) == count


def test_a_game_that_goes_on_only_at_the_last_two_questions_is_one_slip():
    assert len(slips(judged(quiz(wrong="if n < 8: points = 0; break")).rules)) == 1


def test_chance_that_keeps_the_order_adds_no_note():
    found = rulings(setup="PRIZES[9] = 5", opening="print(random.random())")["full-prize"]
    assert "order" not in str(found.evidence[0].message)


def test_a_program_that_hangs_at_every_mistake_is_judged_to_the_end():
    plain = simulated(quiz(wrong="1 / 0", stop="1 / 0", invalid="1 / 0"))

    def play(keys, seed=0):
        game = plain(keys, seed)
        return replace(game, ending="hung", error="") if game.ending == "crashed" else game

    failed = [ruling.code for ruling in examine(play).rules if ruling.verdict == "fail"]
    assert failed == ["wrong-answer", "stop-prizes", "invalid-option", "throws-exception"]


@pytest.mark.parametrize(("praise", "blame"), [("Acertou!", "Errou."), ("Correct!", "Wrong.")])
def test_the_proof_of_a_wrong_answer_that_goes_on_types_the_wrong_one(praise, blame):
    parts = {"right": f"print('{praise}')", "wrong": f"print('{blame}')"}
    found = rulings(**parts)["wrong-answer"].evidence[0]
    assert found.printed.startswith(blame)
    assert str(found.expected) == "the end of the game, with no points"


def test_an_unfinished_quiz_tells_its_progress_and_its_questions_are_checked():
    judgement = judged(quiz(setup="del QUESTIONS[4:]; PRIZES[2] = 20"))
    assert "4 of 10 questions" in str(judgement.progress)
    found = {ruling.code: ruling for ruling in judgement.rules}
    assert str(found["stop-prizes"].evidence[0].message).startswith("Question 4: ")
    assert (found["wrong-answer"].verdict, found["invalid-option"].verdict) == ("pass", "pass")
    assert judged(quiz()).progress is None


def test_a_silent_ending_fails_only_where_a_prize_is_due():
    found = rulings(result="pass")
    assert (found["wrong-answer"].verdict, found["stop-prizes"].verdict) == ("unsure", "fail")


def test_a_last_screen_that_looks_like_buttons_is_no_dialog():
    ask = "key = input(text + '\\n[C, E, P]\\n')"
    found = rulings(ask=ask, invalid="print('[C, E, P]'); return")
    assert found["invalid-option"].verdict == "fail"


def test_a_doubt_about_the_full_prize_is_listed_although_the_stops_are_right():
    result = "print(f'Ganhou {points} pontos.', 'Total: 50' * (points == 1000))"
    assert slips(judged(quiz(result=result)).rules, "unsure")[0].codes == ("full-prize",)
