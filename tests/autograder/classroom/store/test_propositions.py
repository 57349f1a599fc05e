"""A quiz is graded on what it asks: by its words, by a bank, by classmates and by the teacher."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from labirinto.autograder.classroom.decisions import UNMARKED, Mark
from labirinto.autograder.classroom.exercise import Flags
from labirinto.autograder.classroom.outputs import feedback
from labirinto.autograder.classroom.store.folder import GradedFolder
from labirinto.autograder.classroom.store.propositions import shared_items
from labirinto.autograder.pages.report import PAGES, student_page
from labirinto.common.errors import InputError
from milhao.classwork import exercise
from tests.autograder.classroom.game import decide
from tests.autograder.classroom.quizzes import DISPUTED, UNNAMED, texts
from tests.autograder.classroom.support import Page

DOG, INVERTED, SAYS_TRUE, SAYS_FALSE, SOUND, WORDLESS = map(str, range(101, 107))


@pytest.fixture
def quizzes(graded_quizzes):
    return GradedFolder(graded_quizzes, exercise, PAGES)


def grades(graded, *keys):
    return [graded.find(key).grade for key in keys]


def told(graded, key):
    """The text of the student's page, and of their comment."""
    result = graded.find(key)
    return Page(student_page(graded, result)).text, " ".join(feedback.comment(graded, result))


def test_a_quiz_about_a_white_dog_has_no_grade_until_the_teacher_decides(quizzes):
    dog = quizzes.read().find(DOG)
    assert (dog.grade, dog.needs_a_look, dog.verdicts["topics"]) == (None, True, "unsure")
    assert decide(quizzes, DOG, verdicts={"topics": "pass"}).grade == 10
    assert decide(quizzes, DOG, verdicts={"topics": "fail"}).grade == 8.75


def test_our_own_quiz_with_its_keys_inverted_gets_ten_only_if_it_is_excused(quizzes):
    inverted = quizzes.read().find(INVERTED)
    assert (inverted.grade, len(inverted.slips)) == (8.89, 10)
    assert all(slip.evidence.keys for slip in inverted.slips)
    excused = decide(quizzes, INVERTED, verdicts={"answer-keys": "pass"})
    assert (excused.grade, "answer-keys" in excused.verdicts) == (10, False)


def test_an_excused_key_never_raises_a_grade(quizzes):
    before = decide(quizzes, SOUND, verdicts={"topics": "fail"}).grade
    quizzes.mark({texts(5)[0]: Mark(answer=False)})
    excused = decide(quizzes, SOUND, verdicts={"topics": "fail", "answer-keys": "pass"})
    assert excused.grade == before == 8.75


def test_classmates_who_disagree_wait_for_one_mark_that_settles_both(quizzes):
    both = SAYS_TRUE, SAYS_FALSE
    assert [quizzes.read().find(key).verdicts["answer-keys"] for key in both] == ["unsure"] * 2
    assert grades(quizzes.read(), *both, SOUND) == [None, None, 10]
    assert grades(quizzes.mark({DISPUTED: Mark(answer=True)}), *both) == [10, 8.89]
    assert grades(quizzes.mark({DISPUTED: Mark(answer=False)}), *both) == [8.89, 10]
    assert grades(GradedFolder(quizzes.path, exercise, PAGES).read(), *both) == [8.89, 10]
    assert grades(quizzes.mark({DISPUTED: UNMARKED}), *both) == [None, None]


def test_the_teacher_has_the_last_word_over_a_bank(quizzes):
    own = quizzes.read().find(INVERTED).propositions
    graded = quizzes.mark({item.text: Mark(item.answer) for item in own})
    assert grades(graded, INVERTED) == [10]


def test_the_teachers_bank_and_topics_count(quizzes):
    statement = {"bank": [[DISPUTED, False]], "topics": {"Cães": ["cachorro"]}}
    graded = GradedFolder(quizzes.path, lambda _flags: exercise(Flags(statement)), PAGES).read()
    assert grades(graded, SAYS_TRUE, SAYS_FALSE) == [8.89, 10]
    assert graded.find(DOG).propositions[0].topic == "Cães"


