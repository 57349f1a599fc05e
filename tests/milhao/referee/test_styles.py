"""No correct quiz is failed, whatever its style, and each slip fails the rules that it breaks."""

import subprocess
import sys

import pytest

from labirinto.autograder.judging.slips import slips
from milhao.referee import judge
from tests.milhao.referee.quizzes import KEY, PROPOSITIONS, few_letters, judged, quiz
from tests.support import put

MENU = """while True:
    choice = input('1 - Jogar\\n2 - Regras\\n3 - Sair\\nEscolha: ')
    if choice == '1': game()
    elif choice == '2': print('Responda C, E ou P.')
    elif choice == '3': break
    else: raise Exception('Opção inválida')"""
DIALOG = """def ask(text, *labels):
    while True:
        key = input(f'{text}\\n[{", ".join(labels)}]\\n').lower()
        for label in labels:
            if key and label.lower().startswith(key): return label[0]"""
AGAIN = "game()\nwhile input('Jogar novamente? (S/N)') == 'S': game()"

CORRECT = {
    "bare": {},
    "a name, a number and Enter": {
        "opening": "name = input('Nome: '); int(input(f'Idade de {name}: ')); input('Tecle Enter')"
    },
    "a menu of numbers": {"opening": "if int(input('[1] Começar  [2] Sair')) != 1: sys.exit()"},
    "a menu that takes C": {"opening": "if input('C - Começar\\nS - Sair') != 'C': sys.exit()"},
    "a menu that takes E": {
        "opening": "while (k := input('(J)ogar ou (E)ncerrar')) != 'J':\n"
        "    if k == 'E': sys.exit()"
    },
    "a word to start": {"opening": "while input('Digite JOGAR para iniciar') != 'JOGAR': pass"},
    "ready?": {"opening": "if input('Preparado? (S/N)') != 'S': sys.exit()"},
    "a prompt on the same line": {"ask": "key = input(f'{n + 1}. {text} (C/E/P): ')"},
    "a frame": {
        "ask": "print(f'+---+\\n| Pergunta {n + 1} (valendo {PRIZES[n]} pontos)"
        "\\n| {text} |\\n+---+')"
        "\nkey = input('Digite a letra e tecle Enter: ')"
    },
    "a pause after each answer": {
        "right": "points = PRIZES[n]; input(f'Acertou! Ganhou {points} pontos. Enter para seguir')"
    },
    "are you sure?": {
        "ask": "while True:\n    key = input(text + '\\n')\n"
        "    if key not in ('C', 'E', 'P') or input('Está certo disso? (S/N)') == 'S': break"
    },
    "a confirmation in other words": {
        "ask": "while True:\n    key = input(text + '\\n')\n"
        "    if key not in ('C', 'E', 'P') or input('Vai nessa? (S/N)') == 'S': break"
    },
    "a confirmation that takes only lower case": {
        "stop": "if (sure := input('Confirma? (s/n)')) == 's': break\n"
        "if sure != 'n': raise Exception('Opção inválida')"
    },
    "Enter to go on, P to stop": {
        "right": "points = PRIZES[n]\nif n < 9 and input('Enter segue, P encerra') == 'P': break"
    },
    "another game, in other words": {
        "run": "game()\nwhile input('Revanche? [1] Bora [2] Chega') == '1': game()"
    },
    "SIM to stop": {"stop": "if input('Tem certeza? Digite SIM: ') == 'SIM': break"},
    "1 or 2 to confirm": {
        "stop": "if int(input('Tem certeza?\\n1 - Não\\n2 - Sim')) == 2: break",
    },
    "lower case to confirm": {"stop": "if input('Confirma? (s/n)') == 's': break"},
    "the key again to confirm": {"stop": "if input('Repita a letra para confirmar') == 'P': break"},
    "no to stop": {
        "stop": "if input('Não quer mesmo seguir jogando? Continuar (S/N)') == 'N': break"
    },
    "no to go on": {
        "right": "points = PRIZES[n]\nif n < 9 and input('Deseja parar? (S/N)') == 'S': break"
    },
    "numbers to go on": {
        "right": "points = PRIZES[n]\nif n < 9 and input('1 - Continuar\\n2 - Parar') != '1': break"
    },
    "a menu of buttons": {
        "setup": DIALOG,
        "opening": "if ask('Olá', 'Créditos', 'Entrar', 'Sair') != 'E': sys.exit()",
    },
    "buttons to go on": {
        "setup": DIALOG,
        "right": "points = PRIZES[n]\nif n < 9 and ask('Boa!', 'Parar', 'Continuar') == 'P': break",
    },
    "go on or stop, in words": {
        "right": "points = PRIZES[n]\nif n < 9 and input('Continuar ou parar? (C/P)') != 'C': break"
    },
    "answer to go on": {"ask": "key = input(text + '\\nC ou E para continuar, P para parar: ')"},
    "praise that sounds like a prompt": {
        "right": "points = PRIZES[n]; print('Sim, com certeza! Tem direito a continuar.')",
        "invalid": "raise KeyError",
        "run": "try: game()\nexcept KeyError: print('Opção inválida')",
    },
    "rules that look like alternatives": {"opening": "print('a) Leia\\nb) Pense\\nc) Responda.')"},
    "a last question": {"run": "game(); input('Dê uma nota de 0 a 10 para o jogo: ')"},
    "suspense": {"ask": "key = input(text + '\\n'); input('Tecle Enter para ver o resultado')"},
    "Enter confirms each answer": {
        "ask": "key = input(text + '\\nDigite C, E ou P e tecle Enter para confirmar: ')"
    },
    "words of its own": {"result": "print(f'Você embolsa {points}! Acertos: {n}')"},
    "a summary": {
        "result": "for m in range(n): print(f'{m + 1} | {PRIZES[m]} pontos')"
        "\nprint(f'Nome  Acertos  Prêmio\\nAluno  {n}  {points}')"
    },
    "a summary below the total": {
        "result": "print('Total:', points)"
        "\nfor m in range(n): print(f'Pergunta {m + 1}: ganhou {PRIZES[m]}')"
    },
    "a menu that explains the prizes": {
        "run": "while input('Ganha 1000 quem acerta.\\n1 - Jogar\\n2 - Sair') == '1': game()"
    },
    "one more?": {
        "setup": "random.shuffle(QUESTIONS)",
        "run": "game()\nwhile input('Mais uma? (S/N)') == 'S': QUESTIONS.reverse(); game()",
    },
    "a total of all games": {
        "setup": "total = [0]",
        "result": "total[0] += points; print(f'Prêmio: {points}\\nTotal: {total[0]}')",
        "run": AGAIN,
    },
    "go on or stop?": {
        "right": "points = PRIZES[n]\n"
        "if n < 9 and input('C para continuar, P para parar') != 'C': break"
    },
    "random praise": {
        "right": "points = PRIZES[n]; print(random.choice(['Boa!', 'Muito bem!', 'Mandou ver!']))"
    },
    "an explanation": {
        "ask": "print(text); key = input()\n"
        "if key in ('C', 'E'): print(f'A explicação é {chr(97 + n) * 3}, como está no livro.')"
    },
    "shuffled": {"setup": "random.shuffle(QUESTIONS)"},
    "money": {"result": "print(f'Prêmio final: R$ {points:,},00'.replace('1,0', '1.0'))"},
    "a tally": {"result": "print(f'Você respondeu {n + 1} de 10 e leva {points} para casa')"},
    "what was lost": {
        "wrong": "print(f'Errou! Você tinha {points} pontos e ganharia {PRIZES[n]}.')"
        "\nprint('Sai de mãos vazias.'); return"
    },
    "the prize on the next line": {"result": "print(f'Pontuação:\\n{points}')"},
    "a name for the ranking": {"run": "game(); input('Seu nome para o ranking: ')"},
    "caught, with words of its own": {
        "invalid": "raise KeyError",
        "run": "try: game()\nexcept KeyError: print('OPCAO INVALIDA!')",
    },
    "garbled accents": {"invalid": "raise Exception('OpÃ§Ã£o invÃ¡lida')"},
    "an exception as the way out": {"wrong": "raise Exception('Você não pontuou')"},
    "play again?": {"run": AGAIN},
    "back to the menu": {"run": MENU},
    "starts over": {"run": "while True: game()"},
}

