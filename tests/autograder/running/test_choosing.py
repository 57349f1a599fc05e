"""Which program of a folder is the game goes by the project's file, by names and by dates."""

import os

import pytest

from labirinto.autograder.running.finding.project import find_project
from tests.autograder.running.helpers import java
from tests.support import put

KEYWORDS = "norte", "sul", "leste"
GAME, BEGUN, OTHER = "input('Norte, sul, leste')", "input('Norte')", "input('resultado')"


def save(name, text, day=0):
    os.utime(put(name, text), (0, 1_700_000_000 + day * 86_400))


def chosen(folder):
    project = find_project(folder, KEYWORDS)
    return str(project.main.path), "unclear" if project.is_unclear else "clear"


@pytest.mark.parametrize(
    ("first", "second", "clarity"),
    [
        (("src/jogo.py", GAME), ("antigo/jogo.py", GAME), "clear"),
        (("jogo.py", BEGUN, 1), ("jogo - Cópia.py", GAME), "clear"),
        (("jogo.py", GAME), ("jogo_old.py", GAME, 1), "unclear"),
        (("jogo10.py", GAME, 1), ("jogo9.py", GAME), "clear"),
        (("jogo_v2.py", GAME), ("jogo.py", GAME), "unclear"),
        (("jogo.py", GAME, 1), ("jogo2.py", GAME), "unclear"),
        (("labirinto.py", GAME, 1), ("jogo.py", GAME), "unclear"),
        (("jogo.py", "input('norte'"), ("media.py", OTHER, 1), "clear"),
        (("jogo.py", GAME), ("novo.py", "print('Norte')", 1), "unclear"),
        (("antigo/jogo.py", GAME), ("jogo.py", "input('w a s d')", 1), "unclear"),
        (("teste.py", GAME), ("ola.py", "print('oi')", 1), "clear"),
        (("main.py", "import jogo; jogo.jogar()"), ("jogo.py", f"def jogar(): {GAME}"), "clear"),
        (("jogo.py", f"if __name__ == '__main__': {GAME}"), ("ensaio.py", "import jogo"), "clear"),
        (("main.py", "import jogo"), ("jogo.py", f"if __name__ == '__main__': {GAME}"), "unclear"),
    ],
)
def test_names_and_dates_choose(first, second, clarity, folder):
    save(*first)
    save(*second)
    assert chosen(folder) == (first[0], clarity)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("nbproject/project.properties", "#main.class=jogo.B\njar.compress=no\nmain.class=jogo.{}"),
        ("pom.xml", "<properties>\n  <exec.mainClass>jogo.{}</exec.mainClass></properties>"),
        ("src/META-INF/MANIFEST.MF", "Manifest-Version: 1.0\r\nMain-Class: jogo.{}\r\n"),
        ("build.gradle.kts", 'application {{ mainClass.set("jogo.{}") }}'),
    ],
)
def test_the_projects_own_file_is_believed_if_it_names_the_game(file, text, folder):
    for name, words, day in ("A", "Norte", 0), ("B", "Norte", 1), ("Media", "nota", 2):
        body = f'System.out.print("{words}"); System.in.read();'
        save(f"p/src/jogo/{name}.java", "package jogo;" + java(body, name), day)
    for declared, name, clarity in [
        ("B", "B", "clear"),
        ("A", "A", "unclear"),
        ("Media", "B", "unclear"),
        ("Sumiu", "B", "unclear"),
    ]:
        put(f"p/{file}", text.format(declared))
        assert chosen(folder) == (f"p/src/jogo/{name}.java", clarity)
