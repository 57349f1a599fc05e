import pytest

from milhao.referee.prizes import pays


@pytest.mark.parametrize(
    ("text", "prize", "verdict"),
    [
        ("Você ganhou 1.000 pontos!", 1000, "pass"),
        ("Parabéns, ganhou 1000.0 pontos", 1000, "pass"),
        ("Você acertou 3 perguntas e ganhou 200 pontos.", 200, "pass"),
        ("Você fez 3 acertos. Total = 200", 200, "pass"),
        ("Parou na pergunta 4, que valia 250 pontos, com 200.", 200, "pass"),
        ("Você ganhou 200 pontos.\nRecorde: 1000 pontos", 200, "pass"),
        ("Você ganhou 200 pontos.\nPrêmio máximo: 1000", 200, "pass"),
        ("Ganhou 200 pontos de 1000 possíveis", 200, "pass"),
        ("Pontos: 500\nVocê ganhou 1000 pontos", 1000, "pass"),
        ("Você ganhou 1000 pontos\n1 acerto: 100 pontos\n2 acertos: 150 pontos", 1000, "pass"),
        ("Errou! Fim de jogo.", 0, "pass"),
        ("Placar: 300\nVocê não pontuou", 0, "pass"),
        ("Errou. Perdeu os 300 pontos.", 0, "pass"),
        ("Você não ganhou os 300 pontos.", 0, "pass"),
        ("Errou a pergunta de 300 pontos", 0, "unsure"),
        ("Você ganhou o prêmio máximo!", 1000, "unsure"),
        ("Você ganhou cento e cinquenta pontos", 150, "pass"),
        ("Você ganhou Duzentos pontos", 250, "fail"),
        ("Você ganhou mil pontos!!!", 1000, "pass"),
        ("Placar: 150/1000", 150, "pass"),
        ("Placar: 0/1.000", 0, "pass"),
        ("Placar: 3/10", 200, "unsure"),
        ("Você perdeu tudo!\nSaldo: R$ 500,00", 0, "unsure"),
        ("Você não pontuou.\nTotal: 500", 0, "unsure"),
        ("Você ganhou 1 mil pontos", 1000, "pass"),
        ("Você ganhou 250 pontos.", 200, "fail"),
        ("Você ganhou 1000 pontos.", 100, "fail"),
        ("Você não pontuou.", 100, "fail"),
        ("Sua pontuação foi de 300", 0, "fail"),
        ("Você ganhou 1000 pontos.\nVocê ganhou 500 pontos.", 1000, "fail"),
        ("Você não pontuou.\nVocê ganhou 150 pontos.", 0, "fail"),
        ("Você ganhou -50 pontos.", 0, "fail"),
    ],
)
def test_only_plain_words_fail_a_prize(text, prize, verdict):
    assert pays(text, prize) == verdict