FAULTY = {
    "eleven questions": (
        {"setup": "QUESTIONS.append(('Há onze classes.', 'C')); PRIZES.append(1000)"},
        "ten-questions full-prize",
    ),
    "without end": ({"setup": "QUESTIONS *= 9; PRIZES *= 9"}, "ten-questions full-prize"),
    "no break": ({"wrong": "print('Você não pontuou.')"}, "wrong-answer"),
    "a second chance": (
        {
            "ask": "while (key := input(text + '\\n')) in ('C', 'E') and key != answer:"
            " print('Errou!')"
        },
        "wrong-answer",
    ),
    "half for a wrong answer": ({"wrong": "points //= 2; break"}, "wrong-answer"),
    "both endings": ({"wrong": "print('Você não pontuou.'); break"}, "wrong-answer"),
    "one prize mistyped": ({"setup": "PRIZES[5] = 530"}, "stop-prizes"),
    "a confirmation promises more than is paid": (
        {
            "stop": "if input(f'Você leva {points}. Tem certeza? (S/N)') == 'S':"
            " points //= 2; break",
            "result": "print(f'Cofre: {points}')",
        },
        "stop-prizes",
    ),
    "P loses": ({"stop": "print('Fim!'); return", "wrong": "print('Fim!'); return"}, "stop-prizes"),
    "P skips": ({"stop": "continue"}, "stop-prizes"),
    "P crashes at the first": ({"stop": "points = PRIZES[:n][-1]; break"}, "stop-prizes"),
    "prizes add up": ({"right": "points += PRIZES[n]"}, "stop-prizes full-prize"),
    "a million": ({"setup": "PRIZES[9] = '1.000.000'"}, "full-prize"),
    "one letter slips through": (
        {"ask": "key = input(text + '\\n')\nif n == 7 and key == 'V': key = 'C'"},
        "invalid-option",
    ),
    "invalid counts as wrong": (
        {"invalid": "points = 0; break"},
        "invalid-option throws-exception",
    ),
    "other words": (
        {"invalid": "raise Exception('Letra errada')"},
        "invalid-option throws-exception",
    ),
    "printed": ({"invalid": "print('Opção inválida'); return"}, "throws-exception"),
    "printed like an exception": (
        {"invalid": "sys.exit('Exception: Opção inválida')"},
        "throws-exception",
    ),
    "printed at one question": (
        {"invalid": "if n == 3: sys.exit('Opção inválida')\nraise Exception('Opção inválida')"},
        "throws-exception",
    ),
    "lost it all, but is paid": (
        {"wrong": "print('Perdeu tudo!'); break", "result": "print('Pontuação final:', points)"},
        "wrong-answer",
    ),
    "P falls through": (
        {"stop": "print(f'Ganhou {points}'); raise Exception('Opção inválida')"},
        "stop-prizes",
    ),
    "a crash after the prize": (
        {"right": "points = PRIZES[n]; print('Total:', points); PRIZES[n + 1]"},
        "full-prize",
    ),
    "invalid goes back to the menu": (
        {
            "run": "while input('1 - Jogar\\n2 - Sair') == '1':"
            "\n    try: game()\n    except Exception as e: print(e)"
        },
        "invalid-option",
    ),
    "printed, and goes on": (
        {"invalid": "print('Opção inválida')"},
        "invalid-option throws-exception",
    ),
    "points kept for the second game": (
        {
            "setup": "last = [0]",
            "opening": "points = last[0]",
            "stop": "last[0] = points; break",
            "run": AGAIN,
        },
        "stop-prizes",
    ),
    "questions used up by the first game": (
        {
            "setup": "used = []",
            "right": "points = PRIZES[n]; used.append(n)",
            "opening": "del QUESTIONS[: len(used)]",
            "run": AGAIN,
        },
        "ten-questions full-prize",
    ),
    "reads the rest of a line": (
        {"opening": "int(input('Idade? '))", "ask": "print(text); key = ''"},
        "runs",
    ),
    "placeholders, and P pays nothing": (
        {
            "setup": "QUESTIONS = [(f'Frase {n} sobre o if', 'C') for n in range(10)]",
            "stop": "points = 0; break",
        },
        "stop-prizes",
    ),
    "three lives": (
        {
            "setup": "lives = [3]",
            "ask": "while (key := input(f'Vidas: {lives}\\n{text}')) in ('C', 'E')"
            " and key != answer and lives[0]: lives[0] -= 1",
        },
        "wrong-answer",
    ),
    "crashes at once": ({"setup": "1 / 0"}, "runs"),
    "asks nothing": ({"run": "pass"}, "runs"),
    "only lower case": ({"ask": "key = input(text + '\\n').swapcase()"}, "runs"),
}

