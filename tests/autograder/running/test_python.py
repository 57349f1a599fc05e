"""A Python program behaves in the host as it does at a terminal."""

import pytest

from labirinto.autograder.judging.verdicts import not_played
from labirinto.autograder.running.errors import NotPlayedError
from labirinto.autograder.running.host import hosted
from tests.autograder.running.helpers import shown
from tests.support import put


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("print(input('é? ') + input())", "é? ab\n"),
        ("import sys\nfor line in sys.stdin: print(line.strip(), file=sys.stderr)", "a\nb\n"),
        (
            "import sys; sys.stdout.reconfigure(encoding='utf-8'); print('ã'); sys.exit('fim')",
            "ã\nfim\n",
        ),
        (
            "import sys, io\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(input('?'))",
            "?a\n",
        ),
        ("import os, time; os.system('cls'); time.sleep(999); print('\\033[2Jok')", "ok\n"),
        ("from time import *\nend = time() + 99\nwhile time() < end: pass\nprint('ok')", "ok\n"),
        ("if __name__ == '__main__': print(open('mapa.txt').read())", "porão\n"),
        (
            "import os, pathlib\nprint(os.path.exists('Mapa.txt'), open('.\\\\MAPA.txt').read())\n"
            "print(pathlib.Path('MAPA.TXT').read_text(), pathlib.Path('outro.txt').exists())",
            "True porão\nporão False\n",
        ),
        (
            "import os, threading, time\ndef timer(): time.sleep(30); os._exit(0)\n"
            "threading.Thread(target=timer).start(); print(input())",
            "a\n",
        ),
        ("try: import colorido\nexcept ImportError: input('sem cor')", "sem cor"),
        (
            "import asyncio, getpass, subprocess; subprocess.run('clear')\n"
            "print(getpass.getpass(''))",
            "a\n",
        ),
    ],
)
def test_a_way_to_read_print_or_wait(code, expected, folder):
    put("mapa.txt", "").write_bytes("porão".encode("cp1252"))
    assert shown(put("jogo.py", code), "a", "b") == expected


def test_each_game_imports_its_modules_afresh(folder):
    put("mundo/__init__.py", "")
    put("mundo/estado.py", "vistos = []")
    put("main.py", "from mundo.estado import vistos\nvistos.append(input())\nprint(vistos)")
    with hosted(folder) as program:
        assert [program.play([key]).outputs[1] for key in "ab"] == ["['a']\n", "['b']\n"]


def test_chance_follows_the_seed(folder):
    code = """import random, secrets, time
print(random.random(), random.Random().random(), secrets.token_hex())
print(random.Random(time.time()).random())
random.seed()
print(random.random())"""
    with hosted(put("jogo.py", code)) as program:
        first, again, other = (program.play([], seed).outputs[0].split() for seed in (0, 0, 1))
    assert first == again
    assert len({*first, *other}) == 10


def test_exceptions_are_seen_and_a_crash_names_the_line(folder):
    put("regras.py", "def ler():\n try: int(input())\n except ValueError: raise KeyError('não')")
    with hosted(put("jogo.py", "import regras\nregras.ler()")) as program:
        game = program.play(["x"])
    assert (game.ending, game.error) == ("crashed", "KeyError: 'não' (regras.py:3)")
    assert [text.split(":")[0] for text in game.exceptions] == ["ValueError", "KeyError"]


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("import tkinter", "window"),
        ("import no_such_library", "library"),
        ("open('C:/Users/eu/mapa.txt')", "data file"),
        ("try: open('mapa.txt')\nexcept OSError: print('sem mapa')", "data file"),
        ("import os; os.write(1, b'direto\\n')", "cannot follow"),
    ],
)
def test_what_the_host_lacks_is_no_fault(code, reason, folder):
    with pytest.raises(NotPlayedError, match=reason) as refusal:
        shown(put("jogo.py", code))
    assert not_played(refusal.value, ["runs"])[0].verdict == "unsure"
