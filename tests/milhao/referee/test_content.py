"""The rules on what a quiz asks: `topics` and `answer-keys`."""

import pytest

from milhao.bank import Proposition, pool
from milhao.game import QuizRules
from milhao.referee import judge, rule_table
from milhao.referee.content import (
    answer_rulings,
    assign_topics,
    known_answers,
    wording,
)
from milhao.topics import EXERCISE_TOPICS, TOPICS, topics_from, topics_in
from tests.milhao.referee.quizzes import KEY, PROPOSITIONS, judged, quiz, short_quiz, surveyed
from tests.support import put

OWN_TOPICS = {"Herança": ["extends"], "Exceções": ["exceção", "try"], "Vetores": ["vetor", "array"]}
INVERTED = "QUESTIONS = [(text, 'E' if key == 'C' else 'C') for text, key in QUESTIONS]"


def asking(*texts):
    return quiz(setup=f"QUESTIONS = [(text, 'C') for text in {texts}]")


def about(subjects):
    return asking(*(f"Isto é sobre {subject}." for subject in subjects.split()))


def ruling_on(code, judgement):
    return next((ruling for ruling in judgement.rules if ruling.code == code), None)


def test_every_rule_weighs_the_same():
    assert {rule.weight for rule in rule_table()} == {1}


def test_a_quiz_on_other_things_waits_for_the_teacher():
    judgement = judged(about("cão gato anão maçã espelho rainha bosque mina príncipe caçador"))
    assert [ruling.code for ruling in judgement.rules if ruling.verdict != "pass"] == ["topics"]
    assert ruling_on("topics", judgement).verdict == "unsure"
    assert {item.topic for item in judgement.propositions} == {""}


def test_a_missing_topic_is_named_for_people():
    judgement = judged(about("JVM JDK if while herança classe objeto construtor polimorfismo café"))
    (found,) = ruling_on("topics", judgement).evidence
    assert "about: Get and set methods." in str(found.message)
    assert [item.topic for item in judgement.propositions] == [*list(EXERCISE_TOPICS)[:9], ""]


def test_one_proposition_stands_for_one_topic():
    texts = ["JVM, JDK, if, while, herança, classe, objeto, construtor, polimorfismo e get."]
    judgement = judged(
        asking(*texts, *(f"Frase {letter * 3} sem assunto." for letter in "abcdefghi"))
    )
    assert ruling_on("topics", judgement).verdict == "unsure"


def test_topics_are_shared_out_so_that_all_are_covered():
    texts = ["A JVM e o JDK.", "O JDK e a classe.", "A classe e a JVM.", "De novo a JVM."]
    assert set(assign_topics(texts, TOPICS)) == {"jvm", "jdk", "classe"}


@pytest.mark.parametrize(
    ("texts", "codes"),
    [
        (["A JVM e o JDK.", "A JVM.", "De novo a JVM."], ["jdk", "jvm", "jvm"]),
        (["A JVM e o JDK.", "O JDK e a classe.", "A classe."], ["jvm", "jdk", "classe"]),
        (["A JVM e o JDK.", "O JDK e a classe."], ["jvm", "classe"]),
        (["A JVM.", "A JVM e o JDK.", "O JDK e a JVM."], ["jvm", "jdk", "jdk"]),
    ],
)
def test_a_proposition_stands_for_its_rarest_topic_unless_another_needs_it(texts, codes):
    assert assign_topics(texts, TOPICS) == codes


def test_two_propositions_on_the_same_two_topics_cover_both():
    assert sorted(assign_topics(["A JVM e o JDK."] * 2, TOPICS)) == ["jdk", "jvm"]


def test_topics_are_not_called_missing_in_questions_that_were_never_reached():
    (found,) = ruling_on("topics", judged(quiz(right="while input('?') != '!': pass"))).evidence
    assert "does not understand" in str(found.message)


def test_a_bank_knows_the_topic_better_than_the_words_do():
    bank = [Proposition("A JVM chama o coletor.", True, topic="Objetos")]
    assert assign_topics(["A JVM chama o coletor"], TOPICS, bank) == ["objeto"]


def test_a_teachers_topics_replace_the_exercises(folder):
    rules = QuizRules(prizes=(100, 150, 200))
    file = put("quiz.py", about("exceções HERANCA arrays"))
    judgement = judge(file, rules=rules, topics=OWN_TOPICS)
    assert ruling_on("topics", judgement).verdict == "pass"
    assert [item.topic for item in judgement.propositions] == ["Exceções", "Herança", "Vetores"]
    lacking = judged(about("JVM try vetores"), rules, topics=topics_from(OWN_TOPICS))
    assert "about: Herança." in str(ruling_on("topics", lacking).evidence[0].message)


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("Se for sete, o setor muda.", []),
        ("for (int i = 0; i < 3; i++) roda três vezes.", ["repeticao"]),
        ("Estruturas condicionais e construtores.", ["condicionais", "construtor"]),
        ("toUpperCase muda o texto.", []),
        ("Java é orientada a objetos.", ["orientacao-a-objetos"]),
        ("O método setIdade muda um objeto.", ["objeto", "get-set"]),
    ],
)
def test_the_words_of_a_topic(text, codes):
    assert [topic.code for topic in topics_in(text)] == codes


def test_inverted_keys_fail_and_each_proof_types_the_true_answer():
    found = ruling_on("answer-keys", judged(quiz(setup=INVERTED)))
    assert found.verdict == "fail"
    assert "".join(evidence.keys[-1] for evidence in found.evidence) == KEY
    assert all(
        item.text in str(evidence.message)
        for item, evidence in zip(PROPOSITIONS, found.evidence, strict=True)
    )


@pytest.mark.parametrize(
    ("key", "told"), [("C", "for true, but it is false."), ("E", "for false, but it is true.")]
)
def test_a_wrong_key_tells_both_answers(key, told):
    program = surveyed(short_quiz(setup=f"QUESTIONS[1] = ('Java tem classes.', '{key}')"))
    (found,) = answer_rulings(program, {wording("Java tem classes."): key == "E"})
    assert str(found.evidence[0].message) == f'The program takes "Java tem classes." {told}'


@pytest.mark.parametrize("known", [True, False])
def test_a_key_that_the_program_does_not_show_is_never_wrong(known):
    program = surveyed(short_quiz(right="break"))
    assert answer_rulings(program, {wording(program.texts[0]): known}) == ()


def test_right_keys_are_not_listed():
    judgement = judged(quiz())
    assert (ruling_on("answer-keys", judgement), judgement.all_notes) == (None, ())


def test_keys_that_no_bank_has_are_said_to_be_unchecked():
    judgement = judged(about("JVM JDK if while herança classe objeto construtor polimorfismo get"))
    assert ruling_on("answer-keys", judgement) is None
    assert "10 propositions were not checked" in str(judgement.all_notes[-1])


def test_the_teachers_bank_adds_answers_and_overrules_ours():
    ours = PROPOSITIONS[0]
    bank = [ours._replace(answer=not ours.answer), Proposition("isto e sobre jvm", False)]
    assert len(ruling_on("answer-keys", judged(quiz(), bank=bank)).evidence) == 1
    assert len(ruling_on("answer-keys", judged(about("JDK JVM"), bank=bank)).evidence) == 1


def test_a_bank_that_has_both_answers_proves_nothing():
    ours = pool().propositions[0]
    assert wording(ours.text) not in known_answers([ours, ours._replace(answer=not ours.answer)])
