"""Whatever a file holds, it ends in a bank or in a clear error.

`--hypothesis-profile=long` makes these run for minutes.
"""

import json
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labirinto.common.errors import InputError
from milhao.checks import check
from milhao.formats import losses, parse, writer_for
from milhao.formats.markup import html_to_text, mixed_to_text
from tests.workbooks import ods, xlsx

SAMPLES = sorted(Path(__file__).with_name("banks").iterdir())
SYNTAX = [
    *"{}[]<>=~#:\\\"';,|/&%\n\t 01",
    *["\n\n", "::", "//", "####", "{T}", "{=V ~F}", "%100%", "[html]", "$CATEGORY:", "\\n"],
    *["<p>", "</p>", "<pre>", "<img alt='", "<!--", "&#0;", "&#xD800;", "&#13;", "&nbsp;"],
    *["<![CDATA[", "]]>", "<!DOCTYPE a>", "<text>", "</question>", ' encoding="x"'],
    *["null", "1e999", "\\u0000", "\\ud800", "\ufeff", "\x1a", "\x85", "²", "gabarito", ";A;B"],
    *["<sup>", "</sup>", "<ol>", "<li>", "<table>", "<td>", "</table>", "{mlang a}", "{mlang}"],
    *["\nANSWER: ", "\nA) ", "\nB) Falso", "{C}", "{TURE}", "\xa0"],
]
scraps = st.lists(st.sampled_from(SYNTAX) | st.characters(codec="utf-8"), max_size=8).map("".join)
json_keys = st.sampled_from(
    ["format", "name", "propositions", "text", "answer", "topic", "difficulty", "explanation"]
) | st.sampled_from(["results", "response_code", "type", "question", "correct_answer"])
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | scraps | st.just("boolean"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(json_keys, inner, max_size=5),
    max_leaves=12,
)


def assert_ends_well(data):
    try:
        reading = parse(data)
    except InputError as error:
        message = error.message
    else:
        message = None
        lines = range(1, data.count(b"\n") + data.count(b"\r") + 2)
        assert all(item.line is None or item.line in lines for item in check(reading))
        for name in ("a.json", "a.csv", "a.gift") if reading.entries else ():
            lost = losses(reading.bank, writer_for(name)(reading.bank))
            assert not {"the exact texts", "the exact explanations"}.intersection(lost)
    assert message != ""


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
@given(data=st.data())
def test_a_damaged_bank(sample, data):
    text = sample.read_text("utf-8")
    edits = st.tuples(st.integers(0, len(text)), st.integers(0, 30), scraps)
    for start, length, scrap in data.draw(st.lists(edits, min_size=1, max_size=4)):
        text = text[:start] + scrap + text[start + length :]
    assert_ends_well(text.encode())


@given(st.sampled_from(["", "::", "<quiz>", "texto;gabarito\n"]), st.lists(scraps).map("".join))
def test_scraps_of_syntax(opening, text):
    assert_ends_well((opening + text).encode())


@given(st.sampled_from(["propositions", "results"]), st.dictionaries(json_keys, json_values))
def test_json_of_any_shape(key, fields):
    sound = {"text": "A", "answer": True, "type": "boolean", "question": "A", "correct_answer": "F"}
    assert_ends_well(json.dumps(fields).encode())
    assert_ends_well(json.dumps([sound, fields]).encode())
    assert_ends_well(json.dumps({key: [sound | fields]}).encode())


@pytest.fixture(scope="module", params=[xlsx, ods])
def sound(request):
    return ZipFile(BytesIO(request.param(a=[["texto", "gabarito"], ["A", "V"]])))


@given(data=st.data())
def test_a_damaged_workbook(sound, data):
    parts = [name for name in sound.namelist() if "theme" not in name and "docProps" not in name]
    damaged = data.draw(st.sampled_from(parts))
    with ZipFile(file := BytesIO(), "w") as archive:
        for name in sound.namelist():
            content = sound.read(name)
            if name == damaged:
                start, length = data.draw(
                    st.tuples(st.integers(0, len(content)), st.integers(0, 9))
                )
                content = content[:start] + data.draw(scraps).encode() + content[start + length :]
            archive.writestr(name, content)
    with suppress(InputError):
        assert len(parse(file.getvalue()).entries) <= 1


@given(st.binary())
def test_any_bytes(data):
    assert_ends_well(data)


@given(st.lists(scraps).map("".join))
def test_markup_never_grows_much(source):
    assert len(html_to_text(source).text) <= 2 * len(source)
    assert len(mixed_to_text(source).text) <= 2 * len(source)
