"""Each rule by itself, on a quiz of four questions that pay 100, 150, 200 and 1000 points."""

from itertools import product
from string import ascii_letters

import pytest

from labirinto.autograder.evidence import Symptom
from milhao.game import QuizRules
from milhao.referee import rules
from milhao.referee.rulings import rulings_on
from tests.milhao.referee.quizzes import KEY, SHORT, short_quiz, surveyed

WRONG_KEY = KEY.translate(str.maketrans("CE", "EC"))
AGAIN = "game()\nwhile input('Jogar novamente? (S/N)') == 'S': game()"


def stuck_after(number):
    """The code for a right answer, with a prompt after that question that nobody gets past."""
    return f"points = PRIZES[n]\nwhile n + 1 == {number} and input('?') != '!': pass"


def both_right_at(number):
    """The code for a wrong answer that, at one question, does just what the right answer does."""
    return f"points = PRIZES[n] * (n + 1 == {number})\nif not points: break"


def remarks(rule, statement=SHORT, **parts):
    return list(rule(surveyed(short_quiz(**parts), statement)))


def told(rule, statement=SHORT, **parts):
    found = remarks(rule, statement, **parts)
    return [f"{verdict}: {evidence.message}" for verdict, evidence in found]


def only_fault(rule, statement=SHORT, **parts):
    ((verdict, evidence),) = remarks(rule, statement, **parts)
    assert verdict == "fail"
    return evidence


@pytest.mark.parametrize("rule", rules.checks(SHORT).values())
def test_a_correct_quiz_gets_no_remark(rule):
    assert remarks(rule) == []


def test_a_program_does_not_run_if_neither_answer_goes_on():
    found = only_fault(rules.runs, right="break")
    assert str(found.message) == "Neither C nor E leads to a second question."
    assert found.symptom == Symptom("ends", 1)


@pytest.mark.parametrize(
    "parts",
    [{"setup": "del QUESTIONS[1:]"}, {"right": stuck_after(1)}, {"result": "pass"}],
    ids=["one question that pays", "a strange prompt", "no prize"],
)
def test_a_program_runs_if_it_may_have_taken_an_answer(parts):
    assert remarks(rules.runs, **parts) == []


def test_a_game_that_is_too_long_fails_at_the_answer_that_should_end_it():
    found = only_fault(rules.ten_questions, QuizRules((100, 150, 200)))
    assert str(found.message) == "The game goes on after question 3."
    assert (found.keys, found.symptom) == ((*KEY[:3],), Symptom("extra-question", 3))


@pytest.mark.parametrize(
    ("parts", "count", "symptom"),
    [
        ({"setup": "del QUESTIONS[3:]"}, 3, Symptom("ends", 3)),
        ({"setup": "del QUESTIONS[2:]"}, 2, None),
        ({"setup": "QUESTIONS[1] = ('Java tem classes.', 'Certa')"}, 2, Symptom("ends", 2)),
        ({"right": "points = PRIZES[n]; 1 / (n != 1)"}, 2, Symptom("ends", 2)),
    ],
    ids=["one too few", "unfinished", "no answer is right", "a crash"],
)
def test_a_short_game_has_a_line_to_blame_unless_it_is_just_unfinished(parts, count, symptom):
    found = only_fault(rules.ten_questions, **parts)
    assert str(found.message) == f"The longest game has {count} questions."
    assert (len(found.keys), found.symptom) == (count, symptom)


def test_a_game_ends_too_soon_at_the_answer_and_not_at_the_pause_after_it():
    found = only_fault(rules.ten_questions, setup="QUESTIONS.pop()", run="game(); input('Enter')")
    assert (found.keys, found.symptom) == ((*KEY[:3], ""), Symptom("ends", 3))


def test_a_game_that_is_cut_short_by_another_key_names_it():
    found = only_fault(rules.ten_questions, setup="QUESTIONS[1] = ('Java tem classes.', 'V')")
    assert str(found.message).startswith("The longest game has 2 questions. The key V goes on")


@pytest.mark.parametrize("rule", [rules.ten_questions, rules.full_prize])
def test_the_end_of_a_game_is_not_judged_if_it_was_never_reached(rule):
    assert remarks(rule, right=stuck_after(2)) == []


def test_points_that_are_kept_fail_from_the_second_question_on():
    found = only_fault(rules.wrong_answer, wrong="break")
    assert str(found.message).startswith("Question 2: After a wrong answer, the points are not")
    assert found.keys == (KEY[0], WRONG_KEY[1])
    assert str(found.expected) == "the end of the game, with no points"


