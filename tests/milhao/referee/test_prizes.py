import pytest

from milhao.game import QuizRules
from milhao.referee.prizes import PrizeReader, compare_endings, likely_prize, stated_prize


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
        ("Pontos: 500\nVocê ganhou 1000 pontos", 1000, "pass"),
        ("Você ganhou 1000 pontos\n1 acerto: 100 pontos\n2 acertos: 150 pontos", 1000, "pass"),
        ("Errou! Fim de jogo.", 0, "unsure"),
        ("Você perdeu!", 0, "unsure"),
        ("Errou. Total de acertos: 3", 0, "unsure"),
        ("Você não pontuou.\nTotal de acertos: 3 de 10 (30%)", 0, "pass"),
        ("Você errou. Nesta partida você ganhou 200 pontos.", 0, "fail"),
        ("Perdeu com 300 pontos", 0, "unsure"),
        ("Ficou com 150. Perdeu 150 pontos", 0, "fail"),
        ("Errou e vai para casa sem nada!", 0, "pass"),
        ("Você perdeu todos os seus pontos", 0, "pass"),
        ("Você perdeu tudo o que tinha", 0, "pass"),
        ("Prêmio: nenhum", 0, "pass"),
        ("Você não pontuou. Quem acerta as 10 ganha 1000 pontos!", 0, "pass"),
        ("Zerou o jogo sem errar nada, com zero erros! 1000 pontos!", 1000, "pass"),
        ("Rodada 4: parou com 200 pontos\n3 acertos, 0 erros", 200, "pass"),
        ("Pontuação: 0\nTempo total de jogo: 125 s\nTotal de jogadas: 4", 0, "pass"),
        ("Pontuação: 0\nVocê terminou com 3 estrelas", 0, "pass"),
        ("Pontos perdidos: 300", 0, "pass"),
        ("Você fez zero pontos", 0, "pass"),
        ("Você leva 200 pontos. Se errasse, sairia sem nada.", 200, "pass"),
        ("Você ganhou dois mil pontos", 1000, "fail"),
        ("Você ganhou dois mil pontos", 2000, "pass"),
        ("Ganhou um total de trezentos e cinquenta no Jogo do Milhão", 350, "pass"),
        ("Você ganhou um milhão!", 1_000_000, "pass"),
        ("Você ganhou 1 milhão (1000 pontos)", 1000, "unsure"),
        ("G A N H O U   1 0 0 0   P O N T O S", 1000, "pass"),
        ("| Acertos | 3 |\n| Pontos | 200 |", 200, "pass"),
        ("Acertos ........ 3\nPontos ......... 250", 200, "fail"),
        ("*** PRÊMIO ***\n   R$ 200,00", 200, "pass"),
        ("Total: 0\nPergunta 1: ganhou 100\nPergunta 2: errou", 0, "unsure"),
        ("Prêmio: 0\nPrêmio máximo: 1000", 0, "pass"),
        ("Placar: 300\nVocê não pontuou", 0, "pass"),
        ("Errou. Perdeu os 300 pontos.", 0, "pass"),
        ("Você não ganhou os 300 pontos.", 0, "pass"),
        ("Errou a pergunta de 300 pontos", 0, "unsure"),
        ("Você ganhou o prêmio máximo!", 1000, "unsure"),
        ("Você ganhou cento e cinquenta pontos", 150, "pass"),
        ("Você ganhou Duzentos pontos", 250, "fail"),
        ("Você ganhou mil pontos!!!", 1000, "pass"),
        ("Vitória! 550 pontos.", 1000, "fail"),
        ("Vitória! 1000 pontos, em 10 perguntas.", 1000, "pass"),
        ("Vitória em 95 segundos!", 1000, "unsure"),
        ("Você dobrou os seus 500 pontos!", 1000, "unsure"),
        ("Errou. Perdeu 75 pontos.", 0, "unsure"),
        ("Sem bônus e sem pontos. Você guarda 500.", 0, "unsure"),
        ("Vidas: 0\nTotal: 300", 0, "fail"),
        ("Campeão, com 0 erros em 11 telas: embolsa 1000", 1000, "pass"),
        ("Embolsa 1000 fichas, ou 12 moedas", 1000, "unsure"),
        ("Placar: 3/10", 200, "unsure"),
        ("Você perdeu tudo!\nSaldo: R$ 500,00", 0, "unsure"),
        ("Você não pontuou.\nTotal: 500", 0, "unsure"),
        ("Você ganhou 1 mil pontos", 1000, "pass"),
        ("Você ganhou 250 pontos.", 200, "fail"),
        ("Você ganhou 1000 pontos.", 100, "fail"),
        ("Você não pontuou.", 100, "fail"),
        ("Sua pontuação foi de 300", 0, "fail"),
        ("Você ganhou 1000 pontos.\nVocê ganhou 500 pontos.", 1000, "fail"),
        ("Você ganhou -50 pontos.", 0, "fail"),
        ("Você perdeu 300 pontos.", 300, "unsure"),
        ("Você perdeu 0 pontos.", 0, "pass"),
        ("Você perdeu 300 pontos. Foram 5 acertos.", 0, "pass"),
        ("Errou a pergunta de 550 pontos", 0, "unsure"),
        ("Total: 500. Embolsa 1000. Foram 10 acertos.", 1000, "unsure"),
        ("Placar: 450. Você ganhou 500 pontos. Recorde: 1000", 1000, "fail"),
        ("Vitória! 5 pontos.", 5, "pass"),
    ],
)
def test_only_plain_words_fail_a_prize(text, prize, verdict):
    assert PrizeReader().pays(text, prize) == verdict


