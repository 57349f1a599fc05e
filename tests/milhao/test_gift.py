from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from milhao.bank import Bank, Proposition
from milhao.formats import gift
from tests.milhao.moodle_rules import moodle_imports


def read(text):
    reading = gift.read(f"$CATEGORY: top\n\n{text}")
    found = [(item.text, item.answer) for item in reading.bank.propositions]
    return (
        found,
        [(finding.code, finding.line - 2) for finding in reading.findings],
        reading.skipped,
    )


@pytest.mark.parametrize(
    ("source", "text", "answer"),
    [
        ("A.{T}", "A.", True),
        ("::t:: A. { FALSE }", "A.", False),
        ("::t\\::x::\nA\n// comment\nB\n{F}", "A\nB", False),
        ("a: b = c, int[] {T}", "a: b = c, int[]", True),
        (r"\{\}\=\~\#\:\\n\n\t{T}", "{}=~#:\\n\n\\t", True),
        ("[markdown]<b>**A**</b>{T}", "<b>**A**</b>", True),
        ("A tag <p> abre um parágrafo.{T}", "A tag <p> abre um parágrafo.", True),
        ("Um <code>laço</code>\n<br>for{T}", "Um laço\nfor", True),
        ("[html]2<sup>n+1</sup>{T}", "2^(n+1)", True),
        (r"\{mlang en\}Hi\{mlang\}\{mlang pt_br\}Oi\{mlang\}{T}", "Oi", True),
        ("É {=verdade ~falso} que\nA.", "É _____ que\nA.", True),
        ("A.{~Verdadeiro =Falso}", "A.", False),
        ("A.{~%-100%Errado ~%100%Certo}", "A.", True),
        ("[html]A.{=<p>False</p> ~<p>True</p>}", "A.", False),
    ],
)
def test_true_false_questions(source, text, answer):
    assert read(source) == ([(text, answer)], [], 0)


@pytest.mark.parametrize(
    "answer",
    [
        "{Thread}",
        "{C}",
        "{=true}",
        "{=T =TRUE}",
        "{}",
        "{#1}",
        "{=V ~F ~Depende}",
        "{=a ~b}",
        "",
        "{Tree}",
        "{=a} e {=b}",
    ],
)
def test_other_kinds_are_skipped_and_counted(answer):
    assert read(f"Pergunta?{answer}") == ([], [], 1)


@pytest.mark.parametrize(
    "answer",
    [
        "{T",
        "T}",
        "{~V ~F}",
        "{=V ~%100%F}",
        "{~%50%V ~F}",
        "{TURE}",
        "{Flaso#x}",
        "{R}",
        "{TT}",
        "{T} C.{F}",
    ],
)
def test_a_key_that_cannot_be_read_is_an_error_with_its_line(answer):
    assert read(f"A.{{T}}\n\nB.{answer}") == ([("A.", True)], [("unreadable-answer", 3)], 0)


@pytest.mark.parametrize(
    ("source", "found", "line"),
    [
        ("A.{true}", [("A.", True)], 1),
        ("A.{V}", [("A.", True)], 1),
        ("A.{E}", [("A.", False)], 1),
        ("A.{T\xa0}", [("A.", True)], 1),
        ("A {T}.", [("A.", True)], 1),
        ("{F} A.", [("A.", False)], 1),
        ("A.{T} // conferir", [("A.", True)], 1),
        ("A.{T#use ~x}", [("A.", True)], 1),
        ("A.{T#x -> x == 1}", [("A.", True)], 1),
        ("A.{T####um #### dois}", [("A.", True)], 1),
        ("[Html]<p>A.</p>{T}", [("A.", True)], 1),
        ("Imprime\n0\n1{T}", [("Imprime\n0\n1", True)], 1),
        ("0\né par.{T}", [("0\né par.", True)], 1),
        ("Seja A = {V}. {b} é outro.{T}", [("Seja A = {V}. {b} é outro.", True)], 1),
        ("A.{=%100%Certo ~Errado}", [("A.", True)], 1),
        ("$Category: x\n\nA.{T}", [("A.", True)], 1),
        ("$CATEGORY: List<E>\n\nA.{T}", [("A.", True)], 1),
        ("$CATEGORY: O \\n\n\nA.{T}", [("A.", True)], 1),
        ("$CATEGORY: x\n\n$CATEGORY: $course$/top\n\nA.{T}", [("A.", True)], 3),
        ("A.{T}\n\xa0\nB.{F}", [("A.", True), ("B.", False)], 2),
        ("A.{T}\n\xa0", [("A.", True)], 2),
        ("boolean[] b = {true};\ncompila.{F}", [("boolean[] b = {true};\ncompila.", False)], 1),
        ("A.{T}\nB.{F}", [("A.", True), ("B.", False)], 2),
        ("$CATEGORY: x\nA.{F}", [("A.", False)], 2),
        ("boolean[] b = {true}; compila.{F}", [("boolean[] b = {true}; compila.", False)], 1),
        ("class A {\n}\ncompila.{T}", [("class A {\n}\ncompila.", True)], 1),
    ],
)
def test_slips_are_read_as_meant_with_a_warning(source, found, line):
    assert read(source) == (found, [("moodle-misreads", line)], 0)