def test_moving_a_proposition_covers_a_topic_or_leaves_one_in_doubt(quizzes):
    assert grades(quizzes.read(), WORDLESS) == [None]
    assert grades(quizzes.mark({UNNAMED: Mark(topic="construtor")}), WORDLESS) == [10]
    moved = quizzes.mark({texts(5)[1]: Mark(topic="")}).find(SOUND)
    assert (moved.verdicts["topics"], moved.needs_a_look) == ("unsure", True)
    assert "JDK" in str(moved.doubts[0].evidence[0].message)
    assert grades(quizzes.mark({texts(5)[1]: Mark(topic="of another term")}), SOUND) == [10]


def test_the_student_is_told_the_missing_topic_and_the_wrong_key(quizzes):
    decide(quizzes, WORDLESS, verdicts={"topics": "fail"})
    graded = quizzes.mark({texts(6)[0]: Mark(answer=False)})
    for text in told(graded, WORDLESS):
        assert "No question is about: Constructor." in text
        assert f'takes "{texts(6)[0]}" for true, but it is false' in text


def test_alike_work_is_told_its_wrong_keys_by_number(quizzes):
    graded = quizzes.mark({quizzes.read().find(INVERTED).propositions[0].text: Mark(False)})
    inverted = graded.find(INVERTED)
    assert inverted.likenesses
    for text in told(graded, INVERTED):
        assert text.count("Look at questions 2, 3, 4, 5, 6, 7, 8, 9 and 10.") == 1
        assert not any(item.text in text for item in inverted.propositions)


def test_nothing_says_that_keys_were_checked_until_they_are(quizzes):
    page, comment = told(quizzes.read(), SOUND)
    assert "The answer keys of 10 propositions were not checked." in page
    assert "key is right" not in page
    assert comment == "The automatic tests found no mistake that counts for the grade."
    own = quizzes.read().find(SOUND).propositions
    graded = quizzes.mark({item.text: Mark(item.answer) for item in own})
    page, comment = told(graded, SOUND)
    assert ("not checked" in page, page.count("key is right")) == (False, 10)
    assert comment == "Your program kept all the rules that count for the grade."
    assert grades(graded, SOUND) == [10]


def test_each_different_text_is_counted_once_and_a_bank_has_read_its_own(quizzes):
    items = shared_items(quizzes.read())
    (contested,) = (item for item in items if item.is_contested)
    holders = {answer: [one.key for one in who] for answer, who in contested.holders.items()}
    assert (len(items), contested.topic) == (59, "jvm")
    assert holders == {True: [SAYS_TRUE], False: [SAYS_FALSE]}
    assert quizzes.read().unread == 49
    assert quizzes.mark({DISPUTED: Mark(True), UNNAMED: Mark(topic="jvm")}).unread == 48


def test_a_skipped_rule_costs_nothing_whatever_is_marked(quizzes):
    def skipping(flags):
        return exercise(replace(flags, skip=("answer-keys",)))

    assert grades(GradedFolder(quizzes.path, skipping, PAGES).read(), INVERTED, SAYS_TRUE) == [
        10,
        10,
    ]


def test_a_mark_that_was_mistyped_by_hand_is_refused_with_its_line(quizzes):
    document = {"propositions": {DISPUTED: {"answer": "talvez"}}}
    Path(quizzes.path, "decisoes.json").write_text(json.dumps(document, indent=1))
    with pytest.raises(InputError, match="true or false") as refusal:
        quizzes.read()
    assert refusal.value.line == 3


def test_failing_the_topics_names_none_if_each_has_a_proposition(quizzes):
    (slip,) = decide(quizzes, SOUND, verdicts={"topics": "fail"}).slips
    assert str(slip.evidence.message).endswith("broken: the questions cover the topics.")


def test_an_unknown_key_or_topic_in_a_mark_is_named_and_kept(quizzes):
    file = quizzes.path / "decisoes.json"
    file.write_text(json.dumps({"propositions": {DISPUTED: {"anwser": True, "topic": "JVM."}}}))
    notes = " ".join(quizzes.read().notes)
    assert "not in this exercise: JVM." in notes
    assert "mean nothing here: anwser." in notes
    quizzes.mark({DISPUTED: Mark(answer=False), UNNAMED: UNMARKED})
    saved = json.loads(file.read_bytes())["propositions"]
    assert saved == {DISPUTED: {"anwser": True, "answer": False}}
