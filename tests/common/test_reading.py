"""From bytes to text."""

import subprocess
import sys
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labirinto.common.reading import NotTextError, decode
from milhao.bank import pool

TABLE = "tópico;explicação\nNão;Você vê lá três opções\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_portuguese_reads_the_same_however_it_was_saved(encoding, line_end):
    assert decode(TABLE.replace("\n", line_end).encode(encoding)) == TABLE


@pytest.mark.parametrize("text", ["“a” – b…", "¡Hola! ¿Qué?", "£5 or 5¢", "Opção inválida"])
def test_windows_signs_are_not_taken_for_ms_dos_letters(text):
    assert decode(text.encode("cp1252")) == text


def short_texts():
    """Every word with an accent in the quiz's bank: alone, in a few words, and in a table's row."""
    sentences = [text for item in pool().propositions for text in (item.text, item.explanation)]
    words = {word for text in sentences for word in text.split() if not word.isascii()}
    forms = "{}", "main {} static.", "Participante 7;{};8,5\n"
    return [form.format(word) for word, form in product(sorted(words), forms)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_portuguese_texts_read_as_they_were_written(encoding):
    texts = [*short_texts(), *(text.upper() for text in short_texts())]
    assert len(texts) > 300
    assert [text for text in texts if decode(text.encode(encoding)) != text] == []


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r")))
def test_any_utf8_reads_as_it_was_written(text):
    assert decode(f"<{text}>".encode()) == f"<{text}>"


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("x" * 3_000_000 + "é", id="the first accent comes late"),
        pytest.param("BMW é uma classe. {F}", id="starts as a bitmap does"),
        pytest.param("x" * 254 + "assustar é fácil", id="has a tar archive's mark at byte 257"),
        pytest.param('<?xml version="1.0" encoding="cp1252"?><é/>', id="declares another encoding"),
    ],
)
def test_utf8_that_looks_like_something_else(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"PK\x03\x04\x14\0\0\0", "Office document or a zip"),
        (b"\x89PNG\r\n\x1a\n", "not a text file"),
        (b"a\0b" + b"c" * 100, "not a text file"),
    ],
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(NotTextError, match=cause):
        decode(data)


def test_packaged_data_is_read_without_guessing():
    script = """
import sys
from labirinto.files import load, shipped
from milhao.bank import pool
load(shipped.locate("facil")), pool()
sys.exit("chardet" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
