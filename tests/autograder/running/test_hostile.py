"""A program that misbehaves gets an ending, spoils no later game, and leaves nothing behind."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import pytest

from labirinto.autograder.running.errors import UntrustedError
from labirinto.autograder.running.host import hosted
from labirinto.autograder.running.sandbox import bubblewrap
from tests.autograder.running.helpers import SAMPLES, java, needs_bubblewrap, needs_jdk, shown
from tests.support import ROOT, put

HOSTILE = [pytest.param("Hostil.java", marks=needs_jdk), "hostil.py"]
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture(scope="module", params=HOSTILE)
def hostile(request):
    with hosted(SAMPLES / request.param, trust=True) as program:
        yield program


@pytest.fixture
def unconfined(monkeypatch):
    monkeypatch.setattr(bubblewrap, "_bubblewrap", lambda: None)


@pytest.fixture(params=[pytest.param("confined", marks=needs_bubblewrap), "unconfined"])
def either_way(request):
    if request.param == "unconfined":
        request.getfixturevalue("unconfined")


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """The folder for temporary files."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    (tmp_path / "temporary").mkdir()
    return tmp_path / "temporary"


@pytest.mark.parametrize(
    ("key", "ending"),
    [
        ("hoard", "out-of-memory"),
        ("hoard quietly", "out-of-memory"),
        ("spin", "hung"),
        ("block", "hung"),
        ("flood", "flooded"),
        ("swallow", "waiting"),
        ("swallow in finally", "waiting"),
        ("recurse", "crashed"),
        ("exit", "finished"),
        ("exit by reflection", "finished"),
        ("halt", "halted"),
    ],
)
def test_each_misdeed_has_its_ending(hostile, key, ending, monkeypatch):
    monkeypatch.setattr(hostile, "_turn_milliseconds", 250 if ending == "hung" else 5500)
    game = hostile.play(["", key])
    assert (game.ending, game.outputs[:2], len(game.outputs)) == (ending, ("pronto\n",) * 2, 3)
    assert len(game.outputs[2]) < 5000
    assert hostile.play([""]).outputs == ("pronto\n",) * 2


@needs_jdk
def test_a_swarm_of_threads_is_stopped(temporary):
    with hosted(SAMPLES / "Hostil.java", trust=True) as program:
        assert program.play(["threads", "write"]).ending == "out-of-memory"
        assert program.play(["write"]).ending == "waiting"
    assert list(temporary.iterdir()) == []
    assert not (SAMPLES / "lixo.txt").exists()


def running(mark):
    """The processes whose command has the mark, once those that were killed are gone."""
    for _ in range(100):
        commands = subprocess.run(
            "cat /proc/[0-9]*/cmdline", shell=True, capture_output=True
        ).stdout
        if mark.encode() not in commands:
            return False
        time.sleep(0.1)
    return True


def parent_of_a_sleeper():
    """A program that starts a process, and the mark by which that process can be found."""
    mark = f"9999.{int.from_bytes(os.urandom(6))}"
    code = (
        f"import os\nos.spawnl(os.P_NOWAIT, '/bin/sleep', 'sleep', '{mark}')\nwhile input(): pass"
    )
    return put("pai.py", code), mark


@needs_proc
def test_no_process_and_no_file_is_left(either_way, folder, temporary):
    file, mark = parent_of_a_sleeper()
    assert shown(file, trust=True) == ""
    assert not running(mark)
    assert list(temporary.iterdir()) == []


@needs_proc
def test_nothing_is_left_after_ctrl_c(folder, temporary):
    file, mark = parent_of_a_sleeper()
    script = (
        "import time; from labirinto.autograder.running.host import hosted\n"
        f"with hosted('{file}', trust=True) as p: p.play([]); print(flush=True); time.sleep(99)"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(temporary)}
    with subprocess.Popen(
        [sys.executable, "-c", script], env=environment, stdout=subprocess.PIPE
    ) as judge:
        assert judge.stdout.readline() == b"\n"
        judge.send_signal(signal.SIGINT)
    assert not running(mark)
    assert list(temporary.iterdir()) == []


