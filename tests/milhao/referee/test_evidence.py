"""What the referee says of a slip: where it shows, its symptom, and what it leaves in doubt."""

from dataclasses import replace

import pytest

from labirinto.autograder.evidence import Symptom
from labirinto.autograder.judging.slips import slips
from milhao.referee import examine
from tests.milhao.referee.quizzes import KEY, judged, quiz, simulated


def rulings(**parts):
    return {ruling.code: ruling for ruling in judged(quiz(**parts)).rules}


@pytest.mark.parametrize(
    ("numbers", "told"),
    [
        ([4], ""),
        ([4, 5], " Also at question 5."),
        ([4, 5, 6], " Also at questions 5 and 6."),
        ([4, 5, 6, 7], " Also at questions 5 to 7."),
        ([4, 5, 6, 8], " Also at questions 5, 6 and 8."),
    ],
)
def test_a_slip_is_told_once_with_its_other_questions(numbers, told):
    (found,) = rulings(stop=f"points += n + 1 in {numbers}; break")["stop-prizes"].evidence
    assert str(found.message) == f"Question 4: The game ends with the wrong prize.{told}"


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


@pytest.mark.parametrize(("mistyped", "verdict"), [(2, "fail"), (3, "unsure")])
def test_no_prize_is_failed_past_a_question_whose_answer_is_unknown(mistyped, verdict):
    both_right = "points = PRIZES[n] * (n == 3)\nif n != 3: break"
    found = rulings(wrong=both_right, setup=f"PRIZES[{mistyped}] = PRIZES[9] = 7")
    assert (found["stop-prizes"].verdict, found["full-prize"].verdict) == (verdict, "unsure")


def test_the_full_prize_is_failed_if_neither_last_answer_pays_it():
    assert rulings(right="points = PRIZES[n] * (n < 9)")["full-prize"].verdict == "fail"


def test_a_message_printed_beside_another_exception_is_in_doubt():
    assert rulings(invalid="print('Opção inválida'); 1 / 0")["throws-exception"].verdict == "unsure"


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


@pytest.mark.parametrize(("at", "runs"), [(0, "unsure"), (4, "pass")])
def test_questions_that_were_never_reached_pass_no_rule(at, runs):
    found = rulings(right=f"points = PRIZES[n]\nwhile n == {at} and input('?') != '!': pass")
    assert found.pop("runs").verdict == runs
    assert {ruling.verdict for ruling in found.values()} == {"unsure"}


@pytest.mark.parametrize(("praise", "blame"), [("Acertou!", "Errou."), ("Correct!", "Wrong.")])
def test_the_proof_of_a_wrong_answer_that_goes_on_types_the_wrong_one(praise, blame):
    parts = {"right": f"print('{praise}')", "wrong": f"print('{blame}')"}
    found = rulings(**parts)["wrong-answer"].evidence[0]
    assert found.printed.startswith(blame)
    assert str(found.expected) == "the end of the game, with no points"


def test_the_proof_does_not_pretend_to_know_which_answer_is_wrong():
    found = rulings(right="print('Oba')", wrong="print('Ih')")["wrong-answer"].evidence[0]
    assert str(found.expected).endswith("after either C or E: try both")


def test_an_unfinished_quiz_tells_its_progress_and_its_questions_are_checked():
    judgement = judged(quiz(setup="del QUESTIONS[4:]; PRIZES[2] = 20"))
    assert "4 of 10 questions" in str(judgement.progress)
    found = {ruling.code: ruling for ruling in judgement.rules}
    assert str(found["stop-prizes"].evidence[0].message).startswith("Question 4: ")
    assert (found["wrong-answer"].verdict, found["invalid-option"].verdict) == ("pass", "pass")
    assert judged(quiz()).progress is None


def test_topics_are_not_called_missing_in_questions_that_were_never_reached():
    found = rulings(right="points = PRIZES[n]\nwhile n == 1 and input('?') != '!': pass")
    assert "does not understand" in str(found["topics"].evidence[0].message)


def test_a_missing_message_shows_at_the_last_line_typed():
    found = rulings(invalid="input('Tecle Enter'); print('Letra errada'); return")
    assert found["invalid-option"].evidence[0].symptom == Symptom("wrong-text", 2)


def test_a_fault_of_both_games_is_not_blamed_on_the_second():
    again = "game()\nwhile input('Jogar novamente? (S/N)') == 'S': game()"
    (found,) = rulings(setup="PRIZES[9] = 550", run=again)["full-prize"].evidence
    assert "second" not in str(found.message)


def test_a_silent_ending_fails_only_where_a_prize_is_due():
    found = rulings(result="pass")
    assert (found["wrong-answer"].verdict, found["stop-prizes"].verdict) == ("unsure", "fail")


def test_a_proposition_that_quotes_the_message_is_no_refusal():
    wrong = "print('Um switch pode mostrar Opção inválida.'); points = 0; break"
    assert rulings(wrong=wrong)["wrong-answer"].verdict == "pass"


def test_a_last_screen_that_looks_like_buttons_is_no_dialog():
    ask = "key = input(text + '\\n[C, E, P]\\n')"
    found = rulings(ask=ask, invalid="print('[C, E, P]'); return")
    assert found["invalid-option"].verdict == "fail"


def test_a_question_that_takes_no_answer_is_a_slip_and_not_an_unfinished_game():
    (found,) = rulings(setup="QUESTIONS[3] = (QUESTIONS[3][0], 'Certa')")["ten-questions"].evidence
    assert found.symptom == Symptom("ends", 4)


def test_the_prompt_that_stopped_the_referee_is_the_first_doubt():
    stuck = "points = PRIZES[n]\nwhile n == 4 and input('?') != '!': pass"
    found = rulings(right=stuck, wrong="print('Errou!'); return")["wrong-answer"]
    assert "does not understand" in str(found.evidence[0].message)