IN_DOUBT = {
    "a password": ({"opening": "while input('Senha: ') != 'abre': pass"}, "runs"),
    "chance with no seed": (
        {"setup": "import uuid; QUESTIONS.sort(key=lambda _: uuid.uuid4())"},
        "runs",
    ),
    "a strange prompt": (
        {"right": "points = PRIZES[n]\nwhile n == 4 and input('?') != '!': pass"},
        "ten-questions",
    ),
    "a prize with no number": (
        {"result": "print('Campeão' if points == 1000 else f'{points} pts')"},
        "full-prize",
    ),
    "no word on the points": ({"wrong": "print('Errou! Fim de jogo.'); return"}, "wrong-answer"),
    "two numbers that could be the prize": (
        {"result": "print(f'Cofre: {points}. Mesa: {PRIZES[n] + 1}')"},
        "stop-prizes",
    ),
    "a secret to go on": (
        {"right": "points = PRIZES[n]\nif n == 4 and input('E agora?') != 'avante': break"},
        "ten-questions",
    ),
    "a confirmation with a secret": (
        {"stop": "if input('Tem certeza?') == 'claro': break"},
        "stop-prizes",
    ),
    "multiple choice": (
        {"ask": "key = input(text + '\\nA) Sim\\nB) Talvez\\nC) Não').replace('A', 'E')"},
        "runs",
    ),
    "buttons": (
        {"setup": DIALOG, "ask": "key = ask(text, 'Certa', 'Errada', 'Parar')"},
        "invalid-option",
    ),
    "buttons with other initials": (
        {"setup": DIALOG, "ask": "key = dict(V='C', F='E', P='P')[ask(text, 'V', 'F', 'Parar')]"},
        "runs",
    ),
}


