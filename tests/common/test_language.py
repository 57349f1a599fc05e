"""The Portuguese catalogs are complete, current, and in use."""

import ast
import gettext
import json
import os
import re
import subprocess
import sys

import pytest
from babel.messages.extract import extract
from babel.messages.pofile import read_po
from jinja2.ext import babel_extract

from labirinto.cli import main
from labirinto.common.language import language, numeral
from milhao.cli import main as quiz
from tests.support import ROOT, cistern, put

LOCALE = ROOT / "labirinto" / "common" / "locale"
DOMAINS = sorted(file.stem for file in LOCALE.glob("pt_BR/*/*.po") if file.stem != "click")
ENGLISH = re.compile(
    r"\b(the|and|of|to|is|not|for|with|this|usage|options?|commands?|error|show|missing|try|default"
    r"|invalid|value|arguments?|args|required|integer|text|file|maze|did|such|wins|moves)\b",
    re.IGNORECASE,
)


def entries(domain):
    with (LOCALE / "pt_BR" / "LC_MESSAGES" / f"{domain}.po").open("rb") as file:
        return {entry.id: entry.string for entry in read_po(file) if entry.id}


def messages_in_python():
    """Babel's extractor would miss those in f-strings."""
    for file in source_files("py"):
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            match call:
                case ast.Call(ast.Name("_" | "Message"), [message]):
                    yield ast.literal_eval(message)
                case ast.Call(ast.Name("ngettext" | "Message"), [singular, plural, *_count]):
                    yield ast.literal_eval(singular), ast.literal_eval(plural)


def messages_in_templates():
    for file in source_files("html"):
        with file.open("rb") as template:
            options = {"silent": "false", "trimmed": "true"}
            for _line, message, *_rest in extract(babel_extract, template, options=options):
                yield message


def source_files(suffix):
    return [*ROOT.glob(f"labirinto/**/*.{suffix}"), *ROOT.glob(f"milhao/**/*.{suffix}")]


def test_every_message_has_a_translation_and_every_translation_a_message():
    found = {*messages_in_python(), *messages_in_templates()}
    translated = {message for domain in DOMAINS for message in entries(domain)}
    assert found - translated == set()
    assert translated - found == set()


def test_catalogs_that_share_a_message_agree_on_it():
    first = {}
    for domain in DOMAINS:
        for english, portuguese in entries(domain).items():
            assert first.setdefault(english, portuguese) == portuguese, domain


@pytest.mark.parametrize("domain", [*DOMAINS, "click"])
def test_translations_keep_their_placeholders_and_are_compiled(domain):
    def fields(text):
        return set(re.findall(r"\{\w+(?:!r)?\}", text))

    compiled = gettext.translation(domain, LOCALE, ["pt_BR"])
    for english, portuguese in entries(domain).items():
        if isinstance(english, str):
            english, portuguese, shipped = [english], [portuguese], [compiled.gettext(english)]
        else:
            shipped = [compiled.ngettext(*english, count) for count in (1, 2)]
        assert list(portuguese) == shipped, "run: pybabel compile (see docs/development.md)"
        assert list(map(fields, portuguese)) == list(map(fields, english))


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "pt_BR.UTF-8"}, "1.234,5"),
        ({"LANG": "C", "LANGUAGE": "pt_BR"}, "1.234,5"),
        ({"LANG": "pt_BR.UTF-8", "LC_ALL": "C"}, "1,234.5"),
        ({"LANG": "de_DE.UTF-8"}, "1,234.5"),
    ],
)
def test_the_locale_picks_the_language(variables, expected, monkeypatch):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.setenv(name, variables.get(name, ""))
    assert numeral(1234.5, 1) == expected
    assert (language() == "pt_BR") == (expected == "1.234,5")


CALLS = [
    *(f"labirinto {name} --help" for name in ("", *main.commands)),
    *(f"milhao {name} --help" for name in ("", *quiz.commands)),
    *(
        f"labirinto {call}"
        for call in ("check falho.json", "analyze medio", "solve", "chek", "list")
    ),
    *(
        f"labirinto solve a {rest}"
        for rest in ("b", "--jsn", "--by x", "--to x", "--to", "--json=1", "")
    ),
]


RUN_CALLS = """
import importlib, json, sys
from click.testing import CliRunner
said = {}
for call in sys.argv[1:]:
    package, *args = call.split()
    main = importlib.import_module(f"{package}.cli").main
    said[call] = CliRunner().invoke(main, args, catch_exceptions=False).output
print(json.dumps(said))
"""


@pytest.fixture(scope="module")
def said_in_portuguese(tmp_path_factory):
    """What each call prints. Help is translated on import, so they share one new process."""
    folder = tmp_path_factory.mktemp("calls")
    put(folder / "falho.json", cistern() | {"exit": 1, "nomes": 2})
    command = [sys.executable, "-c", RUN_CALLS, *CALLS]
    environment = os.environ | {"LANGUAGE": "pt_BR", "PYTHONPATH": str(ROOT)}
    return json.loads(subprocess.check_output(command, cwd=folder, env=environment))


@pytest.mark.parametrize("call", CALLS)
def test_no_english_shows(call, said_in_portuguese):
    said = said_in_portuguese[call]
    # Flags, their values and finding codes are the same in every language.
    words = re.sub(r"--[a-z-]+|\[[a-z|-]+\]|'[a-z]+'", "", said)
    assert len(words.split()) > 5
    assert ENGLISH.findall(words) == []