@pytest.mark.parametrize(
    ("answer", "explanation"),
    [
        ("{T#errou#acertou####porque}", "porque"),
        ("{F#Não, porque x.#Isso!}", ""),
        ("{T####a = b ~ c}", "a = b ~ c"),
        ("{T####[html]a &lt; b}", "a < b"),
    ],
)
def test_the_general_feedback_is_the_explanation(answer, explanation):
    assert gift.read(f"[plain]A.{answer}").bank.propositions[0].explanation == explanation


def test_what_is_written_follows_moodles_rules():
    bank = Bank(
        (
            Proposition("// a\n\n{b} = c: \\n", True, "E/S", "[x] #1 ~2"),
            Proposition("List<String>", False),
        )
    )
    assert gift.write(bank).decode().split("\n\n") == [
        "$CATEGORY: $course$/top/E//S",
        r"::// a \{b\} \= c\: \\n::[plain]// a\n\n\{b\} \= c\: \\n{TRUE####[plain][x] \#1 \~2}",
        "$CATEGORY: $course$/top/Sem tópico",
        "::List<String>::[plain]List<String>{FALSE}\n",
    ]


@pytest.mark.parametrize("titled", [False, True])
def test_no_slip_of_one_character_merges_two_questions_or_flips_a_key(titled):
    """With or without the blank line: each character is dropped, doubled or replaced."""
    titles = ("::um::", "::dois::") if titled else ("", "")
    first, second = f"{titles[0]}Primeira.{{TRUE}}", f"{titles[1]}Segunda.{{FALSE}}"
    for gap, at in product(("\n", "\n\n"), range(first.index("."), len(first))):
        for slip in "", first[at] * 2, *" .;{}()[]RF":
            text = first[:at] + slip + first[at + 1 :] + gap + second
            found, findings, skipped = read(text)
            assert all(answer for statement, answer in found if "Primeira" in statement), text
            assert len(found) == 2 or findings or skipped, text


@pytest.mark.parametrize(
    ("first", "found"),
    [
        ("A.{T}.", [("A..", True)]),
        ("A.{T} // ok", [("A.", True)]),
        ("A?{Thread}", []),
        ("A.{TURE}", []),
        ("::um::A.", []),
    ],
)
def test_a_question_joined_to_the_next_leaves_it_whole(first, found):
    for title in "::dois::", "" if "{" in first else "::dois::":
        read_as, findings, _skipped = read(f"{first}\n{title}B.{{F}}")
        assert read_as == [*found, ("B.", False)]
        assert ("moodle-misreads", 2) in findings


@pytest.mark.parametrize("first", ["::um::A.", "A.{T", "A.T}", "A.(T)", "A {T)"])
def test_a_joined_question_that_lost_its_answer_is_an_error(first):
    title = "::dois::" if first.startswith("::") else ""
    assert ("unreadable-answer", 1) in read(f"{first}\n{title}B.{{F}}")[1]


SCRAPS = st.lists(st.sampled_from([*"a .~=#{}0\n\xa0", "->", "####", "\\~", "//"]), max_size=4)


@given(SCRAPS, st.sampled_from(["T", "FALSE", "true", "V", "E", " F "]), SCRAPS, SCRAPS)
def test_without_a_warning_moodle_reads_the_same(before, key, feedback, after):
    source = f"[plain]A{''.join(before)}.{{{key}#{''.join(feedback)}}}{''.join(after)}"
    found, findings, skipped = read(source)
    if not (findings or skipped):
        imported = [(text.split(), answer) for _category, text, answer in moodle_imports(source)]
        assert imported == [(text.split(), answer) for text, answer in found]


def test_a_question_of_several_lines_is_written_with_a_title_of_one():
    written = gift.write(Bank((Proposition("int x;\nx++; // " + "a" * 80, True),))).decode()
    assert written.startswith("::int x; x++; // " + "a" * 42 + "...::[plain]int x;\\nx++;")


def test_moodles_export_of_a_name_of_several_lines_is_one_question():
    name = "if (a) {\n\n}\nCompila."
    escaped = r"if (a) \{\n\n\}\nCompila."
    exported = f"// question: 7  name: {name}\n::{escaped}::[plain]{escaped}{{TRUE}}"
    assert read(exported) == ([(name, True)], [], 0)


def test_a_question_under_an_exports_comment_is_not_taken_for_its_name():
    assert read("// question: 7  name: A\nA.{T}\n\n::B::B.{F}")[0] == [("A.", True), ("B.", False)]
