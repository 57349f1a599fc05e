"""A teacher's own prizes and keys: the game, the referee and the messages follow them."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from labirinto.autograder.running.transcript import Transcript
from milhao import narrator
from milhao.bank import pool
from milhao.game import EXERCISE, Game, InvalidOptionException, QuizRules
from milhao.referee import examine
from tests.milhao.referee.quizzes import few_letters, judged, quiz
from tests.support import put

KEYS = st.sampled_from(["CEPVFSNX", "cepvfsn", "0123", ("sim", "nao", "parar", "C")]).flatmap(
    lambda choices: st.permutations(choices).map(lambda keys: tuple(keys[:3]))
)
PRIZES = st.tuples(st.lists(st.integers(0, 10**6), max_size=14), st.integers(1, 10**6))
RULES = st.builds(QuizRules, PRIZES.map(lambda p: (*p[0], p[1])), KEYS, st.booleans())


def student(rules):
    """A correct program for the rules, which shares no code with our game."""
    true, false, stop = rules.keys
    questions = [(item.text, true if item.answer else false) for item in pool().propositions]
    same_case = {key.lower(): key for key in rules.keys} if rules.any_case else {}
    return f"""
points = 0
for (text, answer), prize in zip({questions[:15]}, {rules.prizes}):
    key = input(text + '\\n')
    key = {same_case}.get(key.lower(), key)
    if key not in {rules.keys}: raise Exception('Opção inválida')
    if key == {stop!r}: break
    points = prize if key == answer else 0
    if key != answer: break
print(f'Você ganhou {{points}} pontos.' if points else 'Você não pontuou.')
"""


def failed(judgement):
    return [ruling.code for ruling in judgement.rules if ruling.verdict == "fail"]


@settings(max_examples=12, deadline=None, derandomize=True)
@given(RULES, st.data())
def test_a_quiz_passes_its_own_rules_and_fails_when_one_prize_or_key_changes(rules, data):
    assert {ruling.verdict for ruling in judged(student(rules), rules).rules} == {"pass"}

    prizes, at = list(rules.prizes), data.draw(st.integers(0, rules.rounds - 1))
    prizes[at] += data.draw(st.integers(1, 1000))
    broken = "full-prize" if at == rules.rounds - 1 else "stop-prizes"
    assert failed(judged(student(rules._replace(prizes=tuple(prizes))), rules)) == [broken]

    keys = list(rules.keys)
    keys[data.draw(st.integers(0, 2))] = "K"
    assert failed(judged(student(rules._replace(keys=tuple(keys))), rules))


@settings(max_examples=6, deadline=None, derandomize=True)
@given(RULES)
@example(EXERCISE)
def test_our_game_passes_under_any_rules(rules):
    def play(keys, seed=0):
        game = Game(pool_propositions, rules)
        outputs = [said(narrator.turn(game))]
        for key in keys:
            try:
                game, lines = narrator.respond(game, key)
            except InvalidOptionException as error:
                return Transcript(keys, (*outputs, ""), "crashed", str(error), (str(error),))
            outputs.append(said(lines))
            if game.is_over:
                return Transcript(keys, tuple(outputs), "finished")
        return Transcript(keys, tuple(outputs), "waiting")

    def said(lines):
        parts = (part for line in lines for part in (*line.parts, "\n"))
        return "".join(getattr(part, "text", part) for part in parts)

    pool_propositions = pool().propositions
    judgement = examine(play, rules)
    assert {ruling.verdict for ruling in judgement.rules} == {"pass"}
    if rules == EXERCISE:
        played = [(i.text.replace("`", ""), i.answer, i.topic) for i in pool_propositions[:10]]
        assert [item[:3] for item in judgement.propositions] == played


def test_any_case_requires_lower_case_to_work():
    assert failed(judged(quiz(), QuizRules(any_case=True))) == ["invalid-option"]


def test_judge_takes_the_flags(milhao):
    put("quiz.py", student(QuizRules((5, 2000), ("V", "F", "S"), any_case=True)))
    result = milhao("judge", "quiz.py", "--prizes", "5, 2.000", "--keys", "V,F,S", "--any-case")
    assert result.exit_code == 0
    assert "2 right answers give 2000 points" in result.stdout


@few_letters()
def test_a_skipped_rule_is_not_mentioned(milhao):
    put("quiz.py", quiz(invalid="points = 0; break"))
    result = milhao("judge", "quiz.py", "--skip", "invalid-option", "--skip", "topics", "--json")
    assert len(json.loads(result.stdout)["rules"]) == 6
    assert "invalid-option" not in result.stdout


@pytest.mark.parametrize(
    ("typed", "last_line"),
    [("v S", "Você ganhou 1 ponto."), ("V v V", "Você ganhou 9 pontos."), ("f", "não pontuou.")],
)
def test_play_takes_the_flags(milhao, typed, last_line):
    flags = "--prizes", "1,2,9", "--keys", "V,F,S", "--any-case"
    assert milhao("play", *flags, keys=typed.replace(" ", "\n")).stdout.endswith(last_line + "\n")


def test_a_bank_needs_a_proposition_for_each_prize(milhao):
    put("banco.gift", "Um.{T}\n\nDois.{F}")
    short = milhao("play", "--bank", "banco.gift", "--seed", "1", "--prizes", "1,2", keys="P")
    assert short.exit_code == 0
    assert "3" in milhao("play", "--bank", "banco.gift", "--prizes", "1,2,3").stderr


@pytest.mark.parametrize(
    "flags",
    [
        *(("--prizes", text) for text in ("", "500,1,000", "1.5", "-1", "5,0", "1," * 50 + "1")),
        *(("--keys", text) for text in ("V,F", "V,v,S", "V,,S", "V,F,S,S")),
        *(("--skip", code) for code in ("runs", "can-win")),
    ],
)
def test_a_bad_flag_is_refused(milhao, flags):
    result = milhao("judge", put("quiz.py", quiz()), *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert flags[0] in result.stderr