def verdicts(judgement, verdict):
    return [
        rule.code for rule in judgement.rules if rule.verdict == verdict and rule.code != "topics"
    ]


@pytest.mark.parametrize("style", CORRECT)
def test_a_correct_quiz_passes_and_is_recovered(style):
    judgement = judged(quiz(**CORRECT[style]))
    assert verdicts(judgement, "fail") + verdicts(judgement, "unsure") == []
    found = [item[:2] for item in judgement.propositions]
    meant = [item[:2] for item in PROPOSITIONS]
    assert sorted(found) == sorted(meant)
    assert (found == meant) == ("shuffle" not in CORRECT[style].get("setup", ""))


@pytest.mark.parametrize("slip", FAULTY)
def test_a_slip_fails_its_rules_and_no_other(slip):
    parts, broken = FAULTY[slip]
    judgement = judged(quiz(**parts))
    assert verdicts(judgement, "fail") == broken.split()
    assert len(slips(judgement.rules)) == 1


@pytest.mark.parametrize("style", IN_DOUBT)
def test_what_cannot_be_told_is_unsure(style):
    parts, doubtful = IN_DOUBT[style]
    judgement = judged(quiz(**parts))
    assert verdicts(judgement, "fail") == []
    assert doubtful in verdicts(judgement, "unsure")


def test_the_last_answer_is_not_the_one_that_merely_mentions_points():
    wrong = "print(f'Errou a pergunta de {PRIZES[n]} pontos'); return"
    result = "print('Parabéns!' if points == 1000 else f'Ganhou {points}')"
    judgement = judged(quiz(wrong=wrong, result=result))
    assert verdicts(judgement, "unsure") == ["wrong-answer", "full-prize"]
    assert [item.answer for item in judgement.propositions] == [i.answer for i in PROPOSITIONS]


