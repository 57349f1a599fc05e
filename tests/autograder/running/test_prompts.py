"""A transcript tells where the program asked for each key."""

import pytest

from labirinto.autograder.running.host import hosted
from tests.autograder.running.helpers import needs_jdk
from tests.support import put

JAVA = {
    "src/Jogo (1).java": """public class Jogo { public static void main(String[] args) {
        javax.swing.JOptionPane.showInputDialog("nome?");
        while (!Teclado.ler().equals("fim")) {
            Teclado.ler();
        }
    } }""",
    "src/Teclado.java": """class Teclado { static String ler() {
        return new java.util.Scanner(System.in).nextLine();
    } }""",
}
PYTHON = {
    "jogo.py": "import teclado\ninput('nome?')\nwhile teclado.ler() != 'fim':\n    teclado.ler()",
    "teclado.py": "def ler():\n    return input()",
}


@pytest.mark.parametrize("files", [pytest.param(JAVA, marks=needs_jdk), PYTHON])
def test_a_prompt_is_the_line_that_reads_and_its_caller(files, folder):
    for name, text in files.items():
        put(name, text)
    main, helper = files
    name, first, second = ((main, 2),), ((helper, 2), (main, 3)), ((helper, 2), (main, 4))
    with hosted(folder) as program:
        assert program.play(["Ana", "N", "S"]).prompts == (name, first, second, first)
        assert program.play(["Ana", "fim", "unread"]).prompts == (name, first)
        assert program.trace(["Ana"]).transcript == program.play(["Ana"])
