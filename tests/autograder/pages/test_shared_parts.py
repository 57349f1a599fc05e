"""A judgement, a source file and a game, as any page shows them."""

from contextlib import closing

import pytest
from flask import Flask

from labirinto.autograder.evidence import Evidence, SourceLine
from labirinto.autograder.judging.verdicts import Rule, Ruling, untried
from labirinto.autograder.message import verbatim
from labirinto.autograder.pages.highlighting import highlighted_lines
from labirinto.autograder.pages.playing import PagePlayer, ProgramFiles
from labirinto.autograder.pages.rendering import template
from tests.autograder.classroom.support import Page

MARKUP = "<img src=x onerror=alert(1)>"
RULES = {code: Rule(code, verbatim(code), verbatim(code.upper())) for code in ("runs", "a", "b")}
SOURCE = f'\n\nclass A {{\r\n/* one\n\ftwo */\n\tString s = "{MARKUP}";\n}}\n'
LINE = SourceLine("src/A.java", 6, SOURCE.split("\n")[5], verbatim("`s` is set here"))
SLIP = Evidence(verbatim("Wrong place."), keys=("N", MARKUP), printed=MARKUP, source=(LINE,))
RULINGS = Ruling("runs", "pass"), Ruling("a", "fail", (SLIP,)), Ruling("b", "fail", (SLIP,))


def shown(macro, *arguments, **context):
    return str(getattr(template("judgement.html").make_module(context), macro)(*arguments))


@pytest.mark.parametrize("live", [False, True])
def test_a_slip_that_breaks_two_rules_is_told_once_before_the_verdicts(live):
    page = Page(shown("judgement", RULINGS, RULES, live))
    assert page.text.count("Wrong place.") == 1
    order = "1 thing to mend", "A.java, line 6", f'String s = "{MARKUP}";', "s is set here", "RUNS"
    assert sorted(order, key=page.text.index) == list(order)
    assert page.all("img", "src") == []
    assert bool(page.all("button", "type")) == live


def test_the_rules_that_a_compile_error_left_untried_get_no_entry():
    error = Ruling("runs", "fail", (Evidence(verbatim("It does not compile.")),))
    page = Page(shown("judgement", (error, untried("a"), untried("b")), RULES))
    assert [kind for kind in page.all("li", "class") if "slip" in kind] == ["slip fail"]


def test_highlighting_keeps_each_line_at_its_number():
    lines = [Page(str(line)).text.strip() for line in highlighted_lines("A.java", SOURCE)]
    assert lines == [line.strip() for line in SOURCE.split("\n")[:-1]]


@pytest.mark.parametrize(("file", "marked"), [("src/A.java", [6]), ("B.java", [])])
def test_the_lines_of_slips_are_marked_in_their_own_file(file, marked):
    rows = Page(shown("source", file, SOURCE, RULINGS)).all("li", "class")
    assert [number for number, kind in enumerate(rows, 1) if kind == "named"] == marked


def test_names_are_hidden_in_highlighted_source_too():
    html = shown("judgement", RULINGS, RULES, hide_names=lambda text: text.replace("onerror", "?"))
    assert "onerror" not in html


def test_a_program_is_played_and_played_anew_when_it_changes(tmp_path):
    def answer(keys, version):
        with Flask(__name__).test_request_context(json={"keys": keys}):
            return player.answer(ProgramFiles(tmp_path, version=version))

    with closing(PagePlayer()) as player:
        (tmp_path / "a.py").write_text("print(10 // int(input('n? ')))")
        assert answer([], 1) == {"outputs": ["n? "], "end": ""}
        assert answer(["5"], 1) == {"outputs": ["n? ", "2\n"], "end": "The program ended."}
        assert "ZeroDivisionError" in answer(["0"], 1)["end"]
        (tmp_path / "a.py").write_text("print(input()")
        assert answer([], 2)["end"]
        (tmp_path / "a.py").unlink()
        assert "no program" in answer([], 3)["end"]
