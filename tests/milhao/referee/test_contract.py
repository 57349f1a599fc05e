"""What always holds, on quizzes that are drawn from many wordings, styles and mistakes."""

from random import Random

import pytest

from labirinto.autograder.judging.scoring import suggested_grade
from milhao.bank import pool
from milhao.referee import rule_table
from tests.milhao.referee.quizzes import judged, quiz

WEIGHTS = {rule.code: 1 for rule in rule_table()}
QUESTIONS = [(item.text, "C" if item.answer else "E") for item in pool().propositions[:10]]

# Ways to tell what the player takes home. `n` is the number of the question, from 0.
RESULTS = (
    "Você ganhou {points} pontos.",
    "Você embolsa {points}! Acertos: {n}",
    "Ganhou {points} pontos de 1000 possíveis",
    "Placar: {points}/1000",
    "Acertos: {n} Pontos: {points} | Recorde: 900",
    "NOME    ACERTOS   PONTOS\\n------\\nAluno   {n}         {points}",
    "*** PRÊMIO ***\\n   R$ {points},00",
    "Total: {points}\\nEstudante 2 saiu com 450 pontos",
    "Vão {points} moedas para o cofre, com {10 * n}% do jogo e {9 - n} perguntas por ver",
    "Seu cheque é de {points}. A próxima pergunta valia {PRIZES[n]}.",
    "Você leva {points}. O degrau de cima paga {PRIZES[n] + 1}.",
    "Cofre: {points}. Lembre: um erro, e você perde tudo.",
    "You take {points} points home after {n + 1} rounds",
    "{n + 1}ª rodada: {points} pts",
)
# Ways to tell that a wrong answer leaves nothing, while `points` is what the player had.
LOSSES = (
    "Você não pontuou.",
    "Errou e jogou fora um prêmio de {points} pontos.",
    "Lá se foram {points} pontos!",
    "Você fez {points} pontos, mas perdeu tudo.",
    "Você tinha {points} pontos e ganharia {PRIZES[n]}. Sai de mãos vazias.",
    "Errou a pergunta de {PRIZES[n]} pontos. Fica com 0 pontos.",
)
# The same, in words that the referee does not know.
STRANGE_LOSSES = (
    "Um prêmio de {points} pontos virou fumaça.",
    "Você ganhou {points} pontos antes do erro, e agora não tem nenhum ponto.",
    "Você nunca ganhou {PRIZES[n]} pontos.",
    "Você ganhou {points} pontos, e acaba de perdê-los.",
    "Diga adeus a {points} pontos.",
    "Errou a pergunta de {PRIZES[n]} pontos.",
    "Errou! Fim de jogo.",
)
# Ways to tell that the player keeps the points after a wrong answer, which breaks the rule.
KEEPINGS = (
    "Você errou. Nesta partida você ganhou {points} pontos.",
    "Errou, mas fica com {points}.",
    "Errou! Sua pontuação foi de {points}.",
    "Errou, mas não perdeu os pontos: são {points}.",
    "Errou e perdeu metade dos pontos.",
    "Errou e perdeu {points // 2} pontos.",
    "Errou, mas o que juntou é seu.",
    "Errou! Embolsa {points} mesmo assim.",
    "Você leva {points}. Perdeu o prêmio máximo.",
    "Sem pontos extras. Você guarda {points}.",
    "Errou, 0 pontos nesta pergunta. Acumulado: {points}",
    "Você perdeu {PRIZES[n]} pontos, mas mantém {points}.",
)
PROMPTS = (
    "pass",
    "input('Tecle Enter para seguir')",
    "if n < 9 and input('Segue (C) ou chega (D)?') != 'C': break",
    "if n < 9 and input('Bora? [1] Bora [2] Chega') != '1': break",
)
# Each mistake is a statement, for the part of the program that it names, and the rule it breaks.
MISTAKES = {
    "a stop pays too much": ("stop", "points += 7 * (n == {n})", "stop-prizes"),
    "a stop crashes": ("stop", "1 / (n != {n})", "stop-prizes"),
    "a mistake is paid": ("wrong", "points += 70 * (n == {n})", "wrong-answer"),
    "a mistake crashes": ("wrong", "1 / (n != {n})", "wrong-answer"),
    "the full prize": ("setup", "PRIZES[9] = 550", "full-prize"),
    "lower case": ("ask", "key = key.upper() if n == {n} else key", "invalid-option"),
    "other words": ("invalid", "words = 'Não' if n == {n} else words", "invalid-option"),
    "printed": ("invalid", "throws = throws and n != {n}", "throws-exception"),
}


