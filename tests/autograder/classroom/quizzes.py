"""Small quiz programs, with made-up propositions that name the ten topics."""

from random import Random

from milhao.bank import pool
from milhao.topics import by_topic
from tests.autograder.classroom.support import moodle

TOPICS = (
    *("JVM", "JDK", "condicional", "repetição", "orientação a objetos"),
    *("classe", "objeto", "construtor", "polimorfismo", "getter"),
)
WORDS = (
    "abre acha ajuda altera amplia anota apaga arruma busca calcula chama cobre conta copia corta "
    "desenha dobra envia escreve fecha filtra guarda imprime junta lava leva limpa mede mostra "
    "agenda areia barco bolo caixa campo carta cesta chave chuva copo disco escada folha forno "
    "janela lago lápis livro mesa nuvem pedra peixe ponte prato rede roda sino tela trem vela"
)
QUIZ = """
PRIZES = [0, 100, 150, 200, 250, 300, 350, 400, 450, 500]
def play():
    for number, (text, answer) in enumerate({questions!r}):
        key = input(text + " (C/E/P)\\n")
        if key not in ("C", "E", "P"):
            raise Exception("Opção inválida")
        if key == "P" and number:
            return f"Você ganhou {{PRIZES[number]}} pontos."
        if key != answer:
            return "Você não pontuou."
    return {victory!r}
print(play())
"""


def texts(first):
    """Ten propositions, which are different for each number."""
    chance = Random(first)
    return [f"Em Java, {topic} {' '.join(chance.sample(WORDS.split(), 6))}." for topic in TOPICS]


def quiz(propositions, victory="Você ganhou 1000 pontos.", keys="CECCEECECE"):
    return QUIZ.format(questions=list(zip(propositions, keys, strict=True)), victory=victory)


DISPUTED = texts(3)[0]
UNNAMED = "Um método especial inicia os atributos."  # about constructors, but not by its words


def class_to_read():
    """A white dog, our quiz inverted, two who disagree, a sound one, and a hidden topic."""
    ours = [first for first, *_others in by_topic(pool().propositions).values()]
    programs = [
        quiz([f"O cachorro branco conhece {count} dos sete anões." for count in range(10)]),
        quiz([one.text for one in ours], keys=["E" if one.answer else "C" for one in ours]),
        quiz(texts(3)),
        quiz([DISPUTED.upper(), *texts(4)[1:]], keys="EECCEECECE"),
        quiz(texts(5)),
        quiz([*texts(6)[:7], UNNAMED, *texts(6)[8:]]),
    ]
    return {f"{moodle(number)}/jogo.py": text for number, text in enumerate(programs, start=1)}
