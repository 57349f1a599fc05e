"""The shortcuts of the Windows folder. These run only on that folder's Python: see .ci/windows."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.milhao.referee.quizzes import quiz
from tests.support import put

PROGRAM = Path(sys.executable).parent
FOLDER = PROGRAM.parent
pytestmark = pytest.mark.skipif(
    not (PROGRAM / "preparar.cmd").exists(), reason="not run from the Windows folder"
)


@contextmanager
def double_click(name, **environment):
    """The shortcut, started from another folder on a computer with another Python's settings."""
    from labirinto.autograder.running.sandbox.windows import Job

    foreign = {"PYTHONHOME": r"C:\nowhere", "PYTHONPATH": r"C:\nowhere", "LANGUAGE": ""}
    settings = {key: value for key, value in (os.environ | foreign | environment).items() if value}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    command = f'cmd /c ""{FOLDER / name}.cmd""'  # as Explorer runs it
    with subprocess.Popen(command, env=settings, **pipes) as process:
        window = Job(process)
        try:
            yield process
        finally:
            window.end()


def batch_file(name, *lines):
    return str(put(name, "".join(f"@{line}\r\n" for line in lines)).resolve())


def page_opened_by(shortcut):
    """The HTML at the address that the shortcut gives to the browser."""
    browser = batch_file("browser.cmd", 'echo %1> "%~dp0new"', 'move "%~dp0new" "%~dp0address"')
    with double_click(shortcut, BROWSER=browser) as process:
        process.stdin.close()  # so that an error does not wait for a key
        deadline = time.monotonic() + 120
        while not Path("address").exists():
            assert process.poll() is None, process.stdout.read()
            assert time.monotonic() < deadline
            time.sleep(0.2)
        with build_opener(ProxyHandler({})).open(Path("address").read_text().strip()) as page:
            return page.read().decode()


def test_the_first_shortcut_opens_the_editor_in_portuguese(folder):
    page = page_opened_by("Desenhar e testar o labirinto")
    assert 'lang="pt-BR"' in page


def test_the_second_shortcut_opens_the_panel_that_tests_a_quiz(folder):
    assert 'lang="pt-BR"' in page_opened_by("Testar o Jogo do milhão")


def test_in_the_terminal_both_commands_work_beside_the_students_own_files(folder):
    put("labirinto.py", "raise SystemExit(1)")
    put("milhao.py", quiz(stop="points += bool(points); break"))
    # One typed line, since Wine's cmd drops whatever else is waiting in a pipe.
    steps = batch_file(
        "steps.cmd",
        "call labirinto generate --seed 1 -o novo.json",
        'cd /d "%~dp0"',
        "call labirinto analyze facil --json > analysis.json",
        "call milhao judge milhao.py --trust --json > verdicts.json",
    )
    with double_click("Abrir o terminal") as terminal:
        said, _ = terminal.communicate(f'"{steps}"\r\n'.encode(), timeout=300)
    assert (FOLDER / "novo.json").exists(), said
    (FOLDER / "novo.json").unlink()
    assert 0 < json.loads(Path("analysis.json").read_bytes())["win_probability"] < 1
    rules = json.loads(Path("verdicts.json").read_bytes())["rules"]
    assert [rule["code"] for rule in rules if rule["verdict"] == "fail"] == ["stop-prizes"]


def test_every_part_has_its_licence():
    installed = metadata.distributions(path=[str(PROGRAM / "Lib" / "site-packages")])
    parts = {package.name for package in installed} - {"labirinto"} | {"python", "openssl", "ucrt"}
    assert {"numpy", "python"} <= parts
    for part in parts:
        assert len((PROGRAM / "licencas" / f"{part}.txt").read_bytes()) > 500, part
