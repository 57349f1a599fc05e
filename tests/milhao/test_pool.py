import re
from collections import Counter

import pytest

from milhao import formats
from milhao.bank import POOL_FILE, pool
from milhao.checks import check
from milhao.topics import EXERCISE_TOPICS, by_topic

PROPOSITIONS = pool().propositions


def test_the_plain_game_has_each_topic_and_the_exercises_answers():
    first_ten = PROPOSITIONS[:10]
    assert [item.topic for item in first_ten] == list(EXERCISE_TOPICS)
    assert "".join("C" if item.answer else "E" for item in first_ten) == "CCCCECECCE"


def test_the_pool_is_a_faultless_bank_file():
    reading = formats.load(POOL_FILE)
    assert reading.bank == pool()
    assert check(reading) == []


def test_each_topic_is_large_balanced_and_graded():
    for topic, group in by_topic(PROPOSITIONS).items():
        assert len(group) >= 8, topic
        assert abs(sum(item.answer for item in group) - len(group) / 2) <= 1, topic
        assert {item.difficulty for item in group} == {1, 2, 3}, topic
        assert all(item.explanation for item in group), topic


FAMILIES = {
    "need": "precisam?|(tem|têm|ter) (de|que)|obrigatóri[oa]|devem?|necessári[oa]|exigem?",
    "precisa": "precisam?",
    "tem de": "(tem|têm|ter) (de|que)",
    "obrigatório": "obrigatóri[oa]",
    "always": "sempre",
    "all": "tod[oa]s?|qualquer",
    "never": "nunca|jamais|nenhuma?|nada",
    "not": "não|sem",
    "can": "podem?|consegue|capaz|permite",
    "pode": "podem?",
    "only": "só|apenas|somente|únic[oa]",
    "prints": "imprime",
    "compiles": r"compila\w*",
}


def assert_no_tell(propositions):
    """Guessing one answer for all of them is right at most 7 times in 10."""
    answers = Counter(item.answer for item in propositions)
    assert 10 * max(answers.values()) <= 7 * answers.total(), answers


@pytest.mark.parametrize("family", FAMILIES)
def test_no_family_of_words_gives_the_answer_away(family):
    cue = re.compile(rf"\b({FAMILIES[family]})\b", re.IGNORECASE)
    assert_no_tell([item for item in PROPOSITIONS if cue.search(item.text)])


def test_code_does_not_give_the_answer_away():
    assert_no_tell([item for item in PROPOSITIONS if "`" in item.text])


def test_length_does_not_give_the_answer_away():
    by_length = sorted(PROPOSITIONS, key=lambda item: len(item.text))
    for count in range(10, len(by_length)):
        assert_no_tell(by_length[:count])
        assert_no_tell(by_length[-count:])


@pytest.mark.parametrize("console", ["cp1252", "cp850"])
def test_a_windows_console_has_every_character(console):
    text = POOL_FILE.read_text("utf-8")
    assert text.encode(console, errors="replace").decode(console) == text
