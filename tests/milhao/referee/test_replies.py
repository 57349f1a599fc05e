"""What is wrong with the reply to one key. Each reply here is written by hand."""

from types import SimpleNamespace

import pytest

from labirinto.autograder.evidence import Evidence, Symptom
from labirinto.autograder.judging.verdicts import Remark
from labirinto.autograder.message import verbatim
from labirinto.autograder.running.transcript import Transcript
from milhao.referee.faults import by_question, check_ending, check_refusal, check_wrong_answer
from milhao.referee.player import KeyReply
from milhao.referee.prizes import PrizeReader

READER = PrizeReader()
THROWN = "Exception: Opção inválida"
ACCIDENT = "ArrayIndexOutOfBoundsException: 10 (Jogo.java:7)"
DIALOG = "O JDK compila.\n[Certa, Errada, Parar]\n"


def reply(*screens, outcome="finished", error="", caught=(), question="O JDK compila."):
    """The reply to the second key of a game. Each screen but the last is passed with Enter."""
    outcome = "crashed" if error else outcome
    ending = "waiting" if outcome in ("question", "another-game") else outcome
    keys = ("C", "P", *[""] * (len(screens) - 1))
    thrown = (*caught, error) if error else caught
    game = Transcript(keys, ("A JVM executa bytecode.", question, *screens), ending, error, thrown)
    return KeyReply(game, 2, outcome, thrown, menu=frozenset())


def assert_says(remark, verdict, words, symptom=None, cause=""):
    assert remark.verdict == verdict
    assert words in str(remark.evidence.message)
    assert (remark.evidence.symptom, remark.evidence.cause) == (symptom, cause)


SOUND_ENDINGS = {
    "the prize": (reply("Você ganhou 100 pontos."), 100),
    "no points": (reply("Você não pontuou."), 0),
    "another game on offer": (reply("Ganhou 100 pontos. De novo?", outcome="another-game"), 100),
    "an exception with the prize": (reply("", error="Exception: Você ganhou 100 pontos"), 100),
    "the rules repeated": (
        reply("X dá Opção inválida.\nGanhou 100 pontos.", question="X dá Opção inválida."),
        100,
    ),
    "a proposition that quotes the message": (
        reply("Um switch pode mostrar Opção inválida.\nVocê não pontuou."),
        0,
    ),
}


@pytest.mark.parametrize("name", SOUND_ENDINGS)
def test_a_sound_ending_gets_no_remark(name):
    assert check_ending(*SOUND_ENDINGS[name], READER) is None


@pytest.mark.parametrize(
    ("ending", "words", "symptom", "cause"),
    [
        (reply("Enter", "", outcome="hung"), "hangs", Symptom("ends", 3), ""),
        (reply("Enter", "Pergunta 3", outcome="question"), "not end", Symptom("goes-on", 2), ""),
        (reply("Enter", "Opção inválida"), "taken for an invalid", Symptom("refused", 2), ""),
        (reply("", error=THROWN), "taken for an invalid", Symptom("refused", 2), ""),
        (reply("Ganhou 100 pontos.", error=ACCIDENT), "crashes", Symptom("ends", 2), ACCIDENT),
        (reply("Enter", "", error="Exception"), "crashes", Symptom("ends", 3), "Exception"),
        (reply(" \n"), "without telling the prize", Symptom("wrong-text", 2), "no-result"),
        (reply("", "\n"), "without telling the prize", Symptom("wrong-text", 3), "no-result"),
    ],
)
def test_an_ending_fails_for_what_it_does_instead(ending, words, symptom, cause):
    remark = check_ending(ending, 100, READER)
    assert_says(remark, "fail", words, symptom, cause)
    assert (remark.evidence.keys, remark.evidence.printed) == (ending.keys, ending.text)
    assert str(remark.evidence.expected) == "the end of the game, with 100 points"


@pytest.mark.parametrize(
    ("screens", "turn", "paid"),
    [
        (["Você ganhou 150 pontos."], 2, 150),
        (["Você não pontuou."], 2, 0),
        (["Tecle Enter", "Ganhou 150 pontos. Foram 2 rodadas.", "Até 2030!"], 3, 150),
        (["Placar: 150", "Ganhou 150 pontos."], 3, 150),
        (["Ganhou 120 pontos.\nTotal: 150"], 2, 150),
        (["Ganhou 100 pontos.\nVocê não pontuou."], 2, 0),
        (["Vitória! 550 pontos."], 2, 0),
    ],
)
def test_a_wrong_prize_shows_at_the_last_screen_that_has_it(screens, turn, paid):
    remark = check_ending(reply(*screens), 100, READER)
    assert_says(remark, "fail", "wrong prize", Symptom("wrong-prize", turn, paid, 100))


def test_a_wrong_prize_never_shows_before_the_key():
    remark = check_ending(reply("Vitória! 550 pontos.", question="Placar: 0"), 100, READER)
    assert remark.evidence.symptom.turn == 2


