import pytest

from labirinto.common.errors import InputError
from milhao.checks import check
from milhao.formats import moodle_xml


def quiz(text="A", answers=((100, "true"), (0, "false"))):
    options = "".join(f'<answer fraction="{n}"><text>{word}</text></answer>' for n, word in answers)
    statement = f"<questiontext><text>{text}</text></questiontext>"
    return f'<quiz>\n<question type="truefalse">{statement}{options}</question>\n</quiz>'


def test_the_end_of_cdata_may_be_split():
    reading = moodle_xml.read(quiz("<![CDATA[a[b[0]]]]><![CDATA[> 1]]>"))
    assert reading.bank.propositions[0].text == "a[b[0]]> 1"


@pytest.mark.parametrize(
    "answers",
    [
        [],
        [(0, "true"), (0, "false")],
        [(100, "true"), (100, "false")],
        [(100, "true"), (0, "true")],
        [(100, "primeira"), (0, "segunda")],
    ],
)
def test_a_key_is_never_guessed(answers):
    reading = moodle_xml.read('\n\n<?xml version="1.0"?>' + quiz(answers=answers))
    assert reading.entries == []
    assert [(item.code, item.line) for item in reading.findings] == [("unreadable-answer", 4)]


def test_entities_that_expand_or_fetch_are_refused(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("not for the bank")
    for definition in '"ha ha"', f'SYSTEM "{other.as_uri()}"':
        with pytest.raises(InputError, match="declares entities"):
            moodle_xml.read(f"<!DOCTYPE quiz [<!ENTITY e {definition}>]>{quiz('&e;')}")


def test_broken_xml_is_pointed_at():
    with pytest.raises(InputError, match="CDATA") as refusal:
        moodle_xml.read(quiz("a < b"))
    assert refusal.value.line == 2
    assert "a < b" in refusal.value.excerpt


def test_other_xml_is_refused():
    with pytest.raises(InputError, match="<graphml>"):
        moodle_xml.read('<?xml version="1.0"?><graphml/>')


def test_html_typed_without_cdata_keeps_its_sense():
    typed = '<p>2<sup>8</sup> <img alt="a&quot;b"/></p>'
    for source in quiz(typed), quiz(typed).replace(f"<text>{typed}</text>", typed):
        assert moodle_xml.read(source).bank.propositions[0].text == '2^8 [imagem: a"b]'


def test_a_question_inside_a_text_is_refused_where_it_begins():
    nested = "\n<question><questiontext><text>x" * 1000 + "</text></questiontext></question>" * 1000
    with pytest.raises(InputError, match="inside the text of another") as refusal:
        moodle_xml.read(quiz(nested))
    assert refusal.value.line == 3


@pytest.mark.parametrize(
    ("words", "is_flipped"),
    [
        ("false true", False),
        ("Verdadeiro Falso", False),
        ("Falso Verdadeiro", True),
        ("False True", True),
    ],
)
def test_an_order_that_flips_the_key_in_moodle_is_told(words, is_flipped):
    reading = moodle_xml.read(quiz(answers=zip((100, 0), words.split(), strict=True)))
    assert reading.bank.propositions[0].answer == words.startswith("V")
    assert [item.code for item in reading.findings] == ["moodle-misreads"] * is_flipped


@pytest.mark.parametrize(
    "text", ["<s>a</s> b", "<u>a</u> b", "<table><tr><td>1</td><td>2</td></tr></table>"]
)
def test_what_plain_text_cannot_hold_gets_a_warning(text):
    assert ("lost-formatting", 2) in [(f.code, f.line) for f in check(moodle_xml.read(quiz(text)))]
