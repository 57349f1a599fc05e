"""A Java program behaves in the host as it does at a terminal."""

import re

import pytest

from labirinto.autograder.judging.verdicts import not_played
from labirinto.autograder.running.errors import NotPlayedError
from labirinto.autograder.running.host import hosted
from labirinto.autograder.running.java.jdk import find_jdk, version
from labirinto.autograder.running.transcript import buttons
from tests.autograder.running.helpers import SAMPLES, java, needs_jdk, shown
from tests.support import put

pytestmark = needs_jdk


@pytest.fixture(scope="module")
def program():
    with hosted(SAMPLES / "Recursos.java") as program:
        yield program


def test_each_game_starts_afresh(program):
    games = [program.play([]) for _ in range(3)]
    assert {(game.outputs, game.ending) for game in games} == {(("partida 1: ação? ",), "waiting")}


@pytest.mark.parametrize(
    ("keys", "outputs"),
    [
        (["scanners", "", "é", "1", "unread"], ["", "", "é\n", "5000000001\n"]),
        (["reader", 'a "b" \\'], ["", 'a "b" \\\n']),
        (["bytes", "ab", "c"], ["", "a", "c"]),
        (["console", "eu"], ["quem? ", "eu\n"]),
        (
            ["dialogs", "A", "x", "s", "S"],
            [
                "um\ndois\nTítulo\nnome?\n",
                *["lado?\n[Norte, Sul]\n"] * 2,
                "sim?\n[Sim, Não]\n",
                "A1true",
            ],
        ),
        (["text area"], ["era uma vez\n"]),
        (["lone button", "S"], ["beco\n[Sul]\n", ""]),
        (["sleeps"], ["acordei"]),
        (["own thread sleeps"], ["acordei"]),
        (["trace"], ["java.lang.Exception: ai\n\tat Recursos.main(Recursos.java:23)\n"]),
        (["clears"], ["limpo\n"]),
        (["own seed"], ["236 236"]),
        (["thread", "tarde"], ["", "tarde"]),
        (["timer", "a tempo"], ["", "a tempo"]),
        (["polls", "é"], ["", "é"]),
        (["encodings", "ação"], ["", "ação ação"]),
        (["exit"], [""]),
    ],
)
def test_a_way_to_read_print_or_wait(program, keys, outputs):
    game = program.play(keys)
    assert (list(game.outputs[1:]), game.ending, game.error) == (outputs, "finished", "")


def test_each_button_of_a_menu_is_pressed_by_its_label(program):
    menu = program.play(["buttons"]).outputs[-1]
    assert menu.startswith("menu\n")
    assert [program.play(["buttons", label]).outputs[-1] for label in buttons(menu)] == [*"012"]


def test_closing_one_scanner_starves_the_next(program):
    game = program.play(["closed", "more"])
    assert (game.ending, game.error.split(":")[0]) == (
        "crashed",
        "java.util.NoSuchElementException",
    )


def test_every_source_of_chance_follows_the_seed(program):
    first, again, other = (
        program.play(["chance"], seed).outputs[1].split("\n") for seed in (0, 0, 1)
    )
    assert first == again
    assert [line for line in first if line in other] == [""]


def test_a_map_with_enum_keys_has_one_order(program):
    assert len({program.play(["enum keys"]).outputs for _ in range(5)}) == 1


def test_a_caught_exception_is_seen(program):
    game = program.play(["catch"])
    assert game.outputs[1] == "pego"
    assert game.exceptions == ("java.lang.Exception: catch (Exception e) {",)


def test_a_crash_names_the_line(program):
    lines = (SAMPLES / "Recursos.java").read_text(encoding="utf-8").split("\n")
    number = next(n for n, line in enumerate(lines, 1) if "args[1]" in line)
    error = program.play(["?"]).error
    assert re.fullmatch(rf"java.lang.ArrayIndexOutOfBounds.* \(Recursos.java:{number}\)", error)


def test_a_window_is_beyond_the_referee_and_no_fault(program):
    with pytest.raises(NotPlayedError, match="window") as refusal:
        program.play(["window"])
    assert not_played(refusal.value, ["runs"])[0].verdict == "unsure"


def test_a_program_that_stops_for_want_of_a_console_is_not_at_fault(folder):
    body = "if (System.console() == null) return; System.console().readLine();"
    with pytest.raises(NotPlayedError, match="console") as refusal:
        shown(put("Main.java", java(body)))
    assert not_played(refusal.value, ["runs"])[0].verdict == "unsure"


def test_a_project_with_stray_files_an_old_encoding_and_paths_as_on_windows(folder, real_javac):
    body = """
        Scanner file = new Scanner(new java.io.File("Dados\\\\" + "MAPA.txt"));
        Scanner resource = new Scanner(Labirínto.class.getResourceAsStream("/Fim.txt"));
        String here = System.getProperty("user.dir");
        new java.io.FileReader(here + "\\\\dados\\\\Mapa.txt").close();
        java.nio.file.Files.readAllBytes(java.nio.file.Paths.get("DADOS", "mapa.txt"));
        System.out.print(Sala.NOME + file.nextLine() + resource.nextLine());
        System.out.print(new Scanner(System.in).next());
    """
    files = {
        "src/main/java/jogo/Labirínto (1).java": "package jogo; import modelo.*;"
        + "import java.util.*;"
        + java(body, "Labirínto"),
        "src/main/java/modelo/Sala.java": "package modelo; public class Sala {"
        ' public static String NOME = "salão "; }',
        "src/test/java/jogo/Teste.java": "package jogo; import org.junit.Test; class Teste {",
        "src/main/resources/fim.txt": "fim ",
        "dados/mapa.txt": "porão ",
    }
    for name, text in files.items():
        put(f"Projeto/{name}", "").write_bytes(text.replace("\n", "\r\n").encode("cp1252"))
    assert shown(folder, "!") == "salão porão fim !"


def test_a_compact_source_file_of_java_25(folder):
    if version(find_jdk()) < 25:
        pytest.skip("the JDK is older")
    code = """void main() {
        try { Integer.parseInt(IO.readln("n? ")); } catch (Exception _) { IO.println("não"); }
    }"""
    with hosted(put("meu jogo.java", code)) as program:
        assert program.play([]).outputs == ("n? ",)
        game = program.play(["x"])
    assert (game.outputs, len(game.exceptions)) == (("n? ", "não\n"), 1)
