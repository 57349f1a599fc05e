import pytest

from milhao.bank import Proposition
from milhao.formats import load, parse

SOUND = "Primeira.\nA) Verdadeiro\nB) Falso\nANSWER: A\n"


def read(text):
    reading = parse(text.encode())
    found = [item[:2] for item in reading.bank.propositions]
    return found, [(finding.code, finding.line) for finding in reading.findings]


def test_the_words_of_the_right_option_decide(samples):
    reading = load(samples / "aiken.txt")
    assert reading.bank.propositions == (
        Proposition("Um construtor não tem tipo de retorno.", True),
        Proposition("O trecho boolean[] b = {true} cria uma List<Boolean>.", False),
    )
    assert (reading.skipped, reading.findings) == (1, [])


@pytest.mark.parametrize(
    "rest",
    [
        "A) V\nB) F\n",
        "A) V\nB) F\nANSWER:\n",
        "A) V\nB) F\nANSWER: C\n",
        "A) V\nB) F\nANSWER: A, B\n",
        "B) V\nA) F\nANSWER: A\n",
        "A) V\nA) F\nANSWER: A\n",
        "A) V\nB) V\nANSWER: A\n",
        "A) V\nANSWER: A\n",
        "ANSWER: A\n",
    ],
)
def test_a_key_in_doubt_is_an_error_and_spares_the_next_question(rest):
    assert read(f"Outra.\n{rest}{SOUND}") == ([("Primeira.", True)], [("unreadable-answer", 1)])


@pytest.mark.parametrize(
    ("old", "new"), [("ANSWER", "Resposta"), ("A) ", "a) "), ("B) ", "B)"), (": A", ": a")]
)
def test_slips_are_read_as_meant_with_a_warning(old, new):
    assert read(SOUND.replace(old, new)) == ([("Primeira.", True)], [("moodle-misreads", 1)])


def test_only_a_line_right_above_joins_the_text_and_that_is_told():
    assert read(f"Prova\n\n{SOUND}") == ([("Primeira.", True)], [])
    assert read(f"Veja:\n{SOUND}") == ([("Veja:\nPrimeira.", True)], [("moodle-misreads", 1)])