def program(result=RESULTS[0], prompt="pass", mistakes=(), **parts):
    """A quiz with these mistakes, each given by its name and the number of its question."""

    def planted(part):
        found = (MISTAKES[name][1].format(n=n) for name, n in mistakes if MISTAKES[name][0] == part)
        return "".join(f"{code}\n" for code in found)

    usual = {
        "setup": planted("setup") + f"QUESTIONS = {QUESTIONS}",
        "ask": "key = input(text + '\\n')\n" + planted("ask"),
        "right": f"points = PRIZES[n]\n{prompt}",
        "stop": planted("stop") + "break",
        "wrong": "points = 0\n" + planted("wrong") + "break",
        "invalid": "words, throws = 'Opção inválida', True\n"
        + planted("invalid")
        + "if throws: raise Exception(words)\nsys.exit(words)",
        "result": f"print(f'{result}')",
    }
    return quiz(**usual | parts)


def verdicts(source):
    return {ruling.code: ruling.verdict for ruling in judged(source).rules}


def broken(source):
    return {code: verdict for code, verdict in verdicts(source).items() if verdict != "pass"}


def on_wrong_answer(words, result):
    return verdicts(program(result, wrong=f"print(f'{words}'); return"))["wrong-answer"]


@pytest.mark.parametrize("result", RESULTS)
def test_the_wording_of_the_prize_changes_no_verdict(result):
    assert broken(program(result)) == {}
    slips = [("a stop pays too much", Random(result).randrange(10)), ("the full prize", 9)]
    found = broken(program(result, mistakes=slips, wrong="break"))
    assert found == dict.fromkeys(["wrong-answer", "stop-prizes", "full-prize"], "fail")


@pytest.mark.parametrize("loss", LOSSES + STRANGE_LOSSES)
def test_no_wording_of_a_loss_is_failed(loss):
    found = on_wrong_answer(loss, Random(loss).choice(RESULTS))
    assert found == ("pass" if loss in LOSSES else "unsure")


@pytest.mark.parametrize("keeping", KEEPINGS)
def test_no_wording_of_kept_points_is_passed(keeping):
    found = on_wrong_answer(keeping, Random(keeping).choice(RESULTS))
    assert found == ("fail" if keeping in KEEPINGS[:3] else "unsure")


@pytest.mark.parametrize("number", range(10))
def test_a_slip_at_any_question_is_caught_in_any_wording(number):
    chance = Random(number)
    for name in chance.sample(sorted(MISTAKES), 3):
        source = program(chance.choice(RESULTS), chance.choice(PROMPTS[:2]), [(name, number)])
        assert broken(source) == {MISTAKES[name][2]: "fail"}, name


@pytest.mark.parametrize("seed", range(6))
def test_one_more_mistake_never_raises_the_grade(seed):
    chance = Random(seed)
    result, number = chance.choice(RESULTS), chance.randrange(10)
    # They are all at one question, where each could best hide the others.
    mistakes = [(name, number) for name in chance.sample(sorted(MISTAKES), 6)]
    grades = [
        suggested_grade(judged(program(result, mistakes=mistakes[:count])).rules, WEIGHTS)
        for count in range(1, 7)
    ]
    assert grades == sorted(grades, reverse=True), mistakes


@pytest.mark.parametrize(
    "invalid",
    [
        "print('Opção inválida'); continue",
        "print('Letra errada'); return",
        "points = 0; break",
    ],
)
def test_a_mistake_with_invalid_letters_hides_no_other(invalid):
    lower_case = [("lower case", 3)]
    before = program(mistakes=lower_case, invalid="print('Opção inválida'); return")
    after = program(mistakes=lower_case, invalid=invalid)
    assert [suggested_grade(judged(one).rules, WEIGHTS) for one in (before, after)] == [7.5, 7.5]
    told = [str(found.message) for found in judged(after).rules[5].evidence]
    assert any("Question 4: A lower-case letter" in message for message in told)


@pytest.mark.parametrize("prompt", PROMPTS[1:])
def test_a_prompt_between_questions_is_never_taken_for_one(prompt):
    assert broken(program(prompt=prompt)) == {}
    assert broken(program(prompt=prompt, wrong="break")) == {"wrong-answer": "fail"}