def test_a_game_that_goes_on_after_the_wrong_answer_fails():
    found = only_fault(rules.wrong_answer, wrong="if n: points = 0; break")
    assert str(found.message) == "Question 1: The game goes on after both answers."
    assert (found.keys, found.symptom) == ((WRONG_KEY[0],), Symptom("goes-on", 1))
    assert str(found.expected) == "the end of the game, with no points"


def test_a_wrong_answer_that_asks_again_does_not_go_on():
    ask = "while (key := input(text + '\\n')) in ('C', 'E') and key != answer and n == 3: pass"
    assert told(rules.wrong_answer, ask=ask) == ["fail: Question 4: The game does not end."]


def test_where_both_answers_do_the_same_the_proof_asks_for_both():
    found = only_fault(rules.wrong_answer, wrong="points = PRIZES[n] * (n == 3); break")
    assert str(found.expected).endswith("after either C or E: try both")


@pytest.mark.parametrize("crashing", "CE")
@pytest.mark.parametrize(("text", "verdicts"), [("Não pontuou.", []), ("Fim.", ["unsure"])])
def test_where_no_answer_is_known_to_be_wrong_both_must_fail(text, verdicts, crashing):
    # At the last question, both answers print the text, and one of them then crashes.
    last = f"if n == 3: print('{text}'); return key == '{crashing}' and [].pop()"
    found = remarks(rules.wrong_answer, ask=f"key = input(text + '\\n')\n{last}")
    assert [remark.verdict for remark in found] == verdicts


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_stop_pays_the_prize_of_the_question_before(number):
    found = only_fault(rules.stop_prizes, stop=f"points += 7 * (n + 1 == {number}); break")
    due = (0, 100, 150, 200)[number - 1]
    assert str(found.message) == f"Question {number}: The game ends with the wrong prize."
    assert found.symptom == Symptom("wrong-prize", number, due + 7, due)


def test_a_stop_that_pays_nothing_is_said_to_act_as_the_wrong_answer():
    assert told(rules.stop_prizes, stop="points = 0; break") == [
        "fail: Question 2: P does the same as the wrong answer. Also at questions 3 and 4."
    ]


def test_the_first_stop_may_end_as_the_wrong_answer_does():
    (found,) = told(rules.stop_prizes, result="print(f'Ganhou {points}' if points else 'Fim.')")
    assert found.startswith("unsure: Question 1: The ending does not make the prize clear.")


def test_a_stop_that_goes_on_fails_even_if_the_wrong_answer_does_the_same():
    (found,) = told(rules.stop_prizes, stop="pass", wrong="pass", invalid="pass")
    assert found.startswith("fail: Question 1: The game does not end.")


@pytest.mark.parametrize(("number", "verdict"), [(2, "fail"), (3, "unsure")])
def test_a_stop_is_not_failed_past_a_question_whose_answer_is_unknown(number, verdict):
    stop = f"points += n + 1 == {number}; break"
    (found,) = remarks(rules.stop_prizes, wrong=both_right_at(2), stop=stop)
    assert found.verdict == verdict


def test_questions_beyond_the_statement_have_no_prize_to_check():
    assert remarks(rules.stop_prizes, QuizRules((100, 999))) == []


@pytest.mark.parametrize(("prizes", "typed"), [((100, 150, 900), 3), ((1, 2, 3, 4, 900), 4)])
def test_the_full_prize_of_a_game_of_another_length_follows_from_that(prizes, typed):
    found = only_fault(rules.full_prize, QuizRules(prizes))
    assert str(found.message) == f"No game ends after question {len(prizes)}."
    assert str(found.expected) == "the end of the game, with 900 points"
    assert (found.keys, found.explained_in) == ((*KEY[:typed],), "ten-questions")


@pytest.mark.parametrize(
    ("prizes", "explained_in"),
    [
        ([100, 150, 200, 250], ""),
        ([100, 250, 450, 1450], "stop-prizes"),  # they add up
        ([0, 100, 150, 200], "stop-prizes"),  # each comes a question late
        ([1, 100, 150, 200], "stop-prizes"),
        ([110, 160, 210, 1010], "stop-prizes"),  # each has ten too many
        ([100, 250, 450, 1451], ""),
        ([100, 251, 450, 1450], ""),
        ([110, 161, 210, 1010], ""),
    ],
)
def test_a_wrong_full_prize_follows_from_the_stops_if_it_is_wrong_as_they_are(prizes, explained_in):
    found = only_fault(rules.full_prize, setup=f"PRIZES = {prizes}")
    assert found.symptom == Symptom("wrong-prize", 4, prizes[-1], 1000)
    assert found.explained_in == explained_in


