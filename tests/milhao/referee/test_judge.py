"""`milhao judge`, on Java, on our own game, and on other people's programs."""

import json
import pickle
import shutil

import pytest

from labirinto.autograder.commands.terminal import spell_keys
from milhao.bank import pool
from milhao.formats import load
from milhao.game import QuizRules
from milhao.referee import judge
from tests.autograder.running.helpers import needs_jdk
from tests.milhao.referee.quizzes import KEY, PROPOSITIONS, few_letters, quiz
from tests.support import ROOT, put

PROGRAMS = ROOT / "tests" / "milhao" / "referee" / "programs"


def key_of(judgement):
    return "".join("C" if item.answer else "E" for item in judgement.propositions)


def test_many_keys_are_told_in_fives():
    assert spell_keys(["", *"CCEECP"]) == "<Enter>, C, C, E, E,   C, P"


def test_our_own_game_passes(folder):
    for package in "milhao", "labirinto/common":
        shutil.copytree(
            ROOT / package, package, ignore=shutil.ignore_patterns("autograder", "referee")
        )
    put("labirinto/__init__.py", "")
    put("labirinto/autograder/message.py", (ROOT / "labirinto/autograder/message.py").read_text())
    # Each game imports Click anew, so this one is short. The full game is judged without a host.
    start = "main(['play', '--prizes', '1,2', '--keys', '1,2,3'])"
    put("jogar.py", f"import labirinto\nfrom milhao.cli import main\n{start}")
    judgement = judge(folder, rules=QuizRules((1, 2), ("1", "2", "3")), trust=True)
    assert [rule.verdict for rule in judgement.rules] == ["pass"] * 8
    played = [(i.text.replace("`", ""), i.answer, i.topic) for i in pool().propositions[:2]]
    assert [item[:3] for item in judgement.propositions] == played
    assert pickle.loads(pickle.dumps(judgement)) == judgement


@needs_jdk
@few_letters()
def test_a_shuffled_quiz_in_dialogs():
    judgement = judge(PROGRAMS / "Auditorio.java")
    assert [rule.verdict for rule in judgement.rules] == ["pass"] * 8
    source = (PROGRAMS / "Auditorio.java").read_text(encoding="utf-8")
    assert len(set(judgement.propositions)) == 10
    for item, key in zip(judgement.propositions, key_of(judgement), strict=True):
        assert f'put("{item.text}", "{key}")' in source


@few_letters()
def test_json_and_a_bank(milhao):
    put("quiz.py", quiz(setup="PRIZES[9] = 550"))
    result = milhao("judge", "quiz.py", "--json", "-o", "banco.gift")
    told = json.loads(result.stdout)
    assert (result.exit_code, told["ok"], told["program"]) == (1, False, "quiz.py")
    assert list(told) == ["program", "main", "ok", "runs", "rules", "propositions", "grade"]
    assert told["propositions"] == [
        {"text": item.text, "answer": item.answer, "topic": item.topic} for item in PROPOSITIONS
    ]
    (evidence,) = told["rules"][4]["evidence"]
    assert (evidence["keys"], evidence["crossroads"]) == (list(KEY), [])
    assert "550" in evidence["message"]
    assert "1000" in evidence["message"]
    assert [item[:2] for item in load("banco.gift").bank.propositions] == [
        i[:2] for i in PROPOSITIONS
    ]
    assert "--force" in milhao("judge", "quiz.py", "-o", "banco.gift").stderr


@pytest.mark.parametrize("shown", ["points", "([0] + PRIZES)[n + (key == answer)] + 0"])
@few_letters()
def test_points_that_are_not_cleared_blame_only_the_wrong_answers_branch(shown, folder):
    parts = {"wrong": "print('Errou.'); break", "result": f"print('Você ganhou', {shown})"}
    if shown != "points":  # no variable holds the prize
        parts["right"] = "pass"
    (found,) = judge(put("quiz.py", quiz(**parts))).rules[2].evidence
    assert "the points are not set back to 0" in str(found.message)
    assert [line.text for line in found.source] == ["print('Errou.'); break"]


@few_letters()
def test_no_line_of_an_unfinished_quiz_is_blamed(folder):
    judgement = judge(put("quiz.py", quiz(setup="del QUESTIONS[4:]")))
    assert [ruling.code for ruling in judgement.rules if ruling.verdict == "fail"] == [
        "ten-questions",
        "full-prize",
    ]
    assert not any(found.source for ruling in judgement.rules for found in ruling.evidence)


@few_letters()
def test_what_a_program_prints_stays_text(milhao):
    put(
        "quiz.py",
        quiz(opening="input('Enter')", stop="print('\\x1b]0;x\\x9b\\b'); points = 7; break"),
    )
    result = milhao("judge", "quiz.py")
    assert "Type these, with Enter after each: <Enter>, P\n" in result.stdout
    assert "| Você ganhou 7 pontos.\n" in result.stdout
    assert result.stdout.replace("\n", "").isprintable()


def test_a_program_that_does_not_compile_writes_no_bank(milhao, tmp_path):
    result = milhao("judge", put("quiz.py", "if"), "-o", "banco.json")
    assert (result.exit_code, result.stdout.count("cannot be tried")) == (1, 1)
    assert "SyntaxError" in result.stdout
    assert "was not written" in result.stderr
    assert not (tmp_path / "banco.json").exists()


def test_no_program_and_no_jdk_are_status_2(milhao, monkeypatch):
    assert milhao("judge", ".").exit_code == 2
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("labirinto.autograder.running.java.jdk._usual_homes", list)
    monkeypatch.delenv("JAVA_HOME", raising=False)
    result = milhao("judge", PROGRAMS / "Auditorio.java")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "adoptium" in result.stderr
