"""Evidence is data: it is saved and loaded, and gets its words when shown."""

import doctest

import msgspec

from labirinto.autograder import message
from labirinto.autograder.evidence import Evidence, SourceLine, Symptom
from labirinto.autograder.judging.verdicts import Ruling
from labirinto.autograder.message import Message, verbatim
from labirinto.common.language import in_portuguese


def test_the_examples_of_a_message_hold():
    assert doctest.testmod(message) == (0, 2)


def test_a_saved_ruling_is_shown_in_its_readers_language():
    moves = Message("{count} valid move.", "{count} valid moves.").format(count=2)
    offers = Message("The program offers only {ways}.").format(ways=("N", "S"))
    line = SourceLine("Jogo.java", 7, "pos = 46;", verbatim("{pos}"))
    found = Evidence(moves + offers, ("N",), (4,), source=(line,), symptom=Symptom("ends", 1))
    ruling = Ruling("counts-moves", "fail", (found,))
    loaded = msgspec.json.decode(msgspec.json.encode(ruling), type=Ruling)
    assert loaded == ruling
    assert str(loaded.evidence[0].source[0].reason) == "{pos}"
    assert str(loaded.evidence[0].message) == "2 valid moves. The program offers only N and S."
    with in_portuguese():
        assert str(loaded.evidence[0].message).startswith("2 movimentos válidos.")
        assert "N e S" in str(loaded.evidence[0].message)
