"""Banks that are easy to misread. Each kind also has a test with an input of its own."""

from pathlib import Path

import pytest

from labirinto.common.errors import InputError
from milhao.formats import load, writer_for
from tests.milhao.moodle_rules import moodle_imports

FAULTS = Path(__file__).parents[3] / "shared" / "faults" / "banks"
pytestmark = pytest.mark.skipif(not FAULTS.is_dir(), reason="no sample of faulty banks")


@pytest.mark.parametrize(
    ("name", "true", "false", "lines"),
    [
        ("aiken.txt", 5, 5, []),
        ("list.json", 5, 5, []),
        ("row-per-option.csv", 0, 1, []),
        ("ticks.csv", 10, 10, []),
        ("merged.gift", 6, 6, [1, 2]),
        ("no-answer.gift", 5, 6, [1, 2]),
        ("typo-key.gift", 5, 6, [1, 3]),
        ("shifted-key.csv", 5, 5, [2]),
        ("unwarned.gift", 6, 2, [1, 3, 5, 7, 9, 11, 13, 13, 15, 17]),
    ],
)
def test_the_answers_and_the_lines_named(name, true, false, lines):
    reading = load(FAULTS / name)
    answers = [item.answer for item in reading.bank.propositions]
    assert (answers.count(True), answers.count(False), reading.skipped) == (true, false, 0)
    assert [finding.line for finding in reading.findings] == lines


@pytest.mark.parametrize(
    ("name", "index", "words"),
    [
        ("sup.gift", 0, "2^(n+1) "),
        ("html.xml", 0, " 101_2 "),
        ("html.xml", 3, "\n2. String"),
        ("multilang.xml", 0, "<Java tem classes.>"),
        ("multilang.xml", 1, "<C tem ponteiros.>"),
        ("cebraspe.csv", 0, "<Afirmação 0.>"),
        ("legacy.json", 0, "<Java's int has 32 bits.>"),
    ],
)
def test_the_texts(name, index, words):
    assert words in f"<{load(FAULTS / name).bank.propositions[index].text}>"


def test_topics_reach_moodle():
    bank = load(FAULTS / "topics.csv").bank
    imported = moodle_imports(writer_for("a.gift")(bank).decode())
    assert [row[0] for row in imported] == [p.topic or "Sem tópico" for p in bank.propositions]


def test_the_missing_column_is_named():
    with pytest.raises(InputError, match=r"None of the columns .* holds the answers"):
        load(FAULTS / "question-text-header.csv")
