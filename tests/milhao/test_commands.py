import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import click
import pytest

from milhao.bank import pool
from milhao.formats import load

PLAY = [sys.executable, "-m", "milhao", "play"]


def test_a_bank_is_played_in_its_own_order_first_ten(milhao, bank_file):
    game = milhao("play", "--bank", bank_file(count=12), keys="C\nE\n" * 6)
    lines = [f"Proposição {n}." for n in range(10)]
    assert game.stdout.splitlines() == [*lines, "Você ganhou 1000 pontos."]


def test_users_text_cannot_steer_the_terminal(milhao, bank_file):
    file = bank_file({0: {"text": "a\x1b[2Jb", "explanation": "c\x07d"}})
    game = milhao("play", "--bank", file, "--explain", keys="E")
    assert game.stdout == "a [2Jb\nA proposição é verdadeira. c d\nVocê não pontuou.\n"


CODE = 'Imprime 4:\nif (true) { // sempre\n    System.out.print("a  b".length());\n}'
GIFT_ESCAPES = str.maketrans({"{": r"\{", "}": r"\}", "\n": r"\n"})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps([{"text": CODE.replace("    ", "\t"), "answer": True}])),
        ("a.csv", 'texto;gabarito\r\n"{}";V'.format(CODE.replace('"', '""'))),
        ("a.gift", "[html]<pre>" + CODE.translate(GIFT_ESCAPES) + "</pre>{T}"),
    ],
)
def test_code_in_a_proposition_keeps_its_lines_and_spaces(milhao, name, content):
    Path(name).write_bytes(content.encode())
    game = milhao("play", "--bank", name, "--prizes", "5", keys="C")
    assert game.stdout == f"{CODE}\nVocê ganhou 5 pontos.\n"


def test_code_in_an_explanation_has_lines_of_its_own(milhao, bank_file):
    file = bank_file({0: {"if_wrong": "int x;\nx++; // erro", "explanation": "Falta o valor."}})
    game = milhao("play", "--bank", file, "--explain", keys="E")
    told = "A proposição é verdadeira.", "int x;", "x++; // erro", "Falta o valor."
    assert tuple(game.stdout.splitlines()[1:-1]) == told


def test_only_the_games_own_backticks_are_marks(milhao, bank_file):
    assert "a atribuição y = x; cria" in milhao("play", keys="C\nC\nC\nC\nE\nC\n").stdout
    text = "Em MySQL, SELECT `order` FROM t é válido."
    assert milhao("play", "--bank", bank_file({0: {"text": text}})).stdout.startswith(text)


def test_shuffling_gives_other_games(milhao):
    assert len({milhao("play", "--shuffle").stdout for _game in range(12)}) > 1


@pytest.mark.parametrize(
    ("changes", "count"), [({}, 9), ({4: {"text": ""}}, 10), ({11: {"answer": "?"}}, 12)]
)
def test_an_unplayable_bank_is_refused_in_portuguese(milhao, bank_file, changes, count):
    game = milhao("play", "--bank", bank_file(changes, count=count))
    assert (game.exit_code, game.stdout) == (2, "")
    assert game.stderr.startswith("Erro: banco.json")


def test_conflicting_answers_are_played_with_a_warning(milhao, bank_file):
    game = milhao("play", "--bank", bank_file({1: {"text": "Proposição 0."}}))
    assert game.exit_code == 0
    assert game.stderr.startswith("Aviso: banco.json:3: ")


@pytest.mark.parametrize("command", ["play --bank {}", "check {}", "convert {} out.csv"])
@pytest.mark.parametrize("content", [None, b"", b"\x89PNG\r\n\0\0", b"Bom dia.", b"[1]", b"{"])
def test_a_bad_file_gets_one_message(milhao, command, content):
    if content is not None:
        Path("bad").write_bytes(content)
    outcome = milhao(*command.format("bad").split())
    assert (outcome.exit_code, outcome.stdout, outcome.stderr.count(": bad")) == (2, "", 1)


def test_a_small_bank_converts_and_what_is_left_out_is_told(milhao, samples):
    outcome = milhao("convert", samples / "trivia.json", "out.gift")
    assert outcome.stdout == "Wrote 2 propositions to out.gift.\n"
    assert "Skipped 1 question" in outcome.stderr
    assert "cannot hold: the difficulties" in outcome.stderr
    assert [item.answer for item in load("out.gift").bank.propositions] == [True, False]


def test_convert_replaces_a_file_only_by_force_and_never_its_input(milhao, bank_file):
    file = bank_file()
    Path("out.csv").write_text("mine")
    assert milhao("convert", file, "out.csv").exit_code == 2
    assert Path("out.csv").read_text() == "mine"
    assert milhao("convert", file, file, "--force").exit_code == 2
    assert milhao("convert", file, "out.csv", "--force").exit_code == 0
    assert load("out.csv").bank == load(file).bank


@pytest.mark.parametrize(
    ("changes", "count", "target", "cause"),
    [
        ({}, 10, "out.xml", ".gift"),
        ({}, 0, "out.csv", "no true/false question"),
        ({1: {"answer": ""}, 2: {"answer": "?"}}, 10, "out.csv", "1 more error"),
    ],
)
def test_convert_writes_nothing_that_it_refuses(milhao, bank_file, changes, count, target, cause):
    outcome = milhao("convert", bank_file(changes, count=count), target)
    assert (outcome.exit_code, Path(target).exists()) == (2, False)
    assert cause in outcome.stderr