def test_a_wrong_series_is_seen_through_endings_that_are_not_clear():
    result = "print(f'Ganhou {points}.' if points else 'Fim.', 'Total: 5' * (points == 900))"
    (found,) = remarks(rules.full_prize, setup="PRIZES = [0, 50, 100, 900]", result=result)
    assert found.evidence.explained_in == "stop-prizes"


@pytest.mark.parametrize(
    ("rounds", "parts"),
    [
        (4, {"result": "print(f'Ganhou {points} pontos.'); 1 / (points != 1000)"}),
        (4, {"result": "print(f'Ganhou {points} pontos.', 'Total: 50' * (points == 1000))"}),
        (2, {"setup": "del QUESTIONS[2:]; PRIZES[1] = 1100"}),
        (1, {"setup": "del QUESTIONS[1:]"}),
    ],
    ids=["a crash", "a doubt", "the sum of two", "one question"],
)
def test_stops_that_are_right_explain_nothing_about_the_full_prize(rounds, parts):
    statement = QuizRules((*SHORT.prizes[: rounds - 1], 1000))
    (found,) = remarks(rules.full_prize, statement, **parts)
    assert found.evidence.explained_in == ""


@pytest.mark.parametrize(
    ("parts", "verdict"),
    [
        ({"right": "points = PRIZES[n] * (n < 3)"}, "fail"),
        ({"wrong": both_right_at(3)}, "unsure"),
        ({"wrong": both_right_at(3), "right": "points = PRIZES[n] * (n < 3)"}, "unsure"),
        ({"wrong": "points = PRIZES[n] * (n == 3); print('Opa' * (n == 3)); break"}, "unsure"),
    ],
    ids=["neither answer pays", "the third is unknown", "both of those", "the last is unknown"],
)
def test_the_full_prize_is_failed_only_if_the_right_answers_were_given(parts, verdict):
    (found,) = remarks(rules.full_prize, setup="PRIZES[3] = 7", **parts)
    assert found.verdict == verdict


def test_every_other_letter_is_tried_at_every_question():
    tried = [(asked.number, reply.keys[-1]) for asked, reply in surveyed(short_quiz()).refusals]
    assert sorted(tried) == sorted(product([1, 2, 3, 4], set(ascii_letters) - set("CEPcep")))


def test_one_letter_that_slips_through_at_one_question_fails():
    ask = "key = input(text + '\\n')\nif n == 1 and key == 'v': key = answer"
    found = only_fault(rules.invalid_option, ask=ask)
    assert str(found.message) == "Question 2: An invalid letter does not give the message."
    assert found.keys == (KEY[0], "v")


def test_a_key_in_lower_case_must_be_refused():
    found = only_fault(rules.invalid_option, ask="key = input(text + '\\n').replace('p', 'P')")
    assert "A lower-case letter is accepted" in str(found.message)
    assert (found.keys, found.symptom) == (("p",), Symptom("accepted", 1))


@pytest.mark.parametrize(
    "invalid",
    ["raise Exception('Opção inválida' + ', use maiúsculas' * key.islower())", "return"],
    ids=["refused in other words", "wrong as any other letter"],
)
def test_lower_case_is_no_fault_of_its_own_unless_it_is_accepted(invalid):
    assert not any("lower-case" in one for one in told(rules.invalid_option, invalid=invalid))


def test_lower_case_is_a_fault_of_its_own_if_only_capitals_are_refused():
    invalid = "if key.islower(): return\nraise Exception('Opção inválida')"
    assert "A lower-case letter is accepted" in told(rules.invalid_option, invalid=invalid)[-1]


def test_buttons_may_be_pressed_in_lower_case():
    ask = "while (key := input(text + '\\n[C, E, P]\\n').upper()) not in ('C', 'E', 'P'): pass"
    assert [found.verdict for found in remarks(rules.invalid_option, ask=ask)] == ["unsure"]


def test_with_any_case_a_key_in_lower_case_must_act_as_the_key():
    statement = SHORT._replace(any_case=True)
    assert remarks(rules.invalid_option, statement, ask="key = input(text + '\\n').upper()") == []
    found = only_fault(rules.invalid_option, statement)
    assert (found.keys, found.symptom) == (("c",), Symptom("refused", 1))
    assert str(found.expected) == "the same as after C"