def test_the_proof_for_a_shuffled_quiz_says_that_the_order_changes():
    judgement = judged(quiz(setup="random.shuffle(QUESTIONS); PRIZES[9] = 5"))
    assert "order changes" in str(judgement.rules[4].evidence[0].message)


@pytest.mark.parametrize(
    "parts",
    [
        {"setup": "PRIZES[2] = 20; PRIZES[6] = 40"},
        {"setup": "PRIZES[9] = 550", "stop": "points = PRIZES[n] + 1000 * (n == 9); break"},
    ],
)
def test_two_slips_are_told_apart(parts):
    assert len(slips(judged(quiz(**parts)).rules)) == 2


def test_the_last_answer_is_right_even_if_it_crashes():
    judgement = judged(quiz(right="points = PRIZES[n]; PRIZES[n + 1]", wrong="break"))
    assert [item.answer for item in judgement.propositions] == [i.answer for i in PROPOSITIONS]


def test_a_first_question_is_not_skipped_when_any_key_goes_on():
    parts = {"right": "print('Certa')", "wrong": "pass", "invalid": "pass", "stop": "pass"}
    judgement = judged(quiz(setup="QUESTIONS[0] = ('O céu é azul.', 'C')", **parts))
    assert "ten-questions" in verdicts(judgement, "pass")


@pytest.mark.parametrize("true", "CV")
def test_other_keys_are_named(true):
    ask = f"key = {{'{true}': 'C', 'F': 'E', 'P': 'P'}}.get(input(text + '\\n'))"
    first = slips(judged(quiz(ask=ask)).rules)[0].evidence
    assert "The key F goes on" in str(first.message)
    assert first.flags == ("--keys",)


def test_an_opening_settles_the_doubt_that_names_it():
    source = quiz(**IN_DOUBT["a password"][0])
    assert judged(source).rules[0].evidence[0].flags == ("--opening",)
    assert verdicts(judged(source, opening=["abre"]), "unsure") == []


@pytest.mark.parametrize("number", range(1, 11))
@pytest.mark.parametrize(
    ("part", "code", "broken"),
    [
        ("stop", "points += 7 * (n == {n}); break", "stop-prizes"),
        ("wrong", "points = 7 * (n == {n}); break", "wrong-answer"),
        ("invalid", "raise Exception('Não' if n == {n} else 'Opção inválida')", "invalid-option"),
    ],
)
def test_a_slip_at_any_one_question_is_found(part, code, broken, number):
    judgement = judged(quiz(**{part: code.format(n=number - 1)}))
    assert verdicts(judgement, "fail") == [broken]
    ((evidence,),) = [rule.evidence for rule in judgement.rules if rule.verdict == "fail"]
    assert str(evidence.message).startswith(f"Question {number}: ")
    assert evidence.symptom.turn == len(evidence.keys) == number


@pytest.mark.parametrize(
    ("parts", "broken"),
    [
        ({"stop": "while n == 4: print(text)\nbreak"}, "stop-prizes"),
        ({"ask": "input(text)\nwhile True: print(text)"}, "runs"),
    ],
)
@few_letters()
def test_an_endless_loop_fails_its_rule(parts, broken, folder):
    assert verdicts(judge(put("quiz.py", quiz(**parts))), "fail") == [broken]


@few_letters()
def test_the_proof_is_the_fewest_keys_and_shows_by_hand(folder):
    file = put("quiz.py", quiz(setup="PRIZES[2] = 20; PRIZES[3] = 40", opening="input('Nome? ')"))
    (evidence,) = judge(file).rules[3].evidence
    assert evidence.keys == ("Aluno", *KEY[:3], "P")
    assert (
        str(evidence.message)
        == "Question 4: The game ends with the wrong prize. Also at question 5."
    )
    assert "200" in str(evidence.expected)
    by_hand = subprocess.run(
        [sys.executable, "-X", "utf8", file],
        input="\n".join(evidence.keys),
        capture_output=True,
        encoding="utf-8",
    )
    assert by_hand.stdout.endswith(evidence.printed)
    assert evidence.printed == "Você ganhou 20 pontos.\n"