@pytest.mark.parametrize(
    ("settings", "ending"),
    [
        pytest.param(
            {"LC_ALL": "C"},
            "Opção inválida".encode(),
            marks=pytest.mark.skipif(os.name == "nt", reason="Windows does not go by LC_ALL"),
        ),
        ({"PYTHONIOENCODING": "cp1252"}, "Opção inválida".encode("cp1252")),
        ({"PYTHONIOENCODING": "cp437"}, "Opçao inválida".encode("cp437")),
    ],
)
def test_no_console_encoding_crashes_the_game(settings, ending):
    game = subprocess.run(PLAY, input=b"C\n\x81\n", capture_output=True, env=os.environ | settings)
    assert (game.returncode, game.stderr.strip()) == (1, b"InvalidOptionException: " + ending)


def test_the_plain_game_loads_no_reader_and_no_heavy_library():
    command = [sys.executable, "-X", "importtime", *PLAY[1:]]
    log = subprocess.run(command, input=b"P", capture_output=True, check=True).stderr.decode()
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "milhao.game" in loaded
    assert not loaded & {"milhao.formats", "networkx", "matplotlib", "defusedxml", "csv"}


needs_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def play_at_terminal(keys, *, no_color="1", stdout=None):
    """What a terminal of 60 columns shows of a game, and its stdout if that is redirected."""
    screen, terminal = os.openpty()
    pytest.importorskip("termios").tcsetwinsize(terminal, (24, 60))
    os.write(screen, keys)
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": no_color, "PYTHONUTF8": "1"}
    with subprocess.Popen(
        PLAY, stdin=terminal, stderr=terminal, stdout=stdout or terminal, env=environment
    ) as game:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # how Linux tells that the game has left the terminal
            while chunk := os.read(screen, 4096):
                shown += chunk
        os.close(screen)
        return shown.decode(), game.stdout and game.stdout.read().decode()


@needs_terminal
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_the_show_on_stderr(milhao, no_color):
    shown, redirected = play_at_terminal(b"C\nC\nP\n", no_color=no_color, stdout=subprocess.PIPE)
    assert redirected == milhao("play", keys="C\nC\nP").stdout
    assert ("\x1b[" in shown) == (not no_color)
    stakes = "Proposição 3 de 10 | Errar: 0 | Parar: 150 | Acertar: 200 pontos"
    assert stakes in click.unstyle(shown)
    assert "--shuffle" in shown


@needs_terminal
def test_a_terminal_gets_prose_wrapped_and_the_stakes_with_their_spaces():
    shown, _redirected = play_at_terminal(b"P\n")
    assert "P (parar), em maiúscula, e\r\ntecle Enter." in shown
    assert "Errar: 0 | Parar: 0 | Acertar: 100 pontos" in shown


def test_at_a_terminal_a_wrong_answer_is_explained_on_stderr_alone(milhao, monkeypatch):
    piped = milhao("play", keys="E")
    monkeypatch.setattr("milhao.cli.play.is_terminal", lambda _stream: True)
    watched = milhao("play", keys="E")
    assert f"A proposição é verdadeira. {pool().propositions[0].explanation}" in watched.stderr
    assert (watched.stdout, piped.stderr) == (piped.stdout, "")


def test_converting_tells_what_plain_text_cannot_hold(milhao):
    Path("a.gift").write_text("A.{T}\n\n[html]<s>B</s> C.{F}", encoding="utf-8")
    told = milhao("convert", "a.gift", "a.csv").stderr
    assert 'a.gift:3: The game cannot show formatting, so it shows "[riscado: B]"' in told


@pytest.mark.parametrize(
    ("question", "is_told"),
    [
        ("[html]A palavra <u>class</u>, sublinhada, é reservada.{T}", True),
        ("Java <b>não</b> tem ponteiros.{T}", True),
        ("A.{T####Veja o <b>javac</b>.}", True),
        ("A.{T#<i>Releia</i>.}", True),
        ("A.{=<b>Verdadeiro</b> ~Falso}", False),
        ("[plain]A marca <b>x</b> dá negrito.{T}", False),
        ("[markdown]Java **não** tem ponteiros.{T}", False),
        ("Qual <b>palavra</b> declara uma classe?{=class}", False),
    ],
)
def test_converting_tells_of_each_question_that_loses_its_emphasis(milhao, question, is_told):
    Path("a.gift").write_text(f"B.{{F}}\n\n{question}", encoding="utf-8")
    told = milhao("convert", "a.gift", "a.csv").stderr
    assert told.count("a.gift:3: The game cannot show bold, italics, underlining") == is_told


@pytest.mark.parametrize("suffix", ["gift", "csv", "json"])
@pytest.mark.parametrize(("key", "told"), [("C", "Muito bem."), ("E", "Você errou: releia.")])
def test_a_player_gets_the_feedback_of_the_answer_given(key, told, suffix, milhao, tmp_path):
    source, bank = tmp_path / "source.gift", tmp_path / f"bank.{suffix}"
    source.write_text("Um while repete.{TRUE#Você errou: releia.#Muito bem.}", encoding="utf-8")
    milhao("convert", source, bank)
    played = milhao("play", "--bank", bank, "--prizes", "10", "--explain", keys=key)
    assert played.stdout.splitlines()[1] == f"A proposição é verdadeira. {told}"


@pytest.mark.parametrize(("column", "answers"), [("fraction", [False]), ("outra", [True, False])])
def test_a_row_for_each_option_is_not_converted_in_silence(column, answers, milhao, tmp_path):
    source, bank = tmp_path / "source.csv", tmp_path / "bank.json"
    rows = "Um int guarda texto.;true;0.00", "Um int guarda texto.;false;1"
    source.write_text("\n".join([f"text;answer;{column}", *rows]))
    converted = milhao("convert", source, bank)
    assert [one["answer"] for one in json.loads(bank.read_bytes())["propositions"]] == answers
    assert ("opposite answer" in converted.stderr) == (len(answers) == 2)