@pytest.mark.parametrize(("times", "verdict"), [(2, "unsure"), (3, "pass")])
def test_a_number_is_ignored_only_if_most_endings_have_it(times, verdict):
    stops = [
        f"Você ganhou {prize} pontos." + " Total: 77" * (right < times)
        for right, prize in enumerate([0, 100, 150, 200])
    ]
    assert compare_endings(stops).pays("Você não pontuou. Total: 77", 0) == verdict


def test_of_two_numbers_that_fit_the_table_the_one_that_is_won_is_the_prize():
    stops = [f"Placar: {prize}. Você ganhou {prize} pontos." for prize in (0, 100, 150, 200)]
    assert compare_endings(stops).pays("Placar: 150. Você não pontuou.", 0) == "pass"


def test_in_a_game_of_one_question_the_only_prize_may_be_lost():
    reader = PrizeReader(QuizRules(prizes=(100,)))
    assert reader.pays("Perdeu 0 pontos seus. Jogou fora 100 pontos.", 0) == "pass"


def reader_for(template, prizes=(100, 150, 200, 1000)):
    """The reader for a correct program, which stops with this text after `n` right answers."""
    stops = [template.format(n=n, prize=prize) for n, prize in enumerate((0, *prizes[:-1]))]
    return compare_endings(stops, QuizRules(prizes))


@pytest.mark.parametrize(
    ("stop", "ending", "possible"),
    [
        ("Você ganhou {prize} pontos.", "Perdeu tudo! Você ganhou 150 pontos.", {150}),
        ("Embolsa {prize}.", "Perdeu tudo! Embolsa 150.", {0, 150}),
        ("Total: {prize}. Cofre: {prize}.", "Perdeu tudo! Total: 150.", {0, 150}),
        ("Cofre: {prize}. Acertos: {n}", "Cofre: 0. Acertos: 2", {0}),
        ("Cofre: {prize}. Mesa: {n}00", "Cofre: 0. Mesa: 200", {0, 200}),
        ("Cofre: {prize}. Ganhou {n}0 pontos.", "Cofre: 150. Ganhou 20 pontos.", {20, 150}),
        ("Ganhou {prize} pontos. Mesa: {n}0", "Ganhou 150 pontos. Mesa: 20", {150}),
        ("Cofre: {prize}\nLinha: {n}0\nLinha: 7", "Cofre: 150\nLinha: 20\nLinha: 7", {150}),
    ],
)
def test_the_prize_is_read_where_the_stops_tell_it(stop, ending, possible):
    assert reader_for(stop).possible_prizes(ending) == possible


@pytest.mark.parametrize("prizes", [(1, 2, 3, 4), (100, 1000)])
def test_a_prize_may_be_as_small_as_a_count_or_change_only_once(prizes):
    assert reader_for("Cofre: {prize}", prizes).possible_prizes("Cofre: 4") == {4}


def test_no_points_in_the_usual_place_are_not_doubted_for_another_number():
    reader = reader_for("Cofre: {prize}")
    assert reader.pays("Cofre: 0. Errou a pergunta de 200 pontos.", 0) == "pass"


@pytest.mark.parametrize(
    ("text", "stated", "likely"),
    [
        ("Total: 500. Você ganhou 100 pontos. Recorde: 900", 100, 100),
        ("Você não pontuou. Recorde: 900", 0, 0),
        ("Embolsa 150, com 2 acertos. Perdeu 850 pontos.", None, 150),
        ("Fim de jogo.", None, 0),
    ],
)
def test_before_endings_are_compared_the_words_give_the_prize(text, stated, likely):
    assert (stated_prize(text), likely_prize(text)) == (stated, likely)
