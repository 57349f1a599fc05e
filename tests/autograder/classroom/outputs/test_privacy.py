"""What a student is sent names no classmate, however the name is spelled."""

import unicodedata

import pytest

from labirinto.autograder.classroom.outputs.privacy import hide_names

OWN = ("Fulana Beltrano Tal",)
NAMES = (
    *OWN,
    "Cicrão da Silva Nenhum",
    "Fulana Beltrano Qual",
    "Vitória",
    "550",
    "estudante-1",
    "dosanzoiszeca",
)


@pytest.mark.parametrize(
    "spelling",
    [
        "Cicrão da Silva Nenhum",
        "CICRAO DA SILVA NENHUM",
        "cicrao_da_silva_nenhum",
        "Cicrão Nenhum",
        "cicrao.silva",
        "CicraoNenhum",
        "cicraonenhum",
        "Nenhum, Cicrão",
        unicodedata.normalize("NFD", "Cicrão Silva"),
        "Fulana Beltrano Qual",
        "Fulana Qual",
        "Estudante 1",
        "Zeca dos Anzóis",
    ],
)
def test_a_classmates_name_is_hidden(spelling):
    assert hide_names(f"Jogo de {spelling}, 2026", NAMES, OWN) == "Jogo de [...], 2026"


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("src/LabirintoCicraoSilva2.java", "src/Labirinto[...]2.java"),
        ("mapa_cicrao_v2.json", "mapa_[...]_v2.json"),
        ("Autora: Vitória", "Autora: [...]"),
    ],
)
def test_one_word_is_hidden_in_a_files_name_or_as_an_author(text, sent):
    assert hide_names(text, NAMES, OWN) == sent


@pytest.mark.parametrize(
    "text",
    [
        "Vitória! 550 pontos em 1 jogada.",
        "Por Fulana Beltrano, fulana_tal, fulana.json e Fulana Beltrano Tal",
        "Nenhum caminho leva à Silva.",
        "estudante-12",
    ],
)
def test_the_games_words_and_the_students_own_name_stay(text):
    assert hide_names(text, NAMES, OWN) == text
