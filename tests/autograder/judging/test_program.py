"""Neither the choice of a program nor the way in which it is run may change its verdicts."""

import os

import pytest

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.program import judge_program
from labirinto.autograder.judging.verdicts import Judgement, MainFile, Ruling, not_played
from labirinto.autograder.message import verbatim
from labirinto.autograder.running import plain_run
from milhao.referee import judge as judge_quiz
from tests.autograder.classroom.quizzes import quiz, texts
from tests.autograder.running.helpers import java, needs_jdk
from tests.support import put


def judge(path, main=None, keys=()):
    """A referee with one rule: after these keys, the program must ask for "norte"."""

    def judge_one(program):
        game = program.play(keys)
        if game.ending == "waiting" and "norte" in game.outputs[-1]:
            return Judgement("", 1, (Ruling("runs", "pass"),))
        return Judgement("", 1, (Ruling("runs", "fail", (Evidence(verbatim("no"), keys),)),))

    def unplayed(error):
        return Judgement("", 0, not_played(error, ["runs"]))

    return judge_program(path, judge_one, unplayed, keywords=["norte"], main=main, trust=True)


@pytest.mark.parametrize("current", ["input('norte'", "print('norte'); 1 / 0; input()"])
def test_an_old_copy_that_works_does_not_hide_a_broken_program(current, folder):
    os.utime(put("antigo/jogo.py", "input('norte')"), (0, 1_600_000_000))
    put("src/jogo.py", current)
    judgement = judge(folder)
    assert (judgement.main, judgement.ok) == (MainFile("src/jogo.py", ("antigo/jogo.py",)), False)


def test_naming_the_file_settles_an_unclear_choice(folder):
    put("um.py", "input('norte')")
    put("outro.py", "input('norte')")
    assert judge(folder).as_json()["main"]["unclear"]
    for named, other in ("um.py", "outro.py"), ("outro.py", "um.py"):
        assert judge(folder, named).main == MainFile(named, (other,))


@pytest.mark.parametrize(
    "code",
    [
        "input('nome'); input('idade'); print('adeus')",
        "input('nome'); input('idade'); raise KeyError",
        "input('nome'); input('idade'); print('fim', end=''); raise KeyError",
        "input('nome'); input('idade'); input('inválida')",
        "input('nome'); input('idade')\nwhile True: pass",
        "import time; input('nome'); input('idade')\nwhile True: print(' sala'); time.sleep(0.1)",
        "import random; input(random.choice(['bom dia', 'boa tarde', 'boa noite'])); input()",
    ],
)
def test_a_failure_that_a_plain_run_repeats_stands(code, folder):
    assert judge(put("jogo.py", code), keys=("a", "b")).rules[0].verdict == "fail"


@pytest.mark.parametrize("in_the_host", ["exit()", "1 / 0", "input('erro')", "while True: pass"])
def test_a_failure_that_only_the_host_causes_is_unsure(in_the_host, folder, monkeypatch):
    monkeypatch.setattr(plain_run, "_SILENCE_AT_THE_END", 0.5)
    monkeypatch.setattr(plain_run, "_STILL_STUCK_SECONDS", 2 * ("while" in in_the_host))
    code = f"import time\nprint('oi')\nif time.time() < 1.71e9:\n {in_the_host}\ninput('norte')"
    [runs] = judge(put("jogo.py", code)).rules
    assert (runs.verdict, "on its own" in str(runs.evidence[0].message)) == ("unsure", True)


@needs_jdk
def test_a_plain_run_of_java_gets_one_line_at_a_time(folder):
    reads = 'System.out.print("nome"); new java.util.Scanner(System.in).nextLine();'
    body = f"{reads * 2} try {{ args[0] = null; }} catch (Exception e) {{ throw e; }}"
    assert judge(put("Main.java", java(body)), keys=("a", "b")).rules[0].verdict == "fail"


@needs_jdk
@pytest.mark.parametrize("prize", ["1.000,50", "1,000.50"])
def test_a_program_that_works_in_either_locale_is_right(prize, folder):
    body = f"""java.util.Scanner prize = new java.util.Scanner("{prize}");
        System.out.print(prize.hasNextDouble() ? "norte" : "erro"); System.in.read();"""
    assert judge(put("Main.java", java(body))).ok


@pytest.mark.parametrize(("name", "megabytes"), [("mapa.txt", 21), ("mapa.py", 3)])
def test_a_program_is_not_failed_for_a_file_that_was_too_large_to_take(name, megabytes, tmp_path):
    (tmp_path / name).write_text("# " + "a" * megabytes * 10**6 + "\nSALAS = 1\n")
    needs = "from mapa import SALAS" if name.endswith(".py") else "open('mapa.txt')"
    (tmp_path / "jogo.py").write_text(f"{needs}\n{quiz(texts(1))}", encoding="utf-8")
    runs = judge_quiz(tmp_path / "jogo.py", trust=True).rules[0]
    assert (runs.verdict, name in str(runs.evidence[0].message)) == ("unsure", True)