@pytest.mark.parametrize(
    ("ending", "prize"),
    [(reply("Fim de jogo."), 100), (reply(""), 0), (reply("", error="Exception: Errou!"), 0)],
)
def test_an_ending_that_does_not_tell_the_prize_is_in_doubt(ending, prize):
    assert_says(check_ending(ending, prize, READER), "unsure", "clear", cause="unclear-prize")


def test_an_ending_behind_a_strange_prompt_is_in_doubt():
    remark = check_ending(reply("Senha?", outcome="waiting"), 100, READER)
    assert_says(remark, "unsure", "does not understand")


def test_points_after_a_wrong_answer_are_blamed_on_that_answer():
    remark = check_wrong_answer(reply("Errou. Tecle Enter", "Você ganhou 100 pontos."), READER)
    assert_says(remark, "fail", "not set back to 0", Symptom("keeps-points", 2, 100, 0))
    assert str(remark.evidence.expected) == "the end of the game, with no points"


@pytest.mark.parametrize(
    "ending", [reply("Você não pontuou."), reply("Fim."), reply("", error=ACCIDENT)]
)
def test_otherwise_a_wrong_answer_is_an_ending_with_no_points(ending):
    assert check_wrong_answer(ending, READER) == check_ending(ending, 0, READER)


@pytest.mark.parametrize(
    "refusal",
    [
        reply("", error=THROWN),
        reply("OPCAO INVALIDA!"),
        reply(DIALOG, error=THROWN, question=DIALOG),
    ],
)
def test_the_message_and_the_end_are_a_sound_refusal(refusal):
    assert check_refusal(refusal) is None


@pytest.mark.parametrize(
    ("refusal", "words", "symptom", "cause"),
    [
        (reply("Opção inválida", outcome="flooded"), "without end", Symptom("ends", 2), ""),
        (
            reply("Opção inválida", outcome="question"),
            "goes on",
            Symptom("goes-on", 2),
            "not-thrown",
        ),
        (
            reply("Opção inválida\n1 - Jogar", outcome="another-game", caught=(THROWN,)),
            "goes on",
            Symptom("goes-on", 2),
            "",
        ),
        (reply("Pergunta 3", outcome="question"), "not give", Symptom("goes-on", 2), ""),
        (reply("Tecle Enter", "Letra errada"), "not give", Symptom("wrong-text", 3), ""),
        (reply(" ", outcome="waiting"), "not give", Symptom("wrong-text", 2), ""),
    ],
)
def test_a_refusal_fails_without_the_message_or_the_end(refusal, words, symptom, cause):
    remark = check_refusal(refusal)
    assert_says(remark, "fail", words, symptom, cause)
    assert str(remark.evidence.expected) == '"Opção inválida", and the end of the program'


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        (reply(DIALOG, outcome="question", question=DIALOG), "Buttons take no other letter"),
        (reply("Opção inválida. Senha?", outcome="waiting"), "still waits"),
        (reply("Senha?", outcome="waiting"), "does not understand"),
    ],
)
def test_a_refusal_that_cannot_be_followed_is_in_doubt(refusal, words):
    assert_says(check_refusal(refusal), "unsure", words)


# The remarks at the questions of a game, a letter for each question. A dot is no remark.
REMARKS = {
    ".": None,
    "w": Remark("fail", Evidence(verbatim("Wrong."), symptom=Symptom("wrong-prize", 1))),
    "c": Remark("fail", Evidence(verbatim("Crash."))),
    "g": Remark("fail", Evidence(verbatim("Goes on."), symptom=Symptom("goes-on", 1))),
    "u": Remark("unsure", Evidence(verbatim("Unclear."))),
    "e": Remark("unsure", Evidence(verbatim("Explained."), explained_in="wrong-answer")),
}


@pytest.mark.parametrize(
    ("game", "told"),
    [
        ("...", []),
        (".w.", ["Question 2: Wrong."]),
        ("ww.", ["Question 1: Wrong. Also at question 2."]),
        ("www", ["Question 1: Wrong. Also at questions 2 and 3."]),
        (".wwww", ["Question 2: Wrong. Also at questions 3 to 5."]),
        ("wwwww", ["Question 1: Wrong. Also at questions 2 to 5."]),
        ("www.w", ["Question 1: Wrong. Also at questions 2, 3 and 5."]),
        ("w.w", ["Question 1: Wrong.", "Question 3: Wrong."]),
        ("w.ww", ["Question 1: Wrong. Also at questions 3 and 4."]),
        ("u.u", ["Question 1: Unclear. Also at question 3."]),
        ("wc", ["Question 1: Wrong.", "Question 2: Crash."]),
        ("cw", ["Question 1: Crash.", "Question 2: Wrong."]),
        (".ee", ["Explained."]),
        # After the last question, a game that goes on by mistake can only go wrong in another way.
        (".gc", ["Question 2: Goes on. Also at question 3."]),
        ("gc.", ["Question 1: Goes on.", "Question 2: Crash."]),
        (".g.", ["Question 2: Goes on."]),
    ],
)
def test_a_remark_is_told_once_with_the_questions_that_share_it(game, told):
    found = [(SimpleNamespace(number=n), REMARKS[letter]) for n, letter in enumerate(game, 1)]
    assert [str(remark.evidence.message) for remark in by_question(found)] == told