@pytest.mark.parametrize(
    ("parts", "verdicts"),
    [
        ({"invalid": "raise KeyError", "run": "try: game()\nexcept: print('Opção inválida')"}, []),
        ({"invalid": "print('Opção inválida'); 1 / 0"}, ["unsure"]),
        ({"invalid": "sys.exit('Opção inválida\\n\\tat Jogo.main(Jogo.java:9)')"}, ["unsure"]),
        ({"invalid": "try: raise KeyError\nexcept: print('Opção inválida'); 1 / 0"}, []),
        ({"invalid": "raise Exception('Opção inválida' if n else 'Não')"}, []),
    ],
    ids=["caught", "another exception", "a stack trace", "caught before a crash", "once missing"],
)
def test_the_message_must_belong_to_an_exception_or_follow_a_caught_one(parts, verdicts):
    assert [found.verdict for found in remarks(rules.throws_exception, **parts)] == verdicts


def test_a_message_that_is_only_printed_fails_even_for_one_letter():
    invalid = (
        "if (n, key) == (2, 'k'): sys.exit('Opção inválida')\nraise Exception('Opção inválida')"
    )
    found = only_fault(rules.throws_exception, invalid=invalid)
    assert str(found.message) == "Question 3: The message is printed, but no exception is thrown."
    assert (found.symptom, found.cause) == (Symptom("wrong-text", 3), "not-thrown")


@pytest.mark.parametrize(
    ("first", "verdict"), [("return", "fail"), ("while input('Senha?') != 'abre': pass", "unsure")]
)
def test_a_message_that_is_never_shown_follows_from_the_first_refusal(first, verdict):
    (found,) = remarks(rules.throws_exception, invalid=f"if n: return\n{first}")
    assert (found.verdict, found.evidence.explained_in) == (verdict, "invalid-option")
    assert len(found.evidence.keys) == 1


def rulings(**parts):
    return {ruling.code: ruling for ruling in rulings_on(surveyed(short_quiz(**parts)))}


@pytest.mark.parametrize(("number", "runs"), [(1, "unsure"), (2, "pass")])
def test_questions_that_were_never_reached_pass_no_rule(number, runs):
    found = rulings(right=stuck_after(number), wrong="print('Errou!'); return")
    assert found.pop("runs").verdict == runs
    assert {ruling.verdict for ruling in found.values()} == {"unsure"}
    assert "does not understand" in str(found["wrong-answer"].evidence[0].message)


def in_second_game(change):
    """The rulings on a quiz that runs this code when its second game begins."""
    opening = f"games.append(1)\nif len(games) == 2: {change}"
    return rulings(setup="games = []", opening=opening, run=AGAIN)


def test_a_second_game_must_count_and_pay_as_the_first_did():
    found = in_second_game("del QUESTIONS[3:]")
    assert [code for code in found if found[code].verdict != "pass"] == [
        "ten-questions",
        "full-prize",
    ]
    (evidence,) = found["full-prize"].evidence
    assert str(evidence.message).startswith("The first game is right, but not the second. No game")
    assert (evidence.cause, evidence.explained_in) == ("second-game", "")


@pytest.mark.parametrize("change", ["PRIZES[3] = 'muitos'", "globals()['Exception'] = SystemExit"])
def test_a_doubt_or_a_refusal_in_the_second_game_does_not_count(change):
    assert {ruling.verdict for ruling in in_second_game(change).values()} == {"pass"}


def test_a_fault_of_both_games_is_not_blamed_on_the_second():
    (found,) = rulings(setup="PRIZES[3] = 550", run=AGAIN)["full-prize"].evidence
    assert str(found.message) == "Question 4: The game ends with the wrong prize."


def test_in_a_shuffled_quiz_only_a_proof_with_keys_warns_of_the_order():
    found = rulings(setup="random.shuffle(QUESTIONS); PRIZES[3] = 7", wrong=both_right_at(2))
    assert "The order changes" in str(found["wrong-answer"].evidence[0].message)
    assert str(found["full-prize"].evidence[0].message).endswith("which answers are right.")


@pytest.mark.parametrize("any_case", [False, True])
def test_the_titles_have_the_statements_numbers_and_keys(any_case):
    table = rules.checks(QuizRules((5, 10, 70), ("V", "F", "S"), any_case))
    titles = {rule.code: str(rule.title) for rule in table}
    assert titles["ten-questions"] == "a full game has 3 questions"
    assert titles["full-prize"] == "3 right answers give 70 points"
    assert titles["stop-prizes"] == "S ends the game with the table's prize"
    assert ("either case" in titles["invalid-option"]) == any_case