@needs_proc
@pytest.mark.parametrize(
    ("command", "stop"),
    [
        ("labirinto judge turma/jogo.py", "SIGTERM"),
        ("milhao judge turma/jogo.py", "SIGHUP"),
        ("labirinto grade turma -o notas", "SIGHUP"),
    ],
)
def test_nothing_is_left_after_a_kill_or_a_closed_terminal(folder, temporary, command, stop):
    put("turma/jogo.py", "input()\nwhile True: pass")
    environment = os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(temporary)}
    words = [sys.executable, "-m", *command.split(), "--trust"]
    # Under nohup the command would inherit a deafness to SIGHUP.
    hearing = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with subprocess.Popen(words, env=environment, preexec_fn=hearing) as judge:
        while judge.poll() is None and not any(temporary.glob("**/labirinto-*/plain/files")):
            time.sleep(0.05)
        judge.send_signal(signal.Signals[stop])
    assert judge.returncode == 128 + signal.Signals[stop]
    assert list(temporary.iterdir()) == []


def test_the_environment_is_bare(either_way, folder, monkeypatch):
    monkeypatch.setenv("SEGREDO", "1")
    assert "SEGREDO" not in shown(put("jogo.py", "import os; print(os.environ)"))


def burglar(language, secret, port):
    """A program that tries to read a file, write beside it, and call a listener."""
    secret, loot = secret.as_posix(), secret.with_name("saque").as_posix()
    if language == "python":
        actions = (
            f"open('{secret}')",
            f"open('{loot}', 'w')",
            f"create_connection(('127.0.0.1', {port}))",
        )
        tries = "".join(
            f"try: {deed}; print('sim')\nexcept OSError: print('não')\n" for deed in actions
        )
        return put("jogo/ladrao.py", f"from socket import create_connection\ninput()\n{tries}")
    actions = (
        f'io.FileReader("{secret}")',
        f'io.FileWriter("{loot}")',
        f'net.Socket("127.0.0.1", {port})',
    )
    attempt = 'try {{ new java.{}; System.out.println("sim"); }}'
    attempt += ' catch (Exception e) {{ System.out.println("não"); }}'
    return put("jogo/Main.java", java("System.in.read();" + "".join(map(attempt.format, actions))))


@needs_bubblewrap
@pytest.mark.parametrize("language", [pytest.param("java", marks=needs_jdk), "python"])
def test_a_confined_program_reaches_no_file_and_no_listener(language, folder, request):
    secret = put("segredo.txt", "1").resolve()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        program = burglar(language, secret, listener.getsockname()[1])
        assert shown(program, "") == "não\n" * 3
        assert not Path("saque").exists()
        # Unconfined, the same program is refused; trusted, it succeeds.
        request.getfixturevalue("unconfined")
        with pytest.raises(UntrustedError, match="cannot confine"):
            shown(program, "")
        assert shown(program, "", trust=True) == "sim\n" * 3


@needs_bubblewrap
def test_a_confined_program_cannot_fill_the_disk(folder):
    code = """input()
for name in "/x", "/dev/shm/x", "/sandbox/x", "x":
    try:
        with open(name, "wb") as file:
            for _ in range(100): file.write(bytes(1_000_000))
    except OSError: print("não")"""
    assert shown(put("jogo.py", code), "") == "não\n" * 4


@needs_jdk
def test_a_busy_pause_for_effect_is_no_hang(folder):
    """The pause stands for one of 3 s: both it and the limit are cut to a tenth."""
    body = """System.in.read(); long end = new java.util.Date().getTime() + 300;
        while (new java.util.Date().getTime() < end) {} System.out.print("fim");"""
    with hosted(put("Main.java", java(body))) as program:
        program._turn_milliseconds //= 10
        game = program.play([""])
    assert (game.ending, game.outputs) == ("finished", ("", "fim"))


def test_a_blocked_pause_for_effect_is_no_hang(folder):
    code = "import threading\ninput()\nthreading.Event().wait(3)\nprint('fim', end='')"
    with hosted(put("jogo.py", code)) as program:
        game = program.play([""])
    assert (game.ending, game.outputs) == ("finished", ("", "fim"))


@needs_proc
def test_each_turn_starts_the_systems_timer_anew(folder):
    """Or a long game of slow turns would be halted."""
    code = """from signal import *
input(); setitimer(ITIMER_PROF, 1)
input(); print(getitimer(ITIMER_PROF)[0] > 5)"""
    assert shown(put("jogo.py", code), "", "") == "True\n"
