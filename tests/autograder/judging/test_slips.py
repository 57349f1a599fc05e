"""One slip is one entry, whatever it drags down."""

from labirinto.autograder.evidence import Evidence, SourceLine
from labirinto.autograder.judging.slips import slips
from labirinto.autograder.judging.verdicts import Ruling, untried
from labirinto.autograder.message import verbatim


def found(text, **facts):
    return Evidence(verbatim(text), **facts)


def failed(code, *evidence):
    return Ruling(code, "fail", evidence)


def told(rulings, verdict="fail"):
    return [(str(slip.evidence.message), slip.codes) for slip in slips(rulings, verdict)]


def test_evidence_with_one_cause_is_one_slip():
    rulings = [
        failed("a", found("first", cause="x"), found("second", cause="y")),
        Ruling("b", "pass"),
        failed("c", found("again", cause="y"), found("third"), found("fourth")),
    ]
    assert told(rulings) == [
        ("first", ("a",)),
        ("second", ("a", "c")),
        ("third", ("c",)),
        ("fourth", ("c",)),
    ]


def test_evidence_of_one_line_is_one_slip_unless_the_reasons_differ():
    def at(reason):
        return (SourceLine("Jogo.java", 7, "{2, 3, 9},", verbatim(reason)),)

    rulings = [
        failed("a", found("north", source=at("2")), found("south", source=at("3"))),
        failed("b", found("back", source=at("3"))),
    ]
    assert told(rulings) == [("north", ("a",)), ("south", ("a", "b"))]


def test_a_consequence_goes_with_the_slip_at_its_crossroads():
    rulings = [
        failed("offers", found("not offered", crossroads=(9,), explained_in="maze")),
        failed("maze", found("at 4", crossroads=(4,)), found("at 9", crossroads=(9,))),
    ]
    assert told(rulings) == [("at 4", ("maze",)), ("at 9", ("maze", "offers"))]


def test_a_consequence_goes_with_its_cause_before_the_rule_that_it_names():
    rulings = [
        failed("maze", found("wrong door", cause="4 S")),
        failed("passages", found("another")),
        failed("offers", found("in vain", cause="4 S", explained_in="passages")),
    ]
    assert told(rulings) == [("wrong door", ("maze", "offers")), ("another", ("passages",))]


def test_a_consequence_stands_alone_once_its_cause_is_overruled():
    rulings = [Ruling("maze", "pass"), failed("offers", found("not offered", explained_in="maze"))]
    assert told(rulings) == [("not offered", ("offers",))]
    assert slips(rulings)[0].evidence.explained_in == ""


def test_a_slip_takes_the_lines_of_any_of_its_evidence():
    line = SourceLine("Jogo.java", 7, "pos = 4;")
    rulings = [
        failed("a", found("x", cause="x")),
        failed("b", found("y", cause="x", source=(line,))),
    ]
    assert [slip.evidence.source for slip in slips(rulings)] == [(line,)]


def test_a_compile_error_leaves_one_slip_and_no_doubt():
    rulings = [failed("runs", found("does not compile")), untried("a"), untried("b")]
    assert told(rulings) == [("does not compile", ("runs",))]
    assert told(rulings, "unsure") == []
