"""What holds for every format."""

import csv
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from milhao.bank import Bank, Proposition
from milhao.formats import load, losses, parse, writer_for
from tests.milhao.moodle_rules import moodle_imports

REAL_BANKS = Path(__file__).parents[3] / "shared" / "quiz"

AWKWARD = [
    *"{}=~#:\\\"';,/ \n\t[]<>&çãÉ-+@n1",
    *["//", "::", "####", "->", "[html]", "<b>", "</b>", "&lt;", "$CATEGORY:", "$course$", "top"],
    *["{T}", "enunciado", ";gabarito", "\n\n", "sep=;"],
    *["norte", "perigo:", "Sem tópico", "\nA) V\nB) F\nANSWER: A", "{mlang en}", "{mlang}", "\\n"],
    *["V", "F", "C", "E", "TRUE", "<sup>", '<span class="multilang">', "\xa0", "\n::a::", "\n0\n"],
]
pieces = st.sampled_from(AWKWARD) | st.characters(codec="utf-8", exclude_characters="\0\r")
texts = st.lists(pieces, max_size=10).map(lambda parts: "".join(parts).strip())
topics = texts.map(lambda text: text.replace("\n", " "))
propositions = st.builds(
    Proposition, texts, st.booleans(), topics, texts, st.sampled_from([None, 1, 2, 3]), texts, texts
)
banks = st.builds(Bank, st.lists(propositions, min_size=1, max_size=5).map(tuple), texts)


@pytest.mark.parametrize("suffix", [".json", ".csv", ".gift"])
@given(bank=banks)
def test_any_bank_comes_back(suffix, bank):
    reading = parse(writer_for(f"bank{suffix}")(bank))
    expected = bank.propositions
    if suffix == ".gift":
        expected = tuple(item._replace(difficulty=None) for item in expected)
    assert reading.bank == Bank(expected, bank.name if suffix == ".json" else "")
    assert (reading.findings, reading.skipped) == ([], 0)


@given(banks)
def test_moodle_takes_the_gift_that_is_written_as_it_was_meant(bank):
    imported = moodle_imports(writer_for("bank.gift")(bank).decode())
    assert len(imported) == len(bank.propositions)
    for item, (category, text, answer) in zip(bank.propositions, imported, strict=True):
        assert (text, answer) == (item.text, item.answer)
        assert category in ([item.topic] if item.topic else [None, "Sem tópico"])


@pytest.mark.parametrize(
    ("name", "lost"),
    [
        ("a.json", []),
        ("a.CSV", ["the bank's name"]),
        ("a.txt", ["the bank's name", "the exact topics", "the difficulties"]),
    ],
)
def test_what_a_format_cannot_hold_is_named(name, lost):
    bank = Bank((Proposition("A", True, "duas\nlinhas", "B", 3),), "Nome")
    assert losses(bank, writer_for(name)(bank)) == lost


@pytest.mark.parametrize("name", ["java.gift", "java.csv", "java.xml", "lista.json"])
def test_each_format_gives_the_same_bank(samples, name):
    reading = load(samples / name)
    stated = json.loads((samples / "java.json").read_bytes())["propositions"]
    assert reading.bank.propositions == tuple(Proposition(**fields) for fields in stated)
    assert reading.skipped == 1
    # The XML has "Falso" first, which Moodle misreads, and the GIFT has a word in bold.
    lines = {"java.xml": [6], "java.gift": [4]}
    assert [item.line for item in reading.findings] == lines.get(name, [])


@pytest.mark.parametrize(
    "name",
    ["java.json", "java.gift", "java.csv", "java.xml", "trivia.json", "lista.json", "aiken.txt"],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", "  \n"])
def test_however_it_was_saved_it_reads_the_same(samples, name, encoding, line_end):
    if (name, encoding) == ("trivia.json", "cp1252"):
        pytest.skip("one accented letter is too few to tell the code page, as the manual says")
    text = "\n" + (samples / name).read_text("utf-8") + "\n\n"
    assert parse(text.replace("\n", line_end).encode(encoding)).bank == load(samples / name).bank


@pytest.mark.parametrize("name", ["lista.json", "java.gift", "java.csv", "java.xml", "aiken.txt"])
def test_a_code_fence_around_a_bank_is_dropped_and_lines_still_count(samples, name):
    fenced = parse(b"```text\n" + (samples / name).read_bytes() + b"```\n")
    assert [(line - 1, item) for line, item in fenced.entries] == load(samples / name).entries


@pytest.mark.parametrize(
    "text",
    ["// pergunta; resposta\nA{T}", "[html]A{T}", "{T} A", "<b>A</b>{T}", "A{T#texto,resposta}"],
)
def test_gift_is_not_taken_for_another_format(text):
    assert [item[:2] for item in parse(text.encode()).bank.propositions] == [("A", True)]


@pytest.mark.skipif(not REAL_BANKS.is_dir(), reason="the real banks are not beside the checkout")
def test_real_banks_give_the_counts_of_another_program_and_play(milhao):
    rows = list(csv.DictReader((REAL_BANKS / "expected.csv").read_text("utf-8").splitlines()))
    assert rows
    for row in rows:
        file = REAL_BANKS / row.pop("file")
        [report] = json.loads(milhao("check", "--json", file).stdout)
        assert {key: str(report[key]) for key in row} == row, file
        status = 0 if report["propositions"] >= 10 else 2
        assert milhao("play", "--bank", file, keys="P").exit_code == status, file
