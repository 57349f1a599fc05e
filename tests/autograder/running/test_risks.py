"""Which programs are not run where they cannot be confined."""

from pathlib import PurePosixPath

import pytest

from labirinto.autograder.judging.verdicts import not_played
from labirinto.autograder.running.errors import UntrustedError
from labirinto.autograder.running.sandbox.risks import refuse_risks
from labirinto.autograder.running.sources import SourceFile

RISKY = {
    "A.java": [
        'new FileWriter("a")',
        "new java.io.FileOutputStream(nome)",
        'new PrintWriter("a.txt")',
        'new PrintStream(new File("a"))',
        "Files.writeString(p, s)",
        "Files . delete(p)",
        "import static java.nio.file.Files.*;",
        "arquivo.delete();",
        "lista.forEach(File::delete);",
        'new Socket("a", 1)',
        "import java.net.*;",
        "new URL(s).openStream()",
        'Runtime.getRuntime().exec("shutdown -s")',
        'new ProcessBuilder("cmd", "/c", "cls & del *")',
        'new ProcessBuilder("cmd", "/c", ordem).start()',
        'new ProcessBuilder("cmd", "/c",\n"del *").start()',
        'Runtime.getRuntime().exec("cls" + resto)',
        "new ProcessBuilder().command(lista)",
        "Desktop.getDesktop().open(f)",
    ],
    "a.py": [
        "open('a', 'w')",
        'open(nome, mode="ab")',
        "open(\n  nome,\n  'r+')",
        "Path('a').write_text('')",
        "os.remove('a')",
        "from os import remove",
        "shutil.rmtree('.')",
        "import socket",
        "from urllib.request import urlopen",
        "os.system('shutdown')",
        "os.system(input())",
        "os.system('cls' + resto)",
        "subprocess.run(['rm', 'a'])",
        "ordem = 'rm a'\nos.system(ordem)",
    ],
}
HARMLESS = {
    "A.java": [
        'new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor();',
        'new ProcessBuilder("cmd",\n "/c", "cls")',
        'Runtime.getRuntime().exec(new String[] {"clear"});',
        'new ProcessBuilder(windows ? "cls" : "clear")',
        'new PrintStream(System.out, true, "UTF-8")',
        "new PrintWriter(new OutputStreamWriter(System.out))",
        "new PrintStream(new FileOutputStream(FileDescriptor.out))",
        'new Scanner(new File("mapa.txt")); Files.readAllLines(p);',
        "texto.delete(0, 3);",
        '// new FileWriter("a")\nprintln("new Socket(a)");',
    ],
    "a.py": [
        "os.system('cls' if os.name == 'nt' else 'clear')",
        "os.system('cls' if platform.system() == 'Windows' else 'clear')",
        "if platform.system() == 'Darwin': pass",
        "os.system('')",
        "from os import system, name\nsystem('cls')",
        "limpar = 'cls' if windows else 'clear'\nos.system(limpar)",
        "subprocess.call('clear', shell=True)",
        "open('mapa.txt', 'r', encoding='utf-8').read().split('x')",
        "lista.remove(1); texto.replace('a', 'w')",
        "import shutil\nshutil.get_terminal_size()",
        "print('import socket')  # open('a', 'w')",
    ],
}


def cases(table):
    return [SourceFile(PurePosixPath(name), f"\n{code}") for name in table for code in table[name]]


@pytest.mark.parametrize("source", cases(RISKY), ids=lambda source: source.text.strip())
def test_a_plain_risk_is_refused_with_its_line(source):
    with pytest.raises(UntrustedError, match=rf"{source.path}:[23] ") as refusal:
        refuse_risks([source])
    assert not_played(refusal.value, ["runs"])[0].verdict == "unsure"
    [risky] = refusal.value.evidence.source
    assert risky.text == source.text.split("\n")[risky.line - 1] != ""
    assert refusal.value.evidence.flags == ("--trust",)


@pytest.mark.parametrize("source", cases(HARMLESS), ids=lambda source: source.text.strip())
def test_what_games_commonly_do_is_let_through(source):
    assert refuse_risks([source]) is None
